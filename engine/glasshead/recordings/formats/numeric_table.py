"""Long tables of numbers, read a block at a time."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.recordings.sweep import check_size
from glasshead.storage.tables import parse_number

_BLOCK_ROWS = 2000
_MAX_LINE_LENGTH = 100_000
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "1.#qnan", "-1.#ind", "inf", "-inf"}
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")
"""A spreadsheet error such as `#REF!` starts a row of data, not a comment."""
_AXIS_COLUMN = re.compile(r"(.*[^\s_.])[\s_.]+(p?)([xyz])|([a-z]+\d*)([xyz])", re.IGNORECASE)
_UNIT_SUFFIX = re.compile(r"(?<=[xyz])(?:[\s_]*[(\[]([^()\[\]]+)[)\]]|[\s_/]+([cmuµμ]?m))$", re.IGNORECASE)

type Line = tuple[int, list[str]]


def detect_separator(line: str) -> str | None:
    """Return the separator in `line`; None means any whitespace."""
    return next((separator for separator in "\t;|," if separator in line.strip()), None)


def split_lines(path: Path, separator: str | None, *, after: int = 0) -> Iterator[Line]:
    """Yield the number and the cells of each non-empty, non-comment line of `path` after line `after`."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line_number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_LENGTH), ""), 1):
                if len(line) == _MAX_LINE_LENGTH:
                    raise GlassheadError(
                        f"{path}, line {line_number}, is longer than {_MAX_LINE_LENGTH:,} characters."
                    )
                if line_number > after and line.strip(' \t\n,;|"') and not _COMMENT.match(line):
                    yield line_number, split_line(line, separator)
    except UnicodeDecodeError:
        raise GlassheadError(f"{path} is not UTF-8 text; save it again as UTF-8.") from None


def split_line(line: str, separator: str | None) -> list[str]:
    """Return the cells of `line`, split at `separator`, or at whitespace if that is None."""
    if separator and '"' in line:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.rstrip("\n").split(separator)


def read_columns(
    lines: Iterable[Line], columns: Sequence[int], width: int, path: Path
) -> NDArray[np.floating]:
    """Return `columns` of `lines` as floats, shape (rows, columns). An empty cell is NaN.

    Raises
    ------
    GlassheadError
        If a line of `path` does not have `width` cells, or a cell is not a number.
    """
    blocks = [np.empty((0, len(columns)))]
    lines, row_count = iter(lines), 0
    while block := list(itertools.islice(lines, _BLOCK_ROWS)):
        for line_number, cells in block:
            if len(cells) < width:
                raise GlassheadError(
                    f"{path} is truncated at line {line_number}, which has {len(cells)} of {width} values."
                )
            if "".join(cells[width:]).strip():
                raise GlassheadError(
                    f"{path}, line {line_number}, has {len(cells)} values where {width} are expected."
                )
        row_count += len(block)
        check_size(row_count, max(len(columns) // 3, 1), path)
        try:
            blocks.append(
                np.array([[cells[column] or "nan" for column in columns] for _, cells in block], float)
            )
        except ValueError:
            rows = [
                [_parse_cell(cells[column], line_number, path) for column in columns]
                for line_number, cells in block
            ]
            blocks.append(np.array(rows))
    return np.concatenate(blocks)


def _parse_cell(cell: str, line: int, path: Path) -> float:
    try:
        return np.nan if cell.strip().lower() in _MISSING else parse_number(cell)
    except ValueError:
        raise GlassheadError(f"{path}, line {line}, has “{cell[:30]}” where a number should be.") from None


def split_unit(heading: str) -> tuple[str, str]:
    """Split a heading such as `T1_x (cm)` into its name and its lower-case unit, which may be empty."""
    if match := _UNIT_SUFFIX.search(heading := heading.strip()):
        unit = (match[1] or match[2]).strip().lower()
        return heading[: match.start()], "µm" if unit in ("um", "μm") else unit
    return heading, ""


def find_axis_columns(headings: Sequence[str]) -> dict[str, dict[str, int]]:
    """Return each channel's column index by axis, from `headings` such as `T1_x`, `TTz` or `T1_py`."""
    columns_by_channel: dict[str, dict[str, int]] = {}
    for column, heading in enumerate(headings):
        if len(heading) < 100 and (match := _AXIS_COLUMN.fullmatch(split_unit(heading)[0])):
            name = match[1] or match[4]
            name = next(
                (existing for existing in columns_by_channel if existing.lower() == name.lower()), name
            )
            if (
                columns_by_channel.setdefault(name, {}).setdefault((match[3] or match[5]).lower(), column)
                != column
            ):
                raise GlassheadError(f"Two columns are headed “{heading.strip()}”.")
    return {name: axes for name, axes in columns_by_channel.items() if len(axes) > 1}


def gather_channels(table: NDArray[np.floating], channels: dict[str, dict[str, int]]) -> NDArray[np.floating]:
    """Return the columns `channels` of `table`, shape (frames, channels, 3). An absent axis is 0."""
    positions = np.zeros((len(table), len(channels), 3), np.float32)
    with np.errstate(over="ignore"):
        for index, axes in enumerate(channels.values()):
            for axis, column in axes.items():
                positions[:, index, "xyz".index(axis)] = table[:, column]
    return positions


def is_two_dimensional(channels: dict[str, dict[str, int]]) -> bool:
    """Return whether none of `channels` has a z column, so that y is the height."""
    return not any("z" in axes for axes in channels.values())
