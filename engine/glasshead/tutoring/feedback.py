"""The feedback on one attempt, from the automatic tutor, a wizard or a parent."""

from dataclasses import dataclass

from glasshead.advice import Change
from glasshead.advice.feedback_kinds import EFFECTS, Effect, FeedbackName
from glasshead.phones import Phone


@dataclass(frozen=True)
class Movement:
    """An articulatory demonstration: the transition from `start` to `end`, or `end` alone."""

    start: Phone | None
    end: Phone
    estimated: float | None = None
    """If it starts from the learner's attempt: that pose's position from `end` (0) to `start` (1)."""
    change: Change | None = None
    """The articulatory change that the advice names, which selects the head's inset."""


@dataclass(frozen=True)
class PhoneHighlight:
    """The phone that feedback refers to."""

    index: int
    """Index into the pronunciation's phones."""
    heard: Phone | None = None


@dataclass(frozen=True)
class Sentence:
    """One subtitle in the feedback language."""

    text: str
    tts_text: str = ""
    """The input of speech synthesis, if it differs from `text`."""
    movement: Movement | None = None
    control: str = ""
    """The name of the learner's control that it mentions."""
    emphasis: str = ""
    """The substring of `text` to set in bold."""
    is_time_limited: bool = False
    """Whether its speech may be shortened, so that the next attempt can start in time."""
    is_spoken: bool = True
    """False for a subtitle that is displayed while the reference plays, and so adds no delay."""


@dataclass(frozen=True)
class Feedback:
    name: FeedbackName
    """The key of its wizard binding and of its log entry."""
    sentences: tuple[Sentence, ...]
    highlight: PhoneHighlight | None = None
    hint: str = ""
    """A second subtitle line, which is not spoken."""
    explanation: tuple[Sentence, ...] = ()
    """The long form, spoken on request."""
    reference_speed: float = 1.0
    """The speed factor of the reference that follows it."""
    beats: tuple[int, ...] = ()
    """The indices of the vowels on which that reference shows the stress with brows and jaw."""

    @property
    def effect(self) -> Effect:
        return EFFECTS[self.name]

    @property
    def text(self) -> str:
        """All text that is displayed without a request."""
        return " ".join(filter(None, [*(sentence.text for sentence in self.sentences), self.hint]))

    @property
    def movement(self) -> Movement | None:
        return next((sentence.movement for sentence in self.sentences if sentence.movement), None)
