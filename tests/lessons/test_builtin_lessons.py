import re
from collections import Counter
from dataclasses import replace

import pytest

from glasshead.lessons import (
    Contrast,
    Item,
    adapt_lesson,
    find_lesson,
    format_contrast,
    load_builtin_lessons,
    load_courses,
    load_default_lesson,
    load_lesson,
    localize_course,
    localize_lesson,
)
from glasshead.lessons.contrast import find_phone_difference
from glasshead.phones import PHONES, get_language
from glasshead.text.lexicon import look_up_word

ENGLISH = load_courses()["english"].lessons
# The dictionary gives some of these only one pronunciation.
HOMOGRAPHS = """abuse bass bow close content desert does dove house lead live minute mouth present read record row
sewer sow tear use wind wound"""
# Includes words that are one phone away from an offensive one.
UNSUITABLE_WORDS = """ass beach bitch butt cock come count crap clap damn dick election fag folk fork gay gun hell
jew kill peace piece piss rape sex sheet shit sit six slut suck tit"""


def iterate_pairs(lesson):
    """Yield the two differing words of each pair of words or sentences."""
    for item in lesson.items[::2]:
        words = (re.findall(r"[a-z']+", text.lower()) for text in (item.text, item.competitor_text))
        (pair,) = [pair for pair in zip(*words, strict=True) if pair[0] != pair[1]]
        yield pair


def get_dictionary_forms(word):
    return [[phone for phone, _ in form] for form in look_up_word(word)]


@pytest.mark.parametrize("lesson", ENGLISH, ids=lambda lesson: lesson.id)
def test_every_dictionary_form_of_a_pair_differs_in_just_the_stated_contrast(lesson):
    expected = lesson.items[0].explicit_contrast
    for first, second in iterate_pairs(lesson):
        contrasts = {
            Contrast.from_minimal_pair(form, other_form)
            for form in get_dictionary_forms(first)
            for other_form in get_dictionary_forms(second)
        }
        assert contrasts == {expected}, (first, second)


def test_there_are_thirty_contrasts_and_three_hundred_pairs_in_every_position():
    pairs = {pair for lesson in ENGLISH for pair in iterate_pairs(lesson)}
    position_counts = Counter()
    for first, second in pairs:
        index, _, _ = find_phone_difference(get_dictionary_forms(first)[0], get_dictionary_forms(second)[0])
        position_counts[
            "initial"
            if index == 0
            else "final"
            if index == len(get_dictionary_forms(first)[0]) - 1
            else "medial"
        ] += 1
    assert len({key for lesson in ENGLISH for key in lesson.contrasts}) >= 30
    assert len(pairs) >= 300
    assert min(position_counts[position] for position in ("initial", "medial", "final")) >= 50
    assert all(any(" " in item.text for item in lesson.items) for lesson in ENGLISH)


def test_no_pair_has_a_homograph_or_an_unsuitable_word():
    words = {word for lesson in ENGLISH for pair in iterate_pairs(lesson) for word in pair}
    assert words & {*HOMOGRAPHS.split(), *UNSUITABLE_WORDS.split()} == set()


@pytest.mark.parametrize("lesson", load_builtin_lessons(), ids=lambda lesson: lesson.id)
def test_each_item_has_its_target_and_rejects_its_competitor(lesson):
    assert lesson.path.stem == lesson.id
    for item in lesson.items:
        if item.target:
            assert item.pronunciation.phones[item.target_index] == item.target, item.text
        if item.competitor:
            for word, competitor_word in zip(item.pronunciation.words, item.competitor.words, strict=True):
                assert competitor_word.phones not in word.variants, item.text


def test_wangs_pairs_and_example_words_are_all_there():
    pairs = " ".join(f"{item.text}/{item.competitor_text}" for item in load_default_lesson().items[::2])
    assert pairs == (
        "bat/bet house/horse vine/wine thing/sing they/fay night/might lay/ray buy/boy choke/joke sea/she beer/bear"
    )
    examples = find_lesson("wang-sounds").items
    assert len({item.text for item in examples}) == 45
    assert {item.target.ipa for item in examples} == set(get_language("en-GB").phones) - {"ʊə"}


def test_the_swedish_course_has_engwalls_words_and_contrasts_in_french():
    lessons = load_courses()["swedish"].lessons
    assert (
        " ".join(item.text for item in lessons[0].items)
        == "rik rak kora kir karikerar schack sjuk skick chock"
    )
    table_1 = "ɧ–s ɧ–ʂ ɧ–ɕ ɧ–ʊ ɧ–k ɕ–ʂ øː–oː øː–ɛː eː–iː eː–ɛː ʉː–yː uː–ʉː ɑː–a b–v iː–yː ʏ–ɪ"
    assert {Contrast.from_key(key).key for key in table_1.split()} == {
        lesson.contrasts[0] for lesson in lessons[1:]
    }
    for lesson in lessons:
        assert (lesson.language, lesson.feedback_language) == ("sv-SE", "fr-FR")
        for item in lesson.items:
            assert item.translation
            assert lesson.find_custom_feedback(item, "correction"), item.text
    for item in (item for lesson in lessons[1:] for item in lesson.items):
        assert Contrast.from_minimal_pair(item.pronunciation.phones, item.competitor.phones) == item.contrast


