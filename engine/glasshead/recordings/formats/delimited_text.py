"""Text tables with a header: our CSV, NDI Wave's TSV and the Carstens text export."""

import re
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.recordings.formats import carstens
from glasshead.recordings.formats.numeric_table import (
    Line,
    detect_separator,
    find_axis_columns,
    gather_channels,
    is_two_dimensional,
    read_columns,
    split_line,
    split_lines,
    split_unit,
)
from glasshead.recordings.mapping import UNITS, CoordinateFrame
from glasshead.recordings.sweep import Sweep, check_size, regularize_timestamps

_LINES_BEFORE_HEADER = 30
_MAX_COLUMN_NOTES = 6
_TIME = re.compile(
    r"(audio ?)?(time|t|seconds|timestamp)[\s_]*[(\[]?(s|secs?|seconds|(?P<ms>ms))?[)\]]?", re.IGNORECASE
)
_NDI_SENSOR = re.compile(r"Sensor ?(\d+) ?(Id|Name)", re.IGNORECASE)
_NDI_AXIS = re.compile(r"T?([XYZ])(?:\d*| ?\[mm\])", re.IGNORECASE)

type Channels = dict[str, dict[str, int]]


def find_header(head: bytes) -> tuple[int, str | None, list[str], Channels] | None:
    """Return the line number, separator, headings and channel columns of the header in `head`, or None."""
    lines = head.decode("utf-8-sig", "replace").splitlines()[:_LINES_BEFORE_HEADER]
    for line_number, line in enumerate(lines, 1):
        line = line.removeprefix("#")
        separator = detect_separator(line)
        headings = [cell.strip() for cell in split_line(line, separator)]
        while headings and not headings[-1]:
            headings.pop()
        if "Sensor X Id" in headings and (row := next(filter(str.strip, lines[line_number:]), None)):
            headings = _expand_sensor_headings(headings, split_line(row, separator))
        channels = _find_ndi_columns(headings) or find_axis_columns(headings)
        if channels and (_find_time_column(headings) is not None or _is_carstens(channels)):
            return line_number, separator, headings, channels
    return None


def _expand_sensor_headings(headings: list[str], cells: list[str]) -> list[str]:
    """Repeat NDI's generic "Sensor X" headings for each sensor in a row. NDI's sensor N has the id N - 1."""
    first = headings.index("Sensor X Id")
    expanded, template = headings[:first], headings[first:]
    for sensor_id in map(str.strip, cells[first :: len(template)]):
        if sensor_id.isdecimal() and len(sensor_id) < 4:
            expanded += [name.replace("Sensor X", f"Sensor {int(sensor_id) + 1}") for name in template]
    return expanded


def _find_time_column(headings: list[str]) -> int | None:
    return next((column for column, heading in enumerate(headings) if _TIME.fullmatch(heading)), None)


def _is_carstens(channels: Channels) -> bool:
    return all(re.fullmatch(r"ch\d+", name, re.IGNORECASE) for name in channels)


def _find_ndi_columns(headings: list[str]) -> Channels:
    channels: Channels = {}
    axes: dict[str, int] = {}
    for column, heading in enumerate(headings):
        if sensor := _NDI_SENSOR.fullmatch(heading):
            axes = channels.setdefault(f"Sensor {sensor[1]}", {})
        elif axis := _NDI_AXIS.fullmatch(heading):
            axes.setdefault(axis[1].lower(), column)
    return {name: axes for name, axes in channels.items() if len(axes) == 3}


def _is_units_row(line: Line) -> bool:
    """Return whether `line` has only the default units. A row of other units is rejected as non-numeric."""
    return all(cell.strip("()[] ").lower() in ("", "-", "s", "sec", "mm") for cell in line[1])


def read_delimited_text(
    path: Path, line: int, separator: str | None, headings: list[str], channels: Channels
) -> Sweep:
    """Read the rows of `path` after the header at `line`. The other parameters come from `find_header`."""
    check_size(1, len(channels), path)
    time_column = _find_time_column(headings)
    required_columns = sorted(
        {time_column or 0} | {column for axes in channels.values() for column in axes.values()}
    )
    rows = dropwhile(_is_units_row, split_lines(path, separator, after=line))
    rows_of_numbers = (
        row for row in rows if row[1][required_columns[0] :][:1] != [headings[required_columns[0]]]
    )
    table = read_columns(rows_of_numbers, required_columns, len(headings), path)
    if not len(table):
        raise GlassheadError(f"{path} has a header but no frames.")
    table_indices = {column: index for index, column in enumerate(required_columns)}
    channels_in_mm = set()
    for name, axes in channels.items():
        units = {column: split_unit(headings[column])[1] for column in axes.values()}
        stated_unit = next(filter(None, units.values()), None)
        if stated_unit is None:
            continue
        channels_in_mm.add(name)
        for column, unit in units.items():
            if (unit := unit or stated_unit) not in UNITS:
                raise GlassheadError(
                    f"{path} has a column “{headings[column]}”, whose unit is not one of {', '.join(UNITS)}."
                )
            table[:, table_indices[column]] *= UNITS[unit]
    positions = gather_channels(
        table,
        {
            name: {axis: table_indices[column] for axis, column in axes.items()}
            for name, axes in channels.items()
        },
    )
    if time_column is None:
        return replace(
            carstens.parse_text_export(positions, tuple(channels)), channels_in_mm=frozenset(channels_in_mm)
        )
    time_match = _TIME.fullmatch(headings[time_column])
    timing = regularize_timestamps(
        table[:, table_indices[time_column]] / (1000 if time_match and time_match["ms"] else 1),
        positions,
        path,
    )
    is_ndi = bool(_find_ndi_columns(headings))
    unused_headings = [
        name for column, name in enumerate(headings) if name and column not in table_indices and not is_ndi
    ]
    warnings = tuple(
        f"The column {name[:40]} is left out, since it is not one of two or three axes of a coil."
        for name in unused_headings[:_MAX_COLUMN_NOTES]
    )
    if len(unused_headings) > _MAX_COLUMN_NOTES:
        warnings += (f"{len(unused_headings) - _MAX_COLUMN_NOTES} more columns are left out.",)
    return Sweep(
        "NDI Wave TSV" if is_ndi else "CSV",
        tuple(channels),
        *timing,
        CoordinateFrame(up="y") if is_ndi or is_two_dimensional(channels) else CoordinateFrame(),
        warnings,
        up_is_assumed=is_ndi,
        channels_in_mm=frozenset(channels_in_mm),
    )
