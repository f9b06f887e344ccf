"""The controls that no coil records: voicing, airflow, the place marker, trills, beats and blinks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import smooth_frames, smoothstep
from glasshead.head.keyframes import Keyframe
from glasshead.head.midline import BACK, POINT_INDICES, measure_clearance
from glasshead.head.pose import RATE, TONGUE, TONGUE_POINTS, Control
from glasshead.head.target_poses import get_rest_pose
from glasshead.phones import Manner, TimedPhone

_SWITCH_SECONDS = {
    Control.VOICE: 0.03,
    Control.ORAL_AIR: 0.03,
    Control.NASAL_AIR: 0.03,
    Control.GLOTTIS: 0.06,
}
_PUFF_SECONDS, _FOCUS_FADE_SECONDS = 0.14, 0.06
_BLINK_INTERVAL_SECONDS, _BLINK_SECONDS = 3.7, 0.2
_TRILL_HERTZ, _TRILL_MM = 25, 4.0
_BEAT_ATTACK_SECONDS, _BEAT_DECAY_SECONDS, _BEAT_JAW_MM = 0.14, 0.2, 2.5


def _get_frame_slice(start: float, end: float) -> slice:
    return slice(max(int(np.ceil(start * RATE)), 0), max(int(np.ceil(end * RATE)), 0))


def add_sound_cues(frames: NDArray[np.floating], keyframes: Sequence[Keyframe]) -> None:
    """Write voicing, airflow and the glottis into `frames`. They switch with the audio, not with the holds."""
    controls = list(_SWITCH_SECONDS)
    frames[:, controls] = get_rest_pose().values[controls]
    for keyframe in keyframes:
        frames[_get_frame_slice(keyframe.onset, keyframe.offset), controls] = keyframe.target.pose.values[
            controls
        ]
        if keyframe.is_released:
            frames[_get_frame_slice(keyframe.end, keyframe.offset), Control.ORAL_AIR] = 0.5
    for control, seconds in _SWITCH_SECONDS.items():
        frames[:, control] = smooth_frames(frames[:, control], round(seconds * RATE / 2))
    for keyframe in keyframes:
        if keyframe.is_aspirated:
            release = keyframe.end if keyframe.is_phone_peak else keyframe.start
            puff = frames[_get_frame_slice(release, release + _PUFF_SECONDS)]
            phase = (puff[:, Control.TIME] - release) / _PUFF_SECONDS
            puff[:, Control.PUFF] = smoothstep(phase, 0, 0.2) * smoothstep(phase, 1, 0.5)
            puff[:, Control.VOICE] *= smoothstep(phase, 0.25, 0.5)
            puff[:, Control.GLOTTIS] = np.maximum(puff[:, Control.GLOTTIS], smoothstep(phase, 0.5, 0.25))


def add_place_markers(frames: NDArray[np.floating], keyframes: Sequence[Keyframe]) -> None:
    """Write the focus controls into `frames`. A marker fades in and out at one position."""
    frames[:, Control.FOCUS] = 0
    for index, keyframe in enumerate(keyframes):
        target = keyframe.target
        if not target.pose[Control.FOCUS]:
            continue
        position = target.pose.values[[Control.FOCUS_X, Control.FOCUS_Z]]
        if target.closes_tongue and target.constriction is BACK:
            # A velar closure moves with its vowel, so it is marked where it is made.
            pose = frames[round(keyframe.peak * RATE)]
            midline = pose[TONGUE].reshape(-1, 2)
            (clearance,), _ = measure_clearance(midline[None], pose[Control.VELUM])
            position = np.average(midline[BACK], axis=0, weights=np.exp(-clearance[BACK]))
        start, end = keyframe.start - _FOCUS_FADE_SECONDS, keyframe.end + _FOCUS_FADE_SECONDS
        if index:
            start = max(start, (keyframes[index - 1].end + keyframe.start) / 2)
        if index + 1 < len(keyframes):
            end = min(end, (keyframe.end + keyframes[index + 1].start) / 2)
        marked = frames[_get_frame_slice(start, end)]
        times = marked[:, Control.TIME]
        marked[:, Control.FOCUS] = smoothstep(times, start, keyframe.start) * smoothstep(
            times, end, keyframe.end
        )
        marked[:, [Control.FOCUS_X, Control.FOCUS_Z]] = position


def add_trills(frames: NDArray[np.floating], keyframes: Sequence[Keyframe]) -> None:
    """Lower the tongue tip of `frames` between the contacts of each trill. One contact is at its peak."""
    tip_weights = smoothstep(POINT_INDICES, 20, TONGUE_POINTS)
    for keyframe in keyframes:
        duration = keyframe.end - keyframe.start
        if keyframe.timed_phone.phone.manner is Manner.TRILL and duration > 0:
            trill = frames[_get_frame_slice(keyframe.start, keyframe.end)]
            cycle_count = 2 * np.clip(round(duration * _TRILL_HERTZ / 2), 1, 2)
            opening = abs(np.sin(np.pi * cycle_count * (trill[:, Control.TIME] - keyframe.peak) / duration))
            depth = min(_TRILL_MM, 130 * duration / cycle_count)
            trill[:, TONGUE.start + 1 :: 2] -= depth * np.outer(smoothstep(opening, 0.3, 1), tip_weights)


def add_beat(frames: NDArray[np.floating], vowel: TimedPhone) -> None:
    """Write a beat on `vowel` into `frames`, and open the jaw and unrounded lips further during it."""
    times = frames[:, Control.TIME]
    attack = smoothstep(times, vowel.start - _BEAT_ATTACK_SECONDS / 2, vowel.start + _BEAT_ATTACK_SECONDS / 2)
    beat = attack * smoothstep(times, vowel.end + _BEAT_DECAY_SECONDS, vowel.middle)
    frames[:, Control.BEAT] = np.maximum(frames[:, Control.BEAT], beat)
    opening = (
        _BEAT_JAW_MM
        * smoothstep(times, vowel.start, vowel.middle)
        * smoothstep(times, vowel.end, vowel.middle)
    )
    frames[:, Control.JAW] += opening
    frames[:, Control.LIP_GAP] += opening * (1 - vowel.phone.rounding)


def add_blinks(frames: NDArray[np.floating], last_blink: float) -> None:
    """Write a blink at `last_blink` seconds into `frames`, and others at regular intervals before it."""
    times = frames[:, Control.TIME].astype(float)
    phase = (times - last_blink) % _BLINK_INTERVAL_SECONDS / _BLINK_SECONDS
    is_complete = (times - phase * _BLINK_SECONDS > 0.2) & (times < last_blink + _BLINK_SECONDS)
    frames[:, Control.BLINK] = smoothstep(phase, 0, 0.35) * smoothstep(phase, 0.95, 0.45) * is_complete
