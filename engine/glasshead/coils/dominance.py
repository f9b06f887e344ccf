"""Wang's §3.1: feature states blended by dominance functions (Eqs. 2–7)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.segmentation import SynthesisSample, Timeline, compute_nan_mean
from glasshead.coils.states import (
    compute_distance_from_static,
    compute_static_state,
    find_feature_time,
    get_state_count,
)

EPSILON = 0.22
"""A state's dominance at the ends of its span."""
ALPHA_FLOOR = 2 * EPSILON
"""In Eq. 3 only, where an α below ε would make the curve grow without bound."""
SPAN_FLOOR = 0.01
_NEGLIGIBLE = 1e-4
_PAUSE_SPAN = 0.03

type Alpha = Literal["eq4", "eq5", "by vowels"]


@dataclass(frozen=True)
class Blending:
    """The defaults are Wang's choice: Eq. 7 with c = 2, and α by the number of vowels."""

    exponent: Literal[1, 2] = 2
    normalised: bool = False
    alpha: Alpha = "by vowels"


DEFAULT_BLENDING = Blending()


def compute_magnitudes(displacements: NDArray[np.floating], vowels: int, form: Alpha) -> NDArray[np.floating]:
    """Return α by Eq. 4 or 5 for `displacements`, shape (states, channels), of one phrase with `vowels` vowels."""
    magnitude = np.abs(displacements)
    largest = magnitude.max(axis=0)
    ratio = np.divide(magnitude, largest, out=np.ones_like(magnitude), where=largest > 0)
    if form == "eq5" or (form == "by vowels" and vowels > 1):
        return ratio
    return np.where(ratio == 1, 1, 1 - ratio)


def compute_dominance(
    times: NDArray[np.floating], start: float, peak: float, end: float, alpha: NDArray[np.floating], c: int
) -> NDArray[np.floating]:
    """Return Eqs. 2 and 3 at `times`, shape (frames, channels): `alpha` at `peak`, and ε at `start` and `end`."""
    span = np.maximum(np.where(times < peak, peak - start, end - peak), SPAN_FLOOR)
    decay = np.log(np.maximum(alpha, ALPHA_FLOOR) / EPSILON)
    return alpha * np.exp(-((np.abs(times - peak) / span) ** c)[:, None] * decay)


@dataclass(frozen=True, eq=False)
class DominanceModel:
    static: NDArray[np.floating]
    displacements: NDArray[np.floating]
    """R: phones × 2 states × channels."""
    peaks: NDArray[np.floating]
    """Phones × 2 states: each state's time as a fraction of its span."""

    def generate(
        self,
        timeline: Timeline,
        times: NDArray[np.floating],
        names: Sequence[str],
        blending: Blending = DEFAULT_BLENDING,
    ) -> NDArray[np.floating]:
        """Return positions in mm, shape (len(times), channels), by Eq. 6 or 7. `names` are the trained phones."""
        total = np.zeros((len(times), len(self.static)))
        # A pause is a target too, with no displacement; without it Eq. 6 would be 0/0 far from speech.
        depth = timeline.compute_distance_to_speech(times) / _PAUSE_SPAN
        weight = total + np.maximum(1 - np.exp(-(depth**2)), _NEGLIGIBLE**2)[:, None]
        extent = (np.log(1 / _NEGLIGIBLE) / np.log(ALPHA_FLOOR / EPSILON)) ** (1 / blending.exponent)
        rows = timeline.get_row_indices(names)
        pauses = np.flatnonzero(timeline.is_pause)
        for first, last in zip(pauses[:-1] + 1, pauses[1:], strict=True):
            spans, states, vowels = [], [], 0
            for segment in range(first, last):
                phone = timeline.phones[segment]
                assert phone is not None
                vowels += phone.is_vowel
                for state, (start, end) in enumerate(
                    _get_state_spans(timeline, segment, get_state_count(phone))
                ):
                    spans.append((start, start + (end - start) * self.peaks[rows[segment], state], end))
                    states.append(self.displacements[rows[segment], state])
            if not states:
                continue
            alphas = compute_magnitudes(np.array(states), vowels, blending.alpha)
            for (start, peak, end), displacement, alpha in zip(spans, states, alphas, strict=True):
                width = extent * max(peak - start, end - peak, SPAN_FLOOR)
                frames = slice(*np.searchsorted(times, [peak - width, peak + width]))
                curve = compute_dominance(times[frames], start, peak, end, alpha, blending.exponent)
                total[frames] += displacement * curve
                weight[frames] += curve
        return self.static + (total / weight if blending.normalised else total)


def _get_state_spans(timeline: Timeline, segment: int, count: int) -> list[tuple[float, float]]:
    """Return `count` equal spans of the segment. Wang chose them manually."""
    start, step = timeline.edges[segment], timeline.durations[segment] / count
    return [(start + state * step, start + (state + 1) * step) for state in range(count)]


def train_dominance_model(
    samples: Sequence[SynthesisSample],
    names: Sequence[str],
    coil_of_channel: Sequence[str],
    fallback: NDArray[np.floating],
) -> DominanceModel:
    """Average each phone's feature states over its tokens, relative to each recording's static state."""
    lips, tongue = (np.array([coil.startswith(letter) for coil in coil_of_channel]) for letter in "LT")
    statics = np.array([compute_static_state(sample, tongue) for sample in samples])
    static = compute_nan_mean(statics, fallback)
    tokens = defaultdict(list)
    for sample, sample_static in zip(samples, statics, strict=True):
        origin = np.where(np.isfinite(sample_static), sample_static, static)
        distance = compute_distance_from_static(sample.values - origin, (lips, tongue))
        keys, fractions, times = [], [], []
        for segment, row in enumerate(sample.timeline.get_row_indices(names)):
            if phone := sample.timeline.phones[segment]:
                for state, (start, end) in enumerate(
                    _get_state_spans(sample.timeline, segment, get_state_count(phone))
                ):
                    times.append(find_feature_time(sample, distance, start, end))
                    fractions.append((times[-1] - start) / (end - start))
                    keys.append((row, state))
        for key, token in zip(
            keys, np.column_stack([fractions, sample.sample_at(np.array(times)) - origin]), strict=True
        ):
            tokens[key].append(token)
    means = np.zeros((len(names), 2, 1 + len(static)))
    for key, state_tokens in tokens.items():
        means[key] = compute_nan_mean(np.array(state_tokens), 0)
    return DominanceModel(static, displacements=means[..., 1:], peaks=means[..., 0])
