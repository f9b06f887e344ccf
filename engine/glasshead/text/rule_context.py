"""The types and tables that the English normalization rules share."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from glasshead.storage.paths import ASSETS

ENGLISH_DIRECTORY = ASSETS / "languages" / "english"
TABLES: dict[str, Any] = tomllib.loads((ENGLISH_DIRECTORY / "normalization.toml").read_text("utf-8"))
_WINDOW_LENGTH = 48


@dataclass(frozen=True)
class RuleContext:
    """A rule's match, with the text around it."""

    match: re.Match[str]
    is_british: bool
    is_all_capitals: bool
    """Whether the whole text has no lower-case letter, so that capitals carry no information."""

    def __getitem__(self, group: int | str) -> str:
        return self.match[group] or ""

    @property
    def before(self) -> str:
        return self.match.string[max(self.match.start() - _WINDOW_LENGTH, 0) : self.match.start()]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() : self.match.end() + _WINDOW_LENGTH]

    @property
    def previous_word(self) -> str:
        """The preceding word, or "" if punctuation or nothing precedes the match."""
        word = re.search(r"([\w']+)[ -]$", self.before)
        return word[1] if word else ""

    @property
    def next_word(self) -> str:
        """The following word, or "" if punctuation or nothing follows the match."""
        word = re.match(r"[ -]([\w']+)", self.after)
        return word[1] if word else ""


type Rule = tuple[re.Pattern[str], Callable[[RuleContext], list[str]]]
"""A pattern, and a function that returns the readings of a match, likeliest first, or [] to decline it."""


def join_alternatives(keys: Iterable[str]) -> str:
    """Return a regular expression that matches the longest of `keys`."""
    return "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
