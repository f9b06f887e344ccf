"""The position of a phone in a text, and its description in words."""

from dataclasses import dataclass

from glasshead.advice.differences import PhoneticContext
from glasshead.advice.templates import AdviceTemplates, Location
from glasshead.messages import MessageCatalog
from glasshead.phones import Manner, Phone
from glasshead.text.pronunciation import Pronunciation, Word

_SONORANT_MANNERS = (Manner.APPROXIMANT, Manner.LATERAL, Manner.TRILL)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class PhonePosition:
    text: Pronunciation
    phone_index: int
    """Index into `text.phones`."""
    word_index: int
    offset: int
    """Index into `word.phones`."""

    @classmethod
    def from_phone_index(cls, text: Pronunciation, phone_index: int) -> PhonePosition:
        """Locate `text.phones[phone_index]`. Raises IndexError if it is out of range."""
        offset = phone_index
        for word_index, word in enumerate(text.words):
            if offset < len(word.phones):
                return cls(text, phone_index, word_index, offset)
            offset -= len(word.phones)
        raise IndexError(f"phone_index must be below {len(text.phones)}, got {phone_index}.")

    @property
    def word(self) -> Word:
        return self.text.words[self.word_index]

    @property
    def phone(self) -> Phone:
        return self.word.phones[self.offset]

    @property
    def phone_slice(self) -> slice:
        """The range of the word's phones in `text.phones`."""
        start = self.phone_index - self.offset
        return slice(start, start + len(self.word.phones))

    @property
    def location(self) -> Location:
        if self.phone.is_vowel and not self.word.stress[self.offset] and any(self.word.stress):
            return "unstressed"
        if self.offset == 0:
            return "at start"
        return "at end" if self.offset == len(self.word.phones) - 1 else "in middle"

    @property
    def context(self) -> PhoneticContext:
        return PhoneticContext(
            aspirating=self._is_aspirated_onset() and not self.text.language.startswith("fr"),
            final=self.location == "at end" and self.word.phones[self.offset - 1].is_vowel,
            contrasts_length=self.text.language.startswith("sv"),
        )

    def can_speak_word(self, catalog: MessageCatalog) -> bool:
        """Return whether the voice of `catalog` reads the word correctly from its spelling."""
        return self.text.language.startswith(catalog.code) and self.word.source != "typed"

    def format_name(self, templates: AdviceTemplates) -> str:
        """Return the position within the word, such as "the first sound"."""
        return templates.format_phrase(self._get_phrase_name())

    def format_position(self, templates: AdviceTemplates) -> str:
        """Return the position within the text, such as "the first sound in “think”"."""
        return self.format_in_word(self.format_name(templates), templates)

    def format_syllable(self, templates: AdviceTemplates) -> str:
        """Return the syllable of this vowel, such as "the second syllable"."""
        syllable_index = sum(phone.is_vowel for phone in self.word.phones[: self.offset])
        ordinal = _ORDINALS[syllable_index] if syllable_index < len(_ORDINALS) else "numbered"
        return templates.format_phrase(f"{ordinal}-syllable", number=syllable_index + 1)

    def format_in_word(self, where: str, templates: AdviceTemplates) -> str:
        """Qualify `where` with the word, or with its number if a voice would mispronounce it."""
        if len(self.text.words) == 1:
            return where
        if templates.catalog.voice_language is None or self.can_speak_word(templates.catalog):
            return templates.format_phrase("in-word", where=where, word=self.word.text)
        return templates.format_phrase("in-numbered-word", where=where, number=self.word_index + 1)

    def _is_aspirated_onset(self) -> bool:
        """Return whether the phone starts the word or a stressed syllable, and does not follow /s/."""
        phones = self.word.phones
        if self.offset and phones[self.offset - 1].ipa == "s":
            return False
        for offset in range(self.offset + 1, len(phones)):
            if phones[offset].is_vowel:
                return self.offset == 0 or self.word.stress[offset] > 0
            if phones[offset].manner not in _SONORANT_MANNERS:
                break
        return False

    def _get_phrase_name(self) -> str:
        phones, last_offset = self.word.phones, len(self.word.phones) - 1
        if self.phone.is_vowel:
            vowel_offsets = [offset for offset, phone in enumerate(phones) if phone.is_vowel]
            if len(vowel_offsets) == 1:
                return "only-vowel"
            names = {0: "first-vowel", 1: "second-vowel", 2: "third-vowel"}
            if len(vowel_offsets) > 2:
                names[len(vowel_offsets) - 1] = "last-vowel"
            return names.get(vowel_offsets.index(self.offset), "inner-sound")
        if last_offset == 0:
            return "only-sound"
        if self.offset in (0, last_offset):
            return "last-sound" if self.offset else "first-sound"
        if self.offset == 1 and not phones[0].is_vowel:
            return "second-sound"
        if self.offset == last_offset - 1 and not phones[last_offset].is_vowel:
            return "second-last-sound"
        medial_consonant_count = sum(not phone.is_vowel for phone in phones[1:last_offset])
        return "middle-sound" if medial_consonant_count == 1 else "inner-sound"
