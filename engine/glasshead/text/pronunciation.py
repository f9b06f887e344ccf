"""The pronunciation of a text, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from glasshead.phones import Phone, StressedPhone

type Source = Literal["dictionary", "rules", "corrected rules", "typed"]
type Form = list[StressedPhone]
"""One pronunciation of one word."""


@dataclass(frozen=True)
class Word:
    """A spoken word: its phones, and the variants that an assessment accepts."""

    text: str
    phones: tuple[Phone, ...]
    stress: tuple[int, ...]
    """For each phone: 0 none, 1 primary, 2 secondary. All 0 for an unstressed function word."""
    variants: tuple[tuple[Phone, ...], ...] = ()
    """Other accepted pronunciations: the dictionary's, the other accent's, and those of an uncertain homograph."""
    source: Source = "dictionary"
    punctuation: str = ""
    """The pause after the word: "", ",", ".", "!" or "?"."""
    alternative_stress_indices: tuple[int, ...] = ()
    """Indices into `phones` of the other vowels on which an accepted variant has its primary stress."""
    long_consonant_indices: tuple[int, ...] = ()
    """Indices into `phones` of the long consonants, in a language with complementary length."""
    is_weak_form: bool = False
    """Whether `phones` is the reduced form of a function word."""
    alternatives: tuple[tuple[Word, ...], ...] = field(default=(), compare=False, repr=False)
    """Other readings of a homograph, abbreviation or number that starts here; see `select_alternative`."""
    reading_length: int = field(default=1, compare=False, repr=False)
    """The number of words, from this one, that an alternative replaces."""
    is_uncertain: bool = field(default=False, compare=False, repr=False)
    """Whether the context does not decide between this reading and `alternatives`."""

    @property
    def symbols(self) -> list[str]:
        """The IPA of each phone, with consonant length."""
        return [
            phone.ipa + "ː" * (index in self.long_consonant_indices)
            for index, phone in enumerate(self.phones)
        ]

    @property
    def display_symbols(self) -> list[str]:
        """`symbols`, with the unstressed final vowel of "very" as the short i that dictionaries print."""
        symbols = self.symbols
        if symbols[-1:] == ["iː"] and any(self.stress) and not self.stress[-1]:
            symbols[-1] = "i"
        return symbols


@dataclass(frozen=True)
class Pronunciation:
    """A text, its spoken words and its language code."""

    text: str
    words: tuple[Word, ...]
    language: str

    @property
    def phones(self) -> tuple[Phone, ...]:
        return tuple(phone for word in self.words for phone in word.phones)

    @property
    def stress(self) -> tuple[int, ...]:
        return tuple(stress for word in self.words for stress in word.stress)

    @property
    def ipa(self) -> str:
        return " ".join("".join(word.symbols) for word in self.words)


def build_word(text: str, forms: Sequence[Form], source: Source) -> Word:
    """Build a word that is pronounced as `forms[0]` and accepts the other non-empty `forms` as variants."""
    phones, *variants = dict.fromkeys(tuple(phone for phone, _ in form) for form in forms if form)
    return Word(
        text,
        phones,
        tuple(stress for _, stress in forms[0]),
        tuple(variants),
        source,
        alternative_stress_indices=_find_alternative_stress_indices(forms[0], forms[1:]),
    )


def _find_alternative_stress_indices(form: Form, variants: Sequence[Form]) -> tuple[int, ...]:
    vowel_indices = [index for index, (phone, _) in enumerate(form) if phone.is_vowel]
    indices = set()
    for variant in variants:
        stresses = [stress for phone, stress in variant if phone.is_vowel]
        # With another syllable count (an elided schwa), only the first syllable corresponds for certain.
        count = len(stresses) if len(stresses) == len(vowel_indices) else 1
        indices |= {
            index for index, stress in zip(vowel_indices, stresses[:count], strict=False) if stress == 1
        }
    return tuple(sorted(index for index in indices if form[index][1] != 1))


def select_alternative(
    pronunciation: Pronunciation, word_index: int, alternative_index: int
) -> Pronunciation:
    """Replace a reading by one of its alternatives.

    Parameters
    ----------
    pronunciation
        The pronunciation to change.
    word_index
        Index of a word that has `alternatives`.
    alternative_index
        Index into that word's `alternatives`.

    Returns
    -------
    Pronunciation
        The previous reading is now the last alternative, so selecting index 0 repeatedly cycles through all.
    """
    word = pronunciation.words[word_index]
    end = word_index + word.reading_length
    others = list(word.alternatives)
    selected = list(others.pop(alternative_index))
    previous = (replace(word, alternatives=()), *pronunciation.words[word_index + 1 : end])
    selected[-1] = replace(selected[-1], punctuation=previous[-1].punctuation)
    selected[0] = replace(
        selected[0],
        alternatives=(*others, previous),
        reading_length=len(selected),
        is_uncertain=word.is_uncertain,
    )
    return replace(
        pronunciation, words=(*pronunciation.words[:word_index], *selected, *pronunciation.words[end:])
    )
