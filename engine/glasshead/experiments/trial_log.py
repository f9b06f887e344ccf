"""One participant's log: a header, then one JSON line for each trial, flushed before the next trial begins.

Each field's `alias` is its stored key.
"""

import json
import os
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from glasshead.errors import GlassheadError
from glasshead.experiments.design import Task
from glasshead.storage.file_io import check_file, write_text
from glasshead.storage.versioned import FileFormat

SUFFIX = ".jsonl"
PROTOCOL = 2
"""The rules for trial order and clips. A participant keeps the protocol that they started with.

Protocol 1 separates repeated answers, leaves clips in noise at their own duration, keys clips by a speaker's
name, and ignores the conditions of a lesson block.
"""
_FORMAT = FileFormat("trial log", 1, max_megabytes=100)


def get_timestamp() -> str:
    """Return the local time in ISO 8601, with its UTC offset."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Header(BaseModel):
    """The first line of a log."""

    version: int = Field(_FORMAT.version, alias="version")
    protocol: int = Field(1, alias="protocol")
    participant: str = Field(alias="participant")
    number: int = Field(alias="number")
    """The 1-based position in the counterbalancing."""
    group: str = Field("", alias="group")
    """The participant's lesson condition, if the design has any."""
    title: str = Field(alias="title")
    started: str = Field(alias="started")
    trial_count: int = Field(alias="trials")
    design: str = Field(alias="design")
    """The design's text at enrolment, which a resumed run follows."""


class TrialRow(BaseModel):
    """One trial. The aliases are also the columns of the trials CSV, in order."""

    participant: str = Field(alias="participant")
    number: int = Field(alias="number")
    trial: int = Field(alias="trial")
    block: str = Field(alias="block")
    task: Task = Field(alias="task")
    practice: bool = Field(False, alias="practice")
    condition: str = Field(alias="condition")
    present: str = Field("", alias="present")
    view: str = Field("", alias="view")
    method: str = Field("", alias="method")
    coils_only: bool | None = Field(None, alias="coils_only")
    cues: tuple[str, ...] = Field((), alias="cues")
    speed: float = Field(1.0, alias="speed")
    snr: float | None = Field(None, alias="snr")
    item: tuple[str, ...] = Field(alias="item")
    contrast: str = Field("", alias="contrast")
    stimulus_1: str = Field(alias="stimulus_1")
    stimulus_2: str = Field("", alias="stimulus_2")
    stimulus_3: str = Field("", alias="stimulus_3")
    choices: tuple[str, ...] = Field((), alias="choices")
    expected: str = Field("", alias="expected")
    response: str = Field("", alias="response")
    correct: bool | None = Field(None, alias="correct")
    rating_1: int | None = Field(None, alias="rating_1")
    rating_2: int | None = Field(None, alias="rating_2")
    rt_ms: float | None = Field(alias="rt_ms")
    replays: int = Field(0, alias="replays")
    dropped_frames: int = Field(0, alias="dropped_frames")
    sound_dropouts: int = Field(0, alias="sound_dropouts")
    after_resume: bool = Field(False, alias="after_resume")
    time: str = Field("", alias="time")
    seed: int = Field(0, alias="seed")
    design: str = Field("", alias="design")
    glasshead: str = Field("", alias="glasshead")
    clips: tuple[str, ...] = Field((), alias="clips")
    group: str = Field("", alias="group")
    timed_out: bool = Field(False, alias="timed_out")
    recording: str = Field("", alias="recording")
    """A POSIX path relative to the results directory."""

    @model_validator(mode="after")
    def _check_response(self) -> Self:
        match self.task:
            case Task.RATE:
                has_response = bool(self.rating_1)
            case Task.RECORD:
                has_response = bool(self.recording)
            case Task.TRANSCRIBE | Task.QUESTIONNAIRE:
                has_response = True
            case _:
                has_response = len(self.choices) > 1 and {self.expected, self.response} <= set(self.choices)
        if not (has_response or self.timed_out):
            raise ValueError(f"trial {self.trial} has no valid response for the task {self.task}")
        return self


