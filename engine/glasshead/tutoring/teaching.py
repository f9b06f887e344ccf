"""The phase before speaking: the contrast is demonstrated inside the mouth, then identified by ear."""

import random
from collections.abc import Sequence

from glasshead.lessons import Item, Lesson
from glasshead.messages import MessageCatalog
from glasshead.phones import RhoticShape
from glasshead.tutoring.drill_stimuli import get_minimal_pairs
from glasshead.tutoring.feedback import Movement, Sentence
from glasshead.tutoring.feedback_options import build_difference_sentence
from glasshead.tutoring.steps import SLOW_SPEED, PlayReference, ShowMovement, SpeakSentence, Step

type WordPair = tuple[Item, Item]

REQUIRED_CORRECT_COUNT = 4
MAX_TRIALS = 8
_MAX_PAIRS = 4


def select_teaching_pairs(lesson: Lesson) -> tuple[WordPair, ...]:
    """Return up to four minimal pairs, each with the first item's target phone in its first word.

    The result is empty unless the lesson has exactly one contrast and its prompt reveals the words anyway.
    Pronounces the words, so it is too slow for the GUI thread.
    """
    pairs = [pair for pair in get_minimal_pairs(lesson) if len(pair.words[0].pronunciation.words) == 1]
    if lesson.prompt != "repeat" or len({pair.contrast for pair in pairs}) != 1 or not pairs[0].contrast:
        return ()
    # If a teacher recorded only one word of a pair, the voice would reveal the answer.
    pairs = [pair for pair in pairs if bool(pair.words[0].recording) == bool(pair.words[1].recording)]
    target = pairs[0].words[0].target if pairs else None
    word_pairs = [pair.words for pair in pairs[:_MAX_PAIRS]]
    return tuple((a, b) if b.target != target else (b, a) for a, b in word_pairs)


class TeachingPhase:
    """Builds the steps of the demonstration and of each identification trial."""

    def __init__(self, pairs: Sequence[WordPair], messages: MessageCatalog, seed: int | None = None) -> None:
        self._pairs, self._messages, self._random = pairs, messages, random.Random(seed)
        self.words = pairs[0]
        """The pair on display."""
        self.target_index: int | None = None
        """The index in `words` of the current trial's stimulus. None during the demonstration."""
        self.selected_index: int | None = None
        """The answer to the current trial, once it is given."""
        self.results: list[bool] = []
        """Whether each answer was correct."""

    @property
    def is_awaiting_answer(self) -> bool:
        return self.target_index is not None and self.selected_index is None

    @property
    def is_complete(self) -> bool:
        return sum(self.results) >= REQUIRED_CORRECT_COUNT or len(self.results) >= MAX_TRIALS

    def build_demonstration_steps(self, rhotic: RhoticShape) -> list[Step]:
        """Return the steps that say both words slowly, then show the movement from one phone to the other."""
        word, competitor = self._pairs[0]
        steps: list[Step] = [
            SpeakSentence(Sentence(self._messages.format("labels.status-teaching"))),
            PlayReference(competitor, SLOW_SPEED),
            PlayReference(word, SLOW_SPEED),
        ]
        if word.contrast and word.contrast.target:
            movement = Movement(word.contrast.error, word.contrast.target)
            steps.append(ShowMovement(build_difference_sentence(word, movement, self._messages, rhotic)))
        return steps

    def list_stimulus_steps(self) -> list[Step]:
        """Return every reference that a trial can play, for prefetching."""
        return [PlayReference(word) for pair in self._pairs for word in pair]

    def start_trial(self) -> list[Step]:
        """Select the next pair and a random stimulus, and return the steps that present it."""
        self.words = self._pairs[len(self.results) % len(self._pairs)]
        self.target_index, self.selected_index = self._random.randrange(2), None
        question = (
            [] if self.results else [SpeakSentence(Sentence(self._messages.format("feedback.ear-intro")))]
        )
        return [*question, *self.build_stimulus_steps()]

    def build_stimulus_steps(self) -> list[Step]:
        """Return the step that plays the current trial's stimulus without revealing it."""
        return [PlayReference(self.words[self.target_index or 0], is_audio_only=True)]

    def submit_answer(self, selected_index: int) -> list[Step]:
        """Record the answer. Return the steps that show the stimulus, preceded by the selected word if wrong."""
        assert self.target_index is not None
        self.selected_index = selected_index
        self.results.append(selected_index == self.target_index)
        return [
            PlayReference(self.words[index]) for index in dict.fromkeys((selected_index, self.target_index))
        ]
