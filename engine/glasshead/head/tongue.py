"""The tongue's mesh: slices that fan out from its base to the midline of its surface."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glasshead.head.curves import (
    compute_arc_lengths,
    compute_left_normals,
    compute_norms,
    gaussian,
    normalize,
    smoothstep,
    to_midplane_points,
)
from glasshead.head.distance_field import get_distance_field
from glasshead.head.jaw import rotate_with_jaw
from glasshead.head.pose import TONGUE_POINTS, Control, Pose

TIP_RADIUS = 3.5
COIL_POINTS = {"T1": 25, "T2": 20, "T3": 15}
"""The points of the midline on which the coils lie."""

_SLICE_POSITIONS = np.r_[np.arange(0, 15, 0.75), np.arange(15, TONGUE_POINTS - 0.9, 0.4)]
_TIP_ARC_FRACTIONS = np.array([0.14, 0.28, 0.4, 0.5, 0.6, 0.72, 0.86, 1])[:, None]
SLICE_COUNT = len(_SLICE_POSITIONS) + 4
COIL_SLICES = {coil: int(abs(_SLICE_POSITIONS - point).argmin()) for coil, point in COIL_POINTS.items()}
_UNDERSIDE_SLICE_COUNT = 24

# For each point of a slice, from the surface's midline to the base: its fraction of the width, of the rounded
# shoulder, and of the depth below the shoulder.
_TOP = np.array([0, 0.07, 0.14, 0.22, 0.31, 0.41, 0.51, 0.61, 0.7, 0.78, 0.86, 0.92, 0.965, 0.99, 1])
_FLANK = np.array([0.08, 0.18, 0.3, 0.44, 0.58, 0.72, 0.85, 0.95, 1])
_WIDTH = np.r_[_TOP, (1 - _FLANK**2) ** 0.75]
_SHOULDER = np.r_[1 - (1 - _TOP**2.5) ** 0.5, np.ones(len(_FLANK))]
_BELOW = np.r_[np.zeros(len(_TOP)), _FLANK]
SLICE_POINT_COUNT = len(_WIDTH)
SURFACE_POINT_COUNT = len(_TOP)
_RIM = _WIDTH**2 * (1 - _BELOW) ** 3
_BULGE_WEIGHTS = smoothstep(_BELOW, 0, 0.3) * smoothstep(_BELOW, 1, 0.8)
_MAX_HALF_WIDTH = 21.5
_VOLUME = 59_000.0


def _build_slice_weights() -> NDArray[np.floating]:
    """Return the Catmull-Rom weights from the midline's points to the slices."""
    distance = abs(_SLICE_POSITIONS[:, None] - np.arange(-1, TONGUE_POINTS + 1))
    near, far = np.polyval([1.5, -2.5, 0, 1], distance), np.polyval([-0.5, 2.5, -4, 2], distance)
    weights = np.where(distance < 1, near, far * (distance < 2))
    weights[:, [1, 2]] += weights[:, :1] * (2, -1)
    weights[:, [-2, -3]] += weights[:, -1:] * (2, -1)
    return weights[:, 1:-1]


_SLICE_WEIGHTS = _build_slice_weights()


