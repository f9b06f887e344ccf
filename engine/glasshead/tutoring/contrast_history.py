"""A learner's results, grouped by contrast."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from glasshead.lessons import Lesson, format_contrast
from glasshead.progress import Profile, ReviewState, Store, compute_review_states
from glasshead.tutoring.review import build_contrast_lesson, load_all_lessons


@dataclass(frozen=True)
class ContrastHistory:
    contrast: str
    """The `Contrast.key`, or an empty string for the attempts that have no contrast."""
    name: str
    """The contrast in words, such as "sheep / ship", or an empty string if `contrast` is."""
    review_states: tuple[ReviewState, ...]
    """One for each skill with a judged attempt, sorted by due date."""
    lesson: Lesson | None
    """The items to practise the contrast with, if a lesson has it."""

    @property
    def due(self) -> date | None:
        return self.review_states[0].due if self.review_states else None


def load_contrast_histories(store: Store, profile: Profile) -> list[ContrastHistory]:
    """Return each contrast that `profile` has attempted.

    Scheduled contrasts come first, by due date; then those without a verdict; then attempts without a contrast.
    """
    daily_counts = store.list_daily_counts(profile)
    states: dict[str, list[ReviewState]] = defaultdict(list)
    for state in compute_review_states(daily_counts):
        states[state.contrast].append(state)
    languages = {count.contrast: count.language for count in daily_counts}
    lessons = load_all_lessons()
    histories = []
    for key in dict.fromkeys([*states, *reversed(languages)]):
        lesson = build_contrast_lesson(key, languages[key], lessons)
        histories.append(ContrastHistory(key, key and format_contrast(key), tuple(states[key]), lesson))
    return histories
