"""The order of a lesson's exercises: failed items return, and known phones give way to weak ones."""

from collections import Counter
from collections.abc import Collection, Iterable

from glasshead.advice.feedback_kinds import Effect
from glasshead.lessons import Item, Lesson
from glasshead.tutoring.exercise import Exercise, Outcome

MAX_VISITS = 2
RETURN_DELAY_VISITS = 2
"""The number of other items between a failed visit and the return."""
_PASSES_TO_KNOW_PHONE = 2


class ExerciseQueue:
    def __init__(self, lesson: Lesson, reserve_items: Iterable[Item] = ()) -> None:
        """`reserve_items` may replace unvisited words whose target phone the learner already produces."""
        self._lesson, self._reserve_items = lesson, list(reserve_items)
        self.exercises = [self._create_exercise(item) for item in lesson.items]

    def find_next(self, current: Exercise | None) -> Exercise | None:
        """Return a returning exercise that is due, else the first open one after `current`, else any returning one."""
        returning = sorted(
            self._filter_by_outcome(Outcome.RETURNING), key=lambda exercise: exercise.due_visit
        )
        if returning and returning[0].due_visit <= self._count_visits() and returning[0] is not current:
            return returning[0]
        start = self.exercises.index(current) + 1 if current in self.exercises else 0
        rotated = self.exercises[start:] + self.exercises[:start]
        open_exercises = [exercise for exercise in rotated if exercise.outcome is Outcome.OPEN]
        return next(iter(open_exercises or sorted(returning, key=lambda exercise: exercise is current)), None)

    def complete_visit(self, exercise: Exercise, effect: Effect, *, requires_mastery: bool) -> None:
        """Set the outcome of `exercise`, whose visit ends with `effect`. `CORRECT` is never revoked.

        With `requires_mastery`, only a visit without an error is `CORRECT`; after another, the item returns once.
        """
        if exercise.outcome is Outcome.CORRECT:
            return
        has_failed_visit = requires_mastery and exercise.error_count > 0
        if has_failed_visit and exercise.visit_count < MAX_VISITS and exercise in self.exercises:
            exercise.outcome = Outcome.RETURNING
            exercise.due_visit = self._count_visits() + RETURN_DELAY_VISITS
        elif effect is Effect.ACCEPT and not has_failed_visit:
            exercise.outcome = Outcome.CORRECT
        elif effect is Effect.SKIP or exercise.total_error_count:
            exercise.outcome = Outcome.SKIPPED
        else:
            exercise.outcome = Outcome.PRACTISED
        if requires_mastery:
            self._replace_known_items()

    def mark_completed(self, texts: Collection[str]) -> None:
        """Set the outcome of the exercises with these `texts` to `CORRECT`."""
        for exercise in self.exercises:
            if exercise.item.text in texts:
                exercise.outcome, exercise.is_revealed = Outcome.CORRECT, True

    def list_hard_exercises(self) -> list[Exercise]:
        """Return the exercises that had an error or were skipped, those with the most errors first."""
        hard = [
            exercise
            for exercise in self.exercises
            if exercise.total_error_count or exercise.outcome is Outcome.SKIPPED
        ]
        return sorted(hard, key=lambda exercise: -exercise.total_error_count)

    def reopen(self, exercises: Iterable[Exercise]) -> None:
        """Reset the outcome and the counts of `exercises`, so that they are presented again."""
        for exercise in exercises:
            exercise.feedback_history.clear()
            exercise.outcome, exercise.is_revealed = Outcome.OPEN, False
            exercise.visit_count = exercise.earlier_error_count = 0

    def _replace_known_items(self) -> None:
        weak_phones = {exercise.item.target for exercise in self.exercises if exercise.total_error_count}
        pass_counts = Counter(exercise.item.target for exercise in self._filter_by_outcome(Outcome.CORRECT))
        for index, exercise in enumerate(self.exercises):
            target = exercise.item.target
            is_known = target and target not in weak_phones and pass_counts[target] >= _PASSES_TO_KNOW_PHONE
            is_unvisited = exercise.outcome is Outcome.OPEN and not exercise.attempts
            candidates = [item for item in self._reserve_items if item.target in weak_phones]
            if is_known and is_unvisited and candidates and len(exercise.item.pronunciation.words) == 1:
                self._reserve_items.remove(candidates[0])
                self.exercises[index] = self._create_exercise(candidates[0])

    def _create_exercise(self, item: Item) -> Exercise:
        return Exercise(item, item, self._lesson.get_prompt(item))

    def _filter_by_outcome(self, outcome: Outcome) -> list[Exercise]:
        return [exercise for exercise in self.exercises if exercise.outcome is outcome]

    def _count_visits(self) -> int:
        return sum(exercise.visit_count for exercise in self.exercises)
