"""The raw content of a coil file, before its channels are mapped to coils."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.recordings.mapping import RATES, CoordinateFrame
from glasshead.recordings.tiers import Tier

MAX_MEGABYTES = 600
MAX_CHANNELS = 64
MAX_POINTS = 16_000_000
"""Frames × channels: over an hour of 16 channels at 250 Hz."""
_MAX_FRAMES_PER_ROW = 20
_MAX_SPARSE_FRAMES = 10_000
"""Above this frame count, time stamps that skip over 95% of the frames are taken as mistyped."""


@dataclass(frozen=True, eq=False)
class Sweep:
    format: str
    channels: tuple[str, ...]
    positions: NDArray[np.floating]
    """Frames × channels × the file's own x, y and z, in its own units. NaN is missing; an absent axis is 0."""
    rate: float
    start: float = 0.0
    frame: CoordinateFrame = field(default_factory=CoordinateFrame)
    """The axes and units that are usual for the format."""
    warnings: tuple[str, ...] = ()
    """The assumptions made in reading it."""
    rate_is_assumed: bool = False
    sound: Sound | None = None
    tiers: tuple[Tier, ...] = ()
    up_is_assumed: bool = False
    """Whether files of this format have y up in some labs and z up in others."""
    channels_in_mm: frozenset[str] = frozenset()
    """Channels whose headings state a unit. They are already converted to mm."""


def check_size(frames: float, channels: int, path: Path) -> None:
    """Raise `GlassheadError`, naming `path`, if `frames` or `channels` is zero or over its limit."""
    if frames < 1 or channels < 1:
        raise GlassheadError(f"{path} has no {'frames' if channels else 'coil channels'}.")
    if channels > MAX_CHANNELS:
        raise GlassheadError(f"{path} has {channels} channels; the limit is {MAX_CHANNELS}.")
    if frames * channels > MAX_POINTS:
        raise GlassheadError(
            f"{path} has {frames:,.0f} frames of {channels} channels; the limit is {MAX_POINTS // channels:,}."
        )


def check_rate(rate: float, path: Path) -> None:
    """Raise `GlassheadError`, naming `path`, if `rate` in Hz is outside `RATES`."""
    if not RATES[0] <= rate <= RATES[1]:
        raise GlassheadError(
            f"{path} has {rate:g} frames a second, expected {RATES[0]} to {RATES[1]}; are its times in seconds?"
        )


def regularize_timestamps(
    times: NDArray[np.floating], positions: NDArray[np.floating], path: Path
) -> tuple[NDArray[np.floating], float, float]:
    """Return `positions` at a constant rate, with NaN for skipped frames, the rate in Hz and the start time.

    Raises
    ------
    GlassheadError
        If `times`, in seconds, do not increase or skip over 95% of the frames. The message names `path`.
    """
    if len(times) < 2:
        raise GlassheadError(f"{path} has {'only one frame' if len(times) else 'no frames'}.")
    steps = np.diff(times)
    if not (steps > 0).all():
        frame = int(np.argmin(steps > 0)) + 2
        raise GlassheadError(f"{path} has a time that is missing or does not increase, at frame {frame}.")
    # Stamps are rounded and jittered, so the period comes from the whole span.
    period = steps[steps < 1.6 * np.quantile(steps, 0.5, method="lower")].mean()
    period_counts = np.where(steps < 1.6 * period, 1, np.round(steps / period))
    if period_counts.sum() > max(_MAX_SPARSE_FRAMES, _MAX_FRAMES_PER_ROW * len(times)):
        index = int(steps.argmax())
        raise GlassheadError(
            f"{path} jumps from {times[index]:g} s to {times[index + 1]:g} s at frame {index + 2}, "
            "past the limit of 95% missing frames; is a time mistyped?"
        )
    check_size(int(period_counts.sum()) + 1, positions.shape[1], path)
    rate = period_counts.sum() / (times[-1] - times[0])
    for digits in range(4):
        if abs(round(rate, digits) / rate - 1) * (times[-1] - times[0]) < 1e-4:
            rate = round(rate, digits)
            break
    check_rate(rate, path)
    if period_counts.max() > 1:
        regular_positions = np.full((int(period_counts.sum()) + 1, *positions.shape[1:]), np.nan, np.float32)
        regular_positions[np.concatenate([[0], np.cumsum(period_counts)]).astype(int)] = positions
        positions = regular_positions
    return positions, float(rate), float(times[0])
