"""The plots of a perception test."""

from collections.abc import Callable
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead.analysis.aggregation import Cell, count_correct, group_by
from glasshead.analysis.statistics import compute_mean_interval
from glasshead.experiments.design import WANG_SCALE
from glasshead.reports.plotting import Plot, PlotPalette, get_tick_label_style, truncate_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PLOTTED_ITEMS = 40


def _draw_chance_line(axes: Axes, cells: list[Cell], palette: PlotPalette) -> None:
    counts = {len(row.choices) for cell in cells for row in cell.rows}
    if len(counts) == 1 and counts != {0}:
        chance = 100 / counts.pop()
        axes.axhline(chance, color=palette.muted, linestyle=":", linewidth=1)
        transform = axes.get_yaxis_transform()
        axes.text(
            1, chance + 1, "chance", transform=transform, ha="right", va="bottom", color=palette.muted, size=9
        )
    axes.set_ylim(-4, 104)


def _draw_participant_scores(
    axes: Axes,
    cells: list[Cell],
    get_scores: Callable[[Cell], dict[str, float]],
    palette: PlotPalette,
    bounds: tuple[int, int],
) -> None:
    participants = sorted({participant for cell in cells for participant in get_scores(cell)})
    # Jitter, so that participants with equal scores do not overlap.
    for participant, offset in zip(participants, np.linspace(-0.09, 0.09, len(participants)), strict=True):
        values = [get_scores(cell).get(participant, np.nan) for cell in cells]
        positions = np.arange(len(cells)) + offset
        axes.plot(positions, values, color=palette.muted, marker="o", markersize=3, linewidth=0.7, alpha=0.55)
    for position, cell in enumerate(cells):
        values = list(get_scores(cell).values())
        style = palette.get_series_style(position)
        axes.vlines(
            position,
            *np.clip(compute_mean_interval(values), *bounds),
            color=style["color"],
            linewidth=2.5,
            zorder=3,
        )
        axes.plot(
            position, fmean(values), markersize=10, markeredgecolor=palette.background, zorder=4, **style
        )
    is_crowded = sum(len(cell.name) + 2 for cell in cells) > 48
    axes.set_xticks(
        range(len(cells)), [truncate_label(cell.name) for cell in cells], **get_tick_label_style(is_crowded)
    )
    axes.set_xlim(-0.5, len(cells) - 0.5)
    axes.grid(axis="y")


def plot_scores(cells: list[Cell], scale_sizes: dict[str, int]) -> Plot:
    """Plot each participant's accuracy and rating in `cells`. `scale_sizes` has the points of each block's scale."""
    scored = [cell for cell in cells if cell.accuracy]
    rated = [cell for cell in cells if cell.rating]

    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        panels = list(figure.subplots(1, bool(scored) + bool(rated), squeeze=False)[0])
        if scored:
            _draw_participant_scores(panels[0], scored, lambda cell: cell.accuracy, palette, (0, 100))
            _draw_chance_line(panels[0], scored, palette)
            panels[0].set_ylabel("Right (%)")
        if rated:
            scale_size = max(scale_sizes.get(cell.block, len(WANG_SCALE)) for cell in rated)
            _draw_participant_scores(panels[-1], rated, lambda cell: cell.rating, palette, (1, scale_size))
            panels[-1].set(ylabel="Rating", ylim=(0.8, scale_size + 0.2), yticks=range(1, scale_size + 1))

    width = 9.6 if scored and rated else min(9.6, 3.5 + len(cells))
    return Plot("Each participant in grey, with the mean and its 95% interval", (width, 3.0), draw_figure)


def plot_items(cells: list[Cell], items: list[tuple[str, ...]]) -> tuple[Plot, ...]:
    """Plot the accuracy of `items` in each of `cells`. Returns no plot past `MAX_PLOTTED_ITEMS`."""

    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        axes = figure.subplots()
        offsets = np.linspace(-0.4, 0.4, len(cells) + 2)[1:-1]
        for index, (cell, offset) in enumerate(zip(cells, offsets, strict=True)):
            rows = group_by(cell.rows, lambda row: row.item)
            scores = [
                100 * count_correct(rows[item]) / len(rows[item]) if item in rows else np.nan
                for item in items
            ]
            axes.plot(
                np.arange(len(items)) + offset,
                scores,
                linestyle="",
                markersize=7,
                **palette.get_series_style(index),
            )
        names = ["\n".join(truncate_label(word, 12) for word in item[:4]) for item in items]
        axes.set_xticks(range(len(items)), names, size=10 if len(items) < 15 else 6)
        axes.set(ylabel="Right (%)", xlim=(-0.6, len(items) - 0.4))
        axes.grid(axis="y")
        if len(cells) > 1:
            figure.legend(
                axes.lines, [truncate_label(cell.name) for cell in cells], loc="outside right upper"
            )
        _draw_chance_line(axes, cells, palette)

    return (
        (Plot("Accuracy for each item", (9.6, 2.9), draw_figure),) if len(items) <= MAX_PLOTTED_ITEMS else ()
    )


def plot_confusions(title: str, presented: list[str], answers: list[str], counts: NDArray[np.int_]) -> Plot:
    """Plot the confusion matrix `counts`, of shape (len(presented), len(answers))."""

    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        from matplotlib.colors import LinearSegmentedColormap

        axes = figure.subplots()
        fractions = counts / counts.sum(axis=1, keepdims=True)
        axes.pcolormesh(
            fractions,
            cmap=LinearSegmentedColormap.from_list("", [palette.background, palette.series[0]]),
            vmin=0,
            vmax=1,
        )
        for row, column in zip(*np.nonzero(counts), strict=True):
            colour = palette.background if fractions[row, column] > 0.65 else palette.text
            axes.text(
                column + 0.5, row + 0.5, counts[row, column], ha="center", va="center", color=colour, size=9
            )
        axes.set_xticks(
            np.arange(len(answers)) + 0.5, [truncate_label(a, 14) for a in answers], rotation=45, ha="right"
        )
        axes.set_yticks(np.arange(len(presented)) + 0.5, [truncate_label(name) for name in presented])
        axes.set(title=truncate_label(title, 50), xlabel="Answered", ylabel="Presented")
        axes.invert_yaxis()

    inches = (min(9.6, 3.2 + 0.36 * len(answers)), 1.7 + 0.24 * len(presented))
    return Plot(f"Confusions in {title}", inches, draw_figure)
