"""The gains of a training study by group, and the group × time test."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from glasshead.analysis import statistics
from glasshead.analysis.aggregation import group_by
from glasshead.analysis.perception_tables import build_test_table
from glasshead.experiments import TrialRow
from glasshead.reports import (
    Plot,
    PlotPalette,
    Section,
    Table,
    format_interval,
    format_number,
    format_p_value,
    get_tick_label_style,
    truncate_label,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NO_GROUP = "all"
_NOTE = (
    "A participant's score is their mean over the words that have a score in both tests. Intervals are Student's "
    "95% over participants. Group × time is the interaction of a mixed ANOVA; groups are compared by Welch's test."
)


@dataclass(frozen=True)
class PairedScores:
    """One participant's mean score in the baseline block and in a later block."""

    participant: str
    group: str
    before: float
    after: float
    word_gains: dict[str, float]

    @property
    def gain(self) -> float:
        return self.after - self.before


@dataclass(frozen=True)
class Gains:
    """The change in one measure from the block `baseline` to the block `retest`."""

    measure: str
    unit: str
    baseline: str
    retest: str
    groups: dict[str, list[PairedScores]]

    @property
    def interaction(self) -> statistics.FTest:
        return statistics.compute_interaction(
            [[pair.gain for pair in pairs] for pairs in self.groups.values()]
        )


def compute_gains(
    measure: str,
    unit: str,
    rows: Sequence[TrialRow],
    get_score: Callable[[TrialRow], float | None],
    group_names: Sequence[str],
) -> list[Gains]:
    """Pair each participant's scores in the first block of `rows` with those in each later block.

    Parameters
    ----------
    measure, unit
        Name the score in the report.
    rows
        The included trials of one task, in the design's block order.
    get_score
        Returns a trial's score, or None if it has none.
    group_names
        The order of the groups. Any other group follows these.

    Returns
    -------
    list of Gains
        One for each later block that shares a scored word with the first.
    """

    def compute_word_means(trials: list[TrialRow]) -> dict[str, float]:
        words = group_by(
            trials,
            lambda row: row.stimulus_1 if row.recording else f"{', '.join(row.item)} ({row.condition})",
        )
        scores = {
            word: [s for row in members if (s := get_score(row)) is not None]
            for word, members in words.items()
        }
        return {word: fmean(values) for word, values in scores.items() if values}

    blocks = list(dict.fromkeys(row.block for row in rows))
    participants = group_by(rows, lambda row: (row.participant, row.group or _NO_GROUP))
    gains = []
    for retest in blocks[1:]:
        groups: dict[str, list[PairedScores]] = {name: [] for name in group_names}
        for (participant, group), trials in participants.items():
            before, after = (
                compute_word_means([r for r in trials if r.block == b]) for b in (blocks[0], retest)
            )
            if words := [word for word in before if word in after]:
                means = fmean(before[word] for word in words), fmean(after[word] for word in words)
                word_gains = {word: after[word] - before[word] for word in words}
                groups.setdefault(group, []).append(PairedScores(participant, group, *means, word_gains))
        if groups := {name: pairs for name, pairs in groups.items() if pairs}:
            gains.append(Gains(measure, unit, blocks[0], retest, groups))
    return gains


def format_interaction(gains: Gains) -> str:
    """Return the group × time test of `gains` as a sentence fragment."""
    test = gains.interaction
    if np.isnan(test.p):
        return "group × time cannot be tested yet"
    p_text = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
    f_text = f"F({test.effect_df}, {test.error_df}) = {test.f:.2f}"
    return f"group × time {f_text}, {p_text}, partial η² = {test.partial_eta_squared:.2f}"


