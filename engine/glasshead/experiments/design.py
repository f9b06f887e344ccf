"""The schema of an experiment's design. `design_file` reads and writes it.

Each field's `alias` is its stored key, with underscores for the spaces of the file.
"""

import hashlib
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from glasshead.errors import GlassheadError
from glasshead.phones import DEFAULT_LANGUAGE, get_language

VERSION = 1
NOISES = ("speech", "pink", "white")
ARROW_KEYS = ("left", "right", "up", "down")
WANG_SCALE = ("bad", "poor", "fair", "good", "excellent")

type View = Literal["front", "transparent", "cutaway", "section", "palate"]
type Method = Literal["best", "dominance", "hmm"]
type Modality = Literal["both", "audio", "video"]
type Cue = Literal["voicing", "airflow"]
type Order = Literal["mixed", "blocked", "rotated", "between", "counterbalanced"]


class Task(StrEnum):
    PAIRS = "pairs"
    IDENTIFY = "identify"
    AX = "ax"
    ABX = "abx"
    RATE = "rate"
    TRANSCRIBE = "transcribe"
    RECORD = "record"
    QUESTIONNAIRE = "questionnaire"
    LESSON = "lesson"

    @property
    def is_perceptual(self) -> bool:
        """Whether the participant responds to a stimulus."""
        return self not in (Task.RECORD, Task.QUESTIONNAIRE, Task.LESSON)


def _normalize_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _split_list(value: Any) -> Any:
    """Accept `a, b` for `[a, b]`."""
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _normalize_number(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = value.lower().removesuffix("db").removesuffix("%").strip()
    return text.replace("−", "-").replace("–", "-").replace(",", ".")


def _validate_language(code: str) -> str:
    try:
        return get_language(code).code
    except GlassheadError as error:
        raise ValueError(str(error)) from None


def _normalize_noise(name: str) -> str:
    return name.lower() if name.lower() in NOISES else name


def _validate_key(key: str) -> str:
    if len(key) != 1 and key not in ARROW_KEYS:
        raise ValueError(f"A key must be one character, or left, right, up or down, not “{key}”.")
    return key


def _declare_extension(default: Any, *, alias: str) -> Any:
    """Declare a field that release 0.1.0 lacks. At its default it is not dumped, so fingerprints stay stable."""
    return Field(default, alias=alias, exclude_if=lambda value: value == default)


_CASELESS = BeforeValidator(_normalize_case)
_LIST = BeforeValidator(_split_list)
_NUMBER = BeforeValidator(_normalize_number)
type Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
type Names = Annotated[tuple[Name, ...], _LIST]
type Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]


class _DesignModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, serialize_by_alias=True)


class Stimulus(_DesignModel):
    """A word that needs more than its spelling. Any other word of an item is synthesized."""

    name: Name = Field(alias="name")
    text: Name | None = Field(None, alias="text")
    """The spoken text, if it differs from `name`."""
    recording: Name | None = Field(None, alias="recording")
    labels: Name | None = Field(None, alias="labels")
    face: Name | None = Field(None, alias="face")
    """The text that the face articulates, if it differs from the audio."""
    voice: Name | None = Field(None, alias="voice")
    answer: Name | None = Field(None, alias="answer")

    @property
    def spoken_text(self) -> str:
        return self.text or self.name

    @property
    def label(self) -> str:
        """The correct response, as participants see it."""
        return self.answer or self.spoken_text


class Condition(_DesignModel):
    """How a stimulus or a lesson is presented."""

    name: Name = Field(alias="name")
    present: Annotated[Modality | None, _CASELESS] = Field(None, alias="present")
    view: Annotated[View, _CASELESS] = Field("front", alias="view")
    method: Annotated[Method, _CASELESS] = Field("best", alias="method")
    coils_only: bool = Field(False, alias="coils_only")
    """Show the method's trajectory without the contact constraints that the tutor applies."""
    speaker: Name | None = Field(None, alias="speaker")
    voice: Name | None = Field(None, alias="voice")
    speed: Annotated[float, Field(ge=0.25, le=2), _NUMBER] = Field(1.0, alias="speed")
    snr: Annotated[Annotated[float, Field(ge=-40, le=60)] | None, _NUMBER] = Field(None, alias="snr")
    noise: Annotated[Name, AfterValidator(_normalize_noise)] = Field("speech", alias="noise")
    cues: Annotated[tuple[Annotated[Cue, _CASELESS], ...], _LIST] = Field((), alias="cues")
    equal_durations: bool = Field(False, alias="equal_durations")
    margin: Annotated[float, Field(ge=0.05, le=3), _NUMBER] = Field(0.4, alias="margin")
    """Seconds before and after the speech, with the face at rest and the noise on."""
    feedback: bool = _declare_extension(True, alias="feedback")
    """Whether a lesson gives verdicts and corrections."""

    def get_modality(self, task: Task) -> Modality:
        """Return `present`, or the default of `task`. Pairs are silent, since audio would reveal the answer."""
        return self.present or ("video" if task is Task.PAIRS else "both")


