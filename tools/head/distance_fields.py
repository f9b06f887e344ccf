"""Build the signed distance fields that `glasshead.head.distance_field` samples."""

import numpy as np
from mesh_patch import MeshPatch
from scipy import ndimage

from glasshead.head.distance_field import DISTANCE_UNIT_MM, GRID_ORIGIN, GRID_SHAPE

_VOXEL_MM = 0.5
_AXES = [
    start + _VOXEL_MM * np.arange(2 * count - 1) for start, count in zip(GRID_ORIGIN, GRID_SHAPE, strict=True)
]


def _sample_surface(patch: MeshPatch) -> np.ndarray:
    """Return dense samples of every triangle, shape (n, 3)."""
    a, b = np.mgrid[:15, :15].reshape(2, -1) / 14
    weights = np.c_[a, b, 1 - a - b][a + b <= 1]
    return np.einsum("sk,tkd->tsd", weights, patch.points[patch.triangles]).reshape(-1, 3)


def _compute_extent(points: np.ndarray, axis: int, sign: int) -> np.ndarray:
    """Return the maximum of `sign` times the coordinate `axis`, on a grid of the others; -inf where empty."""
    others = [other for other in range(3) if other != axis]
    shape = [len(_AXES[other]) for other in others]
    cells = np.rint((points - GRID_ORIGIN) / _VOXEL_MM).astype(int)[:, others]
    inside = ((cells >= 0) & (cells < shape)).all(axis=1)
    extent = np.full(shape, -np.inf)
    np.maximum.at(extent, tuple(cells[inside].T), sign * points[inside, axis])
    return extent


def _compute_signed_distances(solid: np.ndarray) -> np.ndarray:
    outside, inside = (ndimage.distance_transform_edt(side, _VOXEL_MM) for side in (~solid, solid))
    distance = ndimage.gaussian_filter(np.where(solid, _VOXEL_MM / 2 - inside, outside - _VOXEL_MM / 2), 1.2)
    return np.clip(np.rint(distance[::2, ::2, ::2] / DISTANCE_UNIT_MM), -127, 127).astype(np.int8)


def _fill_height_map(extent: np.ndarray) -> np.ndarray:
    """Close the gaps between teeth, and extend their heights outwards so that nothing can pass behind them."""
    extent = ndimage.grey_closing(np.maximum(extent, -60), size=(7, 5))
    forwards = np.maximum.accumulate(np.where(_AXES[0][:, None] > -20, extent, -60), axis=0)
    outwards = np.maximum.accumulate(np.where(_AXES[0][:, None] > -46, extent, -60), axis=1)
    return np.maximum(extent, np.maximum(forwards, outwards))


def build_roof_field(roof: MeshPatch, wall: np.ndarray) -> np.ndarray:
    """Return the field of the palate, the upper teeth and the pharyngeal `wall`."""
    depth = _compute_extent(_sample_surface(roof), 2, -1)
    # Behind the velum the roof keeps the height of its edge.
    nearest = ndimage.distance_transform_edt(np.isinf(depth), return_distances=False, return_indices=True)
    depth = np.where(_AXES[0][:, None] < -50, depth[tuple(nearest)], depth)
    behind = _AXES[0][:, None, None] < np.interp(_AXES[2], wall[::-1, 1], wall[::-1, 0])
    return _compute_signed_distances((_AXES[2] > -_fill_height_map(depth)[..., None]) | behind)


def build_floor_field(teeth_and_gum: MeshPatch) -> np.ndarray:
    """Return the field of the lower teeth and gum. It omits the floor of the mouth, where the tongue attaches."""
    points = _sample_surface(teeth_and_gum)
    height = _fill_height_map(_compute_extent(points[points[:, 2] > -13], 2, 1))
    return _compute_signed_distances((_AXES[2] < height[..., None]) & (_AXES[2] > -19))


def build_teeth_field(teeth_and_gum: MeshPatch) -> np.ndarray:
    """Return the field of a dental arch as the lips meet it: solid everywhere behind its front surface."""
    extent = np.maximum.accumulate(_compute_extent(_sample_surface(teeth_and_gum), 0, 1)[::-1], axis=0)[::-1]
    return _compute_signed_distances(_AXES[0][:, None, None] < extent)
