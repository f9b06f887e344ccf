"""Clusters recordings by speaker and coil placement."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import Trajectory

# The coils' mean layout varies by about 2 mm within a session, and by 5 mm or more between speakers.
_SAME_LAYOUT_MM = 4.0
_SAME_ORIGIN_MM = 6.0


def _compute_mean_positions(trajectories: Sequence[Trajectory], coils: Sequence[str]) -> NDArray[np.floating]:
    """Return the mean position of each of `coils`, shape (recordings, coils, 3); NaN for a missing coil."""
    means = np.full((len(trajectories), len(coils), 3), np.nan)
    for row, trajectory in zip(means, trajectories, strict=True):
        for index, coil in enumerate(coils):
            if coil in trajectory and np.isfinite(trajectory[coil]).any(axis=0).all():
                row[index] = np.nanmean(trajectory[coil], axis=0)
    return means


def cluster_sessions(trajectories: Sequence[Trajectory], *, any_origin: bool = False) -> NDArray[np.intp]:
    """Return a session index for each of `trajectories`, by coil layout and, unless `any_origin`, by origin."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(trajectories) < 2:
        return np.zeros(len(trajectories), int)
    means = _compute_mean_positions(
        trajectories, sorted({coil for trajectory in trajectories for coil in trajectory.coils})
    )[..., ::2]
    distances = []
    for index, mean in enumerate(means[:-1]):
        shifts = np.ma.masked_invalid(means[index + 1 :] - mean)
        origin = shifts.mean(axis=1, keepdims=True)
        distance = np.sqrt(((shifts - origin) ** 2).sum(axis=2).mean(axis=1)) / _SAME_LAYOUT_MM
        if not any_origin:
            distance = np.ma.maximum(distance, np.sqrt((origin**2).sum(axis=(1, 2))) / _SAME_ORIGIN_MM)
        distances.append(np.ma.filled(distance, 10))
    return fcluster(linkage(np.concatenate(distances), "average"), 1, "distance") - 1
