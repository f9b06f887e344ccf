"""A pair of phones that learners confuse."""

from collections.abc import Sequence
from dataclasses import dataclass

from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, Phone

NULL_PHONE_SYMBOL = "∅"
"""Represents a deleted phone, as in heat and eat."""
_ORDER = {ipa: rank for rank, ipa in enumerate([*PHONES, NULL_PHONE_SYMBOL])}


def to_phone_symbol(phone: Phone | None) -> str:
    """Return the IPA of `phone`, or `NULL_PHONE_SYMBOL` for None."""
    return phone.ipa if phone else NULL_PHONE_SYMBOL


def parse_phone_symbol(ipa: str) -> Phone | None:
    """Invert `to_phone_symbol`. Raises GlassheadError for an unknown `ipa`."""
    if ipa not in _ORDER:
        raise GlassheadError(
            f"a phone must be an IPA symbol of the inventory or {NULL_PHONE_SYMBOL}, got “{ipa}”."
        )
    return PHONES.get(ipa)


@dataclass(frozen=True)
class Contrast:
    target: Phone | None
    error: Phone | None
    """The phone produced instead. None, on either side, is a deletion."""

    @classmethod
    def from_key(cls, key: str) -> Contrast:
        """Parse a `key` such as `θ–s`."""
        first, _, second = key.partition("–")
        return cls(parse_phone_symbol(first), parse_phone_symbol(second))

    @classmethod
    def from_minimal_pair(cls, word: Sequence[Phone], competitor: Sequence[Phone]) -> Contrast | None:
        """Return the contrast of two phone sequences, or None unless they differ in exactly one phone."""
        _, word_part, competitor_part = find_phone_difference(word, competitor)
        if len(word_part) > 1 or len(competitor_part) > 1 or not (word_part or competitor_part):
            return None
        return cls(word_part[0] if word_part else None, competitor_part[0] if competitor_part else None)

    def __str__(self) -> str:
        return f"{to_phone_symbol(self.target)}–{to_phone_symbol(self.error)}"

    @property
    def key(self) -> str:
        """The order-independent key, such as `θ–s`, under which progress is stored."""
        return "–".join(
            sorted((to_phone_symbol(self.target), to_phone_symbol(self.error)), key=_ORDER.__getitem__)
        )


def find_phone_difference(
    word: Sequence[Phone], competitor: Sequence[Phone]
) -> tuple[int, Sequence[Phone], Sequence[Phone]]:
    """Return (common prefix length, rest of `word`, rest of `competitor`), without their common suffix."""
    min_length = min(len(word), len(competitor))
    start = next((index for index in range(min_length) if word[index] != competitor[index]), min_length)
    suffix_length = next(
        (index for index in range(min_length - start) if word[-1 - index] != competitor[-1 - index]),
        min_length - start,
    )
    return start, word[start : len(word) - suffix_length], competitor[start : len(competitor) - suffix_length]
