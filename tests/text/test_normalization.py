import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glasshead.text import format_stressed_spelling, format_transcription, pronounce, split_sentences
from glasshead.text.numbers import parse_roman_numeral
from glasshead.text.sentences import MAX_SENTENCE_WORDS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Charles III after World War I", "Charles the third after World War one"),
        ("In class I and John I think", "In class I and John I think"),
        ("Elizabeth I was queen", "Elizabeth the first was queen"),
        ("The part I like", "The part I like"),
        ("1 kg, 2 lbs, a 5 km run", "one kilogram two pounds a five kilometer run"),
        ("-5°C at 90 km/h", "minus five degrees Celsius at ninety kilometers per hour"),
        ("40 m² or 9 sq ft", "forty square meters or nine square feet"),
        ("5 in the morning", "five in the morning"),
        ("$1.5bn, £0.50, 20€", "one point five billion dollars fifty pence twenty euros"),
        ("1 1/2 cups, ¾ cup, 2/3", "one and a half cups three quarters of a cup two thirds"),
        ("1990-1995, 5 - 3 = 2", "nineteen ninety to nineteen ninety five five minus three equals two"),
        ("9am-5:30 p.m.", "nine AM to five thirty PM"),
        ("Dial 999", "Dial nine nine nine"),
        ("1 May, Jan. 3, 2021-03-04", "the first of May January third March fourth twenty twenty one"),
        ("Dr. Lee of Main St. at St. Paul's", "doctor Lee of Main street at saint Paul's"),
        ("See p. 5, e.g. Fig. 2", "See page five for example figure two"),
        ("ann@example.org", "ann at example dot org"),
    ],
)
def test_expressions_are_expanded(text, expected):
    assert " ".join(word.text for word in pronounce(text).words) == expected


def test_numeric_dates_follow_the_accent():
    assert pronounce("3/4/2020").words[0].text == "March"
    assert pronounce("3/4/2020", "en-GB").words[3].text == "April"


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("the US", "en-US", "ðə juːɛs"),
        ("HELP US", "en-US", "hɛlp əs"),
        ("JAYME IS HERE", "en-US", "dʒeɪmiː ɪz hiːɹ"),
        ("say NO", "en-US", "seɪ noʊ"),
        ("NZ", "en-GB", "ɛnzɛd"),
        ("NATO", "en-US", "neɪtoʊ"),
        ("runnin'", "en-US", "ɹʌnɪn"),
        ("synapses", "en-US", "sɪnæpsɪz"),
        ("nanofiber", "en-US", "nænoʊfaɪbɚ"),
        ("someone", "en-GB", "sʌmwʌn"),
        ("schack", "sv-SE", "ɧakː"),
        ("tjock", "sv-SE", "ɕɔkː"),
        ("stationen", "sv-SE", "staɧuːnən"),
        ("svart skjorta", "sv-SE", "svaʈː ɧuːʈa"),
        ("hat hatt", "sv-SE", "hɑːt hatː"),
        ("des enfants", "fr-FR", "deːz ɑfɑ"),
    ],
)
def test_word_pronunciations(text, language, expected):
    assert pronounce(text, language).ipa == expected


@pytest.mark.parametrize("word", ["circulation", "incarnation", "accountability"])
def test_a_word_has_one_primary_stress_and_it_is_not_the_first(word):
    syllables = format_stressed_spelling(pronounce(word).words[0]).split("·")
    assert sum(map(str.isupper, syllables)) == 1 and syllables[0].islower()


@pytest.mark.parametrize(
    ("text", "spelling", "transcription"),
    [
        ("development", "de·VEL·op·ment", "dɪˈvɛləpmənt"),
        ("butter", "BUT·ter", "ˈbʌtɚ"),
        ("cat", "cat", "kæt"),
    ],
)
def test_stress_is_shown_by_syllable(text, spelling, transcription):
    word = pronounce(text).words[0]
    assert (format_stressed_spelling(word), format_transcription(word)) == (spelling, transcription)


def test_roman_numerals():
    assert list(map(parse_roman_numeral, ["IV", "XIX", "XLII", "IIII", "VX"])) == [4, 19, 42, None, None]


def test_sentences_end_at_headings_and_full_stops_but_not_at_abbreviations():
    text = "My Talk\r\nDr. Lee said “Stop.” We left at 5 p.m. It cost\r\n$3.50!\r\n- a point\r\n\r\n“Why?” she asked."
    assert split_sentences(text) == [
        "My Talk", "Dr. Lee said “Stop.”", "We left at 5 p.m.", "It cost $3.50!", "a point", "“Why?” she asked.",
    ]  # fmt: skip


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["cat", "dog,", "and", "bird.", "fish?", "12"]), min_size=1, max_size=70))
def test_splitting_keeps_every_word_and_bounds_the_length(words):
    sentences = split_sentences(" ".join(words))
    assert " ".join(sentences).split() == words
    assert all(len(sentence.split()) <= MAX_SENTENCE_WORDS for sentence in sentences)
