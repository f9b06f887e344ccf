"""Normalization rules for English dates, times, telephone numbers, money, quantities and plain numbers."""

import re

from glasshead.text.numbers import (
    add_article,
    is_year,
    parse_vulgar_fraction,
    pluralize_number,
    spell_decimal,
    spell_digits,
    spell_fraction,
    spell_integer,
    spell_time,
)
from glasshead.text.rule_context import TABLES, Rule, RuleContext, join_alternatives
from glasshead.text.tagger import get_tag_frequency

_MONTHS: list[str] = TABLES["months"].split()
_UNITS: dict[str, str] = TABLES["units"]
_CASELESS_UNITS = {symbol.lower(): name for symbol, name in _UNITS.items() if len(symbol) > 1}

_MONTH = rf"(?P<month>{'|'.join(_MONTHS)}|(?:Sept|{'|'.join(month[:3] for month in _MONTHS)})\b\.?)(?!\w)"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_LAST_DAY = r"(?:[-–](?P<last_day>3[01]|[12]\d|[1-9])(?:st|nd|rd|th)?)?"
_NUMBER = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)*|(?<![\w.])\.\d+)"
_FRACTION = r"(?:[¼-¾⅐-⅞]|\d\d?[/⁄](?:[2-9]|1[026]|32|100)(?![\d/]))"
_CURRENCY = rf"(?:US|[AC])?(?P<currency>{join_alternatives(TABLES['currencies'])})"
_UNIT = (
    rf"(?:(?i:{join_alternatives(_CASELESS_UNITS)})s?|°\s[CF]"
    rf"|{join_alternatives(key for key in _UNITS if len(key) == 1)}"
    r"|in(?=\.(?! [A-Z])| (?:long|wide|tall|high|thick|deep)\b))"
)
_PERIOD = r"(?P<period>[AaPp])(?:\.[Mm]\b\.?|[Mm]\b)"


def _spell_date(month: str, days: str, *, is_day_first: bool) -> str:
    name = next(name for name in _MONTHS if name.startswith(month[:3]))
    return f"the {days} of {name}" if is_day_first else f"{name} {days}"


def _read_named_date(context: RuleContext) -> list[str]:
    days = " to ".join(
        spell_integer(int(day), "ordinal") for day in (context["day"], context["last_day"]) if day
    )
    if context[0][0].isdigit():
        date = _spell_date(context["month"], days, is_day_first=True)
        return [date.removeprefix("the ") if context.previous_word.lower() == "the" else date]
    dates = [_spell_date(context["month"], article + days, is_day_first=False) for article in ("", "the ")]
    return dates[::-1] if context.is_british else dates


def _read_numeric_date(context: RuleContext) -> list[str]:
    first, second, third = re.split(r"\D", context[0])
    if len(first) == 4:
        year, orders = first, [(int(second), int(third))]
    else:
        year, orders = (
            third,
            [(int(first), int(second)), (int(second), int(first))][:: -1 if context.is_british else 1],
        )
    year_words = spell_integer(int(year), "year") if year[0] != "0" else f"oh {spell_digits(year[1:])}"
    return [
        _spell_date(_MONTHS[month - 1], spell_integer(day, "ordinal"), is_day_first=context.is_british)
        + f" {year_words}"
        for month, day in orders
        if 1 <= month <= 12 and 1 <= day <= 31
    ]


def _read_time(context: RuleContext) -> list[str]:
    hour, minute, period = int(context["hour"]), int(context["minute"] or 0), context["period"]
    if hour > (12 if period else 24):
        return []
    return [spell_time(hour, minute, has_period=bool(period)) + (f" {period.upper()}.M." if period else "")]


def _read_telephone_number(context: RuleContext) -> list[str]:
    digits = "plus " * context[0].startswith("+") + " , ".join(
        map(spell_digits, re.findall(r"\d+", context[0]))
    )
    if bounds := re.fullmatch(r"(\d{3})-([1-9]\d{3})", context[0]):
        as_range = f"{spell_decimal(bounds[1])} to {spell_decimal(bounds[2])}"
        return [as_range, digits] if bounds[1][-1] == bounds[2][-1] == "0" else [digits, as_range]
    return [digits, digits.replace("zero", "oh")]


def _read_identifier(context: RuleContext) -> list[str]:
    keywords = (
        r"\b(call(s|ed|ing)?|dial(s|l?ed)?|ring|extension|(phone|account|card) number|code|pin|zip|flight)"
    )
    if re.search(rf"(?i){keywords}( me| us)?( is| at| on)?:? $", context.before) or context[0] == "911":
        return [spell_digits(context[0]), spell_decimal(context[0])]
    if len(context[0]) == 3 and context.previous_word.lower() in ("room", "route", "highway", "suite"):
        return [
            spell_time(int(context[0][0]), int(context[0][1:]), has_period=True)
            + " hundred" * context[0].endswith("00"),
            spell_decimal(context[0]),
        ]
    return []


