"""Registration of any speaker's coils to poses of this head."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.head.curves import compute_norms, gaussian, smoothstep
from glasshead.head.midline import POINT_INDICES, load_mri_midlines
from glasshead.head.pose import CONTROL_RANGES, TONGUE, Control, Pose
from glasshead.head.target_poses import get_phone_pose
from glasshead.head.tongue import COIL_POINTS, move_with_jaw
from glasshead.phones import PHONES

if TYPE_CHECKING:
    from glasshead.coils import Trajectory

TEACHING_GAIN = 1.6
"""The factor on the displacements of the tongue and lip coils in teaching speech."""
_LIP_COILS = {"L2": (12.5, 7.5), "L3": (9.0, -12.0)}
_FREQUENT_PHONES = ("ə", "ɪ", "iː", "ɛ", "ʌ", "t", "n", "s", "k", "ɹ")
_SHEAR_PENALTY = 3000.0
"""Coils lie nearly in a line, which leaves an affine fit free to flatten them. This keeps it near a similarity."""
_COIL_NOISE = 0.8
_MAX_DISPLACEMENT_MM = 30
"""A coil further than this from its median has detached."""
_VELUM_TRAVEL = 4.5
_MEAN_LIP_GAP = 7.5


@cache
def _get_mean_pose() -> Pose:
    """Return the head's mean pose in speech, to which a speaker's mean posture is mapped."""
    mean = np.mean([get_phone_pose(PHONES[ipa]).values for ipa in _FREQUENT_PHONES], axis=0)
    mean[Control.LIP_WIDTH : Control.SIDES] = mean[Control.NARROW : TONGUE.start] = 0
    return Pose(mean)


def fit_registration(posture: dict[str, NDArray[np.floating]]) -> NDArray[np.floating]:
    """Return the linear part, shape (3, 3), of the affine map from the coils of `posture` to the head's.

    The jaw and velum coils are excluded, since laboratories attach them at different positions.
    """
    sites = {coil: _get_mean_pose().tongue[point] for coil, point in COIL_POINTS.items()} | _LIP_COILS
    common_coils = [coil for coil in sites if coil in posture]
    if len(common_coils) < 3:
        return np.eye(3)
    source = np.array([posture[coil][::2] for coil in common_coils], float)
    target = np.array([sites[coil] for coil in common_coils])
    source, target = source - source.mean(axis=0), target - target.mean(axis=0)
    rotation = np.vdot(source @ (1, 1j), target @ (1, 1j)) / (np.square(source).sum() + 1e-9)
    similarity = np.array([[rotation.real, rotation.imag], [-rotation.imag, rotation.real]])
    penalty = _SHEAR_PENALTY * abs(rotation) ** -2 if abs(rotation) else 1
    plane = np.linalg.solve(source.T @ source + penalty * np.eye(2), source.T @ target + penalty * similarity)
    linear = np.eye(3) * abs(rotation)
    linear[::2, ::2] = plane
    return linear


@cache
def _fit_midline_regression(coils: tuple[str, ...]) -> NDArray[np.floating]:
    """Return the regression of the midline on x and z of `coils`, from the covariance of the MRI shapes."""
    covariance = 3 * np.cov([midline.ravel() for midline in load_mri_midlines().values()], rowvar=False)
    # Contour points slide along the surface, so they understate the movement of tissue; a smooth term adds it.
    mobility = smoothstep(POINT_INDICES, -2, 16)
    smooth = 6 * gaussian(POINT_INDICES[:, None] - POINT_INDICES, 11) * np.outer(mobility, mobility)
    covariance += np.kron(smooth, np.eye(2))
    observed = [2 * COIL_POINTS[coil] + axis for coil in coils for axis in (0, 1)]
    return np.linalg.solve(
        covariance[np.ix_(observed, observed)] + _COIL_NOISE * np.eye(len(observed)), covariance[observed]
    )


def _compute_displacements(
    trajectory: Trajectory, posture: dict[str, NDArray[np.floating]] | None, times: NDArray[np.floating]
) -> dict[str, NDArray[np.floating]]:
    """Return each valid coil's displacement in the head's frame, with dropouts and outliers interpolated."""
    tracks, origins = {}, {}
    for coil in trajectory.coils:
        track = trajectory[coil]
        is_valid = np.isfinite(track[:, ::2]).all(axis=1)
        if is_valid.any():
            is_valid[is_valid] = (
                compute_norms(track[is_valid, ::2] - np.median(track[is_valid, ::2], axis=0))
                < _MAX_DISPLACEMENT_MM
            )
        if is_valid.any():
            valid_positions = np.nan_to_num(track[is_valid])
            tracks[coil] = np.stack(
                [np.interp(times, trajectory.times[is_valid], axis) for axis in valid_positions.T], axis=1
            )
            origins[coil] = (
                np.nan_to_num(posture[coil])
                if posture and coil in posture
                else np.median(valid_positions, axis=0)
            )
    if not tracks.keys() & {*COIL_POINTS, *_LIP_COILS, "J1"}:
        raise GlassheadError(
            f"trajectory has no working tongue, lip or jaw coil; its coils are {', '.join(trajectory.coils)}."
        )
    linear = fit_registration(origins)
    return {coil: (track - origins[coil]) @ linear for coil, track in tracks.items()}


def compute_coil_poses(
    trajectory: Trajectory,
    posture: dict[str, NDArray[np.floating]] | None,
    times: NDArray[np.floating],
    *,
    gain: float = 1,
) -> NDArray[np.floating]:
    """Return the pose values that `trajectory` gives at `times`, shape (len(times), POSE_SIZE).

    Parameters
    ----------
    posture : each coil's mean position in mm; if None, its median in `trajectory`
    gain : the factor on the displacements of the tongue and lip coils

    Raises
    ------
    GlassheadError
        If no tongue, lip or jaw coil has a finite position.
    """
    displacements = _compute_displacements(trajectory, posture, times)
    displacements |= {
        coil: gain * displacements[coil] for coil in (*COIL_POINTS, *_LIP_COILS) if coil in displacements
    }
    mean = _get_mean_pose()
    frames = np.tile(mean.values.astype(np.float32), (len(times), 1))
    zero = np.zeros((len(times), 3))
    tongue_coils = tuple(coil for coil in COIL_POINTS if coil in displacements)

    # A missing jaw follows the lower lip, or else the tongue; a missing lower lip follows the jaw.
    jaw = (
        displacements["J1"]
        if "J1" in displacements
        else 0.55 * displacements.get("L3", displacements.get("T2", zero))
    )
    upper, lower = displacements.get("L2", zero), displacements.get("L3", jaw)
    opening = np.clip(mean[Control.JAW] - jaw[:, 2], *CONTROL_RANGES[Control.JAW])
    frames[:, Control.JAW] = opening
    frames[:, Control.LIP_LIFT] = np.clip(
        mean[Control.LIP_LIFT] + upper[:, 2], *CONTROL_RANGES[Control.LIP_LIFT]
    )
    frames[:, Control.LIP_GAP] = np.clip(_MEAN_LIP_GAP + upper[:, 2] - lower[:, 2], -3, opening + 8)
    # A lower lip that rises beyond contact pushes the upper lip up.
    frames[:, Control.LIP_LIFT] -= 0.6 * np.minimum(frames[:, Control.LIP_GAP], 0)

    lower_forward = lower[:, 0] - jaw[:, 0]
    protrusion = (upper[:, 0] + lower_forward) / 2
    rounding = protrusion / 2.2
    corners = [
        sign * displacements[coil][:, 1] for coil, sign in (("L1", 1), ("L4", -1)) if coil in displacements
    ]
    if np.any(corners):
        rounding = 0.4 * rounding + 0.6 * np.mean(corners, axis=0) / 3
    frames[:, Control.LIP_WIDTH] = smoothstep(rounding, 0, -1.2) - smoothstep(rounding, 0, 1.3)
    frames[:, Control.PROTRUSION] = 0.8 * smoothstep(protrusion, 0, 5)
    lower_lip_rise = lower[:, 2] - jaw[:, 2]
    frames[:, Control.TUCK] = smoothstep(lower_forward - upper[:, 0], -0.5, -3) * smoothstep(
        lower_lip_rise, 0.5, 3
    )

    if "V1" in displacements:
        frames[:, Control.VELUM] = smoothstep(displacements["V1"] @ (0.45, 0, -0.9), 0.3, _VELUM_TRAVEL)
    if tongue_coils:
        observed = np.concatenate([displacements[coil][:, ::2] for coil in tongue_coils], axis=1)
        frames[:, TONGUE] += observed @ _fit_midline_regression(tongue_coils)
    else:
        frames[:, TONGUE] = move_with_jaw(mean.tongue, opening[:, None] - mean[Control.JAW]).reshape(
            len(times), -1
        )
    return frames
