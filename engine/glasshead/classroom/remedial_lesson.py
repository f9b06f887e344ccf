"""Builds a lesson from the contrasts and words that a class gets wrong most often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from glasshead.classroom.exports import ExportedAttempt
from glasshead.classroom.summary import ClassSummary, Score
from glasshead.errors import GlassheadError
from glasshead.lessons import Contrast, Item, Lesson, load_builtin_lessons, load_user_lessons
from glasshead.lessons.editing import validate_item
from glasshead.lessons.library import generate_lesson_id
from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.progress import PASS_THRESHOLD

MAX_CONTRAST_COUNT = 3
ITEMS_PER_CONTRAST = 6


def create_remedial_lesson(summary: ClassSummary) -> Lesson:
    """Return a new, unsaved lesson on the first `MAX_CONTRAST_COUNT` of `summary.weak_contrasts`.

    Each contrast gets `ITEMS_PER_CONTRAST` words: those that most learners missed, then others from the
    installed lessons. All are in the language of the first word.

    Raises
    ------
    GlassheadError
        If no contrast is weak, or no words are available for the weak ones.
    """
    lessons = (*load_builtin_lessons(), *load_user_lessons())
    items: list[Item] = []
    contrasts = []
    for contrast in summary.weak_contrasts:
        installed_items = [
            item
            for lesson in lessons
            for item in lesson.items
            if item.explicit_contrast and item.explicit_contrast.key == contrast
        ]
        previous_count = len(items)
        for item in _iterate_candidates(_rank_missed_words(summary, contrast), installed_items):
            if len(items) == previous_count + ITEMS_PER_CONTRAST:
                break
            if all(item.text != other.text and item.language == other.language for other in items):
                items.append(validate_item(replace(item, image=None, recording=None)))
        if len(items) > previous_count:
            contrasts.append(contrast)
        if len(contrasts) == MAX_CONTRAST_COUNT:
            break
    if not items:
        raise GlassheadError(f"No sound with words to practise is under {PASS_THRESHOLD:.0%} for the class.")
    title = f"Weak sounds, {date.today().isoformat()}"
    description = f"Practises {', '.join(contrasts)}."
    return Lesson(generate_lesson_id(title), title, tuple(items), items[0].language, description=description)


def _rank_missed_words(summary: ClassSummary, contrast: str) -> list[ExportedAttempt]:
    """Return one incorrect attempt for each word, in descending order of the learners who missed the word."""
    examples: dict[str, ExportedAttempt] = {}
    learner_counts: Counter[str] = Counter()
    for row in summary.learners:
        attempts = row.by_contrast.get(contrast, Score()).attempts
        missed = {a.text: a for a in attempts if summary.roster.get_verdict(a) is False}
        examples |= missed
        learner_counts.update(missed.keys())
    return [examples[text] for text, _ in learner_counts.most_common()]


def _iterate_candidates(missed: Sequence[ExportedAttempt], installed_items: Sequence[Item]) -> Iterator[Item]:
    for attempt in islice(missed, 4 * ITEMS_PER_CONTRAST):
        matches = (item for item in installed_items if item.text == attempt.text)
        if item := next((item for item in matches if attempt.language in ("", item.language)), None):
            yield item
            continue
        with suppress(GlassheadError):  # The word came from a lesson whose overrides this machine lacks.
            contrast = Contrast.from_key(attempt.contrast)
            item = Item(
                attempt.text, attempt.language or DEFAULT_LANGUAGE, competitor_text=attempt.competitor
            )
            target = contrast.target
            if (
                target is None
                or target not in item.pronunciation.phones
                or target.ipa == attempt.recognized_phone
            ):
                contrast = Contrast(contrast.error, contrast.target)
            if item.pronunciation.ipa == attempt.phones:
                yield validate_item(replace(item, explicit_contrast=contrast))
    yield from installed_items
