"""The minimal pairs of a listening drill, and their synthesis in several voices."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.lessons import Contrast, Item, Lesson
from glasshead.lessons.reference_audio import TEACHER_VOICE, load_recorded_speech
from glasshead.phones import get_language, load_languages
from glasshead.voice import Speech, ensure_voice, is_voice_available, list_voices, speak

type Voice = tuple[str, str]
"""A language code and the name of one of its voices."""


@dataclass(frozen=True)
class Pair:
    """A minimal pair and the lesson that contains it."""

    lesson: Lesson
    words: tuple[Item, Item]

    @property
    def contrast(self) -> str:
        """The `Contrast.key`, or an empty string if the words differ in several phones."""
        return self.words[0].contrast.key if self.words[0].contrast else ""


def get_minimal_pairs(lesson: Lesson) -> list[Pair]:
    """Return the distinct pairs of real words in `lesson`.

    Competitors that are only phone strings are excluded, because voices synthesize non-words unreliably.
    """
    by_texts = {(item.text, item.competitor_text): item for item in lesson.items if item.competitor_text}
    pairs: dict[frozenset[str], Pair] = {}
    for (text, competitor_text), item in by_texts.items():
        contrast = item.explicit_contrast
        competitor = by_texts.get((competitor_text, text)) or Item(
            competitor_text,
            item.language,
            phones=item.competitor_phones,
            competitor_text=text,
            competitor_phones=item.phones,
            explicit_contrast=Contrast(contrast.error, contrast.target) if contrast else None,
        )
        pairs.setdefault(frozenset((text, competitor_text)), Pair(lesson, (item, competitor)))
    return list(pairs.values())


def list_drill_voices(language: str) -> list[Voice]:
    """Return the voices of `language`, followed by those of its other accents."""
    accents = sorted(
        (code for code in load_languages() if code[:2] == language[:2]), key=lambda code: code != language
    )
    return [(accent, voice) for accent in accents for voice in list_voices(accent)]


def download_additional_voices(language: str, progress: Progress = ignore_progress) -> None:
    """Download the drill voices of `language` other than its default. Failed downloads are skipped."""
    for accent, voice in list_drill_voices(language)[1:]:
        with suppress(GlassheadError):
            ensure_voice(accent, voice, progress)


def synthesize_pairs(
    pair: Pair, voice_offset: int, progress: Progress = ignore_progress
) -> Iterator[tuple[Speech, Speech]]:
    """Yield both words of `pair` in each available voice that distinguishes them.

    Parameters
    ----------
    pair
        The words. The teacher's recordings count as a voice if both words have one.
    voice_offset
        The index of the first voice to try, modulo the number of voices.
    progress
        Reports the download of the default voice.

    Raises
    ------
    GlassheadError
        If the default voice is needed and cannot be downloaded.
    """
    language = pair.lesson.language
    recorded = [speech for speech in map(load_recorded_speech, pair.words) if speech]
    # If only one word were recorded, the voice would identify the answer.
    voices = [(language, TEACHER_VOICE)] if len(recorded) == len(pair.words) else []
    if not voices:
        ensure_voice(language, progress=progress)
    voices += [voice for voice in list_drill_voices(language) if is_voice_available(*voice)]
    first_index = voice_offset % len(voices)
    for accent, voice in voices[first_index:] + voices[:first_index]:
        if voice == TEACHER_VOICE:
            yield recorded[0], recorded[1]
            continue
        words = pair.words if accent == language else _convert_accent(pair, accent)
        if words:
            first, second = (speak(word.pronunciation, voice=voice) for word in words)
            if _is_recognized(first, second) and _is_recognized(second, first):
                yield first, second


def _convert_accent(pair: Pair, accent: str) -> tuple[Item, Item] | None:
    """Return the words in `accent`, or None unless they keep the same consonant contrast there."""
    contrast = pair.words[0].contrast
    if not contrast or any(word.phones for word in pair.words):
        return None
    if any(phone and phone.is_vowel for phone in (contrast.target, contrast.error)):
        return None
    first, second = (replace(word, language=accent, variants=None) for word in pair.words)
    converted = Contrast.from_minimal_pair(first.pronunciation.phones, second.pronunciation.phones)
    return (first, second) if converted == contrast else None


def _is_recognized(speech: Speech, competitor: Speech) -> bool:
    """Return whether `speech` is assessed as closer to its own text than to `competitor`'s."""
    from glasshead.assessment import is_encoder_available, judge

    if not (get_language(speech.pronunciation.language).is_english and is_encoder_available()):
        return True
    return judge(speech.sound, speech.pronunciation, competitor.pronunciation).closer_to == "text"
