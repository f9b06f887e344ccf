"""Describes the melody and rhythm of an utterance. It gives no verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.phones import TimedPhone
from glasshead.text import Pronunciation

if TYPE_CHECKING:
    from swift_f0 import SwiftF0

MIN_PAUSE_SECONDS = 0.25
_MIN_HZ, _MAX_HZ = 60, 600
_MIN_CONFIDENCE = 0.6
_MIN_RUN_FRAMES = 3
_MAX_STEP_SEMITONES = 4
"""A larger step between adjacent frames is a tracking error or creak, and ends a voiced run."""
_MAX_DEVIATION_SEMITONES = 13
_MIN_MOVEMENT_SEMITONES = 2


class FinalMovement(StrEnum):
    """The direction of the pitch from the last stressed syllable to the end."""

    RISE = "rise"
    FALL = "fall"
    LEVEL = "level"


@dataclass(frozen=True, eq=False)
class Prosody:
    """The melody and rhythm of one utterance of a text."""

    positions: NDArray[np.float64]
    """For each frame, its position in the text, in phones: 2.5 is the middle of the third phone."""
    semitones: NDArray[np.float64]
    """For each frame, the pitch relative to the utterance's median; NaN where it is unvoiced."""
    final_movement: FinalMovement | None
    """None if the end of the utterance has too few voiced frames."""
    syllable_rate: float
    """Syllables per second, excluding pauses."""
    pauses: dict[int, float]
    """The duration in seconds of each pause, by the index of the word before it."""


@cache
def _load_pitch_tracker() -> SwiftF0:
    from swift_f0 import SwiftF0

    return SwiftF0(threads=1, spin=False)


def track_pitch(sound: Sound) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Estimate the fundamental frequency of `sound` every 16 ms.

    Returns
    -------
    tuple
        The frame times in seconds, and the frequencies in Hz, which are NaN where the sound is unvoiced.
    """
    if sound.duration < 0.05:
        return np.zeros(0), np.zeros(0)
    samples = sound.samples * np.float32(0.8 / max(np.abs(sound.samples).max(), 1e-3))
    result = _load_pitch_tracker().detect(samples, sound.rate, _MIN_HZ, _MAX_HZ)
    hertz = np.where(result.confidence >= _MIN_CONFIDENCE, result.pitch_hz, np.nan).astype(np.float64)
    breaks = np.flatnonzero(~(np.abs(np.diff(12 * np.log2(hertz))) <= _MAX_STEP_SEMITONES)) + 1
    for run in np.split(hertz, breaks):
        if len(run) < _MIN_RUN_FRAMES:
            run[:] = np.nan
    return np.asarray(result.timestamps, np.float64), hertz


def analyze_prosody(sound: Sound, pronunciation: Pronunciation, phones: Sequence[TimedPhone]) -> Prosody:
    """Measure the pitch contour, final movement, rate and pauses of an utterance.

    Parameters
    ----------
    sound
        The audio.
    pronunciation
        The text that it contains.
    phones
        One for each of `pronunciation.phones`, from an alignment or a voice. An omitted phone has no duration.

    Returns
    -------
    Prosody
        Its `positions` do not depend on tempo, so two utterances of one text can be drawn on one axis.
    """
    times, hertz = track_pitch(sound)
    starts, ends = np.array([(timed.start, timed.end) for timed in phones]).T
    indices = np.maximum(np.searchsorted(np.maximum.accumulate(starts), times, side="right") - 1, 0)
    fractions = (times - starts[indices]) / np.maximum(ends - starts, 1e-6)[indices]
    semitones = np.where((fractions >= 0) & (fractions <= 1), 12 * np.log2(hertz), np.nan)
    if np.isfinite(semitones).any():
        semitones -= np.nanmedian(semitones)
        semitones[np.abs(semitones) > _MAX_DEVIATION_SEMITONES] = np.nan
    positions = indices + np.clip(fractions, 0, 1)
    spans = [
        (word_index, phones[start].start, phones[end - 1].end)
        for word_index, (start, end) in enumerate(pairwise(get_word_boundaries(pronunciation)))
        if phones[end - 1].end > phones[start].start
    ]
    gaps = {word_index: start - end for (word_index, _, end), (_, start, _) in pairwise(spans)}
    pauses = {word_index: float(gap) for word_index, gap in gaps.items() if gap >= MIN_PAUSE_SECONDS}
    duration = ends.max() - starts.min() - sum(pauses.values())
    syllable_count = sum(timed.phone.is_vowel and timed.end > timed.start for timed in phones)
    nucleus_index = max(
        (index for index, stress in enumerate(pronunciation.stress) if stress == 1), default=0
    )
    movement = classify_final_movement(semitones, positions >= nucleus_index)
    return Prosody(positions, semitones, movement, float(syllable_count / max(duration, 1e-3)), pauses)


def classify_final_movement(
    semitones: NDArray[np.float64], is_tail: NDArray[np.bool_]
) -> FinalMovement | None:
    """Classify the end of a pitch contour.

    Parameters
    ----------
    semitones
        The pitch relative to the median, shape (frame_count,), with NaN for unvoiced frames.
    is_tail
        Whether each frame is in or after the last stressed vowel, shape (frame_count,).

    Returns
    -------
    FinalMovement or None
        None if the tail has under 80 ms of voicing.
    """
    tail = semitones[is_tail & np.isfinite(semitones)]
    if len(tail) < 5:
        return None
    smoothed = np.median(np.lib.stride_tricks.sliding_window_view(tail, 3), axis=1)
    end = smoothed[-2:].mean()
    rise, fall = end - smoothed.min(), smoothed.max() - end
    # A fall-rise is a rise, but the slight upturn after a deep fall is not.
    if rise >= _MIN_MOVEMENT_SEMITONES and (rise > fall / 2 or end > 0):
        return FinalMovement.RISE
    # The fall may be a step down onto the last word.
    if fall >= _MIN_MOVEMENT_SEMITONES or end <= -_MIN_MOVEMENT_SEMITONES:
        return FinalMovement.FALL
    return FinalMovement.RISE if end >= 2 * _MIN_MOVEMENT_SEMITONES else FinalMovement.LEVEL


def get_word_boundaries(pronunciation: Pronunciation) -> list[int]:
    """Return the index of each word's first phone, followed by the phone count."""
    return [0, *accumulate(len(word.phones) for word in pronunciation.words)]


def find_links(pronunciation: Pronunciation) -> set[int]:
    """Return the indices of the words whose final consonant links to a vowel that starts the next word."""
    return {
        index
        for index, (word, following) in enumerate(pairwise(pronunciation.words))
        if not word.punctuation
        and (not word.phones[-1].is_vowel or word.phones[-1].ipa in "ɚɝ")
        and following.phones[0].is_vowel
    }
