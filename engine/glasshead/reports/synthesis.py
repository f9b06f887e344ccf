"""A synthesis evaluation as the tables and figures of Wang et al. (2012)."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from glasshead.coils.evaluation import STATIC_BASELINE, TABLE_1, TABLE_2, Evaluation, Method
from glasshead.coils.hmm import MISSING_HMM_MESSAGE
from glasshead.coils.synthesis import METHODS, synthesize
from glasshead.reports.table import Table, format_number, format_table
from glasshead.storage.file_io import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METHOD_TITLES = {
    STATIC_BASELINE: "Standing still",
    "dominance": "Dominance",
    "hmm": "HMM",
    "best": "Context (best)",
}
METHOD_COLOURS = {STATIC_BASELINE: "#b0b0b0", "dominance": "#e08a00", "hmm": "#b565c9", "best": "#0a9f7c"}
_EXAMPLE_SECONDS = 4
_EXAMPLE_TRACKS = (("L3", 2), ("J1", 2), ("T1", 2), ("T3", 2))


def _get_method_titles(evaluation: Evaluation) -> dict[str, str]:
    return {method: title for method, title in METHOD_TITLES.items() if method in evaluation.predicted}


def format_evaluation_tables(evaluation: Evaluation) -> str:
    """Return the RMS errors of `evaluation`, in mm, as plain-text tables by method, word class and coil."""
    titles = _get_method_titles(evaluation)
    words = {
        "One-vowel words": evaluation.syllables == 1,
        "Longer words": evaluation.syllables > 1,
        "Overall": evaluation.syllables > 0,
    }

    def compute_rmse_by_word_class(methods: Sequence[Method]) -> dict[str, list[float]]:
        return {
            name: [evaluation.compute_rmse(method, frames) for method in methods]
            for name, frames in words.items()
        }

    dominance = evaluation.compute_rmse("dominance")
    summary = {
        title: [
            evaluation.compute_rmse(method),
            evaluation.compute_rmse(method) / dominance,
            np.nan if method == STATIC_BASELINE else evaluation.compute_correlation(method),
        ]
        for method, title in titles.items()
    }
    by_channel = np.array([evaluation.compute_channel_rmse(method) for method in titles]).T
    averaged = ", ".join(np.array(evaluation.channels)[evaluation.main_channels])
    return "\n\n".join(
        [
            f"{evaluation.utterances} utterances, {evaluation.folds} folds. RMS errors in mm, mean of {averaged}.",
            _format_scores("Methods, on every frame", ["RMS", "of dominance", "r"], summary),
            _format_scores(
                "Wang's Table 1: forms of the blending function, with α by Eq. 4",
                ["c=1 norm.", "c=1 without", "c=2 norm.", "c=2 without"],
                compute_rmse_by_word_class(TABLE_1),
            ),
            _format_scores(
                "Wang's Table 2: forms of α, in F (c=1, normalised) and F^ (c=2, not normalised)",
                ["F Eq. 4", "F Eq. 5", "F^ Eq. 4", "F^ Eq. 5"],
                compute_rmse_by_word_class(TABLE_2),
            ),
            _format_scores(
                "Each coil (Wang's Fig. 10)",
                list(titles.values()),
                dict(zip(evaluation.channels, by_channel.tolist(), strict=True)),
            ),
            *([] if "hmm" in titles else [MISSING_HMM_MESSAGE]),
        ]
    )


def _format_scores(title: str, headings: Sequence[str], rows: dict[str, list[float]]) -> str:
    cells = [(name, *(format_number(value, 2) for value in row)) for name, row in rows.items()]
    return format_table(Table(("", *headings), cells, caption=title))


def save_plots(evaluation: Evaluation, directory: Path) -> None:
    """Save `errors-by-coil.png` and `trajectories.png` for `evaluation` in `directory`."""
    for name, figure in (
        ("errors-by-coil", _plot_errors_by_coil(evaluation)),
        ("trajectories", _plot_trajectories(evaluation)),
    ):
        with write_atomically(directory / f"{name}.png") as temporary_path:
            figure.savefig(temporary_path, dpi=100)


def _create_figure(height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure(figsize=(10, height), layout="constrained")


def _plot_errors_by_coil(evaluation: Evaluation) -> Figure:
    figure = _create_figure(3.6)
    axes = figure.subplots()
    positions = np.arange(len(evaluation.channels))
    for index, (method, title) in enumerate(_get_method_titles(evaluation).items()):
        axes.bar(
            positions + 0.2 * (index - 1.5),
            evaluation.compute_channel_rmse(method),
            0.2,
            label=title,
            color=METHOD_COLOURS[method],
        )
    axes.set_xticks(positions, [name.replace("_", " ") for name in evaluation.channels])
    axes.set_ylabel("RMS error (mm)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(METHOD_TITLES), frameon=False)
    return figure


def _plot_trajectories(evaluation: Evaluation) -> Figure:
    """Plot measured and synthesized coil heights, as in Wang's Figs. 7–9."""
    example, speaker = evaluation.example, evaluation.example_speaker
    common_coils = [coil for coil in speaker.coils if coil in example.trajectory]
    tracks = [track for track in _EXAMPLE_TRACKS if track[0] in common_coils] or [
        (coil, 2) for coil in common_coils[:1]
    ]
    start = max(example.trajectory.start, example.phones[0].start - 0.2)
    end = min(example.trajectory.times[-1], start + _EXAMPLE_SECONDS)
    phones = [item for item in example.phones if item.start < end]
    trajectories = {
        method: synthesize(phones, duration=end, method=method, speaker=speaker)
        for method in METHODS
        if method in evaluation.predicted
    }
    figure = _create_figure(1 + 1.5 * len(tracks))
    rows = figure.subplots(max(len(tracks), 1), sharex=True, squeeze=False)[:, 0]
    for axes, (coil, axis) in zip(rows, tracks, strict=False):
        axes.plot(
            example.trajectory.times, example.trajectory[coil][:, axis], "k", linewidth=2, label="Measured"
        )
        for method, trajectory in trajectories.items():
            axes.plot(
                trajectory.times,
                trajectory[coil][:, axis],
                color=METHOD_COLOURS[method],
                label=METHOD_TITLES[method],
            )
        for edge in {time for item in phones for time in (item.start, item.end)}:
            axes.axvline(edge, color="0.9", zorder=0)
        axes.set(ylabel=f"{coil} height (mm)", xlim=(start, end))
    label_axis = rows[0].secondary_xaxis("top")
    label_axis.set_xticks([item.middle for item in phones], [item.phone.ipa for item in phones])
    label_axis.tick_params(length=0)
    rows[-1].set_xlabel(f"Seconds in {example.name}, held out of training", parse_math=False)
    figure.legend(*rows[0].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    return figure