def build_gains_section(gains_by_retest: Sequence[Gains]) -> Section:
    """Return the tables and plots of one measure: gains by group and by word, and the groups' differences."""
    tables = []
    for gains in gains_by_retest:
        rows = []
        for name, pairs in gains.groups.items():
            before, after = [pair.before for pair in pairs], [pair.after for pair in pairs]
            test = statistics.compare_paired(before, after)
            means = (format_number(value, 2) for value in (fmean(before), fmean(after), test.difference))
            rows.append(
                (name, str(len(pairs)), *means, format_interval(test.interval, 2), format_p_value(test.p))
            )
        caption = f"Gain in {gains.unit}" + (
            f": {format_interaction(gains)}" if len(gains.groups) > 1 else ""
        )
        header = ("Group", "People", gains.baseline, gains.retest, "Gain", "CI of gain", "p")
        tables.append(Table(header, rows, caption=caption))
        comparisons = [
            (
                f"{second} − {first}",
                f"{len(second_pairs)} and {len(first_pairs)}",
                statistics.compare_groups([p.gain for p in first_pairs], [p.gain for p in second_pairs]),
            )
            for (first, first_pairs), (second, second_pairs) in itertools.combinations(
                gains.groups.items(), 2
            )
        ]
        if comparisons:
            tables.append(build_test_table(comparisons, f"Differences in gain, {gains.retest}"))
        tables.append(_build_word_table(gains))
    title = f"Gains: {gains_by_retest[0].measure}"
    return Section(title, _NOTE, tuple(tables), tuple(map(_plot_gains, gains_by_retest)))


def _build_word_table(gains: Gains) -> Table:
    def format_mean(word: str, pairs: list[PairedScores]) -> str:
        values = [pair.word_gains[word] for pair in pairs if word in pair.word_gains]
        return format_number(fmean(values) if values else None, 2)

    words = dict.fromkeys(
        word for pairs in gains.groups.values() for pair in pairs for word in pair.word_gains
    )
    rows = [(word, *(format_mean(word, pairs) for pairs in gains.groups.values())) for word in words]
    return Table(("Word", *gains.groups), rows, caption=f"Mean gain by word, {gains.retest}")


def _plot_gains(gains: Gains) -> Plot:
    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        mean_axes, gain_axes = figure.subplots(1, 2, width_ratios=(2, 3))
        for index, (name, pairs) in enumerate(gains.groups.items()):
            style, values = palette.get_series_style(index), [pair.gain for pair in pairs]
            means = fmean(pair.before for pair in pairs), fmean(pair.after for pair in pairs)
            mean_axes.plot((0, 1), means, label=truncate_label(name), markersize=7, **style)
            positions = index - 0.18 + np.linspace(-0.06, 0.06, len(values))
            gain_axes.plot(positions, values, "o", color=palette.muted, markersize=3.5, alpha=0.7)
            gain_axes.vlines(
                index, *statistics.compute_mean_interval(values), color=style["color"], linewidth=2.5
            )
            gain_axes.plot(index, fmean(values), markersize=10, markeredgecolor=palette.background, **style)
        mean_axes.set_xticks((0, 1), [truncate_label(name) for name in (gains.baseline, gains.retest)])
        mean_axes.set(xlim=(-0.25, 1.25), ylabel=gains.unit[0].upper() + gains.unit[1:])
        names = [truncate_label(name) for name in gains.groups]
        gain_axes.set_xticks(range(len(names)), names, **get_tick_label_style(sum(map(len, names)) > 48))
        gain_axes.set(xlim=(-0.6, len(names) - 0.4), ylabel="Gain")
        gain_axes.axhline(0, color=palette.muted, linestyle=":", linewidth=1)
        for axes in (mean_axes, gain_axes):
            axes.grid(axis="y")
        figure.legend(loc="outside right upper")

    description = "Group means, and each participant's gain in grey with the group's mean and 95% interval"
    return Plot(description, (9.6, 2.7), draw_figure)


def build_measure_comparison(measures: Sequence[Gains]) -> Table:
    """Tabulate each group's gain and its interval, with one column for each of `measures`."""

    def format_gain(pairs: list[PairedScores]) -> str:
        values = [pair.gain for pair in pairs]
        mean, interval = (
            format_number(fmean(values) if values else None, 2),
            statistics.compute_mean_interval(values),
        )
        return f"{mean} ({format_interval(interval, 2)})" if len(values) > 1 else mean

    groups = dict.fromkeys(name for gains in measures for name in gains.groups)
    rows = [(name, *(format_gain(gains.groups.get(name, [])) for gains in measures)) for name in groups]
    rows.append(("p, group × time", *(format_p_value(gains.interaction.p) for gains in measures)))
    caption = f"Gain from {measures[0].baseline} to {measures[0].retest}, with its 95% interval"
    return Table(("Group", *(gains.measure for gains in measures)), rows, caption=caption)
