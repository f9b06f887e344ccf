"""Errors in a design that involve more than one value."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.experiments.design import (
    NOISES,
    Block,
    Condition,
    Design,
    Stimulus,
    Task,
    get_choices,
    resolve_relative_path,
)
from glasshead.experiments.lesson_block import resolve_lesson
from glasshead.experiments.trial_order import count_trials
from glasshead.experiments.yaml_loader import KeyPath
from glasshead.text import pronounce
from glasshead.voice import list_voices

MAX_TRIALS = 10_000
MAX_CHOICES = 16
MAX_QUESTIONNAIRE_CHOICES = 9

type Errors = Iterator[tuple[KeyPath, str]]
"""The location and the message of each error."""

_TWO_WORD_TASKS = (Task.PAIRS, Task.AX, Task.ABX)
_SCORED_TASKS = (*_TWO_WORD_TASKS, Task.IDENTIFY, Task.TRANSCRIBE)
_COMMON_KEYS = {"name", "task", "instructions"}
_TRIAL_KEYS = {
    "items",
    "question",
    "practice",
    "conditions",
    "order",
    "repeats",
    "break_every",
    "gap",
    "fixation",
    "lists",
}
_CHOICE_KEYS = _TRIAL_KEYS | {"replays", "feedback", "keys"}
_TASK_KEYS = {
    Task.PAIRS: _CHOICE_KEYS | {"scale"},
    Task.IDENTIFY: _CHOICE_KEYS | {"choices", "timeout"},
    Task.AX: _CHOICE_KEYS | {"timeout"},
    Task.ABX: _CHOICE_KEYS | {"timeout"},
    Task.RATE: _TRIAL_KEYS | {"replays", "keys", "scale", "timeout", "show_target"},
    Task.TRANSCRIBE: _TRIAL_KEYS | {"replays", "feedback", "timeout", "show_target"},
    Task.RECORD: _TRIAL_KEYS | {"prompt"},
    Task.QUESTIONNAIRE: {"questions"},
    Task.LESSON: {"practice", "lesson", "wizard", "conditions", "order", "attempts", "minutes"},
}
_LESSON_CONDITION_KEYS = {"name", "present", "view", "cues", "feedback"}


def find_ignored_settings(design: Design) -> Errors:
    """Yield an error for each non-default setting in `design` that its block's task cannot apply."""
    for index, block in enumerate(design.blocks):
        for key in block.model_dump(exclude_defaults=True):
            if key not in _COMMON_KEYS | _TASK_KEYS[block.task]:
                message = (
                    f"A block with “task: {block.task}” cannot apply “{key.replace('_', ' ')}”; remove it."
                )
                yield ("blocks", index, key), message
        if block.task is Task.LESSON:
            for key_path, message in _find_lesson_setting_errors(design, block):
                yield ("blocks", index, *key_path), message


def _find_lesson_setting_errors(design: Design, block: Block) -> Errors:
    if block.order not in ("mixed", "between"):
        yield (
            ("order",),
            f"A lesson's conditions are between participants, so “order” cannot be {block.order}.",
        )
    if block.attempts and block.minutes:
        yield ("minutes",), f"“{block.name}” can have “attempts” or “minutes”, not both."
    yield from _find_unknown_conditions(design, block)
    for condition in design.get_conditions(block):
        for key in sorted(condition.model_dump(exclude_defaults=True).keys() - _LESSON_CONDITION_KEYS):
            yield ("conditions",), f"A lesson cannot apply “{key.replace('_', ' ')}” of “{condition.name}”."
        if condition.present == "video":
            yield ("conditions",), f"A lesson needs audio, but “{condition.name}” has “present: video”."
        if block.wizard and not condition.feedback:
            yield ("wizard",), f"A wizard gives feedback, but “{condition.name}” has “feedback: no”."
        if not (condition.feedback or block.attempts or block.minutes):
            yield (
                ("conditions",),
                f"“{condition.name}” has no feedback, so the block needs “attempts” or “minutes”.",
            )


