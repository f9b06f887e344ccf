"""Conversion between IPA or ARPAbet transcriptions and inventory phones."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from glasshead.errors import GlassheadError
from glasshead.phones.inventory import PHONES, Phone
from glasshead.phones.language import DEFAULT_LANGUAGE, get_language

type StressedPhone = tuple[Phone, int]
"""A phone and its stress level: 0 none, 1 primary, 2 secondary."""

_ARPABET = {phone.arpabet: phone for phone in PHONES.values() if phone.arpabet}
_ARPABET |= {"IX": PHONES["ɪ"], "UX": PHONES["uː"], "DX": PHONES["t"], "H": PHONES["h"], "WH": PHONES["w"]}
_UNSTRESSED = {"AH": PHONES["ə"], "ER": PHONES["ɚ"]}
_STRESS_MARKS = {"ˈ": 1, "'": 1, "’": 1, "ˌ": 2}
_LIGATURES = str.maketrans({"ɡ": "g", "ʧ": "tʃ", "ʤ": "dʒ", ":": "ː", "ε": "ɛ", "\u0361": "", "\u035c": ""})
# Consonant length, aspiration, secondary articulation and syllable breaks do not select another phone.
_IGNORED = "ːˑʰʲʷˠ.-‿ʔ"


@cache
def from_arpabet(symbol: str) -> StressedPhone | None:
    """Convert one ARPAbet symbol, in any letter case and with or without a stress digit.

    Returns
    -------
    StressedPhone or None
        None if `symbol` is not ARPAbet.
    """
    match = re.fullmatch(r"([A-Z]+)([012]?)", symbol.upper())
    if not match or match[1] not in _ARPABET:
        return None
    name, digit = match.groups()
    phone = _UNSTRESSED[name] if digit == "0" and name in _UNSTRESSED else _ARPABET[name]
    return phone, int(digit or 0)


@cache
def _build_symbol_table(language_code: str) -> tuple[re.Pattern[str], dict[str, tuple[Phone, ...]]]:
    """Return a longest-match pattern for the language's IPA symbols, and the phones of each symbol."""
    language = get_language(language_code)
    table: dict[str, tuple[Phone, ...]] = {
        ipa: (PHONES[ipa],) for ipa in PHONES if len(ipa) == 1 or ipa.endswith("ː") or ipa in language.phones
    }
    table |= {alias: tuple(PHONES[ipa] for ipa in target.split()) for alias, target in language.ipa.items()}
    longest_first = sorted(table, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) + "|.", re.DOTALL), table


def scan_ipa(
    ipa: str, language: str = DEFAULT_LANGUAGE, *, skip_unknown: bool = False
) -> list[StressedPhone]:
    """Parse an IPA string, ignoring word boundaries.

    Parameters
    ----------
    ipa
        IPA symbols. A stress mark applies to the next vowel.
    language
        Code of the language whose symbol aliases apply.
    skip_unknown
        Drop unknown symbols instead of raising.

    Raises
    ------
    GlassheadError
        If `ipa` contains an unknown symbol and `skip_unknown` is false.
    """
    pattern, table = _build_symbol_table(language)
    phones: list[StressedPhone] = []
    stress = 0
    for symbol in pattern.findall(unicodedata.normalize("NFC", ipa).translate(_LIGATURES)):
        if symbol in table:
            for phone in table[symbol]:
                phones.append((phone, stress if phone.is_vowel else 0))
                stress = 0 if phone.is_vowel else stress
        elif symbol in _STRESS_MARKS:
            stress = _STRESS_MARKS[symbol]
        elif not (skip_unknown or symbol in _IGNORED or symbol.isspace() or unicodedata.combining(symbol)):
            raise GlassheadError(
                f"Phones must be supported IPA or ARPAbet symbols, got “{symbol}” in /{ipa}/."
            )
    return phones


def parse_phones(transcription: str, language: str = DEFAULT_LANGUAGE) -> list[list[StressedPhone]]:
    """Parse a transcription into one list of phones per word.

    Parameters
    ----------
    transcription
        Space-separated ARPAbet (one word), or IPA with spaces between words or between all phones.
    language
        Code of the language whose symbol aliases apply.

    Raises
    ------
    GlassheadError
        If a symbol is unknown.
    """
    tokens = transcription.split()
    arpabet = [from_arpabet(token) for token in tokens]
    # "/b e d/" is IPA and "/b eh d/" is ARPAbet; single lower-case consonants mean the same in both.
    if all(arpabet) and any(len(token) > 1 or token.isupper() for token in tokens):
        return [[symbol for symbol in arpabet if symbol]]
    if transcription.isascii() and transcription.isupper():
        unknown = next(token for token, symbol in zip(tokens, arpabet, strict=True) if not symbol)
        raise GlassheadError(
            f"ARPAbet must be known symbols separated by spaces, as in /TH IH NG K/, got “{unknown}”."
        )
    words = [word for token in tokens if (word := scan_ipa(token, language))]
    if all(len(word) == 1 for word in words):
        return [[word[0] for word in words]] if words else []
    return words


def parse_phone(symbol: str, language: str = DEFAULT_LANGUAGE) -> Phone:
    """Parse one IPA or ARPAbet symbol, with or without slashes or brackets.

    Raises
    ------
    GlassheadError
        If `symbol` is unknown or is not exactly one phone.
    """
    phones = [phone for word in parse_phones(symbol.strip("/[] "), language) for phone, _ in word]
    if len(phones) != 1:
        raise GlassheadError(f"The symbol must be one sound in IPA or ARPAbet, got “{symbol}”.")
    return phones[0]


def to_ipa(phones: Sequence[Phone]) -> str:
    """Concatenate the IPA symbols of `phones`, without stress marks."""
    return "".join(phone.ipa for phone in phones)
