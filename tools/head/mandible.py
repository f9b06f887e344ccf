"""The mandible: a flat outline, given thickness and bent round the lower dental arch."""

import numpy as np
from mesh_patch import MeshPatch, join_patches, lerp, parse_color
from regions import build_closed_curve, compute_dome_height, triangulate_outline

from glasshead.head.curves import (
    compute_arc_lengths,
    compute_left_normals,
    interpolate_rows,
    sample_spline,
    smoothstep,
)

BONE = parse_color("#f7eedb", 0.15)

# fmt: off
# (distance from the midline along the bone, z): the alveolar crest, the coronoid process, the notch,
# the condyle on the jaw's hinge, the angle and the lower border.
_OUTLINE = [(0, -10.5), (15, -10.5), (35, -10), (54, -9), (65, -4), (69, 6), (72, 16), (76, 14), (82, 7.5),
            (89, 11), (92, 19), (96.5, 23), (101, 19), (98, 7), (93, -8), (88, -21), (78, -27), (58, -31),
            (36, -36), (16, -39.5), (0, -40)]
# (x, y) of the bone's mid-surface at the level of the teeth, and at its lower border.
_CREST = [(-7.4, 0), (-9.5, 8), (-19, 16), (-33, 21), (-47, 26), (-60, 34), (-75, 41), (-98, 48)]
_BORDER = [(-9.6, 0), (-11, 8), (-19, 17), (-33, 25), (-47, 30), (-60, 33.5), (-75, 36), (-98, 40)]
# fmt: on


def _sample_arch(control_points: list, arc_positions: np.ndarray) -> np.ndarray:
    """Return (x, y, normal x, normal y) at signed distances from the midline."""
    curve = sample_spline([*((x, -y) for x, y in control_points[:0:-1]), *control_points], 401)
    distances = compute_arc_lengths(curve)
    return interpolate_rows(
        np.c_[curve, -compute_left_normals(curve)], distances - distances[200], arc_positions
    )


def build_mandible() -> MeshPatch:
    """Return the left half of the mandible, attached to the jaw."""
    outline = build_closed_curve([*_OUTLINE, *((-s, z) for s, z in _OUTLINE[-2:0:-1])], 240)
    flat, distance = triangulate_outline(outline, rings=(0.35, 1.2, 2.8), spacing=3.5)
    s, _, z = flat.points.T
    arch = lerp(_sample_arch(_CREST, s), _sample_arch(_BORDER, s), smoothstep(z, -4, -34))
    body = 3 + smoothstep(z, -14, -30) * np.interp(abs(s), (0, 14, 30), (3.2, 2.4, 1.4))
    ramus = 1.8 + 4 * smoothstep(abs(s), 86, 94) * smoothstep(z, 8, 18)
    half_thickness = (body + (ramus - body) * smoothstep(abs(s), 50, 72)) * compute_dome_height(distance, 4)
    colors = BONE * (0.93 + 0.07 * smoothstep(distance, 0, 3))[:, None]
    outer, inner = (
        MeshPatch(
            np.c_[arch[:, :2] + sign * half_thickness[:, None] * arch[:, 2:], z], flat.triangles, colors
        )
        for sign in (1, -1)
    )
    bone = join_patches([outer.flip(), inner]).weld()
    left_half, _ = bone.clip(bone.points[:, 1] - 1e-6)
    return left_half.attach_to_jaw()
