"""What a learner should practise today: due listening, due speaking and one new lesson."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from glasshead.lessons import Course, Lesson
from glasshead.progress import (
    AttemptRecord,
    ReviewState,
    Skill,
    Store,
    compute_review_states,
    get_due_reviews,
)
from glasshead.tutoring.drill_stimuli import get_minimal_pairs
from glasshead.tutoring.learner import Learner
from glasshead.tutoring.review import REVIEW_LESSON_ID, build_review_lesson, load_all_lessons

_MAX_MISSED_WORD_COUNT = 4


class ActivityKind(Enum):
    LISTENING_REVIEW = auto()
    SPEAKING_REVIEW = auto()
    NEW_LESSON = auto()


_ESTIMATED_MINUTES = {
    ActivityKind.LISTENING_REVIEW: 2,
    ActivityKind.SPEAKING_REVIEW: 3,
    ActivityKind.NEW_LESSON: 5,
}


class Mastery(Enum):
    NEW = auto()
    PRACTISING = auto()
    MASTERED = auto()


@dataclass(frozen=True)
class Activity:
    kind: ActivityKind
    lesson: Lesson


@dataclass(frozen=True)
class DailyPlan:
    today: date
    activities: tuple[Activity, ...]
    """The activities that remain, in order."""
    completed_kinds: frozenset[ActivityKind]
    """The kinds that were completed today."""
    next_lesson: Lesson
    """The lesson of the course to continue with, even after today's is completed."""
    practice_days: frozenset[date]
    mastery: tuple[tuple[Lesson, Mastery], ...]
    """Each lesson of the course, in order."""
    comparison: tuple[AttemptRecord, AttemptRecord] | None
    """The first and the latest recording of one text."""
    is_placement_pending: bool
    """Whether the course has a placement check, and the learner has no judged attempt yet."""

    @property
    def estimated_minutes(self) -> int:
        return sum(_ESTIMATED_MINUTES[activity.kind] for activity in self.activities)

    def find_activity(self, kind: ActivityKind) -> Activity | None:
        """Return the remaining activity of `kind`, if there is one."""
        return next((activity for activity in self.activities if activity.kind is kind), None)


def build_daily_plan(store: Store, learner: Learner) -> DailyPlan:
    """Read the learner's history and plan the rest of the day.

    Each kind of activity is planned at most once a day, so the plan ends even if more contrasts are due.

    Parameters
    ----------
    store
        The history; its clock decides the date.
    learner
        The profile, and the course that supplies new lessons.

    Raises
    ------
    GlassheadError
        If the store cannot be read.
    """
    profile, today = learner.profile, store.get_today()
    daily_counts = store.list_daily_counts(profile)
    states = compute_review_states(daily_counts)
    completions = store.list_completions(profile)
    lesson_days = {entry.lesson_id: entry.day for entry in completions if entry.skill == "say"}
    completed_today = {(entry.lesson_id, entry.skill) for entry in completions if entry.day == today}
    is_completed = {
        ActivityKind.LISTENING_REVIEW: (REVIEW_LESSON_ID, "hear") in completed_today,
        ActivityKind.SPEAKING_REVIEW: (REVIEW_LESSON_ID, "say") in completed_today,
        ActivityKind.NEW_LESSON: any((key, "say") in completed_today for key in learner.course.lesson_ids),
    }
    next_lesson = select_next_lesson(learner.course, states, lesson_days)
    activities = [*build_due_reviews(store, learner), Activity(ActivityKind.NEW_LESSON, next_lesson)]
    return DailyPlan(
        today=today,
        activities=tuple(activity for activity in activities if not is_completed[activity.kind]),
        completed_kinds=frozenset(kind for kind in ActivityKind if is_completed[kind]),
        next_lesson=next_lesson,
        practice_days=frozenset(count.day for count in daily_counts),
        mastery=tuple(
            (lesson, compute_mastery(learner.course, lesson, states, lesson_days))
            for lesson in learner.course.lessons
        ),
        comparison=store.find_first_and_latest(profile),
        is_placement_pending=bool(learner.course.first_language) and not states,
    )


def build_due_reviews(store: Store, learner: Learner) -> list[Activity]:
    """Return the listening review and the speaking review, each if it is due. Speaking includes missed words."""
    today = store.get_today()
    due = get_due_reviews(compute_review_states(store.list_daily_counts(learner.profile)), today)
    missed_words = store.list_missed_words(learner.profile, limit=_MAX_MISSED_WORD_COUNT)
    lessons, seed = load_all_lessons() if due or missed_words else [], today.toordinal()
    activities = []
    listening = build_review_lesson([state for state in due if state.skill == "hear"], seed, lessons)
    if listening and get_minimal_pairs(listening):
        activities.append(Activity(ActivityKind.LISTENING_REVIEW, listening))
    if speaking := build_review_lesson(
        [state for state in due if state.skill == "say"], seed, lessons, missed_words
    ):
        activities.append(Activity(ActivityKind.SPEAKING_REVIEW, speaking))
    return activities


def _select_states(lesson: Lesson, states: Sequence[ReviewState]) -> list[ReviewState]:
    contrasts = lesson.contrasts
    return [
        state for state in states if state.contrast in contrasts and state.language[:2] == lesson.language[:2]
    ]


def select_next_lesson(
    course: Course, states: Sequence[ReviewState], completion_days: dict[str, date]
) -> Lesson:
    """Select the lesson of `course` that the learner needs most.

    Parameters
    ----------
    course
        The lessons. A course for no particular first language is a sequence, and is followed in order.
    states
        The learner's review states. Failed contrasts come first, then untested ones, then passed ones.
    completion_days
        The day of the last completion, by lesson id. After the last lesson, the oldest is repeated.
    """

    def compute_rank(lesson: Lesson) -> tuple[date, int]:
        lesson_states = _select_states(lesson, states) if course.first_language else []
        failed_count = len({state.skill for state in lesson_states if state.box == 0})
        return completion_days.get(lesson.id, date.min), -failed_count if failed_count else bool(
            lesson_states
        )

    return min(course.lessons, key=compute_rank)


def compute_accuracy(lesson: Lesson, states: Sequence[ReviewState], skill: Skill) -> float | None:
    """Return the mean recent accuracy of `skill` on the contrasts of `lesson`, or None if it has no attempts."""
    accuracies = [state.accuracy for state in _select_states(lesson, states) if state.skill == skill]
    return sum(accuracies) / len(accuracies) if accuracies else None


def compute_mastery(
    course: Course, lesson: Lesson, states: Sequence[ReviewState], completed_ids: Collection[str]
) -> Mastery:
    """Return MASTERED if the production of every contrast of `lesson` is, and no perception is failing.

    In a course that is a sequence of steps, a lesson counts as MASTERED once it has been completed.
    """
    if not course.first_language:
        return Mastery.MASTERED if lesson.id in completed_ids else Mastery.NEW
    lesson_states = _select_states(lesson, states)
    mastered = {state.contrast for state in lesson_states if state.skill == "say" and state.is_mastered}
    if mastered and mastered == set(lesson.contrasts) and all(state.box > 0 for state in lesson_states):
        return Mastery.MASTERED
    return Mastery.PRACTISING if lesson_states or lesson.id in completed_ids else Mastery.NEW
