"""Correct the motion that the coils give, so that each keyframe's critical articulators are within bounds."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from glasshead.head.collision import resolve_collisions
from glasshead.head.corrections import Constraints, Kernel, compute_correction
from glasshead.head.curves import gaussian, smooth_frames, smoothstep
from glasshead.head.keyframes import Keyframe
from glasshead.head.midline import BACK, FRONT, POINT_INDICES, measure_clearance
from glasshead.head.pose import CONTROL_RANGES, RATE, TONGUE, TONGUE_POINTS, Control
from glasshead.head.registration import TEACHING_GAIN, compute_coil_poses
from glasshead.head.target_poses import OPEN_GAP
from glasshead.head.tongue import move_with_jaw
from glasshead.phones import Phone, Place

_SUPPORT_SECONDS = {
    Control.JAW: 0.18,
    Control.LIP_GAP: 0.12,
    Control.LIP_LIFT: 0.2,
    Control.LIP_WIDTH: 0.28,
    Control.PROTRUSION: 0.28,
    Control.COMPRESSION: 0.16,
    Control.TUCK: 0.16,
    Control.GROOVE: 0.18,
    Control.SIDES: 0.2,
    Control.NARROW: 0.18,
    Control.VELUM: 0.18,
}
"""Each articulator's `Kernel.support`."""
_CONTACT_STIFFNESS, _SHAPE_STIFFNESS, _HOLD_EDGE_STIFFNESS = 2000.0, 60.0, 4.0
_CONSONANT_STIFFNESS_RATIO = 4
_RELEASE_SECONDS, _RELEASE_GAP = 0.02, 1.0
"""A released closure is at least this many mm open after this time."""
_SMOOTHING_FRAMES = 12
"""Half the window that removes the jitter which the teaching gain would amplify."""
_GAP_PASSES = 3
_JAW_COUPLING = 0.6
_FLUENT_PHONE_SECONDS = 0.11
_WINDOW_SECONDS, _WINDOW_MARGIN_SECONDS = 20, 3


def _build_tongue_kernel(
    support: float, amplitude: NDArray[np.floating], widths: tuple[float, float]
) -> Kernel:
    """`amplitude` is the standard deviation at each midline point; `widths` are in points, for x and for z."""
    distances = POINT_INDICES[:, None] - POINT_INDICES
    covariance = sum(
        np.kron(gaussian(distances, width) * np.outer(amplitude, amplitude), np.diag(axis))
        for width, axis in zip(widths, np.eye(2), strict=True)
    )
    return Kernel(support, np.asarray(covariance))


_TONGUE_KERNELS = (
    _build_tongue_kernel(0.18, 0.7 * smoothstep(POINT_INDICES, -6, 12), (14, 6)),
    _build_tongue_kernel(0.12, 0.3 + 0.6 * smoothstep(POINT_INDICES, 16, 28), (8, 5)),
)

type _Row = tuple[float, NDArray[np.floating] | float, float, float, float]
"""A time in seconds, then one row of each field of `Constraints` after `frame_indices`."""


def _compute_stiffness(keyframe: Keyframe, full_stiffness: float) -> float:
    """For a vowel, interpolate geometrically from almost free, at `keyframe.strength` 0, to `full_stiffness`."""
    if not keyframe.timed_phone.phone.is_vowel:
        return _CONSONANT_STIFFNESS_RATIO * full_stiffness
    return 0.2 * (full_stiffness / 0.2) ** keyframe.strength


@cache
def _compute_reference_pose(phone: Phone, *, end: bool) -> NDArray[np.floating]:
    """Return the pose values that the built-in speaker's coils give at their target for `phone`."""
    from glasshead.coils import Origin, Trajectory, load_speaker

    speaker = load_speaker()
    positions = np.array([list(speaker.get_target(phone, end=end).values())])
    trajectory = Trajectory(speaker.coils, positions, RATE, Origin.SYNTHESIZED)
    return compute_coil_poses(trajectory, speaker.rest, np.zeros(1), gain=TEACHING_GAIN)[0]


