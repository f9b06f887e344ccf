"""Normalization rules for English abbreviations, initialisms, Roman numerals, addresses and signs."""

import re

from glasshead.text.lexicon import look_up_word
from glasshead.text.numbers import parse_roman_numeral, spell_decimal, spell_integer
from glasshead.text.rule_context import TABLES, Rule, RuleContext, join_alternatives
from glasshead.text.tagger import get_tag_frequency, is_common_word

_INITIALISMS, _AMBIGUOUS_INITIALISMS, _ACRONYMS, _NUMBERED_NOUNS, _REGNAL_NAMES = (
    frozenset(TABLES[key].split())
    for key in ("initialisms", "ambiguous_initialisms", "acronyms", "numbered_nouns", "regnal_names")
)
_ADDRESS_SIGNS = {".": "dot", "@": "at", "/": "slash", "-": "dash", "_": "underscore"}
_DOMAINS = "com|org|net|edu|gov|io|info|co|uk|de|fr|se|cn|jp|ca|au"


def _mark_letters(letters: str) -> str:
    """Return `letters` in the form that is pronounced by letter names: “U.S.”."""
    return "".join(f"{letter.upper()}." for letter in letters)


def _expand_entry(expansion: str) -> list[str]:
    return [_mark_letters(expansion) if expansion.isupper() else expansion]


def _read_label(context: RuleContext) -> list[str]:
    is_answer = context["key"] == "no" and context.previous_word.lower() in (
        "said",
        "say",
        "says",
        "is",
        "was",
    )
    return [] if is_answer else [TABLES["labels"][context["key"].lower()]]


def _read_address(context: RuleContext) -> list[str]:
    words = []
    for part in re.findall(r"[^\W\d_]+|\d+|.", re.sub("^https?://|/$", "", context[0])):
        is_letters = part in ("www", "edu", "io") or (
            len(part) <= 2 and part != "co" and not is_common_word(part)
        )
        if part.isdecimal():
            words.append(spell_decimal(part))
        elif part.isalpha():
            words.append(_mark_letters(part) if is_letters or len(part) == 1 else part)
        else:
            words.append(_ADDRESS_SIGNS.get(part, ""))
    return [" ".join(words)]


def _is_name(word: str) -> bool:
    """Return whether `word` can be part of a name: capitalized and not a function word, or an ordinal."""
    function_tags = (
        "PRP",
        "DT",
        "IN",
        "CC",
        "MD",
        "VBZ",
        "VBD",
        "VB",
        "VBP",
        "WRB",
        "WP",
        "PRP$",
        "RB",
        "UH",
        "TO",
    )
    return word[:1].isdigit() or (word[:1].isupper() and get_tag_frequency(word, *function_tags) < 0.6)


def _read_name_abbreviation(context: RuleContext) -> list[str]:
    """Read a title before a name or a suffix after one: “St.” is “saint” or “street”."""
    key, is_dotted = context["name"].lower(), context[0].endswith(".")
    title = TABLES["titles"].get(key) or (TABLES["dotted_titles"].get(key, "") if is_dotted else "")
    suffix = TABLES["name_suffixes"].get(key)
    precedes_name, follows_name = _is_name(context.next_word), _is_name(context.previous_word)
    if context["name"].isupper() and not (context.is_all_capitals or is_dotted):
        return []
    if key in ("mr", "mrs", "ms", "vs", "prof"):
        return [title]
    if title and suffix:
        is_first_word = not re.search(r"\w \S+ $", context.before)
        is_title = (not follows_name and (key == "dr" or bool(context.next_word))) or (
            precedes_name and is_first_word
        )
        return [title, suffix] if is_title else [suffix, title]
    if title and precedes_name:
        return [title]
    return [suffix] if suffix and (follows_name or (is_dotted and key != "co")) else []


def _is_initial(context: RuleContext) -> bool:
    """Return whether a capital and its full stop are a name's initial rather than the end of a sentence."""
    return context.after[2:3] == "." or (context[0] != "I." and _is_name(context.next_word))


def _is_numeral_one(context: RuleContext) -> bool:
    """Return whether “I”, after a numbered noun or a regnal name, is a numeral rather than the pronoun."""
    previous, following = context.previous_word, context.next_word.lower()
    if not previous.istitle():
        return (
            following in ("", "is", "of")
            and previous.lower() in _NUMBERED_NOUNS
            and not context.is_all_capitals
        )
    if following in ("", "is", "has", "of", "and", "in", "to") or context.before.endswith("World War "):
        return True
    starts_phrase = re.search(
        r"(^|[.!?,] |\b(?i:king|queen|pope|emperor|of|by|under|in) )\w+ $", context.before
    )
    return bool(starts_phrase) and get_tag_frequency(following, "VB", "VBP") < 0.4


