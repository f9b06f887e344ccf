"""A class's results by learner, contrast and lesson, and its most frequent substitutions."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from glasshead.classroom.exports import ExportedAttempt
from glasshead.classroom.roster import Learner, Roster
from glasshead.lessons.contrast import NULL_PHONE_SYMBOL
from glasshead.progress import PASS_THRESHOLD, Skill

_EXAMPLE_COUNT = 3


@dataclass(frozen=True)
class AttemptFilter:
    """Selects the attempts that a summary counts."""

    skill: Skill = "say"
    lesson_title: str | None = None
    """None selects every lesson."""
    start_time: float = 0.0
    """The earliest attempt time, in seconds since the epoch."""


@dataclass
class Score:
    """A group of attempts, oldest first, and the counts of the judged ones."""

    attempts: list[ExportedAttempt] = field(default_factory=list)
    correct_count: int = 0
    judged_count: int = 0

    @property
    def accuracy(self) -> float | None:
        """The correct fraction of the judged attempts, or None if there are none."""
        return self.correct_count / self.judged_count if self.judged_count else None

    def add_attempt(self, attempt: ExportedAttempt, is_correct: bool | None) -> None:
        """Append `attempt`, and count it unless `is_correct` is None."""
        self.attempts.append(attempt)
        if is_correct is not None:
            self.correct_count += is_correct
            self.judged_count += 1


@dataclass(frozen=True)
class LearnerSummary:
    learner: Learner
    total: Score
    by_contrast: dict[str, Score]
    """The empty key holds the attempts that practise no particular contrast."""
    by_lesson: dict[str, Score]
    completions: dict[str, date]
    """The first day of completion, by lesson title."""


@dataclass(frozen=True)
class Substitution:
    """A phone error of the class. `NULL_PHONE_SYMBOL` on either side is an insertion or a deletion."""

    expected_phone: str
    produced_phone: str
    attempt_count: int
    learner_count: int
    example_texts: tuple[str, ...]


@dataclass(frozen=True)
class ClassSummary:
    roster: Roster
    learners: tuple[LearnerSummary, ...]
    contrast_accuracies: dict[str, float | None]
    """The mean of the learners' accuracies, lowest first, so that each learner has the same weight."""
    lesson_titles: tuple[str, ...]
    """The lessons that most learners started come first."""
    substitutions: tuple[Substitution, ...]
    """Those that most learners make come first."""

    @property
    def weak_contrasts(self) -> list[str]:
        """The contrasts below `PASS_THRESHOLD`, in descending order of the number of learners below it."""

        def count_weak_learners(contrast: str) -> int:
            scores = (row.by_contrast.get(contrast, Score()) for row in self.learners)
            return sum(score.accuracy is not None and score.accuracy < PASS_THRESHOLD for score in scores)

        contrasts = [
            contrast
            for contrast, accuracy in self.contrast_accuracies.items()
            if contrast and accuracy is not None and accuracy < PASS_THRESHOLD
        ]
        return sorted(contrasts, key=count_weak_learners, reverse=True)


def summarize_class(roster: Roster, attempt_filter: AttemptFilter | None = None) -> ClassSummary:
    """Count the attempts of `roster` that `attempt_filter` selects (by default, all spoken ones).

    The teacher's overrules replace the exported verdicts. Unjudged attempts are listed but not counted.
    """
    selected = attempt_filter or AttemptFilter()
    overruled_ids = {key.partition(" ")[0] for key in roster.overrules}
    rows = []
    error_texts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    error_learners: dict[tuple[str, str], set[str]] = defaultdict(set)
    for learner in roster.learners:
        total, by_contrast, by_lesson = Score(), defaultdict(Score), defaultdict(Score)
        for attempt in learner.attempts:
            if (
                attempt.skill != selected.skill
                or attempt.timestamp < selected.start_time
                or selected.lesson_title not in (None, attempt.lesson_title)
            ):
                continue
            may_be_overruled = (
                overruled_ids and str(attempt.id) in overruled_ids
            )  # Avoids formatting the key.
            is_correct = roster.get_verdict(attempt) if may_be_overruled else attempt.is_correct
            total.add_attempt(attempt, is_correct)
            by_contrast[attempt.contrast].add_attempt(attempt, is_correct)
            by_lesson[attempt.lesson_title].add_attempt(attempt, is_correct)
            if is_correct is False and (phones := _infer_substitution(attempt)):
                error_texts[phones][attempt.text] += 1
                error_learners[phones].add(learner.name)
        completions = {
            title: day
            for (title, skill), day in learner.completions.items()
            if skill == selected.skill and selected.lesson_title in (None, title)
        }
        rows.append(LearnerSummary(learner, total, dict(by_contrast), dict(by_lesson), completions))
    accuracies = {
        contrast: _compute_mean_accuracy(row.by_contrast.get(contrast, Score()) for row in rows)
        for contrast in sorted({contrast for row in rows for contrast in row.by_contrast})
    }
    substitutions = [
        Substitution(
            *phones,
            attempt_count=texts.total(),
            learner_count=len(error_learners[phones]),
            example_texts=tuple(text for text, _ in texts.most_common(_EXAMPLE_COUNT)),
        )
        for phones, texts in error_texts.items()
    ]
    lesson_counts = Counter(title for row in rows for title in row.by_lesson)
    return ClassSummary(
        roster,
        tuple(rows),
        dict(sorted(accuracies.items(), key=lambda item: (not item[0], item[1] is None, item[1] or 0))),
        tuple(sorted(lesson_counts, key=lambda title: (-lesson_counts[title], title))),
        tuple(sorted(substitutions, key=lambda item: (-item.learner_count, -item.attempt_count))),
    )


def _compute_mean_accuracy(scores: Iterable[Score]) -> float | None:
    accuracies = [score.accuracy for score in scores if score.accuracy is not None]
    return statistics.fmean(accuracies) if accuracies else None


def _infer_substitution(attempt: ExportedAttempt) -> tuple[str, str] | None:
    """Return the expected and the produced phone of an incorrect spoken attempt, or None if they are unknown.

    Without an exported expected phone, it is known only if the recognized one belongs to the contrast.
    """
    expected, produced = attempt.expected_phone, attempt.recognized_phone
    if attempt.skill != "say" or produced == "?":
        return None
    if expected:
        return (expected, produced or NULL_PHONE_SYMBOL) if expected != produced else None
    contrast_phones = attempt.contrast.split("–")
    if not produced or len(contrast_phones) != 2 or produced not in contrast_phones:
        return None
    expected = contrast_phones[contrast_phones[0] == produced]
    return (expected, produced) if expected in attempt.phones or expected == NULL_PHONE_SYMBOL else None
