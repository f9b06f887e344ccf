"""Cross-validation of the synthesis methods."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.dominance import Blending
from glasshead.coils.segmentation import Timeline, Utterance, compute_nan_mean
from glasshead.coils.speaker import Speaker
from glasshead.coils.synthesis import METHODS, synthesize
from glasshead.coils.training import get_coil_positions, scale_progress, train_speaker
from glasshead.coils.trajectory import AXES, COILS, Trajectory
from glasshead.errors import GlassheadError, Progress, ignore_progress

FOLDS = 5
STATIC_BASELINE = "still"
MAIN_COILS = ("L2", "L3", "J1", "T1", "T2", "T3")
"""The averages are over x and z of these."""
TABLE_1 = [Blending(c, normalised, "eq4") for c in (1, 2) for normalised in (True, False)]
TABLE_2 = [Blending(c, c == 1, alpha) for c in (1, 2) for alpha in ("eq4", "eq5")]

Method = str | Blending


@dataclass(frozen=True, eq=False)
class Evaluation:
    utterances: int
    folds: int
    channels: tuple[str, ...]
    measured: NDArray[np.floating]
    """The frames of every utterance × channels."""
    predicted: dict[Method, NDArray[np.floating]]
    syllables: NDArray[np.intp]
    """How many vowels each frame's word has; 0 in a pause."""
    example: Utterance
    """A held-out utterance of middling length, with `example_speaker`, who has not seen it."""
    example_speaker: Speaker

    @property
    def main_channels(self) -> NDArray[np.bool]:
        is_main = np.array([name[:2] in MAIN_COILS and name[-1] != "y" for name in self.channels])
        return is_main if is_main.any() else ~is_main

    def compute_channel_rmse(
        self, method: Method, frames: NDArray[np.bool] | slice = slice(None)
    ) -> NDArray[np.floating]:
        """Return the RMS error of `method` over `frames`, in mm, for each channel."""
        return np.sqrt(
            compute_nan_mean((self.predicted[method][frames] - self.measured[frames]) ** 2, np.nan)
        )

    def compute_rmse(self, method: Method, frames: NDArray[np.bool] | slice = slice(None)) -> float:
        """Return the RMS error of `method` over `frames`, in mm, averaged over the main channels."""
        return float(compute_nan_mean(self.compute_channel_rmse(method, frames)[self.main_channels], np.nan))

    def compute_correlation(self, method: Method) -> float:
        """Return Pearson's r of `method`, averaged over the main channels."""
        return float(
            compute_nan_mean(
                compute_correlations(self.predicted[method], self.measured)[self.main_channels], np.nan
            )
        )


def compute_correlations(first: NDArray[np.floating], second: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return Pearson's r for each column of `first` and `second`, over the rows that are finite in both."""
    is_finite = np.isfinite(first + second)
    first, second = (
        np.where(is_finite, values - compute_nan_mean(np.where(is_finite, values, np.nan), 0), 0)
        for values in (first, second)
    )
    with np.errstate(invalid="ignore"):
        return (first * second).sum(axis=0) / np.sqrt((first**2).sum(axis=0) * (second**2).sum(axis=0))


def evaluate_synthesis(
    utterances: Sequence[Utterance], *, progress: Progress = ignore_progress
) -> Evaluation:
    """Cross-validate every method on `utterances` in `FOLDS` folds. Raises `GlassheadError` with fewer than two."""
    if len(utterances) < 2:
        raise GlassheadError(
            f"Cross-validation needs at least two recordings with phone labels, got {len(utterances)}."
        )
    folds = min(FOLDS, len(utterances))
    coils = [coil for coil in COILS if any(coil in item.trajectory for item in utterances)]
    example = sorted(utterances, key=lambda item: item.trajectory.duration)[len(utterances) // 4]
    measured, syllables = [], []
    predicted: dict[Method, list[NDArray[np.floating]]] = defaultdict(list)
    for fold in range(folds):
        fold_progress = scale_progress(progress, fold / folds, (fold + 1) / folds)
        training = [item for index, item in enumerate(utterances) if index % folds != fold]
        speaker = train_speaker(training, progress=scale_progress(fold_progress, 0, 0.9))
        held_out = utterances[fold::folds]
        for completed_count, item in enumerate(held_out):
            fold_progress(0.9 + 0.1 * completed_count / len(held_out), "Synthesizing the held-out utterances")
            if item is example:
                example_speaker = speaker
            # Errors change little between frames 10 ms apart, and memory is kept in bounds.
            frames = slice(None, None, max(1, int(item.trajectory.rate // 100)))
            times = item.trajectory.times[frames]
            measured.append(get_coil_positions(item.trajectory, coils)[frames])
            syllables.append(_count_syllables(item, times))
            for method, trajectory in _synthesize_all_methods(item, speaker).items():
                predicted[method].append(get_coil_positions(trajectory, coils, times).astype(np.float32))
    all_measured = np.concatenate(measured)
    is_moving = compute_nan_mean((all_measured - compute_nan_mean(all_measured, 0)) ** 2, 0) > 1e-10
    return Evaluation(
        utterances=len(utterances),
        folds=folds,
        channels=tuple(
            f"{coils[coil]}_{AXES[axis]}" for coil, axis in zip(*np.nonzero(is_moving), strict=True)
        ),
        measured=all_measured[:, is_moving],
        predicted={method: np.concatenate(parts)[:, is_moving] for method, parts in predicted.items()},
        syllables=np.concatenate(syllables),
        example=example,
        example_speaker=example_speaker,
    )


def _synthesize_all_methods(utterance: Utterance, speaker: Speaker) -> dict[Method, Trajectory]:
    phones, end = utterance.phones, utterance.trajectory.times[-1]
    trajectories: dict[Method, Trajectory] = {
        method: synthesize(phones, duration=end, method=method, speaker=speaker)
        for method in METHODS
        if method != "hmm" or speaker.hmm.is_trained
    }
    for blending in {*TABLE_1, *TABLE_2}:
        trajectories[blending] = synthesize(
            phones, duration=end, method="dominance", speaker=speaker, blending=blending
        )
    return trajectories | {
        STATIC_BASELINE: Trajectory(speaker.coils, speaker.posture[None], 1, trajectories["best"].origin)
    }


def _count_syllables(utterance: Utterance, times: NDArray[np.floating]) -> NDArray[np.intp]:
    """Return the vowel count of the word at each of `times`. Without word labels, pauses delimit the words."""
    timeline = Timeline.from_phones(utterance.phones)
    pauses = np.flatnonzero(timeline.is_pause)
    words = utterance.words or [
        (timeline.edges[first + 1], timeline.edges[last]) for first, last in pairwise(pauses)
    ]
    vowels = sorted(item.middle for item in utterance.phones if item.phone.is_vowel)
    counts = np.zeros(len(times), int)
    for word, (first, last) in zip(
        np.searchsorted(times, words), np.searchsorted(vowels, words), strict=True
    ):
        counts[slice(*word)] = max(1, last - first)
    return counts
