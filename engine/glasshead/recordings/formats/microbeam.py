"""The Wisconsin X-ray microbeam's `.txy`: time and eight pellets, in microseconds and micrometres."""

from pathlib import Path

import numpy as np

from glasshead.recordings.formats.numeric_table import read_columns, split_lines
from glasshead.recordings.mapping import CoordinateFrame
from glasshead.recordings.sweep import Sweep, regularize_timestamps

_PELLETS = ("UL", "LL", "T1", "T2", "T3", "T4", "MNI", "MNM")
_MISSING = 1_000_000


def read_txy(path: Path) -> Sweep:
    """Read the microbeam file `path`. Its missing-value marker becomes NaN."""
    width = 1 + 2 * len(_PELLETS)
    table = read_columns(split_lines(path, None), range(width), width, path)
    pellets = table[:, 1:].reshape(-1, len(_PELLETS), 2)
    positions = np.pad(np.where(np.abs(pellets) < _MISSING, pellets, np.nan), ((0, 0), (0, 0), (0, 1)))
    timing = regularize_timestamps(table[:, 0] / 1e6, positions, path)
    return Sweep("X-ray microbeam", _PELLETS, *timing, CoordinateFrame(up="y", units="µm"))
