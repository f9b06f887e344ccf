import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.experiments import parse_design
from glasshead.experiments.screens import get_answers
from glasshead.experiments.trial_order import (
    count_trials,
    get_latin_square_row,
    plan_block,
    shuffle_without_repeats,
)


def plan_trials(
    number=1, *, task="identify", order="mixed", seed=1, items="[a, b], [c, d], [e, f]", repeats=2
):
    design = parse_design(
        f"title: t\nseed: {seed}\nconditions: [{{name: X}}, {{name: Y}}, {{name: Z}}]\n"
        f"blocks: [{{name: b, task: {task}, order: {order}, repeats: {repeats}, items: [{items}]}}]"
    )
    trials = plan_block(design, design.blocks[0], number)
    assert len(trials) == count_trials(design, design.blocks[0])
    return trials


def test_the_order_depends_on_the_seed_and_the_participant_alone():
    assert plan_trials(1) == plan_trials(1)
    assert plan_trials(1) != plan_trials(2)
    assert plan_trials(1) != plan_trials(1, seed=2)
    assert Counter(plan_trials(1)) == Counter(plan_trials(2))


@given(st.lists(st.integers(0, 4), max_size=40), st.integers())
def test_consecutive_repeats_are_minimal(items, seed):
    order = shuffle_without_repeats(items, int, random.Random(seed))
    max_count = max(Counter(items).values(), default=0)
    assert sorted(order) == sorted(items)
    assert sum(a == b for a, b in itertools.pairwise(order)) == max(0, 2 * max_count - len(items) - 1)


@pytest.mark.parametrize("task", ["pairs", "identify", "ax", "abx", "rate"])
@pytest.mark.parametrize("order", ["mixed", "blocked", "rotated", "between"])
def test_items_are_separated_and_correct_responses_are_balanced(task, order):
    for number in range(1, 7):
        trials = plan_trials(number, task=task, order=order)
        assert all(one.item != other.item for one, other in itertools.pairwise(trials))
        if task != "rate":
            positions = Counter(get_answers(t).choices.index(get_answers(t).expected) for t in trials)
            assert positions[0] == positions[1]


def test_two_stimuli_do_not_alternate():
    presented = [trial.presented_stimuli for trial in plan_trials(items="[a, b]", repeats=5)]
    assert any(one == other for one, other in itertools.pairwise(presented))


@pytest.mark.parametrize("count", range(2, 8))
def test_the_latin_square_balances_positions_and_successors(count):
    rows = [get_latin_square_row(count, row) for row in range(count * (1 + count % 2))]
    positions = Counter(pair for row in rows for pair in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in itertools.pairwise(row))
    assert (len(positions), len(set(positions.values()))) == (count * count, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (count * (count - 1), 1)


def test_conditions_are_counterbalanced_across_participants():
    def list_conditions(trials):
        return tuple(name for name, _ in itertools.groupby(trial.condition.name for trial in trials))

    assert {list_conditions(plan_trials(n, order="blocked")) for n in range(1, 7)} == set(
        itertools.permutations("XYZ")
    )
    assert [list_conditions(plan_trials(n, order="between")) for n in range(1, 5)] == [
        ("X",),
        ("Y",),
        ("Z",),
        ("X",),
    ]
    rotated = [{(t.item, t.condition.name) for t in plan_trials(n, order="rotated")} for n in range(1, 4)]
    assert [len(combinations) for combinations in rotated] == [3, 3, 3]
    assert len(set.union(*rotated)) == 9