def _read_roman_numeral(context: RuleContext) -> list[str]:
    numeral, previous = context["numeral"], context.previous_word
    value = parse_roman_numeral(numeral.upper())
    is_numbered, is_regnal = previous.lower() in _NUMBERED_NOUNS, previous.lower() in _REGNAL_NAMES
    if (
        not value
        or (numeral in ("L", "XL", "XXX") and not is_numbered)
        or (numeral.islower() and not is_numbered)
    ):
        return []
    cardinal = spell_integer(value) + context["possessive"]
    ordinal = f"the {spell_integer(value, 'ordinal')}{context['possessive']}"
    if numeral in ("I", "i"):
        is_numeral = (is_numbered or is_regnal) and _is_numeral_one(context)
        return [cardinal if is_numbered else ordinal, numeral] if is_numeral else []
    if is_numbered:
        return [cardinal]
    if is_regnal and previous[0].isupper():
        return [ordinal]
    if len(numeral) == 1 or numeral in ("LI", "LIV", "XI") or (numeral == "IV" and not _is_name(previous)):
        return []
    return [cardinal, ordinal]


def _read_capitals(context: RuleContext) -> list[str]:
    """Read a word in capitals as letters, as an acronym or as an emphasized word."""
    letters, suffix = context["letters"], context["suffix"]
    spelled = _mark_letters(letters) + ("'s" if suffix else "")
    neighbours = [word for word in (context.previous_word, context.next_word) if len(word) > 1]
    is_shouted = (context.is_all_capitals and not suffix) or any(
        word.isupper() and is_common_word(word) and word not in _AMBIGUOUS_INITIALISMS for word in neighbours
    )
    is_isolated = context[0] == context.match.string
    if letters in _ACRONYMS or (
        is_shouted and not is_isolated and is_common_word(letters) and letters not in ("ID", "AI")
    ):
        return []
    if letters in _INITIALISMS:
        return [spelled, context[0]] if is_common_word(letters) else [spelled]
    if letters in _AMBIGUOUS_INITIALISMS:
        is_word = is_isolated or (
            letters in ("AM", "OR") and not re.search(r"(\d|\bthe|\ban) ?$", context.before)
        )
        return [context[0], spelled] if is_word else [spelled, context[0]]
    if look_up_word(letters):
        return [] if len(letters) > 3 or is_shouted or is_common_word(letters) else [spelled, context[0]]
    is_pronounceable = re.fullmatch("([^AEIOUY]{0,2}[AEIOUY]{1,2})+[^AEIOUY]{0,2}", letters)
    if len(letters) > 3 and (
        is_pronounceable or ((len(letters) > 5 or is_shouted) and re.search("[AEIOUY]", letters))
    ):
        return [context[0], spelled]
    return [spelled]


def _read_letter_a(context: RuleContext) -> list[str]:
    """Read “A” as the letter's name where it cannot be the article."""
    following = context.next_word
    if context.after[:1] in ("-", "+", "'") or context.after[:1].isdigit() or context.before[-1:].isdigit():
        return ["A."]
    if not following:
        return []  # A phrase-final article has the same strong form.
    if following.lower() in ("is", "was", "and", "or", "to", "in", "for", "on", "of", "at", "has", "with"):
        return ["A."]
    is_title_case = context.is_all_capitals or (following[0].isupper() and len(following) > 1)
    return ["A.", "a"] if context[0] == "A" and context.previous_word and not is_title_case else []


_ABBREVIATIONS: dict[str, str] = TABLES["abbreviations"]
_NAME_ABBREVIATIONS = {*TABLES["titles"], *TABLES["dotted_titles"], *TABLES["name_suffixes"]}
_RULE_SOURCES = (
    (
        rf"(?ai)(?P<key>{join_alternatives(_ABBREVIATIONS)})(?![\w'])\.?",
        lambda context: _expand_entry(_ABBREVIATIONS[context["key"].lower()]),
    ),
    (
        rf"(?ai)(?P<key>{join_alternatives(TABLES['labels'])})\. ?(?=\d)",
        _read_label,
    ),
    (rf"(?ai)(?P<name>{join_alternatives(_NAME_ABBREVIATIONS)})(?![^\s.,;:!?)])\.?", _read_name_abbreviation),
    (r"(?:[A-Za-z]\.)+[A-Za-z]\b\.?", lambda context: [_mark_letters(context[0].replace(".", ""))]),
    (r"(?P<numeral>[IVXL]+|[ivx]+)(?P<possessive>(?<=\w\w)'s)?(?![\w'])", _read_roman_numeral),
    (r"[A-Z]\.(?= [A-Z](?:\.|[a-z]))", lambda context: [context[0]] if _is_initial(context) else []),
    (r"(?P<letters>[A-Z]{2,8})(?P<suffix>'?s)?(?![^\W\d]|')", _read_capitals),
    (r"[Aa](?![^\W\d]|'[^s])", _read_letter_a),
    (join_alternatives(TABLES["signs"]), lambda context: [TABLES["signs"][context[0]]]),
)
ABBREVIATION_RULES: list[Rule] = [(re.compile(pattern), read) for pattern, read in _RULE_SOURCES]
ADDRESS_RULE: Rule = (
    re.compile(
        rf"(?:https?://)?(?:[\w.+-]{{1,64}}@)?(?:[\w-]{{1,63}}\.){{1,4}}(?:{_DOMAINS})\b(?:/[\w/-]{{0,80}})?"
    ),
    _read_address,
)