def compute_tip_centre(midline: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the centre of the rounded tip, shape (..., 2), for `midline` of shape (..., point_count, 2)."""
    return midline[..., -1, :] - TIP_RADIUS * compute_left_normals(midline[..., -2:, :])[..., -1, :]


def move_with_jaw(midline: NDArray[np.floating], opening: ArrayLike) -> NDArray[np.floating]:
    """Return `midline` after the jaw opens a further `opening` mm. The root does not move."""
    return (
        midline
        + (rotate_with_jaw(midline, opening) - midline) * smoothstep(np.arange(TONGUE_POINTS), 0, 14)[:, None]
    )


def _evaluate_bezier(controls: list[NDArray[np.floating]], t: NDArray[np.floating]) -> NDArray[np.floating]:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    return np.einsum("kt,kd->td", weights, controls)


def compute_outline(pose: Pose) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Return the (x, z) ends of every slice, each of shape (SLICE_COUNT, 2): on the surface, and on the base."""
    surface = np.einsum("sp,pd->sd", _SLICE_WEIGHTS, pose.tongue)
    centre, jaw = compute_tip_centre(pose.tongue), pose[Control.JAW]
    tip_x, tip_z = rotate_with_jaw(centre, -jaw)
    raised = smoothstep(tip_z, -2, 9)
    # The underside meets the floor of the mouth further back as the tip is drawn back.
    anchor = min(max(0.8 * tip_x - 5 - 5 * raised, -25), -14.5)
    frenulum, chin, floor = rotate_with_jaw([(anchor, -20.5), (anchor - 5, -29), (-40, -36)], jaw)

    # The tip's arc ends where its tangent points just behind the frenulum.
    forward, up = normalize(pose.tongue[-1] - pose.tongue[-2]), (surface[-1] - centre) / TIP_RADIUS
    to_frenulum = frenulum - centre
    arc_angle = np.arctan2(-to_frenulum @ up, to_frenulum @ forward) % (2 * np.pi)
    arc_angle = min(arc_angle + 0.55, 3.1)
    angles = arc_angle * _TIP_ARC_FRACTIONS
    arc = centre + TIP_RADIUS * (np.cos(angles) * up + np.sin(angles) * forward)
    exit_direction, underside_length = (
        np.cos(arc_angle) * forward - np.sin(arc_angle) * up,
        compute_norms(arc[-1] - frenulum),
    )
    control_point = frenulum + underside_length * np.array((0.1 - 0.1 * raised, 0.35))
    underside = [frenulum, control_point, arc[-1] + 0.35 * underside_length * exit_direction, arc[-1]]
    base = [surface[0], np.add(surface[0], (6, -4)), floor * (1, 0.5) + (8, -20), chin]
    lower = [
        _evaluate_bezier(base, np.linspace(0, 1, len(_SLICE_POSITIONS) - _UNDERSIDE_SLICE_COUNT - 2) ** 0.8),
        chin + np.outer((0.4, 0.75), frenulum - chin) + (0.9, 0),
        _evaluate_bezier(underside, np.linspace(0, 1, _UNDERSIDE_SLICE_COUNT) ** 0.9),
        arc[-2:2:-1],
    ]
    return np.concatenate([surface, arc[:4]]), np.concatenate(lower)


def _build_unconstrained_shape(pose: Pose) -> NDArray[np.floating]:
    """Return the tongue before collision, shape (SLICE_COUNT, SLICE_POINT_COUNT, 3)."""
    top, bottom = compute_outline(pose)
    arc_positions = compute_arc_lengths(top)
    from_tip = compute_arc_lengths((top + bottom)[:-6:-1] / 2)[::-1]
    from_tip = np.r_[arc_positions[-5] - arc_positions[:-5] + from_tip[0], from_tip]
    depth, inward = compute_norms(bottom - top), normalize(bottom - top)
    sides = pose[Control.SIDES]
    half_width = (
        (19 + 0.45 * min(max(sides, 0), 6))
        * np.sqrt(np.maximum(1 - (1 - np.minimum(from_tip / 26, 1)) ** 2, 0))
        * np.sqrt(1 - 0.999 * (1 - np.minimum(arc_positions / 24, 1)) ** 2)
        * (1 - 0.36 * pose[Control.NARROW] * smoothstep(from_tip, 62, 25))
    )
    half_width[0] = 0
    shoulder = np.minimum(0.42 * depth, 7.5)
    # The root's slices lie almost along its surface, so its shoulder turns in more squarely.
    shoulder_direction = normalize(
        inward - 1.2 * smoothstep(from_tip, 40, 65)[:, None] * compute_left_normals(top)
    )
    crest = top + shoulder[:, None] * shoulder_direction
    planar = (
        top[:, None]
        + _SHOULDER[:, None] * (crest - top)[:, None]
        + _BELOW[:, None] * (bottom - crest)[:, None]
    )
    y = half_width[:, None] * _WIDTH
    body = smoothstep(from_tip, 0, 14) * smoothstep(from_tip, 78, 52)
    blade = smoothstep(from_tip, 0, 4) * smoothstep(from_tip, 60, 18)
    # Raised edges brace against the molars, where the palate is widest and the midline has begun to fall.
    bracing = 1 + 0.8 * (sides > 0) * smoothstep(from_tip, 24, 48)
    lift = sides * (body * bracing)[:, None] * _RIM
    lift += (pose[Control.GROOVE] * blade + 0.35 * body)[:, None] * (1 - gaussian(y, 4.6)) * (1 - _BELOW) ** 3
    planar += lift[..., None] * compute_left_normals(top)[:, None]

    # The tongue is incompressible, so the flanks' width compensates for the midsagittal area.
    diagonal, antidiagonal = planar[1:, 1:] - planar[:-1, :-1], planar[1:, :-1] - planar[:-1, 1:]
    area = 0.5 * (antidiagonal[..., 1] * diagonal[..., 0] - antidiagonal[..., 0] * diagonal[..., 1])
    area *= np.sign(area.sum())
    bulge = (
        (_MAX_HALF_WIDTH - y)
        * _BULGE_WEIGHTS
        * (smoothstep(from_tip, 12, 34) * smoothstep(arc_positions, 0, 14))[:, None]
    )
    volume, gain = (float((area * (width[1:, 1:] + width[:-1, :-1])).sum()) for width in (y, bulge))
    y += bulge * np.clip((_VOLUME - volume) / gain, -0.75, 1)

    return np.stack([planar[..., 0], y, planar[..., 1]], axis=-1)


def _apply_collisions(unconstrained: NDArray[np.floating], pose: Pose) -> NDArray[np.floating]:
    """Return the points of `unconstrained`, shape (point_count, 3), displaced out of palate, teeth and lip."""
    points = unconstrained.reshape(-1, 3).astype(np.float32)
    jaw, velum = pose[Control.JAW], pose[Control.VELUM]
    active_indices = np.arange(len(points))
    for _ in range(3):
        before = points[active_indices]
        after = before + get_distance_field("floor").compute_displacement(before, jaw)
        after += get_distance_field("roof").compute_displacement(after, jaw, velum)
        points[active_indices] = after
        active_indices = active_indices[compute_norms(after - before) > 0.5]
        if not len(active_indices):
            break
    # A tip that passes the incisors is flattened by the lower lip, and narrowed by the corners.
    lip_height = 1.6 + pose[Control.LIP_LIFT] - pose[Control.LIP_GAP]
    lip_surface = np.minimum(min(lip_height, -5) + 0.022 * points[:, 1] ** 2, -2) - 12 * smoothstep(
        points[:, 0], -1.5, -9
    )
    np.maximum(points[:, 2], np.where(points[:, 0] > -9, lip_surface, -np.inf), out=points[:, 2])
    aperture_half_width = 14 + 9 * min(pose[Control.LIP_WIDTH], 0) + 16 * smoothstep(points[:, 0], -5, -14)
    np.clip(points[:, 1], 0, aperture_half_width, out=points[:, 1])
    return points


def compute_tongue_points(pose: Pose) -> NDArray[np.floating]:
    """Return the left half of the tongue in mm, shape (SLICES * AROUND, 3), after collision with the palate."""
    return _apply_collisions(_build_unconstrained_shape(pose), pose)


def compute_midsagittal_outline(pose: Pose) -> NDArray[np.floating]:
    """Return the surface's and the base's midlines in mm, shape (2, SLICE_COUNT, 3), after collision."""
    return _apply_collisions(to_midplane_points(compute_outline(pose)), pose).reshape(2, -1, 3)
