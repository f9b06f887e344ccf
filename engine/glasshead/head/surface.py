"""Exact distances from points to a triangle mesh."""

import numpy as np
from scipy.spatial import KDTree

from glasshead.head.curves import compute_norms, normalize

_CANDIDATE_COUNT = 10
_MAX_DEPTH_MM = 4.0


def _compute_dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...d,...d->...", a, b)


def compute_segment_offsets(points: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the offset of `points` from the segments `starts` to `ends`. All broadcast as (..., 3)."""
    direction, offset = ends - starts, points - starts
    return (
        offset
        - direction
        * np.clip(_compute_dot(offset, direction) / (_compute_dot(direction, direction) + 1e-12), 0, 1)[
            ..., None
        ]
    )


class Surface:
    """A triangle mesh with a spatial index. `points` has shape (n, 3) and `triangles` (m, 3)."""

    def __init__(self, points: np.ndarray, triangles: np.ndarray) -> None:
        corners = points[triangles].astype(float)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        has_area = compute_norms(normals) > 1e-4
        self._corners, self._normals = corners[has_area], normalize(normals[has_area])
        self._tree = KDTree(self._corners.mean(axis=1))

    def _query_nearest(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each point's distance, and its signed height above the nearest triangle's plane."""
        _, candidates = self._tree.query(points, _CANDIDATE_COUNT)
        starts, normals, queries = self._corners[candidates], self._normals[candidates], points[:, None, None]
        ends = np.roll(starts, -1, axis=2)
        height = _compute_dot(queries[:, 0] - starts[:, :, 0], normals)
        is_above_face = (
            _compute_dot(np.cross(ends - starts, queries - starts), normals[:, :, None]) >= 0
        ).all(axis=2)
        distance = np.where(
            is_above_face,
            abs(height),
            compute_norms(compute_segment_offsets(queries, starts, ends)).min(axis=2),
        )
        # Among triangles that share the nearest edge, the largest |height| determines the sign.
        best = np.arange(len(points)), (distance - 1e-4 * abs(height)).argmin(axis=1)
        return distance[best], height[best]

    def measure_gap(self, points: np.ndarray) -> float:
        """Return the minimum distance of `points` (n, 3) in mm, or 0 if any penetrates the surface."""
        return 0.0 if self.measure_depth(points) > 0 else float(self._query_nearest(points)[0].min())

    def measure_depth(self, points: np.ndarray) -> float:
        """Return the maximum penetration of `points` (n, 3) in mm, ignoring points beyond a boundary edge."""
        points = points[self._tree.query(points, distance_upper_bound=_MAX_DEPTH_MM)[0] < _MAX_DEPTH_MM]
        if not len(points):
            return 0.0
        distance, height = self._query_nearest(points)
        return float(distance[height < -0.9 * distance].max(initial=0))
