"""The phone inventory: IPA symbols with their articulatory features."""

import csv
from dataclasses import dataclass
from enum import StrEnum
from typing import override

from glasshead.storage.paths import ASSETS


class Manner(StrEnum):
    """Manners of articulation."""

    VOWEL = "vowel"
    RHOTIC_VOWEL = "rhotic vowel"
    STOP = "stop"
    NASAL = "nasal"
    FRICATIVE = "fricative"
    AFFRICATE = "affricate"
    LATERAL = "lateral"
    APPROXIMANT = "approximant"
    TRILL = "trill"


class Place(StrEnum):
    """Places of articulation, from the lips backwards."""

    BILABIAL = "bilabial"
    LABIODENTAL = "labiodental"
    DENTAL = "dental"
    ALVEOLAR = "alveolar"
    POSTALVEOLAR = "postalveolar"
    RETROFLEX = "retroflex"
    ALVEOLOPALATAL = "alveolopalatal"
    PALATAL = "palatal"
    VELAR = "velar"
    UVULAR = "uvular"
    GLOTTAL = "glottal"


class RhoticShape(StrEnum):
    """The two tongue shapes of English r, which sound alike."""

    CURLED = "curled"
    BUNCHED = "bunched"


@dataclass(frozen=True, repr=False)
class Phone:
    """A phone of the inventory, one row of `assets/languages/phones.tsv`."""

    ipa: str
    arpabet: str | None
    like: str | None
    """IPA of the fallback phone, for a phone that the articulatory corpus lacks."""
    manner: Manner
    place: Place | None
    voiced: bool
    height: float | None
    """Vowels and glides: 0 open to 1 close. A diphthong's features are those of its start."""
    backness: float | None
    """Vowels and glides: 0 front to 1 back."""
    rounding: float
    offglide: str | None
    """The vowel that a diphthong glides towards."""
    example: str

    @property
    def is_vowel(self) -> bool:
        return self.place is None

    @property
    def is_rhotic(self) -> bool:
        """True for English r and the vowels that it colours."""
        return self.manner is Manner.RHOTIC_VOWEL or self.ipa == "ɹ"

    @property
    def is_long(self) -> bool:
        return self.ipa.endswith("ː") or self.offglide is not None

    @property
    def is_recorded(self) -> bool:
        """Whether the articulatory corpus has this phone; if not, its target is rule-based."""
        return self.like is None

    @property
    def nearest_recorded(self) -> Phone:
        return PHONES[self.like] if self.like else self

    @override
    def __repr__(self) -> str:
        return f"/{self.ipa}/"


@dataclass(frozen=True)
class TimedPhone:
    """A phone between two times, in seconds. A pause is a gap between two of these."""

    phone: Phone
    start: float
    end: float
    stress: int = 0
    """On vowels: 0 none, 1 primary, 2 secondary."""
    release: float | None = None
    """On stops and affricates: the fraction of the duration at which the audio has the burst, if it has one."""

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def _parse_row(row: dict[str, str]) -> Phone:
    return Phone(
        ipa=row["ipa"],
        arpabet=row["arpabet"] or None,
        like=row["like"] or None,
        manner=Manner(row["manner"]),
        place=Place(row["place"]) if row["place"] else None,
        voiced=row["voiced"] == "1",
        height=float(row["height"]) if row["height"] else None,
        backness=float(row["backness"]) if row["backness"] else None,
        rounding=float(row["rounding"] or 0),
        offglide=row["ends_as"] or None,
        example=row["example"],
    )


with (ASSETS / "languages" / "phones.tsv").open(encoding="utf-8", newline="") as _table:
    PHONES: dict[str, Phone] = {row["ipa"]: _parse_row(row) for row in csv.DictReader(_table, delimiter="\t")}