def _compute_bound_offset(keyframe: Keyframe, coil_pose: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return how far a relative target moves when the coils give `coil_pose` at its peak; zero for other targets.

    Coils that reach the built-in speaker's target leave it at its citation pose.
    """
    offset = np.zeros(len(coil_pose))
    if keyframe.target.is_relative:
        citation = keyframe.target.pose.values
        reference = _compute_reference_pose(keyframe.timed_phone.phone, end=not keyframe.is_phone_peak)
        for columns in (Control.JAW, TONGUE):
            offset[columns] = (coil_pose - citation + keyframe.strength * (citation - reference))[columns]
    return offset


def _generate_control_rows(
    keyframes: Sequence[Keyframe], offsets: NDArray[np.floating], control: Control
) -> Iterator[_Row]:
    for keyframe, offset in zip(keyframes, offsets[:, control].tolist(), strict=True):
        if control not in keyframe.target.bounds:
            continue
        lower, upper = (bound + offset for bound in keyframe.target.bounds[control])
        is_closure = control is Control.LIP_GAP and keyframe.target.closes_lips
        # Short vowels undershoot with the jaw, but keep their lip shape.
        stiffness = (
            _compute_stiffness(keyframe, _SHAPE_STIFFNESS) if control is Control.JAW else _CONTACT_STIFFNESS
        )
        yield keyframe.peak, 1, lower, upper, stiffness
        # Rounding is in place by the time a consonant is audible.
        is_rounding = (
            control is Control.LIP_WIDTH and upper < -0.3 and not keyframe.timed_phone.phone.is_vowel
        )
        for time in (keyframe.onset if is_rounding else keyframe.start, keyframe.end):
            yield time, 1, lower, upper, stiffness if is_closure else min(stiffness, _HOLD_EDGE_STIFFNESS)
        if is_closure and keyframe.is_released:
            yield keyframe.end + _RELEASE_SECONDS, 1, _RELEASE_GAP, np.inf, _SHAPE_STIFFNESS


def _generate_shape_rows(keyframes: Sequence[Keyframe], offsets: NDArray[np.floating]) -> Iterator[_Row]:
    for keyframe, offset in zip(keyframes, offsets, strict=True):
        target, stiffness = keyframe.target, _compute_stiffness(keyframe, _SHAPE_STIFFNESS)
        centres = target.tongue_directions @ (target.pose.values + offset)[TONGUE]
        for direction, centre, size in zip(
            target.tongue_directions, centres, target.tongue_tolerances, strict=True
        ):
            yield keyframe.peak, direction, centre - size, centre + size, stiffness
            for time in (keyframe.start, keyframe.end):
                yield (
                    time,
                    direction,
                    centre - size - 1,
                    centre + size + 1,
                    min(stiffness, _HOLD_EDGE_STIFFNESS),
                )


def _generate_gap_bounds(
    keyframe: Keyframe,
) -> Iterator[tuple[float, NDArray[np.bool_], float, float, float]]:
    """Yield (time, region, lower, upper, stiffness) for the clearance of the nearest point of each region."""
    target = keyframe.target
    for region in (FRONT, BACK):
        if region is target.constriction:
            lower, upper = target.gap
            yield keyframe.peak, region, lower, upper, _CONTACT_STIFFNESS
            for time in (keyframe.start, keyframe.end):
                yield time, region, lower, upper + 0.5, _SHAPE_STIFFNESS
            if keyframe.is_released:
                yield keyframe.end + _RELEASE_SECONDS, region, _RELEASE_GAP, np.inf, _SHAPE_STIFFNESS
        elif target.is_open:
            stiffness = _CONTACT_STIFFNESS if target.gap == OPEN_GAP else _HOLD_EDGE_STIFFNESS
            yield keyframe.peak, region, *OPEN_GAP, stiffness


def _generate_gap_rows(
    keyframes: Sequence[Keyframe], frames: NDArray[np.floating], first_frame: int
) -> Iterator[_Row]:
    """Linearize the bounds on clearance about the current `frames`, as collision handling will display them."""
    bounds = [bound for keyframe in keyframes for bound in _generate_gap_bounds(keyframe)]
    if not bounds:
        return
    poses = frames[_get_frame_indices([bound[0] for bound in bounds], first_frame, len(frames))]
    midlines = poses[:, TONGUE].reshape(len(poses), -1, 2).copy()
    resolve_collisions(poses)
    displayed = poses[:, TONGUE].reshape(midlines.shape)
    clearances, gradients = measure_clearance(displayed, np.clip(poses[:, Control.VELUM], 0, 1))
    for index, (time, region, lower, upper, stiffness) in enumerate(bounds):
        point = np.argmin(np.where(region, clearances[index], np.inf))
        direction = np.zeros((TONGUE_POINTS, 2))
        direction[point] = gradients[index, point]
        offset = direction[point] @ midlines[index, point] - clearances[index, point]
        yield time, direction.ravel(), lower + offset, upper + offset, stiffness


def _get_frame_indices(times: Sequence[float], first_frame: int, frame_count: int) -> NDArray[np.intp]:
    return np.clip(np.rint(np.multiply(times, RATE)).astype(np.intp) - first_frame, 0, frame_count - 1)


def _correct_window(
    frames: NDArray[np.floating], first_frame: int, clock: NDArray[np.floating], keyframes: Sequence[Keyframe]
) -> None:
    def apply_rows(columns: slice, rows: list[_Row], kernels: Sequence[Kernel]) -> None:
        if rows:
            times, directions, *fields = zip(*sorted(rows, key=lambda row: row[0]), strict=True)
            indices = _get_frame_indices(times, first_frame, len(frames))
            constraints = Constraints(indices, np.reshape(directions, (len(rows), -1)), *np.array(fields))
            frames[:, columns] += compute_correction(frames[:, columns], clock, constraints, kernels)

    peaks = _get_frame_indices([keyframe.peak for keyframe in keyframes], first_frame, len(frames))
    unsmoothed, strengths = frames[peaks], np.array([keyframe.strength for keyframe in keyframes])
    frames[:] = smooth_frames(frames, _SMOOTHING_FRAMES)
    # Smoothing blunts the peaks, which the vowels that are fully articulated must keep.
    coil_poses = frames[peaks] + strengths[:, None] * (unsmoothed - frames[peaks])
    offsets = np.reshape(
        list(map(_compute_bound_offset, keyframes, coil_poses, strict=True)), coil_poses.shape
    )
    uncorrected_jaw = frames[:, Control.JAW].copy()
    for control, support in _SUPPORT_SECONDS.items():
        rows = list(_generate_control_rows(keyframes, offsets, control))
        apply_rows(slice(control, control + 1), rows, [Kernel(support, np.ones((1, 1)))])
        frames[:, control] = np.clip(frames[:, control], *CONTROL_RANGES[control])
    jaw_change = _JAW_COUPLING * (frames[:, Control.JAW] - uncorrected_jaw)
    midlines = frames[:, TONGUE].reshape(len(frames), -1, 2)
    frames[:, TONGUE] = move_with_jaw(midlines, jaw_change[:, None]).reshape(len(frames), -1)

    apply_rows(TONGUE, list(_generate_shape_rows(keyframes, offsets)), _TONGUE_KERNELS)
    # A dental's clearance does not fix its protrusion, so its shape stays bounded while the gaps are refined.
    is_dental = [keyframe.timed_phone.phone.place is Place.DENTAL for keyframe in keyframes]
    dental_rows = list(_generate_shape_rows(list(compress(keyframes, is_dental)), offsets[is_dental]))
    for _ in range(_GAP_PASSES):
        apply_rows(
            TONGUE, [*dental_rows, *_generate_gap_rows(keyframes, frames, first_frame)], _TONGUE_KERNELS
        )


def _compute_warped_times(keyframes: Sequence[Keyframe], frame_count: int) -> NDArray[np.floating]:
    """Return a time for each frame that runs slower in long phones, so that slow speech gets slow corrections."""
    speed = np.ones(frame_count)
    for keyframe in keyframes:
        duration = keyframe.offset - keyframe.onset
        if duration > _FLUENT_PHONE_SECONDS:
            start, stop = _get_frame_indices([keyframe.onset, keyframe.offset], 0, frame_count)
            speed[start:stop] = (_FLUENT_PHONE_SECONDS / duration) ** 0.8
    return np.cumsum(smooth_frames(speed, 10)) / RATE


def apply_constraints(frames: NDArray[np.floating], keyframes: Sequence[Keyframe]) -> None:
    """Correct `frames`, shape (frame_count, POSE_SIZE) at RATE from time zero, in place.

    Long speech is solved in overlapping windows, so memory does not grow with its duration.
    """
    clock, uncorrected = _compute_warped_times(keyframes, len(frames)), frames.copy()
    peak_frames = _get_frame_indices([keyframe.peak for keyframe in keyframes], 0, len(frames))
    size, margin = _WINDOW_SECONDS * RATE, _WINDOW_MARGIN_SECONDS * RATE
    for start in range(0, len(frames), size):
        first, stop = max(start - margin, 0), start + size + margin
        window = uncorrected[first:stop].astype(float)
        _correct_window(
            window,
            first,
            clock[first:stop],
            keyframes[slice(*np.searchsorted(peak_frames, [first, stop]).tolist())],
        )
        frames[start : start + size] = window[start - first :][:size]
