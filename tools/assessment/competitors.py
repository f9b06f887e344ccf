"""Competitors: near-words that a learner might say instead."""

from collections.abc import Sequence

import numpy as np

from glasshead.assessment import CLASSES, get_class_index
from glasshead.phones import from_arpabet
from glasshead.text import Pronunciation, pronounce

_CONFUSED = (
    "IY IH,IH EH,EH AE,EH EY,AE AH,AH AA,AE AA,AH UH,UH UW,AO OW,AH ER,OW AW,AY EY,"
    "P B,T D,K G,F V,S Z,TH DH,CH JH,SH ZH,S SH,S TH,F TH,T TH,D DH,Z DH,V DH,SH CH,JH ZH,JH Y,"
    "L R,L N,R W,V W,B V,P F,F HH,M N,N NG,T K,D G,P T,B D,T CH"
)
CONFUSABLE_PAIRS = [pair.split() for pair in _CONFUSED.split(",")]


def is_vowel(phone: str) -> bool:
    return phone != "#" and from_arpabet(phone)[0].is_vowel


def _is_allowed(phones: list[str], index: int, phone: str) -> bool:
    before, after = ["#", *phones, "#"][index : index + 3 : 2]
    if is_vowel(phone):
        return after not in ("R", "NG", "#")
    if not all(neighbour == "#" or is_vowel(neighbour) for neighbour in (before, after)):
        return index == 0 and after in ("L", "R") and phone in ("P", "B", "K", "G", "F")
    return not (phone in ("W", "Y", "HH", "R") and index) and not (phone == "NG" and after != "#")


def list_near_words(phones: list[str]) -> list[list[str]]:
    """Return, in ARPAbet, every substitution of one confusable phone that English phonotactics allows."""
    return [
        [*phones[:i], other + phone[len(bare) :], *phones[i + 1 :]]
        for i, phone in enumerate(phones)
        if not phone.endswith("0") and (bare := phone.rstrip("12"))
        for pair in CONFUSABLE_PAIRS
        if bare in pair
        for other in pair
        if other != bare and _is_allowed(phones, i, other)
    ]


def substitute_random_phone(phones: list[str], rng: np.random.Generator) -> list[str]:
    options = list_near_words(phones)
    return options[rng.integers(len(options))] if options else phones


def get_arpabet(classes: Sequence[int]) -> list[str]:
    return [CLASSES[column].arpabet for column in classes]


def pronounce_arpabet(phones: Sequence[str]) -> Pronunciation:
    return pronounce(f"/{' '.join(phones)}/")


def get_arpabet_class(symbol: str) -> int:
    return get_class_index(from_arpabet(symbol)[0])
