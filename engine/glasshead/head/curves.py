"""Curve and mesh geometry shared by the rig and the tools that bake it."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

type Numeric = float | np.number | NDArray[np.number]


def smoothstep(value: Numeric, zero: Numeric, one: Numeric) -> NDArray[np.floating]:
    """Return a cubic step from 0 where `value` is `zero` to 1 where it is `one`. `zero` may exceed `one`."""
    t = np.minimum(np.maximum(np.subtract(value, zero) / np.subtract(one, zero), 0), 1)
    return t * t * (3 - 2 * t)


def gaussian(distance: Numeric, width: Numeric) -> NDArray[np.floating]:
    """Return exp(-(`distance` / `width`)²)."""
    return np.exp(-np.square(np.divide(distance, width)))


def smooth_frames(frames: NDArray[np.floating], half_width: int) -> NDArray[np.floating]:
    """Average `frames` along axis 0 with a Hann window of `2 * half_width + 1` frames, repeating the ends."""
    window = np.hanning(2 * half_width + 1).astype(frames.dtype)
    padded = np.pad(frames, [(half_width, half_width)] + [(0, 0)] * (frames.ndim - 1), mode="edge")
    return np.einsum("...w,w->...", sliding_window_view(padded, len(window), axis=0), window / window.sum())


def compute_norms(vectors: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the Euclidean norms of `vectors` along the last axis."""
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def normalize(vectors: NDArray[np.floating]) -> NDArray[np.floating]:
    """Scale `vectors` to unit length along the last axis. A zero vector stays zero."""
    return vectors / (compute_norms(vectors)[..., None] + 1e-9)


def compute_arc_lengths(line: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the cumulative length at each point of `line`, shape (point_count, dimensions), from 0."""
    return np.concatenate([[0], np.cumsum(compute_norms(np.diff(line, axis=0)))])


def interpolate_rows(
    line: NDArray[np.floating], positions: NDArray[np.floating], query_positions: ArrayLike
) -> NDArray[np.floating]:
    """Linearly interpolate the rows of `line`, which lie at `positions`, at `query_positions`."""
    return np.stack([np.interp(np.asarray(query_positions), positions, column) for column in line.T], axis=-1)


def resample_curve(line: NDArray[np.floating], count: int) -> NDArray[np.floating]:
    """Return `count` points evenly spaced along `line`, shape (point_count, dimensions)."""
    positions = compute_arc_lengths(line)
    return interpolate_rows(line, positions, np.linspace(0, positions[-1], count))


def sample_spline(points: ArrayLike, count: int) -> NDArray[np.floating]:
    """Return `count` evenly spaced points on the natural cubic spline through `points`."""
    knots = np.asarray(points, float)
    positions = compute_arc_lengths(knots)
    query_positions = np.linspace(0, positions[-1], 8 * count)
    # Solved as a sum of |distance|³ terms, because importing scipy would delay the first frame.
    linear = np.stack([np.ones_like(positions), positions], axis=1)
    system = np.block([[abs(positions[:, None] - positions) ** 3, linear], [linear.T, np.zeros((2, 2))]])
    weights = np.linalg.solve(system, np.concatenate([knots, np.zeros((2, knots.shape[1]))]))
    terms = np.column_stack(
        [abs(query_positions[:, None] - positions) ** 3, np.ones_like(query_positions), query_positions]
    )
    return resample_curve(terms @ weights, count)


def compute_differences(values: NDArray[np.floating], axis: int) -> NDArray[np.floating]:
    """Return unscaled central differences along `axis`; faster than `np.gradient` on small arrays."""
    values = values.swapaxes(0, axis)
    return (np.concatenate([values[1:], values[-1:]]) - np.concatenate([values[:1], values[:-1]])).swapaxes(
        0, axis
    )


def compute_left_normals(line: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return unit normals of (x, z) lines, shape (..., point_count, 2), upwards where x increases."""
    return normalize(compute_differences(line, -2))[..., ::-1] * (-1, 1)


def to_midplane_points(line: ArrayLike) -> NDArray[np.floating]:
    """Convert (x, z) points, shape (..., 2), to (x, 0, z), shape (..., 3)."""
    planar = np.asarray(line, float)
    points = np.zeros((*planar.shape[:-1], 3))
    points[..., ::2] = planar
    return points


@cache
def build_grid_triangles(rows: int, columns: int) -> NDArray[np.intp]:
    """Return the vertex indices, shape (triangle_count, 3), of a row-major grid of `rows` by `columns`."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).ravel()
    return (corner[:, None] + [0, 1, columns + 1, 0, columns + 1, columns]).reshape(-1, 3)


def compact_triangles(
    triangles: NDArray[np.integer], count: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices of the vertices, out of `count`, that `triangles` uses, and `triangles` reindexed to them."""
    is_used = np.zeros(count, bool)
    is_used[triangles] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[triangles]


def compute_vertex_normals(
    points: NDArray[np.floating], triangles: NDArray[np.integer]
) -> NDArray[np.floating]:
    """Return unit normals, shape (vertex_count, 3), of a left half that is mirrored at y = 0."""
    a, b, c = points[triangles.T]
    faces = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    sums = np.stack([np.bincount(triangles.ravel(), axis, len(points)) for axis in faces.T], axis=1)
    sums[(abs(points[:, 1]) < 1e-4) & (abs(normalize(sums)[:, 1]) < 0.99), 1] = 0
    return normalize(sums)