def find_structure_errors(design: Design) -> Errors:
    """Yield the errors of `design` that need no files: duplicate or unknown names, and invalid items."""
    for key, parts in (
        ("stimuli", design.stimuli),
        ("conditions", design.conditions),
        ("blocks", design.blocks),
    ):
        if (index := _find_first_duplicate([part.name for part in parts])) is not None:
            yield (key, index, "name"), f"Two {key} are named “{parts[index].name}”."
    for index, stimulus in enumerate(design.stimuli):
        if stimulus.labels and not stimulus.recording:
            yield ("stimuli", index, "labels"), f"“{stimulus.name}” has labels, so it needs a “recording”."
    trial_count = 0
    for index, block in enumerate(design.blocks):
        for key_path, message in _find_block_errors(design, block):
            yield ("blocks", index, *key_path), message
            return
        trial_count += count_trials(design, block)
        if trial_count > MAX_TRIALS:
            yield ("blocks", index), f"This block takes the design past the limit of {MAX_TRIALS} trials."
    if not trial_count:
        yield ("blocks",), "A design needs at least one block with trials."
    yield from _find_exclusion_errors(design)


def _find_exclusion_errors(design: Design) -> Errors:
    rules = design.exclusion_rules
    scored_blocks = [block for block in design.blocks if block.task in _SCORED_TASKS]
    if rules.in_block and rules.in_block.casefold() not in (block.name.casefold() for block in scored_blocks):
        yield (
            ("exclude", "in_block"),
            f"“in block” must name a block with correct answers, not “{rules.in_block}”.",
        )
    if rules.in_block and rules.accuracy_below is None:
        yield ("exclude", "in_block"), "“in block” needs “accuracy below”."
    if rules.accuracy_below and not (rules.in_block or any(not block.practice for block in scored_blocks)):
        yield ("exclude", "accuracy_below"), "“accuracy below” needs a block with correct answers."
    if rules.slower_than is not None and rules.slower_than <= rules.faster_than:
        yield (
            ("exclude", "slower_than"),
            f"“slower than” must exceed “faster than”, {rules.faster_than:g} ms.",
        )


def _find_first_duplicate(names: Sequence[str]) -> int | None:
    seen_names = set()
    for index, name in enumerate(names):
        if name.casefold() in seen_names:
            return index
        seen_names.add(name.casefold())
    return None


def _find_unknown_conditions(design: Design, block: Block) -> Errors:
    names = [condition.name for condition in design.conditions]
    for name in block.conditions:
        if name.casefold() not in map(str.casefold, names):
            yield ("conditions",), f"There is no condition “{name}”; there are {', '.join(names)}."


def _find_block_errors(design: Design, block: Block) -> Errors:
    if block.task is Task.LESSON:
        if not block.lesson:
            yield ("task",), "A lesson block needs a line “lesson:” with the lesson's name or file."
        if block.items:
            yield ("items",), "A lesson block has no items; its words are the lesson's."
        return
    if block.lesson:
        yield ("lesson",), "Only a block with “task: lesson” has a lesson."
    if block.task is Task.QUESTIONNAIRE:
        yield from _find_questionnaire_errors(block)
        return
    yield from _find_unknown_conditions(design, block)
    for key, names in (("conditions", block.conditions), ("choices", block.choices), ("keys", block.keys)):
        if (index := _find_first_duplicate(names)) is not None:
            yield (key, index), f"“{names[index]}” is in {key} twice."
    if block.choices and block.task is not Task.IDENTIFY:
        yield ("choices",), "Only a block with “task: identify” has choices."
    if not block.items:
        yield ("items",), f"The block “{block.name}” needs items: a line for each, such as “- bat, bet”."
    if block.lists > len(block.items):
        yield ("lists",), f"“lists” must be at most the item count, {len(block.items)}, not {block.lists}."
    if block.order == "counterbalanced" and block.task not in (Task.RATE, Task.TRANSCRIBE, Task.RECORD):
        yield ("order",), f"“order: counterbalanced” is for rate, transcribe and record, not {block.task}."
    if block.conditions and not block.presents_stimuli:
        yield ("conditions",), "A record block has conditions only with “prompt: repeat”."
    for condition in design.get_conditions(block):
        if message := _find_condition_error(condition, block):
            yield ("conditions",), message
    for index, item in enumerate(design.get_items(block)):
        for message in _find_item_errors(block, item):
            yield ("items", index), message
        choice_count = _count_choices(block, item)
        if len(block.keys) < choice_count and (block.keys or choice_count > 9):
            yield ("keys",), f"There are {choice_count} answers, so “keys” must list {choice_count} keys."


