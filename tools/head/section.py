"""The midsagittal cut surfaces, and the cutaway's window in the left side of the face."""

from dataclasses import replace

import numpy as np
from airway import NASAL_FLOOR, attach_to_tongue_root, build_anterior_outline, build_posterior_outline
from face import Face
from matplotlib.path import Path
from mesh_patch import MeshPatch, join_patches, lerp, parse_color
from palate import LATERAL_FRACTIONS
from regions import build_closed_curve, build_curve, triangulate_outline
from scipy.spatial import KDTree
from teeth import ENAMEL, LOWER, UPPER, Arch, build_gum

from glasshead.head.curves import compute_norms, gaussian, smoothstep

TISSUE, MUSCLE, RIM = parse_color("#f6d3c0"), parse_color("#eba79d"), parse_color("#a95f58")
FLOOR_MUSCLE = parse_color("#eb9c94")
BONE, BONE_RIM, CARTILAGE = parse_color("#f4ead3"), parse_color("#cdb48d"), parse_color("#dfe3e2")

# fmt: off
_MAXILLA = [(-3.4, 13), (-3.6, 18), (-1.2, 22.6), (-9, 23), (-26, 23.1), (-42, 22.3), (-43, 20.6), (-29, 20.4),
            (-21, 18), (-14, 13), (-8.6, 11)]
_MANDIBLE = [(-4.8, -9), (-5.8, -17), (-4.6, -26), (-3.4, -34), (-7, -40), (-13, -39), (-16, -32), (-14.6, -24),
             (-11, -16), (-8.4, -9)]
_FLOOR_MUSCLES = [(-14, -27), (-14.6, -35), (-19, -41.5), (-34, -47), (-50, -48.5), (-58, -43), (-57, -34), (-46, -24),
                  (-26, -22)]
_HYOID = [(-51, -43), (-50.6, -47), (-53.4, -49.4), (-55.4, -46), (-54.4, -42.4)]
_THYROID = [(-54.6, -56), (-53.6, -62), (-57.4, -70), (-58.6, -68), (-56.6, -62)]
_CRICOID = [(-78.4, -57), (-79.6, -64), (-83, -72), (-84.6, -70), (-81.4, -58)]
_WINDOW = [(60, 52), (12, 49), (-12, 45.5), (-40, 46), (-66, 45), (-81, 37), (-85, 20), (-92, 8), (-101, -10),
           (-105, -50), (-112, -130)]
# fmt: on


def _build_tissue(outline: MeshPatch, step: float = 1.3) -> MeshPatch:
    region, distance = triangulate_outline(outline.resample(step), rings=(0.35, 0.6, 3.2), spacing=5)
    x, _, z = region.points.T
    velum = smoothstep(x, -42, -52) * smoothstep(z, -12, -9) * smoothstep(z, 29, 26)
    lips = gaussian(compute_norms(np.c_[x - 7, (z - 0.5) / 1.7]), 8)
    is_velum = "velum" in region.blend_shapes
    colors = lerp(
        TISSUE, MUSCLE, np.maximum(0.55 * smoothstep(distance, 3.2, 0), np.maximum(lips, velum * is_velum))
    )
    region.softness = smoothstep(region.softness, 0.3, 0.7)
    return replace(region, colors=lerp(colors, RIM, smoothstep(distance, 0.55, 0.35)))


def _build_inlay(outline: MeshPatch, color: np.ndarray, layer: int = 1) -> MeshPatch:
    region, distance = triangulate_outline(outline, rings=(0.2, 0.4))
    region.points[:, 1] = 0.05 * layer
    return replace(region, colors=lerp(color, BONE_RIM, smoothstep(distance, 0.38, 0.2)))


def _build_incisor(arch: Arch) -> MeshPatch:
    """Return a central incisor's section. By convention it is shown, though the midplane runs between two."""
    height, outer, inner, _ = arch.get_profile(0).T
    x, z = arch.control_points[0][0], arch.edge_heights[0] + arch.root_direction * height
    root = (x - 7.4 * arch.depth_scale, arch.edge_heights[0] + arch.root_direction * 19.5)
    return _build_inlay(
        build_closed_curve([*np.c_[x + outer, z], root, *np.c_[x + inner, z][::-1]], 90),
        ENAMEL * (1, 1, 1, 0),
        2,
    )


def _build_floor_muscles() -> MeshPatch:
    """Return the muscles from the mandible to the hyoid, in the color of the tongue's base."""
    region, distance = triangulate_outline(build_closed_curve(_FLOOR_MUSCLES, 60), rings=(1.2,), spacing=7)
    region.points[:, 1] = 0.03
    region.colors = lerp(lerp(TISSUE, MUSCLE, 0.3), FLOOR_MUSCLE, smoothstep(distance, 0, 1.1))
    return region.attach_to_jaw(0.3 + 0.7 * smoothstep(region.points[:, 0], -56, -22))


