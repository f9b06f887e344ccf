"""Trials grouped by block and condition, and each participant's score in such a cell."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from glasshead.analysis import statistics
from glasshead.experiments import Task, TrialRow

_FROM_YES_NO: dict[Task, Callable[[float], float]] = {
    Task.PAIRS: statistics.compute_two_interval_d_prime,
    Task.AX: statistics.compute_same_different_d_prime,
    Task.ABX: statistics.compute_abx_d_prime,
    Task.IDENTIFY: float,
}


def group_by[T, K: Hashable](items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """Return `items` grouped by `key`, with groups and members in their original order."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def count_correct(rows: Iterable[TrialRow]) -> int:
    """Return the number of `rows` with a correct response."""
    return sum(bool(row.correct) for row in rows)


def collect_ratings(rows: Iterable[TrialRow]) -> list[tuple[str, int]]:
    """Return the stimulus name and the value of each rating in `rows`."""
    rated = (
        pair for row in rows for pair in ((row.stimulus_1, row.rating_1), (row.stimulus_2, row.rating_2))
    )
    return [(stimulus, rating) for stimulus, rating in rated if rating is not None]


def compute_d_prime(rows: list[TrialRow]) -> float | None:
    """Return one participant's d′, or None unless `rows` share one number of choices and have both classes."""
    counts = {len(row.choices) for row in rows}
    if len(counts) > 1 or counts == {0}:
        return None
    if counts != {2}:
        return statistics.compute_forced_choice_d_prime(count_correct(rows), len(rows), counts.pop())
    signals = [row for row in rows if row.expected == row.choices[0]]
    noises = [row for row in rows if row.expected != row.choices[0]]
    if not (signals and noises):
        return None
    false_alarms = len(noises) - count_correct(noises)
    yes_no_d_prime = statistics.compute_yes_no_d_prime(
        count_correct(signals), len(signals), false_alarms, len(noises)
    )
    return _FROM_YES_NO[rows[0].task](yes_no_d_prime)


@dataclass(frozen=True)
class Cell:
    """The trials of one block in one condition."""

    block: str
    condition: str
    task: Task
    name: str
    """The block, the condition or both, whichever distinguishes the cells."""
    rows: list[TrialRow]

    @cached_property
    def by_participant(self) -> dict[str, list[TrialRow]]:
        return group_by(self.rows, lambda row: row.participant)

    @cached_property
    def accuracy(self) -> dict[str, float]:
        """Percentage correct by participant. A pair is one trial, so its two labels count once."""
        if self.task is Task.RATE:
            return {}
        return {
            participant: 100 * count_correct(rows) / len(rows)
            for participant, rows in self.by_participant.items()
        }

    @cached_property
    def rating(self) -> dict[str, float]:
        rated = {participant: collect_ratings(rows) for participant, rows in self.by_participant.items()}
        return {
            participant: fmean(rating for _, rating in pairs) for participant, pairs in rated.items() if pairs
        }


def build_cells(rows: list[TrialRow]) -> list[Cell]:
    """Group `rows` by block and condition, in order of first occurrence."""
    groups = group_by(rows, lambda row: (row.block, row.condition, row.task))
    has_several_blocks = len({block for block, _, _ in groups}) > 1
    has_several_conditions = len({condition for _, condition, _ in groups}) > 1

    def format_name(block: str, condition: str) -> str:
        if has_several_blocks and has_several_conditions:
            return f"{block}, {condition}"
        return condition if has_several_conditions else block

    return [Cell(*key, format_name(*key[:2]), members) for key, members in groups.items()]
