"""The records of the progress store. Times are seconds since the Unix epoch."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Literal

DEFAULT_NAME = "Learner"
type Skill = Literal["say", "hear"]
type Actor = Literal["learner", "tutor", "wizard"]


@dataclass(frozen=True)
class Profile:
    id: int
    name: str
    first_language: str
    """The id of the course for the learner's first language, or empty."""

    @property
    def has_default_name(self) -> bool:
        """Whether the name is one that the store generates, such as "Learner 2"."""
        return self.name.rstrip(" 0123456789") == DEFAULT_NAME


@dataclass(frozen=True)
class SessionRecord:
    """One run of one lesson or drill."""

    id: int
    profile_id: int
    started: float
    lesson_id: str
    title: str
    mode: str


@dataclass(frozen=True)
class AttemptRecord:
    id: int
    session_id: int
    time: float
    skill: Skill
    text: str
    language: str
    phones: str
    competitor: str
    contrast: str
    """A `Contrast.key`, or empty."""
    verdict: str
    """The assessment's verdict: correct, error, unsure or unusable."""
    right: bool | None
    """The wizard's verdict if there is one, otherwise the assessment's. None is excluded from the counts."""
    score: float | None
    heard: str
    advice: str
    """The tutor's suggestion, which a wizard may not have sent."""
    details: dict[str, Any]
    recording_path: Path | None
    """A FLAC file, for `read_sound`."""


@dataclass(frozen=True)
class ChoiceRecord:
    id: int
    session_id: int
    attempt_id: int | None
    time: float
    actor: Actor
    selected: str
    suggested: str
    """The feedback that the automatic tutor suggested, or empty."""
    text: str
    """The feedback text that the learner received."""
    mode: str


@dataclass(frozen=True)
class DailyCount:
    """The number of correct and of judged attempts at one contrast and skill on one day."""

    contrast: str
    skill: Skill
    day: date
    correct_count: int
    total_count: int
    language: str


@dataclass(frozen=True)
class Completion:
    """The last time that a lesson was completed in one skill."""

    lesson_id: str
    skill: Skill
    day: date


LESSON_FINISHED, DRILL_FINISHED = "finished", "drill-finished"
"""The values of `ChoiceRecord.selected` that record a completion."""