def _build_vertebrae() -> list[MeshPatch]:
    box = np.array([(-1, -1), (0, -0.93), (1, -1), (0.92, 0), (1, 1), (0, 0.93), (-1, 1), (-0.92, 0)])
    bodies = [
        (-89.5, 13, 3, 4.6),
        (-94.5, -8, 6.8, 10),
        (-95, -28, 7, 6),
        (-96, -44, 7, 6),
        (-98.5, -60, 7, 6),
    ]
    bodies += [(-103, -76, 7, 6)]
    return [
        _build_inlay(
            build_closed_curve(box * (half_width, half_height) + (x, z), 32), lerp(BONE, TISSUE, 0.25)
        )
        for x, z, half_width, half_height in bodies
    ]


def _slice_polyline(line: MeshPatch, start: np.ndarray | None, end: np.ndarray | None) -> MeshPatch:
    def find_nearest(point: np.ndarray | None, default: int) -> int:
        return default if point is None else int(compute_norms(line.points - point).argmin())

    return line.select_vertices(
        np.arange(find_nearest(start, 0), find_nearest(end, len(line.points) - 1) + 1)
    )


def _reverse_polyline(line: MeshPatch) -> MeshPatch:
    return line.select_vertices(np.arange(len(line.points))[::-1])


def build_cut_surfaces(face: Face, roof: MeshPatch, wall: np.ndarray) -> dict[str, MeshPatch]:
    """Return the midsagittal sections of the skull, pharynx, palate and jaw, by part name."""
    back, floor = build_posterior_outline(wall), build_curve(NASAL_FLOOR)
    skull = join_patches([_slice_polyline(face.midline, back.points[0], None), _reverse_polyline(back)])
    upper_lip = _slice_polyline(face.midline, None, floor.points[-1])
    roof_line = roof.select_vertices(np.arange(0, len(roof.points), len(LATERAL_FRACTIONS)))
    floor = floor.select_vertices(np.arange(1, len(floor.points) - 2))
    palate = join_patches(
        [_reverse_polyline(upper_lip), build_gum(UPPER).select_vertices([1, 2, 3, 4, 5]), roof_line, floor]
    )
    front = build_anterior_outline()
    under_tongue = build_curve([(-55, -35), (-47, -22), (-34, -18.8), (-22, -19.4)], 3)
    under_tongue = under_tongue.attach_to_jaw(smoothstep(under_tongue.points[:, 0], -62, -44))
    jaw = join_patches(
        [face.chin_line, front, under_tongue, build_gum(LOWER).select_vertices(np.arange(10, 0, -1))]
    )
    cricoid = _build_inlay(build_closed_curve(_CRICOID, 30), CARTILAGE)
    hyoid, mandible = (
        _build_inlay(build_closed_curve(_HYOID, 24), BONE),
        _build_inlay(build_closed_curve(_MANDIBLE), BONE),
    )
    tissue = _build_tissue(skull, 3)
    wall_distance = KDTree(back.resample(0.2).points).query(tissue.points)[0]
    pharynx, _ = tissue.clip(3.1 - wall_distance)
    return {
        "cut_pharynx": pharynx,
        "cut_skull": join_patches([tissue, *_build_vertebrae(), cricoid]),
        "cut_palate": join_patches(
            [
                _build_tissue(palate),
                _build_inlay(build_closed_curve(_MAXILLA, 90), BONE),
                _build_incisor(UPPER),
            ]
        ),
        "cut_jaw": join_patches(
            [
                _build_tissue(jaw),
                _build_floor_muscles(),
                join_patches([mandible, _build_incisor(LOWER)]).attach_to_jaw(),
                attach_to_tongue_root(hyoid.attach_to_jaw(0.3)),
                _build_inlay(build_closed_curve(_THYROID, 30), CARTILAGE).attach_to_jaw(0.15),
            ]
        ),
    }


def _extrude_to_midplane(edge: MeshPatch, color: np.ndarray) -> MeshPatch:
    count, (a, b, _) = len(edge.points), edge.triangles.T
    points = np.r_[edge.points, edge.points * (1, 0, 1)]
    return MeshPatch(points, np.r_[np.c_[b, a, a + count], np.c_[b, a + count, b + count]], color)


def cut_cheek_window(skin: MeshPatch) -> dict[str, MeshPatch]:
    """Return `skin` without the cheek, nose and throat, and the surface that closes the cut."""
    border = build_curve(_WINDOW, 0.1).points[:, ::2]
    flat = skin.points[:, ::2]
    removed = Path([*border, (60, -130)]).contains_points(flat)
    level = KDTree(border).query(flat)[0] * np.where(removed, -1, 1)
    retained, edge = skin.clip(level)
    retained.blend_shapes = {"blink": retained.blend_shapes["blink"]}
    wall = _extrude_to_midplane(edge, TISSUE)
    wall.colors = lerp(
        lerp(MUSCLE, RIM, 0.25), lerp(TISSUE, MUSCLE, 0.5), np.minimum(wall.points[:, 1] / 70, 1)
    )
    return {"skin_window": retained, "cut_window": wall}
