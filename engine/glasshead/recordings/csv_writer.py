"""Writes trajectories as Glasshead's CSV."""

from pathlib import Path

import numpy as np

from glasshead.coils.trajectory import AXES, Trajectory
from glasshead.recordings.sidecar import write_sidecar
from glasshead.storage.file_io import write_atomically

_BLOCK_FRAMES = 5000


def write_coils(path: Path | str, trajectory: Trajectory) -> None:
    """Write `trajectory` to the CSV file `path`, and its origin, units and axes to `<path>.glasshead.json`.

    The columns are `time` in seconds, then `<coil>_<axis>` in mm. Midsagittal data has no y. A dropout is empty.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    axes = [0, 1, 2] if np.nan_to_num(trajectory.positions[..., 1]).any() else [0, 2]
    header = ["time", *(f"{coil}_{AXES[axis]}" for coil in trajectory.coils for axis in axes)]
    table = np.column_stack([trajectory.times, trajectory.positions[..., axes].reshape(len(trajectory), -1)])
    row_format = "%.4f" + ",%.2f" * (len(header) - 1) + "\n"
    with (
        write_atomically(Path(path)) as temporary_path,
        temporary_path.open("w", encoding="utf-8", newline="") as file,
    ):
        file.write(",".join(header) + "\n")
        for first in range(0, len(table), _BLOCK_FRAMES):
            block = table[first : first + _BLOCK_FRAMES]
            file.write(((row_format * len(block)) % tuple(block.ravel().tolist())).replace("nan", ""))
        # Before the CSV is renamed into place, so that it never exists without its origin.
        write_sidecar(Path(path), trajectory.origin)
