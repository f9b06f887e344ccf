"""A mesh under construction: the left half of a surface, with its colors and blend shapes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from glasshead.head.curves import (
    build_grid_triangles,
    compact_triangles,
    compute_arc_lengths,
    compute_vertex_normals,
    to_midplane_points,
)
from glasshead.head.jaw import HINGE

NO_TRIANGLES = np.zeros((0, 3), int)


def parse_color(color: str, gloss: float = 0.0) -> np.ndarray:
    """Return red, green, blue and `gloss`, each from 0 to 1, for `color` given as #rrggbb."""
    return np.array([*(channel / 255 for channel in bytes.fromhex(color[1:])), gloss])


def lerp(a: np.ndarray, b: np.ndarray, weight: ArrayLike) -> np.ndarray:
    """Interpolate the last axis of `a` and `b` linearly. `weight` broadcasts against their other axes."""
    return a + (b - a) * np.asarray(weight)[..., None]


def compute_jaw_shapes(points: np.ndarray, weight: ArrayLike = 1.0) -> dict[str, np.ndarray]:
    """Return the two blend shapes of the jaw's rotation, which is linear in its angle's sine and versine."""
    x, z = (points[:, ::2] - HINGE).T * weight
    return {"jaw_sine": to_midplane_points(np.c_[z, -x]), "jaw_versine": to_midplane_points(np.c_[-x, -z])}


@dataclass
class MeshPatch:
    points: np.ndarray
    triangles: np.ndarray = field(default_factory=lambda: NO_TRIANGLES)
    colors: np.ndarray = field(default_factory=lambda: np.zeros(4))
    blend_shapes: dict[str, np.ndarray] = field(default_factory=dict)
    """The displacement of every vertex per unit weight of each blend shape."""
    softness: np.ndarray = field(default_factory=lambda: np.zeros(1))
    """1 on lips and cheeks, which collide with the teeth."""

    def __post_init__(self) -> None:
        self.colors = np.broadcast_to(self.colors, (len(self.points), 4)).copy()
        self.softness = np.broadcast_to(self.softness, len(self.points)).astype(float)

    @property
    def normals(self) -> np.ndarray:
        return compute_vertex_normals(self.points, self.triangles)

    def map_vertices(self, transform: Callable[[np.ndarray], np.ndarray], triangles: np.ndarray) -> MeshPatch:
        """Return a patch of `triangles`, with `transform` applied to every per-vertex array."""
        blend_shapes = {name: transform(deltas) for name, deltas in self.blend_shapes.items()}
        return MeshPatch(
            transform(self.points), triangles, transform(self.colors), blend_shapes, transform(self.softness)
        )

    def select_vertices(self, indices: ArrayLike) -> MeshPatch:
        """Return the polyline through the vertices at `indices`."""
        return self.map_vertices(lambda values: values[np.asarray(indices)], NO_TRIANGLES)

    def select_triangles(self, triangles: np.ndarray) -> MeshPatch:
        """Return the patch of `triangles`, without unused vertices."""
        used_indices, renumbered = compact_triangles(triangles, len(self.points))
        return self.map_vertices(lambda values: values[used_indices], renumbered)

    def flip(self) -> MeshPatch:
        """Return the patch with its winding reversed."""
        return replace(self, triangles=self.triangles[:, ::-1])

    def weld(self) -> MeshPatch:
        """Merge coincident vertices, and remove the triangles that this makes degenerate."""
        _, first, inverse = np.unique(self.points.round(4), axis=0, return_index=True, return_inverse=True)
        triangles = first[inverse][self.triangles]
        return self.select_triangles(triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)])

    def attach_to_jaw(self, weight: ArrayLike = 1.0) -> MeshPatch:
        """Return the patch with the jaw's blend shapes, scaled by `weight`, a scalar or one per vertex."""
        return replace(self, blend_shapes=self.blend_shapes | compute_jaw_shapes(self.points, weight))

    def resample(self, step: float) -> MeshPatch:
        """Return the polyline with vertices inserted, so that no segment is longer than `step` mm."""
        gaps = np.diff(compute_arc_lengths(self.points))
        positions = np.concatenate(
            [i + np.arange(n) / n for i, n in enumerate(np.ceil(gaps / step - 1e-3).astype(int)) if n]
            + [[len(gaps)]]
        )
        segment_indices = np.minimum(positions.astype(int), len(gaps) - 1)
        return self.map_vertices(
            _build_interpolation(
                segment_indices, segment_indices + 1, positions - segment_indices, len(self.points)
            ).dot,
            NO_TRIANGLES,
        )

    def clip(self, level: np.ndarray) -> tuple[MeshPatch, MeshPatch]:
        """Return the part where `level` is positive, and the new boundary, whose triangles hold segments."""
        count = len(self.points)
        cuts: dict[tuple[int, int], int] = {}
        retained, segments = [], []
        for corners in self.triangles.tolist():
            polygon, crossings = [], {}
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
                if level[a] > 0:
                    polygon.append(a)
                if (level[a] > 0) != (level[b] > 0):
                    polygon.append(cuts.setdefault((min(a, b), max(a, b)), count + len(cuts)))
                    crossings[bool(level[a] > 0)] = polygon[-1]
            retained += [(polygon[0], polygon[i], polygon[i + 1]) for i in range(1, len(polygon) - 1)]
            if crossings:
                segments.append((crossings[True], crossings[False], crossings[False]))
        first, second = np.array(list(cuts)).T
        weights = _build_interpolation(first, second, level[first] / (level[first] - level[second]), count)
        combined = self.map_vertices(sparse.vstack([sparse.eye(count), weights]).tocsr().dot, NO_TRIANGLES)
        return combined.select_triangles(np.array(retained)), combined.select_triangles(np.array(segments))

    def trace_midline(self, start: int) -> list[int]:
        """Return the indices of the vertices on the midplane, in order from the end `start`."""
        edges = self.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        edges = edges[(abs(self.points[edges, 1]) < 1e-4).all(axis=1)]
        path = [start]
        while candidates := set(edges[(edges == path[-1]).any(axis=1)].ravel().tolist()) - set(path):
            path.append(candidates.pop())
        return path


