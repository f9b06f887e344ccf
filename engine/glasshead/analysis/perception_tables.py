"""The tables of a perception test."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from statistics import fmean, median

import numpy as np

from glasshead.analysis import statistics
from glasshead.analysis.aggregation import Cell, collect_ratings, compute_d_prime, count_correct, group_by
from glasshead.experiments import Task, TrialRow, normalize_response
from glasshead.reports import MISSING_VALUE, Table, format_interval, format_number, format_p_value

_PAIR_ORDERS = ("as heard", "reversed")


def _format_accuracy(rows: list[TrialRow]) -> str:
    return format_number(100 * count_correct(rows) / len(rows)) if rows else MISSING_VALUE


def _format_mean(values: list[float], decimals: int) -> str:
    return format_number(fmean(values), decimals) if values else MISSING_VALUE


def format_wang_summary(rows: list[TrialRow]) -> str:
    """Summarize the pair trials `rows` as Wang does, counting two animations for each choice."""
    realism = _format_mean([rating for _, rating in collect_ratings(rows)], 2)
    return (
        f"{_format_accuracy(rows)}% of {2 * len(rows)} animations identified "
        f"({count_correct(rows)} of {len(rows)} choices); mean realism {realism}"
    )


def build_wang_table(rows: list[TrialRow], name: str) -> Table:
    """Return Table 3 of Wang et al. (2012) for `rows`. One choice labels both words, so they share a rate."""
    lines = []
    for pair, trials in group_by(rows, lambda row: row.item).items():
        ratings = collect_ratings(trials)
        line = [trials[0].contrast or MISSING_VALUE]
        for word in pair:
            line += [
                word,
                _format_accuracy(trials),
                _format_mean([rating for rated, rating in ratings if rated == word], 1),
            ]
        lines.append(tuple(line))
    header = ("Confusable phonemes", *("Word", "Identified (%)", "Realism") * 2)
    return Table(header, lines, (0, 1, 4), f"{name}: {format_wang_summary(rows)}")


def build_accuracy_table(cells: list[Cell]) -> Table:
    """Tabulate the accuracy, d′ and median reaction time of each of `cells`, with 95% intervals."""
    lines = []
    for cell in cells:
        correct_count, trial_count = count_correct(cell.rows), len(cell.rows)
        low, high = statistics.compute_wilson_interval(correct_count, trial_count)
        by_participant = np.clip(statistics.compute_mean_interval(list(cell.accuracy.values())), 0, 100)
        sensitivities = [
            d for rows in cell.by_participant.values() if (d := compute_d_prime(rows)) is not None
        ]
        times = [row.rt_ms for row in cell.rows if row.correct and not row.replays and row.rt_ms is not None]
        lines.append(
            (
                cell.name,
                str(len(cell.by_participant)),
                f"{correct_count} of {trial_count}",
                _format_accuracy(cell.rows),
                format_interval((100 * low, 100 * high)),
                format_interval(tuple(by_participant)),
                _format_mean(sensitivities, 2),
                format_interval(statistics.compute_mean_interval(sensitivities), 2),
                format_number(median(times), 0) if times else MISSING_VALUE,
            )
        )
    header = ("", "People", "Right", "%", "CI by trial", "CI by person", "d′", "CI of d′", "RT (ms)")
    return Table(header, lines)


def build_rating_table(cells: list[Cell], scale_sizes: dict[str, int]) -> Table:
    """Tabulate mean ratings, with intervals clipped to 1 and the block's entry in `scale_sizes`."""
    lines = [
        (
            cell.name,
            str(len(cell.rating)),
            str(len(collect_ratings(cell.rows))),
            _format_mean(list(cell.rating.values()), 2),
            format_interval(
                tuple(
                    np.clip(
                        statistics.compute_mean_interval(list(cell.rating.values())),
                        1,
                        scale_sizes.get(cell.block),
                    )
                ),
                2,
            ),
        )
        for cell in cells
    ]
    return Table(("", "People", "Ratings", "Mean rating", "CI by person"), lines)


def build_items_table(cells: list[Cell]) -> Table:
    """Tabulate each item's accuracy in `cells` or, for a rating task, each stimulus's mean rating."""
    is_rating = cells[0].task is Task.RATE
    columns = [
        group_by(cell.rows, lambda r: r.stimulus_1 if is_rating else ", ".join(r.item)) for cell in cells
    ]

    def format_score(rows: list[TrialRow]) -> str:
        return (
            _format_mean([rating for _, rating in collect_ratings(rows)], 2)
            if is_rating
            else _format_accuracy(rows)
        )

    names = dict.fromkeys(name for column in columns for name in column)
    lines = [(name, *(format_score(column.get(name, [])) for column in columns)) for name in names]
    caption = "Mean rating" if is_rating else "Right (%)"
    return Table(("Item", *(cell.name for cell in cells)), lines, caption=caption)


