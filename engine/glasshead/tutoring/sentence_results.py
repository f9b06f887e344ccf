"""What follows from a sentence attempt: its weak words and phones, its prosody, and words to practise alone."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, override

from glasshead.assessment import Judgement, WordStatus
from glasshead.assessment.prosody import Prosody, analyze_prosody, get_word_boundaries
from glasshead.audio import Sound
from glasshead.lessons import Item, Lesson, model_speech
from glasshead.lessons.pronunciation_overrides import to_transcription
from glasshead.phones import Phone
from glasshead.text import Pronunciation, align_graphemes, select_alternative
from glasshead.tutoring.exercise import Exercise
from glasshead.voice import is_voice_available

_WEAK_PHONE_SCORE = 0.5
_MAX_WEAK_PHONE_COUNT = 3


@dataclass(frozen=True, kw_only=True)
class _ItemWithReading(Item):
    """Unlike `Item.phones`, a selected reading keeps the accepted variants of the other words."""

    reading: Pronunciation

    @cached_property
    @override
    def pronunciation(self) -> Pronunciation:
        return self.reading


def has_sentence_view(exercise: Exercise) -> bool:
    """Return whether `exercise` is a phrase of several words whose pronunciation may be displayed."""
    is_pronunciation_known = exercise.prompt == "repeat" or exercise.is_revealed
    return (
        is_pronunciation_known and exercise.item.image is None and len(exercise.item.pronunciation.words) > 1
    )


def find_weak_graphemes(judgement: Judgement, word_index: int) -> list[tuple[str, Phone]]:
    """Return (letters, expected phone) for the weakest phones of an accented or wrong word, in order."""
    if judgement.words[word_index].status not in (WordStatus.ACCENTED, WordStatus.ERROR):
        return []
    word, start = judgement.text.words[word_index], get_word_boundaries(judgement.text)[word_index]
    phones = judgement.phones[start : start + len(word.phones)]
    flagged = {
        error.index - start for error in (*judgement.phone_errors, *judgement.accents) if error.expected
    }
    ranked = sorted(range(len(phones)), key=lambda index: (index not in flagged, phones[index].score))
    weak = [index for index in ranked if index in flagged or phones[index].score < _WEAK_PHONE_SCORE]
    spans = align_graphemes(word)
    return [
        (word.text[slice(*spans[index])], word.phones[index])
        for index in sorted(weak[:_MAX_WEAK_PHONE_COUNT] or ranked[:1])
    ]


def _get_explicit_phones(pronunciation: Pronunciation, word_index: int) -> str:
    """Return the transcription of a word if its spelling, in isolation, might be read differently."""
    word = pronunciation.words[word_index]
    is_ambiguous = (
        word.alternatives
        or word.source == "typed"
        or (word.text.isupper() and not pronunciation.text.isupper())
    )
    return to_transcription(replace(pronunciation, words=(word,))) if is_ambiguous else ""


def build_word_item(item: Item, word_index: int) -> Item:
    """Return an item for one word of the sentence `item`, with the reading that it has there."""
    return Item(
        item.pronunciation.words[word_index].text,
        item.language,
        _get_explicit_phones(item.pronunciation, word_index),
    )


def select_next_reading(item: Item, word_index: int) -> Item:
    """Return `item` with the next alternative reading of the word at `word_index`."""
    reading = select_alternative(item.pronunciation, word_index, 0)
    return _ItemWithReading(
        item.text, item.language, translation=item.translation, image=item.image, reading=reading
    )


def analyze_sentence_prosody(
    lesson: Lesson, item: Item, recording: tuple[Sound, Judgement] | None
) -> tuple[Prosody | None, Prosody | None]:
    """Return the prosody of the reference for `item`, and of a `recording` with its judgement.

    The first is None if the voice is not downloaded, and the second without a usable recording.
    """
    reference = learner = None
    if is_voice_available(lesson.language) or item.recording:
        speech = model_speech(lesson, item)
        reference = analyze_prosody(speech.sound, item.pronunciation, speech.phones)
    if recording and recording[1].phones:
        sound, judgement = recording
        learner = analyze_prosody(sound, judgement.text, [phone.timed for phone in judgement.phones])
    return reference, learner


def serialize_sentence_result(judgement: Judgement) -> dict[str, Any]:
    """Return the entries of `AttemptRecord.details` that hold a sentence's total and word results."""
    if len(judgement.words) < 2:
        return {}
    words = [
        {
            "text": word.text,
            "status": word.status.value,
            "phones": _get_explicit_phones(judgement.text, index),
        }
        for index, word in enumerate(judgement.words)
    ]
    return {"total": judgement.score, "words": words}
