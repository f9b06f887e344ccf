"""The tongue's midline: its mean shapes in the MRI, and its clearance from the roof of the mouth."""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glasshead.head.curves import normalize, sample_spline, to_midplane_points
from glasshead.head.distance_field import get_distance_field
from glasshead.head.pose import TONGUE_POINTS
from glasshead.head.tongue import TIP_RADIUS, compute_tip_centre
from glasshead.storage.paths import ASSETS

NODES = np.array([0, 4, 8, 12, 15, 18, 21, 24, 27])
"""Indices of the midline points that define a stored shape."""
MRI_SHAPES_PATH = ASSETS / "meshes" / "mri_tongues.toml"
POINT_INDICES = np.arange(TONGUE_POINTS)
FRONT, BACK = POINT_INDICES >= 23, (POINT_INDICES >= 8) & (POINT_INDICES < 21)
"""Masks of the tip and blade, and of the dorsum."""
_GRADIENT_PROBES = 0.7 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


@cache
def load_mri_midlines() -> dict[str, NDArray[np.floating]]:
    """Return the mean midline of each recorded phone, shape (TONGUE_POINTS, 2), by IPA symbol."""
    shapes = tomllib.loads(MRI_SHAPES_PATH.read_text("utf-8"))
    return {ipa: sample_spline(nodes, TONGUE_POINTS) for ipa, nodes in shapes.items()}


def measure_clearance(
    midlines: NDArray[np.floating], velum: ArrayLike
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Measure each midline point's signed distance from the upper teeth, palate, velum and pharynx wall.

    Parameters
    ----------
    midlines : shape (count, TONGUE_POINTS, 2), mm
    velum : `Control.VELUM` for each midline, or one value for all

    Returns
    -------
    clearance : shape (count, TONGUE_POINTS), mm; negative inside the roof. The last point includes the rounded tip.
    gradient : shape (count, TONGUE_POINTS, 2); the unit direction in which the clearance grows
    """
    points = np.concatenate([midlines, compute_tip_centre(midlines)[:, None]], axis=1)
    probes = points[:, :, None] + _GRADIENT_PROBES
    states = np.broadcast_to(np.reshape(velum, (-1, 1, 1)), probes.shape[:-1]).ravel()
    distances = (
        get_distance_field("roof")
        .sample_distance(to_midplane_points(probes).reshape(-1, 3), states)
        .reshape(probes.shape[:-1])
    )
    clearance, gradient = distances.mean(axis=2), normalize(distances[..., ::2] - distances[..., 1::2])
    clearance[:, -1] -= TIP_RADIUS
    tip_is_nearer = clearance[:, -1] < clearance[:, -2]
    clearance[tip_is_nearer, -2] = clearance[tip_is_nearer, -1]
    gradient[tip_is_nearer, -2] = gradient[tip_is_nearer, -1]
    return clearance[:, :-1], gradient[:, :-1]
