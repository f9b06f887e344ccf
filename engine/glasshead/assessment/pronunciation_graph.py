"""The accepted pronunciations of a text: a sequence of slots, each with the classes that may fill it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from glasshead.assessment.phone_classes import CLASSES, get_class_index, parse_classes
from glasshead.phones import Phone
from glasshead.text.pronunciation import Pronunciation, Word

# The English classes that the models output for phones of other accents and languages.
_ENGLISH_APPROXIMATIONS = {
    "ɒ": "ɔ", "a": "ɑ ʌ", "eː": "iː ɪ", "ɛː": "æ eɪ", "oː": "ɔ", "yː": "uː", "ʏ": "ʊ", "øː": "ɝ ʊ", "œ": "ɝ ʌ",
    "ʉː": "iː", "ɵ": "ʌ", "r": "ɹ l", "ɧ": "h f ʃ", "ɕ": "tʃ", "ʂ": "s", "ʁ": "ɹ h w", "χ": "h",
}  # fmt: skip
# Vowels that native speakers merge before these consonants.
_MERGERS = {"ɹ": ("iː ɪ", "eɪ ɛ æ", "oʊ ɔ", "uː ʊ"), "ŋ": ("iː ɪ", "æ eɪ ɛ")}
_COT_CAUGHT = parse_classes("ɑ ɔ")
_REDUCED = parse_classes("ʌ ɪ")
_TAPPED = parse_classes("t d")
_SYLLABIC = parse_classes("l n m")
_R, _R_VOWEL = parse_classes("ɹ"), parse_classes("ɝ")

type IndexPair = tuple[int | None, int | None]


@dataclass
class Slot:
    accepted: set[int]
    """Columns of a CTC output."""
    optional: bool = False
    index: int | None = None
    """Index into the text's phones; None for a phone that only some speakers add."""
    word: int = field(default=0, kw_only=True)


def find_differences(first: Sequence[Phone], second: Sequence[Phone]) -> list[IndexPair]:
    """Return the indices at which two sequences have different classes.

    A substitution is (i, j), a phone only in the first (i, None), and one only in the second (None, j).
    """
    return [
        (i, j)
        for i, j in align_phones(first, second)
        if i is None or j is None or get_class_index(first[i]) != get_class_index(second[j])
    ]


