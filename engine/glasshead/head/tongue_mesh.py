"""The displayed tongue: its colors, its normals and its attachment to the floor of the mouth."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import (
    build_grid_triangles,
    compute_differences,
    compute_left_normals,
    compute_norms,
    gaussian,
    normalize,
    smoothstep,
)
from glasshead.head.jaw import rotate_with_jaw
from glasshead.head.mesh_data import MeshPart
from glasshead.head.tongue import SLICE_COUNT, SLICE_POINT_COUNT, SURFACE_POINT_COUNT

# The lower border of the tongue's muscles in polar coordinates, from the hyoid to the genial tubercle.
_FLOOR_CENTER = np.array([-38.0, -16.0])
_FLOOR_DEGREES = (-160, -140, -120, -100, -80, -60, -45, -30, -15)
_FLOOR_RADII = (24, 26.5, 27.5, 28, 27.5, 27, 27, 25, 18)
_FLOOR_HALF_WIDTH = 17.0

_COLUMNS = np.arange(SLICE_POINT_COUNT)
_DEPTH = np.maximum(_COLUMNS - SURFACE_POINT_COUNT + 1, 0) / (SLICE_POINT_COUNT - SURFACE_POINT_COUNT)
"""Per column: 0 on the upper surface, rising to 1 at the base's midline."""
_ATTACHED = smoothstep(np.arange(SLICE_COUNT), SLICE_COUNT - 27, SLICE_COUNT - 35)
"""Per slice: 1 where the base lies in the floor of the mouth, 0 where it is the free underside."""
_FLOOR_WEIGHT = smoothstep(_DEPTH, 0.1, 0.95)[:, None]
_FLOOR_WIDTH = (
    np.outer(
        _ATTACHED * np.sqrt(smoothstep(np.arange(SLICE_COUNT), 0, 9)),
        np.sqrt(1 - _DEPTH**3) * (_DEPTH > 0),
    )
    * _FLOOR_HALF_WIDTH
)
_SMOOTHED_WEIGHT = smoothstep(_COLUMNS, SURFACE_POINT_COUNT - 9, SURFACE_POINT_COUNT - 3)[:, None].astype(
    np.float32
)
_BASE_WEIGHT = 0.85 * np.maximum(
    np.outer(_ATTACHED, smoothstep(_DEPTH, 0.2, 0.7)),
    np.outer(smoothstep(np.arange(SLICE_COUNT), 12, 2), smoothstep(_COLUMNS, 2, 10)),
)[..., None].astype(np.float32)
_CUT_INSETS_MM = np.array([0, 0.35, 0.6, 5])


def _build_smoothing(count: int, width: float) -> NDArray[np.float32]:
    weights = gaussian(np.subtract.outer(np.arange(count), np.arange(count)), width)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


_SMOOTH_SLICES, _SMOOTH_COLUMNS = _build_smoothing(SLICE_COUNT, 3.5), _build_smoothing(SLICE_POINT_COUNT, 1.8)


def _compute_floor_offsets(base: np.ndarray, jaw: float) -> np.ndarray:
    """Return the (x, z) offset from each slice's base to the floor of the mouth, shape (SLICE_COUNT, 2)."""
    # The hyoid end of the floor follows the jaw less than the chin end does.
    radial = rotate_with_jaw(base, -jaw * (0.3 + 0.7 * smoothstep(base[:, 0], -62, -28))) - _FLOOR_CENTER
    radii = np.interp(np.degrees(np.arctan2(-abs(radial[:, 1]), radial[:, 0])), _FLOOR_DEGREES, _FLOOR_RADII)
    weights = _ATTACHED * smoothstep(np.arange(SLICE_COUNT), 0, 4)
    floor = _SMOOTH_SLICES @ (
        base + normalize(radial) * (np.maximum(radii - compute_norms(radial), 0) * weights)[:, None]
    )
    return (floor - base) * (
        smoothstep(np.arange(SLICE_COUNT), 0, 5)
        * smoothstep(np.arange(SLICE_COUNT), SLICE_COUNT - 18, SLICE_COUNT - 27)
    )[:, None]


def _compute_normals(points: np.ndarray) -> np.ndarray:
    """Return normals for points of shape (SLICE_COUNT, SLICE_POINT_COUNT, 3).

    They are exact near the midline, so that a groove shows, and smoothed on the flanks, where the
    impression of each tooth would show otherwise.
    """
    areas = np.cross(compute_differences(points, 0), compute_differences(points, 1))
    smoothed = _SMOOTH_COLUMNS @ (_SMOOTH_SLICES @ areas.reshape(SLICE_COUNT, -1)).reshape(areas.shape)
    exact, smoothed = normalize(areas + 0.1 * smoothed), normalize(smoothed)
    normals = exact + (smoothed - exact) * _SMOOTHED_WEIGHT
    # The base is shaded as if flat, as it merges with the floor of the mouth and has no edge.
    normals += _BASE_WEIGHT * (np.array([0, 1, 0], np.float32) - normals)
    normals[..., 1] *= np.where(_DEPTH > 0, np.minimum(points[..., 1] / 5, 1), _COLUMNS > 0)
    return normals


