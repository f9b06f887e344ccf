"""Operations on arrays of 20 ms frames."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import FEATURE_RATE
from glasshead.coils import Origin, Trajectory
from glasshead.coils.segmentation import interpolate
from glasshead.coils.synthesis import RATE


def compute_frame_times(count: int, start: float = 0.0) -> NDArray[np.floating]:
    """Return the centre times, in seconds, of `count` frames from `start`."""
    return start + (np.arange(count) + 0.5) / FEATURE_RATE


def shift_frames(frames: NDArray[np.floating], lag: int) -> NDArray[np.floating]:
    """Return `frames` with row n replaced by row n + `lag`, repeating the edge rows."""
    return frames[np.clip(np.arange(len(frames)) + lag, 0, len(frames) - 1)]


def stack_context_frames(frames: NDArray[np.floating], lags: Sequence[int]) -> NDArray[np.floating]:
    """Return `frames` shifted by each of `lags`, concatenated along axis 1."""
    return np.hstack([shift_frames(frames, lag) for lag in lags])


def smooth_frames(frames: NDArray[np.floating], width: float) -> NDArray[np.floating]:
    """Filter axis 0 of `frames` with a Gaussian whose standard deviation is `width` frames."""
    from scipy.ndimage import gaussian_filter1d

    return gaussian_filter1d(frames, width, axis=0, mode="nearest", radius=round(3 * width))


def to_trajectory(
    coils: tuple[str, ...], positions: NDArray[np.floating], start: float, duration: float
) -> Trajectory:
    """Resample `positions`, shape (frames, coils, 3) from the time `start`, to 100 Hz from 0 to `duration` s."""
    times = np.arange(np.ceil(duration * RATE - 1e-6) + 1) / RATE
    resampled = interpolate(times, compute_frame_times(len(positions), start), positions.astype(float))
    return Trajectory(coils, resampled, RATE, Origin.ESTIMATED)
