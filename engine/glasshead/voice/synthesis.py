"""Synthesizes a text phrase by phrase."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import ensure_encoder
from glasshead.audio import Sound
from glasshead.errors import Progress, ignore_progress
from glasshead.phones import DEFAULT_LANGUAGE, Manner, TimedPhone, get_language
from glasshead.text import Pronunciation, Word, pronounce
from glasshead.voice import espeak, piper_phrase
from glasshead.voice.bursts import align_bursts
from glasshead.voice.candidate_selection import synthesize_best_candidate
from glasshead.voice.intonation import get_expected_movement, impose_final_movement
from glasshead.voice.speech import (
    MARGIN_SECONDS,
    Speech,
    change_speed,
    check_speed,
    fade_edges,
    get_pause_duration,
    shift_phones,
)
from glasshead.voice.voice_selection import ESPEAK, ensure_voice

_MAX_PHRASE_PHONES = 80
_PEAK = 0.8
_CLOSURE_SECONDS = 0.07


def speak(
    text: str | Pronunciation,
    *,
    language: str = DEFAULT_LANGUAGE,
    voice: str | None = None,
    speed: float = 1.0,
    against: str | Pronunciation | None = None,
    verify: bool = True,
    progress: Progress = ignore_progress,
) -> Speech:
    """Synthesize speech with phone timings. The first call for a voice downloads it.

    Parameters
    ----------
    text
        Text as `pronounce` accepts it, or a pronunciation, whose language then overrides `language`.
    language
        Language code.
    voice
        One of `list_voices(language)`, or None for the default.
    speed
        Tempo factor from 0.25 to 2.
    against
        A competitor that the audio must not resemble.
    verify
        Select among several English candidates with the assessment, and ensure the final rise or fall.
        False is faster, and suits speech that the learner does not imitate.
    progress
        Called with the completed fraction and a description.

    Returns
    -------
    Speech
        Deterministic for the same arguments on one machine.

    Raises
    ------
    GlassheadError
        If `text` has no pronunciation, `speed` or `voice` is invalid, or a download fails.
    """
    check_speed(speed)
    pronunciation = pronounce(text, language) if isinstance(text, str) else text
    against = pronounce(against, pronunciation.language) if isinstance(against, str) else against
    definition = get_language(pronunciation.language)
    voice = ensure_voice(definition.code, voice, progress)
    verify = verify and definition.is_english
    if verify:
        ensure_encoder(progress)
    phrases = list(_split_phrases(pronunciation.words))
    parts: list[NDArray[np.float32]] = []
    phones: list[TimedPhone] = []
    sentence: list[Word] = []
    time, pause = 0.0, MARGIN_SECONDS
    competitors = list(_split_phrases(against.words)) if against else []
    for index, words in enumerate(phrases):
        progress(index / len(phrases), "Speaking")
        competitor = (
            competitors[index] if len(competitors) == len(phrases) and competitors[index] != words else []
        )
        sound, timed = _synthesize_phrase(tuple(words), tuple(competitor), definition.code, voice, verify)
        sentence += words
        if verify and (movement := get_expected_movement(sentence)):
            sound = impose_final_movement(sound, timed, replace(pronunciation, words=tuple(words)), movement)
        if words[-1].punctuation != ",":
            sentence = []
        sound = sound.pad(pause, 0)
        parts.append(sound.samples)
        phones += shift_phones(timed, time + pause)
        time, pause = time + sound.duration, get_pause_duration(words[-1].punctuation) / 2
    samples = np.concatenate(parts)
    normalized = Sound(samples * np.float32(_PEAK / max(np.abs(samples).max(), 1e-3)), sound.rate)
    return change_speed(Speech(normalized.pad(0, MARGIN_SECONDS), tuple(phones), pronunciation, voice), speed)


@lru_cache(maxsize=128)
def _synthesize_phrase(
    words: tuple[Word, ...], competitor: tuple[Word, ...], language: str, voice: str, verify: bool
) -> tuple[Sound, list[TimedPhone]]:
    definition = get_language(language)
    if voice == ESPEAK:
        sound, phones = espeak.synthesize_phrase(words, definition)
    elif verify:
        sound, phones = synthesize_best_candidate(words, competitor, definition, voice)
    else:
        sound, phones = piper_phrase.synthesize_phrase(words, definition, voice)
    if phones[0].phone.manner in (Manner.STOP, Manner.AFFRICATE):
        # The closure of an initial stop precedes its first audible sample.
        phones[0] = replace(phones[0], start=phones[0].start - _CLOSURE_SECONDS)
    return fade_edges(sound), align_bursts(sound, phones)


def _split_phrases(words: tuple[Word, ...]) -> Iterator[list[Word]]:
    """Split at punctuation and at `_MAX_PHRASE_PHONES`, so that time and memory are linear in the text."""
    phrase: list[Word] = []
    for word in words:
        if phrase and sum(len(member.phones) for member in (*phrase, word)) > _MAX_PHRASE_PHONES:
            yield [*phrase[:-1], replace(phrase[-1], punctuation=",")]
            phrase = []
        phrase.append(word)
        if word.punctuation:
            yield phrase
            phrase = []
    if phrase:
        yield phrase
