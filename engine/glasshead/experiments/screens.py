"""The screens that a participant sees, and those that each task's trial consists of."""

from dataclasses import dataclass, replace

from glasshead.experiments.design import (
    AUDIO_CONDITION,
    Condition,
    Modality,
    ScreenText,
    Stimulus,
    Task,
    get_choices,
)
from glasshead.experiments.trial_order import Item, Trial


@dataclass(frozen=True)
class Presentation:
    """One stimulus of a trial."""

    stimulus: Stimulus
    condition: Condition
    modality: Modality
    caption: str = ""
    peer_stimuli: Item = ()
    """The stimuli whose duration it shares."""
    block_name: str = ""


VOLUME_SAMPLE = Presentation(Stimulus(name="volume check", text="1, 2, 3, 4, 5"), AUDIO_CONDITION, "audio")


@dataclass(frozen=True)
class MessageScreen:
    """Text that stays until the participant continues."""

    text: str
    title: str = ""
    looped_audio: Presentation | None = None


@dataclass(frozen=True)
class Question:
    """Stimuli, if any, and then a response. Without `choices`, the response is typed. Times are in seconds."""

    presentations: tuple[Presentation, ...]
    prompt: str
    choices: tuple[str, ...]
    keys: tuple[str, ...]
    gap: float = 0.0
    replays: int = 0
    is_rating: bool = False
    """A rating is accepted after the end of the last stimulus; any other response, from its onset."""
    replay_from: int = 0
    """The index of the first presentation that a replay repeats."""
    fixation: float = 0.0
    timeout: float | None = None
    is_optional: bool = False
    """Whether an empty text is accepted."""
    target_caption: str = ""
    """Shown for the whole trial."""


@dataclass(frozen=True)
class RecordingScreen:
    """The participant says `text`, after hearing `presentations` if there are any. There is no feedback."""

    text: str
    prompt: str
    presentations: tuple[Presentation, ...]
    gap: float
    fixation: float


@dataclass(frozen=True)
class LessonScreen:
    """The introduction to a lesson. Without a `condition`, the tutor behaves as it does outside a study."""

    lesson: str
    text: str
    has_wizard: bool
    condition: Condition | None = None
    attempts_per_item: int | None = None
    minutes: float | None = None


@dataclass(frozen=True)
class FinishedScreen:
    """The last screen."""

    text: str


type Screen = MessageScreen | Question | RecordingScreen | LessonScreen | FinishedScreen


@dataclass(frozen=True)
class Answers:
    """A trial's choices and its correct response as the results name them, whatever the screen's wording."""

    choices: tuple[str, ...]
    expected: str


def get_answers(trial: Trial) -> Answers:
    """Return the choices and the correct response of `trial`. Either is empty where it does not apply."""
    first, last = trial.presented_stimuli[0], trial.presented_stimuli[-1]
    match trial.block.task:
        case Task.PAIRS:
            return Answers(tuple(stimulus.label for stimulus in trial.item), first.label)
        case Task.AX:
            return Answers(("same", "different"), "same" if first == last else "different")
        case Task.ABX:
            return Answers(("A", "B"), "A" if first == last else "B")
        case Task.IDENTIFY:
            choices = get_choices(trial.block, trial.item)
            return Answers(choices, next(c for c in choices if c.casefold() == first.label.casefold()))
        case Task.TRANSCRIBE:
            return Answers((), first.label)
        case Task.RECORD:
            return Answers((), first.spoken_text)
        case Task.QUESTIONNAIRE:
            return Answers(next(q.choices for q in trial.block.questions if q.name == first.name), "")
    return Answers((), "")


def _build_presentations(trial: Trial, single_stimuli: Item, *captions: str) -> tuple[Presentation, ...]:
    block, condition = trial.block, trial.condition
    peers = (trial.item if len(trial.item) > 1 else single_stimuli) if condition.equal_durations else ()
    return tuple(
        Presentation(stimulus, condition, condition.get_modality(block.task), caption, peers, block.name)
        for stimulus, caption in zip(trial.presented_stimuli, captions, strict=True)
    )


def _get_digit_keys(count: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, count + 1))


def build_recording_screen(trial: Trial, screen_text: ScreenText, single_stimuli: Item) -> RecordingScreen:
    """Return the screen of a `record` trial. The parameters are those of `build_questions`."""
    block = trial.block
    presentations = _build_presentations(trial, single_stimuli, "") if block.presents_stimuli else ()
    prompt = block.question or screen_text.record
    return RecordingScreen(trial.presented_stimuli[0].label, prompt, presentations, block.gap, block.fixation)


def build_questions(trial: Trial, screen_text: ScreenText, single_stimuli: Item) -> list[Question]:
    """Return the questions of a perceptual or questionnaire trial.

    Parameters
    ----------
    trial
        The planned trial.
    screen_text
        The design's wording.
    single_stimuli
        The block's one-word items, which share their duration if durations are made equal.

    Returns
    -------
    list of Question
        One question or, for a pair, its choice followed by two realism ratings.
    """
    block, first_stimulus = trial.block, trial.presented_stimuli[0]
    if block.task is Task.QUESTIONNAIRE:
        item = next(item for item in block.questions if item.name == first_stimulus.name)
        keys = _get_digit_keys(len(item.choices))
        return [Question((), item.text or item.name, item.choices, keys, is_optional=item.optional)]

    def build_presentations(*captions: str) -> tuple[Presentation, ...]:
        return _build_presentations(trial, single_stimuli, *captions)

    def build_question(presentations: tuple[Presentation, ...], choices: tuple[str, ...]) -> Question:
        return Question(
            presentations,
            block.question or screen_text.get_prompt(block.task),
            choices,
            block.keys[: len(choices)] if len(block.keys) >= len(choices) else _get_digit_keys(len(choices)),
            block.gap,
            block.replays,
            is_rating=choices is block.scale,
            fixation=block.fixation,
            timeout=block.timeout,
        )

    positions = (screen_text.first, screen_text.second)
    match block.task:
        case Task.PAIRS:
            quiet_condition = trial.condition.model_copy(update={"snr": None})
            examples = tuple(
                Presentation(stimulus, quiet_condition, "audio", f"{screen_text.listen}: {stimulus.label}")
                for stimulus in trial.item
            )
            first, second = (stimulus.label for stimulus in trial.item)
            orders = (f"{first}, {screen_text.then} {second}", f"{second}, {screen_text.then} {first}")
            labels = zip(positions, trial.presented_stimuli, strict=True)
            ratings = [
                replace(build_question((presentation,), block.scale), prompt=screen_text.rate)
                for presentation in build_presentations(*(f"{text}: {s.label}" for text, s in labels))
            ]
            choice = build_question(examples + build_presentations(*positions), orders)
            return [replace(choice, replay_from=2), *ratings]
        case Task.AX:
            return [
                build_question(build_presentations(*positions), (screen_text.same, screen_text.different))
            ]
        case Task.ABX:
            return [build_question(build_presentations("A", "B", "X"), ("A", "B"))]
    caption = f"{screen_text.target}: {first_stimulus.label}" if block.show_target else ""
    choices = block.scale if block.task is Task.RATE else get_answers(trial).choices
    return [replace(build_question(build_presentations(""), choices), target_caption=caption)]