def build_comparison_table(
    cells: list[Cell], get_scores: Callable[[Cell], dict[str, float]], caption: str
) -> Table:
    """Test the differences between conditions within a block, and between blocks of one task and condition.

    Parameters
    ----------
    cells
        Compared in pairs.
    get_scores
        Returns a cell's score by participant.
    caption
        Names the score and its unit.
    """
    comparisons = []
    for first_cell, second_cell in itertools.combinations(cells, 2):
        first, second = get_scores(first_cell), get_scores(second_cell)
        is_related = first_cell.block == second_cell.block or (first_cell.condition, first_cell.task) == (
            second_cell.condition,
            second_cell.task,
        )
        if not (first and second and is_related):
            continue
        if paired_participants := [participant for participant in first if participant in second]:
            sample_size = f"{len(paired_participants)} paired"
            result = statistics.compare_paired(
                [first[participant] for participant in paired_participants],
                [second[participant] for participant in paired_participants],
            )
        else:
            sample_size = f"{len(second)} and {len(first)}"
            result = statistics.compare_groups(list(first.values()), list(second.values()))
        comparisons.append((f"{second_cell.name} − {first_cell.name}", sample_size, result))
    return build_test_table(comparisons, caption)


def build_chance_table(cells: list[Cell]) -> Table:
    """Test the accuracy of each forced-choice cell against chance, by participant and by trial.

    Chance is 1 / the number of choices. The exact binomial test needs that to be equal in all trials.
    """
    rows = []
    for cell in (cell for cell in cells if cell.accuracy and cell.task is not Task.TRANSCRIBE):
        chance_levels = [
            fmean(100 / len(row.choices) for row in trials) for trials in cell.by_participant.values()
        ]
        test = statistics.compare_paired(chance_levels, list(cell.accuracy.values()))
        binomial_p = math.nan
        if len(choice_counts := {len(row.choices) for row in cell.rows}) == 1:
            binomial_p = statistics.compute_binomial_p(
                count_correct(cell.rows), len(cell.rows), 1 / choice_counts.pop()
            )
        rows.append(
            (
                *(cell.name, _format_mean(chance_levels, 1), format_number(test.difference, 2)),
                *(
                    format_interval(test.interval, 2),
                    format_number(test.t, 2),
                    format_number(test.degrees_of_freedom, 0),
                ),
                *(format_p_value(test.p), format_p_value(binomial_p)),
            )
        )
    header = ("", "Chance (%)", "Above chance", "CI", "t", "df", "p", "p (binomial, by trial)")
    return Table(header, rows, caption="Against chance, in percentage points")


def build_test_table(comparisons: list[tuple[str, str, statistics.Comparison]], caption: str) -> Table:
    """Tabulate `comparisons`, each a name, a sample size and a test, with Holm's correction over all of them."""
    corrected = statistics.apply_holm_correction([result.p for _, _, result in comparisons])
    lines = [
        (
            *(name, sample_size, format_number(result.difference, 2), format_interval(result.interval, 2)),
            *(format_number(result.t, 2), format_number(result.degrees_of_freedom, 1).removesuffix(".0")),
            *(format_p_value(result.p), format_p_value(holm_p), format_p_value(result.rank_p)),
        )
        for (name, sample_size, result), holm_p in zip(comparisons, corrected, strict=True)
    ]
    return Table(
        ("", "People", "Difference", "CI", "t", "df", "p", "p (Holm)", "p (ranks)"), lines, caption=caption
    )


def count_confusions(cell: Cell) -> tuple[list[str], list[str], Counter[tuple[str, str]]]:
    """Return the presented stimuli, the possible responses, and the count of each combination in `cell`."""
    if cell.task is Task.PAIRS:
        order = [(row.choices.index(row.expected), row.choices.index(row.response)) for row in cell.rows]
        counts = Counter(
            (_PAIR_ORDERS[presented_label], _PAIR_ORDERS[response_index])
            for presented_label, response_index in order
        )
        return list(_PAIR_ORDERS), list(_PAIR_ORDERS), counts
    if cell.task is Task.TRANSCRIBE:
        counts = Counter((row.expected, normalize_response(row.response)) for row in cell.rows)
        return sorted({key[0] for key in counts}), sorted({key[1] for key in counts}), counts
    answers = list(dict.fromkeys(choice for row in cell.rows for choice in row.choices))
    if cell.task is not Task.IDENTIFY:
        return answers, answers, Counter((row.expected, row.response) for row in cell.rows)
    presented = {row.stimulus_1 for row in cell.rows}
    stimuli = list(dict.fromkeys(name for row in cell.rows for name in row.item if name in presented))
    return stimuli, answers, Counter((row.stimulus_1, row.response) for row in cell.rows)


def build_confusion_table(
    name: str, presented: list[str], answers: list[str], counts: Counter[tuple[str, str]]
) -> Table:
    """Tabulate `counts` with a row for each of `presented` and a column for each of `answers`."""
    lines = [(row, *(str(counts[row, answer]) for answer in answers)) for row in presented]
    return Table(("Presented \\ answered", *answers), lines, caption=name)


def build_confusion_list(name: str, counts: Counter[tuple[str, str]]) -> Table:
    """Tabulate the non-zero `counts` as a list, for more responses than fit a matrix."""
    lines = [
        (presented_label, answer, str(count)) for (presented_label, answer), count in sorted(counts.items())
    ]
    return Table(("Presented", "Answered", "Times"), lines, (0, 1), name)