class LessonCompletion(BaseModel):
    """The end of a lesson block. `completed` is false if the participant closed the lesson early."""

    lesson_block: str = Field(alias="lesson_block")
    completed: bool = Field(alias="completed")
    time: str = Field(alias="time")
    duration_seconds: float | None = Field(None, alias="seconds")


@dataclass(frozen=True)
class Response:
    """A choice by index, or typed text. With neither, the question timed out."""

    choice: Annotated[int | None, Field(alias="choice")]
    reaction_time: Annotated[float, Field(alias="reaction_time")]
    """Seconds since the onset of the question's last stimulus, in its latest presentation."""
    dropped_frames: Annotated[int, Field(alias="dropped_frames")] = 0
    sound_dropouts: Annotated[int, Field(alias="sound_dropouts")] = 0
    text: Annotated[str | None, Field(alias="text")] = None

    @property
    def is_timeout(self) -> bool:
        return self.choice is None and self.text is None


class PartialTrial(BaseModel):
    """The responses so far to a trial with several questions, saved before the next reveals the answer."""

    trial: int = Field(alias="partial_trial")
    responses: tuple[Response, ...] = Field(alias="replies")
    replay_count: int = Field(alias="replay_count")


type LogEntry = TrialRow | PartialTrial | LessonCompletion


@dataclass(frozen=True)
class Log:
    """The content of one participant's log."""

    path: Path
    header: Header
    rows: list[TrialRow]
    lessons: list[LessonCompletion]
    partial_trials: dict[int, PartialTrial] = field(default_factory=dict)

    @property
    def is_finished(self) -> bool:
        return len(self.rows) >= self.header.trial_count


def _read_complete_lines(path: Path) -> bytes:
    """Return the content of `path` without a last line that a kill or a full disk truncated."""
    check_file(path, max_megabytes=_FORMAT.max_megabytes)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise GlassheadError(f"{path} cannot be read: {error.strerror}.") from None
    return content[: content.rfind(b"\n") + 1]


def read_log(path: Path) -> Log:
    """Read the participant's log at `path`, ignoring a truncated last line.

    Raises
    ------
    GlassheadError
        If it is from a newer release, or corrupt. The message then names the line.
    """
    lines = _read_complete_lines(path).splitlines() or [b""]
    with _FORMAT.report_corruption(f"{path}, line 1,"):
        fields = json.loads(lines[0])
        _FORMAT.check_version(fields["version"], path)
        FileFormat("protocol", PROTOCOL).check_version(fields.get("protocol", 1), path)
        log = Log(path, Header.model_validate(fields), [], [])
    for line_number, line in enumerate(lines[1:], 2):
        with _FORMAT.report_corruption(f"{path}, line {line_number},"):
            fields = json.loads(line) if line.strip() else {}
            if "lesson_block" in fields:
                log.lessons.append(LessonCompletion.model_validate(fields))
            elif "partial_trial" in fields:
                partial = PartialTrial.model_validate(fields)
                log.partial_trials[partial.trial] = partial
            elif line.strip():
                log.rows.append(TrialRow.model_validate(fields))
    return log


def create_log(path: Path, header: Header) -> None:
    """Write a log with only `header` to `path`, atomically."""
    write_text(path, header.model_dump_json(by_alias=True) + "\n")


def append_log_entry(path: Path, entry: LogEntry) -> None:
    """Append `entry` to the log at `path`, replacing a truncated last line, and flush it to disk.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    try:
        with path.open("rb+") as file:
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                file.truncate(len(_read_complete_lines(path)))
                file.seek(0, os.SEEK_END)
            file.write(entry.model_dump_json(by_alias=True).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise GlassheadError(f"The trial cannot be saved to {path}: {error.strerror}.") from None
