"""Each phone's coil targets: their times, the critical coils, and fallbacks for untrained phones."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.context_features import is_sibilant
from glasshead.coils.segmentation import SynthesisSample, Timeline, compute_nan_mean
from glasshead.phones import PHONES, Manner, Phone, Place

_LIPS = ("L1", "L2", "L3", "L4")
_TONGUE = ("T1", "T2", "T3")
_ARTICULATORS = {
    Place.BILABIAL: ("L2", "L3"),
    Place.LABIODENTAL: ("L2", "L3"),
    Place.ALVEOLOPALATAL: ("T1", "T2"),
    Place.VELAR: ("T3",),
    Place.UVULAR: ("T2", "T3"),
    Place.GLOTTAL: (),
}
_LONG_SECONDS = 0.2


@cache
def _get_target_fractions(phone: Phone | None) -> tuple[float, float]:
    if phone and phone.offglide:
        return 0.25, 0.8
    return (0.3, 0.5) if phone and phone.manner is Manner.STOP else (0.35, 0.6)


def compute_target_times(timeline: Timeline) -> NDArray[np.floating]:
    """Return the times of each segment's first and last targets, shape (segments, 2)."""
    return timeline.interpolate_segment_times(
        np.array([_get_target_fractions(phone) for phone in timeline.phones])
    )


@cache
def get_critical_coils(phone: Phone) -> frozenset[str]:
    """Return the coils that define `phone`. The others coarticulate freely."""
    if phone.place is None:
        return frozenset((*_LIPS, *_TONGUE, "J1"))
    coils = {*_ARTICULATORS.get(phone.place, ("T1",))}
    if phone.place is not Place.GLOTTAL:
        coils.add("V1")
    if phone.height is not None or phone.is_rhotic:
        coils.update(_TONGUE)
    if phone.rounding:
        coils.update(_LIPS)
    if is_sibilant(phone):
        coils.update(("J1", "T2"))
    return frozenset(coils)


def measure_targets(
    samples: Sequence[SynthesisSample], names: Sequence[str], fallback: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return the mean targets, shape (phones, 2, channels), weighted towards long tokens, which undershoot less."""
    rows = np.concatenate([sample.timeline.get_row_indices(names) for sample in samples])
    seconds = np.concatenate([sample.timeline.durations for sample in samples])
    positions = np.concatenate(
        [sample.sample_at(compute_target_times(sample.timeline)) for sample in samples]
    )
    weights = np.minimum(seconds, _LONG_SECONDS) ** 2
    targets = np.array(
        [
            compute_nan_mean(positions[rows == row], fallback, weights[rows == row])
            for row in range(len(names))
        ]
    )
    steady = [PHONES[name].offglide is None for name in names]
    targets[steady] = targets[steady].mean(axis=1, keepdims=True)
    return targets


def select_fallback_phones(
    targets: Mapping[str, NDArray[np.floating]], trained: Sequence[str]
) -> dict[str, str]:
    """Map each phone of `targets` that is not in `trained` to the trained phone nearest in manner and target."""

    def compute_dissimilarity(phone: Phone, other: Phone) -> float:
        category_distance = (
            3 * (phone.is_vowel != other.is_vowel)
            + (phone.manner is not other.manner) * 0.2
            + (phone.offglide is None and other.offglide is not None)
            - 0.5 * (other is phone.nearest_recorded)
        )
        return 10 * category_distance + float(np.linalg.norm(targets[phone.ipa] - targets[other.ipa]))

    candidates = [name for name in trained if name in targets]
    return {
        ipa: min(candidates, key=lambda name: compute_dissimilarity(PHONES[ipa], PHONES[name]))
        for ipa in targets
        if ipa not in trained and ipa in PHONES
    }