def _read_money(context: RuleContext) -> list[str]:
    singular, plural, *subunits = TABLES["currencies"][context["currency"]]
    amount, upper_bound = context["amount"], context["upper_bound"]
    scale = TABLES["scales"].get(context["scale"].strip().lower(), context["scale"].strip())
    integer, _, cents = amount.replace(",", "").partition(".")
    sign = "minus " * bool(context["minus"])
    if subunits and len(cents) == 2 and not (scale or upper_bound):
        subunit = f"{spell_integer(int(cents))} {subunits[int(cents) != 1]}"
        if not integer.strip("0"):
            return [sign + subunit]
        units = f"{sign}{spell_decimal(integer)} {singular if integer == '1' else plural}"
        return [f"{units} {spell_integer(int(cents))}", f"{units} and {subunit}"] if int(cents) else [units]
    number = " to ".join(spell_decimal(bound) for bound in (amount, upper_bound) if bound)
    is_singular = (amount == "1" and not (scale or upper_bound)) or _is_attributive(context)
    return [f"{sign}{number} {scale} {singular if is_singular else plural}"]


def _is_attributive(context: RuleContext) -> bool:
    """Return whether the quantity modifies a noun, as in “a 5 km run”, where its unit is singular."""
    return context.previous_word.lower() in ("a", "an") and bool(context.next_word)


def _spell_unit(symbol: str, *, is_plural: bool) -> str:
    key = symbol.lower().replace("° ", "°")
    name = _UNITS.get(symbol) or _CASELESS_UNITS.get(key) or _CASELESS_UNITS.get(key[:-1], "inch/inches")
    singular, _, plural = name.partition("/")
    return (plural or f"{singular}s") if is_plural else singular


def _spell_amount(amount: str) -> str:
    """Return a decimal, a fraction or a mixed number in words."""
    parts = re.fullmatch(r"(?:(\d+)[ -]?)??(?:([¼-¾⅐-⅞])|(\d\d?)[/⁄](\d+))", amount)
    if not parts:
        return spell_decimal(amount)
    integer, character, *ratio = parts.groups()
    numerator, denominator = (
        parse_vulgar_fraction(character).as_integer_ratio() if character else map(int, ratio)
    )
    fraction = spell_fraction(numerator, denominator, after_integer=bool(integer))
    return f"{spell_decimal(integer)} and {fraction}" if integer else fraction


def _spell_partitive(fraction: str, noun: str) -> str:
    """Return a proper fraction of a unit: “half a cup”, “three quarters of a mile”."""
    return f"{'half' if fraction == 'one half' else f'{fraction} of'} {add_article(noun)}"


def _read_quantity(context: RuleContext) -> list[str]:
    amount, upper_bound, symbol = context["amount"], context["upper_bound"], context["unit"]
    if symbol == "s" and not context["separator"] and amount.endswith("0"):
        return []  # A decade.
    number = "minus " * bool(context["minus"]) + " to ".join(
        _spell_amount(bound) for bound in (amount, upper_bound) if bound
    )
    is_partitive = bool(re.fullmatch(_FRACTION, amount)) and not upper_bound
    is_singular = (
        (amount == "1" and not upper_bound) or context["separator"] == "-" or _is_attributive(context)
    )
    unit = _spell_unit(symbol, is_plural=not (is_singular or is_partitive))
    if power := context["power"] or context["power_prefix"]:
        unit = f"{'cubic' if power[0] in '3³c' else 'square'} {unit}"
    if context["divisor"]:
        unit += f" per {_spell_unit(context['divisor'], is_plural=False)}"
    readings = [_spell_partitive(number, unit) if is_partitive else f"{number} {unit}"]
    if symbol == "m" and not (context["separator"] or power or context["divisor"]):
        readings.append(f"{number} million")
    return readings[::-1] if symbol == "m" and get_tag_frequency(context.next_word, "NNS") > 0.7 else readings


def _read_fraction(context: RuleContext) -> list[str]:
    words, noun = _spell_amount(context["amount"]), context["noun"]
    ratio = re.fullmatch(r"(\d+)/(\d+)", context["amount"])
    if ratio and int(ratio[1]) >= int(ratio[2]):
        pair = [spell_decimal(ratio[1]), spell_decimal(ratio[2])]
        return [f"{separator.join(pair)} {noun}" for separator in (" out of ", " ")][
            :: 1 if ratio[1] == ratio[2] else -1
        ]
    if noun and " and " not in words:
        return [_spell_partitive(words, re.sub("(?<=ch)es$|s$", "", noun))]
    if words == "one half" and context.next_word:
        return ["half", words]
    return [
        f"{words} {noun}",
        *([f"{spell_decimal(ratio[1])} out of {spell_decimal(ratio[2])}"] if ratio else []),
    ]


def _read_height(context: RuleContext) -> list[str]:
    return [f"{spell_decimal(context['feet'])} foot {spell_decimal(context['inches'])}"]


