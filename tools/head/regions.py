"""Curves and triangulated regions in the midplane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.path import Path
from mesh_patch import MeshPatch, build_neighbor_mean
from scipy import sparse
from scipy.interpolate import CubicSpline
from scipy.sparse.linalg import spsolve
from scipy.spatial import Delaunay, KDTree

from glasshead.head.curves import (
    compute_arc_lengths,
    compute_left_normals,
    resample_curve,
    sample_spline,
    to_midplane_points,
)


def build_curve(points: Sequence | np.ndarray, step: float = 1.2) -> MeshPatch:
    """Return a spline in the midplane through the (x, z) `points`, sampled every `step` mm."""
    return MeshPatch(
        to_midplane_points(sample_spline(points, int(compute_arc_lengths(np.array(points))[-1] / step) + 2))
    )


def build_closed_curve(points: Sequence | np.ndarray, count: int = 48) -> MeshPatch:
    """Return `count` samples of a periodic spline in the midplane through the (x, z) `points`."""
    closed = np.array([*points, points[0]], float)
    arc_positions = np.r_[0, np.cumsum(np.diff(compute_arc_lengths(closed)) ** 0.5)]
    curve = CubicSpline(arc_positions, closed, bc_type="periodic")
    return MeshPatch(to_midplane_points(curve(np.linspace(0, arc_positions[-1], count + 1)[:-1])))


def triangulate_outline(
    outline: MeshPatch, rings: Sequence[float] = (), spacing: float = 1000
) -> tuple[MeshPatch, np.ndarray]:
    """Return the interior of a closed `outline`, and each vertex's distance from it in mm.

    Vertices are added at each distance in `rings` and on a grid of `spacing` mm. Their blend shapes are
    harmonic interpolations of the outline's.
    """
    edge = outline.points[:, ::2]
    shape, outline_tree = Path(edge), KDTree(resample_curve(np.r_[edge, edge[:1]], 12000))
    inner = [np.zeros((0, 2))]
    for distance in rings:
        stride = slice(None, None, 1 + int(distance / 1.5))
        ring = np.concatenate(
            [(edge + sign * distance * compute_left_normals(edge))[stride] for sign in (1, -1)]
        )
        inner.append(ring[outline_tree.query(ring)[0] > 0.9 * distance])
    low, high = edge.min(axis=0), edge.max(axis=0)
    lattice = np.mgrid[low[0] : high[0] : spacing, low[1] : high[1] : spacing].reshape(2, -1).T
    inner.append(lattice[outline_tree.query(lattice)[0] > max(rings, default=0) + spacing / 2])
    added = np.concatenate(inner)
    flat = np.r_[edge, added[shape.contains_points(added)]]
    triangles = Delaunay(flat).simplices
    triangles = triangles[shape.contains_points(flat[triangles].mean(axis=1))]
    mean = build_neighbor_mean(triangles, len(flat))[len(edge) :]
    laplacian = sparse.csc_array(sparse.eye(mean.shape[0]) - mean[:, len(edge) :])

    def interpolate_interior(values: np.ndarray) -> np.ndarray:
        if not mean.shape[0]:
            return values
        return np.r_[values, spsolve(laplacian, mean[:, : len(edge)] @ values).reshape(-1, *values.shape[1:])]

    region = outline.map_vertices(interpolate_interior, triangles[:, ::-1])
    region.points = to_midplane_points(flat)
    distance = outline_tree.query(flat)[0]
    distance[: len(edge)] = 0
    return region, distance


def compute_dome_height(distance: np.ndarray, radius: np.ndarray | float) -> np.ndarray:
    """Return a quarter-circle profile: 0 at `distance` 0, and 1 from `radius` on."""
    return np.sqrt(1 - (1 - np.minimum(distance / radius, 1)) ** 2)
