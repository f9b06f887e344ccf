"""Timed phones to coil trajectories."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.dominance import DEFAULT_BLENDING, Blending
from glasshead.coils.segmentation import Timeline, interpolate, smoothstep
from glasshead.coils.speaker import Speaker
from glasshead.coils.storage import load_speaker
from glasshead.coils.targets import compute_target_times, get_critical_coils
from glasshead.coils.trajectory import Origin, Trajectory
from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, TimedPhone

METHODS = ("dominance", "hmm", "best")
RATE = 100
MAX_SECONDS = 3600
_UNDERSHOOT_SECONDS, _FULL_TARGET_SECONDS = 0.06, 0.2
"""A phone undershoots as in fluent speech up to the first duration, and reaches its target from the second."""
_CONSTRICTION_SPEEDUP = 2
"""A consonant's z reaches its target this many times sooner, since the constriction defines it."""
_VOWEL_SPEEDUPS = (1.45, 3.2)
"""The same factor for every axis of an unstressed vowel, and of a stressed one."""
_FADE_SECONDS = 0.15


def synthesize(
    phones: Sequence[TimedPhone],
    *,
    duration: float | None = None,
    method: str = "best",
    speaker: Speaker | None = None,
    blending: Blending = DEFAULT_BLENDING,
) -> Trajectory:
    """Synthesize the coil trajectory of `phones`, at 100 Hz from time zero, in the speaker's coordinates.

    Parameters
    ----------
    duration : seconds; the default is the end of the last phone
    method : one of `METHODS`
    speaker : the default is the built-in speaker
    blending : the form of the dominance method

    Raises
    ------
    GlassheadError
        If `method` is unknown, or the speech lasts over `MAX_SECONDS`.
    """
    if method not in METHODS:
        raise GlassheadError(f"method must be one of {', '.join(METHODS)}, got {method!r}.")
    speaker = speaker or load_speaker()
    last = max((item.end for item in phones), default=0.0)
    duration = last if duration is None else duration
    if not (duration <= MAX_SECONDS and last <= MAX_SECONDS):
        raise GlassheadError(f"duration is limited to {MAX_SECONDS} seconds, got {max(duration, last):.0f}.")
    times = np.arange(math.ceil(max(duration, 0) * RATE - 1e-6) + 1) / RATE

    requested = Timeline.from_phones(
        [replace(item, phone=speaker.resolve_phone(item.phone)) for item in phones]
    )
    trained = replace(
        requested,
        phones=tuple(
            phone and PHONES[speaker.fallback_phones.get(phone.ipa, phone.ipa)] for phone in requested.phones
        ),
    )
    names = list(speaker.token_counts)
    positions = np.tile(speaker.posture, (len(times), 1, 1))
    if method == "dominance":
        positions[:, speaker.moving] = speaker.dominance.generate(trained, times, names, blending)
    else:
        model = speaker.hmm if method == "hmm" else speaker.context
        positions[:, speaker.moving] = model.generate(trained, times, names)

    targets = _get_segment_targets(requested, speaker)
    if trained.phones != requested.phones:
        positions += interpolate_offsets(targets - _get_segment_targets(trained, speaker), requested, times)
    if speaker.reaches_targets and method == "best":
        undershoot = targets - interpolate(compute_target_times(requested), times, positions)
        positions += interpolate_offsets(
            undershoot * _compute_undershoot_weights(requested, speaker.coils), requested, times
        )
    return Trajectory(speaker.coils, positions, RATE, Origin.SYNTHESIZED)


def interpolate_offsets(
    shifts: NDArray[np.floating], timeline: Timeline, times: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Interpolate `shifts`, shape (segments, 2, ...), from the target times to `times`, fading out in pauses."""
    knots = compute_target_times(timeline)
    fade = np.minimum(_FADE_SECONDS, timeline.durations * 0.4)
    pause_knots = np.column_stack([timeline.edges[:-1] + fade, timeline.edges[1:] - fade])
    knots = np.where(timeline.is_pause[:, None], pause_knots, knots)
    return interpolate(times, knots.ravel(), shifts.reshape(-1, *shifts.shape[2:]), eased=True)


def _get_segment_targets(timeline: Timeline, speaker: Speaker) -> NDArray[np.floating]:
    neutral = np.array([speaker.posture] * 2)
    return np.array([speaker.targets[phone.ipa] if phone else neutral for phone in timeline.phones])


def _compute_undershoot_weights(timeline: Timeline, coils: Sequence[str]) -> NDArray[np.floating]:
    """Return the fraction of each coil's undershoot to correct, shape (segments, 1, coils, 3)."""
    critical = np.array(
        [[bool(phone and coil in get_critical_coils(phone)) for coil in coils] for phone in timeline.phones]
    )
    seconds = np.repeat(timeline.durations[:, None], 3, axis=1)
    seconds[[bool(phone and not phone.is_vowel) for phone in timeline.phones], 2] *= _CONSTRICTION_SPEEDUP
    is_vowel = np.array([bool(phone and phone.is_vowel) for phone in timeline.phones])
    seconds[is_vowel] *= np.take(_VOWEL_SPEEDUPS, np.minimum(timeline.stress, 1))[is_vowel, None]
    weights = smoothstep((seconds - _UNDERSHOOT_SECONDS) / (_FULL_TARGET_SECONDS - _UNDERSHOOT_SECONDS))
    return (critical[:, :, None] * weights[:, None, :])[:, None]
