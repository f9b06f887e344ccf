import re

import pytest

from glasshead.errors import GlassheadError
from glasshead.messages import (
    MessageCatalog,
    list_feedback_languages,
    load_catalog,
    normalize_feedback_language,
)


def test_variants_cycle_and_values_are_inserted_verbatim():
    catalog = load_catalog("en")
    assert len({catalog.format("feedback.accept", variant) for variant in range(100)}) > 2
    assert "{0} <b>" in catalog.format("turn.repeat", text="{0} <b>")


def test_a_missing_key_or_language_falls_back_to_english():
    partial_catalog = MessageCatalog("de", None, {"feedback": {"accept": "Gut!"}})
    english = load_catalog("en")
    assert partial_catalog.format("feedback.accept") == "Gut!"
    assert partial_catalog.format("feedback.repeat") == english.format("feedback.repeat")
    assert partial_catalog.get_table("feedback").keys() == english.get_table("feedback").keys()
    assert load_catalog("sv-SE") == english


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "en-US"), ("EN_gb", "en-GB"), ("fr-CA", "fr-FR"), ("", "en-US")]
)
def test_the_region_selects_the_voice(language, expected):
    assert load_catalog(language).voice_language == expected


def test_an_unknown_feedback_language_is_rejected():
    assert normalize_feedback_language("French") == "fr-FR"
    with pytest.raises(GlassheadError, match="got “de”"):
        normalize_feedback_language("de")


def get_placeholders(message):
    return {
        name
        for text in ([message] if isinstance(message, str) else message)
        for name in re.findall(r"{(\w+)}", text)
    }


@pytest.mark.parametrize("language", list_feedback_languages())
def test_a_translation_uses_only_the_placeholders_of_the_english_message(language):
    english, translated = load_catalog("en").tables, load_catalog(language).tables
    for table_name in ("introduction", "feedback", "turn", "labels", "summary"):
        for name in english[table_name].keys() & translated[table_name].keys():
            assert get_placeholders(translated[table_name][name]) <= get_placeholders(
                english[table_name][name]
            ), name


def test_languages_without_a_voice_say_so_and_arabic_is_right_to_left():
    catalogs = [load_catalog(code) for code in list_feedback_languages()]
    assert {catalog.code for catalog in catalogs if catalog.voice_language is None} == {
        "ar",
        "es",
        "ja",
        "zh",
    }
    assert [catalog.code for catalog in catalogs if catalog.is_right_to_left] == ["ar"]
