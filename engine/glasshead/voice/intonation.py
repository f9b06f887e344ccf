"""Gives an English reference its final rise or fall. Piper often reads a yes-no question with a fall."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.prosody import FinalMovement, analyze_prosody, track_pitch
from glasshead.audio import Sound
from glasshead.phones import Manner, TimedPhone
from glasshead.text import Pronunciation, Word

_QUESTION_WORDS = frozenset(("what", "where", "when", "who", "whom", "whose", "which", "why", "how"))
_OBSTRUENTS = (Manner.STOP, Manner.FRICATIVE, Manner.AFFRICATE)
# Semitones about the median, at the start, the middle and the end of the tail.
_CONTOURS = {FinalMovement.RISE: (-2, 0, 7), FinalMovement.FALL: (2, -1, -4)}
_CLEAR_RISE_SEMITONES = 3
_TRANSITION_SECONDS = 0.06
_MIN_RUN_SECONDS = 0.03


def get_expected_movement(sentence: Sequence[Word]) -> FinalMovement | None:
    """Return RISE for a yes-no question, FALL for a statement, and None where either is idiomatic."""
    if sentence[-1].punctuation != "?":
        return FinalMovement.FALL if sentence[-1].punctuation == "." else None
    stems = [word.text.lower().partition("'")[0] for word in sentence]
    clause_starts = [0, *(index for index, word in enumerate(sentence[:-1], 1) if word.punctuation)]
    has_question_word = any(_QUESTION_WORDS & {*stems[start : start + 2]} for start in clause_starts)
    return None if has_question_word or "or" in stems else FinalMovement.RISE


def impose_final_movement(
    sound: Sound, phones: Sequence[TimedPhone], phrase: Pronunciation, movement: FinalMovement
) -> Sound:
    """Resynthesize the pitch of a phrase from its last stressed vowel, unless it already has `movement`.

    Parameters
    ----------
    sound, phones
        The audio of `phrase`, and one timed phone for each of its phones.
    phrase
        The words, whose stress locates the tail.
    movement
        RISE or FALL. A fall is imposed only on a phrase that rises.

    Returns
    -------
    Sound
        Audio of the same length, so that `phones` still applies.
    """
    prosody = analyze_prosody(sound, phrase, phones)
    is_rising = prosody.final_movement is FinalMovement.RISE
    if movement is FinalMovement.FALL and not is_rising:
        return sound
    last_semitones = prosody.semitones[np.isfinite(prosody.semitones)][-3:]
    if movement is FinalMovement.RISE and is_rising and last_semitones.min() >= _CLEAR_RISE_SEMITONES:
        return sound
    times, hertz = track_pitch(sound)
    is_voiced = np.isfinite(hertz)
    nucleus_index = max((index for index, stress in enumerate(phrase.stress) if stress == 1), default=0)
    runs: list[list[float]] = []
    for timed in phones[nucleus_index:]:
        if timed.phone.manner not in _OBSTRUENTS:
            if runs and timed.start - runs[-1][1] < 0.01:
                runs[-1][1] = timed.end
            else:
                runs.append([timed.start, timed.end])
    if not runs or not is_voiced.any():
        return sound
    sample_times = np.arange(len(sound.samples)) / sound.rate
    source = np.interp(sample_times, times[is_voiced], hertz[is_voiced])
    # A falling ending fades into creak, which cannot carry a pitch, so the contour is complete before that.
    start = runs[0][0]
    end = max(min(runs[-1][1], times[is_voiced][-1]), start + _TRANSITION_SECONDS)
    contour = np.nanmedian(hertz) * 2 ** (
        np.interp(sample_times, np.linspace(start, end, 3), _CONTOURS[movement]) / 12
    )
    weight = np.clip((sample_times - start) / _TRANSITION_SECONDS, 0, 1)
    source_periods, target_periods = (
        sound.rate / source,
        sound.rate / (weight * contour + (1 - weight) * source),
    )
    samples = sound.samples.copy()
    for run_start, run_end in runs:
        first, last = max(round(run_start * sound.rate), 0), min(round(run_end * sound.rate), len(samples))
        if last - first >= _MIN_RUN_SECONDS * sound.rate:
            samples[first:last] = _apply_psola(
                samples[first:last], source_periods[first:last], target_periods[first:last]
            )
    return Sound(samples, sound.rate)


def _apply_psola(
    samples: NDArray[np.float32], source_periods: NDArray[np.float64], target_periods: NDArray[np.float64]
) -> NDArray[np.float32]:
    """Change the pitch of voiced `samples` by pitch-synchronous overlap-add. Periods are in samples, per sample."""
    signal = samples if samples.max() >= -samples.min() else -samples
    marks = [int(signal[: round(source_periods[0])].argmax())]
    while (high := marks[-1] + round(1.2 * source_periods[marks[-1]])) < len(samples):
        low = marks[-1] + round(0.8 * source_periods[marks[-1]])
        marks.append(low + int(signal[low:high].argmax()))
    if len(marks) < 3:
        return samples
    margin = int(source_periods.max()) + 1
    padded, output = np.pad(samples, margin), np.zeros(len(samples) + 2 * margin, np.float32)
    position = float(marks[0])
    while (centre := round(position)) < len(samples):
        mark = min(marks, key=lambda candidate: abs(candidate - centre))
        half = int(min(source_periods[mark], target_periods[centre]))
        grain = padded[margin + mark - half : margin + mark + half] * np.hanning(2 * half)
        output[margin + centre - half : margin + centre + half] += grain
        position += target_periods[centre]
    # The original is kept at the edges, and crossfaded over one period.
    knots = [marks[0], marks[1], marks[-1], len(samples)]
    weight = np.interp(np.arange(len(samples)), knots, [0, 1, 1, 0])
    return (weight * output[margin:-margin] + (1 - weight) * samples).astype(np.float32)
