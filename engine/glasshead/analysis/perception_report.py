"""The report sections of the perceptual tasks."""

from collections.abc import Sequence

import numpy as np

from glasshead.analysis import perception_plots as plots
from glasshead.analysis import perception_tables as tables
from glasshead.analysis.aggregation import Cell, build_cells, group_by
from glasshead.experiments import Design, Task, TrialRow
from glasshead.reports import Section

MAX_MATRIX_SIZE = 24


def build_perception_sections(rows: list[TrialRow], designs: Sequence[Design]) -> list[Section]:
    """Return the sections for the included trials `rows`, in design order. A section may have no tables.

    If the `designs` differ in a block's number of rating points, the largest bounds its intervals.
    """
    blocks = sorted(
        (block for design in designs for block in design.blocks), key=lambda block: len(block.scale)
    )
    cells = build_cells(rows)
    return [
        _build_overview(cells, {block.name: len(block.scale) for block in blocks}),
        *_build_wang_sections(cells),
        _build_items_section(cells),
        _build_comparisons_section(cells),
        _build_confusions_section(cells),
    ]


def _build_overview(cells: list[Cell], scale_sizes: dict[str, int]) -> Section:
    scored_cells, rated_cells = (
        [cell for cell in cells if cell.accuracy],
        [cell for cell in cells if cell.rating],
    )
    overview_tables = [tables.build_accuracy_table(scored_cells)] if scored_cells else []
    if rated_cells:
        overview_tables.append(tables.build_rating_table(rated_cells, scale_sizes))
    note = (
        "Intervals are 95%: Wilson's over trials, and Student's over participants' means. "
        "d′ is the mean of participants' own. RT is the median of right answers given without a replay."
    )
    return Section("Overview", note, tuple(overview_tables), (plots.plot_scores(cells, scale_sizes),))


def _build_wang_sections(cells: list[Cell]) -> list[Section]:
    sections = []
    blocks = group_by((cell for cell in cells if cell.task is Task.PAIRS), lambda cell: cell.block)
    for block, members in blocks.items():
        wang_tables = [tables.build_wang_table(cell.rows, cell.condition) for cell in members]
        if len(members) > 1:
            all_rows = [row for cell in members for row in cell.rows]
            wang_tables.insert(0, tables.build_wang_table(all_rows, "All conditions"))
        title = "Wang's Table 3" + (f", {block}" if len(blocks) > 1 else "")
        note = "One choice labels both animations of a pair, so both words have the same rate."
        sections.append(Section(title, note, tuple(wang_tables)))
    return sections


def _build_items_section(cells: list[Cell]) -> Section:
    scored_cells, rated_cells = (
        [cell for cell in cells if cell.accuracy],
        [cell for cell in cells if not cell.accuracy],
    )
    items = list(dict.fromkeys(row.item for cell in scored_cells for row in cell.rows))
    item_tables = tuple(tables.build_items_table(subset) for subset in (scored_cells, rated_cells) if subset)
    return Section(
        "Items", tables=item_tables, plots=plots.plot_items(scored_cells, items) if scored_cells else ()
    )


def _build_comparisons_section(cells: list[Cell]) -> Section:
    test_tables = (
        tables.build_comparison_table(cells, lambda cell: cell.accuracy, "Accuracy, in percentage points"),
        tables.build_comparison_table(cells, lambda cell: cell.rating, "Rating"),
        tables.build_chance_table(cells),
    )
    note = (
        "Each participant gives one score to each side, and a pair's two labels are one choice. "
        "Paired scores get Student's and Wilcoxon's tests; separate groups get Welch's and Mann and Whitney's."
    )
    return Section("Comparisons", note, tuple(table for table in test_tables if table.rows))


def _build_confusions_section(cells: list[Cell]) -> Section:
    confusion_tables, confusion_plots = [], []
    for cell in (cell for cell in cells if cell.accuracy):
        presented, responses, counts = tables.count_confusions(cell)
        if max(len(presented), len(responses)) > MAX_MATRIX_SIZE:
            confusion_tables.append(tables.build_confusion_list(cell.name, counts))
            continue
        confusion_tables.append(tables.build_confusion_table(cell.name, presented, responses, counts))
        if len(responses) > 2:
            matrix = np.array(
                [[counts[stimulus, response] for response in responses] for stimulus in presented]
            )
            confusion_plots.append(plots.plot_confusions(cell.name, presented, responses, matrix))
    return Section("Confusions", tables=tuple(confusion_tables), plots=tuple(confusion_plots))
