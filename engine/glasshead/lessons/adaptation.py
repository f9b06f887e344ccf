"""A lesson or course adapted to one learner's language and errors."""

import csv
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from glasshead.advice import describe_production
from glasshead.lessons.contrast import Contrast
from glasshead.lessons.library import (
    BUILTIN_DIRECTORY,
    Course,
    get_course,
    is_builtin,
    load_builtin_lessons,
    load_courses,
)
from glasshead.lessons.model import Item, Lesson
from glasshead.messages import FALLBACK_CODE, load_catalog, normalize_feedback_language
from glasshead.phones import Phone

WORD_COUNT = 8
SENTENCE_COUNT = 2
_COMPLETE_PAIR_COUNT = 2


def adapt_lesson(
    lesson: Lesson, *, language: str = FALLBACK_CODE, course_id: str = "", weak_phone: Phone | None = None
) -> Lesson:
    """Return `lesson` as one learner practises it. Its id is unchanged, and no text is pronounced.

    A built-in contrast lesson is reduced to `WORD_COUNT` words and `SENTENCE_COUNT` sentences. If the learner
    lacks only one of its two phones, three quarters of the words have that phone.

    Parameters
    ----------
    language
        As for `localize_lesson`.
    course_id
        The course whose `weak_phones` apply. By default, the general English course.
    weak_phone
        The phone that this learner lacks. It overrides the course's.
    """
    if is_builtin(lesson) and lesson.id in load_courses()["english"].lesson_ids:
        weak_phones = (weak_phone,) if weak_phone else get_course(course_id).weak_phones
        lesson = replace(lesson, items=_select_items(lesson.items, weak_phones))
    return localize_lesson(lesson, language)


def localize_lesson(lesson: Lesson, language: str) -> Lesson:
    """Return `lesson` with its feedback in `language`, a catalog code such as `zh`.

    A built-in lesson also gets a translated title, description and introduction, and its words' meanings.
    A lesson is returned unchanged if its feedback is not in English, or a teacher wrote or recorded any of it.
    """
    code = load_catalog(language).code
    if code == FALLBACK_CODE or not lesson.feedback_language.startswith(FALLBACK_CODE):
        return lesson
    has_own_feedback = lesson.feedback or lesson.sentences or any(item.feedback for item in lesson.items)
    if not is_builtin(lesson) and (has_own_feedback or lesson.introduction):
        return lesson
    lesson = replace(lesson, feedback_language=normalize_feedback_language(code))
    # A generated lesson, such as a review, has no path. A teacher's words may have other senses than ours.
    if lesson.language.startswith("en") and (lesson.path is None or is_builtin(lesson)):
        meanings = _load_meanings(code)
        items = tuple(
            replace(item, translation=item.translation or meanings.get(item.text, ""))
            for item in lesson.items
        )
        lesson = replace(lesson, items=items)
    if not is_builtin(lesson):
        return lesson
    title, description = _load_translations(code, "lessons").get(lesson.id) or _describe_contrast(
        lesson, code
    )
    introduction = description if lesson.introduction else ""
    return replace(lesson, title=title, description=description, introduction=introduction)


def localize_course(course: Course, language: str) -> Course:
    """Return `course` with its title and description in `language`, if they are translated."""
    translation = _load_translations(load_catalog(language).code, "courses").get(course.id)
    return replace(course, title=translation[0], description=translation[1]) if translation else course


def format_contrast(key: str) -> str:
    """Return the contrast with this `Contrast.key` as two words, such as "sheep / ship".

    They are the first pair of its built-in lesson, or otherwise each phone's example word.
    """
    if name := _index_contrast_names().get(key):
        return name
    contrast = Contrast.from_key(key)
    return " / ".join(phone.example for phone in (contrast.target, contrast.error) if phone)


def _select_items(items: Sequence[Item], weak_phones: Sequence[Phone]) -> tuple[Item, ...]:
    """Select from `items`, in which the two words of a pair are adjacent and the most frequent come first."""
    pairs = [(items[index], items[index + 1]) for index in range(0, len(items), 2)]
    # Against a missing phone, the word that has the phone is the difficult one.
    is_weak = [
        item.target in weak_phones or other.target is None for item, other in (pairs[0], pairs[0][::-1])
    ]
    if is_weak == [False, True]:
        pairs = [(second, first) for first, second in pairs]
    word_pairs = [pair for pair in pairs if " " not in pair[0].text]
    complete_count = WORD_COUNT // 2
    if is_weak[0] != is_weak[1]:
        complete_count = max(_COMPLETE_PAIR_COUNT, WORD_COUNT - len(word_pairs))
    words = [item for pair in word_pairs[:complete_count] for item in pair]
    words += [first for first, _ in word_pairs[complete_count:]]
    sentences = [item for pair in pairs if " " in pair[0].text for item in pair]
    return (*words[:WORD_COUNT], *sentences[:SENTENCE_COUNT])


def _describe_contrast(lesson: Lesson, code: str) -> tuple[str, str]:
    """Return a title and a description built from the first pair of the built-in lesson `lesson.id`."""
    pair = next(other for other in load_builtin_lessons() if other.id == lesson.id).items[:2]
    descriptions = [describe_production(item.text, item.target, code) for item in pair if item.target]
    return " / ".join(item.text for item in pair), " ".join(descriptions)


@cache
def _index_contrast_names() -> dict[str, str]:
    names: dict[str, str] = {}
    for course_id in ("english", "swedish"):
        for item in (item for lesson in load_courses()[course_id].lessons for item in lesson.items):
            if item.explicit_contrast and item.competitor_text:
                names.setdefault(item.explicit_contrast.key, f"{item.text} / {item.competitor_text}")
    return names


@cache
def _load_meanings(code: str) -> dict[str, str]:
    with (BUILTIN_DIRECTORY / "meanings.tsv").open(encoding="utf-8", newline="") as file:
        return {row["word"]: row.get(code, "") for row in csv.DictReader(file, delimiter="\t")}


@cache
def _load_translations(code: str, table_name: str) -> dict[str, list[str]]:
    tables = tomllib.loads((BUILTIN_DIRECTORY / "translations.toml").read_text("utf-8"))
    return tables.get(code, {}).get(table_name, {})
