"""The tutor's sentences in a teacher's own voice."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from glasshead.advice import list_summaries
from glasshead.audio import Sound
from glasshead.audio.endpointing import FRAME_SECONDS, compute_frame_levels
from glasshead.errors import GlassheadError
from glasshead.lessons.model import Lesson, RecordedSentence, ReferenceRecording
from glasshead.lessons.reference_audio import (
    TEACHER_VOICE,
    check_duration,
    create_reference_recording,
    decode_audio,
)
from glasshead.messages import load_catalog
from glasshead.phones import TimedPhone
from glasshead.text import Pronunciation, pronounce
from glasshead.voice import Speech
from glasshead.voice.speech import shift_phones

# A long text is recorded sentence by sentence, because the tutor plays it in parts.
_SENTENCE_BOUNDARY = re.compile(r"(?<=[.!?؟])\s+|(?<=[。！？])(?=.)")
_MAX_UNSPLIT_LENGTH = 80
_MIN_PEAK = 0.01
_MIN_RANGE_DB = 15
_SPEECH_RANGE_DB = 30


def list_feedback_sentences(lesson: Lesson) -> list[str]:
    """Return the distinct texts that a teacher can record for `lesson`, the lesson's own first.

    They are its introduction and custom feedback, the one-line corrections of its contrasts, and the tutor's
    messages that have no placeholder.
    """
    catalog = load_catalog(lesson.feedback_language)
    custom_feedback = (*lesson.feedback, *(feedback for item in lesson.items for feedback in item.feedback))
    texts = [lesson.introduction, *(feedback.text for feedback in custom_feedback)]
    for item in lesson.items:
        if item.contrast and item.target_index is not None:
            texts += list_summaries(item.pronunciation, item.target_index, item.contrast.error, catalog.code)
    for table_name in ("feedback", "introduction"):
        texts += [text for text in catalog.list_variants(table_name) if "{" not in text]
    parts = (_SENTENCE_BOUNDARY.split(text) if len(text) > _MAX_UNSPLIT_LENGTH else [text] for text in texts)
    return list(dict.fromkeys(part for text_parts in parts for part in text_parts if part))


def record_sentence(text: str, sound: Sound, feedback_language: str) -> RecordedSentence:
    """Return `sound` as the recording of `text`: trimmed, normalized, and aligned if the language has phones.

    Raises
    ------
    GlassheadError
        If `sound` is too long or holds no speech.
    """
    check_duration(sound)
    levels = compute_frame_levels(sound)
    peak = np.abs(sound.samples).max(initial=0)
    if len(levels) == 0 or peak < _MIN_PEAK or levels.max() - np.percentile(levels, 5) < _MIN_RANGE_DB:
        raise GlassheadError(f"The recording of “{text}” holds no speech; record it again.")
    speech_times = np.flatnonzero(levels >= levels.max() - _SPEECH_RANGE_DB) * FRAME_SECONDS
    span = float(speech_times[0]), float(speech_times[-1]) + FRAME_SECONDS
    phones: list[TimedPhone] = []
    if language := load_catalog(feedback_language).voice_language:
        from glasshead.assessment import align

        phones = list(align(sound, pronounce(text, language)))
        span = min(span[0], phones[0].start), max(span[1], phones[-1].end)
    return RecordedSentence(text, create_reference_recording(sound, phones, span))


def replace_sentence(lesson: Lesson, text: str, sentence: RecordedSentence | None) -> Lesson:
    """Return `lesson` with `sentence` as its recording of `text`, or without one if it is None."""
    others = tuple(other for other in lesson.sentences if other.text != text)
    return replace(lesson, sentences=(*others, sentence) if sentence else others)


def load_recorded_sentence(lesson: Lesson, text: str) -> Speech | None:
    """Return the teacher's recording of the feedback `text`, or None if there is none.

    Consecutive recordings are concatenated. A first sentence that cannot be recorded because it is generated,
    such as "I heard sick.", is left to the subtitle. `Speech.phones` is empty for a language without a voice.
    """
    recordings = {sentence.text: sentence.recording for sentence in lesson.sentences}
    if not recordings:
        return None
    parts = _SENTENCE_BOUNDARY.split(text)
    matches = [recordings[text]] if text in recordings else _match_parts(parts, recordings)
    if (
        not matches
        and len(parts) > 1
        and not any(parts[0] in other for other in _get_recordable_texts(lesson))
    ):
        matches = _match_parts(parts[1:], recordings)
    if not matches:
        return None
    sounds = [decode_audio(recording.audio) for recording in matches]
    rate, offset = sounds[0].rate, 0.0
    phones: list[TimedPhone] = []
    for recording, sound in zip(matches, sounds, strict=True):
        phones += shift_phones(recording.phones, offset)
        offset += sound.duration
    joined = Sound(np.concatenate([sound.resample(rate).samples for sound in sounds]), rate)
    language = load_catalog(lesson.feedback_language).voice_language or lesson.language
    return Speech(joined, tuple(phones), Pronunciation(text, (), language), TEACHER_VOICE)


@lru_cache(maxsize=2)
def _get_recordable_texts(lesson: Lesson) -> list[str]:
    return list_feedback_sentences(lesson)


def _match_parts(parts: list[str], recordings: dict[str, ReferenceRecording]) -> list[ReferenceRecording]:
    """Return recordings that cover `parts` in order, preferring long ones; empty if none do."""
    for end in range(len(parts), 0, -1):
        recording = recordings.get(" ".join(parts[:end])) or recordings.get("".join(parts[:end]))
        if recording:
            rest = _match_parts(parts[end:], recordings)
            return [recording, *rest] if rest or end == len(parts) else []
    return []