def _count_common_prefix(a: list[int], b: list[int]) -> int:
    return next((k for k, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def align_phones(first: Sequence[Phone], second: Sequence[Phone]) -> list[IndexPair]:
    """Return the minimum-cost alignment of two sequences. Vowels pair with vowels where possible."""
    a, b = [get_class_index(phone) for phone in first], [get_class_index(phone) for phone in second]
    prefix_length = _count_common_prefix(a, b)
    suffix_length = _count_common_prefix(a[prefix_length:][::-1], b[prefix_length:][::-1])
    a, b = a[: len(a) - suffix_length], b[: len(b) - suffix_length]

    def get_substitution_cost(i: int, j: int) -> float:
        return 0 if a[i] == b[j] else 1.2 if CLASSES[a[i]].is_vowel == CLASSES[b[j]].is_vowel else 1.9

    costs = {(i, len(b)): float(len(a) - i) for i in range(prefix_length, len(a) + 1)}
    costs |= {(len(a), j): float(len(b) - j) for j in range(prefix_length, len(b) + 1)}
    for i in reversed(range(prefix_length, len(a))):
        for j in reversed(range(prefix_length, len(b))):
            costs[i, j] = min(
                costs[i + 1, j + 1] + get_substitution_cost(i, j), costs[i + 1, j] + 1, costs[i, j + 1] + 1
            )
    pairs: list[IndexPair] = [(k, k) for k in range(prefix_length)]
    i = j = prefix_length
    while i < len(a) or j < len(b):
        if i < len(a) and j < len(b) and costs[i, j] == costs[i + 1, j + 1] + get_substitution_cost(i, j):
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif i < len(a) and costs[i, j] == costs[i + 1, j] + 1:
            pairs.append((i, None))
            i += 1
        else:
            pairs.append((None, j))
            j += 1
    return [*pairs, *((i + k, j + k) for k in range(suffix_length))]


def get_english_classes(phone: Phone) -> set[int]:
    """Return the columns of `CLASSES` that a correct `phone` may be recognized as."""
    return {get_class_index(phone)} | parse_classes(_ENGLISH_APPROXIMATIONS.get(phone.ipa, ""))


def _accept_native_variation(word: Word, slots: list[Slot]) -> None:
    phones = word.phones
    is_polysyllabic = sum(phone.is_vowel for phone in phones) > 1
    for i, (phone, slot) in enumerate(zip(phones, slots, strict=True)):
        column = get_class_index(phone)
        before = phones[i - 1] if i else None
        after = phones[i + 1] if i + 1 < len(phones) else None
        for merged in map(parse_classes, _MERGERS.get(after.ipa if after else "", ())):
            slot.accepted |= merged if column in merged else set()
        if column in _COT_CAUGHT and phone.is_recorded and not (after and after.ipa == "ɹ"):
            slot.accepted |= _COT_CAUGHT
        if (is_polysyllabic and not word.stress[i]) or phone.ipa == "ə":
            slot.accepted |= _REDUCED if column in _REDUCED else set()
            if any(word.stress) and phone.ipa in ("ɪ", "iː"):
                slot.accepted |= parse_classes("iː ɪ")
            if phone.ipa in ("ə", "ʌ") and before and after and get_class_index(after) in _SYLLABIC:
                slot.optional = True
        # Next to a vowel, ɚ and ɹ do not contrast: camera, fire.
        is_weak_r = column in _R_VOWEL and is_polysyllabic and not word.stress[i]
        if is_weak_r and any(neighbour and neighbour.is_vowel for neighbour in (before, after)):
            slot.accepted |= _R
        if column in _R and before and before.offglide:
            slot.accepted |= _R_VOWEL
        follows_vowel = before and (before.is_vowel or before.ipa == "ɹ")
        if column in _TAPPED and follows_vowel and after and after.is_vowel and not word.stress[i + 1]:
            slot.accepted |= _TAPPED


def _build_word_slots(word: Word, word_index: int, first_index: int) -> list[Slot]:
    slots = [
        Slot(get_english_classes(p), index=first_index + i, word=word_index)
        for i, p in enumerate(word.phones)
    ]
    _accept_native_variation(word, slots)
    extras: list[set[int]] = [set() for _ in range(len(slots) + 1)]
    for variant in (word.phones, *word.variants):
        gap = 0
        for i, j in align_phones(word.phones, variant):
            gap = gap if i is None else i + 1
            if j is None:
                slots[gap - 1].optional = True
                continue
            (extras[gap] if i is None else slots[i].accepted).update(get_english_classes(variant[j]))
            if variant[j].offglide == "ə":
                extras[gap] |= parse_classes("ʌ ɝ ɹ")
    row = []
    for extra, slot in zip(extras, [*slots, None], strict=True):
        row += [Slot(extra, optional=True, word=word_index)] if extra else []
        row += [slot] if slot else []
    return row


def _accept_junctures(slots: list[Slot], phones: Sequence[Phone]) -> None:
    phone_slots = [(slot, phones[slot.index]) for slot in slots if slot.index is not None]
    for (slot, phone), (following, next_phone) in pairwise(phone_slots):
        doubled = get_class_index(phone) == get_class_index(next_phone)
        if doubled or (get_class_index(phone) in _R_VOWEL and get_class_index(next_phone) in _R):
            following.optional = True
        elif get_class_index(phone) in _TAPPED and slot.word != following.word:
            slot.accepted |= _TAPPED
            slot.optional |= not next_phone.is_vowel


def build_slots(text: Pronunciation) -> list[Slot]:
    """Return slots that accept dictionary variants, the other accent, and native reductions and mergers."""
    slots: list[Slot] = []
    first_index = 0
    for word_index, word in enumerate(text.words):
        slots += _build_word_slots(word, word_index, first_index)
        first_index += len(word.phones)
    _accept_junctures(slots, text.phones)
    return slots


def build_contrasting_slots(text: Pronunciation, competitor: Pronunciation) -> tuple[list[Slot], list[Slot]]:
    """Return the slots of both texts, without the variants that would make one accept the other."""
    rows = build_slots(text), build_slots(competitor)
    phones = text.phones, competitor.phones
    phone_slots = [{slot.index: slot for slot in row} for row in rows]
    for pair in find_differences(*phones):
        shared = set.intersection(
            *(phone_slots[side][i].accepted for side, i in enumerate(pair) if i is not None)
        )
        for side, i in enumerate(pair):
            if i is None:
                continue
            slot, column = phone_slots[side][i], get_class_index(phones[side][i])
            slot.optional = False
            if None not in pair:
                slot.accepted = slot.accepted - shared | {column}
            for other in rows[1 - side]:
                if other.index is None and other.word == slot.word:
                    other.accepted.discard(column)
    text_slots, competitor_slots = ([slot for slot in row if slot.accepted] for row in rows)
    return text_slots, competitor_slots
