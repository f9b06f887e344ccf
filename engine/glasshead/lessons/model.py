"""The lesson data model. Items are pronounced lazily, so listing lessons runs no text processing."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from glasshead.advice import PhonePosition
from glasshead.lessons.contrast import Contrast, find_phone_difference
from glasshead.lessons.custom_feedback import CustomFeedback, CustomFeedbackKind, find_spelling_notes
from glasshead.lessons.media import Media
from glasshead.lessons.pronunciation_overrides import pronounce_with_overrides
from glasshead.phones import DEFAULT_LANGUAGE, Phone, TimedPhone
from glasshead.text import Pronunciation, align_graphemes

type Prompt = Literal["repeat", "read", "translation", "picture"]


@dataclass(frozen=True)
class ReferenceRecording:
    """A teacher's recording, with the timing of each phone."""

    audio: Media
    phones: tuple[TimedPhone, ...]


@dataclass(frozen=True)
class RecordedSentence:
    """A teacher's recording of a feedback sentence. It has no phones if the language has no voice."""

    text: str
    recording: ReferenceRecording


@dataclass(frozen=True)
class LabeledRecording:
    """A detector training sample: `text` with `target` produced as `produced_phone`, which may equal it."""

    text: str
    phones: str
    target: Phone
    produced_phone: Phone
    audio: Media


@dataclass(frozen=True)
class Item:
    text: str
    language: str = DEFAULT_LANGUAGE
    phones: str = ""
    """IPA or ARPAbet that overrides the dictionary."""
    variants: tuple[str, ...] | None = None
    """The other accepted pronunciations. None selects the dictionary's."""
    competitor_text: str = ""
    competitor_phones: str = ""
    explicit_contrast: Contrast | None = None
    explicit_target: Phone | None = None
    """The target phone of an item without a contrast."""
    translation: str = ""
    image: Media | None = None
    """`image.read()` returns a PNG or JPEG."""
    recording: ReferenceRecording | None = None
    feedback: tuple[CustomFeedback, ...] = ()

    @cached_property
    def pronunciation(self) -> Pronunciation:
        return pronounce_with_overrides(self.text, self.language, self.phones, self.variants)

    @cached_property
    def competitor(self) -> Pronunciation | None:
        """The word or mispronunciation that the item is assessed against."""
        if not (self.competitor_text or self.competitor_phones):
            return None
        return pronounce_with_overrides(
            self.competitor_text or f"/{self.competitor_phones}/", self.language, self.competitor_phones
        )

    @cached_property
    def contrast(self) -> Contrast | None:
        if self.explicit_contrast or self.competitor is None:
            return self.explicit_contrast
        return Contrast.from_minimal_pair(self.pronunciation.phones, self.competitor.phones)

    @property
    def target(self) -> Phone | None:
        """The practised phone."""
        return self.contrast.target if self.contrast else self.explicit_target

    @cached_property
    def target_index(self) -> int | None:
        """The index of the practised phone in `pronunciation.phones`."""
        phones = self.pronunciation.phones
        if self.competitor:
            start, differing_phones, _ = find_phone_difference(phones, self.competitor.phones)
            return start if differing_phones else None
        return phones.index(self.target) if self.target in phones else None

    @property
    def target_letters(self) -> str:
        """The letters that spell the target phone, or an empty string."""
        if self.target_index is None:
            return ""
        position = PhonePosition.from_phone_index(self.pronunciation, self.target_index)
        return position.word.text[slice(*align_graphemes(position.word)[position.offset])]


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    items: tuple[Item, ...]
    language: str = DEFAULT_LANGUAGE
    feedback_language: str = DEFAULT_LANGUAGE
    prompt: Prompt = "repeat"
    description: str = ""
    introduction: str = ""
    """Spoken before the first word, in the feedback language."""
    feedback: tuple[CustomFeedback, ...] = ()
    examples: tuple[LabeledRecording, ...] = ()
    detectors: tuple[Media, ...] = ()
    """The serialized detectors trained on `examples`; see `load_lesson_detectors`."""
    sentences: tuple[RecordedSentence, ...] = ()
    path: Path | None = field(default=None, compare=False)

    @property
    def contrasts(self) -> list[str]:
        """The distinct keys of the items' explicit contrasts, in order."""
        return list(
            dict.fromkeys(item.explicit_contrast.key for item in self.items if item.explicit_contrast)
        )

    def get_prompt(self, item: Item) -> Prompt:
        """Return `prompt`, or `read` if `item` lacks the image or translation that it requires."""
        prompt_sources = {"picture": item.image, "translation": item.translation}
        return self.prompt if prompt_sources.get(self.prompt, True) else "read"

    def find_custom_feedback(
        self, item: Item, kind: CustomFeedbackKind | None = None, heard: Phone | None = None
    ) -> list[CustomFeedback]:
        """Return the feedback that applies to `item`: its own, the lesson's, then the built-in spelling notes.

        Parameters
        ----------
        kind
            Restricts the result to one kind.
        heard
            The produced phone. Feedback written for another phone is excluded.
        """
        matches = [
            feedback
            for feedback in (*item.feedback, *self.feedback)
            if kind in (None, feedback.kind)
            and feedback.target in (None, item.target)
            and (heard is None or feedback.heard in (None, heard))
        ]
        is_english = self.language.startswith("en") and self.feedback_language.startswith("en")
        if is_english and kind in (None, "spelling") and item.target:
            matches += find_spelling_notes(item.target, item.target_letters, heard)
        return matches
