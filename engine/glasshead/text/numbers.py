"""Converts digit strings to English words."""

import re
import unicodedata
from fractions import Fraction

_MAX_CARDINAL_DIGITS = 15
_DENOMINATORS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def spell_integer(number: int, form: str = "cardinal") -> str:
    """Return `number` in words. `form` is `cardinal`, `ordinal` or `year`."""
    from num2words import num2words

    return num2words(number, to=form).replace(",", "").replace("-", " ")


def spell_digits(text: str) -> str:
    """Return the name of each digit in `text`, ignoring other characters."""
    return " ".join(spell_integer(int(digit)) for digit in re.findall(r"\d", text))


def spell_decimal(text: str) -> str:
    """Return a decimal number in words; `text` may have thousands separators and several points."""
    integer, *fractions = text.replace(",", "").split(".")
    if len(integer) > _MAX_CARDINAL_DIGITS or (len(integer) > 1 and integer[0] == "0"):
        words = spell_digits(integer)
    else:
        words = spell_integer(int(integer)) if integer else ""
    return " point ".join([words, *map(spell_digits, fractions)]).strip()


def spell_fraction(numerator: int, denominator: int, *, after_integer: bool = False) -> str:
    """Return a fraction in words. With `after_integer`, a numerator of 1 is an article: “and a half”."""
    ordinal = spell_integer(denominator, "ordinal").removeprefix("one ")
    singular, plural = _DENOMINATORS.get(denominator, (ordinal, f"{ordinal}s"))
    if numerator != 1:
        return f"{spell_integer(numerator)} {plural}"
    return add_article(singular) if after_integer else f"one {singular}"


def parse_vulgar_fraction(character: str) -> Fraction:
    """Return the value of a Unicode fraction such as ½."""
    return Fraction(unicodedata.numeric(character)).limit_denominator(10)


def spell_time(hour: int, minute: int, *, has_period: bool) -> str:
    """Return a clock time in words. `has_period` is true if “a.m.” or “p.m.” follows."""
    if minute == 0:
        suffix = "" if has_period else "o'clock" if 1 <= hour <= 12 else "hundred"
    else:
        suffix = "oh " * (minute < 10) + spell_integer(minute)
    return f"{spell_integer(hour)} {suffix}".strip()


def is_year(text: str) -> bool:
    """Return whether `text` is four digits from 1100 to 2099."""
    return len(text) == 4 and text.isdecimal() and 1100 <= int(text) <= 2099


def pluralize_number(words: str) -> str:
    """Return the plural of a number in words, as in “the nineties”."""
    return re.sub("ys$", "ies", re.sub("x$", "xe", words) + "s")


def add_article(noun: str) -> str:
    """Return `noun` after “a” or “an”."""
    return f"{'an' if re.match('[aeio]|hour', noun) else 'a'} {noun}"


def parse_roman_numeral(text: str) -> int | None:
    """Return the value of an upper-case Roman numeral below 90, or None if `text` is not one."""
    if not text or not re.fullmatch("(XL|L?X{0,3})(IX|IV|V?I{0,3})", text):
        return None
    values = [{"I": 1, "V": 5, "X": 10, "L": 50}[letter] for letter in text]
    return sum(
        -value if value < following else value
        for value, following in zip(values, [*values[1:], 0], strict=True)
    )
