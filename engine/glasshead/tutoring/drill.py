"""The listening drill: two-alternative identification of the words of minimal pairs."""

import random
import threading
from collections import deque
from dataclasses import dataclass, field

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.lessons import Item, Lesson
from glasshead.progress import PASS_THRESHOLD, Profile, SessionRecord, Store
from glasshead.progress.records import DRILL_FINISHED
from glasshead.tutoring.drill_stimuli import Pair, get_minimal_pairs, synthesize_pairs
from glasshead.voice import Speech

MAX_TRIAL_COUNT = 16
_MAX_TRIALS_PER_PAIR = 4
_PREFETCH_COUNT = 3


@dataclass
class _PlannedTrial:
    pair: Pair
    target_index: int
    voice_offset: int
    speeches: tuple[Speech, Speech] | None = None
    synthesis_lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class Trial:
    pair: Pair
    target_index: int
    """The index in `pair.words` of the word that is played."""
    speeches: tuple[Speech, Speech]
    voice_offset: int
    """The argument of `synthesize_pairs` that selected the voice."""

    @property
    def item(self) -> Item:
        """The word that is played."""
        return self.pair.words[self.target_index]


@dataclass(frozen=True)
class Answer:
    pair: Pair
    item: Item
    voice: str
    is_correct: bool


def require_minimal_pairs(lesson: Lesson) -> list[Pair]:
    """Return the minimal pairs of `lesson`, or raise `GlassheadError` if it has none."""
    if pairs := get_minimal_pairs(lesson):
        return pairs
    raise GlassheadError(f"A listening drill needs minimal pairs, and “{lesson.title}” has no pairs.")


class Drill:
    """The trials and answers of one drill. A missed pair is repeated once at the end, in the next voice.

    `get_next_trial`, `prefetch_trials` and the `save_` methods block, and may run on separate threads.

    Parameters
    ----------
    store, profile
        Where the answers are stored.
    lesson
        The source of the minimal pairs.
    seed
        Seeds the order of the trials and the choice of words.

    Raises
    ------
    GlassheadError
        If `lesson` has no minimal pair.
    """

    mode = "listening"
    repeats_missed_trials = True

    def __init__(self, store: Store, profile: Profile, lesson: Lesson, seed: int | None = None) -> None:
        self.store, self.profile, self.lesson = store, profile, lesson
        self.answers: list[Answer] = []
        self._rng = random.Random(seed)
        # Each target is drawn independently: in a balanced list, the last answers would be predictable.
        self._queue = deque(
            _PlannedTrial(pair, self._rng.randrange(2), index)
            for index, pair in enumerate(self._select_pairs())
        )
        self._planned_count = len(self._queue)
        self._rejected_pairs: list[Pair] = []
        self._session: SessionRecord | None = None
        self._session_lock = threading.Lock()

    def _select_pairs(self) -> list[Pair]:
        """Return the pair of each trial, in order."""
        pairs = require_minimal_pairs(self.lesson)
        self._rng.shuffle(pairs)
        return (pairs * _MAX_TRIALS_PER_PAIR)[:MAX_TRIAL_COUNT]

    @property
    def remaining_count(self) -> int:
        """The number of trials that `get_next_trial` has not returned yet."""
        return len(self._queue)

    @property
    def correct_count(self) -> int:
        return sum(answer.is_correct for answer in self.answers)

    @property
    def is_passed(self) -> bool:
        return bool(self.answers) and self.correct_count >= PASS_THRESHOLD * len(self.answers)

    def get_next_trial(self, progress: Progress = ignore_progress) -> Trial | None:
        """Synthesize and return the next trial, or None after the last.

        A pair that no voice distinguishes is replaced by another of its contrast, so that the number of
        trials stays the same. The trial is dropped only if there is none.
        """
        while self._queue:
            planned = self._queue[0]
            speeches = self._synthesize_trial(planned, progress)
            self._queue.popleft()
            if speeches:
                return Trial(planned.pair, planned.target_index, speeches, planned.voice_offset)
            self._replace_trial(planned)
        return None

    def _replace_trial(self, planned: _PlannedTrial) -> None:
        self._rejected_pairs.append(planned.pair)
        candidates = [
            pair
            for pair in get_minimal_pairs(planned.pair.lesson)
            if pair.contrast == planned.pair.contrast and pair not in self._rejected_pairs
        ]
        if candidates:
            replacement = self._rng.choice(candidates)
            self._queue.appendleft(_PlannedTrial(replacement, planned.target_index, planned.voice_offset))

    def prefetch_trials(self, progress: Progress = ignore_progress) -> None:
        """Synthesize the next three trials, which can take seconds each, before they are requested."""
        for planned in list(self._queue)[:_PREFETCH_COUNT]:
            progress(0, "Preparing the voices")
            self._synthesize_trial(planned, progress)

    def _synthesize_trial(self, planned: _PlannedTrial, progress: Progress) -> tuple[Speech, Speech] | None:
        with planned.synthesis_lock:
            if planned.speeches is None:
                planned.speeches = next(synthesize_pairs(planned.pair, planned.voice_offset, progress), None)
        return planned.speeches

    def submit_answer(self, trial: Trial, selected_index: int) -> Answer:
        """Score the choice of `trial.pair.words[selected_index]`. `save_answer` stores the result."""
        answer = Answer(trial.pair, trial.item, trial.speeches[0].voice, selected_index == trial.target_index)
        self.answers.append(answer)
        if not answer.is_correct and self.repeats_missed_trials and len(self.answers) <= self._planned_count:
            self._queue.append(_PlannedTrial(trial.pair, self._rng.randrange(2), trial.voice_offset + 1))
        return answer

    def save_answer(self, answer: Answer) -> None:
        """Store `answer` as a perception attempt."""
        self.store.add_attempt(
            self._ensure_session(),
            answer.item,
            "correct" if answer.is_correct else "error",
            skill="hear",
            heard="" if answer.is_correct else answer.item.competitor_text,
            details={"voice": answer.voice},
        )

    def save_completion(self) -> None:
        """Store that the drill was completed, unless it has no answers."""
        if self.answers:
            self.store.log_choice(self._ensure_session(), "tutor", DRILL_FINISHED)

    def _ensure_session(self) -> SessionRecord:
        with self._session_lock:
            self._session = self._session or self.store.start_session(self.profile, self.lesson, self.mode)
            return self._session
