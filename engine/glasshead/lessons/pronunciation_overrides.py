"""A pronunciation with a teacher's overrides applied."""

from dataclasses import replace
from itertools import chain, pairwise

from glasshead.phones import Phone, parse_phones, to_ipa
from glasshead.text import Pronunciation, Word, find_syllable_starts, pronounce

type Words = list[tuple[Phone, ...]]


def pronounce_with_overrides(
    text: str, language: str, phones: str = "", variants: tuple[str, ...] | None = None
) -> Pronunciation:
    """Pronounce `text` in `language`.

    Parameters
    ----------
    phones
        IPA or ARPAbet that replaces the dictionary's phones, or an empty string.
    variants
        Transcriptions that replace the dictionary's accepted variants, or None to keep those.

    Raises
    ------
    GlassheadError
        If a transcription is invalid.
    """
    pronunciation = pronounce(text, language, phones=phones or None)
    if variants is None:
        return pronunciation
    # The other accent's variants are looked up, because parsing them in this accent would change their vowels.
    known_variants = list_variants(pronunciation)
    variant_words = [
        known_variants.get(variant)
        or [word.phones for word in pronounce(text, language, phones=variant).words]
        for variant in variants
    ]
    if any(len(words) != len(pronunciation.words) for words in variant_words):
        # The transcriptions divide the text differently, as they may for “U.S.”, so it is compared whole.
        whole = Word(text, pronunciation.phones, pronunciation.stress)
        pronunciation = replace(pronunciation, words=(whole,))
        variant_words = [[tuple(chain.from_iterable(words))] for words in variant_words]
    accepted: list[Words] = [[] for _ in pronunciation.words]
    for words in variant_words:
        for others, word, primary in zip(accepted, words, pronunciation.words, strict=True):
            if word != primary.phones and word not in others:
                others.append(word)
    pairs = zip(pronunciation.words, accepted, strict=True)
    return replace(
        pronunciation, words=tuple(replace(word, variants=tuple(others)) for word, others in pairs)
    )


def list_variants(pronunciation: Pronunciation) -> dict[str, Words]:
    """Return each variant that differs from `pronunciation` in one word, keyed by its IPA."""
    primary = [word.phones for word in pronunciation.words]
    others = (
        [*primary[:index], variant, *primary[index + 1 :]]
        for index, word in enumerate(pronunciation.words)
        for variant in word.variants
    )
    return {" ".join(map(to_ipa, words)): words for words in others}


def to_transcription(pronunciation: Pronunciation) -> str:
    """Return IPA with stress marks, which `pronounce` parses back to the same phones."""
    return " ".join(_add_stress_marks(word, pronunciation.language) for word in pronunciation.words)


def _add_stress_marks(word: Word, language: str) -> str:
    symbols = [phone.ipa for phone in word.phones]
    for start, end in pairwise([*find_syllable_starts(word), len(symbols)]):
        symbols[start] = ("", "ˈ", "ˌ")[max(word.stress[start:end])] + symbols[start]
    transcription = "".join(symbols)
    # A period prevents t and ʃ from being parsed as one phone.
    parsed = [phone for part in parse_phones(transcription, language) for phone, _ in part]
    return transcription if tuple(parsed) == word.phones else ".".join(symbols)
