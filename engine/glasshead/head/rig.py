"""Compute the vertices of each mesh part from a pose."""

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import smoothstep
from glasshead.head.distance_field import get_distance_field
from glasshead.head.jaw import compute_jaw_angle, rotate_with_jaw
from glasshead.head.mesh_data import BLEND_SHAPES, MeshPart, load_mesh_part
from glasshead.head.pose import Control, Pose
from glasshead.head.tongue import SLICE_COUNT, compute_midsagittal_outline, compute_tongue_points
from glasshead.head.tongue_mesh import (
    build_cut_tongue_part,
    build_tongue_part,
    deform_cut_tongue,
    deform_tongue_body,
    deform_trimmed_tongue,
)

LIP_SEAM = np.array([6.0, 1.0])
"""The (x, z) at which the lips meet at rest."""
FOLD_VIBRATION_HZ = 7.0
"""The displayed rate, slowed as under a stroboscope: a real rate would alias at any frame rate."""
_EPIGLOTTIS_Z, _EPIGLOTTIS_X = (-36, -30.5, -24.6), (-63.6, -66.6, -69)
"""The front of the epiglottis at rest."""
_OVAL_NARROWING = 0.55
"""The narrowing at which the lip aperture is an oval, as for ɔ. At 1 it is a circle."""
_TONGUE_PARTS = {
    "tongue": build_tongue_part,
    "tongue_body": build_tongue_part,
    "trimmed_tongue": build_tongue_part,
    "cut_tongue": build_cut_tongue_part,
}


def get_mesh_part(name: str) -> MeshPart:
    """Return the rest mesh of the baked or procedural part called `name`."""
    return _TONGUE_PARTS[name]() if name in _TONGUE_PARTS else load_mesh_part(name)


def compute_fold_opening(pose: Pose) -> tuple[float, float]:
    """Return the vocal folds' (abduction, vibratory opening), each from 0 to 1."""
    abduction = min(max(pose[Control.GLOTTIS], 0.0), 1.0)
    cycle = 0.5 - 0.5 * np.cos(2 * np.pi * FOLD_VIBRATION_HZ * pose[Control.TIME])
    return abduction, float(pose[Control.VOICE] * (1 - abduction) * cycle)


def _compute_epiglottis_shift(pose: Pose) -> float:
    """Return the forward shift, in mm, that leaves the epiglottis just behind the tongue root."""
    x, z = pose.tongue[:5].T
    return min(max((x - np.interp(z, _EPIGLOTTIS_Z, _EPIGLOTTIS_X)).min() - 0.5, -10), 2)


def _compute_weights(pose: Pose) -> NDArray[np.float32]:
    """Return the weight of each of `BLEND_SHAPES`."""
    angle = compute_jaw_angle(pose[Control.JAW])
    gap, lift = max(pose[Control.LIP_GAP], 0), pose[Control.LIP_LIFT]
    retraction, drop = LIP_SEAM - rotate_with_jaw(LIP_SEAM, pose[Control.JAW])
    narrowing = max(-pose[Control.LIP_WIDTH], 0)
    abduction, vibration = compute_fold_opening(pose)
    weights = {
        "jaw_sine": np.sin(angle),
        "jaw_versine": 1 - np.cos(angle),
        "upper_lip_up": lift,
        "lower_lip_up": drop + lift - gap,
        # An open lower lip moves back with the jaw. It advances only to meet the upper lip.
        "lower_lip_forward": retraction * smoothstep(gap, 4, 0),
        "narrow": np.interp(narrowing, (0, _OVAL_NARROWING, 1), (0, 0.68, 1)),
        "oval_aperture": gap * np.interp(narrowing, (0, _OVAL_NARROWING, 1), (0, 1, 0)),
        "circular_aperture": gap * np.interp(narrowing, (_OVAL_NARROWING, 1), (0, 1)),
        "spread": max(pose[Control.LIP_WIDTH], 0),
        "protrude": pose[Control.PROTRUSION],
        "compress": pose[Control.COMPRESSION],
        "tuck": pose[Control.TUCK],
        "velum": pose[Control.VELUM],
        "epiglottis": _compute_epiglottis_shift(pose),
        "fold_abduction": abduction,
        "fold_vibration": vibration,
        "blink": pose[Control.BLINK],
        "brow_raise": pose[Control.BEAT],
    }
    return np.array([weights[name] for name in BLEND_SHAPES], np.float32)