def _find_questionnaire_errors(block: Block) -> Errors:
    if not block.questions:
        yield ("task",), f"The questionnaire “{block.name}” needs “questions:”, each with a “name”."
    if (index := _find_first_duplicate([item.name for item in block.questions])) is not None:
        yield ("questions", index, "name"), f"Two questions are named “{block.questions[index].name}”."
    for index, item in enumerate(block.questions):
        if len(item.choices) == 1 or len(item.choices) > MAX_QUESTIONNAIRE_CHOICES:
            message = f"“choices” must list 2 to {MAX_QUESTIONNAIRE_CHOICES}, not {len(item.choices)}."
            yield ("questions", index, "choices"), message
        for response in item.exclude_if if item.choices else ():
            if response.casefold() not in map(str.casefold, item.choices):
                message = f"“{response}” is not among the choices ({', '.join(item.choices)})."
                yield ("questions", index, "exclude_if"), message


def _find_condition_error(condition: Condition, block: Block) -> str | None:
    is_silent = condition.get_modality(block.task) == "video"
    if not condition.feedback:
        return (
            f"“{condition.name}” has “feedback: no”, which only lessons apply; list this block's conditions."
        )
    if condition.equal_durations and not is_silent:
        return f"The condition “{condition.name}” has equal durations, which needs “present: video”."
    if condition.coils_only and condition.cues:
        return f"The condition “{condition.name}” has cues, which coils alone cannot show."
    if condition.snr is not None and is_silent:
        return f"The condition “{condition.name}” has noise but is silent; give it “present: both”."
    return None


def _count_choices(block: Block, item: tuple[Stimulus, ...]) -> int:
    if block.task is Task.IDENTIFY:
        return len(get_choices(block, item))
    return len(block.scale) if block.task is Task.RATE else 2 * (block.task in _TWO_WORD_TASKS)


def _find_item_errors(block: Block, item: tuple[Stimulus, ...]) -> Iterator[str]:
    if block.task in _TWO_WORD_TASKS and len(item) != 2:
        yield f"An item of the task {block.task} is two words with a comma between, such as “bat, bet”."
    if (index := _find_first_duplicate([stimulus.name for stimulus in item])) is not None:
        yield f"“{item[index].name}” is in this item twice."
    if block.task is Task.PAIRS and item[0].label == item[1].label:
        yield f"Both words of this pair are “{item[0].label}”."
    if block.task is Task.IDENTIFY:
        choices = get_choices(block, item)
        if not 2 <= len(choices) <= MAX_CHOICES:
            yield f"Identification needs 2 to {MAX_CHOICES} choices: the item's words, or the block's “choices”."
        for stimulus in item:
            if stimulus.label.casefold() not in map(str.casefold, choices):
                yield f"“{stimulus.label}” is not among the choices ({', '.join(choices)})."


def find_resource_errors(design: Design, directory: Path) -> Errors:
    """Yield an error for each missing voice, lesson or file in `directory`, and each unpronounceable word."""
    voices = list_voices(design.language)
    for key, parts in (("stimuli", design.stimuli), ("conditions", design.conditions)):
        for index, part in enumerate(parts):
            if part.voice and part.voice not in voices:
                yield (
                    (key, index, "voice"),
                    f"The voice must be one of {', '.join(voices)}, not “{part.voice}”.",
                )
            if isinstance(part, Stimulus):
                filenames = {"recording": part.recording, "labels": part.labels}
            else:
                filenames = {"speaker": part.speaker, "noise": None if part.noise in NOISES else part.noise}
            for file_key, name in filenames.items():
                if name and not resolve_relative_path(directory, name).exists():
                    yield (key, index, file_key), f"{resolve_relative_path(directory, name)} does not exist."
    for index, block in enumerate(design.blocks):
        for key_path, message in _find_block_resource_errors(design, block, directory):
            yield ("blocks", index, *key_path), message


def _find_block_resource_errors(design: Design, block: Block, directory: Path) -> Errors:
    key_path: KeyPath = ("lesson",)
    try:
        if block.lesson:
            resolve_lesson(block.lesson, directory)
        has_video = any(c.get_modality(block.task) != "audio" for c in design.get_conditions(block))
        for index, item in enumerate(design.get_items(block)):
            key_path = ("items", index)
            for stimulus in item:
                if not stimulus.recording or (has_video and not stimulus.labels) or block.task is Task.RECORD:
                    pronounce(stimulus.spoken_text, design.language)
                if stimulus.face:
                    pronounce(stimulus.face, design.language)
    except GlassheadError as error:
        yield key_path, str(error)