def deform_tongue_body(tongue: np.ndarray, jaw: float, out: np.ndarray) -> None:
    """Extend the tongue to the floor of the mouth, and compute its normals.

    Parameters
    ----------
    tongue : shape (SLICE_COUNT * SLICE_POINT_COUNT, 3)
        The collision mesh, in mm.
    jaw
        The jaw opening, in mm.
    out : shape (SLICE_COUNT * SLICE_POINT_COUNT, 6)
        Receives positions and normals.
    """
    points = tongue.reshape(SLICE_COUNT, SLICE_POINT_COUNT, 3).copy()
    points[..., ::2] += _compute_floor_offsets(points[:, -1, ::2], jaw)[:, None] * _FLOOR_WEIGHT
    points[..., 1] += np.maximum(_FLOOR_WIDTH - points[..., 1], 0) * smoothstep(_DEPTH, 0.2, 0.6)
    out[:, :3], out[:, 3:] = points.reshape(-1, 3), _compute_normals(points).reshape(-1, 3)


def deform_trimmed_tongue(body: np.ndarray, out: np.ndarray) -> None:
    """Write `body` to `out` with everything above the midline lowered, so that it cannot hide a groove."""
    out[:] = body
    slices = out.reshape(SLICE_COUNT, SLICE_POINT_COUNT, 6)[:-4]
    midline = slices[:, 0, :3:2]
    up = compute_left_normals(midline)
    height = np.einsum("sad,sd->sa", slices[..., :3:2] - midline[:, None], up) + 0.1 * slices[..., 1]
    slices[..., :3:2] -= (np.maximum(height, 0) * (_DEPTH < 0.5))[..., None] * up[:, None]
    # Normals turned towards the viewer keep the outline as bright as the flank.
    out[:, 4] = abs(out[:, 4]) + 0.6


def deform_cut_tongue(outline: np.ndarray, jaw: float, out: np.ndarray) -> None:
    """Write the section between the surface and the base of `outline`, shape (2, SLICE_COUNT, 3), to `out`."""
    top, base = outline.copy()
    base[:, ::2] += _compute_floor_offsets(base[:, ::2], jaw)
    insets = np.minimum(_CUT_INSETS_MM / (compute_norms(base - top)[:, None] + 1e-6), (0, 0.2, 0.3, 0.45))
    fractions = np.concatenate([insets, 1 - insets[:, ::-1]], axis=1)[..., None]
    out[:, :3] = (top[:, None] + fractions * (base - top)[:, None]).reshape(-1, 3)
    out[:, 1], out[:, 4] = 0.2, 1


def _build_grid_part(colors: np.ndarray) -> MeshPart:
    row_count, column_count, _ = colors.shape
    vertex_count, no_indices = row_count * column_count, np.zeros(0, np.intp)
    return MeshPart(
        np.zeros((vertex_count, 6), np.float32),
        build_grid_triangles(row_count, column_count)[:, ::-1].astype(np.int32),
        colors.reshape(-1, 4).astype(np.float32),
        no_indices,
        np.zeros((0, vertex_count, 6), np.float32),
        no_indices,
    )


@cache
def build_tongue_part() -> MeshPart:
    """Return the topology and colors of the tongue. Its vertices are zero until it is deformed."""
    dorsum, flank, underside, floor = np.array(
        [(0.98, 0.58, 0.58, 0.35), (0.94, 0.49, 0.51, 0.15), (0.98, 0.6, 0.63, 0.4), (0.95, 0.62, 0.6, 0)]
    )
    colors = dorsum + np.outer(
        smoothstep(_COLUMNS, SURFACE_POINT_COUNT - 6, SURFACE_POINT_COUNT + 1), flank - dorsum
    )
    colors = colors + np.outer(1 - _ATTACHED, smoothstep(_DEPTH, 0.3, 0.8))[..., None] * (underside - colors)
    colors += np.outer(_ATTACHED, smoothstep(_DEPTH, 0.35, 0.9))[..., None] * (floor - colors)
    colors[:, 0, :3] *= 0.96
    # The frenulum.
    colors[:, -1, :3] *= 1 + 0.1 * (1 - _ATTACHED[:, None])
    return _build_grid_part(colors)


@cache
def build_cut_tongue_part() -> MeshPart:
    """Return the topology and colors of the tongue's section: an outline, and the genioglossus fibers."""
    outline, muscle, floor = (0.62, 0.24, 0.29, 0), (0.93, 0.535, 0.54, 0), (0.92, 0.61, 0.58, 0)
    colors = np.tile(
        [outline, outline, muscle, muscle, muscle, muscle, outline, outline], (SLICE_COUNT, 1, 1)
    )
    colors[:, 3:5, :3] *= 0.98 + 0.02 * np.cos(np.arange(SLICE_COUNT) * 2.1)[:, None, None]
    colors[:, 5:] += _ATTACHED[:, None, None] * (floor - colors[:, 5:])
    colors[-1] = outline
    return _build_grid_part(colors)
