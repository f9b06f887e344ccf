"""Outlier removal, interpolation of short dropouts, and the quality of each channel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MAX_INTERPOLATED_SECONDS = 0.1
_MAX_SPEED_MM_PER_SECOND = 600
_SPIKE_FRAMES = 2
"""The maximum length of a spike. A longer excursion is an outlier only beyond `_MAX_EXCURSION_MM`."""
_MIN_SPIKE_MM = 3
_MAX_EXCURSION_MM = 50
_FIELD_RADIUS_MM = 450
_MAX_OUTLIER_FRACTION = 0.25
_DRIFT_MM = 3
_DRIFT_SECONDS = 9


@dataclass(frozen=True)
class ChannelQuality:
    dead: str = ""
    """The reason that the channel is unusable, or empty."""
    outliers: int = 0
    filled: int = 0
    """Frames, of dropouts and outliers, that were interpolated."""
    gaps: tuple[tuple[float, float], ...] = ()
    """The start and end of each dropout too long to fill."""
    drift: float = 0.0
    """The permanent shift of the median position, in mm."""

    @property
    def summary(self) -> str:
        if self.dead:
            return f"dead ({self.dead})"
        spans = ", ".join(f"{start:.2f}–{end:.2f} s" for start, end in self.gaps[:3]) + (
            " …" if self.gaps[3:] else ""
        )
        parts = [
            self.outliers and f"{_format_count(self.outliers, 'outlier')} removed",
            self.filled and f"{_format_count(self.filled, 'frame')} filled",
            self.gaps and f"{_format_count(len(self.gaps), 'long dropout')} ({spans})",
            self.drift and f"drifts by {self.drift:.1f} mm",
        ]
        return "; ".join(str(part) for part in parts if part)


def _format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def find_runs(flags: NDArray[np.bool]) -> NDArray[np.intp]:
    """Return the start and the exclusive end of each run of True in `flags`, shape (runs, 2)."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def clean_track(
    track: NDArray[np.floating], rate: float, start: float = 0, *, allow_static: bool = False
) -> tuple[NDArray[np.floating], ChannelQuality]:
    """Remove the outliers of one channel, and interpolate its short dropouts.

    Parameters
    ----------
    track
        Shape (frames, 3), in mm; NaN in a dropout.
    rate, start
        The frame rate in Hz, and the first frame's time in seconds.
    allow_static
        Whether a constant position is valid.

    Returns
    -------
    tuple
        The cleaned track, which is NaN in long dropouts and throughout for a dead channel, and its quality.
    """
    empty_track = np.full(track.shape, np.nan)
    is_valid = np.isfinite(track).all(axis=1)
    if not is_valid.any():
        return empty_track, ChannelQuality(dead="no data")
    centre = np.median(track[is_valid], axis=0)
    if not allow_static and is_valid.sum() > rate and not np.ptp(track[is_valid], axis=0).any():
        return empty_track, ChannelQuality(dead="it never moves")
    if np.linalg.norm(centre) > _FIELD_RADIUS_MM:
        return empty_track, ChannelQuality(dead="outside the machine's field, unless the units are wrong")
    is_outlier = _find_outliers(_interpolate_gaps(track, is_valid), centre, rate) & is_valid
    if is_outlier.sum() > _MAX_OUTLIER_FRACTION * is_valid.sum():
        return empty_track, ChannelQuality(dead="it jumps about")
    is_valid &= ~is_outlier
    cleaned = _interpolate_gaps(track, is_valid)
    long_runs = [
        (first, last)
        for first, last in find_runs(~is_valid)
        if last - first > max(1, MAX_INTERPOLATED_SECONDS * rate)
    ]
    for first, last in long_runs:
        cleaned[first:last] = np.nan
    return cleaned, ChannelQuality(
        outliers=int(is_outlier.sum()),
        filled=int((~is_valid).sum() - sum(last - first for first, last in long_runs)),
        gaps=tuple((float(start + first / rate), float(start + last / rate)) for first, last in long_runs),
        drift=_measure_drift(track[is_valid], rate),
    )


def _interpolate_gaps(track: NDArray[np.floating], is_valid: NDArray[np.bool]) -> NDArray[np.floating]:
    if is_valid.all():
        return track.astype(float)
    frames = np.arange(len(track))
    return np.column_stack([np.interp(frames, frames[is_valid], values) for values in track[is_valid].T])


def _find_outliers(
    track: NDArray[np.floating], centre: NDArray[np.floating], rate: float
) -> NDArray[np.bool]:
    padded = np.pad(track, ((_SPIKE_FRAMES, _SPIKE_FRAMES), (0, 0)), mode="symmetric")
    local_median = np.median(
        np.lib.stride_tricks.sliding_window_view(padded, 2 * _SPIKE_FRAMES + 1, axis=0), axis=2
    )
    limit = max(_MIN_SPIKE_MM, _SPIKE_FRAMES * _MAX_SPEED_MM_PER_SECOND / rate)
    return (np.linalg.norm(track - local_median, axis=1) > limit) | (
        np.linalg.norm(track - centre, axis=1) > _MAX_EXCURSION_MM
    )


def _measure_drift(track: NDArray[np.floating], rate: float) -> float:
    """Return the median's shift in mm along the axes on which the first and last thirds do not overlap, or 0."""
    if len(track) < _DRIFT_SECONDS * rate:
        return 0.0
    third = len(track) // 3
    early, late = (np.quantile(part, [0.15, 0.5, 0.85], axis=0) for part in (track[:third], track[-third:]))
    is_disjoint = (late[0] > early[2]) | (early[0] > late[2])
    shift = float(np.linalg.norm((late[1] - early[1]) * is_disjoint))
    return shift if shift > _DRIFT_MM else 0.0
