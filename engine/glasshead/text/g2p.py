"""Grapheme-to-phoneme conversion of any typed text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from glasshead.errors import GlassheadError
from glasshead.phones import DEFAULT_LANGUAGE, Language, get_language, parse_phones, scan_ipa, to_ipa
from glasshead.text.english import pronounce_english_word
from glasshead.text.homographs import PARTS_OF_SPEECH
from glasshead.text.lexicon import look_up_word, transcribe_with_espeak, transcribe_word
from glasshead.text.pronunciation import Pronunciation, Word, build_word
from glasshead.text.swedish import SWEDISH, transcribe_swedish
from glasshead.text.tokens import Token, tokenize
from glasshead.text.weak_forms import apply_sentence_form

MAX_CHARACTERS = 20_000


def pronounce(
    text: str,
    language: str = DEFAULT_LANGUAGE,
    *,
    phones: str | None = None,
    part_of_speech: str | None = None,
) -> Pronunciation:
    """Convert text to words and phones.

    Parameters
    ----------
    text
        Up to 20,000 characters in the Latin alphabet. Anything between slashes is phones, in IPA or ARPAbet.
    language
        Language code or name.
    phones
        Overrides the pronunciation and keeps the spelling: `pronounce("read", phones="/ɹɛd/")`.
    part_of_speech
        `noun`, `verb` or `adjective`: selects the reading of the English homographs that have one.

    Returns
    -------
    Pronunciation
        At least one word. English numbers, signs and abbreviations are expanded to words.

    Raises
    ------
    GlassheadError
        If `text` is too long, has nothing to pronounce or contains an unsupported symbol, or if `language`
        or `part_of_speech` is unknown.
    """
    definition = get_language(language)
    if len(text) > MAX_CHARACTERS:
        raise GlassheadError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    if part_of_speech not in (None, *PARTS_OF_SPEECH):
        raise GlassheadError(
            f"part_of_speech must be one of {', '.join(PARTS_OF_SPEECH)}, got “{part_of_speech}”."
        )
    text = text.strip()
    if not text:
        raise GlassheadError("The text is empty, so there is nothing to say: type a word or a sentence.")
    if text.count("/") == 1 and "/" in (text[0], text[-1]):
        raise GlassheadError(f"Phones must have a slash on both sides, as in /θɪŋk/, got “{text[:40]}”.")
    if phones:
        words = _override_phones(text, phones, definition)
    else:
        sentences = _group_sentences(tokenize(text, definition))
        words = [
            word for tokens in sentences for word in _pronounce_sentence(tokens, definition, part_of_speech)
        ]
    if not words:
        raise GlassheadError(
            f"The text “{text[:40]}” has nothing in it to pronounce; it needs a letter or a digit."
        )
    if definition.code == SWEDISH:
        words = [_mark_long_consonants(word) for word in words]
    return Pronunciation(text, tuple(words), definition.code)


def _override_phones(text: str, phones: str, language: Language) -> list[Word]:
    typed = pronounce(f"/{phones.strip().strip('/[]')}/", language.code).words
    tokens = tokenize(text, language)
    # A hyphenated word may be transcribed as one word or as its parts.
    for separators in (r"[ ,]+", r"[ ,-]+"):
        spellings = []
        for token in tokens:
            *parts, last = [token.readings[0]] if token.is_phones else re.split(separators, token.readings[0])
            spellings += [*((part, "") for part in parts), (last, token.punctuation)]
        if len(spellings) == len(typed):
            return [
                replace(word, text=part, punctuation=mark)
                for word, (part, mark) in zip(typed, spellings, strict=True)
            ]
    form = [pair for word in typed for pair in zip(word.phones, word.stress, strict=True)]
    return [build_word(text, [form], "typed")]


def _group_sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token.punctuation in (".", "!", "?") or end == len(tokens):
            yield tokens[start:end]
            start = end


def _split_reading(reading: str, language: Language) -> list[str]:
    """Split a reading into words, and a hyphenated word that the dictionary lacks into its parts."""
    return [
        part
        for word in reading.split()
        for part in (
            [word] if "-" not in word or (language.is_english and look_up_word(word)) else word.split("-")
        )
        if part
    ]


def _pronounce_sentence(
    tokens: Sequence[Token], language: Language, part_of_speech: str | None
) -> list[Word]:
    # The context holds the first reading of each token and the punctuation.
    context: list[str] = []
    spans = []
    for token in tokens:
        parts = ["word"] if token.is_phones else _split_reading(token.readings[0], language)
        spans.append(range(len(context), len(context) + len(parts)))
        context += [*parts, *token.punctuation.replace("!", ".")]
    words: list[Word] = []
    context_indices: list[int | None] = []
    for token, span in zip(tokens, spans, strict=True):
        if token.is_phones:
            forms = parse_phones(token.readings[0], language.code)
            pairs = [
                (None, build_word(to_ipa([phone for phone, _ in form]), [form], "typed")) for form in forms
            ]
        else:
            pairs = _pronounce_span(context, span, language, part_of_speech)
        if not pairs:
            continue
        first_index = len(words)
        words += [word for _, word in pairs]
        # An expansion keeps its citation forms, except for articles: "ten to fifteen", "half a cup".
        context_indices += [
            index if not token.is_expanded or word.text in ("a", "an", "the", "of", "and") else None
            for index, word in pairs
        ]
        words[-1] = replace(words[-1], punctuation=token.punctuation)
        if len(token.readings) > 1:
            words[first_index:] = _attach_alternatives(words[first_index:], token.readings[1:], language)
    if not language.is_english:
        return words
    for position, (word, index) in enumerate(zip(words, context_indices, strict=True)):
        if index is not None:
            next_word = words[position + 1] if position + 1 < len(words) and not word.punctuation else None
            in_sentence = apply_sentence_form(word, context, index, next_word, language.code)
            words[position] = replace(
                in_sentence,
                alternatives=word.alternatives,
                reading_length=word.reading_length,
                is_uncertain=word.is_uncertain,
            )
    return words


def _pronounce_span(
    context: Sequence[str], span: range, language: Language, part_of_speech: str | None = None
) -> list[tuple[int, Word]]:
    """Return (index, word) for each word of `context` in `span` that has phones."""
    pairs: list[tuple[int, Word]] = []
    for index in span:
        text = context[index]
        if text == ",":
            pairs[-1] = (pairs[-1][0], replace(pairs[-1][1], punctuation=","))
            continue
        _check_script(text)
        if language.is_english:
            word = pronounce_english_word(context, index, language.code, part_of_speech)
        else:
            word = _pronounce_foreign_word(text, context[index + 1 : index + 2], language)
        if word:
            pairs.append((index, word))
    return pairs


def _pronounce_foreign_word(text: str, following: Sequence[str], language: Language) -> Word | None:
    form = transcribe_word(text, language.code)
    if language.code == SWEDISH:
        corrected = transcribe_swedish(text)
        return (
            build_word(text, [corrected], "rules" if corrected == form else "corrected rules")
            if corrected
            else None
        )
    if following and following[0][0].isalpha():
        # A French liaison depends on the next word.
        pair = transcribe_with_espeak(f"{text} {following[0]}", language.espeak).split()
        form = scan_ipa(pair[0], language.code, skip_unknown=True) if len(pair) == 2 else form
    return build_word(text, [form], "rules") if form else None


def _attach_alternatives(words: list[Word], readings: Sequence[str], language: Language) -> list[Word]:
    """Give the first of `words` the other `readings`."""
    alternatives = []
    for reading in readings:
        parts = _split_reading(reading, language)
        alternative = tuple(word for _, word in _pronounce_span(parts, range(len(parts)), language))
        if alternative and [word.phones for word in alternative] != [word.phones for word in words]:
            alternatives.append(alternative)
    if not alternatives:
        return words
    first = replace(words[0], alternatives=tuple(alternatives), reading_length=len(words))
    return [first, *words[1:]]


def _check_script(word: str) -> None:
    if word.isascii():
        return
    if any(letter.isalpha() and "LATIN" not in unicodedata.name(letter, "") for letter in word):
        raise GlassheadError(f"Text must be in the Latin alphabet, got “{word}”; put IPA between slashes.")
    if re.search("[\u0250-\u02af]", word):
        raise GlassheadError(f"“{word}” contains IPA symbols; put it between slashes, as in /{word}/.")


def _mark_long_consonants(word: Word) -> Word:
    """In Swedish, the consonant after a short vowel with primary stress is long."""
    indices = tuple(
        index + 1
        for index, (phone, stress) in enumerate(zip(word.phones[:-1], word.stress, strict=False))
        if stress == 1 and not phone.is_long and not word.phones[index + 1].is_vowel
    )
    return replace(word, long_consonant_indices=indices)
