"""Signed distance fields of the solids that soft tissue collides with, on a 1 mm grid."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from glasshead.head.curves import normalize
from glasshead.head.jaw import rotate_with_jaw
from glasshead.head.mesh_data import load_baked_arrays

GRID_ORIGIN = np.array([-90, 0, -42], np.float32)
GRID_SHAPE = (108, 36, 72)
DISTANCE_UNIT_MM = 0.1
"""Millimetres in one unit of a stored distance."""

_STRIDES = np.array([GRID_SHAPE[1] * GRID_SHAPE[2], GRID_SHAPE[2], 1])
_CELL_OFFSETS = (np.indices((2, 2, 2)).reshape(3, -1).T * _STRIDES).sum(axis=1)[:, None]
_MAX_POSITION = np.array(GRID_SHAPE, np.float32)[:, None] - 1.001
_PROBES = 0.7 * np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)], np.float32)
_SOFT_MARGIN_MM = 0.5
"""Displacement starts at this distance from a solid, so that no crease shows."""


class DistanceField:
    """One solid. The roof has several grids, from velum raised to velum lowered."""

    def __init__(self, name: str, *, is_on_jaw: bool) -> None:
        (grids,) = load_baked_arrays(f"barrier.{name}")
        self._state_count, self._values, self._is_on_jaw = len(grids), grids.ravel(), is_on_jaw

    def sample_distance(self, points: np.ndarray, velum: ArrayLike = 0.0) -> np.ndarray:
        """Return the signed distance in mm, negative inside, of `points` (n, 3) in the solid's frame."""
        position = np.array(points.T, np.float32, order="C")
        np.abs(position[1], out=position[1])
        position -= GRID_ORIGIN[:, None]
        np.minimum(np.maximum(position, 0, out=position), _MAX_POSITION, out=position)
        cell = position.astype(np.int32)
        corners = cell[0] * _STRIDES[0] + cell[1] * _STRIDES[1] + cell[2] + _CELL_OFFSETS
        if self._state_count > 1 and np.any(velum):
            state = np.clip(velum, 0, 0.999) * (self._state_count - 1)
            size = len(self._values) // self._state_count
            corners += size * state.astype(np.intp)
            values = self._values[corners] * (1 - state % 1) + self._values[corners + size] * (state % 1)
        else:
            values = self._values.take(corners).astype(np.float32)
        for fraction in position - np.floor(position):
            half = len(values) // 2
            values = values[:half] + (values[half:] - values[:half]) * fraction
        return values[0] * DISTANCE_UNIT_MM

    def compute_displacement(
        self, points: np.ndarray, jaw: ArrayLike, velum: ArrayLike = 0.0, margin: ArrayLike = 0.0
    ) -> np.ndarray:
        """Return the displacement, shape (n, 3), that moves `points` (n, 3) to `margin` mm outside the solid.

        `jaw` (mm), `velum` (0 to 1) and `margin` are scalars or have shape (n,).
        """
        local_points = rotate_with_jaw(points, -np.asarray(jaw)) if self._is_on_jaw else points
        depth = _SOFT_MARGIN_MM + np.asarray(margin) - self.sample_distance(local_points, velum)
        displacement = np.zeros(points.shape, np.float32)
        (contact_indices,) = np.nonzero(depth > 0)
        if len(contact_indices):
            depth = depth[contact_indices]
            probed = (local_points[contact_indices] + _PROBES[:, None]).reshape(-1, 3)
            state = np.tile(np.asarray(velum)[contact_indices], 4) if np.ndim(velum) else velum
            direction = normalize(
                np.einsum("pn,pd->nd", self.sample_distance(probed, state).reshape(4, -1), _PROBES)
            )
            direction[local_points[contact_indices, 1] == 0, 1] = 0
            magnitude = np.where(
                depth < 2 * _SOFT_MARGIN_MM, depth**2 / (4 * _SOFT_MARGIN_MM), depth - _SOFT_MARGIN_MM
            )
            displacement[contact_indices] = direction * magnitude[:, None]
        return displacement


@cache
def get_distance_field(name: str) -> DistanceField:
    """Return the field `roof` or `floor`, which bound the tongue, or `upper_teeth` or `lower_teeth`."""
    return DistanceField(name, is_on_jaw=name in ("floor", "lower_teeth"))