def _build_interpolation(
    first: np.ndarray, second: np.ndarray, weight: np.ndarray, count: int
) -> sparse.csr_array:
    rows = np.tile(np.arange(len(first)), 2)
    return sparse.csr_array((np.r_[1 - weight, weight], (rows, np.r_[first, second])), (len(first), count))


def build_grid(points: np.ndarray, colors: np.ndarray) -> MeshPatch:
    """Return the surface through `points`, shape (row_count, column_count, 3)."""
    vertex_colors = np.broadcast_to(colors, (*points.shape[:2], 4))
    return MeshPatch(
        points.reshape(-1, 3), build_grid_triangles(*points.shape[:2]), vertex_colors.reshape(-1, 4)
    )


def join_patches(patches: Sequence[MeshPatch]) -> MeshPatch:
    """Concatenate `patches`. A blend shape that a patch lacks is zero on it."""
    starts = np.cumsum([0] + [len(patch.points) for patch in patches])
    names = sorted({name for patch in patches for name in patch.blend_shapes})
    return MeshPatch(
        np.concatenate([patch.points for patch in patches]),
        np.concatenate([patch.triangles + start for patch, start in zip(patches, starts, strict=False)]),
        np.concatenate([patch.colors for patch in patches]),
        {name: np.concatenate([s.blend_shapes.get(name, 0 * s.points) for s in patches]) for name in names},
        np.concatenate([patch.softness for patch in patches]),
    )


def build_neighbor_mean(triangles: np.ndarray, count: int) -> sparse.csr_array:
    """Return the (count, count) matrix that averages each vertex's neighbors."""
    edges = triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    links = sparse.csr_array((np.ones(len(edges)), edges.T), (count, count))
    links = ((links + links.T) > 0).astype(float)
    return sparse.csr_array(sparse.diags(1 / np.maximum(links.sum(axis=1), 1)) @ links)
