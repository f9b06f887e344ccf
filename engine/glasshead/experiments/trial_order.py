"""One participant's trials in order: seeded, counterbalanced, and uninformative about the next answer."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from glasshead.experiments.design import (
    AUDIO_CONDITION,
    Block,
    Condition,
    Design,
    Stimulus,
    Task,
    get_choices,
)
from glasshead.experiments.trial_log import PROTOCOL

type Item = tuple[Stimulus, ...]
_TRIAL_NAMES = {
    Task.PAIRS: "pair trials",
    Task.IDENTIFY: "identification trials",
    Task.AX: "AX trials",
    Task.ABX: "ABX trials",
    Task.RATE: "rating trials",
    Task.TRANSCRIBE: "transcription trials",
    Task.RECORD: "recordings",
    Task.QUESTIONNAIRE: "questions",
}


@dataclass(frozen=True)
class Trial:
    """One item in one condition."""

    block: Block
    condition: Condition
    item: Item
    presented_stimuli: tuple[Stimulus, ...]
    """In the order that they are presented."""


def _list_arrangements(task: Task, item: Item) -> list[tuple[Stimulus, ...]]:
    """Return the stimulus sequence of each trial of `item`, such that each response is correct equally often."""
    if task is Task.PAIRS:
        return [item]
    if task is Task.AX:
        return [(first, second) for first in item for second in item]
    if task is Task.ABX:
        return [(*pair, last) for pair in (item, item[::-1]) for last in item]
    return [(stimulus,) for stimulus in item]


def _get_list_items(design: Design, block: Block, number: int) -> list[Item]:
    return design.get_items(block)[(number - 1) % block.lists :: block.lists]


def count_trials(design: Design, block: Block, number: int = 1) -> int:
    """Return how many trials `block` has for the participant with the 1-based `number`."""
    if block.task in (Task.LESSON, Task.QUESTIONNAIRE):
        return len(block.questions)
    condition_count = 1 if block.order in ("rotated", "between") else len(design.get_conditions(block))
    items = _get_list_items(design, block, number)
    return condition_count * block.repeats * sum(len(_list_arrangements(block.task, item)) for item in items)


def get_lesson_condition(design: Design, block: Block, number: int) -> Condition | None:
    """Return the condition of the lesson `block` for participant `number`, or None if it names none.

    Conditions are assigned in rotation, as with `order: between`.
    """
    return design.get_conditions(block)[(number - 1) % len(block.conditions)] if block.conditions else None


def get_group_name(design: Design, number: int) -> str:
    """Return the distinct lesson conditions of participant `number`, joined by " + ", or "" if there are none."""
    lessons = (block for block in design.blocks if block.task is Task.LESSON)
    conditions = filter(None, (get_lesson_condition(design, block, number) for block in lessons))
    return " + ".join(dict.fromkeys(condition.name for condition in conditions))


def list_groups(design: Design) -> dict[str, int]:
    """Return the lowest participant number of each group of `design`, by the group's name."""
    groups: dict[str, int] = {}
    for number in range(1, len(design.conditions) + 1):
        groups.setdefault(get_group_name(design, number), number)
    return groups


def summarize_blocks(design: Design) -> list[str]:
    """Return one line for each block of `design`, describing what one participant does."""
    return [_summarize_block(design, block) for block in design.blocks]


def _summarize_block(design: Design, block: Block) -> str:
    names = [condition.name for condition in design.get_conditions(block)]
    order = "between" if block.lesson else block.order
    conditions = f" ({order}: {', '.join(names)})" if len(names) > 1 else ""
    if block.lesson:
        attempts = f", {block.attempts} attempts a word" if block.attempts else ""
        minutes = f", {block.minutes:g} minutes" if block.minutes else ""
        return f"{block.name}: the lesson {block.lesson}{attempts}{minutes}{conditions}"
    lists = f", in each of {block.lists} lists" if block.lists > 1 else ""
    return f"{block.name}: {count_trials(design, block)} {_TRIAL_NAMES[block.task]}{lists}{conditions}"


def get_latin_square_row(count: int, row: int) -> list[int]:
    """Return `row` of Williams's Latin square of order `count`, which balances positions and successors.

    An even `count` has that many distinct rows, and an odd `count` twice as many.
    """
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(count)]
    order = [(offset + row) % count for offset in zigzag]
    return order[::-1] if count % 2 and row // count % 2 else order


