"""The one table type, its plain-text layout, and the formats of the numbers in it."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

MISSING_VALUE = "–"
_COLUMN_SEPARATOR = "  "


@dataclass(frozen=True)
class Table:
    """Formatted cells, for the terminal, HTML or a window.

    Attributes
    ----------
    header
        One heading for each column.
    rows
        Each has as many cells as `header`.
    text_columns
        Indices of the left-aligned columns. The others hold numbers, and are right-aligned.
    caption
        Shown above the table.
    """

    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    text_columns: tuple[int, ...] = (0,)
    caption: str = ""


def format_table(table: Table) -> str:
    """Return `table` as aligned plain text, with its caption and without control characters."""
    rows = [[replace_control_characters(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_measure_width, column)) for column in zip(*rows, strict=True)]

    def pad_cell(index: int, cell: str) -> str:
        padding = " " * (widths[index] - _measure_width(cell))
        return cell + padding if index in table.text_columns else padding + cell

    lines = [_COLUMN_SEPARATOR.join(pad_cell(*entry) for entry in enumerate(row)) for row in rows]
    return "\n".join(line.rstrip() for line in [replace_control_characters(table.caption), *lines] if line)


def _measure_width(text: str) -> int:
    """Return the terminal columns of `text`: none for a combining mark, and two for a wide character."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if not unicodedata.combining(character)
    )


def replace_control_characters(text: str) -> str:
    """Return `text` with a space for each control character, so that it cannot drive a terminal."""
    return "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)


def format_number(value: float | None, decimals: int = 1) -> str:
    """Return `value` rounded to `decimals`, without a negative zero; `MISSING_VALUE` for None or NaN."""
    if value is None or math.isnan(value):
        return MISSING_VALUE
    return f"{round(value, decimals) + 0.0:.{decimals}f}"


def format_interval(interval: tuple[float, float], decimals: int = 1) -> str:
    """Return `interval` as "low to high", or `MISSING_VALUE` if it is NaN."""
    if math.isnan(interval[0]):
        return MISSING_VALUE
    return " to ".join(format_number(bound, decimals) for bound in interval)


def format_p_value(p_value: float) -> str:
    """Return `p_value` with three decimals, or "<0.001"."""
    return "<0.001" if p_value < 0.001 else format_number(p_value, 3)


def format_count(count: int, noun: str) -> str:
    """Return `count` with the regular English `noun` in its singular or plural."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
