"""How a lesson is run: as a learner's course lesson or review, or under a study's condition."""

from dataclasses import dataclass

from glasshead.lessons import Item, Lesson, is_builtin, load_builtin_lessons, load_courses, localize_lesson
from glasshead.tutoring.teaching import WordPair, select_teaching_pairs

AUTOMATIC_VIEW = "auto"


@dataclass(frozen=True)
class LessonCondition:
    """The experimental manipulation of a lesson. The defaults change nothing."""

    view: str | None = AUTOMATIC_VIEW
    """A view that is fixed for the whole lesson; None for audio only."""
    cues: tuple[str, ...] = ()
    """The names of the cues that are drawn, unless `view` is automatic."""
    has_feedback: bool = True
    """If False, attempts are assessed and stored, but no verdict is shown or spoken."""
    attempts_per_item: int | None = None
    """A fixed number of usable attempts at each item, whatever their verdicts."""
    minutes: float | None = None
    """A duration for which the items are repeated in a cycle."""

    @property
    def shows_tongue(self) -> bool:
        return self.view not in (None, "front")

    @property
    def fixed_attempt_count(self) -> int | None:
        """`attempts_per_item`, or 1 without feedback, since advancing on a pass would reveal the verdict."""
        return self.attempts_per_item or (None if self.has_feedback else 1)


@dataclass(frozen=True)
class LessonPlan:
    teaching_pairs: tuple[WordPair, ...] = ()
    """The pairs of the teaching phase; empty to omit it."""
    requires_mastery: bool = True
    """Whether an item with an error returns later, and counts only if it is then correct at once."""
    pauses_after_sentences: bool = True
    """Whether a passed sentence stays on display, with its word marks, unless the mode is hands-free."""
    reserve_items: tuple[Item, ...] = ()
    """Words that may replace those whose target phone the learner already produces."""
    is_parent_judged: bool = False
    """Whether the session starts with a parent giving the verdicts."""
    condition: LessonCondition = LessonCondition()


def plan_lesson(lesson: Lesson, *, has_teaching: bool) -> LessonPlan:
    """Return the plan for a learner who practises alone. Too slow for the GUI thread.

    Parameters
    ----------
    lesson
        The lesson as the learner gets it.
    has_teaching
        Whether to start with the teaching phase, if the lesson has one contrast.
    """
    is_parent_judged = is_builtin(lesson) and any(
        course.is_parent_judged and lesson.id in course.lesson_ids for course in load_courses().values()
    )
    return LessonPlan(
        select_teaching_pairs(lesson) if has_teaching and not is_parent_judged else (),
        reserve_items=_find_reserve_items(lesson),
        is_parent_judged=is_parent_judged,
    )


def _find_reserve_items(lesson: Lesson) -> tuple[Item, ...]:
    """Return the words of a built-in lesson that adapting it left out. A teacher's lesson has none."""
    source = (
        next((other for other in load_builtin_lessons() if other.id == lesson.id), None)
        if is_builtin(lesson)
        else None
    )
    if source is None:
        return ()
    texts = {item.text for item in lesson.items}
    items = localize_lesson(source, lesson.feedback_language).items
    return tuple(item for item in items if item.text not in texts and " " not in item.text)
