"""Audio with timed phones, and the operations on it that need no trained model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.phones import Manner, Phone, TimedPhone
from glasshead.text import Pronunciation

MARGIN_SECONDS = 0.25
"""Silence at each end, for the transitions from and to the rest pose."""
MIN_SPEED, MAX_SPEED = 0.25, 2.0
SILENT = "silent"
_SILENT_RATE = 22050
_FADE_SECONDS = 0.005
_LONG_CONSONANT_SCALE = 1.6
_ATEMPO_LEAD_SECONDS = 0.018
"""FFmpeg's atempo filter advances slowed audio by a fraction of its window."""


@dataclass(frozen=True, eq=False)
class Speech:
    """The audio of a pronunciation, with phone timings and the name of its voice."""

    sound: Sound
    phones: tuple[TimedPhone, ...]
    """One for each of `pronunciation.phones`."""
    pronunciation: Pronunciation
    voice: str


def get_pause_duration(punctuation: str) -> float:
    """Return the pause in seconds after a word with this `Word.punctuation`."""
    return {"": 0.0, ",": 0.2}.get(punctuation, 0.4)


def get_typical_duration(phone: Phone, stress: int = 0) -> float:
    """Return the typical duration in seconds of `phone` at stress level `stress`."""
    if phone.is_vowel:
        return (0.17 if phone.is_long else 0.12) * (1 if stress or phone.is_long else 0.7)
    return 0.12 if phone.manner in (Manner.FRICATIVE, Manner.AFFRICATE) else 0.085


def shift_phones(phones: Sequence[TimedPhone], seconds: float) -> list[TimedPhone]:
    """Return `phones` with `seconds` added to every start and end."""
    return [replace(timed, start=timed.start + seconds, end=timed.end + seconds) for timed in phones]


def synthesize_silent_speech(pronunciation: Pronunciation) -> Speech:
    """Return silent audio with typical phone timings, for use while no voice is available."""
    duration_scale = 1.6 if len(pronunciation.words) == 1 else 1.0
    phones, time = [], MARGIN_SECONDS
    for word in pronunciation.words:
        for index, (phone, stress) in enumerate(zip(word.phones, word.stress, strict=True)):
            scale = duration_scale * (_LONG_CONSONANT_SCALE if index in word.long_consonant_indices else 1)
            phones.append(TimedPhone(phone, time, time + scale * get_typical_duration(phone, stress), stress))
            time = phones[-1].end
        time += get_pause_duration(word.punctuation)
    return Speech(
        Sound.create_silence(phones[-1].end + MARGIN_SECONDS, _SILENT_RATE),
        tuple(phones),
        pronunciation,
        SILENT,
    )


def check_speed(speed: float) -> None:
    """Raise `GlassheadError` unless `MIN_SPEED <= speed <= MAX_SPEED`."""
    if not MIN_SPEED <= speed <= MAX_SPEED:
        raise GlassheadError(f"The speed must be between {MIN_SPEED:g} and {MAX_SPEED:g}, got {speed:g}.")


def change_speed(speech: Speech, speed: float) -> Speech:
    """Time-stretch `speech` without changing its pitch.

    Parameters
    ----------
    speech
        The audio and phone timings to stretch.
    speed
        Tempo factor from 0.25 to 2; 0.5 doubles the duration.

    Raises
    ------
    GlassheadError
        If `speed` is out of range.
    """
    check_speed(speed)
    if speed == 1:
        return speech
    phones = tuple(
        replace(timed, start=timed.start / speed, end=timed.end / speed) for timed in speech.phones
    )
    return replace(speech, sound=_stretch_audio(speech.sound, speed), phones=phones)


def crop_word(speech: Speech, word_index: int) -> Speech:
    """Return the word at `word_index` of `speech`, with `MARGIN_SECONDS` of silence at each end."""
    pronunciation = speech.pronunciation
    word = pronunciation.words[word_index]
    first_index = sum(len(previous.phones) for previous in pronunciation.words[:word_index])
    phones = speech.phones[first_index : first_index + len(word.phones)]
    start = max(phones[0].start, 0)
    return Speech(
        fade_edges(speech.sound.crop(start, phones[-1].end)).pad(MARGIN_SECONDS, MARGIN_SECONDS),
        tuple(shift_phones(phones, MARGIN_SECONDS - start)),
        Pronunciation(word.text, (word,), pronunciation.language),
        speech.voice,
    )


def fade_edges(sound: Sound) -> Sound:
    """Apply a 5 ms linear fade to both ends of `sound`, which removes the clicks of a cut."""
    indices = np.arange(len(sound.samples), dtype=np.float32)
    gain = np.minimum(np.minimum(indices, indices[::-1]) / (_FADE_SECONDS * sound.rate), 1)
    return Sound(sound.samples * gain, sound.rate)


def _stretch_audio(sound: Sound, speed: float) -> Sound:
    import av.filter

    lead = _ATEMPO_LEAD_SECONDS * max(1 - speed, 0)
    graph = av.filter.Graph()
    # The minimum tempo of one atempo filter is 0.5.
    steps = [speed] if speed >= 0.5 else [speed**0.5] * 2
    source = graph.add_abuffer(format="flt", sample_rate=sound.rate, layout="mono")
    graph.link_nodes(
        source, *(graph.add("atempo", str(step)) for step in steps), graph.add("abuffersink")
    ).configure()
    frame = av.AudioFrame.from_ndarray(sound.pad(lead, 0.2).samples[None], format="flt", layout="mono")
    frame.sample_rate = sound.rate
    graph.push(frame)
    graph.push(None)
    blocks = []
    while True:
        try:
            blocks.append(cast("av.AudioFrame", graph.pull()).to_ndarray()[0])
        except av.EOFError:
            return Sound(np.concatenate(blocks)[: round(len(sound.samples) / speed)], sound.rate)
