"""The mode that determines who selects feedback, and the events that a session logs."""

import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from glasshead.lessons import Item
from glasshead.progress import Actor
from glasshead.tutoring.exercise import Attempt


class Mode(StrEnum):
    AUTOMATIC = "automatic"
    CONFIRM = "confirm"
    """The wizard sees the tutor's suggestion, and sends it or other feedback."""
    WIZARD = "wizard"
    BLIND = "blind"
    """As `WIZARD`, with the assessment and the suggestion hidden from the wizard."""


@dataclass(frozen=True)
class FeedbackEvent:
    """One log entry: feedback, or an action such as `pick`, `cancel` or `button-repeat`."""

    actor: Actor
    name: str
    mode: Mode
    text: str = ""
    attempt: Attempt | None = None
    is_response: bool = False
    """Whether it is the first feedback on `attempt`, which is compared with the tutor's suggestion."""
    time: float = field(default_factory=time.time)


class SessionListener(Protocol):
    """Receives a session's events in order, on the session's thread."""

    def on_attempt(self, attempt: Attempt, /) -> object: ...
    def on_assessment(self, attempt: Attempt, /) -> None: ...
    def on_feedback(self, event: FeedbackEvent, /) -> None: ...
    def on_identification(self, item: Item, is_correct: bool, /) -> None: ...
