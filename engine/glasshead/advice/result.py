"""The result of `advise`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from glasshead.advice.articulatory_changes import Change
from glasshead.phones import Phone

type Amount = Literal["little", "much"]
type Trend = Literal["closer", "overshot", "fixed"]


class AdviceKind(StrEnum):
    CORRECT = "correct"
    ACCENT = "accent"
    """The verdict is `correct`, and the advice is about an intelligible but non-native phone."""
    CORRECTION = "correction"
    DESCRIPTION = "description"
    """How the target is produced, when the required change is unknown."""
    DROPPED = "dropped"
    ADDED = "added"
    STRESS = "stress"
    OMITTED = "omitted"
    OTHER_WORD = "other word"
    UNUSABLE = "unusable"


@dataclass(frozen=True)
class Advice:
    """One instruction for the learner, as a short `summary` and as a full `text`."""

    text: str
    """The self-contained explanation, suitable for display and synthesis."""
    kind: AdviceKind
    change: Change | None = None
    amount: Amount | None = None
    target: Phone | None = None
    """The phone to demonstrate. None if the advice is about a word or a syllable."""
    heard: Phone | None = None
    index: int | None = None
    """Index into the text's phones."""
    trend: Trend | None = None
    detail: int = 0
    """0: `text` is one sentence. 1 adds how to reach the target from a known phone, and 2 `self_check`."""
    summary: str = ""
    """The one-line correction: "I heard sick. Tongue between your teeth."""
    emphasis: str = ""
    """The substring of `summary` to display in bold, or an empty string."""
    spoken_summary: str = ""
    """`summary` without the words of another language, which the voice would mispronounce."""
    self_check: str = ""
    """How to verify `change`, or otherwise `target`, by touch or in a mirror."""
