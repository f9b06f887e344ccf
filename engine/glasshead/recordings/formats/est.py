"""Edinburgh Speech Tools tracks, binary and text, as in MOCHA and mngu0."""

import itertools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.recordings.formats.numeric_table import (
    find_axis_columns,
    gather_channels,
    is_two_dimensional,
    read_columns,
    split_lines,
)
from glasshead.recordings.mapping import CoordinateFrame
from glasshead.recordings.sweep import MAX_CHANNELS, Sweep, check_size, regularize_timestamps

MAGIC_BYTES = b"EST_File"
_END = b"EST_Header_End"
_MAX_COLUMNS = 12 * MAX_CHANNELS
_MOCHA_FRAME = CoordinateFrame(forward="-x", up="y", units="0.01 mm")
_MOCHA_HEADINGS = [
    f"{name}_{axis}"
    for names in ("ui li ul ll tt", "tb td v unused bn")
    for axis in "xy"
    for name in names.split()
]
MOCHA_TEXT_WIDTH = 2 + len(_MOCHA_HEADINGS)


def read_est(path: Path, head: bytes) -> Sweep:
    """Read the binary or text EST track `path`, whose first bytes are `head`."""
    if _END not in head or b"\n" not in head.partition(_END)[2]:
        raise GlassheadError(f"{path} is truncated inside its EST header.")
    header_length = head.index(b"\n", head.index(_END)) + 1
    pairs = (line.split(maxsplit=1) for line in head[:header_length].decode("ascii", "replace").splitlines())
    header = {pair[0]: pair[1].strip() for pair in pairs if len(pair) == 2}
    if header.get("EST_File") != "Track":
        raise GlassheadError(f"{path} is an EST file, but not a track.")
    try:
        frames, columns = int(header["NumFrames"]), int(header["NumChannels"])
    except KeyError, ValueError:
        raise GlassheadError(
            f"{path} has an EST header that does not count its frames and channels."
        ) from None
    if not 0 < columns <= _MAX_COLUMNS:
        raise GlassheadError(f"{path} claims {columns} columns; the limit is {_MAX_COLUMNS}.")
    check_size(frames, max(1, columns // 12), path)
    is_binary = header.get("DataType") == "binary"
    leading_column_count = 1 + (header.get("BreaksPresent", "false").lower() in ("true", "1"))
    width = leading_column_count + columns
    if is_binary:
        actual_frames = (path.stat().st_size - header_length) // (4 * width)
    else:
        lines = split_lines(path, None, after=head[:header_length].count(b"\n"))
        table = read_columns(itertools.islice(lines, frames), range(width), width, path)
        actual_frames = len(table)
    if actual_frames < frames:
        raise GlassheadError(
            f"{path} is truncated: it has {actual_frames:,} of the {frames:,} frames that its header states."
        )
    if is_binary:
        order = ">" if header.get("ByteOrder") == "10" else "<"
        table = np.fromfile(path, f"{order}f4", frames * width, offset=header_length).reshape(frames, width)
    headings = [header.get(f"Channel_{column}", "") for column in range(columns)]
    return _build_sweep(
        f"EST track, {'binary' if is_binary else 'text'}", headings, table, leading_column_count, path
    )


def read_mocha_text(path: Path) -> Sweep:
    """Read `path` as the headerless 22 columns that MOCHA's MATLAB tools write."""
    table = read_columns(split_lines(path, None), range(MOCHA_TEXT_WIDTH), MOCHA_TEXT_WIDTH, path)
    return _build_sweep("MOCHA text", _MOCHA_HEADINGS, table, 2, path)


def _build_sweep(
    format_name: str, headings: list[str], table: NDArray[np.floating], leading_column_count: int, path: Path
) -> Sweep:
    channels = find_axis_columns(headings)
    if not channels:
        raise GlassheadError(
            f"{path} is a track with no channels named like tt_x or T1_py, so it holds no coils."
        )
    positions = gather_channels(table[:, leading_column_count:], channels)
    if leading_column_count == 2:
        positions[table[:, 1] == 0] = np.nan
    frame, warnings = CoordinateFrame(up="y") if is_two_dimensional(channels) else CoordinateFrame(), []
    if is_two_dimensional(channels) and {"tt", "ul"} <= channels.keys():
        frame, warnings = _MOCHA_FRAME, ["Axes and units are taken as MOCHA's: x backward, y up, 0.01 mm."]
    elif any(heading.endswith("_py") for heading in headings):
        frame, warnings = (
            CoordinateFrame("-y", "z", "cm"),
            ["Axes and units are taken as mngu0's: y backward, z up, cm."],
        )
    return Sweep(
        format_name,
        tuple(channels),
        *regularize_timestamps(table[:, 0].astype(float), positions, path),
        frame,
        tuple(warnings),
    )
