"""Collision of the tongue's midline with the palate and teeth, so that its mesh needs only small displacements."""

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import compute_norms, gaussian, smoothstep, to_midplane_points
from glasshead.head.distance_field import get_distance_field
from glasshead.head.jaw import LOWER_INCISOR, rotate_with_jaw
from glasshead.head.midline import POINT_INDICES
from glasshead.head.pose import TONGUE, TONGUE_POINTS, Control
from glasshead.head.tongue import TIP_RADIUS, compute_tip_centre

_MAX_ROOF_DEPTH = 2.0
"""How far the midline may lie inside the roof, in mm. The mesh is flattened against it."""
_SMOOTHING = gaussian(POINT_INDICES[:, None] - POINT_INDICES, 3.5)
_TIP_WEIGHTS = smoothstep(POINT_INDICES, 10, TONGUE_POINTS - 2)[:, None]
_CHUNK_FRAMES = 2000


def resolve_collisions(frames: NDArray[np.floating]) -> None:
    """Bend the midlines of `frames`, shape (frame_count, POSE_SIZE), out of the palate and teeth, in place."""
    for start in range(0, len(frames), _CHUNK_FRAMES):
        chunk = frames[start : start + _CHUNK_FRAMES]
        midline = chunk[:, TONGUE].reshape(len(chunk), -1, 2).astype(float)
        jaw, velum = chunk[:, Control.JAW], chunk[:, Control.VELUM]
        _limit_tip_protrusion(midline, jaw, chunk[:, Control.LIP_GAP] - chunk[:, Control.LIP_LIFT])
        for _ in range(3):
            points = to_midplane_points(midline).reshape(-1, 3)
            displacement = get_distance_field("roof").compute_displacement(
                points, 0, np.repeat(velum, TONGUE_POINTS), -_MAX_ROOF_DEPTH
            )
            displacement = displacement[:, ::2].reshape(midline.shape)
            weight = compute_norms(displacement)
            midline += (
                _SMOOTHING
                @ (displacement * weight[..., None])
                / (weight @ _SMOOTHING + 0.5 * weight.max(1)[:, None] + 1e-6)[..., None]
            )
            tip = to_midplane_points(compute_tip_centre(midline))
            displacement = get_distance_field("floor").compute_displacement(tip, jaw, margin=TIP_RADIUS - 1)
            displacement += get_distance_field("roof").compute_displacement(
                tip + displacement, 0, margin=TIP_RADIUS - _MAX_ROOF_DEPTH
            )
            midline += _TIP_WEIGHTS * displacement[:, None, ::2]
        chunk[:, TONGUE] = midline.reshape(len(chunk), -1)


def _limit_tip_protrusion(
    midline: NDArray[np.floating], jaw: NDArray[np.floating], lip_drop: NDArray[np.floating]
) -> None:
    """Retract the tip in place unless `jaw` and `lip_drop`, in mm, leave a passage between the incisors."""
    x, z = compute_tip_centre(midline).T
    edge_x, edge_z = rotate_with_jaw(LOWER_INCISOR, jaw).T
    passage = smoothstep(jaw, 4.5, 7.8) * smoothstep(z - edge_z, -3, 2.6) * smoothstep(lip_drop, 4, 10)
    midline[..., 0] -= _TIP_WEIGHTS.T * np.maximum(x - (edge_x - 3.6 + 12.5 * passage), 0)[:, None]