def test_a_correction_is_chosen_by_the_error_that_was_heard():
    lesson = find_lesson("engwall-words")
    corrections = lesson.find_custom_feedback(lesson.items[5], "correction", PHONES["χ"])
    assert "gorge" in corrections[0].text
    assert {feedback.heard for feedback in corrections} == {PHONES["χ"], None}


def test_courses_cover_five_first_languages_and_every_lesson():
    first = {name: load_courses()[name].lessons[0].contrasts[0] for name in ("japanese", "arabic", "spanish")}
    assert first == {"japanese": "l–ɹ", "arabic": "p–b", "spanish": "iː–ɪ"}
    assert all(
        len(load_courses()[name].lessons) >= 12
        for name in ("mandarin", "spanish", "japanese", "french", "arabic")
    )
    course_lesson_ids = {lesson.id for course in load_courses().values() for lesson in course.lessons}
    assert course_lesson_ids == {lesson.id for lesson in load_builtin_lessons()}


def test_listing_lessons_pronounces_nothing(monkeypatch):
    monkeypatch.setattr("glasshead.lessons.model.pronounce_with_overrides", None)
    lesson = load_lesson(find_lesson("th-s").path)
    assert lesson.contrasts == ["θ–s"]
    assert lesson.items[0].target == PHONES["θ"]


def test_a_prompt_falls_back_to_reading_where_an_item_lacks_its_translation():
    lesson = replace(load_default_lesson(), prompt="translation")
    assert lesson.get_prompt(Item("cat", translation="chat")) == "translation"
    assert lesson.get_prompt(Item("cat")) == "read"


@pytest.mark.parametrize("language", ["fr", "zh", "es", "ja", "ar"])
def test_an_adapted_lesson_has_eight_words_with_meanings_and_two_sentences(language):
    for course in load_courses().values():
        for lesson in (lesson for lesson in course.lessons if lesson in ENGLISH):
            adapted = adapt_lesson(lesson, language=language, course_id=course.id)
            words = [item for item in adapted.items if " " not in item.text]
            assert (adapted.id, len(words), len(adapted.items)) == (lesson.id, 8, 10)
            assert all(item.translation for item in words), lesson.id
            assert adapted.feedback_language.startswith(language)


def test_the_words_are_weighted_to_the_phone_that_the_learner_lacks():
    def count_targets(lesson_id, **options):
        return Counter(item.target.ipa for item in adapt_lesson(find_lesson(lesson_id), **options).items[:8])

    assert count_targets("ee-i", course_id="mandarin") == {"ɪ": 6, "iː": 2}
    assert count_targets("ee-i", course_id="mandarin", weak_phone=PHONES["iː"]) == {"iː": 6, "ɪ": 2}
    assert count_targets("l-r", course_id="japanese") == {"l": 4, "ɹ": 4}


@pytest.mark.parametrize("language", ["fr", "zh", "es", "ja", "ar"])
def test_every_english_lesson_and_course_is_translated(language):
    for lesson in load_builtin_lessons():
        if lesson.language.startswith("en"):
            localized = localize_lesson(lesson, language)
            assert localized.title != lesson.title and localized.description != lesson.description
            assert lesson.introduction == "" or localized.introduction != lesson.introduction
            assert " / " not in localized.title or lesson in ENGLISH
    assert all(
        localize_course(course, language) != course
        for course in load_courses().values()
        if course.id != "swedish"
    )


def test_a_lesson_with_a_teachers_feedback_keeps_its_language():
    lesson = replace(load_default_lesson(), path=None, introduction="Hello, class.")
    assert localize_lesson(lesson, "zh") is lesson
    assert localize_lesson(find_lesson("engwall-words"), "zh").feedback_language == "fr-FR"


def test_contrasts_are_named_by_words():
    assert [format_contrast(key) for key in ("iː–ɪ", "d–∅", "p–m")] == [
        "sheep / ship",
        "played / play",
        "pea / might",
    ]


@pytest.mark.parametrize(
    ("text", "target", "heard", "expected"),
    [
        ("said", "ɛ", "iː", "two vowel letters"),
        ("bed", "ɛ", "iː", "letter E"),
        ("bed", "ɛ", "æ", None),
        ("thick", "θ", "t", "no T in it"),
        ("thick", "θ", "s", "never sound like S"),
        ("thick", "θ", "f", None),
    ],
)
def test_a_spelling_note_matches_the_letters_and_the_error(text, target, heard, expected):
    item = Item(text, explicit_target=PHONES[target])
    notes = find_lesson("th-s").find_custom_feedback(item, "spelling", PHONES[heard])
    assert [expected in note.text for note in notes] == ([True] if expected else [])


def test_wangs_pairs_are_minimal_in_their_accent():
    for item in load_default_lesson().items:
        assert Contrast.from_minimal_pair(item.pronunciation.phones, item.competitor.phones) == item.contrast


def test_noun_and_verb_pairs_are_stressed_as_their_part_of_speech():
    for item in find_lesson("noun-verb").items[:8]:
        word = item.pronunciation.words[1]
        stresses = [stress for phone, stress in zip(word.phones, word.stress, strict=True) if phone.is_vowel]
        assert stresses.index(1) == item.text.startswith("to "), item.text


def test_an_unstressed_final_i_is_displayed_short():
    assert [Item(text).pronunciation.words[0].display_symbols[-1] for text in ("very", "agree", "see")] == [
        "i",
        "iː",
        "iː",
    ]
