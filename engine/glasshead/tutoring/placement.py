"""The placement check: perception and production of the first contrasts of a course."""

from dataclasses import dataclass
from typing import override

from glasshead.assessment import Judgement
from glasshead.audio import Sound
from glasshead.lessons import Course, Item, Lesson, judge_item
from glasshead.progress import Profile, Store
from glasshead.tutoring.drill import Drill
from glasshead.tutoring.drill_stimuli import Pair, get_minimal_pairs

MAX_LESSON_COUNT = 8
_TRIALS_PER_LESSON = 3


@dataclass(frozen=True)
class PlacementResult:
    """The result for one lesson. A skill is None if it was not tested, or the assessment was unsure."""

    lesson: Lesson
    can_perceive: bool | None
    can_produce: bool | None

    @property
    def priority(self) -> int:
        """The number of failed skills, from 0 to 2."""
        return (self.can_perceive is False) + (self.can_produce is False)


def _get_word_pairs(lesson: Lesson) -> list[Pair]:
    return [pair for pair in get_minimal_pairs(lesson) if " " not in pair.words[0].text]


def select_placement_lessons(course: Course) -> list[Lesson]:
    """Return the first eight lessons of a first-language course that have three pairs of single words.

    Other courses are sequences, which begin at their first lesson, so the result is empty for them.
    """
    lessons = course.lessons if course.first_language else []
    return [lesson for lesson in lessons if len(_get_word_pairs(lesson)) >= _TRIALS_PER_LESSON][
        :MAX_LESSON_COUNT
    ]


class Placement(Drill):
    """Three listening trials for each lesson, followed by both words of one pair to read aloud.

    The number of trials is fixed. The answers are stored as ordinary attempts, which starts the schedule.
    """

    mode = "placement"
    repeats_missed_trials = False

    def __init__(self, store: Store, profile: Profile, course: Course, seed: int | None = None) -> None:
        self.lessons = select_placement_lessons(course)
        self._production_pairs = [_get_word_pairs(lesson)[0] for lesson in self.lessons]
        # The words of a pair are separated, so that the first does not prime the second.
        self.production_items = [pair.words[index] for index in (0, 1) for pair in self._production_pairs]
        self._production_results: dict[Item, bool | None] = {}
        super().__init__(store, profile, Lesson("placement", "Placement check", ()), seed)

    @override
    def _select_pairs(self) -> list[Pair]:
        pairs = [
            pair
            for lesson in self.lessons
            for pair in self._rng.sample(_get_word_pairs(lesson), _TRIALS_PER_LESSON)
        ]
        self._rng.shuffle(pairs)
        return pairs

    @property
    def next_production_item(self) -> Item | None:
        """The first of `production_items` without a usable recording, or None."""
        return next((item for item in self.production_items if item not in self._production_results), None)

    def assess_recording(self, item: Item, recording: Sound) -> Judgement:
        """Assess a recording of one of `production_items`, and store it unless it is unusable."""
        lesson = next(pair.lesson for pair in self._production_pairs if item in pair.words)
        judgement = judge_item(lesson, item, recording)
        if judgement.verdict != "unusable":
            # An error in another phone of the word is no evidence about this contrast.
            is_other_error = judgement.verdict == "error" and judgement.closer_to == "text"
            verdict = "unsure" if is_other_error else judgement.verdict
            self._production_results[item] = {"correct": True, "error": False}.get(verdict)
            self.store.add_attempt(self._ensure_session(), item, verdict, take=recording)
        return judgement

    def get_results(self) -> list[PlacementResult]:
        """Return a result for each lesson, sorted by priority and then in the course's order."""
        results = []
        for pair in self._production_pairs:
            perceived = [answer.is_correct for answer in self.answers if answer.pair.lesson is pair.lesson]
            produced = {self._production_results.get(item) for item in pair.words}
            # Both words must be correct: a learner who merges the two phones still produces one of them.
            can_produce = False if False in produced else True if produced == {True} else None
            results.append(PlacementResult(pair.lesson, all(perceived) if perceived else None, can_produce))
        return sorted(results, key=lambda result: -result.priority)
