"""A class summary as a text report and as a gradebook."""

from datetime import date
from pathlib import Path

from glasshead.classroom.summary import ClassSummary, Score
from glasshead.reports import MISSING_VALUE, Report, Section, Table, format_count
from glasshead.storage.outputs import check_output_files
from glasshead.storage.tables import write_table

_PRINTED_CONTRAST_COUNT = 12
_PRINTED_SUBSTITUTION_COUNT = 10


def format_contrast_heading(contrast: str) -> str:
    """Return the column heading for the key `contrast`, which may be empty."""
    return contrast or "Other words"


def _to_percent(accuracy: float | None) -> int | None:
    return None if accuracy is None else round(100 * accuracy)


def _format_percent(accuracy: float | None) -> str:
    return MISSING_VALUE if accuracy is None else f"{accuracy:.0%}"


def build_class_report(summary: ClassSummary) -> Report:
    """Return the tables of `summary`: the weakest contrasts by learner, the lessons and the substitutions."""
    contrasts = list(summary.contrast_accuracies)[:_PRINTED_CONTRAST_COUNT]
    contrast_rows = [
        (
            row.learner.name,
            str(len(row.total.attempts)),
            *(_format_percent(row.by_contrast.get(contrast, Score()).accuracy) for contrast in contrasts),
        )
        for row in summary.learners
    ]
    contrast_rows.append(
        ("Class", "", *(_format_percent(summary.contrast_accuracies[contrast]) for contrast in contrasts))
    )
    lesson_rows = [
        (
            title,
            str(sum(title in row.by_lesson for row in summary.learners)),
            str(sum(title in row.completions for row in summary.learners)),
            ", ".join(row.learner.name for row in summary.learners if title in row.completions),
        )
        for title in summary.lesson_titles
    ]
    substitution_rows = [
        (
            *(item.expected_phone, item.produced_phone, str(item.learner_count), str(item.attempt_count)),
            ", ".join(item.example_texts),
        )
        for item in summary.substitutions[:_PRINTED_SUBSTITUTION_COUNT]
    ]
    tables = {
        "Correct spoken attempts, weakest sounds first": Table(
            ("learner", "attempts", *map(format_contrast_heading, contrasts)), contrast_rows
        ),
        "Lessons": Table(("lesson", "started", "finished", "finished by"), lesson_rows, (0, 3)),
        "Commonest substitutions": Table(
            ("expected", "said", "learners", "attempts", "in"), substitution_rows, (0, 1, 4)
        ),
    }
    export_count = sum(len(row.learner.export_names) for row in summary.learners)
    return Report(
        summary.roster.directory.resolve().name,
        (f"{format_count(len(summary.learners), 'learner')} in {format_count(export_count, 'export')}.",),
        tuple(Section(title, tables=(table,)) for title, table in tables.items() if table.rows),
    )


def write_gradebook(path: Path | str, summary: ClassSummary) -> None:
    """Write one CSV row for each learner of `summary`: totals, then each lesson, then each contrast.

    Raises
    ------
    GlassheadError
        If `path` is one of the exports or cannot be written.
    """
    header = [
        "learner",
        "files",
        "attempts",
        "judged",
        "right",
        "percent",
        "last_practised",
        "lessons_finished",
    ]
    for title in summary.lesson_titles:
        header += [f"{title}: finished", f"{title}: percent"]
    header += [f"{format_contrast_heading(contrast)}: percent" for contrast in summary.contrast_accuracies]
    rows = []
    for row in summary.learners:
        total = row.total
        cells: list[object] = [row.learner.name, "; ".join(row.learner.export_names), len(total.attempts)]
        cells += [total.judged_count, total.correct_count, _to_percent(total.accuracy)]
        cells += [date.fromtimestamp(total.attempts[-1].timestamp) if total.attempts else None]
        cells += [len(row.completions)]
        for title in summary.lesson_titles:
            cells += [row.completions.get(title), _to_percent(row.by_lesson.get(title, Score()).accuracy)]
        cells += [
            _to_percent(row.by_contrast.get(contrast, Score()).accuracy)
            for contrast in summary.contrast_accuracies
        ]
        rows.append(cells)
    check_output_files(Path(path))
    write_table(path, header, rows)
