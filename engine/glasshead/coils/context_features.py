"""The context model's input: the phones around a frame, by index and by time."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.segmentation import Timeline, interpolate
from glasshead.phones import Manner, Phone, Place

_NEIGHBOURS = np.array([-1.0, 0.0, 1.0])
_FAR_NEIGHBOURS = np.array([-2.0, 2.0])
_WINDOW_EDGES = np.array([-0.4, -0.2, -0.1, -0.05, -0.015, 0.015, 0.05, 0.1, 0.2, 0.4])
_NEAR_WINDOW_EDGES = np.array([-0.15, -0.04, 0.04, 0.15])
_TYPICAL_SECONDS = 0.07
_PAUSE_SECONDS = 0.3
"""The duration to which a pause is clipped, since only its ends affect articulation."""
_BLOCK_FRAMES = 2000
_PLACES = (Place.BILABIAL, Place.LABIODENTAL, Place.DENTAL, Place.ALVEOLAR, Place.POSTALVEOLAR, Place.VELAR)
_FEATURES = 15 + len(_PLACES)


def is_sibilant(phone: Phone) -> bool:
    sibilant_places = (Place.ALVEOLAR, Place.POSTALVEOLAR, Place.RETROFLEX, Place.ALVEOLOPALATAL)
    return phone.manner in (Manner.FRICATIVE, Manner.AFFRICATE) and phone.place in sibilant_places


@cache
def _get_phone_features(phone: Phone | None, stressed: bool) -> Sequence[float]:
    """Return articulatory features, which let rare phones share data with common ones."""
    if phone is None:
        return [1] + [0] * (_FEATURES - 1)
    return [
        0,
        phone.is_vowel,
        stressed,
        0 if phone.height is None else 2 * phone.height - 1,
        0 if phone.backness is None else 2 * phone.backness - 1,
        phone.rounding,
        phone.is_long,
        phone.voiced and not phone.is_vowel,
        phone.height is not None and not phone.is_vowel,
        phone.is_rhotic,
        is_sibilant(phone),
        phone.manner in (Manner.STOP, Manner.NASAL, Manner.AFFRICATE),
        phone.manner in (Manner.FRICATIVE, Manner.AFFRICATE) and phone.place is not Place.GLOTTAL,
        phone.manner is Manner.NASAL,
        phone.manner is Manner.LATERAL,
        *(phone.place is place and phone.manner is not Manner.APPROXIMANT for place in _PLACES),
    ]


def iter_context_features(
    timeline: Timeline, times: NDArray[np.floating], names: Sequence[str]
) -> Iterator[NDArray[np.floating]]:
    """Yield the inputs at `times` in blocks of shape (frames, inputs), so that memory is bounded."""
    segments = zip(timeline.phones, timeline.stress, strict=True)
    features = np.array([_get_phone_features(phone, stress > 0) for phone, stress in segments], np.float32)
    seconds = np.where(
        timeline.is_pause, np.minimum(timeline.durations, _PAUSE_SECONDS / 2), timeline.durations
    )
    coarse_features = np.column_stack(
        [features, np.log(np.maximum(seconds, 0.02) / _TYPICAL_SECONDS)]
    ).astype(np.float32)
    identity = np.eye(len(names) + 1, len(names), dtype=np.float32)[timeline.get_row_indices(names)]
    full_features = np.column_stack([coarse_features, identity])
    feature_windows, identity_windows = (
        _build_window_averager(timeline, features),
        _build_window_averager(timeline, identity),
    )
    middles = np.arange(len(features)) + 0.5

    for first in range(0, len(times), _BLOCK_FRAMES):
        block = times[first : first + _BLOCK_FRAMES]
        segment = timeline.find_segment_indices(block)
        since = np.maximum(block - timeline.edges[segment], 0)
        until = np.maximum(timeline.edges[segment + 1] - block, 0)
        phase = _compute_phase(timeline, segment, since, until)
        position = np.asarray(segment + phase, float)[:, None]
        clocks = [np.cos(2 * np.pi * phase), np.sin(2 * np.pi * phase)]
        clocks += [np.exp(-gap / scale) for gap in (since, until) for scale in (0.05, 0.15)]
        clocks += [np.exp(-np.abs(block - edge) / 0.6) for edge in timeline.edges[[1, -2]]]
        parts = [
            interpolate(position + _NEIGHBOURS, middles, full_features),
            interpolate(position + _FAR_NEIGHBOURS, middles, coarse_features),
            feature_windows(block, _WINDOW_EDGES),
            identity_windows(block, _NEAR_WINDOW_EDGES),
            2 * np.column_stack(clocks),
        ]
        yield np.concatenate([part.reshape(len(block), -1) for part in parts], axis=1, dtype=np.float32)


def _build_window_averager(
    timeline: Timeline, values: NDArray[np.floating]
) -> Callable[[NDArray[np.floating], NDArray[np.floating]], NDArray[np.floating]]:
    """Return a function that averages the segments' `values` over windows, given as offsets from each time."""
    integral = np.pad(np.cumsum(values * timeline.durations[:, None], axis=0), ((1, 0), (0, 0)))

    def compute_means(times: NDArray[np.floating], offsets: NDArray[np.floating]) -> NDArray[np.floating]:
        totals = interpolate(times[:, None] + offsets, timeline.edges, integral)
        return np.diff(totals, axis=1) / np.diff(offsets)[:, None]

    return compute_means


def _compute_phase(
    timeline: Timeline, segment: NDArray[np.intp], since: NDArray[np.floating], until: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return each frame's position in its segment, from 0 to 1. It stays at 0.5 inside a long pause."""
    span = np.minimum(timeline.durations[segment], _PAUSE_SECONDS * 2)
    pause_phase = np.minimum(since / span, 0.5) + 0.5 - np.minimum(until / span, 0.5)
    return np.where(timeline.is_pause[segment], pause_phase, since / (since + until))
