import csv
from pathlib import Path

import pytest

from glasshead.errors import GlassheadError
from glasshead.phones import get_language, to_ipa
from glasshead.text import pronounce, select_alternative
from glasshead.text.homographs import get_readings
from glasshead.text.lexicon import read_english_table


def find_word(text, spelling, language="en-US"):
    return next(word for word in pronounce(text, language).words if word.text.lower() == spelling)


def get_accepted(word):
    return [to_ipa(phones) for phones in (word.phones, *word.variants)]


def test_homographs_are_resolved_and_the_expected_reading_is_always_accepted():
    with Path(__file__).with_name("homograph_sentences.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    correct_count = certain_count = 0
    for row in rows:
        words = [word for word in pronounce(row["sentence"]).words if row["expected"] in get_accepted(word)]
        assert words, row
        correct_count += to_ipa(words[0].phones) == row["expected"]
        certain_count += not words[0].is_uncertain
    assert correct_count >= 0.95 * len(rows) and certain_count >= 0.8 * len(rows)


@pytest.mark.parametrize(
    ("text", "spelling", "language", "expected", "rejected"),
    [
        ("They use a map.", "use", "en-US", "juːz", "juːs"),
        ("We will record it.", "record", "en-GB", "ɹɪkɔːd", "ɹɛkɔːd"),
        ("You have read it.", "read", "en-GB", "ɹɛd", "ɹiːd"),
        ("We used to ski.", "used", "en-US", "juːst", "juːzd"),
        ("She has two cats.", "has", "en-US", "hæz", "həz"),
        ("Yes, we can.", "can", "en-US", "kæn", "kən"),
        ("Row A is full.", "a", "en-GB", "eɪ", "ə"),
    ],
)
def test_a_certain_reading_rejects_the_other(text, spelling, language, expected, rejected):
    accepted = get_accepted(find_word(text, spelling, language))
    assert accepted[0] == expected and rejected not in accepted


def test_an_isolated_homograph_accepts_both_readings_until_a_part_of_speech_is_given():
    assert {"ɹɛkɚd", "ɹɪkɔɹd"} <= set(get_accepted(find_word("record", "record")))
    assert find_word("record", "record").alternative_stress_indices
    noun = pronounce("record", part_of_speech="noun").words[0]
    assert get_accepted(noun)[0] == "ɹɛkɚd" and "ɹɪkɔɹd" not in get_accepted(noun)
    assert not noun.alternative_stress_indices
    with pytest.raises(GlassheadError, match="part_of_speech"):
        pronounce("record", part_of_speech="gerund")


@pytest.mark.parametrize("language", ["en-US", "en-GB"])
def test_weak_forms_accept_the_strong_form(language):
    words = pronounce("We can wait for a bus and the ice.", language).words
    assert [word.text for word in words if word.is_weak_form] == ["can", "for", "a", "and"]
    assert {"kən", "kæn"} <= set(get_accepted(words[1])) and not any(words[1].stress)
    assert to_ipa(words[-2].phones) == "ðiː"


@pytest.mark.parametrize(("text", "expected"), [("I read.", "I read"), ("In 1984.", "In one thousand")])
def test_selecting_an_alternative_cycles_through_the_readings(text, expected):
    original = pronounce(text)
    changed = select_alternative(original, 1, 0)
    assert changed.ipa != original.ipa and changed.words[-1].punctuation == "."
    assert " ".join(word.text for word in changed.words).startswith(expected)
    assert select_alternative(changed, 1, 0) == original


@pytest.mark.parametrize("language", ["en-US", "en-GB"])
def test_the_homograph_table_uses_only_the_phones_of_the_accent(language):
    for row in read_english_table("homographs"):
        for reading in get_readings(row["word"]):
            for form in reading.get_forms(language):
                assert {phone.ipa for phone, _ in form} <= set(get_language(language).phones), row
