"""Palate traces: a list of points, or a sweep in which one coil was drawn along the palate."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import Trajectory
from glasshead.errors import GlassheadError
from glasshead.recordings.kinematics import TONGUE_COILS
from glasshead.recordings.mapping import UNITS, CoordinateFrame
from glasshead.storage.file_io import read_text
from glasshead.storage.tables import parse_number

_FILE_NAME_PATTERN = re.compile(
    r"(.*?)[-_ ]?(?<![a-z])pal(ate)?([-_ ]?trace)?\.(dat|txt|csv|tsv|pos)", re.IGNORECASE
)
_LENGTH_RANGE_MM = (15, 150)
_STEP_MM = 2
_MAX_CONTOUR_POINTS = 200
"""A longer list is treated as a raw trace with several passes."""


def get_palate_prefix(path: Path) -> str | None:
    """Return the text before `_pal` or `_palate` in the name of `path`, or None if it is not a palate trace."""
    match = _FILE_NAME_PATTERN.fullmatch(path.name)
    return match[1] if match else None


def read_points(path: Path) -> NDArray[np.floating]:
    """Return the points in the text file `path`, shape (points, 2 or 3), in the file's units and axes.

    Raises
    ------
    GlassheadError
        If a line is not a point, or there are fewer than two points.
    """
    points: list[list[float]] = []
    for line_number, line in enumerate(read_text(path).splitlines(), 1):
        cells = re.findall(r'[^\s;|"]+', re.sub(r",\s", " ", line))
        cells = cells[0].split(",") if len(cells) == 1 else cells
        try:
            point = [parse_number(cell) for cell in cells if cell]
        except ValueError:
            point = [0.0] if points else []  # Text before the first point is a header.
        if point and (len(point) not in (2, 3) or (points and len(point) != len(points[0]))):
            raise GlassheadError(f"{path}, line {line_number}, is not a point of two or three numbers.")
        if point and np.isfinite(point).all():
            points.append(point)
    if len(points) < 2:
        raise GlassheadError(f"{path} is not a list of points, two or three numbers a line.")
    return np.array(points)


def read_palate(path: Path, frame: CoordinateFrame) -> NDArray[np.floating]:
    """Return the palate contour in `path`, shape (points, 2), in mm. `frame` gives the file's axes.

    The unit is inferred from the contour's length, because it may differ from the coils' unit.

    Raises
    ------
    GlassheadError
        If the file is invalid, or no unit gives a plausible length.
    """
    points = read_points(path)
    if points.shape[1] == 2:
        points = np.insert(
            points,
            next(index for index, axis in enumerate("xyz") if axis not in frame.forward + frame.up),
            0,
            axis=1,
        )
    for units in (frame.units, *UNITS):
        converted = CoordinateFrame(frame.forward, frame.up, units).convert_positions(points)
        if _LENGTH_RANGE_MM[0] <= np.ptp(converted[:, 0]) <= _LENGTH_RANGE_MM[1]:
            return compute_palate_contour(converted)
    raise GlassheadError(f"{path} is not {_LENGTH_RANGE_MM[0]} to {_LENGTH_RANGE_MM[1]} mm long in any unit.")


def compute_palate_contour(points: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return x and z of `points`, shape (points, 3), from front to back; of a raw trace, the maximum in each 2 mm."""
    points = points[np.isfinite(points).all(axis=1)][:, [0, 2]]
    if len(points) > _MAX_CONTOUR_POINTS:
        points = points[np.argsort(-points[:, 1])]
        points = points[np.unique(points[:, 0] // _STEP_MM, return_index=True)[1]]
    return points[np.argsort(-points[:, 0], kind="stable")]


def compute_upper_envelope(trajectories: Sequence[Trajectory]) -> NDArray[np.floating] | None:
    """Estimate a palate as the upper convex hull of the tongue coils' positions in `trajectories`.

    Returns
    -------
    NDArray or None
        Shape (points, 2): x and z in mm, from front to back. None with fewer than three positions.
    """
    from scipy.spatial import ConvexHull, QhullError

    tracks = [item[coil][:, ::2] for item in trajectories for coil in TONGUE_COILS if coil in item]
    points = np.concatenate(tracks) if tracks else np.empty((0, 2))
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) < 3:
        return None
    # A high quantile in each bin, and not the maximum, rejects tracking errors.
    bin_indices = np.floor(points[:, 0] / _STEP_MM)
    bins = (points[bin_indices == index] for index in np.unique(bin_indices))
    highest_points = np.array(
        [
            (group[:, 0].mean(), np.quantile(group[:, 1], 0.998))
            for group in bins
            if len(group) > len(points) / 2000
        ]
    )
    try:
        hull = ConvexHull(highest_points)
    except QhullError:
        return highest_points[::-1]
    return highest_points[np.unique(hull.simplices[hull.equations[:, 1] > 0])][::-1]
