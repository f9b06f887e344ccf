"""The head over time: the coils' motion, corrected where a phone depends on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.head import cues
from glasshead.head.collision import resolve_collisions
from glasshead.head.constraints import apply_constraints
from glasshead.head.curves import smoothstep
from glasshead.head.keyframes import Keyframe, build_keyframes
from glasshead.head.pose import RATE, Control, Pose
from glasshead.head.registration import TEACHING_GAIN, compute_coil_poses
from glasshead.head.target_poses import get_rest_pose
from glasshead.phones import DEFAULT_LANGUAGE, RhoticShape, TimedPhone

if TYPE_CHECKING:
    from glasshead.coils import Speaker, Trajectory

MAX_SECONDS = 3600
_REST_TRANSITION_SECONDS = 0.2
_DIFFERENCE_SECONDS = (0.6, 1.5, 2.2)
"""When the movement of a difference starts and ends, and when the animation ends."""


@dataclass(frozen=True, eq=False)
class Animation:
    frames: NDArray[np.floating]
    """Shape (frame_count, POSE_SIZE), at RATE from time zero."""
    duration: float
    phones: tuple[TimedPhone, ...] = ()
    peaks: tuple[float, ...] = ()
    """For each phone, the time at which it is nearest its target."""

    def at(self, time: float) -> Pose:
        """Return the pose at `time` seconds, clamped to the first and last frames."""
        position = min(max(time * RATE, 0), len(self.frames) - 1)
        before, after = self.frames[int(position)], self.frames[int(np.ceil(position))]
        return Pose(before + (after - before) * (position % 1))


def _compute_frame_times(duration: float) -> NDArray[np.floating]:
    if duration > MAX_SECONDS:
        raise GlassheadError(
            f"duration must be at most {MAX_SECONDS // 60} minutes, got {duration / 60:.1f}."
        )
    return np.arange(int(np.ceil(duration * RATE)) + 1) / RATE


def _blend_to_rest(
    frames: NDArray[np.floating], times: NDArray[np.floating], keyframes: list[Keyframe]
) -> None:
    """Move `frames` to the rest pose as their distance from the nearest phone grows."""
    onsets = np.sort([min(keyframe.onset, keyframe.start) for keyframe in keyframes])
    offsets = np.maximum.accumulate([max(keyframe.offset, keyframe.end) for keyframe in keyframes])
    following = np.searchsorted(onsets, times, side="right")
    since, until = times - np.r_[-np.inf, offsets][following], np.r_[onsets, np.inf][following] - times
    lead_in = np.where(
        following == 0, np.clip(onsets[0], 0.08, _REST_TRANSITION_SECONDS), _REST_TRANSITION_SECONDS
    )
    weights = smoothstep(since, 0, _REST_TRANSITION_SECONDS) * smoothstep(until, 0, lead_in)
    is_silent = weights > 0
    frames[is_silent] += weights[is_silent, None] * (get_rest_pose().values - frames[is_silent])


def animate(
    phones: Sequence[TimedPhone] = (),
    trajectory: Trajectory | None = None,
    *,
    speaker: Speaker | None = None,
    duration: float | None = None,
    teaching: bool = True,
    language: str = DEFAULT_LANGUAGE,
    rhotic: RhoticShape = RhoticShape.CURLED,
    beats: Sequence[int] = (),
) -> Animation:
    """Animate the head along a coil trajectory, corrected to the contacts of `phones`. Thread-safe.

    Parameters
    ----------
    phones : with none, the coils are shown unchanged
    trajectory : synthesized from `phones` if None
    speaker : whose coordinates `trajectory` is in. The default is the built-in speaker or, for a measured
        trajectory, its own median posture.
    duration : seconds. Teaching speech ends at rest, so the result may be up to 0.2 s longer.
    teaching : amplify and correct the motion. If False, the coils are shown unchanged.
    language : selects the allophones
    rhotic : the tongue shape of English r
    beats : indices in `phones` of the vowels to emphasize

    Raises
    ------
    GlassheadError
        If there are neither phones nor usable coils, a beat is not on a vowel, or the duration exceeds an hour.
    """
    from glasshead.coils import Origin, load_speaker, synthesize

    for index in beats:
        if not (0 <= index < len(phones) and phones[index].phone.is_vowel):
            raise GlassheadError(
                f"beats must be indices of vowels among the {len(phones)} phones, got {index}."
            )
    if trajectory is None:
        if not phones:
            raise GlassheadError("animate needs phones or a trajectory, and got no phones and no coils.")
        trajectory = synthesize(phones, duration=duration, speaker=speaker)
    if speaker is None and trajectory.origin is not Origin.MEASURED:
        speaker = load_speaker(None)
    keyframes = build_keyframes(phones, language, rhotic) if phones and teaching else []
    speech_end = max((max(keyframe.offset, keyframe.end) for keyframe in keyframes), default=None)
    duration = duration or trajectory.start + trajectory.duration
    if speech_end is not None:
        duration = max(duration, speech_end + _REST_TRANSITION_SECONDS)
    times = _compute_frame_times(duration)
    gain = TEACHING_GAIN if keyframes else 1
    frames = compute_coil_poses(trajectory, speaker.rest if speaker else None, times, gain=gain)
    peaks = [timed.middle for timed in phones]
    if keyframes:
        peaks = [round(keyframe.peak * RATE) / RATE for keyframe in keyframes if keyframe.is_phone_peak]
        apply_constraints(frames, keyframes)
        _blend_to_rest(frames, times, keyframes)
    frames[:, Control.TIME] = times
    if keyframes:
        cues.add_sound_cues(frames, keyframes)
        cues.add_place_markers(frames, keyframes)
        cues.add_trills(frames, keyframes)
    for index in beats:
        cues.add_beat(frames, phones[index])
    resolve_collisions(frames)
    cues.add_blinks(frames, duration - _REST_TRANSITION_SECONDS if speech_end is None else speech_end)
    return Animation(frames, duration, tuple(phones), tuple(peaks))


def blend_animations(
    first: Animation, second: Animation, weights: Callable[[NDArray[np.floating]], NDArray[np.floating]]
) -> Animation:
    """Return `first` where `weights(times)` is 0 and `second` where it is 1, with the duration of `first`."""
    frames = first.frames.copy()
    common = slice(min(len(frames), len(second.frames)))
    frames[common] += weights(frames[common, Control.TIME])[:, None] * (
        second.frames[common] - frames[common]
    )
    resolve_collisions(frames)
    return replace(first, frames=frames)


def animate_difference(attempt: Pose, target: Pose) -> Animation:
    """Return an animation that holds `attempt`, moves slowly to `target`, and holds that."""
    start, end, duration = _DIFFERENCE_SECONDS
    times = _compute_frame_times(duration)
    weights = smoothstep(times, start, end)
    frames = (attempt.values + np.outer(weights, target.values - attempt.values)).astype(np.float32)
    # The place marker fades out and in again; it does not move.
    focus = slice(Control.FOCUS, Control.FOCUS_Z + 1)
    if (attempt.values[focus] != target.values[focus]).any():
        frames[:, focus] = np.where(weights[:, None] < 0.5, attempt.values[focus], target.values[focus])
        frames[:, Control.FOCUS] *= abs(2 * weights - 1)
    resolve_collisions(frames)
    frames[:, Control.TIME] = times
    return Animation(frames, float(times[-1]))