def shuffle_without_repeats[T](
    items: Sequence[T], key: Callable[[T], Hashable], rng: random.Random, previous_key: Hashable = None
) -> list[T]:
    """Return `items` in a random order with as few equal consecutive keys as their counts allow.

    Parameters
    ----------
    items, key
        The elements, and the function that gives each one's key.
    rng
        The source of randomness.
    previous_key
        The key that precedes the first element.
    """
    remaining = list(items)
    counts = Counter(map(key, remaining))
    max_count = max(counts.values(), default=0)
    order: list[T] = []
    while remaining:
        # A key with more than half of the remaining elements must be drawn whenever it is allowed.
        forced_key = None
        if 2 * max_count > len(remaining):
            most_common_key, max_count = counts.most_common(1)[0]
            forced_key = (
                most_common_key
                if 2 * max_count > len(remaining) and most_common_key != previous_key
                else None
            )
        while True:
            index = rng.randrange(len(remaining))
            drawn_key = key(remaining[index])
            if drawn_key == forced_key or (
                forced_key is None and (drawn_key != previous_key or counts[drawn_key] == len(remaining))
            ):
                break
        remaining[index], remaining[-1] = remaining[-1], remaining[index]
        order.append(remaining.pop())
        counts[drawn_key] -= 1
        previous_key = drawn_key
    return order


def _list_segments(design: Design, block: Block, number: int) -> list[list[Trial]]:
    """Return the consecutive segments of `block`, which are shuffled separately."""
    conditions, items = design.get_conditions(block), _get_list_items(design, block, number)
    row, count = (number - 1) // block.lists, len(conditions)

    def expand_trials(pairs: Iterable[tuple[Condition, Item]]) -> list[Trial]:
        return [
            Trial(block, condition, item, arrangement)
            for condition, item in pairs
            for arrangement in _list_arrangements(block.task, item)
            for _ in range(block.repeats)
        ]

    match block.order:
        case "blocked":
            indices = get_latin_square_row(count, row)
            return [expand_trials((conditions[index], item) for item in items) for index in indices]
        case "rotated":
            return [
                expand_trials((conditions[(index + row) % count], item) for index, item in enumerate(items))
            ]
        case "between":
            return [expand_trials((conditions[row % count], item) for item in items)]
        case "counterbalanced":
            # Each segment has one word of each item, and the word that comes first rotates with `row`.
            return [
                [
                    Trial(block, condition, item, (item[(position + row) % len(item)],))
                    for condition, item in itertools.product(conditions, items)
                    if position < len(item)
                ]
                for _, position in itertools.product(range(block.repeats), range(max(map(len, items))))
            ]
    return [expand_trials(itertools.product(conditions, items))]


def _reverse_half_of_pairs(trials: list[Trial], rng: random.Random) -> list[Trial]:
    """Reverse the presentation order of half of each condition's `trials`."""
    is_reversed: dict[str, list[bool]] = {}
    for name, count in Counter(trial.condition.name for trial in trials).items():
        parity = rng.randrange(2)
        is_reversed[name] = [index % 2 == parity for index in range(count)]
        rng.shuffle(is_reversed[name])
    return [
        replace(trial, presented_stimuli=trial.presented_stimuli[::-1])
        if is_reversed[trial.condition.name].pop()
        else trial
        for trial in trials
    ]


def _get_separation_key(block: Block, trials: Sequence[Trial], protocol: int) -> Callable[[Trial], Hashable]:
    """Return the key that consecutive trials must not share; `id` leaves the order unconstrained.

    Items are separated only if an item says nothing about its answer, because it has each choice equally often.
    """
    if protocol == 1 or block.task is Task.RATE:
        return _get_repeat_key(trials)
    if block.task is Task.TRANSCRIBE and block.order != "counterbalanced":
        return id
    if block.task is Task.IDENTIFY:
        for item in {trial.item for trial in trials}:
            counts = Counter(stimulus.label.casefold() for stimulus in item)
            if len({counts[choice.casefold()] for choice in get_choices(block, item)}) > 1:
                return id
    return lambda trial: trial.item


def _get_repeat_key(trials: Sequence[Trial]) -> Callable[[Trial], Hashable]:
    """Return the key that separates items if there are several, and otherwise identical trials.

    Two stimuli would have to alternate, which predicts the responses, so their order is unconstrained.
    """
    if len({trial.presented_stimuli for trial in trials}) <= 2:
        return id
    if len({trial.item for trial in trials}) > 1:
        return lambda trial: trial.item
    return lambda trial: trial.presented_stimuli


def plan_block(design: Design, block: Block, number: int, protocol: int = PROTOCOL) -> list[Trial]:
    """Return the trials of `block`, in order, for the participant with the 1-based `number`."""
    if block.task in (Task.LESSON, Task.QUESTIONNAIRE):
        items = [(Stimulus(name=question.name),) for question in block.questions]
        return [Trial(block, AUDIO_CONDITION, item, item) for item in items]
    rng = random.Random(f"{design.seed}/{number}/{block.name}")
    planned: list[Trial] = []
    for trials in _list_segments(design, block, number):
        if block.task is Task.PAIRS:
            trials = _reverse_half_of_pairs(trials, rng)
        key = _get_separation_key(block, trials, protocol)
        planned += shuffle_without_repeats(trials, key, rng, key(planned[-1]) if planned else None)
    return planned
