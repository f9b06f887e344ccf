"""Syllable boundaries in a word's phones and spelling, for showing its stress."""

from itertools import pairwise

from glasshead.phones import Manner, Phone
from glasshead.text.grapheme_alignment import align_graphemes
from glasshead.text.pronunciation import Word

_ONSETS = frozenset(
    "pl pɹ pj bl bɹ bj tɹ tw dɹ kl kɹ kw kj gl gɹ gw fl fɹ fj θɹ ʃɹ mj sp st sk sw spl spɹ stɹ skɹ skw skj spj "  # noqa: SIM905
    "pr br tr dr kr gr fr str".split()
)
_CHECKED_VOWELS = ("ɪ", "ɛ", "æ", "ʌ", "ʊ", "ɒ", "ɑ")


def find_syllable_starts(word: Word) -> list[int]:
    """Return the index of each syllable's first phone.

    Onsets are maximal, except that a stressed short vowel keeps one consonant: de·vel·op.
    """
    vowel_indices = [index for index, phone in enumerate(word.phones) if phone.is_vowel]
    starts = [0]
    for previous, vowel in pairwise(vowel_indices):
        is_checked = (
            word.stress[previous] and word.phones[previous].ipa in _CHECKED_VOWELS and word.stress[vowel] != 1
        )
        earliest = min(previous + 1 + bool(is_checked), vowel)
        starts.append(
            next(start for start in range(earliest, vowel + 1) if _is_onset(word.phones[start:vowel]))
        )
    return starts


def _is_onset(phones: tuple[Phone, ...]) -> bool:
    cluster = "".join(phone.ipa for phone in phones)
    return cluster in _ONSETS or (len(phones) <= 1 and cluster != "ŋ")


def format_transcription(word: Word) -> str:
    """Return the IPA of `word`, with a stress mark before each stressed syllable of a polysyllable."""
    starts, symbols = find_syllable_starts(word), word.display_symbols
    if len(starts) == 1:
        return "".join(symbols)
    return "".join(
        ("", "ˈ", "ˌ")[max(word.stress[start:end])] + "".join(symbols[start:end])
        for start, end in pairwise([*starts, len(symbols)])
    )


def format_stressed_spelling(word: Word) -> str:
    """Return the spelling in syllables, with the stressed one in capitals: de·VEL·op·ment.

    A monosyllable, an initialism, typed phones, and a word whose letters do not divide are returned unchanged.
    """
    starts, text = find_syllable_starts(word), word.text
    if len(starts) == 1 or 1 not in word.stress or text == "".join(phone.ipa for phone in word.phones):
        return text
    spans = align_graphemes(word)
    offsets = [0]
    for start in starts[1:]:
        (previous_start, previous_end), (offset, end) = spans[start - 1], spans[start]
        # A doubled letter is divided between the syllables: but·ter.
        if (
            previous_end - previous_start == 2
            and text[previous_start] == text[previous_start + 1]
            and not word.phones[start - 1].is_vowel
        ):
            offset = previous_start + 1
        elif end - offset == 2 and text[offset] == text[offset + 1] and not word.phones[start].is_vowel:
            offset += 1
        elif (
            word.phones[start - 1].manner == Manner.RHOTIC_VOWEL
            and word.stress[start] == 1
            and text[offset - 1] == "r"
        ):
            offset -= 1  # a·round
        elif offset < previous_end and word.phones[start - 1].ipa in "kg":
            offset = previous_end  # Both phones of an x: ex·am.
        offsets.append(offset)
    if (text.isupper() and len(text) <= len(starts) + 1) or any(
        a >= b for a, b in pairwise([*offsets, len(text)])
    ):
        return text
    stressed = sum(start <= word.stress.index(1) for start in starts) - 1
    syllables = [text[start:end] for start, end in pairwise([*offsets, len(text)])]
    return "·".join(
        part.upper() if index == stressed else part.lower() for index, part in enumerate(syllables)
    )
