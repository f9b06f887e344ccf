"""The midlines of the palate and the pharynx, from the MRI contours."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.interpolate import make_smoothing_spline

_RIDGE_POINT, _RIDGE_IN_HEAD = 126, (-9.0, 8.3)


@dataclass
class Midline:
    palate: np.ndarray
    """(x, z), from the gum behind the incisors to the end of the hard palate."""
    wall: np.ndarray
    """(x, z) of the posterior pharyngeal wall, downwards."""


def _fit_smoothing_spline(points: np.ndarray, query_positions: np.ndarray, stiffness: float) -> np.ndarray:
    ordered = points[points[:, 0].argsort()]
    return make_smoothing_spline(*ordered.T, lam=stiffness)(query_positions)


def load_mean_midline(directory: Path) -> Midline:
    """Return the mean of the speakers in `directory`, each translated so that the alveolar ridges coincide."""
    means = []
    for speaker in sorted(path for path in directory.iterdir() if path.is_dir()):
        frames = np.concatenate([np.load(path)["tenths_mm"] for path in sorted(speaker.glob("*.npz"))]) / 10
        frames += _RIDGE_IN_HEAD - frames[:, _RIDGE_POINT].mean(axis=0)
        means.append(frames.mean(axis=0))
    mean = np.mean(means, axis=0)
    x = -7.4 - 36.6 * np.linspace(0, 1, 40) ** 1.35
    z = np.linspace(16, -40, 15)
    return Midline(
        np.c_[x, _fit_smoothing_spline(mean[125:137], x, 4)],
        np.c_[_fit_smoothing_spline(mean[88:97, ::-1], z, 2000), z],
    )
