"""The tongue's contact with the palate, as the 62 electrodes of a Reading electropalatograph would record it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import compute_norms
from glasshead.head.distance_field import get_distance_field
from glasshead.head.pose import Control
from glasshead.head.rig import Rig
from glasshead.head.tongue import SLICE_POINT_COUNT, SURFACE_POINT_COUNT

HAS_ELECTRODE = np.ones((8, 8), bool)
"""Rows from the front, by columns from the head's left. The front row has no corner electrodes."""
HAS_ELECTRODE[0, [0, -1]] = False
CONTACT_GAP = 0.8
"""An electrode is in contact below this gap in mm, which is about the thickness of an artificial palate."""
_ROW_X = (-9.5, -12.5, -15.5, -19, -25, -31.5, -38, -44.5)
"""The four front rows are half as far apart as the others. The last is at the end of the hard palate."""
_GUM_LINE_Z = 8.0
_VERTEX_RADIUS = 1.2
"""The furthest that a point of the tongue's surface lies from a vertex, in mm."""


@cache
def get_electrode_positions() -> NDArray[np.floating]:
    """Return the electrodes' positions on the palate, shape (8, 8, 3), in mm and in the order of `HAS_ELECTRODE`."""
    y, z = np.meshgrid(np.arange(0, 24, 0.25), np.arange(0, 24, 0.1), indexing="ij")
    rows = []
    for x, has_electrode in zip(_ROW_X, HAS_ELECTRODE, strict=True):
        distances = get_distance_field("roof").sample_distance(
            np.stack([np.full_like(y, x), y, z], axis=-1).reshape(-1, 3)
        )
        heights = z[0, np.argmax(distances.reshape(y.shape) < 0, axis=1)]
        arch = np.column_stack([np.full(len(heights), x), y[:, 0], heights])
        arch = arch[: np.argmax(heights < min(_GUM_LINE_Z, heights[0] - 2.5))]
        arc = np.r_[0, np.cumsum(compute_norms(np.diff(arch, axis=0)))]
        fractions = np.minimum(np.array([7, 5, 3, 1]) / (has_electrode.sum() - 1), 1)
        left = arch[np.searchsorted(arc, fractions * arc[-1])]
        rows.append(np.r_[left, left[::-1] * (1, -1, 1)])
    return np.array(rows)


def compute_electrode_gaps(rig: Rig) -> NDArray[np.floating]:
    """Return the distance in mm from each electrode to the tongue of `rig`, shape (8, 8)."""
    surface = (
        rig.get_points("tongue")
        .reshape(-1, SLICE_POINT_COUNT, 3)[12:, : SURFACE_POINT_COUNT + 3]
        .reshape(-1, 3)
    )
    distances = compute_norms(surface - get_electrode_positions()[:, :4, None].astype(np.float32))
    # An electrode may lie between vertices, but the tongue is no nearer to it than they are to the palate.
    clearances = np.maximum(get_distance_field("roof").sample_distance(surface, rig.pose[Control.VELUM]), 0)
    gaps = np.maximum(distances - _VERTEX_RADIUS, clearances).min(axis=-1)
    return np.c_[gaps, gaps[:, ::-1]]


def compute_palatogram(rig: Rig) -> NDArray[np.bool_]:
    """Return which electrodes the tongue of `rig` touches, shape (8, 8), front row first."""
    return (compute_electrode_gaps(rig) < CONTACT_GAP) & HAS_ELECTRODE
