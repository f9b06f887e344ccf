"""The report of a learner study, with the plots of Engwall's Figs. 5, 6 and 7."""

import math
from typing import TYPE_CHECKING

import numpy as np

from glasshead.analysis.aggregation import group_by
from glasshead.analysis.learner_study import INDICES, Index, LearnerStudy, Slot, TongueAttempt
from glasshead.reports import Report, Section, Table, format_count, format_number
from glasshead.reports.plotting import Plot, PlotPalette, get_tick_label_style, truncate_label

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TITLES = {"tip": "Tongue tip index", "dorsum": "Dorsum index"}
_NOTES = {
    "tip": "0 is the neutral tongue's tip, 1 is the alveolar ridge, and below 0 the tip is lowered.",
    "dorsum": "Where the dorsum rose most: 0 is the alveolar ridge, and 1 is the back end of the palate.",
}
_SOURCES = {
    "ultrasound": "Measured on ultrasound contours.",
    "estimate": "Estimated, not measured: each tongue is the head's own, for the recognized phones.",
}
_MAX_SLOTS_PER_PLOT = 36
_MAX_CONTOUR_PANELS = 12


def build_learner_report(study: LearnerStudy) -> Report:
    """Return the tables and plots of the tip and dorsum indices of `study`."""
    title_suffix = " (estimated)" if study.source == "estimate" else ""
    sections = []
    for index in INDICES:
        if slots := study.group_attempts(index):
            plots = [
                _plot_index(study, index, page, _TITLES[index] + title_suffix)
                for page in _paginate_slots(list(slots))
            ]
            plots.append(_plot_contours(study, index, title_suffix))
            sections.append(
                Section(
                    _TITLES[index] + title_suffix,
                    _NOTES[index],
                    (_build_index_table(study, index),),
                    tuple(plots),
                )
            )
    learner_count, attempt_count = len(study.geometries), len(study.attempts)
    sample_size = f"{format_count(learner_count, 'learner')} and {format_count(attempt_count, 'attempt')}."
    return Report(
        f"Learner study{title_suffix}",
        (f"{sample_size} {_SOURCES[study.source]}", *study.exclusions),
        tuple(sections),
    )


def _paginate_slots(slots: list[Slot]) -> list[list[Slot]]:
    """Split `slots` into pages of whole words, each of which fits one plot."""
    pages: list[list[Slot]] = []
    for word_slots in group_by(slots, lambda slot: slot[0]).values():
        if not pages or len(pages[-1]) + len(word_slots) > _MAX_SLOTS_PER_PLOT:
            pages.append([])
        pages[-1] += word_slots
    return pages


def _build_index_table(study: LearnerStudy, index: Index) -> Table:
    means = study.compute_group_means(index)
    rows = [
        (
            *(
                word,
                str(attempt),
                str(len(slot_attempts)),
                str(sum(bool(tongue_attempt.accepted) for tongue_attempt in slot_attempts)),
            ),
            format_number(means.get((word, attempt)), 2),
        )
        for (word, attempt), slot_attempts in study.group_attempts(index).items()
    ]
    return Table(("Word", "Attempt", "Learners", "Accepted", "Group mean"), rows)


