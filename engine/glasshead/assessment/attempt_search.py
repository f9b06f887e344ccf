"""Find the last complete attempt at a text, among repetitions, false starts, fillers and other words.

The recognized phones are aligned with the text by an edit distance that can also skip speech at word
boundaries and omit whole words. Skipping is cheap only where a pause bounds it, so that “card” is not “car”.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.likelihood import Table, build_acceptance_matrix
from glasshead.assessment.pronunciation_graph import Slot

# Costs are in units of one wrong phone.
_SKIPPED_PHONE_COST, _BOUNDED_SKIP_COST = 0.2, 0.3
_UNBOUNDED_SKIP_COSTS = {True: (4.0, 2.8), False: (1.2, 1.2)}
"""To start and to end a skip without a pause, by whether the text is one word."""
_OMITTED_WORD_COST, _OMITTED_PHONE_COST = 0.8, 0.45
_MIN_PAUSE_FRAMES = 12
_MATCH_LOG_RANGE = 4.0
_MATCH, _INSERT, _SKIP = range(3)


@dataclass(frozen=True)
class RecognizedPhones:
    """The peaks of the CTC output."""

    frames: NDArray[np.int_]
    probabilities: Table
    """Shape (phones, classes)."""
    is_after_pause: NDArray[np.bool_]
    """One for each phone, and a last one for the end of the recording."""

    def drop_before(self, index: int) -> RecognizedPhones:
        return RecognizedPhones(self.frames[index:], self.probabilities[index:], self.is_after_pause[index:])


@dataclass(frozen=True)
class Attempt:
    words: NDArray[np.int_]
    """For each recognized phone, the index of its word, or -1 if it is not part of the attempt."""
    matched_slots: NDArray[np.int_]
    """For each recognized phone, the index of the slot that it fills, or -1."""
    cost: float
    """The edit distance from the text, without the cost of skipped speech."""


def recognize_phones(ctc_log_probs: Table, silence_posteriors: Table) -> RecognizedPhones:
    """Decode greedily. `silence_posteriors` has two values for each frame of `ctc_log_probs`."""
    probabilities = np.exp(ctc_log_probs[:, :-1])
    totals = probabilities.sum(axis=1)
    labels = np.where(totals > 0.35, probabilities.argmax(axis=1), -1)
    peaks: list[int] = []
    for label, run in groupby(range(len(labels)), key=labels.__getitem__):
        if label >= 0:
            peaks.append(max(run, key=totals.__getitem__))
    frames = np.array(peaks, int)
    silent_counts = np.diff(np.cumsum(silence_posteriors > 0.5)[2 * frames])
    is_after_pause = np.r_[True, silent_counts >= _MIN_PAUSE_FRAMES, True][: len(frames) + 1]
    return RecognizedPhones(frames, probabilities[frames] / totals[frames, None], is_after_pause)


def _extend(costs: Table, sources: NDArray[np.int_], positions: NDArray[np.int_], offsets: Table) -> None:
    """Relax `costs[positions]` by moves from an earlier position, which cost the difference of `offsets`."""
    relative = costs[positions] - offsets
    best = np.minimum.accumulate(relative)
    origins = np.maximum.accumulate(np.where(relative <= best, np.arange(len(best)), 0))
    costs[positions], sources[positions] = best + offsets, sources[positions[origins]]


def _align(phones: RecognizedPhones, slots: Sequence[Slot]) -> Attempt:
    slot_words = np.array([slot.word for slot in slots])
    boundaries = np.flatnonzero(np.diff(slot_words, prepend=-1, append=-1))
    deletion_offsets = np.cumsum([0.0] + [float(not slot.optional) for slot in slots])
    omission_offsets = _OMITTED_PHONE_COST * deletion_offsets[boundaries]
    omission_offsets += _OMITTED_WORD_COST * np.arange(len(boundaries))
    accepted = phones.probabilities @ build_acceptance_matrix(slots, phones.probabilities.shape[1]).T
    match_costs = np.minimum(-np.log(accepted + 1e-9) / _MATCH_LOG_RANGE, 1)
    start_costs, end_costs = (
        np.where(phones.is_after_pause, _BOUNDED_SKIP_COST, cost)
        for cost in _UNBOUNDED_SKIP_COSTS[len(boundaries) == 2]
    )
    positions = np.arange(len(slots) + 1)

    def delete_slots(costs: Table) -> NDArray[np.int_]:
        sources = positions.copy()
        _extend(costs, sources, boundaries, omission_offsets)
        _extend(costs, sources, positions, deletion_offsets)
        return sources

    costs, skip_costs = np.where(positions == 0, 0, np.inf), np.full(len(positions), np.inf)
    skip_starts = np.zeros(len(positions), int)
    delete_slots(costs)
    steps = []
    for index, match_cost in enumerate(match_costs):
        opened = np.full(len(positions), np.inf)
        opened[boundaries] = costs[boundaries] + start_costs[index]
        skip_starts = np.where(opened < skip_costs, index, skip_starts)
        # Earlier speech is slightly cheaper to skip, so that the later of two equal repetitions is kept.
        skip_costs = np.minimum(opened, skip_costs) + _SKIPPED_PHONE_COST + 1e-4 * index
        options = np.stack(
            [np.r_[np.inf, costs[:-1] + match_cost], costs + 1, skip_costs + end_costs[index + 1]]
        )
        costs = options.min(axis=0)
        steps.append((delete_slots(costs), options.argmin(axis=0), skip_starts))

    words, matched_slots = np.full(len(steps), -1), np.full(len(steps), -1)
    cost, index, position = float(costs[-1]), len(steps) - 1, len(slots)
    while index >= 0:
        sources, moves, skip_starts = steps[index]
        position = sources[position]
        if moves[position] == _SKIP:
            first = skip_starts[position]
            cost -= start_costs[first] + end_costs[index + 1] + _SKIPPED_PHONE_COST * (index + 1 - first)
            index = first
        else:
            words[index] = slot_words[max(position - 1, 0)]
            if moves[position] == _MATCH:
                position -= 1
                matched_slots[index] = position
        index -= 1
    return Attempt(words, matched_slots, cost)


def _assign_unrecognizable_words(attempt: Attempt, word_count: int) -> Attempt:
    """Treat skipped speech where a word is missing as an attempt at that word."""
    words = attempt.words.copy()
    kept = np.r_[-1, np.flatnonzero(words >= 0), len(words)]
    kept_words = np.r_[-1, words[words >= 0], word_count]
    for gap in np.flatnonzero((np.diff(kept) > 1) & (np.diff(kept_words) > 1)):
        missing = np.arange(kept_words[gap] + 1, kept_words[gap + 1])
        count = kept[gap + 1] - kept[gap] - 1
        words[kept[gap] + 1 : kept[gap + 1]] = missing[np.arange(count) * min(len(missing), count) // count]
    return replace(attempt, words=words)


def find_attempt(phones: RecognizedPhones, slots: Sequence[Slot]) -> Attempt:
    """Return the last attempt at the text whose slots are given, or the best one if no later one is complete."""
    attempt = _align(phones, slots)
    tolerance = attempt.cost + 1.2 + 0.2 * max(0, len(slots) - 3)
    while len(kept := np.flatnonzero(attempt.words >= 0)) and (stop := int(kept[-1]) + 1) < len(
        attempt.words
    ):
        later = _align(phones.drop_before(stop), slots)
        is_complete = len(set(later.words[later.matched_slots >= 0])) == slots[-1].word + 1
        if not is_complete or later.cost > min(tolerance, 0.6 * len(slots)):
            break
        padded = (np.r_[np.full(stop, -1), values] for values in (later.words, later.matched_slots))
        attempt = Attempt(*padded, later.cost)
    return _assign_unrecognizable_words(attempt, slots[-1].word + 1)


def select_extra_frames(phones: RecognizedPhones, attempt: Attempt, frame_count: int) -> NDArray[np.bool_]:
    """Return which 20 ms frames are nearest to a recognized phone outside the attempt."""
    if not len(phones.frames):
        return np.zeros(frame_count, bool)
    midpoints = (phones.frames[1:] + phones.frames[:-1]) / 2
    return attempt.words[np.searchsorted(midpoints, np.arange(frame_count))] < 0
