"""Splits text into tokens and sentences. English numbers, signs and abbreviations are expanded to words."""

import re
import unicodedata
from dataclasses import dataclass, replace

from glasshead.errors import GlassheadError
from glasshead.phones import Language
from glasshead.text.abbreviation_rules import ABBREVIATION_RULES, ADDRESS_RULE
from glasshead.text.numeric_rules import NUMERIC_RULES
from glasshead.text.rule_context import RuleContext

MAX_WORD_LETTERS = 100

_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200c\u200d\ufeff")
# One character for one, so that offsets stay valid.
_TYPOGRAPHY = str.maketrans("’‘ʼ`´‐‑−\u00a0\u202f。，！？", "'''''---  .,!?")
_LETTERS = r"(?:[^\W\d_²³¼-¾⅐-⅞]|[\u0300-\u036f])+"
_PHONES = re.compile(r"(?<![\w/])/(?! \d)(?P<phones>[^/\n]*)/(?!\w)")
_WORD = re.compile(rf"{_LETTERS}(?:['-]{_LETTERS})*(?:(?<=in)'(?!\w))?")
_FOREIGN_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*|[&%+=@°]")
_PAUSE = re.compile(r"[.,;:!?…—–]|\s-+\s|\n\s*\n")
_RUN = re.compile(r"\w+(?:['-]\w+)*")
_NEW_SENTENCE = re.compile(
    r"""["”')\]]*(?:\s*\Z|[ \t]*\n|\s+["“(]?"""
    r"(?:The|An?|I|He|She|It|We|You|They|This|That|There|Then|But|And|So|In|My|Our|What|How|Why|Please)\b)"
)
_RULES = [ADDRESS_RULE, *NUMERIC_RULES, *ABBREVIATION_RULES]


@dataclass(frozen=True)
class Token:
    """A word, a run of typed phones, or an expression that is read as several words."""

    readings: tuple[str, ...]
    """Space-separated words, likeliest first. “U.S.” is read by letter names, and “,” is a pause."""
    end: int
    """Offset after the token and its punctuation, in the result of `clean_text`."""
    is_phones: bool = False
    is_expanded: bool = False
    punctuation: str = ""


def clean_text(text: str) -> str:
    """Return `text` in NFC, without zero-width characters and soft hyphens."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def tokenize(text: str, language: Language) -> list[Token]:
    """Split `text` into tokens. Characters that have no reading are skipped.

    Raises
    ------
    GlassheadError
        If a word or number is longer than `MAX_WORD_LETTERS`.
    """
    text = clean_text(text).translate(_TYPOGRAPHY)
    if run := next((run for run in _RUN.finditer(text) if len(run[0]) > MAX_WORD_LETTERS), None):
        raise GlassheadError(f"The word “{run[0][:20]}…” exceeds the limit of {MAX_WORD_LETTERS} letters.")
    tokens: list[Token] = []
    position, is_all_capitals = 0, text.isupper()
    while position < len(text):
        if token := _match_token(text, position, language, is_all_capitals):
            tokens.append(token)
            position = token.end
        elif pause := _PAUSE.match(text, position):
            position = pause.end()
            mark = pause[0] if pause[0] in ".!?" else "." if "\n" in pause[0] else ","
            if tokens:
                # A question mark or a comma overrides the full stop of an abbreviation.
                previous = tokens[-1].punctuation
                mark = (
                    mark
                    if not previous or (previous == "," and "\n" in pause[0]) or mark == "?"
                    else previous
                )
                tokens[-1] = replace(tokens[-1], punctuation=mark, end=position)
        else:
            position += 1
    return tokens


def _match_token(text: str, position: int, language: Language, is_all_capitals: bool) -> Token | None:
    if text[position].isspace() and not text[position - 1].isalnum():
        return None
    if match := _PHONES.match(text, position):
        return Token((match["phones"],), match.end(), is_phones=True)
    for pattern, read in _RULES if language.is_english else ():
        match = pattern.match(text, position)
        if match and (readings := read(RuleContext(match, language.code == "en-GB", is_all_capitals))):
            ends_sentence = match[0].endswith(".") and _NEW_SENTENCE.match(text, match.end())
            unique = tuple(dict.fromkeys(" ".join(reading.split()) for reading in readings))
            return Token(unique, match.end(), is_expanded=True, punctuation="." if ends_sentence else "")
    if match := _WORD.match(text, position):
        word = unicodedata.normalize("NFKC", match[0])
        # The part after a hyphen may be an initialism, as in "anti-US".
        if language.is_english and (capitals := re.search("(?<=[a-z])-[A-Z]{2}", match[0])):
            return Token((word[: capitals.start()],), position + capitals.start())
        return Token((word,), match.end())
    match = None if language.is_english else _FOREIGN_NUMBER.match(text, position)
    return Token((match[0],), match.end()) if match else None
