"""When each target's bounds apply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from glasshead.head.allophones import is_aspirated, select_allophones
from glasshead.head.curves import compute_norms, smoothstep
from glasshead.head.pose import Control
from glasshead.head.target_poses import Allophone, Target, get_targets, select_rhotic_allophones
from glasshead.phones import Manner, RhoticShape, TimedPhone

_MIN_PAUSE_SECONDS = 0.12
_MIN_TRANSITION_SECONDS = 0.02
_MAX_MEAN_SPEED = 260.0
"""Millimetres a second between two constrictions. A short phone takes time from its neighbours to stay below it."""
_MIN_CLOSURE_SECONDS = 0.02
_OPENING_SECONDS = 0.01
"""A closure's hold ends this long before its burst, since the compressed tissue takes time to part."""
_RELEASE_FRACTIONS = {"voiceless": 0.55, "voiced": 0.65, "affricate": 0.42}
"""Where in its duration a stop is released, if `TimedPhone.release` does not say."""
_REDUCTION_SECONDS = (0.04, 0.115)
"""An unstressed vowel's bounds start to apply at the first duration, and apply fully from the second."""
_ANTICIPATION_PHONES = 3
_ANTICIPATION_FRACTION = 0.6


@dataclass(eq=False)
class Keyframe:
    """One target, whose bounds apply from `start` to `end`. Times are in seconds."""

    target: Target
    start: float
    end: float
    onset: float
    offset: float
    """`onset` and `offset` delimit the target's sound."""
    timed_phone: TimedPhone
    strength: float = 1.0
    """From 0 to 1. Below 1, the token is too short to reach its target's shape."""
    is_phone_peak: bool = True
    """False for the second target of a diphthong or an affricate."""
    is_released: bool = False
    """Whether a closure opens at `end`."""
    is_aspirated: bool = False

    @property
    def peak(self) -> float:
        return (self.start + self.end) / 2


def _get_hold_fractions(timed: TimedPhone) -> list[tuple[float, float]]:
    """Return the start and end of each target's hold, as fractions of the phone's duration."""
    phone = timed.phone
    if phone.is_vowel:
        return [(0.2, 0.36), (0.78, 0.86)] if phone.offglide else [(0.42, 0.58)]
    if phone.manner is Manner.AFFRICATE:
        release = timed.release or _RELEASE_FRACTIONS["affricate"]
        return [(0.15 * release, release), (0.4 + 0.6 * release, 0.75 + 0.25 * release)]
    if phone.manner is Manner.STOP:
        release = timed.release or _RELEASE_FRACTIONS["voiced" if phone.voiced else "voiceless"]
        return [(0.15 * release, release)]
    return [(0.35, 0.55)] if phone.manner is Manner.APPROXIMANT else [(0.18, 0.72)]


def _anticipate_rounding(keyframes: list[Keyframe]) -> None:
    """Round the consonants that have no lip shape of their own, if the next lip shape is rounded."""
    rounded, distance = None, 0
    for keyframe in reversed(keyframes):
        target, distance = keyframe.target, distance + 1
        if Control.LIP_WIDTH in target.bounds or keyframe.timed_phone.phone.is_vowel:
            rounded, distance = (target.pose if target.pose[Control.LIP_WIDTH] < -0.5 else None), 0
        elif rounded and distance <= _ANTICIPATION_PHONES:
            bounds = {
                Control.LIP_WIDTH: (-np.inf, _ANTICIPATION_FRACTION * rounded[Control.LIP_WIDTH]),
                Control.PROTRUSION: (_ANTICIPATION_FRACTION * rounded[Control.PROTRUSION], np.inf),
            }
            keyframe.target = replace(target, bounds=target.bounds | bounds)


def _is_same_closure(first: Target, second: Target) -> bool:
    if first.closes_lips:
        return second.closes_lips
    return second.closes_tongue and first.constriction is second.constriction