class Rig:
    """Deforms each requested part once per pose, in arrays that it reuses."""

    def __init__(self, pose: Pose) -> None:
        self._vertices: dict[str, NDArray[np.float32]] = {}
        self._deformed: set[str] = set()
        self.set_pose(pose)

    def set_pose(self, pose: Pose) -> None:
        """Set the pose, and invalidate every part."""
        self.pose, self._weights = pose, _compute_weights(pose)
        self._deformed.clear()
        self._tongue_outline: NDArray[np.floating] | None = None

    def get_vertices(self, name: str) -> NDArray[np.float32]:
        """Return the positions (mm) and normals of a part's left half, shape (vertex_count, 6).

        The next pose overwrites the array. `tongue` is the collision mesh and has no normals;
        `tongue_body` is the same surface with normals, extended to the floor of the mouth.
        """
        if name not in self._vertices:
            self._vertices[name] = get_mesh_part(name).vertices.copy()
        if name not in self._deformed:
            self._deform(name, self._vertices[name])
            self._deformed.add(name)
        return self._vertices[name]

    def get_points(self, name: str) -> NDArray[np.float32]:
        """Return the positions (mm) of a part's left half, shape (vertex_count, 3)."""
        return self.get_vertices(name)[:, :3]

    def get_tongue_outline(self) -> NDArray[np.floating]:
        """Return the tongue's midsagittal surface and base in mm, shape (2, SLICE_COUNT, 3).

        The full mesh is used if it has been deformed for this pose, and is not computed otherwise.
        """
        if "tongue" in self._deformed:
            return self.get_points("tongue").reshape(SLICE_COUNT, -1, 3)[:, (0, -1)].swapaxes(0, 1)
        if self._tongue_outline is None:
            self._tongue_outline = compute_midsagittal_outline(self.pose)
        return self._tongue_outline

    def _deform(self, name: str, out: NDArray[np.float32]) -> None:
        match name:
            case "tongue":
                out[:, :3] = compute_tongue_points(self.pose)
            case "tongue_body":
                deform_tongue_body(self.get_points("tongue"), self.pose[Control.JAW], out)
            case "trimmed_tongue":
                deform_trimmed_tongue(self.get_vertices("tongue_body"), out)
            case "cut_tongue":
                deform_cut_tongue(self.get_tongue_outline(), self.pose[Control.JAW], out)
            case _:
                self._apply_blend_shapes(load_mesh_part(name), out)

    def _apply_blend_shapes(self, rest: MeshPart, out: NDArray[np.float32]) -> None:
        dynamic = out[: rest.dynamic_count]
        dynamic[:] = rest.vertices[: rest.dynamic_count]
        # Most weights are zero in any one pose, and a BLAS call would wake its threads on every frame.
        for weight, deltas in zip(self._weights[rest.blend_shape_indices], rest.deltas, strict=True):
            if weight:
                dynamic += weight * deltas
        if len(rest.soft_indices):
            points = out[rest.soft_indices, :3]
            # Only the middle of the lips may touch the teeth; elsewhere the mesh is too coarse.
            margin = 0.15 + 0.35 * smoothstep(points[:, 1], 5, 12)
            for name in ("lower_teeth", "upper_teeth"):
                field = get_distance_field(name)
                points += field.compute_displacement(points, self.pose[Control.JAW], margin=margin)
            out[rest.soft_indices, :3] = points
