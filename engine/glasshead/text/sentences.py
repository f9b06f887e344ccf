"""Splits a long text into sentences that can be said in one recording."""

import re

from glasshead.phones import DEFAULT_LANGUAGE, get_language
from glasshead.text.tokens import Token, clean_text, tokenize

MAX_SENTENCE_WORDS = 24
_MIN_PART_WORDS = 4
_CONJUNCTIONS = frozenset(
    ("and", "but", "or", "because", "which", "that", "when", "while", "so", "if", "who", "where")
)
_TRAILING = re.compile(r"""[.!?…"”’')\]»]*""")
# A line break ends a heading or a list item, unless the line was only wrapped.
_LINE_END = re.compile(
    r"""^(.{1,50}\w)[ \t]*\n(?=[ \t]*(?:[-•*]\s|\d+[.)]\s|[A-ZÅÄÖ]))|\n(?=[ \t]*[-•*]\s)""", re.MULTILINE
)
_BULLET = re.compile(r"^[ \t]*(?:[-•*#]+|\d{1,2}[.)])\s+", re.MULTILINE)


def split_sentences(text: str, language: str = DEFAULT_LANGUAGE) -> list[str]:
    """Split `text` at sentence ends, headings and list items, but not after abbreviations.

    A sentence of more than `MAX_SENTENCE_WORDS` spoken words is split again, at a comma or before a
    conjunction where possible.

    Returns
    -------
    list of str
        The sentences in order, with single spaces and without bullets.

    Raises
    ------
    GlassheadError
        If a word exceeds the length limit.
    """
    text = _LINE_END.sub(lambda match: f"{match[1] or ''}\n\n", "\n".join(clean_text(text).splitlines()))
    text = _BULLET.sub("\n", text)
    tokens = tokenize(text, get_language(language))
    sentences, start, first_index = [], 0, 0
    for index, token in enumerate(tokens):
        continues = re.match(r"""["”’]\s+[a-z]""", text[token.end : token.end + 4])
        if (token.punctuation in (".", "!", "?") and not continues) or index == len(tokens) - 1:
            for part in _split_long_sentence(tokens[first_index : index + 1]):
                trailing = _TRAILING.match(text, part[-1].end)
                end = trailing.end() if trailing and not text[part[-1].end - 1].isspace() else part[-1].end
                sentences.append(" ".join(text[start:end].split()))
                start = end
            first_index = index + 1
    return sentences


def _split_long_sentence(tokens: list[Token]) -> list[list[Token]]:
    parts, start = [], 0
    while True:
        word_count, end = 0, start
        while (
            end < len(tokens)
            and (word_count := word_count + len(tokens[end].readings[0].split())) <= MAX_SENTENCE_WORDS
        ):
            end += 1
        if end == len(tokens):
            return [*parts, tokens[start:]] if start < end else parts
        candidates = range(start + _MIN_PART_WORDS, min(end, len(tokens) - _MIN_PART_WORDS) + 1)
        boundary = max(
            candidates,
            key=lambda index: (
                bool(tokens[index - 1].punctuation),
                tokens[index].readings[0] in _CONJUNCTIONS,
                index,
            ),
            default=max(end, start + 1),
        )
        parts.append(tokens[start:boundary])
        start = boundary
