"""The phone inventory, its notations and the languages that use it."""

from glasshead.phones.inventory import PHONES, Manner, Phone, Place, RhoticShape, TimedPhone
from glasshead.phones.language import DEFAULT_LANGUAGE, Language, get_language, load_languages
from glasshead.phones.notation import StressedPhone, from_arpabet, parse_phone, parse_phones, scan_ipa, to_ipa

__all__ = [
    "DEFAULT_LANGUAGE",
    "PHONES",
    "Language",
    "Manner",
    "Phone",
    "Place",
    "RhoticShape",
    "StressedPhone",
    "TimedPhone",
    "from_arpabet",
    "get_language",
    "load_languages",
    "parse_phone",
    "parse_phones",
    "scan_ipa",
    "to_ipa",
]
