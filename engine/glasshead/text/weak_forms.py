"""Selects the weak or strong form of an English function word from its position and its neighbours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.text.lexicon import BRITISH, parse_english_forms, read_english_table
from glasshead.text.pronunciation import Word, build_word
from glasshead.text.tagger import get_tag_frequency

# Unstressed inside a phrase, although their vowel is not reduced.
_UNSTRESSED = re.compile(
    "be|by|he|her|him|his|i|if|in|is|it|its|it's|me|my|on|or|she|they|we|will|with|you|your"
)
_SUBJECTS = frozenset(("i", "you", "he", "she", "it", "we", "they", "there"))
_BE = re.compile(r"(is|are|was|were)(n't)?|am|be|been|being|\w+'(s|re|m)")
_GET = re.compile(r"get|gets|got|gotten|getting|became|become|grew|grown")
# Forms whose last consonant is devoiced before "to" when they act as modals.
_BEFORE_TO = {"used": "ˈjuːst", "supposed": "səˈpoʊst", "have": "ˈhæf", "has": "ˈhæs"}


@cache
def _load_rows() -> dict[str, dict[str, str]]:
    return {row["word"]: row for row in read_english_table("weak_forms")}


def is_function_word(text: str) -> bool:
    """Return whether `text` is an English word that is normally unstressed inside a phrase."""
    return text.lower() in _load_rows() or bool(_UNSTRESSED.fullmatch(text.lower()))


def apply_sentence_form(
    word: Word, words: Sequence[str], index: int, next_word: Word | None, language: str
) -> Word:
    """Return `word` in the form that it has in its sentence.

    Parameters
    ----------
    word
        The citation form of `words[index]`.
    words
        The words of the sentence, with each punctuation mark as an element.
    index
        Index of the word in `words`.
    next_word
        The following word, or None before a pause.
    language
        `en-US` or `en-GB`.

    Returns
    -------
    Word
        A weak form always accepts the strong form. A word that must be strong accepts no weak form.
    """
    key = word.text.lower()
    previous = [other.lower() for other in words[max(index - 4, 0) : index]]
    following = [other.lower() for other in words[index + 1 : index + 5]] if next_word else []
    if key in _BEFORE_TO and following[:1] == ["to"]:
        return _apply_modal_form(word, previous, following, language)
    row = _load_rows().get(key)
    is_unstressed = bool(next_word and _UNSTRESSED.fullmatch(key)) and not _is_noun(previous, key)
    if row:
        accents = (language, BRITISH if language != BRITISH else DEFAULT_LANGUAGE)
        strong = [
            form
            for accent in accents
            for form in parse_english_forms(f"ˈ{row['en-US']}", row["en-GB"] and f"ˈ{row['en-GB']}", accent)
        ]
        weak = [form for accent in accents for form in parse_english_forms(row["weak"], "", accent)]
        is_weak = _select_weak_form(row["role"], key, previous, following)
        if is_weak and next_word and key in ("the", "to") and next_word.phones[0].is_vowel:
            is_weak, is_unstressed = None, True
        forms = [*weak, *strong] if is_weak else [*strong, *weak] if is_weak is None else strong
        word = replace(
            build_word(word.text, forms, "dictionary"),
            is_weak_form=bool(is_weak),
            punctuation=word.punctuation,
        )
        is_unstressed = is_unstressed or bool(is_weak)
    return (
        replace(word, stress=(0,) * len(word.phones), alternative_stress_indices=())
        if is_unstressed
        else word
    )


def _is_noun(previous: Sequence[str], key: str) -> bool:
    return (
        key in ("can", "will", "must")
        and bool(previous)
        and get_tag_frequency(previous[-1], "DT", "PRP$") > 0.9
        and previous[-1] not in ("this", "some", "these", "those", "all")
    )


def _select_weak_form(role: str, key: str, previous: Sequence[str], following: Sequence[str]) -> bool | None:
    """Return True for the weak form, False for only the strong form, and None for the strong or either."""
    is_initial = not previous or not previous[-1][0].isalpha()
    if role == "object":
        return None if is_initial else True
    if not following:
        return None if role == "optional" and not is_initial else False
    if _is_noun(previous, key) or (key == "can" and following[0] in ("of", "opener")):
        return False
    match role:
        case "always":
            return True
        case "preposition":
            # A preposition before another one is stranded: "what we look for in a teacher".
            return None if get_tag_frequency(following[0], "IN", "CC") > 0.9 else True
        case "modal":
            return None if following[0] in ("not", "too") else True
        case "copula":
            return None if is_initial or following[0] == "too" else True
        case "perfect":
            verbs = [
                word for word in following if word not in _SUBJECTS and get_tag_frequency(word, "RB") < 0.6
            ]
            is_auxiliary = bool(verbs) and get_tag_frequency(verbs[0], "VBN", "VBD") > 0.4
            if is_initial or following[0] in _SUBJECTS or get_tag_frequency(following[0], "RB") > 0.6:
                return True if is_auxiliary and not is_initial else None
            return True if is_auxiliary else None if get_tag_frequency(following[0], "VBN") > 0 else False
        case "conjunction":
            starts_clause = following[0] in _SUBJECTS or following[0] in (
                "the",
                "my",
                "your",
                "his",
                "her",
                "our",
                "their",
            )
            return True if starts_clause and not is_initial else None
    return None


def _apply_modal_form(word: Word, previous: Sequence[str], following: Sequence[str], language: str) -> Word:
    """Return "used", "supposed", "have" or "has" before "to"."""
    key = word.text.lower()
    citation = list(zip(word.phones, word.stress, strict=True))
    devoiced = parse_english_forms(_BEFORE_TO[key], "", language)[0]
    forms = [citation, devoiced] if key in ("have", "has") else [devoiced, citation]
    if key == "used":
        verbs = [other for other in previous if get_tag_frequency(other, "RB") < 0.6 or "'" in other]
        last = verbs[-1] if verbs else ""
        precedes_verb = len(following) > 1 and get_tag_frequency(following[1], "VB", "VBP") > 0.15
        if _BE.fullmatch(last) and precedes_verb:
            forms.reverse()  # A passive: "it is used to cut".
        elif last in _SUBJECTS or _GET.fullmatch(last) or _BE.fullmatch(last):
            forms = [devoiced]
    return replace(build_word(word.text, forms, "dictionary"), punctuation=word.punctuation)
