import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, get_language, load_languages, parse_phones, to_ipa
from glasshead.text import MAX_CHARACTERS, align_graphemes, pronounce


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("DON’T", "don't"),
        ("  “Sea-Shells”  ", "sea shells"),
        ("cafe\u0301", "cafe"),
        ("ﬁsh", "fish"),
        ("21st", "twenty first"),
        ("1,000", "one thousand"),
        ("1984", "nineteen eighty four"),
        ("the 1990s", "the nineteen nineties"),
        ("$3.50", "three dollars fifty"),
        ("-2.5%", "minus two point five percent"),
        ("10:05", "ten oh five"),
        ("007", "zero zero seven"),
        ("Dr. Smith & Mr. Jones", "doctor smith and mister jones"),
        ("yes/no", "yes no"),
        ("cat 🐈", "cat"),
    ],
)
def test_text_is_normalized(typed, expected):
    assert pronounce(typed).ipa == pronounce(expected).ipa


@pytest.mark.parametrize(
    "typed", ["/θɪŋk/", "/ˈθɪŋk/", "/TH IH NG K/", "/th ih1 ng k/", "/θ ɪ ŋ k/", "think"]
)
def test_phones_between_slashes(typed):
    assert pronounce(typed).ipa == "θɪŋk"


def test_phones_can_stand_among_words_or_override_a_spelling():
    assert pronounce("I /rɛd/ it").ipa == "aɪ ɹɛd ɪt"
    word = pronounce("read", phones="/ɹɛd/").words[0]
    assert (word.text, to_ipa(word.phones), word.variants) == ("read", "ɹɛd", ())


def test_r_is_a_trill_only_in_swedish():
    assert pronounce("/riːk/", "sv").ipa == "riːk"
    assert pronounce("/riːk/").ipa == "ɹiːk"


def test_a_word_outside_the_dictionary_uses_spelling_rules():
    word = pronounce("Blorfing").words[0]
    assert (to_ipa(word.phones), word.source) == ("blɔɹfɪŋ", "rules")


def test_grammar_selects_among_homographs():
    assert pronounce("Close your lips").ipa.startswith("kloʊz ")
    assert pronounce("we live here").ipa == "wiː lɪv hiːɹ"
    assert pronounce("and").ipa == "ænd"


def test_the_other_accent_is_a_variant():
    assert "hɔːs" in map(to_ipa, pronounce("horse").words[0].variants)
    british = pronounce("horse", "en-GB")
    assert british.ipa == "hɔːs" and "hɔɹs" in map(to_ipa, british.words[0].variants)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "nothing to say"),
        ("?!…", "nothing in it"),
        ("//", "nothing in it"),
        ("你好", "Latin alphabet"),
        ("ʃɪp", "between slashes"),
        ("/θɪŋk", "both sides"),
        ("/TH QQ/", "“QQ”"),
        ("/θ#/", "“#”"),
        ("a" * 101, "limit of 100"),
        ("a " * MAX_CHARACTERS, "limit is 20,000"),
    ],
    ids=lambda value: value[:12],
)
def test_invalid_text_raises_an_error_naming_the_cause(typed, cause):
    with pytest.raises(GlassheadError, match=cause):
        pronounce(typed)


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("thing", "th i ng"),
        ("night", "n igh t"),
        ("box", "b o x x"),
        ("Butter", "B u tt er"),
        ("/tʃoʊk/", "tʃ oʊ k"),
    ],
)
def test_letters_of_each_phone(word, letters):
    spoken_word = pronounce(word).words[0]
    assert " ".join(spoken_word.text[start:end] for start, end in align_graphemes(spoken_word)) == letters


@given(
    st.text(max_size=30) | st.text("abeostAIXSm019 ,.-/'$:éİß²½٣°#@\n", max_size=20),
    st.sampled_from(list(load_languages())),
)
def test_any_text_is_pronounced_or_rejected(text, language):
    with contextlib.suppress(GlassheadError):
        for word in pronounce(text, language).words:
            assert len(word.phones) == len(word.stress) == len(align_graphemes(word)) > 0
            assert all(0 <= start < end <= len(word.text) for start, end in align_graphemes(word))


@given(st.data(), st.sampled_from(["en-US", "en-GB", "sv-SE"]))
def test_spaced_ipa_round_trips(data, language):
    symbols = data.draw(st.lists(st.sampled_from(get_language(language).phones), min_size=1, max_size=8))
    assert [phone for phone, _ in parse_phones(" ".join(symbols), language)[0]] == [
        PHONES[s] for s in symbols
    ]
