"""Timed phones as contiguous segments, with explicit pauses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import Trajectory
from glasshead.phones import Phone, TimedPhone

SHORTEST_PAUSE = 0.015
"""A smaller gap is rounding in a label file."""
_SHORTEST_PHONE = 0.001
_OUTER_PAUSE = 1.0


@dataclass(frozen=True, eq=False)
class Utterance:
    """A labelled trajectory, for training and evaluation."""

    name: str
    trajectory: Trajectory
    phones: tuple[TimedPhone, ...]
    words: tuple[tuple[float, float], ...] = ()
    """Each word's start and end, where they are known."""


@dataclass(frozen=True, eq=False)
class Timeline:
    phones: tuple[Phone | None, ...]
    """None is a pause. There is one at each end."""
    stress: tuple[int, ...]
    edges: NDArray[np.floating]
    """Segment i runs from edges[i] to edges[i + 1]."""

    @classmethod
    def from_phones(cls, timed: Sequence[TimedPhone]) -> Timeline:
        """Sort `timed` and insert a pause at each end and in each gap of SHORTEST_PAUSE or more."""
        ordered = sorted(timed, key=lambda item: item.start)
        first = ordered[0].start if ordered else 0.0
        phones: list[Phone | None] = [None]
        stress, edges = [0], [first - _OUTER_PAUSE, first]
        for item in ordered:
            if item.start - edges[-1] >= SHORTEST_PAUSE:
                phones.append(None)
                stress.append(0)
                edges.append(item.start)
            phones.append(item.phone)
            stress.append(item.stress)
            edges.append(max(item.end, edges[-1] + _SHORTEST_PHONE))
        return cls((*phones, None), (*stress, 0), np.array([*edges, edges[-1] + _OUTER_PAUSE]))

    @cached_property
    def durations(self) -> NDArray[np.floating]:
        return np.diff(self.edges)

    @cached_property
    def is_pause(self) -> NDArray[np.bool_]:
        return np.array([phone is None for phone in self.phones])

    def get_row_indices(self, names: Sequence[str]) -> NDArray[np.intp]:
        """Return each segment's index in `names`; a pause has index `len(names)`."""
        row = {name: index for index, name in enumerate(names)}
        return np.array([row[phone.ipa] if phone else len(names) for phone in self.phones])

    def find_segment_indices(self, times: NDArray[np.floating]) -> NDArray[np.intp]:
        """Return the index of the segment that contains each of `times`."""
        return np.clip(np.searchsorted(self.edges, times, side="right") - 1, 0, len(self.phones) - 1)

    def interpolate_segment_times(self, fractions: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the times at `fractions` of each segment, shape (segments, fractions)."""
        return self.edges[:-1, None] + self.durations[:, None] * fractions

    def compute_distance_to_speech(self, times: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the seconds from each of `times` to the nearest phone; 0 inside a phone."""
        segment = self.find_segment_indices(times)
        after = np.where(segment > 0, times - self.edges[segment], np.inf)
        before = np.where(segment < len(self.phones) - 1, self.edges[segment + 1] - times, np.inf)
        return np.where(self.is_pause[segment], np.minimum(after, before), 0)

    def with_durations(self, durations: NDArray[np.floating]) -> Timeline:
        return replace(self, edges=self.edges[0] + np.concatenate([[0], np.cumsum(durations)]))


@dataclass(frozen=True, eq=False)
class SynthesisSample:
    """An utterance as training data: `values` has shape (frames, moving channels), with NaN where missing."""

    timeline: Timeline
    times: NDArray[np.floating]
    values: NDArray[np.floating]

    def sample_at(self, times: NDArray[np.floating]) -> NDArray[np.floating]:
        return interpolate(times, self.times, self.values)

    def get_frame_slice(self, start: float, end: float) -> slice:
        return slice(*np.searchsorted(self.times, [start, end]))


def compute_nan_mean(
    values: NDArray[np.floating],
    fallback: NDArray[np.floating] | float,
    weights: NDArray[np.floating] | None = None,
) -> NDArray[np.floating]:
    """Return the weighted mean of `values` over axis 0, ignoring NaN; `fallback` where all are NaN."""
    known = np.isfinite(values)
    weights = np.ones(len(values)) if weights is None else weights
    total = np.tensordot(weights, known, 1)
    return np.where(
        total > 0, np.tensordot(weights, np.where(known, values, 0), 1) / np.maximum(total, 1e-30), fallback
    )


def interpolate(
    times: NDArray[np.floating],
    knots: NDArray[np.floating],
    values: NDArray[np.floating],
    *,
    eased: bool = False,
) -> NDArray[np.floating]:
    """Interpolate `values`, shape (len(knots), ...), at `times`. With `eased`, the velocity is zero at each knot."""
    position = np.interp(times, knots, np.arange(len(knots)))
    before = position.astype(int)
    weight = (position - before).astype(values.dtype).reshape(position.shape + (1,) * (values.ndim - 1))
    if eased:
        weight = smoothstep(weight)
    return values[before] * (1 - weight) + values[np.minimum(before + 1, len(knots) - 1)] * weight


def smoothstep(fraction: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return a cubic step of `fraction`: 0 up to 0, and 1 from 1."""
    fraction = np.clip(fraction, 0, 1)
    return fraction * fraction * (3 - 2 * fraction)