def _build_phrase_keyframes(
    phrase: Sequence[TimedPhone], language: str, rhotic: RhoticShape
) -> list[Keyframe]:
    keyframes = []
    for index, timed in enumerate(phrase):
        phone, duration = timed.phone, timed.end - timed.start
        allophones = select_allophones(phrase, index, language) | select_rhotic_allophones(phone, rhotic)
        targets, aspirated = get_targets(phone, allophones), is_aspirated(phrase, index, language)
        holds = _get_hold_fractions(timed)
        if Allophone.TAP in allophones:
            holds = [(0.47, 0.53)]
        boundaries = [0, *([0.5 if phone.is_vowel else holds[0][1]] if len(targets) > 1 else []), 1]
        can_reduce = phone.is_vowel and not timed.stress
        strength = (
            float(smoothstep(duration / len(targets) ** 0.6, *_REDUCTION_SECONDS)) if can_reduce else 1.0
        )
        for step, target in enumerate(targets):
            fractions = (*holds[step], *boundaries[step : step + 2])
            start, end, onset, offset = (timed.start + duration * fraction for fraction in fractions)
            keyframe = Keyframe(target, start, end, onset, offset, timed, strength, is_phone_peak=step == 0)
            keyframe.is_released = step == 0 and phone.manner in (Manner.STOP, Manner.AFFRICATE)
            if keyframe.is_released:
                keyframe.end = max(end - _OPENING_SECONDS, keyframe.peak)
            keyframe.is_aspirated = aspirated and step == len(targets) - 1
            keyframes.append(keyframe)
    for keyframe, following in pairwise(keyframes):
        keyframe.is_released &= not _is_same_closure(keyframe.target, following.target)
    _anticipate_rounding(keyframes)
    return keyframes


def _compute_transition_seconds(first: Keyframe, second: Keyframe) -> float:
    """Return the least time that the tongue tip needs between two holds."""
    if not (len(first.target.tongue_tolerances) and len(second.target.tongue_tolerances)):
        return _MIN_TRANSITION_SECONDS
    distance = compute_norms(first.target.pose.tongue[-1] - second.target.pose.tongue[-1])
    if first.target.constriction is None or second.target.constriction is None:
        distance *= 0.3 + 0.3 * min(first.strength, second.strength)
    return max(float(distance) / _MAX_MEAN_SPEED, _MIN_TRANSITION_SECONDS)


def _space_holds(keyframes: list[Keyframe]) -> None:
    """Move the holds in place, as little as gives each closure and each transition its minimum duration."""
    times = np.array([(keyframe.start, keyframe.end) for keyframe in keyframes]).ravel()
    required = np.zeros(len(times) - 1)
    required[::2] = [_MIN_CLOSURE_SECONDS * keyframe.is_released for keyframe in keyframes]
    required[1::2] = [_compute_transition_seconds(*pair) for pair in pairwise(keyframes)]

    def sum_neighbours(durations: NDArray[np.floating]) -> NDArray[np.floating]:
        return np.convolve(durations, np.ones(7))[3:-3]

    # Where speech is too fast, nearby durations shrink in proportion, or the holds would drift from the audio.
    required *= np.clip(sum_neighbours(np.diff(times)) / (sum_neighbours(required) + 1e-9), 0.6, 1)
    earliest = np.r_[0, np.cumsum(required)]
    slack = times - earliest
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    for keyframe, hold in zip(keyframes, (np.maximum(slack, 0) + earliest).reshape(-1, 2), strict=True):
        keyframe.start, keyframe.end = hold.tolist()


def build_keyframes(phones: Sequence[TimedPhone], language: str, rhotic: RhoticShape) -> list[Keyframe]:
    """Return the keyframes of `phones` in order: one for each phone, and two for a diphthong or an affricate."""
    pauses = [
        index
        for index, (previous, timed) in enumerate(pairwise(phones), 1)
        if timed.start - previous.end > _MIN_PAUSE_SECONDS
    ]
    keyframes = [
        keyframe
        for start, stop in pairwise([0, *pauses, len(phones)])
        for keyframe in _build_phrase_keyframes(phones[start:stop], language, rhotic)
    ]
    _space_holds(keyframes)
    return keyframes
