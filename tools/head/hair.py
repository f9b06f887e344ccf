"""Hair in overlapping locks, swept from a center parting into a low bun, clear of the face and ears."""

from collections.abc import Callable

import numpy as np
from mesh_patch import MeshPatch, build_grid, join_patches, lerp, parse_color
from scipy.interpolate import RBFInterpolator
from scipy.spatial import KDTree

from glasshead.head.curves import (
    compute_norms,
    gaussian,
    interpolate_rows,
    normalize,
    sample_spline,
    smoothstep,
)

ROOTS, HAIR, SHEEN = parse_color("#33211a"), parse_color("#573826", 0.1), parse_color("#a0734a", 0.25)
_CENTER = np.array([-84.0, 0, 84])
_BUN_CENTER = np.array([-176.0, 0, 58])
_ROW_COUNT = 18
# fmt: off
# Guide curves from their roots to the bun, in order round the head: the nape, the ear, the temple, the parting.
_GUIDES = [
    [(-140, 0, 8), (-148, 0, 22), (-160, 0, 38), (-170, 0, 52)],
    [(-126, 40, 14), (-140, 34, 28), (-158, 20, 42), (-170, 4, 53)],
    [(-116, 64, 56), (-134, 56, 52), (-156, 32, 52), (-171, 6, 55)],
    [(-62, 66, 58), (-80, 69, 66), (-104, 70, 68), (-140, 54, 60), (-171, 7, 57)],
    [(-6, 0, 124), (-9, 22, 120), (-24, 47, 104), (-46, 62, 81), (-80, 70, 73), (-135, 60, 68), (-172, 7, 59)],
    [(-34, 0, 148), (-38, 26, 142), (-66, 60, 114), (-126, 62, 88), (-173, 7, 62)],
    [(-80, 0, 160), (-88, 24, 156), (-122, 44, 132), (-158, 32, 94), (-174, 5, 64)],
    [(-122, 0, 154), (-142, 8, 143), (-165, 10, 112), (-175, 2, 66)],
    [(-126, 0, 152), (-146, 0, 141), (-168, 0, 112), (-175, 0, 66)],
]
# fmt: on
_VOLUMES_MM = (2, 2.5, 3, 2, 5, 10, 10, 8, 7)
_LOCK_COUNTS = (3, 4, 2, 2, 5, 5, 4, 1)

type ScalpRadius = Callable[[np.ndarray], np.ndarray]


def _fit_scalp(skin: MeshPatch) -> ScalpRadius:
    """Return a function from unit directions (n, 3) to the scalp's distance from `_CENTER`."""
    x, y, z = skin.points.T
    is_ear = (y > 60) & (z < 70) & (x > -121) & (x < -80)
    scalp = skin.points[~is_ear & (z > -10) & ((z > 84) | (x < -45))] - _CENTER
    scalp = np.r_[scalp, scalp[scalp[:, 1] > 0.1] * (1, -1, 1)]
    return RBFInterpolator(normalize(scalp), compute_norms(scalp), smoothing=1e-4, neighbors=40)


def _sample_strands(scalp: ScalpRadius, guide_positions: np.ndarray, lift: np.ndarray | float) -> np.ndarray:
    """Return points (strand, row, 3) between the guides, `lift` mm above the hair's base surface."""
    rows = np.linspace(0, 1, _ROW_COUNT) ** 1.3
    guides = np.array(
        [interpolate_rows(sample_spline(guide, 60), np.linspace(0, 1, 60), rows).ravel() for guide in _GUIDES]
    )
    guide_indices = np.arange(len(guides))
    directions = normalize(
        interpolate_rows(guides, guide_indices, guide_positions).reshape(-1, _ROW_COUNT, 3) - _CENTER
    )
    volume = np.interp(guide_positions, guide_indices, _VOLUMES_MM)[:, None]
    height = 0.4 + (volume * smoothstep(rows, 1.5, 0.5) + lift) * np.sqrt(smoothstep(rows, 0, 0.22))
    radius = scalp(directions.reshape(-1, 3)).reshape(-1, _ROW_COUNT) + height
    return _CENTER + directions * radius[..., None]