def _plot_index(study: LearnerStudy, index: Index, slots: list[Slot], title: str) -> Plot:
    words = group_by(slots, lambda slot: slot[0])
    # An empty column after each word breaks the lines there.
    columns = [slot for word_slots in words.values() for slot in (*word_slots, None)][:-1]
    positions = {slot: position for position, slot in enumerate(columns) if slot}

    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        axes = figure.subplots()
        by_learner = group_by(study.filter_attempts(index), lambda attempt: attempt.learner)
        legend_entries = {}
        for rank, learner in enumerate(study.geometries):
            slot_attempts = {
                (a.word, a.attempt): a
                for a in by_learner.get(learner, [])
                if (a.word, a.attempt) in positions
            }
            values = [
                study.compute_index(slot_attempts[slot], index) if slot in slot_attempts else np.nan
                for slot in columns
            ]
            if slot_attempts:
                legend_entries[f"{truncate_label(learner, 16)} "] = axes.plot(
                    values, linewidth=1, markersize=5, **palette.get_series_style(rank)
                )[0]
            accepted = [positions[slot] for slot, attempt in slot_attempts.items() if attempt.accepted]
            circles = axes.scatter(
                accepted,
                [values[position] for position in accepted],
                s=150,
                facecolors="none",
                edgecolors=palette.text,
                zorder=3,
            )
        means = study.compute_group_means(index)
        if any(slot in means for slot in positions):
            line = [means.get(slot, np.nan) if slot else np.nan for slot in columns]
            legend_entries["Mean"] = axes.plot(
                line, color=palette.text, linewidth=2.8, marker="_", markersize=10
            )[0]
        figure.legend(
            [*legend_entries.values(), circles],
            [*legend_entries, "Accepted"],
            loc="outside right upper",
            ncols=1 + len(legend_entries) // 13,
        )
        _label_word_axes(axes, words, positions, palette)
        for level in (0, 1):
            axes.axhline(level, color=palette.muted, linewidth=0.8, linestyle=":")
        axes.set_ylabel(title)

    return Plot(f"{title} over attempts and words", (9.6, 3.7), draw_figure)


def _label_word_axes(
    axes: Axes, words: dict[str, list[Slot]], positions: dict[Slot, int], palette: PlotPalette
) -> None:
    centres = [(positions[word_slots[0]] + positions[word_slots[-1]]) / 2 for word_slots in words.values()]
    axes.set_xticks(
        centres, [truncate_label(word, 14) for word in words], **get_tick_label_style(len(words) > 8)
    )
    axes.tick_params(axis="x", length=0)
    for word_slots in list(words.values())[1:]:
        axes.axvline(positions[word_slots[0]] - 1, color=palette.grid)
    top = axes.secondary_xaxis("top")
    top.set_xticks(list(positions.values()), [str(attempt) for _, attempt in positions], size=9)
    top.set_xlabel("Attempt", size=9)
    axes.set_xlim(-1, max(positions.values()) + 1)


def _plot_contours(study: LearnerStudy, index: Index, title_suffix: str) -> Plot:
    learners = list(group_by(study.filter_attempts(index), lambda attempt: attempt.learner).items())[
        :_MAX_CONTOUR_PANELS
    ]
    columns = min(4, len(learners))
    rows = math.ceil(len(learners) / columns)

    def draw_figure(figure: Figure, palette: PlotPalette) -> None:
        legend_entries: dict[str, Artist] = {}
        for position, (learner, attempts) in enumerate(learners, 1):
            axes = figure.add_subplot(rows, columns, position)
            _draw_contours(axes, study, index, attempts, palette)
            axes.set_title(truncate_label(learner), size=10)
            legend_entries |= {str(line.get_label()): line for line in axes.lines}
        figure.legend(list(legend_entries.values()), list(legend_entries), loc="outside right upper")

    description = f"Where the {index} was in each attempt{title_suffix}; the lips are to the right"
    return Plot(
        description, (1.8 + 1.95 * max(columns, 2), 0.3 + (1.6 if columns > 1 else 2.6) * rows), draw_figure
    )


def _draw_contours(
    axes: Axes, study: LearnerStudy, index: Index, attempts: list[TongueAttempt], palette: PlotPalette
) -> None:
    geometry = study.geometries[attempts[0].learner]
    axes.plot(*geometry.palate.T, color=palette.text, linewidth=2, label="Palate")
    axes.plot(*geometry.neutral.T, color=palette.muted, linestyle=":", label="Neutral")
    axes.plot(*attempts[0].contour.T, color=palette.series[1], label="First attempt")
    if accepted := [attempt for attempt in attempts if attempt.accepted]:
        axes.plot(*accepted[-1].contour.T, color=palette.series[0], linestyle="--", label="Last accepted")
    points = np.array(
        [a.contour[-1] if index == "tip" else geometry.find_dorsum_point(a.contour) for a in attempts]
    )
    axes.plot(*points.T, linestyle="", marker=".", markersize=4, color=palette.text, label=f"Each {index}")
    axes.set_aspect("equal")
    axes.set_axis_off()
