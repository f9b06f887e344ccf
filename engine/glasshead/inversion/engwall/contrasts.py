"""The contrasts between a target and its misarticulations, each with its articulatory measure."""

from collections.abc import Callable
from dataclasses import dataclass

from glasshead.phones import PHONES, Phone, Place

# Target, misarticulations and measure: the legible rows of Engwall's Table 1, then their English counterparts.
_PAIRS = """
    ɧ s C_x, ɧ ʂ C_x, ɧ ɕ C_x, ɧ ʊ C_z, ɧ k C_z, ɧ s ʂ ɕ C_x, ɕ ʂ C_x, øː oː C_x, øː ɛː C_x, eː iː C_z, eː ɛː C_z,
    ʉː yː C_x, uː ʉː C_x, ɑː a C_x, øː ɛː L_x, iː yː L_x, ʏ ɪ L_x, ɑː a L_x, b v L_z, b v L_a,
    s ʃ C_x, θ s C_x, ð z d C_x, ŋ n C_x, k t C_x, ɹ l C_x, t s C_z, iː ɪ C_z, ɛ æ C_z, æ ɑ C_x, uː iː C_x,
    ɔ ɑ L_x, uː iː L_x, w v L_x, p f L_z
"""


@dataclass(frozen=True)
class Contrast:
    name: str
    classes: tuple[frozenset[Phone], ...]
    """The target first, then each misarticulation. The mixture gets one component for each."""
    measure: str


def _parse_pair(entry: str) -> Contrast:
    target, *errors, measure = entry.split()
    classes = tuple(frozenset([PHONES[ipa]]) for ipa in (target, *errors))
    return Contrast(f"{target} – {', '.join(errors)}", classes, measure)


def _select_phones(predicate: Callable[[Phone], bool]) -> frozenset[Phone]:
    return frozenset(filter(predicate, PHONES.values()))


def _select_vowels(feature: str, low: float, high: float) -> frozenset[Phone]:
    return _select_phones(
        lambda phone: phone.is_vowel and not phone.offglide and low <= getattr(phone, feature) <= high
    )


def _select_consonants(*places: Place) -> frozenset[Phone]:
    return _select_phones(lambda phone: phone.place in places)


PAIRS = tuple(_parse_pair(entry) for entry in _PAIRS.split(","))

CLASSES = (
    Contrast(
        "front – back vowels", (_select_vowels("backness", 0, 0.3), _select_vowels("backness", 0.6, 1)), "C_x"
    ),
    Contrast(
        "close – open vowels", (_select_vowels("height", 0.6, 1), _select_vowels("height", 0, 0.5)), "C_z"
    ),
    Contrast(
        "alveolars – velars",
        (_select_consonants(Place.DENTAL, Place.ALVEOLAR), _select_consonants(Place.VELAR)),
        "C_x",
    ),
    Contrast(
        "alveolars – vowels", (_select_consonants(Place.ALVEOLAR), _select_vowels("height", 0, 1)), "C_z"
    ),
    Contrast(
        "rounded – unrounded vowels",
        (_select_vowels("rounding", 0.5, 1), _select_vowels("rounding", 0, 0)),
        "L_x",
    ),
    Contrast(
        "bilabials – labiodentals",
        (_select_consonants(Place.BILABIAL), _select_consonants(Place.LABIODENTAL)),
        "L_z",
    ),
    Contrast(
        "bilabials – vowels", (_select_consonants(Place.BILABIAL), _select_vowels("height", 0, 1)), "L_a"
    ),
)
"""As in the paper's test on all vowels. These have enough tokens in a corpus too small for single pairs."""