def _read_number(context: RuleContext) -> list[str]:
    number, suffix = context["number"], context["suffix"].lower()
    sign = "minus " * bool(context["minus"])
    if suffix in ("st", "nd", "rd", "th") and "." not in number and len(number) < 16:
        return [spell_integer(int(number.replace(",", "")), "ordinal")]
    readings = [sign + spell_decimal(number) + " thousand" * (suffix == "k")]
    if is_year(number) and not sign:
        is_count = get_tag_frequency(context.next_word, "NNS") > 0.7 and bool(context.next_word)
        follows_year_marker = context.previous_word.lower() in ("in", "the", "since", "by", "until", "of")
        readings.insert(is_count and not follows_year_marker, spell_integer(int(number), "year"))
    return [pluralize_number(readings[0])] if suffix.endswith("s") else readings


def _read_operator(context: RuleContext) -> list[str]:
    """Read a sign between two numbers. A dash or colon is “to”, unless it is part of an equation."""
    if not re.search(r"\d(st|nd|rd|th|%| ?[AaPp]\.?[Mm]\.?)?$", context.before):
        return []
    sign, is_equation = context[0].strip(), bool(re.match(r"[\d\s.+*/x×÷^-]*=", context.after))
    if sign in "-–:" and not (is_equation and sign != ":"):
        return [] if context[0] == ": " else ["to"]
    if sign == "/" and not is_equation:
        return []
    word = TABLES["operators"][sign.replace("–", "-")]
    return [word] if is_equation or sign != "x" else ["by", word]


_MINUS = r"(?P<minus>(?<![^\s(])-)?"
_AMOUNT = rf"(?:(?:\d+[ -]?(?=[¼-¾⅐-⅞])|\d+[ -])?{_FRACTION}|{_NUMBER})"
_RULE_SOURCES = (
    (rf"{_MONTH} {_DAY}{_LAST_DAY}(?![\w:%]|[.,]\d| ?[ap]\.?m\b)", _read_named_date),
    (rf"{_DAY}{_LAST_DAY}(?: of)? {_MONTH}(?! \d\d?\b)", _read_named_date),
    (r"(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d?([.-])\d\d?\1\d{4})(?!\d)", _read_numeric_date),
    (
        rf"(?P<hour>\d\d?)(?::|\.(?=\d\d ?[AaPp]\.?[Mm]\b)|(?= ?[AaPp]))(?P<minute>[0-5]\d)?"
        rf"(?: ?{_PERIOD}|(?<=:\d\d)(?!\d))",
        _read_time,
    ),
    (
        r"(?:\+\d{1,3}(?:[ -]\(?\d{2,5}\)?){2,5}|(?:1-)?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-.]\d{4}|\d{3}-\d{4}"
        r"|0\d{2,4}(?: \d{3,6}){1,2})(?!\d)",
        _read_telephone_number,
    ),
    (r"\d{3,}(?![\w%]|[.,]\d)", _read_identifier),
    (
        rf"{_MINUS}{_CURRENCY} ?(?P<amount>{_NUMBER})(?:[-–](?P=currency)?(?P<upper_bound>{_NUMBER}))?"
        rf"(?P<scale>(?i:{join_alternatives(TABLES['scales'])}| (?:thousand|[mb]illion|trillion|bn))\b)?",
        _read_money,
    ),
    (rf"{_MINUS}(?P<amount>{_NUMBER})(?P<upper_bound>)(?P<scale>) ?{_CURRENCY}(?!\d)", _read_money),
    (r"""(?P<feet>[1-8])['′] ?(?P<inches>1[01]|\d)(?!\d)["″”]?""", _read_height),
    (
        rf"{_MINUS}(?P<amount>{_AMOUNT})(?: ?[-–] ?(?P<upper_bound>{_AMOUNT}))?(?P<separator>[ \u00a0-]?)"
        rf"(?:(?P<power_prefix>sq|cu\b)\.? ?)?(?P<unit>{_UNIT})(?P<power>(?<=[a-z])[23²³])?(?:/(?P<divisor>{_UNIT}))?"
        r"(?![\w']|-\w|\.\w\.)(?:\.(?= [a-z\d]))?",
        _read_quantity,
    ),
    (
        rf"(?P<amount>(?:\d+[ -]?(?=[¼-¾⅐-⅞])|\d+[ -])?{_FRACTION})"
        rf"(?: (?P<noun>{join_alternatives(TABLES['measure_nouns'].split())})\b)?",
        _read_fraction,
    ),
    (r"\s?[-–:x*/<>^]\s?(?=[$£€]?\d)", _read_operator),
    (r"#(?=\d)", lambda _: ["number"]),
    (r"~(?=\d)", lambda _: ["about"]),
    (rf"{_MINUS}(?P<number>{_NUMBER})(?P<suffix>(?i:st|nd|rd|th|'?s)\b|k\b)?", _read_number),
)
NUMERIC_RULES: list[Rule] = [(re.compile(pattern), read) for pattern, read in _RULE_SOURCES]
