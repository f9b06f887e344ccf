"""Lessons assembled from the contrasts and words that are due for review."""

import random
from collections.abc import Sequence
from dataclasses import replace

from glasshead.lessons import Item, Lesson, load_builtin_lessons, load_user_lessons
from glasshead.progress import AttemptRecord, ReviewState
from glasshead.tutoring.drill_stimuli import get_minimal_pairs

REVIEW_LESSON_ID = "review"
_MAX_CONTRAST_COUNT = 4
_PAIRS_PER_CONTRAST = 2


def load_all_lessons() -> list[Lesson]:
    """Return the user's lessons, followed by the built-in ones."""
    return [*load_user_lessons(), *load_builtin_lessons()]


def build_contrast_lesson(
    contrast: str, language: str, lessons: Sequence[Lesson] | None = None
) -> Lesson | None:
    """Return a lesson reduced to its items on one contrast.

    Parameters
    ----------
    contrast
        A `Contrast.key`.
    language
        The language code. Its other accents also match.
    lessons
        The candidates; by default all. One with a trained detector is preferred, then the one with most items.

    Returns
    -------
    Lesson or None
        None if no lesson has the contrast.
    """

    def select_items(lesson: Lesson) -> tuple[Item, ...]:
        return tuple(
            item for item in lesson.items if item.explicit_contrast and item.explicit_contrast.key == contrast
        )

    candidates = [
        lesson
        for lesson in (load_all_lessons() if lessons is None else lessons)
        if lesson.language[:2] == language[:2] and contrast in lesson.contrasts
    ]
    best = max(
        candidates, key=lambda lesson: (bool(lesson.detectors), len(select_items(lesson))), default=None
    )
    return replace(best, items=select_items(best)) if best else None


def build_review_lesson(
    due: Sequence[ReviewState],
    seed: int,
    lessons: Sequence[Lesson] | None = None,
    missed_words: Sequence[AttemptRecord] = (),
) -> Lesson | None:
    """Assemble a lesson from missed words and from two pairs of each of up to four due contrasts.

    Parameters
    ----------
    due
        The contrasts, most urgent first. The first that has a lesson decides the language.
    seed
        Seeds the choice of pairs.
    lessons
        The sources of the items; by default all lessons.
    missed_words
        Attempts whose texts come first, if they are in that language.

    Returns
    -------
    Lesson or None
        None if there is no item.
    """
    lessons = load_all_lessons() if lessons is None else lessons
    sources: list[Lesson] = []
    for state in due:
        source = build_contrast_lesson(state.contrast, state.language, lessons)
        if source and all(_get_languages(source) == _get_languages(other) for other in sources):
            sources.append(source)
        if len(sources) == _MAX_CONTRAST_COUNT:
            break
    word_sources = [_build_word_lesson(attempt, lessons) for attempt in missed_words]
    if not (first := next(iter([*sources, *word_sources]), None)):
        return None
    word_sources = [source for source in word_sources if source.language == first.language]
    rng = random.Random(seed)
    sources = [*word_sources, *(_sample_pairs(source, rng) for source in sources)]
    items: dict[tuple[str, str], Item] = {}
    for source in sources:
        for item in source.items:
            items.setdefault(
                (item.text, item.competitor_text), replace(item, feedback=(*item.feedback, *source.feedback))
            )
    detectors = tuple(dict.fromkeys(detector for source in sources for detector in source.detectors))
    return Lesson(
        REVIEW_LESSON_ID, "Review", tuple(items.values()), *_get_languages(first), detectors=detectors
    )


def _sample_pairs(lesson: Lesson, rng: random.Random) -> Lesson:
    """Return `lesson` reduced to two random pairs, or to four random items if it has no pairs."""
    groups = [pair.words for pair in get_minimal_pairs(lesson)]
    if not groups:
        items = rng.sample(lesson.items, min(2 * _PAIRS_PER_CONTRAST, len(lesson.items)))
        return replace(lesson, items=tuple(items))
    selected = rng.sample(groups, min(_PAIRS_PER_CONTRAST, len(groups)))
    return replace(lesson, items=tuple(item for group in selected for item in group))


def _build_word_lesson(attempt: AttemptRecord, lessons: Sequence[Lesson]) -> Lesson:
    """Return a lesson with only the item of `attempt`, taken from its original lesson if that still exists."""
    for lesson in lessons:
        for item in lesson.items:
            is_same_text = (item.text, item.language) == (attempt.text, attempt.language)
            if is_same_text and (item.competitor.text if item.competitor else "") == attempt.competitor:
                return replace(lesson, items=(item,))
    return Lesson(REVIEW_LESSON_ID, "", (restore_item(attempt),), attempt.language)


def restore_item(attempt: AttemptRecord) -> Item:
    """Return an item with the text and the pronunciation that `attempt` was assessed against."""
    item = Item(attempt.text, attempt.language)
    return item if item.pronunciation.ipa == attempt.phones else replace(item, phones=attempt.phones)


def _get_languages(lesson: Lesson) -> tuple[str, str]:
    return lesson.language, lesson.feedback_language
