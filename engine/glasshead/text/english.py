"""Pronounces one English word in its sentence, in the American or the British accent."""

import re
from collections.abc import Sequence
from dataclasses import replace

from glasshead.phones import DEFAULT_LANGUAGE, PHONES
from glasshead.text.homographs import CERTAINTY_THRESHOLD, Reading, get_readings, rank_readings
from glasshead.text.lexicon import (
    BRITISH,
    look_up_word,
    parse_english_forms,
    set_primary_stress,
    transcribe_word,
)
from glasshead.text.pronunciation import Form, Word, build_word
from glasshead.text.tagger import is_common_word

_LETTER_NAMES = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "eɪ biː siː diː iː ɛf dʒiː eɪtʃ aɪ dʒeɪ keɪ ɛl ɛm ɛn oʊ piː kjuː ɑɹ ɛs tiː juː viː "  # noqa: SIM905
        "dʌbəljuː ɛks waɪ ziː".split(),
        strict=True,
    )
)
_LETTERS = re.compile(r"((?:[A-Z]\.)+)('s)?")
_PREFIXES = {
    "alpha": "ˌælfə", "anti": "ˌæntiː", "auto": "ˌɔtoʊ", "beta": "ˌbeɪtə", "bio": "ˌbaɪoʊ", "counter": "ˌkaʊntɚ",
    "cyber": "ˌsaɪbɚ", "eco": "ˌiːkoʊ", "electro": "ɪˌlɛktɹoʊ", "gamma": "ˌgæmə", "geo": "ˌdʒiːoʊ", "hydro": "ˌhaɪdɹoʊ",
    "hyper": "ˌhaɪpɚ", "immuno": "ˌɪmjənoʊ", "inter": "ˌɪntɚ", "intra": "ˌɪntɹə", "macro": "ˌmækɹoʊ", "mega": "ˌmɛgə",
    "meta": "ˌmɛtə", "micro": "ˌmaɪkɹoʊ", "multi": "ˌmʌltiː", "nano": "ˌnænoʊ", "neuro": "ˌnʊɹoʊ", "non": "ˌnɑn",
    "over": "ˌoʊvɚ", "photo": "ˌfoʊtoʊ", "poly": "ˌpɑliː", "post": "ˌpoʊst", "pre": "ˌpɹiː", "pseudo": "ˌsuːdoʊ",
    "retro": "ˌɹɛtɹoʊ", "semi": "ˌsɛmiː", "sub": "ˌsʌb", "super": "ˌsuːpɚ", "thermo": "ˌθɝmoʊ", "ultra": "ˌʌltɹə",
    "un": "ˌʌn", "under": "ˌʌndɚ",
}  # fmt: skip
_MIN_STEM_LENGTH = 5


def pronounce_english_word(
    words: Sequence[str], index: int, language: str, part_of_speech: str | None = None
) -> Word | None:
    """Return the citation form of a word, with a homograph resolved by its context.

    Parameters
    ----------
    words
        The words of one sentence, with each punctuation mark as an element.
    index
        Index of the word. Capitals with full stops, such as “U.S.”, are read by letter names.
    language
        `en-US` or `en-GB`.
    part_of_speech
        `noun`, `verb` or `adjective`, to select a homograph's reading regardless of context.

    Returns
    -------
    Word or None
        None if the word has no phones.
    """
    text = words[index]
    accents = (language, DEFAULT_LANGUAGE if language == BRITISH else BRITISH)
    if letters := _LETTERS.fullmatch(text):
        forms = [_spell_letters(letters[1].replace(".", ""), bool(letters[2]), accent) for accent in accents]
        return build_word(text.replace(".", ""), forms, "dictionary")
    if get_readings(text):
        return _build_homograph(text, rank_readings(words, index, part_of_speech), accents)
    if re.search("(?i)in'$", text):
        word = pronounce_english_word(
            [f"{text[:-1]}g" if look_up_word(f"{text[:-1]}g") else text[:-1]], 0, language
        )
        if word and word.phones[-1].ipa == "ŋ" and not is_common_word(text[:-1]):
            return replace(word, text=text, phones=(*word.phones[:-1], PHONES["n"]), variants=(word.phones,))
        return pronounce_english_word([text[:-1]], 0, language)
    listed, british = look_up_word(text), transcribe_word(text, BRITISH)
    listed = [resolved for form in listed for resolved in _resolve_double_stress(form, british)]
    if not listed:
        forms = [form for accent in accents for form in _derive_from_prefix(text, accent)]
        forms += [transcribe_word(text, accent) for accent in accents]
        return build_word(text, forms, "rules") if forms[0] else None
    if language == BRITISH:
        return build_word(text, [british, *listed], "rules") if british else None
    # A form without primary stress is a weak form.
    listed.sort(key=lambda form: not any(stress == 1 for _, stress in form))
    return build_word(text, [*_prefer_rule_form(text, listed), british], "dictionary")


