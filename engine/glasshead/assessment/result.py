"""The result of assessing a recording."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from glasshead.phones import Phone, TimedPhone
from glasshead.text.pronunciation import Pronunciation

if TYPE_CHECKING:
    from glasshead.assessment.acoustic_model import AcousticOutput


class Verdict(StrEnum):
    CORRECT = "correct"
    ERROR = "error"
    UNSURE = "unsure"
    UNUSABLE = "unusable"


class PhoneErrorKind(StrEnum):
    SUBSTITUTED = "substituted"
    DROPPED = "dropped"
    ADDED = "added"
    UNCLEAR = "unclear"
    """The phone is wrong, and the produced phone is unknown."""
    UNASPIRATED = "unaspirated"
    STRESS = "stress"
    OMITTED_WORD = "omitted word"
    OTHER_WORD = "other word"


class WordStatus(StrEnum):
    CORRECT = "correct"
    ACCENTED = "accented"
    """Intelligible, but with a phone that is not native."""
    ERROR = "error"
    STRESS = "stress"
    OMITTED = "omitted"


class Cause(StrEnum):
    """The reason for an `unusable` or `unsure` verdict."""

    NO_SIGNAL = "no signal"
    SILENCE = "silence"
    NOISE = "noise"
    CLIPPED = "clipped"
    CUT_OFF = "cut off"
    TOO_LONG = "too long"
    NARROW_BAND = "narrow band"
    NOT_VALIDATED = "not validated"
    CLOSE_CALL = "close call"


@dataclass(frozen=True)
class JudgedPhone:
    phone: Phone
    """The expected phone."""
    start: float
    end: float
    score: float
    """From 0 (wrong or missing) to 1 (native)."""
    heard: Phone | None
    """The produced phone of a substitution, None for a deletion, and otherwise `phone`."""
    posteriors: dict[Phone, float] = field(default_factory=dict, compare=False, repr=False)
    """The mean posterior of each phone over this segment, highest first. The sum is about 1."""
    word: int = 0
    """Index into `Judgement.words`."""
    stress: int = 0
    is_unclear: bool = False
    """Whether the phone is an error whose produced phone is unknown."""

    @property
    def is_error(self) -> bool:
        return self.is_unclear or self.heard != self.phone

    @property
    def timed(self) -> TimedPhone:
        return TimedPhone(self.phone, self.start, self.end, self.stress)


@dataclass(frozen=True)
class JudgedWord:
    text: str
    start: float
    end: float
    """In seconds. An omitted word has no duration."""
    score: float
    """From 0 to 1."""
    status: WordStatus


@dataclass(frozen=True)
class PhoneError:
    kind: PhoneErrorKind
    index: int
    """Index into `Judgement.phones`.

    An added phone precedes this one, so at the end it is `len(phones)`. For a stress error it is the vowel that
    should be stressed, and for an omitted word that word's first phone.
    """
    expected: Phone | None
    """None for an added phone, an omitted word or another word."""
    heard: Phone | None
    """The produced phone of a substitution or an insertion, if it is known."""
    confidence: float = 1.0


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    text: Pronunciation
    against: Pronunciation | None = None
    closer_to: Literal["text", "against"] | None = None
    """None without a competitor, and for an unusable recording."""
    phones: tuple[JudgedPhone, ...] = ()
    """One for each expected phone; empty for an unusable recording."""
    reason: str = ""
    """For `unusable` and `unsure`: one sentence for the learner that names the cause."""
    cause: Cause | None = None
    phone_errors: tuple[PhoneError, ...] = ()
    """The primary error first. Empty unless the verdict is `error`."""
    uncertain_phone_index: int | None = None
    """For `unsure`: the index of the phone that could not be decided, if there is one."""
    margin: float | None = None
    """With a competitor: the log-likelihood ratio of the text to the competitor."""
    clarity: float | None = None
    """The log-likelihood ratio of the text to the likeliest text that differs by one phone."""
    acoustic_output: AcousticOutput | None = field(default=None, compare=False, repr=False)
    """Features and posteriors, so that inversion need not run the model again."""
    words: tuple[JudgedWord, ...] = ()
    """One for each of `text.words`; empty for an unusable recording."""
    accents: tuple[PhoneError, ...] = ()
    """Non-native phones that leave the word intelligible, the clearest first. They never fail a recording."""
    recognized_word: str | None = None
    """The spelling of the word that was produced in place of the one with the primary error, if it is one."""
    score: float | None = None
    fluency: float | None = None
    prosody: float | None = None
    """`score`, `fluency` and `prosody` rate the whole recording from 0 to 1. None if it is unusable."""

    @property
    def blamed(self) -> PhoneError | None:
        """The primary error, which the advice corrects."""
        return self.phone_errors[0] if self.phone_errors else None
