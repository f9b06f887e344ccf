"""Rotation of the jaw about its hinge."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

HINGE = np.array([-88.0, 20.0])
LOWER_INCISOR = np.array([-3.2, 1.5])
"""The edge of the lower incisors in the bite."""


def compute_jaw_angle(opening: ArrayLike) -> NDArray[np.floating]:
    """Return the rotation in radians that lowers the incisors by `opening` mm."""
    return np.asarray(opening) / (LOWER_INCISOR[0] - HINGE[0])


def rotate_with_jaw(points: ArrayLike, opening: ArrayLike) -> NDArray[np.floating]:
    """Rotate (x, z) or (x, y, z) `points` of the closed jaw to `opening` mm. A negative `opening` inverts it."""
    source, angle = np.asarray(points), compute_jaw_angle(opening)
    x, z, cosine, sine = source[..., 0] - HINGE[0], source[..., -1] - HINGE[1], np.cos(angle), np.sin(angle)
    forward = HINGE[0] + x * cosine + z * sine
    rotated = np.empty((*forward.shape, source.shape[-1]))
    rotated[..., 1] = source[..., 1]
    rotated[..., 0], rotated[..., -1] = forward, HINGE[1] + z * cosine - x * sine
    return rotated
