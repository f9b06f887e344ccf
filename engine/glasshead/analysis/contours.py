"""Tongue contours traced from ultrasound: EdgeTrak's .con, or CSV."""

import math
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import read_text
from glasshead.storage.tables import Cells, parse_number, read_rows

type Frames = dict[int, NDArray[np.float64]]
"""Points × (x, y) as the file has them, by frame number. Frames that were not traced are left out."""
_FRAME_HEADING = re.compile(r"(frame|contour)[\W_]*(id|index|idx|number|num|no|nr)?\W*")
_UNIT_SUFFIX = re.compile(r"[\W_]*(mm|cm|px|pixels?)\W*$")
_MISSING = ("", "na", "nan")


def read_contours(path: Path) -> Frames:
    """Read tongue contours from EdgeTrak's `.con` or a table.

    The file has a row for each point, with an x and a y column for each frame or the columns frame, x and y.
    A table with a frame column and columns x1, y1, x2… has a row for each frame, as GetContours writes it.

    Returns
    -------
    Frames
        Arrays of shape (points, 2) in the file's units, by frame number.

    Raises
    ------
    GlassheadError
        If `path` holds no contour, or its layout is ambiguous.
    """
    if path.suffix.lower() in (".con", ".txt"):
        lines = enumerate(read_text(path).splitlines(), 1)
        rows = [(line, text.split()) for line, text in lines if text.strip()]
    else:
        rows = _remove_default_labels(read_rows(path))
    first_data_index = next((index for index, (_, cells) in enumerate(rows) if _is_numeric(cells)), len(rows))
    header_rows = [
        [_UNIT_SUFFIX.sub("", cell.lower()) for cell in cells] for _, cells in rows[:first_data_index]
    ]
    header = next(
        (cells for cells in header_rows if "x" in cells), header_rows[-1] if first_data_index else []
    )
    frame_column = next((index for index, cell in enumerate(header) if _FRAME_HEADING.fullmatch(cell)), None)
    if header.count("x") == 1:
        frames = _parse_long_layout(path, header, frame_column, rows[first_data_index:])
    elif frame_column is None:
        frames = _parse_labelled_columns(path, header, rows[first_data_index:]) or _parse_wide_layout(
            path, rows[first_data_index:]
        )
    else:
        frames = _read_frame_rows(path, header, frame_column, rows[first_data_index:])
    traced = {number: points[~np.isnan(points).any(axis=1)] for number, points in frames.items()}
    # Trackers fill a frame that they skipped with one repeated point.
    traced = {
        number: points
        for number, points in traced.items()
        if len(points) > 1 and np.ptp(points, axis=0).any()
    }
    if not traced:
        raise GlassheadError(f"{path} holds no contour; expected at least two distinct x, y points.")
    return traced


def _is_numeric(cells: list[str]) -> bool:
    return sum(bool(re.fullmatch(r"[-−+]?[\d.,]+(e[-+]?\d+)?", cell, re.IGNORECASE)) for cell in cells) > 1


def _parse_coordinate(cell: str, path: Path, line: int) -> float:
    try:
        return math.nan if cell.lower() in _MISSING else parse_number(cell)
    except ValueError:
        raise GlassheadError(f"{path}, line {line}: “{cell[:40]}” is not a number.") from None


def _parse_labelled_columns(path: Path, header: list[str], rows: list[Cells]) -> Frames:
    """Parse the columns headed x1, y1, x2…, in any order, ignoring other columns."""
    matches = (re.match(r"([xy])[ _.]?(\d{1,9})\b", heading.lower()) for heading in header)
    columns = {(int(match[2]), match[1]): index for index, match in enumerate(matches) if match}
    frames = {}
    for frame in sorted({frame for frame, _ in columns}):
        if not ((frame, "x") in columns and (frame, "y") in columns):
            raise GlassheadError(f"{path} needs both an x and a y column for frame {frame}.")
        column_indices = [columns[frame, axis] for axis in "xy"]
        points = [
            [_parse_coordinate("".join(cells[index : index + 1]), path, line) for index in column_indices]
            for line, cells in rows
        ]
        frames[frame] = np.reshape(points, (-1, 2))
    return frames


def _parse_wide_layout(path: Path, rows: list[Cells]) -> Frames:
    if not rows:
        return {}
    width = max(max((index + 1 for index, cell in enumerate(cells) if cell), default=0) for _, cells in rows)
    if width % 2:
        raise GlassheadError(
            f"{path} has {width} columns; it needs an x and a y for each frame, or a header."
        )
    for line, cells in rows:
        if len(cells) < width:
            raise GlassheadError(
                f"{path}, line {line}: there are {len(cells)} numbers, and {width} on other lines."
            )
    values = np.array(
        [[_parse_coordinate(cell, path, line) for cell in cells[:width]] for line, cells in rows]
    )
    return {frame + 1: values[:, 2 * frame : 2 * frame + 2] for frame in range(width // 2)}


def _remove_default_labels(rows: list[Cells]) -> list[Cells]:
    """Remove the header 0, 1, 2… and the index column that pandas writes for an unlabelled array."""
    header = rows[0][1] if rows else []
    start = int(header[:1] == [""])
    if len(header) - start < 2 or header[start:] != [str(index) for index in range(len(header) - start)]:
        return rows
    return [(line, cells[start:]) for line, cells in rows[1:]]


def _get_cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _parse_frame_number(path: Path, row: Cells, frame_column: int | None) -> int:
    line, cells = row
    frame = 1.0 if frame_column is None else _parse_coordinate(_get_cell(cells, frame_column), path, line)
    if not frame.is_integer():
        raise GlassheadError(f"{path}, line {line}: frame must be an integer, got {frame:g}.")
    return int(frame)


def _read_frame_rows(path: Path, header: list[str], frame_column: int, rows: list[Cells]) -> Frames:
    if not (points := _parse_labelled_columns(path, header, rows)):
        raise GlassheadError(f"{path} has a frame column, so it needs columns x and y, or x1, y1, x2…")
    frames: Frames = {}
    for row, contour in zip(rows, np.stack(list(points.values()), axis=1), strict=True):
        if (frame := _parse_frame_number(path, row, frame_column)) in frames:
            raise GlassheadError(f"{path}, line {row[0]}: frame {frame} already has a row.")
        frames[frame] = np.asarray(contour)
    return frames


def _parse_long_layout(path: Path, header: list[str], frame_column: int | None, rows: list[Cells]) -> Frames:
    if header.count("y") != 1:
        raise GlassheadError(f"{path} has one x column, so it needs one y column.")
    for index, heading in enumerate(header) if frame_column is None else ():
        if heading not in ("x", "y") and 1 < len({_get_cell(cells, index) for _, cells in rows}) < len(rows):
            raise GlassheadError(
                f"{path} has no frame column, but “{heading}” suggests several contours. "
                "Name the column that identifies them “frame”, or remove this column."
            )
    points: dict[int, list[list[float]]] = {}
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise GlassheadError(
                f"{path}, line {line}: the row has more cells than the {len(header)} headings."
            )
        point = [_parse_coordinate(_get_cell(cells, header.index(axis)), path, line) for axis in "xy"]
        points.setdefault(_parse_frame_number(path, (line, cells), frame_column), []).append(point)
    return {frame: np.array(contour) for frame, contour in points.items()}