def _build_lock(scalp: ScalpRadius, center: float, width: float, rng: np.random.Generator) -> MeshPatch:
    across = np.array([-1, -0.6, -0.2, 0.2, 0.6, 1])
    rows = np.linspace(0, 1, _ROW_COUNT)
    wave = 1 + 0.6 * np.sin(rng.uniform(3, 7) * rows + rng.uniform(0, 6))
    lift = np.outer(np.sqrt(1 - across**2), rng.uniform(1.5, 3) * wave) - 0.3
    points = _sample_strands(scalp, np.clip(center + width * across, 0, len(_GUIDES) - 1), lift)
    streaks = rng.normal(size=(len(across), 1))
    sheen = 0.1 + 0.14 * streaks + 0.5 * gaussian(rows - rng.uniform(0.3, 0.42) - 0.04 * streaks, 0.14)
    colors = lerp(HAIR, SHEEN, np.clip(sheen + rng.uniform(-0.1, 0.15), -0.2, 1))
    return build_grid(
        points, lerp(colors, ROOTS, 0.6 * abs(across[:, None]) ** 4 + 0.35 * smoothstep(rows, 0.2, 0))
    )


def _build_wisps(scalp: ScalpRadius, skin: MeshPatch, rng: np.random.Generator) -> MeshPatch:
    """Return fine hairs that start on the skin, which soften the hairline from the nape to the temple."""
    strands = _sample_strands(scalp, rng.uniform(0, 3.95, 260), 0.4)
    direction, normal = normalize(strands[:, 2] - strands[:, 0]), normalize(strands[:, 0] - _CENTER)
    direction = normalize(direction - normal * (direction * normal).sum(axis=1, keepdims=True))
    roots = strands[:, 0] - direction * (0.5 + 4 * rng.uniform(size=(len(strands), 1)) ** 2)
    across = 0.35 * np.cross(direction, normal)
    points = np.stack([roots, strands[:, 2] + across, strands[:, 2] - across], axis=1).reshape(-1, 3)
    colors = np.tile(HAIR, (len(points), 1))
    colors[::3] = lerp(skin.colors[KDTree(skin.points).query(roots)[1]], HAIR, 0.5)
    return MeshPatch(points, np.arange(len(points)).reshape(-1, 3), colors)


def _build_bun(rng: np.random.Generator) -> MeshPatch:
    azimuth, polar = np.linspace(0, np.pi, 37)[:, None], np.linspace(0.5, np.pi, 12)
    ridges = abs(np.sin(4.5 * azimuth + 1.6 * polar * np.sin(azimuth)))
    radius = (27 + 3 * ridges) * np.sin(polar) ** 0.7
    points = np.stack(
        [20 * np.cos(polar) + 0 * azimuth, radius * np.sin(azimuth), radius * np.cos(azimuth)], axis=-1
    )
    sheen = 0.1 + 0.12 * rng.normal(size=azimuth.shape) + 0.3 * gaussian(polar - 1.8, 0.5)
    colors = lerp(ROOTS, lerp(HAIR, SHEEN, sheen), np.sqrt(ridges))
    return build_grid(points + _BUN_CENTER - (10, 0, 0), colors).flip()


def build_hair(skin: MeshPatch) -> MeshPatch:
    """Return the left half of the hair, fitted to the scalp of `skin`."""
    scalp, rng = _fit_scalp(skin), np.random.default_rng(3)
    base = build_grid(_sample_strands(scalp, np.linspace(0, len(_GUIDES) - 1, 25), 0), lerp(ROOTS, HAIR, 0.5))
    locks = [
        _build_lock(scalp, guide_index + (index + 0.5) / count, 0.62 / count, rng)
        for guide_index, count in enumerate(_LOCK_COUNTS)
        for index in range(count)
    ]
    return join_patches([base, *locks, _build_wisps(scalp, skin, rng), _build_bun(rng)])
