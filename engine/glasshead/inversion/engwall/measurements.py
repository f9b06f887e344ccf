"""Engwall's articulatory measures, from coils and a palate."""

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import Trajectory
from glasshead.recordings.kinematics import TONGUE_COILS

MEASURES = {
    "C_x": "place of constriction, behind the front of the palate",
    "C_z": "gap between tongue and palate at the constriction",
    "L_x": "lip protrusion",
    "L_z": "summed height of the lips",
    "L_a": "lip aperture",
}


def compute_protrusion(trajectory: Trajectory) -> NDArray[np.floating] | None:
    """Return the summed x of the lip corners, or else of the lips, in mm for each frame; None without lip coils."""
    for pair in (("L1", "L4"), ("L2", "L3")):
        if present_coils := [coil for coil in pair if coil in trajectory]:
            return 2 * np.mean([trajectory[coil][:, 0] for coil in present_coils], axis=0)
    return None


def compute_measures(
    trajectory: Trajectory, palate: NDArray[np.floating] | None, mean_protrusion: float
) -> dict[str, NDArray[np.floating]]:
    """Return those of `MEASURES` that `trajectory` allows, in mm for each frame. The palate's front is the origin."""
    measures = {}
    incisor = palate[palate[:, 0].argmax()] if palate is not None else np.zeros(2)
    if palate is not None and (tongue := [trajectory[coil] for coil in TONGUE_COILS if coil in trajectory]):
        x, _, z = np.transpose(tongue, (2, 0, 1))
        gaps = np.interp(x, *palate[palate[:, 0].argsort()].T) - z
        # A dropout wins the comparison, so that a frame is never measured at the wrong coil.
        narrowest = gaps.argmin(axis=0), np.arange(len(trajectory))
        measures["C_z"] = gaps[narrowest]
        measures["C_x"] = np.where(np.isnan(measures["C_z"]), np.nan, incisor[0] - x[narrowest])
    if (protrusion := compute_protrusion(trajectory)) is not None:
        measures["L_x"] = protrusion - mean_protrusion
    if "L2" in trajectory and "L3" in trajectory:
        upper, lower = trajectory["L2"][:, 2], trajectory["L3"][:, 2]
        # The paper calls L_z a sum and prints a difference. Its argument needs the sum.
        measures["L_z"] = upper + lower - 2 * incisor[1]
        measures["L_a"] = upper - lower
    return measures
