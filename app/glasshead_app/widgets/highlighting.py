"""A text and its pronunciation as rich text, with one phone highlighted."""

import html

from glasshead.text import Pronunciation
from glasshead.tutoring.spelling_hints import find_grapheme_span


def _format_highlight(text: str, colour: str) -> str:
    # Underlined as well, so that the highlight does not depend on colour vision.
    return f'<span style="color:{colour}; text-decoration:underline">{html.escape(text)}</span>'


def highlight_text(pronunciation: Pronunciation, index: int | None, colour: str) -> str:
    """Return the text as HTML, with the letters of the phone at `index` in `colour`; None highlights nothing.

    If the written text does not contain the spoken words, as with “42”, those words are used.
    """
    if index is None:
        return html.escape(pronunciation.text)
    word_index, (start, end) = find_grapheme_span(pronunciation, index)
    text = pronunciation.text
    offsets = _find_word_offsets(pronunciation, text)
    if offsets is None:
        text = " ".join(word.text + word.punctuation for word in pronunciation.words)
        offsets = _find_word_offsets(pronunciation, text) or [0] * len(pronunciation.words)
    if start == end:
        start, end = max(start - 1, 0), max(end, 1)
    start, end = offsets[word_index] + start, offsets[word_index] + end
    return html.escape(text[:start]) + _format_highlight(text[start:end], colour) + html.escape(text[end:])


def _find_word_offsets(pronunciation: Pronunciation, text: str) -> list[int] | None:
    offsets, offset = [], 0
    normalized = text.replace("’", "'")
    for word in pronunciation.words:
        offset = normalized.find(word.text.replace("’", "'"), offset)
        if offset < 0:
            return None
        offsets.append(offset)
        offset += len(word.text)
    return offsets


def highlight_phones(pronunciation: Pronunciation, index: int | None, colour: str) -> str:
    """Return the IPA as HTML, with the phone at `index` in `colour` and polysyllables' stressed vowels in bold."""
    words, phone_index = [], 0
    for word in pronunciation.words:
        has_syllables = sum(phone.is_vowel for phone in word.phones) > 1
        symbols = []
        for ipa, stress in zip(word.display_symbols, word.stress, strict=True):
            symbol = _format_highlight(ipa, colour) if phone_index == index else ipa
            symbols.append(f"<b>{symbol}</b>" if stress == 1 and has_syllables else symbol)
            phone_index += 1
        words.append("".join(symbols))
    return f"/{' '.join(words)}/"