def _prefer_rule_form(text: str, listed: list[Form]) -> list[Form]:
    """Put first the dictionary form that eSpeak agrees with, unless it drops a phone of the first."""
    if len(listed) == 1:
        return listed
    by_rule = [phone for phone, _ in transcribe_word(text.lower(), DEFAULT_LANGUAGE)]

    def is_preferred(form: Form) -> bool:
        is_strong = any(stress == 1 for _, stress in form)
        return is_strong and len(form) >= len(listed[0]) and [phone for phone, _ in form] == by_rule

    return sorted(listed, key=lambda form: not is_preferred(form))


def _resolve_double_stress(form: Form, by_rule: Form) -> list[Form]:
    """Return one form for each primary stress of `form`, starting with the one that eSpeak agrees with."""
    vowel_indices = [index for index, (phone, _) in enumerate(form) if phone.is_vowel]
    primary_indices = [index for index in vowel_indices if form[index][1] == 1]
    if len(primary_indices) < 2:
        return [form]
    rule_stresses = [stress for phone, stress in by_rule if phone.is_vowel]
    agreed = {index for index, stress in zip(vowel_indices, rule_stresses, strict=False) if stress == 1}
    ordered = sorted(primary_indices, key=lambda index: (index not in agreed, -index))
    return [set_primary_stress(form, index) for index in ordered]


def _spell_letters(letters: str, has_s_suffix: bool, language: str) -> Form:
    """Return the letter names, with the primary stress on the last."""
    names = ["zɛd" if (letter, language) == ("Z", BRITISH) else _LETTER_NAMES[letter] for letter in letters]
    ipa = "".join(f"ˌ{name}" for name in names[:-1]) + f"ˈ{names[-1]}"
    if has_s_suffix:
        ipa += "ɪz" if letters[-1] in "HSX" else "s" if letters[-1] == "F" else "z"
    return parse_english_forms(ipa, "", language)[0]


def _derive_from_prefix(text: str, language: str) -> list[Form]:
    """Return the form of a word that is one or more known prefixes and a dictionary word, or no form."""
    for prefix, ipa in _PREFIXES.items():
        stem = text[len(prefix) :]
        if text.lower().startswith(prefix) and len(stem) >= _MIN_STEM_LENGTH:
            listed = look_up_word(stem)
            stems = [transcribe_word(stem, language)] if listed and language == BRITISH else listed
            for form in stems or _derive_from_prefix(stem, language):
                return [parse_english_forms(ipa, "", language)[0] + form]
    return []


def _build_homograph(text: str, ranked: list[tuple[Reading, float]], accents: Sequence[str]) -> Word:
    forms = [[form for accent in accents for form in reading.get_forms(accent)] for reading, _ in ranked]
    for reading_forms in forms:
        for form in reading_forms:
            # The table leaves monosyllables unmarked.
            if not any(stress for _, stress in form):
                form[:] = set_primary_stress(
                    form, next(i for i, (phone, _) in enumerate(form) if phone.is_vowel)
                )
    is_uncertain = ranked[0][1] < CERTAINTY_THRESHOLD
    accepted = [form for reading_forms in (forms if is_uncertain else forms[:1]) for form in reading_forms]
    alternatives = tuple((build_word(text, other, "dictionary"),) for other in forms[1:])
    return replace(
        build_word(text, accepted, "dictionary"), alternatives=alternatives, is_uncertain=is_uncertain
    )
