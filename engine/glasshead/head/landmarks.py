"""Named points and lines of the posed head."""

from functools import cache

import numpy as np

from glasshead.head.curves import compute_norms, to_midplane_points
from glasshead.head.jaw import LOWER_INCISOR, rotate_with_jaw
from glasshead.head.mesh_data import load_baked_arrays, load_mesh_part
from glasshead.head.pose import Control
from glasshead.head.rig import Rig
from glasshead.head.tongue import COIL_SLICES, SLICE_POINT_COUNT

GLOTTIS = (-68.0, -62.5)


@cache
def _find_landmark_indices(name: str, part_name: str) -> np.ndarray:
    """Return the indices of the vertices of `part_name` at the baked landmark `name`."""
    (positions,) = load_baked_arrays(f"landmark.{name}")
    return compute_norms(load_mesh_part(part_name).vertices[:, :3] - positions[:, None]).argmin(axis=1)


def _get_landmark_points(rig: Rig, name: str, part_name: str) -> np.ndarray:
    return rig.get_points(part_name)[_find_landmark_indices(name, part_name)]


def get_lip_border(rig: Rig) -> np.ndarray:
    """Return the left half of the vermilion border from top to bottom, shape (n, 3), in mm."""
    return _get_landmark_points(rig, "lip_border", "skin")


def get_lip_profiles(rig: Rig) -> list[np.ndarray]:
    """Return the midlines of the upper and lower lip from the inside outwards, each (n, 3), in mm."""
    return [
        _get_landmark_points(rig, "upper_lip", "cut_palate"),
        _get_landmark_points(rig, "lower_lip", "cut_jaw"),
    ]


def get_lip_opening(rig: Rig) -> np.ndarray:
    """Return the (x, z) midway between the lips, in mm."""
    upper, lower = get_lip_profiles(rig)
    return (upper[upper[:, 2].argmin(), ::2] + lower[lower[:, 2].argmax(), ::2]) / 2


def get_velum_outline(rig: Rig) -> np.ndarray:
    """Return the velum's midline, from its oral side round the uvula to its nasal side, shape (n, 3)."""
    return _get_landmark_points(rig, "velum", "cut_palate")


def get_coil_positions(rig: Rig) -> dict[str, np.ndarray]:
    """Return the (x, y, z) in mm of Wang's coils and the velum coil on the posed mesh."""
    border = get_lip_border(rig)
    corner = border[border[:, 1].argmax()]
    jaw = to_midplane_points(rotate_with_jaw(LOWER_INCISOR + np.array([0.3, -7]), rig.pose[Control.JAW]))
    tongue = {
        coil: rig.get_points("tongue")[SLICE_POINT_COUNT * row].copy() for coil, row in COIL_SLICES.items()
    }
    lips = {"L1": corner * (1, -1, 1), "L2": border[0], "L3": border[-1], "L4": corner}
    return lips | tongue | {"J1": jaw, "V1": get_velum_outline(rig)[9]}


def get_label_anchors(rig: Rig) -> dict[str, np.ndarray]:
    """Return the (x, y, z) in mm that each anatomical label points to."""
    velum, midline = get_velum_outline(rig)[:, ::2], rig.pose.tongue
    upper_lip = get_lip_profiles(rig)[0][:, ::2]
    points = {
        "nasal passage": (-22, 47),
        "alveolar ridge": (-11, 9.4),
        "hard palate": (-34, 19.4),
        "velum": (velum[6] + velum[-9]) / 2,
        "uvula": velum[velum[:, 1].argmin()] + (0, 1.5),
        "pharynx": (-80, -14),
        "epiglottis": (min(midline[2, 0] - 3, -67), -33),
        "larynx": np.add(GLOTTIS, (-5, 1)),
        "lips": upper_lip[upper_lip[:, 0].argmax()] - (2, 1),
        "teeth": (-0.6, 2),
        "jaw": rotate_with_jaw((-9, -33), rig.pose[Control.JAW]),
        "tip": midline[-1] - (0, 1.5),
        "tongue": (-42, -23),
    }
    return {name: to_midplane_points(point) for name, point in points.items()}
