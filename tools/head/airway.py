"""The wall of the nasal cavity, pharynx, larynx and trachea, and the epiglottis."""

from dataclasses import replace

import numpy as np
from mesh_patch import MeshPatch, join_patches, lerp, parse_color
from regions import build_curve, compute_dome_height, triangulate_outline
from scipy.spatial import KDTree

from glasshead.head.curves import gaussian, resample_curve, smoothstep, to_midplane_points

WALL, NOSE = parse_color("#b0545c", 0.05), parse_color("#cf8384", 0.05)
EPIGLOTTIS = parse_color("#e59a8f", 0.35)

# fmt: off
NASAL_ROOF = [(17, 25.6), (14.5, 31), (8, 39.5), (-2, 49), (-14, 56), (-30, 58), (-45, 54.5), (-55, 46.5),
              (-63, 39.5), (-73, 34.5), (-79.5, 27.5)]
NASAL_FLOOR = [(-44, 23.5), (-28, 24.3), (-12, 24.2), (-2, 25.2), (5.5, 25), (11.6, 21.4)]
_POSTERIOR_LARYNX = [(-83, -46), (-81.6, -50), (-79.4, -48.6), (-76.6, -48.4), (-75.4, -53), (-76.6, -62),
                  (-80.5, -73), (-87, -86), (-93.5, -97.9)]
_ANTERIOR_LARYNX = [(-77, -102.9), (-70, -87), (-63.5, -73), (-59.2, -63), (-60, -55), (-62.6, -47)]
_EPIGLOTTIS_OUTLINE = [(-62.6, -47), (-66.4, -39), (-69.8, -31), (-71.6, -25), (-70.9, -22.8), (-69.2, -24.6),
                       (-67, -30.5), (-64.4, -36), (-62.4, -37.6), (-59.6, -36.8)]
_CONCHAE = ([(-4, 33), (-16, 33.5), (-34, 32), (-50, 29.5)], [(-12, 44), (-24, 43.5), (-38, 42), (-50, 38.5)])
# fmt: on


def build_posterior_outline(wall: np.ndarray) -> MeshPatch:
    """Return the midline from the nostril over the nasal cavity and down the pharyngeal `wall`."""
    return build_curve([*NASAL_ROOF, *wall, *_POSTERIOR_LARYNX])


def attach_to_tongue_root(patch: MeshPatch) -> MeshPatch:
    """Return `patch` with the blend shape by which the epiglottis and the hyoid follow the tongue root."""
    weights = np.interp(patch.points[:, 2], (-60, -46, -36, -23), (0, 0.55, 0.95, 1))
    return replace(patch, blend_shapes=patch.blend_shapes | {"epiglottis": np.outer(weights, (1, 0, 0))})


def _build_epiglottis_outline() -> MeshPatch:
    return attach_to_tongue_root(build_curve(_EPIGLOTTIS_OUTLINE, 0.9))


def build_anterior_outline() -> MeshPatch:
    """Return the midline up the front of the trachea and round the epiglottis to the tongue root."""
    return join_patches(
        [
            attach_to_tongue_root(build_curve(_ANTERIOR_LARYNX).select_vertices(np.arange(50))),
            _build_epiglottis_outline(),
        ]
    )


def build_epiglottis() -> MeshPatch:
    """Return the left half of the epiglottis."""
    patch, distance = triangulate_outline(_build_epiglottis_outline(), rings=(0.15, 0.5, 1))
    width = 8 * compute_dome_height(distance, 1.6) * (0.4 + 0.6 * smoothstep(patch.points[:, 2], -46, -32))
    return replace(patch, points=patch.points + np.outer(width, (0, 1, 0)), colors=EPIGLOTTIS)


def build_airway(wall: np.ndarray) -> MeshPatch:
    """Return the airway's wall, a height field over the midplane that is open towards the mouth."""
    back, floor = build_posterior_outline(wall), build_curve(NASAL_FLOOR)
    front = build_curve([*np.add(_ANTERIOR_LARYNX[:-1], (0.4, 0)), (-58, -43), (-50, -37), (-42, -27)])
    opening = MeshPatch(to_midplane_points([(-42, -25), (-42, 22)])).resample(1.5)
    trachea = MeshPatch(np.linspace(back.points[-1], front.points[0], 16)[1:-1])
    outline = join_patches([back, trachea, front, opening, floor])
    relief, _ = triangulate_outline(outline, rings=(0.12, 0.5, 1.3, 2.6), spacing=1.8)
    closed = np.concatenate([resample_curve(line.points, 3000) for line in (back, front, floor)])
    distance = np.maximum(KDTree(closed).query(relief.points)[0] - 0.04, 0)
    x, _, z = relief.points.T
    width = np.interp(z, (-100, -74, -56, -42, -20, 8, 24, 34, 58), (8, 8, 10, 16, 20, 20, 14, 12, 6))
    width += 11 * smoothstep(x, -68, -48) * smoothstep(z, 22, 12) * smoothstep(z, -34, -18)
    width *= 1 - 0.62 * smoothstep(x, -12, 12)
    level = z + 62.5 - 0.12 * (x + 68)
    width *= 1 - 0.25 * gaussian(level, 3) - 0.3 * gaussian(level - 6.5, 2)
    rings = smoothstep(z, -72, -77) * np.cos((z + 0.4 * x) * 1.15)
    colors = lerp(
        WALL,
        NOSE,
        np.maximum(smoothstep(z, 16, 34), 0.4 * smoothstep(z, -50, -70) + 0.3 * np.maximum(rings, 0)),
    )
    for concha in _CONCHAE:
        spine = build_curve(concha, 0.2).points
        concha_distance, nearest = KDTree(spine).query(relief.points)
        above = z - spine[nearest, 2]
        width -= 2.4 * gaussian(concha_distance, np.where(above > 0, 5, 2.8))
        colors[:, :3] *= (
            1
            + 0.1 * gaussian(concha_distance, 3)
            - 0.14 * gaussian(concha_distance - 4.4, 1.8) * smoothstep(above, 0, -3)
        )[:, None]
    relief.points[:, 1] = np.maximum(width - 0.25 * rings, 1) * compute_dome_height(
        distance, np.clip(0.7 * width, 6, 12)
    )
    return replace(relief, colors=colors).flip()
