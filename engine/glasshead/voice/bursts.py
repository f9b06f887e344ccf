"""Align stops and affricates with their closures and bursts in the audio.

A voice reports phone durations that can be 100 ms from what it renders, and says nothing of the burst.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.phones import Manner, TimedPhone

_PLOSIVES = (Manner.STOP, Manner.AFFRICATE)
_FRAME_SECONDS = 0.004
_CLOSURE_FRAMES, _BURST_FRAMES = 4, 3
_MIN_RISE_DB = 7.0
_FLOOR_RANGE_DB, _DIGITAL_SILENCE_DB = (-62.0, -42.0), -85.0
"""Relative to the loudest frame. A rise from below the floor is measured from it."""
_CLOSURE_RANGE_DB = 10.0
_SEARCH_BEFORE_SECONDS, _SEARCH_AFTER_SECONDS, _SEARCH_AFTER_FINAL_SECONDS = 0.03, 0.025, 0.14
_MIN_CLOSURE_SECONDS, _MAX_CLOSURE_SECONDS = 0.035, 0.14
_MIN_RELEASE_SECONDS, _FINAL_RELEASE_SECONDS = 0.01, 0.04
_MIN_RETAINED_FRACTION = 0.5
"""A neighbouring phone keeps at least this fraction of its duration."""


def _compute_levels(sound: Sound, hop: int) -> NDArray[np.floating]:
    """Return the level of each frame of `hop` samples in dB, pre-emphasized so that voicing and echo count little."""
    emphasized = np.diff(sound.samples, 3, prepend=[0, 0, 0])
    power = np.square(emphasized[: len(emphasized) // hop * hop]).reshape(-1, hop).mean(axis=1) + 1e-12
    levels = 10 * np.log10(power / power.max())
    # A voice's own noise starts abruptly after digital silence, which must not count as a burst.
    noise_floor = np.percentile(levels[levels > _DIGITAL_SILENCE_DB], 5) + 2
    return np.maximum(levels, np.clip(noise_floor, *_FLOOR_RANGE_DB))


def _compute_rises(levels: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return, for each frame, its mean level with the next frames minus the highest level just before it."""
    padded = np.pad(levels, (_CLOSURE_FRAMES + 1, _BURST_FRAMES - 1), constant_values=levels.min())
    windows = np.lib.stride_tricks.sliding_window_view(padded, _CLOSURE_FRAMES + 1 + _BURST_FRAMES)
    return windows[:, -_BURST_FRAMES:].mean(axis=1) - windows[:, :_CLOSURE_FRAMES].max(axis=1)


def align_bursts(sound: Sound, phones: Sequence[TimedPhone]) -> list[TimedPhone]:
    """Return `phones` with `release` set on each stop and affricate that has a burst in `sound`.

    `phones` is one phrase. Such a phone's boundaries move to include its closure and its burst, and its
    neighbours' boundaries move with them. The other phones are unchanged.
    """
    aligned, hop = list(phones), round(_FRAME_SECONDS * sound.rate)
    if len(sound.samples) < hop:
        return aligned
    levels = _compute_levels(sound, hop)
    rises, times = _compute_rises(levels), np.arange(len(levels)) * hop / sound.rate
    for index, timed in enumerate(phones):
        if timed.phone.manner not in _PLOSIVES:
            continue
        previous, following = aligned[index - 1] if index else None, aligned[index + 1 : index + 2]
        earliest, latest = -np.inf, timed.end + _SEARCH_AFTER_FINAL_SECONDS
        if previous:
            earliest = np.interp(_MIN_RETAINED_FRACTION, (0, 1), (previous.start, previous.end))
            if previous.release is not None:
                earliest = (
                    np.interp(previous.release, (0, 1), (previous.start, previous.end)) + _MIN_RELEASE_SECONDS
                )
        if following:
            latest = min(timed.end + _SEARCH_AFTER_SECONDS, following[0].middle - _MIN_RELEASE_SECONDS)
            if following[0].phone.manner in _PLOSIVES:
                latest = timed.end - _MIN_RELEASE_SECONDS
        search_start = max(timed.start - _SEARCH_BEFORE_SECONDS, earliest + _MIN_RELEASE_SECONDS)
        candidates = np.arange(*np.searchsorted(times, [search_start, latest]))
        if not len(candidates) or rises[candidates].max() < _MIN_RISE_DB:
            continue
        # The first large rise is the burst; a later, larger one is the onset of the vowel.
        first = candidates[np.argmax(rises[candidates] >= max(_MIN_RISE_DB, 0.55 * rises[candidates].max()))]
        frame = first + np.argmax(rises[first : min(first + _BURST_FRAMES, candidates[-1] + 1)])
        burst = times[frame]

        before = levels[max(frame - 1 - round(_MAX_CLOSURE_SECONDS / _FRAME_SECONDS), 0) : max(frame - 1, 1)][
            ::-1
        ]
        is_closed = before < before[:_CLOSURE_FRAMES].mean() + min(_CLOSURE_RANGE_DB, rises[frame] / 2)
        closure = max(np.cumprod(is_closed).sum() * _FRAME_SECONDS if previous else 0, _MIN_CLOSURE_SECONDS)
        start = float(max(min(aligned[index].start, burst - closure), earliest))
        end = float(max(timed.end, burst + (_MIN_RELEASE_SECONDS if following else _FINAL_RELEASE_SECONDS)))
        aligned[index] = replace(timed, start=start, end=end, release=float((burst - start) / (end - start)))
        if previous and previous.end > start:
            release = previous.release and previous.release * (previous.end - previous.start) / (
                start - previous.start
            )
            aligned[index - 1] = replace(previous, end=start, release=release)
        if following and following[0].start < end:
            aligned[index + 1] = replace(following[0], start=end)
    return aligned
