"""Converts words to the input symbols that a Piper voice was trained on."""

import re
import unicodedata
from collections.abc import Sequence

from glasshead.phones import Language, Manner, Phone
from glasshead.text import Word, is_function_word, transcribe_with_espeak

_SYMBOL = re.compile(r"[ˈˌ]?[^\sˈˌ,.!?;:-][ːˑ\u0300-\u036f]*")

type SymbolGroup = tuple[str, tuple[Phone, ...]]
"""Input symbols and the phones that they represent; a space has no phones."""


def get_stresses(word: Word) -> list[int]:
    """Return the stress level of each phone. Unmarked typed phones are stressed on the first full vowel."""
    stress = list(word.stress)
    vowels = [index for index, phone in enumerate(word.phones) if phone.is_vowel]
    if vowels and 1 not in stress and (word.source == "typed" or len(vowels) > 1):
        stress[next((index for index in vowels if word.phones[index].ipa not in "əɚ"), vowels[0])] = 1
    return stress


def is_read_by_espeak(words: Sequence[Word], language: Language) -> bool:
    """Return whether the voice gets eSpeak's transcription of the phrase, with its liaisons and nasal vowels."""
    return not language.is_english and all(word.source == "rules" for word in words)


def get_espeak_symbols(words: Sequence[Word], language: Language) -> list[str]:
    """Return eSpeak's transcription of `words`, one element per phone or space."""
    ipa = unicodedata.normalize(
        "NFD", transcribe_with_espeak(" ".join(word.text for word in words), language.espeak)
    )
    return [symbol for word in ipa.split() for symbol in (" ", *_SYMBOL.findall(word))][1:]


def respell_symbol(symbol: str, language: Language) -> str:
    """Return one of `get_espeak_symbols` as the language's voice spells it, with its stress mark."""
    phone = symbol.lstrip("ˈˌ")
    # Of a long consonant, only the letter is respelled.
    key = phone if phone in language.voice_spellings else phone[:1]
    return symbol.replace(key, language.voice_spellings.get(key, [key])[0], 1)


def build_symbol_groups(
    words: Sequence[Word], language: Language, spelling_index: int = 0
) -> list[SymbolGroup]:
    """Convert `words` to input symbols. `spelling_index` selects among `language.voice_spellings`."""
    groups: list[SymbolGroup] = []
    for index, word in enumerate(words):
        following = words[index + 1].phones[0] if index + 1 < len(words) else None
        is_weak = (
            following and word.source == "typed" and is_function_word(word.text) and 1 not in word.stress
        )
        stress = [0] * len(word.phones) if is_weak and language.is_english else get_stresses(word)
        groups += _build_word_groups(word.phones, stress, following, language, spelling_index)
        groups += [(" ", ())] if following else []
    return groups


def _build_word_groups(
    phones: Sequence[Phone],
    stress: Sequence[int],
    following: Phone | None,
    language: Language,
    spelling_index: int,
) -> list[SymbolGroup]:
    groups: list[SymbolGroup] = []
    index = 0
    while index < len(phones):
        group = tuple(phones[index : index + 2])
        is_r_onset = index + 2 < len(phones) and phones[index + 2].is_vowel
        if is_r_onset or _get_spelling_key(group) not in language.voice_spellings:
            group = group[:1]
        key = _get_spelling_key(group)
        # As the only vowel of a weak form, the spelling of ɚ would be read as the article "a", without its r.
        if key == "ɚ" and sum(phone.is_vowel for phone in phones) == 1:
            key = "ɝ"
        spellings = language.voice_spellings.get(key, [group[0].ipa.replace("g", "ɡ")])
        symbols = spellings[spelling_index % len(spellings)]
        next_phone = phones[index + len(group)] if index + len(group) < len(phones) else following
        has_r = len(group) > 1 or group[0].manner == Manner.RHOTIC_VOWEL
        if has_r and next_phone and next_phone.is_vowel:
            symbols = symbols.replace("ɐ", "ə").removesuffix("ɹ") + "ɹ"
        if language.is_english and symbols == "iː" and not stress[index] and any(stress):
            symbols = "i"
        groups.append((("", "ˈ", "ˌ")[stress[index]] + symbols, group))
        index += len(group)
    return groups


def _get_spelling_key(group: Sequence[Phone]) -> str:
    return " ".join(phone.ipa for phone in group)
