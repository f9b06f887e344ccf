"""Forced alignment: a Viterbi path through the frame posteriors."""

from collections.abc import Sequence

import numpy as np

from glasshead.assessment.acoustic_model import AcousticOutput, run_acoustic_model
from glasshead.assessment.phone_classes import CLASSES, SILENCE
from glasshead.assessment.pronunciation_graph import Slot, build_slots
from glasshead.assessment.spectrum import FRAME_RATE
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.phones import TimedPhone
from glasshead.text.pronunciation import Pronunciation

MAX_RECORDING_SECONDS = 60
MAX_PHONES = 1000
_MIN_PHONE_FRAMES = 3
_PAUSE_BETWEEN_WORDS, _PAUSE_IN_WORD = -3.0, -14.0
# A wrong phone must still be located, so a slot gives a small weight to its manner class, and to any phone.
_SAME_KIND, _ANY_PHONE = 0.02, 0.002
_KINDS = np.array(["vowel" if phone.is_vowel else phone.manner.value for phone in CLASSES])


def _compute_emissions(posteriors: np.ndarray, slots: Sequence[Slot]) -> np.ndarray:
    """Return shape (frames, expected phones + 1), silence last. An optional extra phone joins its neighbour."""
    groups = [set(slot.accepted) for slot in slots if slot.index is not None]
    phone_count = 0
    for slot in slots:
        phone_count += slot.index is not None
        groups[max(0, phone_count - 1)] |= slot.accepted
    weights = np.full((SILENCE + 1, len(groups) + 1), _ANY_PHONE, np.float32)
    for column, accepted in enumerate(map(list, groups)):
        weights[:SILENCE][(_KINDS[:, None] == _KINDS[accepted]).any(axis=1), column] = _SAME_KIND
        weights[accepted, column] = 1
    weights[SILENCE, -1] = 1
    return np.log(posteriors @ weights)


def _decode_viterbi(emissions: np.ndarray, pause_costs: np.ndarray, min_frames: int) -> np.ndarray:
    """Return each frame's state. A phone is `min_frames` consecutive states after an optional silent one."""
    period = min_frames + 1
    states = np.arange(len(pause_costs) * period - min_frames)
    columns = np.where(states % period == 0, -1, states // period)
    step = np.zeros(len(states), np.float32)
    step[::period] = pause_costs
    skip = np.where(states % period == 1, 0, -np.inf).astype(np.float32)
    score = np.full(len(states) + 2, -np.inf, np.float32)
    score[2] = 0
    moves = np.empty((len(emissions), len(states)), np.int8)
    options = np.empty((3, len(states)), np.float32)
    for frame, emitted in enumerate(emissions):
        options[0] = score[2:]
        np.add(score[1:-1], step, out=options[1])
        np.add(score[:-2], skip, out=options[2])
        moves[frame] = options.argmax(axis=0)
        np.add(options.max(axis=0), emitted[columns], out=score[2:])
    state = len(states) - 2 + int(score[-2:].argmax())
    path = np.empty(len(emissions), int)
    for frame in reversed(range(len(emissions))):
        path[frame] = state
        state -= int(moves[frame, state])
    return path


def compute_frame_spans(output: AcousticOutput, slots: Sequence[Slot], duration: float) -> np.ndarray:
    """Return shape (expected phones, 2): each phone's start and stop in 10 ms frames, within `duration` seconds."""
    words = np.array([slot.word for slot in slots if slot.index is not None])
    times = output.times
    first = int(np.searchsorted(times, 0))
    frames = max(1, int(np.searchsorted(times, duration)) - first)
    min_frames = min(_MIN_PHONE_FRAMES, frames // len(words))
    if min_frames == 0:
        starts = first + np.arange(len(words)) * frames // len(words)
        return np.stack([starts, starts + 1], axis=1)
    pauses = np.where(np.diff(words) > 0, _PAUSE_BETWEEN_WORDS, _PAUSE_IN_WORD)
    path = _decode_viterbi(
        _compute_emissions(output.posteriors[first : first + frames], slots), np.pad(pauses, 1), min_frames
    )
    entries = np.arange(len(words)) * (min_frames + 1) + 1
    return first + np.searchsorted(path, np.stack([entries, entries + min_frames], axis=1))


def build_timed_phones(
    output: AcousticOutput, spans: np.ndarray, text: Pronunciation, duration: float
) -> list[TimedPhone]:
    """Convert frame `spans` to the times of the phones of `text`, in seconds in the recording."""
    seconds = (output.start + spans / FRAME_RATE).round(3).clip(0, duration).tolist()
    return [
        TimedPhone(phone, start, end, stress)
        for phone, (start, end), stress in zip(text.phones, seconds, text.stress, strict=True)
    ]


def check_length(text: Pronunciation) -> None:
    """Raise `GlassheadError` if `text` has more than `MAX_PHONES` phones."""
    if (count := len(text.phones)) > MAX_PHONES:
        raise GlassheadError(f"text has {count:,} phones; the limit is {MAX_PHONES:,} in one recording.")


def align(sound: Sound, pronunciation: Pronunciation) -> list[TimedPhone]:
    """Return the times of the pronunciation's phones in a recording of it, in any language.

    Raises
    ------
    GlassheadError
        If `sound` is longer than `MAX_RECORDING_SECONDS`, or `pronunciation` than `MAX_PHONES`.
    """
    check_length(pronunciation)
    if sound.duration > MAX_RECORDING_SECONDS:
        raise GlassheadError(
            f"sound lasts {sound.duration:.0f} s; the limit of {MAX_RECORDING_SECONDS} seconds is exceeded."
        )
    output = run_acoustic_model(sound)
    spans = compute_frame_spans(output, build_slots(pronunciation), sound.duration)
    return build_timed_phones(output, spans, pronunciation, sound.duration)