AUDIO_CONDITION = Condition(name="standard", present="audio")


class QuestionnaireItem(_DesignModel):
    """One question. Without `choices`, the response is typed."""

    name: Name = Field(alias="name")
    text: Prose = Field("", alias="text")
    choices: Names = Field((), alias="choices")
    optional: bool = Field(False, alias="optional")
    exclude_if: Names = Field((), alias="exclude_if")
    """Responses that exclude the participant from the statistics."""


class Block(_DesignModel):
    """A sequence of trials of one task, or a lesson."""

    name: Name = Field(alias="name")
    task: Annotated[Task, _CASELESS] = Field(alias="task")
    instructions: Prose = Field("", alias="instructions")
    question: Prose = Field("", alias="question")
    practice: bool = Field(False, alias="practice")
    feedback: bool | None = Field(None, alias="feedback")
    conditions: Names = Field((), alias="conditions")
    order: Annotated[Order, _CASELESS] = Field("mixed", alias="order")
    repeats: Annotated[int, Field(ge=1, le=100)] = Field(1, alias="repeats")
    replays: Annotated[int, Field(ge=0, le=99)] = Field(0, alias="replays")
    break_every: Annotated[int, Field(ge=0)] = Field(0, alias="break_every")
    gap: Annotated[float, Field(ge=0, le=10), _NUMBER] = Field(0.5, alias="gap")
    """Seconds of blank screen before each stimulus."""
    fixation: Annotated[float, Field(ge=0, le=10), _NUMBER] = _declare_extension(0.0, alias="fixation")
    """Seconds of fixation cross directly before a trial's first stimulus."""
    timeout: Annotated[Annotated[float, Field(ge=0.1, le=600)] | None, _NUMBER] = _declare_extension(
        None, alias="timeout"
    )
    """Seconds for a response, from the moment that one is possible."""
    choices: Names = Field((), alias="choices")
    keys: Annotated[tuple[Annotated[str, _CASELESS, AfterValidator(_validate_key)], ...], _LIST] = Field(
        (), alias="keys"
    )
    scale: Annotated[tuple[Name, ...], Field(min_length=2, max_length=9), _LIST] = Field(
        WANG_SCALE, alias="scale"
    )
    show_target: bool = _declare_extension(False, alias="show_target")
    lists: Annotated[int, Field(ge=1, le=100)] = _declare_extension(1, alias="lists")
    """The items are dealt into this many lists, and each participant gets one."""
    prompt: Annotated[Literal["read", "repeat"], _CASELESS] = _declare_extension("read", alias="prompt")
    lesson: Name | None = Field(None, alias="lesson")
    wizard: bool = Field(False, alias="wizard")
    """Whether a teacher chooses the lesson's feedback, as in Engwall's study."""
    attempts: Annotated[int, Field(ge=1, le=100)] | None = _declare_extension(None, alias="attempts")
    minutes: Annotated[Annotated[float, Field(ge=0.01, le=240)] | None, _NUMBER] = _declare_extension(
        None, alias="minutes"
    )
    questions: Annotated[tuple[QuestionnaireItem, ...], Field(max_length=200)] = _declare_extension(
        (), alias="questions"
    )
    items: tuple[Annotated[tuple[Name, ...], Field(min_length=1), _LIST], ...] = Field((), alias="items")

    @property
    def gives_feedback(self) -> bool:
        return self.practice if self.feedback is None else self.feedback

    @property
    def presents_stimuli(self) -> bool:
        return self.task.is_perceptual or (self.task is Task.RECORD and self.prompt == "repeat")


