"""Comparisons of a trial's words: the phones that contrast, and whether a typed response is correct."""

import re
import unicodedata

from glasshead.errors import GlassheadError
from glasshead.experiments.trial_order import Item
from glasshead.lessons.contrast import find_phone_difference
from glasshead.phones import to_ipa
from glasshead.text import pronounce


def describe_contrast(item: Item, language: str) -> str:
    """Return the differing phones of a two-word `item`, such as "/l/ vs /ɹ/", or "" if there are none."""
    if len(item) != 2:
        return ""
    try:
        first, second = (pronounce(stimulus.spoken_text, language).phones for stimulus in item)
    except GlassheadError:
        return ""  # An audio-only recording need not be speech.
    _, first_phones, second_phones = find_phone_difference(first, second)
    return f"/{to_ipa(first_phones)}/ vs /{to_ipa(second_phones)}/" if first_phones or second_phones else ""


def normalize_response(text: str) -> str:
    """Return `text` in lower case, without punctuation and with single spaces."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(re.findall(r"\w+", text))


def is_same_utterance(response: str, expected: str, language: str) -> bool:
    """Return whether the typed `response` is `expected` or a homophone of it in `language`."""
    if normalize_response(response) == normalize_response(expected):
        return True
    try:
        return pronounce(response.lower(), language).phones == pronounce(expected, language).phones
    except GlassheadError:
        return False
