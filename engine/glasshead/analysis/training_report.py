"""The report sections of a training study: gains by listeners, by automatic score and by perception test."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from glasshead.analysis import statistics
from glasshead.analysis.aggregation import group_by
from glasshead.analysis.gains import Gains, build_gains_section, build_measure_comparison, compute_gains
from glasshead.analysis.listeners import ListeningResults, build_agreement_table
from glasshead.experiments import Task, TrialRow
from glasshead.reports import Plot, PlotPalette, Section, Table, format_interval, format_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_AUTOMATIC = "automatic score"
_LISTENERS_NOTE = (
    "ICC is two-way random, for absolute agreement. The automatic score comes from the model that judged the "
    "lesson, so it is not independent of the training: base conclusions on the listeners."
)


def compute_study_gains(
    rows: Sequence[TrialRow],
    listening_results: Sequence[ListeningResults],
    automatic_scores: Mapping[str, float],
    group_names: Sequence[str],
) -> list[list[Gains]]:
    """Return the gains of each measure that has any: listening tests, the automatic score, then accuracy.

    Parameters
    ----------
    rows
        The included trials, in the design's block order.
    listening_results
        The listening tests that have responses.
    automatic_scores
        By recording, from 0 to 100.
    group_names
        The order of the groups. Accuracy is compared only in a study that has groups.
    """
    recorded_rows = [row for row in rows if row.recording]
    measures = [
        *((results.name, results.unit, results.scores) for results in listening_results),
        (_AUTOMATIC, "automatic score (0–100)", automatic_scores),
    ]
    gains = [
        compute_gains(
            name, unit, recorded_rows, lambda row, scores=scores: scores.get(row.recording), group_names
        )
        for name, unit, scores in measures
    ]
    scored_rows = [row for row in rows if row.correct is not None and row.group]
    for task, task_rows in group_by(scored_rows, lambda row: row.task).items():
        name = task.upper() if task in (Task.AX, Task.ABX) else task.value
        gains.append(
            compute_gains(name, "% right", task_rows, lambda row: 100 * bool(row.correct), group_names)
        )
    return [gains_by_retest for gains_by_retest in gains if gains_by_retest]


def build_training_sections(
    gains: Sequence[Sequence[Gains]],
    listening_results: Sequence[ListeningResults],
    automatic_scores: Mapping[str, float],
) -> list[Section]:
    """Return a section for each measure of `gains`, and one that compares listeners and automatic scores."""
    sections = [build_gains_section(gains_by_retest) for gains_by_retest in gains]
    if not listening_results:
        return sections
    comparable = group_by((entry for entries in gains for entry in entries), lambda g: (g.baseline, g.retest))
    tables = [build_measure_comparison(measures) for measures in comparable.values() if len(measures) > 1]
    tables += map(build_agreement_table, listening_results)
    plots = []
    if automatic_scores:
        tables.append(_build_correlation_table(gains, listening_results, automatic_scores))
        plots.append(_plot_against_automatic(listening_results, automatic_scores))
    return [*sections, Section("Listeners", _LISTENERS_NOTE, tuple(tables), tuple(plots))]


def _pair_scores(first: Mapping[str, float], second: Mapping[str, float]) -> tuple[list[float], list[float]]:
    keys = [key for key in first if key in second]
    return [first[key] for key in keys], [second[key] for key in keys]


def _build_correlation_table(
    gains: Sequence[Sequence[Gains]],
    listening_results: Sequence[ListeningResults],
    automatic_scores: Mapping[str, float],
) -> Table:
    participant_gains = {
        first.measure: {pair.participant: pair.gain for pairs in first.groups.values() for pair in pairs}
        for first, *_ in gains
    }
    rows = []
    for results in listening_results:
        scores = _pair_scores(results.scores, automatic_scores)
        paired_gains = _pair_scores(
            participant_gains.get(results.name, {}), participant_gains.get(_AUTOMATIC, {})
        )
        # One speaker's recordings are not independent, so only the participants' correlation has an interval.
        recording_r, _ = statistics.compute_correlation(*scores)
        gain_r, interval = statistics.compute_correlation(*paired_gains)
        rows.append(
            (
                *(results.name, str(len(scores[0])), format_number(recording_r, 2)),
                *(str(len(paired_gains[0])), format_number(gain_r, 2), format_interval(interval, 2)),
            )
        )
    header = ("Listening test", "Recordings", "r of scores", "People", "r of gains", "CI")
    return Table(header, rows, caption="Pearson's correlation with the automatic score")


def _plot_against_automatic(
    listening_results: Sequence[ListeningResults], automatic_scores: Mapping[str, float]
) -> Plot:
    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        panels = figure.subplots(1, len(listening_results), squeeze=False)[0]
        for axes, results in zip(panels, listening_results, strict=True):
            axes.scatter(*_pair_scores(automatic_scores, results.scores), 14, palette.series[0], alpha=0.4)
            axes.set(
                title=results.name, xlabel="Automatic score", ylabel=results.unit.capitalize(), xlim=(-3, 103)
            )

    inches = (min(9.6, 4.8 * len(listening_results)), 2.6)
    return Plot("Each recording's listener score against its automatic score", inches, draw_figure)
