"""One item of a lesson, and the attempts at it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np

from glasshead.advice.feedback_kinds import FeedbackName
from glasshead.audio import Sound
from glasshead.audio.endpointing import FRAME_SECONDS, compute_frame_levels
from glasshead.lessons import Item, Prompt
from glasshead.tutoring.feedback import Feedback

if TYPE_CHECKING:
    from glasshead.assessment import Judgement

_SPEECH_RANGE_DB, _MARGIN_SECONDS, _WORD_MARGIN_SECONDS = 35, 0.3, 0.04
_PLAYBACK_PEAK = 0.8
# A lower peak is background noise, which must not be amplified to the playback peak.
_MIN_SPEECH_PEAK = 0.08


class Outcome(Enum):
    OPEN = auto()
    RETURNING = auto()
    """The last visit had an error, so the item is tested again later in the lesson."""
    CORRECT = auto()
    SKIPPED = auto()
    """The lesson advanced without the item being mastered."""
    PRACTISED = auto()
    """The lesson advanced without a verdict."""

    @property
    def is_final(self) -> bool:
        return self not in (Outcome.OPEN, Outcome.RETURNING)


@dataclass(eq=False)
class Exercise:
    """An item's state in a session. A visit is a run of attempts at it, with no other item in between."""

    item: Item
    original: Item
    """The item before its pronunciation was overridden."""
    prompt: Prompt = "repeat"
    outcome: Outcome = Outcome.OPEN
    attempts: int = 0
    is_revealed: bool = False
    """Whether the learner has heard the reference."""
    feedback_history: list[Feedback] = field(default_factory=list)
    """The responses to the attempts of the current visit, oldest first."""
    visit_count: int = 0
    """The number of visits with at least one attempt."""
    earlier_error_count: int = 0
    """The number of errors in visits before the current one."""
    due_visit: int = 0
    """If `RETURNING`: the lesson's total visit count at which it is presented again."""
    parent: Exercise | None = None
    """The sentence that this word was selected from, to which the lesson returns."""

    @property
    def is_hidden(self) -> bool:
        """Whether displaying the text would reveal the answer to a translation or picture prompt."""
        return self.prompt in ("translation", "picture") and not self.is_revealed

    @property
    def error_count(self) -> int:
        """The number of errors in the current visit."""
        return sum(feedback.effect.is_correct is False for feedback in self.feedback_history)

    @property
    def total_error_count(self) -> int:
        return self.earlier_error_count + self.error_count

    def begin_visit(self) -> None:
        """Clear the feedback history, keeping its error count in `earlier_error_count`."""
        self.earlier_error_count = self.total_error_count
        self.feedback_history.clear()

    def count_feedback(self, name: FeedbackName) -> int:
        """Return how many responses of the current visit have this `name`."""
        return sum(feedback.name is name for feedback in self.feedback_history)


@dataclass(eq=False)
class Attempt:
    exercise: Exercise
    item: Item
    """The item at the time of the recording; its pronunciation can be overridden later."""
    sound: Sound
    number: int
    judgement: Judgement | None = None
    suggestion: Feedback | None = None
    """The automatic tutor's feedback. None until the assessment has finished."""
    response: Feedback | None = None
    """The feedback that the learner received."""

    @property
    def confirmed_judgement(self) -> Judgement | None:
        """The judgement if the response agrees with it; None before a response, or if it was overruled."""
        if self.response is None or self.suggestion is None:
            return None
        has_same_verdict = self.response.effect.is_correct == self.suggestion.effect.is_correct
        has_same_highlight = self.response.highlight == self.suggestion.highlight
        return self.judgement if has_same_verdict and has_same_highlight else None

    def find_speech_span(self, word_index: int | None = None) -> tuple[float, float]:
        """Return the start and end, in seconds and with a margin, of the speech or of the word at `word_index`."""
        if word_index is not None and self.judgement and self.judgement.words:
            word = self.judgement.words[word_index]
            return max(word.start - _WORD_MARGIN_SECONDS, 0), word.end + _WORD_MARGIN_SECONDS
        levels = compute_frame_levels(self.sound)
        if len(levels) == 0:
            return 0, self.sound.duration
        speech_times = np.flatnonzero(levels >= levels.max() - _SPEECH_RANGE_DB) * FRAME_SECONDS
        return max(float(speech_times[0]) - _MARGIN_SECONDS, 0), float(speech_times[-1]) + _MARGIN_SECONDS

    def get_playback_audio(self, word_index: int | None = None) -> Sound:
        """Return the audio of `find_speech_span(word_index)`, normalized to the level of the reference."""
        speech = self.sound.crop(*self.find_speech_span(word_index))
        peak = max(np.abs(speech.samples).max(initial=0), _MIN_SPEECH_PEAK)
        return Sound(speech.samples * np.float32(_PLAYBACK_PEAK / peak), speech.rate)