class ScreenText(_DesignModel):
    """All other text that a participant reads, so that a design can be in their language."""

    continue_label: Name = Field("Continue", alias="go_on")
    replay: Name = Field("Play again", alias="replay")
    space_bar: Name = Field("Space", alias="space_bar")
    rest: Prose = Field("Take a short break. Continue when you are ready.", alias="rest")
    resumed: Prose = Field("Welcome back. The test goes on where it stopped.", alias="resumed")
    lesson: Prose = Field("Next is a short lesson. The test goes on after it.", alias="lesson")
    thanks: Prose = Field("That was the last one. Thank you!", alias="thanks")
    practice: Name = Field("Practice", alias="practice")
    listen: Name = Field("Listen", alias="listen")
    first: Name = Field("First", alias="first")
    second: Name = Field("Second", alias="second")
    then: Name = Field("then", alias="then")
    same: Name = Field("Same", alias="same")
    different: Name = Field("Different", alias="different")
    correct: Name = Field("Right", alias="right")
    incorrect: Name = Field("The answer was", alias="wrong")
    pairs: Prose = Field("Which was which?", alias="pairs")
    identify: Prose = Field("Which was it?", alias="identify")
    ax: Prose = Field("Were the two the same or different?", alias="ax")
    abx: Prose = Field("Was X the same as A or as B?", alias="abx")
    rate: Prose = Field("How realistic was it?", alias="rate")
    transcribe: Prose = _declare_extension("Type what you heard, then press Enter.", alias="transcribe")
    record: Prose = _declare_extension("Say it now, once.", alias="record")
    no_speech: Prose = _declare_extension(
        "The microphone picked up no speech. Please say it again. If this keeps happening, call the experimenter.",
        alias="no_speech",
    )
    volume: Prose = _declare_extension(
        "Put on the headphones. Set the volume so that the counting is clear and comfortable, "
        "and leave it there for the whole session.",
        alias="volume",
    )
    target: Name = _declare_extension("Target", alias="target")
    too_slow: Prose = _declare_extension("Time is up. Please answer a little faster.", alias="too_slow")

    def get_prompt(self, task: Task) -> str:
        """Return the default prompt of a perceptual or `record` task."""
        return {
            Task.PAIRS: self.pairs,
            Task.IDENTIFY: self.identify,
            Task.AX: self.ax,
            Task.ABX: self.abx,
            Task.RATE: self.rate,
            Task.TRANSCRIBE: self.transcribe,
            Task.RECORD: self.record,
        }[task]


class ExclusionRules(_DesignModel):
    """What the statistics omit. Reaction times are in ms, and accuracy is in per cent."""

    faster_than: Annotated[float, Field(ge=0), _NUMBER] = Field(100.0, alias="faster_than")
    slower_than: Annotated[Annotated[float, Field(ge=100)] | None, _NUMBER] = Field(None, alias="slower_than")
    accuracy_below: Annotated[Annotated[float, Field(ge=1, le=100)] | None, _NUMBER] = Field(
        None, alias="accuracy_below"
    )
    in_block: Name | None = Field(None, alias="in_block")
    """The block that `accuracy_below` applies to. By default, all scored blocks that are not practice."""
    incomplete_lesson: bool = Field(False, alias="incomplete_lesson")
    participants: Names = Field((), alias="participants")


class Design(_DesignModel):
    """A whole experiment."""

    version: int = Field(VERSION, alias="version")
    title: Name = Field(alias="title")
    language: Annotated[str, AfterValidator(_validate_language)] = Field(DEFAULT_LANGUAGE, alias="language")
    seed: Annotated[int, Field(ge=0, lt=10**9)] = Field(1, alias="seed")
    theme: Annotated[Literal["light", "dark"], _CASELESS] = Field("light", alias="theme")
    instructions: Prose = Field("", alias="instructions")
    volume_check: bool = _declare_extension(False, alias="volume_check")
    screen_text: ScreenText = Field(ScreenText(), alias="wording")
    exclusion_rules: ExclusionRules = _declare_extension(ExclusionRules(), alias="exclude")
    stimuli: tuple[Stimulus, ...] = Field((), alias="stimuli")
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=24)] = Field(
        (Condition(name="standard"),), alias="conditions"
    )
    blocks: Annotated[tuple[Block, ...], Field(min_length=1, max_length=100)] = Field(alias="blocks")

    def get_conditions(self, block: Block) -> list[Condition]:
        """Return the conditions that `block` names; by default all for a perceptual task, and else plain audio."""
        by_name = {condition.name.casefold(): condition for condition in self.conditions}
        default = self.conditions if block.task.is_perceptual else [AUDIO_CONDITION]
        return [by_name[name.casefold()] for name in block.conditions] or list(default)

    def get_items(self, block: Block) -> list[tuple[Stimulus, ...]]:
        """Return the items of `block`, with each word resolved to its stimulus."""
        by_name = {stimulus.name.casefold(): stimulus for stimulus in self.stimuli}
        return [
            tuple(by_name.get(word.casefold()) or Stimulus(name=word) for word in item)
            for item in block.items
        ]

    def compute_fingerprint(self) -> str:
        """Return ten hexadecimal digits that identify the procedure. Exclusion rules are not part of it."""
        return hashlib.sha256(self.model_dump_json(exclude={"exclusion_rules"}).encode()).hexdigest()[:10]


def get_choices(block: Block, item: tuple[Stimulus, ...]) -> tuple[str, ...]:
    """Return the choices of an identification trial: those of `block`, or else the labels of `item`."""
    return block.choices or tuple(dict.fromkeys(stimulus.label for stimulus in item))


def resolve_relative_path(directory: Path, name: str) -> Path:
    """Return the file `name`, which may have Windows separators, relative to `directory`."""
    return directory / name.replace("\\", "/")
