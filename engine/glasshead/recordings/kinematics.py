"""Signals derived from coil positions: filtered positions, speed, lip aperture and distance to the palate."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import Trajectory
from glasshead.errors import GlassheadError
from glasshead.recordings.cleaning import find_runs

TONGUE_COILS = ("T1", "T2", "T3")
MIN_CUTOFF_HZ = 2
_FILTER_ORDER = 4
_FILTER_PADDING_PERIODS = 3


def apply_low_pass(trajectory: Trajectory, cutoff_hz: float) -> Trajectory:
    """Filter every coil forwards and backwards with a fourth-order Butterworth filter, which adds no delay.

    Parameters
    ----------
    trajectory
        Each run between dropouts is filtered separately.
    cutoff_hz
        The frequency that is attenuated by 6 dB. 0, or the Nyquist frequency or more, disables the filter.

    Raises
    ------
    GlassheadError
        If `cutoff_hz` is neither 0 nor at least `MIN_CUTOFF_HZ`.
    """
    from scipy.signal import butter, sosfiltfilt

    if not (cutoff_hz == 0 or cutoff_hz >= MIN_CUTOFF_HZ):
        raise GlassheadError(
            f"The low-pass cutoff must be 0 or at least {MIN_CUTOFF_HZ} Hz, got {cutoff_hz:g}."
        )
    if not 0 < cutoff_hz < trajectory.rate / 2:
        return trajectory
    sections = butter(_FILTER_ORDER, cutoff_hz, fs=trajectory.rate, output="sos")
    padding = round(_FILTER_PADDING_PERIODS * trajectory.rate / cutoff_hz)
    positions = trajectory.positions.astype(float)
    for track in positions.swapaxes(0, 1):
        for start, end in find_runs(np.isfinite(track).all(axis=1)):
            track[start:end] = sosfiltfilt(
                sections, track[start:end], 0, padlen=min(padding, end - start - 1)
            )
    return replace(trajectory, positions=positions)


def compute_velocity(signal: NDArray[np.floating], rate: float) -> NDArray[np.floating]:
    """Return the central difference of `signal`, shape (frames, ...), per second at `rate` frames a second."""
    return np.gradient(signal, 1 / rate, axis=0) if len(signal) > 1 else np.full_like(signal, np.nan)


def compute_speed(trajectory: Trajectory, coil: str) -> NDArray[np.floating]:
    """Return the tangential velocity of `coil` in the midsagittal plane, shape (frames,), in mm/s."""
    return np.linalg.norm(compute_velocity(trajectory[coil][:, ::2], trajectory.rate), axis=1)


def compute_lip_aperture(trajectory: Trajectory) -> NDArray[np.floating] | None:
    """Return the midsagittal distance from L2 to L3, shape (frames,), in mm; None if either is absent."""
    if "L2" not in trajectory or "L3" not in trajectory:
        return None
    return np.linalg.norm((trajectory["L2"] - trajectory["L3"])[:, ::2], axis=1)


def compute_palate_distance(
    track: NDArray[np.floating], palate: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return the shortest midsagittal distance from a coil to the palate contour.

    Parameters
    ----------
    track
        Coil positions, shape (frames, 3), in mm.
    palate
        Contour points from front to back, shape (points, 2), as x and z in mm.

    Returns
    -------
    NDArray
        Shape (frames,), in mm. It is negative where the coil is above the contour, and NaN in a dropout.
    """
    points = track[:, ::2]
    distances = np.linalg.norm(points - palate[0], axis=1)
    for start, end in pairwise(palate):
        direction = end - start
        fractions = np.clip((points - start) @ direction / max(direction @ direction, 1e-12), 0, 1)
        distances = np.minimum(
            distances, np.linalg.norm(points - start - fractions[:, None] * direction, axis=1)
        )
    palate_heights = np.interp(points[:, 0], *palate[::-1].T, left=np.inf, right=np.inf)
    return np.where(points[:, 1] > palate_heights, -distances, distances)
