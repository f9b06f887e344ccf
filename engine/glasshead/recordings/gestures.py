"""Gesture landmarks, found by a threshold on the articulator's speed."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from glasshead.recordings.cleaning import find_runs

MIN_DISPLACEMENT_MM = 0.5


@dataclass(frozen=True)
class Gesture:
    """A movement to a constriction and away from it. Times are in seconds, and velocities in mm/s."""

    onset: float
    peak_velocity_time: float
    target: float
    release: float
    offset: float
    peak_velocity: float
    release_peak_velocity: float


def find_gestures(
    times: NDArray[np.floating],
    constriction: NDArray[np.floating],
    speed: NDArray[np.floating],
    threshold: float,
) -> list[Gesture]:
    """Return one gesture for each peak of `constriction` that has a complete movement on both sides.

    Parameters
    ----------
    times
        Shape (frames,), in seconds.
    constriction
        Shape (frames,), in mm, increasing towards the constriction. A peak needs a prominence of
        `MIN_DISPLACEMENT_MM`. No gesture spans a NaN.
    speed
        Shape (frames,), in mm/s.
    threshold
        From 0 to 1. A movement starts and ends where the speed crosses this fraction of the range from its
        minimum on that side to the movement's peak. Crossings are interpolated between frames.
    """
    gestures = []
    for start, end in find_runs(np.isfinite(constriction) & np.isfinite(speed)):
        run_times, run_constriction, run_speed = times[start:end], constriction[start:end], speed[start:end]
        peaks = _find_constriction_peaks(run_constriction)
        troughs = [
            first + int(run_constriction[first : last + 1].argmin())
            for first, last in pairwise([0, *peaks, end - start - 1])
        ]
        for peak, (previous_trough, next_trough) in zip(peaks, pairwise(troughs), strict=False):
            closing = _measure_movement(run_times, run_speed, previous_trough, peak, threshold)
            opening = _measure_movement(run_times, run_speed, peak, next_trough, threshold)
            if closing and opening:
                onset, peak_time, target, peak_velocity = closing
                release, _, offset, release_velocity = opening
                gestures.append(
                    Gesture(onset, peak_time, target, release, offset, peak_velocity, release_velocity)
                )
    return gestures


def _find_constriction_peaks(constriction: NDArray[np.floating]) -> list[int]:
    from scipy.signal import find_peaks

    peaks: list[int] = []
    for peak in find_peaks(constriction, prominence=MIN_DISPLACEMENT_MM)[0]:
        # Two equal maxima on one plateau both have the plateau's prominence.
        if not peaks or constriction[peak] - constriction[peaks[-1] : peak].min() >= MIN_DISPLACEMENT_MM:
            peaks.append(int(peak))
    return peaks


def _measure_movement(
    times: NDArray[np.floating], speed: NDArray[np.floating], first: int, last: int, threshold: float
) -> tuple[float, float, float, float] | None:
    """Return the start, peak and end times and the peak speed of the movement in frames `first` to `last`.

    None if the run of valid frames ends before the speed has fallen to the threshold.
    """
    peak = first + int(speed[first : last + 1].argmax())
    crossings = []
    for indices in (np.arange(peak, first - 1, -1), np.arange(peak, last + 1)):
        side = speed[indices]
        is_truncated = indices[-1] in (0, len(speed) - 1)
        baseline = 0 if is_truncated else side.min()
        level = baseline + threshold * (speed[peak] - baseline)
        if not (side <= level).any():
            return None
        step = int((side <= level).argmax())
        bracket = indices[[step, max(step - 1, 0)]]
        crossings.append(float(np.interp(level, speed[bracket], times[bracket])))
    return crossings[0], float(times[peak]), crossings[1], float(speed[peak])
