"""The review schedule: Leitner boxes, computed from the daily counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from glasshead.progress.records import DailyCount, Skill

INTERVALS = (1, 2, 4, 8, 16, 32, 64)
"""Days until the next review, for each box."""
PASS_THRESHOLD = 0.8
_BOX_IF_NEVER_FAILED = 3
_MIN_ANSWERS_TO_PASS = 2
_RECENT_ANSWER_COUNT = 10
_MASTERY_BOX = 2
_MASTERY_DAY_COUNT = 2


@dataclass(frozen=True)
class ReviewState:
    """A learner's history and next review for one contrast and one skill."""

    contrast: str
    skill: Skill
    language: str
    days: tuple[DailyCount, ...]
    box: int
    due: date

    @property
    def accuracy(self) -> float:
        """The fraction correct over the latest days that together hold ten answers."""
        correct_count = total_count = 0
        for day in reversed(self.days):
            correct_count += day.correct_count
            total_count += day.total_count
            if total_count >= _RECENT_ANSWER_COUNT:
                break
        return correct_count / total_count

    @property
    def is_mastered(self) -> bool:
        """Whether it was passed on two days since the last failed day, and has reached the 4-day box."""
        passed_count = 0
        for day in self.days:
            passed_count = 0 if _is_failed(day) else passed_count + (day.total_count >= _MIN_ANSWERS_TO_PASS)
        return self.box >= _MASTERY_BOX and passed_count >= _MASTERY_DAY_COUNT


def _is_failed(day: DailyCount) -> bool:
    return day.correct_count < PASS_THRESHOLD * day.total_count


def _compute_review_state(days: Sequence[DailyCount]) -> ReviewState:
    """A failed day resets the box to 0. A passed day increments it only on or after the due date."""
    box, due = _BOX_IF_NEVER_FAILED - 1, days[0].day
    for count in days:
        if _is_failed(count):
            box = 0
        elif count.total_count >= _MIN_ANSWERS_TO_PASS and count.day >= due:
            box = min(box + 1, len(INTERVALS) - 1)
        elif count is not days[0]:
            continue
        due = count.day + timedelta(INTERVALS[box])
    return ReviewState(days[0].contrast, days[0].skill, days[-1].language, tuple(days), box, due)


def compute_review_states(daily_counts: Iterable[DailyCount]) -> list[ReviewState]:
    """Compute the state of each contrast and skill that has a judged attempt.

    Parameters
    ----------
    daily_counts
        In chronological order within each contrast.

    Returns
    -------
    list of ReviewState
        Sorted by due date, and then by accuracy.
    """
    grouped: dict[tuple[str, Skill], list[DailyCount]] = defaultdict(list)
    for count in daily_counts:
        if count.contrast and count.total_count:
            grouped[count.contrast, count.skill].append(count)
    return sorted(map(_compute_review_state, grouped.values()), key=lambda state: (state.due, state.accuracy))


def get_due_reviews(review_states: Iterable[ReviewState], today: date) -> list[ReviewState]:
    """Return the states that are due on or before `today`, sorted by box and then by accuracy."""
    due_states = (state for state in review_states if state.due <= today)
    return sorted(due_states, key=lambda state: (state.box, state.accuracy))
