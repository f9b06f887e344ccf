"""The roof of the mouth as one surface: ridge, hard palate, and the velum round to its nasal side."""

from dataclasses import replace

import numpy as np
from mesh_patch import MeshPatch, build_grid, lerp, parse_color
from scipy.interpolate import CubicSpline
from teeth import GUM, UPPER

from glasshead.head.curves import gaussian, interpolate_rows, smoothstep, to_midplane_points

HARD, SOFT = parse_color("#e7a39f", 0.3), parse_color("#d97f82", 0.35)
LATERAL_FRACTIONS = np.r_[np.sin(np.linspace(0, np.pi / 2, 20)) * 0.55 + np.linspace(0, 0.45, 20), 1, 1]
VELUM_ROWS = 42
UVULA_ROW = 19

# The velum's outline after it leaves the hard palate: along its underside, round the uvula, and back on top.
# fmt: off
_RAISED = [(-52, 17.5), (-60, 16.4), (-67, 13.6), (-72, 8.8), (-74.4, 3), (-75.8, -1.4), (-78.4, -0.8), (-80, 5),
           (-81.4, 12), (-81.4, 18), (-77, 23.6), (-66, 25.4), (-54, 24.4), (-44, 23.5)]
_LOWERED = [(-52, 16), (-58.5, 12.8), (-63.8, 8.2), (-67.4, 2.6), (-69.2, -2.8), (-70.2, -7), (-72.8, -6.8),
            (-74, -2), (-74.2, 4), (-72.8, 10), (-69, 16), (-62, 20.6), (-53, 22.8), (-44, 23.5)]
# Where each of those rows meets the side wall; the lowest make the arch behind the tonsil.
_SIDE = [(-51, 22, 5), (-56, 22.5, 1), (-60, 22.5, -4), (-63, 22, -9), (-66, 21, -14), (-68, 20.5, -18),
         (-70, 20.5, -18), (-72, 20.5, -12), (-74, 20.5, -2), (-74, 20.5, 8), (-71, 20.5, 16), (-63, 21, 21),
         (-54, 21, 22), (-44, 21, 22.5)]
# fmt: on


def _interpolate_rows(first: np.ndarray, knots: list) -> np.ndarray:
    curve = CubicSpline(np.arange(len(knots) + 1), [first, *knots], bc_type="natural")
    return curve(np.linspace(0, len(knots), VELUM_ROWS + 1)[1:])


def _build_vault(middle: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Return arches from the midline to the side, with two more columns that hide the edge in the gum."""
    drop = 1 - (1 - LATERAL_FRACTIONS**2.5) ** 0.75
    points = lerp(to_midplane_points(middle)[:, None], side[:, None], drop)
    points[..., 1] = side[:, 1:2] * LATERAL_FRACTIONS
    behind_teeth = smoothstep(side[:, 0], -43, -48)
    points[:, -2, 1] += 1 + 2 * behind_teeth
    points[:, -1, 1] += 3 + 8 * behind_teeth * smoothstep(side[:, 0], -64, -52)
    points[:, -2:, 2] -= 0.4 + behind_teeth[:, None] * (1, 2.5)
    return points


def _build_velum(first: np.ndarray, side: np.ndarray, knots: list) -> np.ndarray:
    middle = _interpolate_rows(first, knots)
    rows = np.arange(VELUM_ROWS)
    free_edge = middle[[UVULA_ROW - 9, UVULA_ROW + 6]].mean(axis=0)
    without_uvula = lerp(middle, free_edge, 0.7 * gaussian(rows - UVULA_ROW + 0.5, 6))
    points = _build_vault(without_uvula, _interpolate_rows(side, _SIDE))
    return points + to_midplane_points(middle - without_uvula)[:, None] * gaussian(points[..., 1:2], 3.8)


def build_palate(midline: np.ndarray) -> MeshPatch:
    """Return the palate and the velum, given the (x, z) `midline` of the hard palate."""
    arc_positions = np.linspace(0, 60, 120)
    z, _, inner = UPPER.sample_cervical_line(arc_positions).T
    gum = UPPER.to_cartesian(arc_positions, inner - 0.3, z - 0.7)[::-1]
    side = interpolate_rows(gum, gum[:, 0], midline[:, 0])
    side[:, 0] = midline[:, 0]
    hard = _build_vault(midline, side)
    x, y = hard[..., 0], hard[..., 1]
    folds = np.cos((x + 0.028 * y**2 + 0.5 * np.sin(0.8 * y)) * 1.65)
    rugae = folds * gaussian(x + 18, 7) * smoothstep(y, 0.3, 2) * smoothstep(LATERAL_FRACTIONS, 0.95, 0.7)
    hard[..., 2] -= 0.16 * rugae
    raised, lowered = (
        np.r_[hard, _build_velum(midline[-1], side[-1], knots)] for knots in (_RAISED, _LOWERED)
    )
    colors = lerp(
        lerp(HARD, GUM, smoothstep(LATERAL_FRACTIONS, 0.6, 1)), SOFT, smoothstep(raised[..., 0], -34, -60)
    )
    colors[len(hard) + UVULA_ROW :] = SOFT
    colors[: len(hard), :, :3] *= (1 + 0.03 * rugae + 0.05 * gaussian(y, 0.9))[..., None]
    patch = build_grid(raised, colors)
    patch.blend_shapes["velum"] = (lowered - raised).reshape(-1, 3)
    return patch.flip()


def extract_oral_surface(roof: MeshPatch) -> MeshPatch:
    """Return the oral side of `roof`, trimmed to a rounded edge."""
    x, y, _ = roof.points.T
    level = np.interp(x, (-80, -73, -68, -60, -50), (0, 11, 16, 20, 23.2)) - y
    return replace(roof, triangles=select_oral_triangles(roof)).clip(level)[0]


def select_oral_triangles(roof: MeshPatch) -> np.ndarray:
    """Return the triangles of `roof` that face the oral cavity."""
    rows = len(roof.points) // len(LATERAL_FRACTIONS) - VELUM_ROWS + UVULA_ROW + 1
    return roof.triangles[roof.triangles.max(axis=1) < rows * len(LATERAL_FRACTIONS)]
