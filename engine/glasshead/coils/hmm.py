"""Wang's §3.2: three-state left-to-right monophone HMMs, smoothed by MLPG."""

import importlib.util
import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.mlpg import append_deltas, solve_mlpg
from glasshead.coils.segmentation import SynthesisSample, Timeline, compute_nan_mean, interpolate
from glasshead.errors import GlassheadError, Progress

RATE = 100
STATES = 3
_ITERATIONS = 6
_MAX_TOKENS = 250
_MAX_TOKEN_FRAMES = 100
_PRIOR_FRAMES = 2
"""The flat start's weight as a prior, in frames. It keeps a rare phone's states from collapsing."""
MISSING_HMM_MESSAGE = (
    "The hmm method was not trained, because hmmlearn is not installed. It needs a C++ compiler; "
    "install the “train” extra as docs/installing.md describes, and train again."
)


@dataclass(frozen=True, eq=False)
class HmmModel:
    """One row for each phone, then one for the pause."""

    means: NDArray[np.floating]
    """Rows × states × (static, delta, delta-delta) × channels."""
    variances: NDArray[np.floating]
    occupancies: NDArray[np.floating]
    """Rows × states: each state's fraction of the phone's duration."""

    @property
    def is_trained(self) -> bool:
        """False for the empty model of a speaker that was trained without hmmlearn."""
        return self.means.size > 0

    def generate(
        self, timeline: Timeline, times: NDArray[np.floating], names: Sequence[str]
    ) -> NDArray[np.floating]:
        """Return positions in mm, shape (len(times), channels), by MLPG. `names` are the trained phones."""
        if not self.is_trained:
            raise GlassheadError(MISSING_HMM_MESSAGE)
        grid = np.arange(times[0], times[-1] + 1 / RATE, 1 / RATE)
        segment = timeline.find_segment_indices(grid)
        row = timeline.get_row_indices(names)[segment]
        phase = (grid - timeline.edges[segment]) / timeline.durations[segment]
        state = (phase[:, None] > np.cumsum(self.occupancies, axis=1)[row, :-1]).sum(axis=1)
        return interpolate(times, grid, solve_mlpg(self.means[row, state], self.variances[row, state]))


def train_hmms(samples: Sequence[SynthesisSample], names: Sequence[str], progress: Progress) -> HmmModel:
    """Train one HMM for each phone of `names`, and one for the pause, on `samples`."""
    if importlib.util.find_spec("hmmlearn") is None:
        return HmmModel(np.empty(0), np.empty(0), np.empty(0))
    tokens: list[list[NDArray[np.floating]]] = [[] for _ in range(len(names) + 1)]
    for sample in samples:
        grid = np.arange(sample.times[0], sample.times[-1] + 0.5 / RATE, 1 / RATE)
        observations = append_deltas(sample.sample_at(grid)).reshape(len(grid), -1).astype(np.float32)
        bounds = np.searchsorted(grid, sample.timeline.edges).tolist()
        for row, first, last in zip(
            sample.timeline.get_row_indices(names).tolist(), bounds, bounds[1:], strict=False
        ):
            if last > first:
                length = np.clip(last - first, STATES, _MAX_TOKEN_FRAMES)
                tokens[row].append(observations[np.linspace(first, last - 1, length).round().astype(int)])

    all_frames = np.concatenate([token for phone_tokens in tokens for token in phone_tokens])
    centre = compute_nan_mean(all_frames, 0)
    std = np.sqrt(np.maximum(compute_nan_mean((all_frames - centre) ** 2, 1), 1e-8))
    fitted = []
    for row, phone_tokens in enumerate(tokens):
        progress(row / len(tokens), "Training the HMMs")
        selected = (
            phone_tokens[:: -(-len(phone_tokens) // _MAX_TOKENS)]
            if phone_tokens
            else [np.tile(centre, (STATES, 1))]
        )
        fitted.append(_fit_hmm([(token - centre) / std for token in selected]))
    means, variances, shares = (np.array(part) for part in zip(*fitted, strict=True))
    shape = (len(tokens), STATES, 3, -1)
    return HmmModel((means * std + centre).reshape(shape), (variances * std**2).reshape(shape), shares)


def _fit_hmm(
    tokens: list[NDArray[np.floating]],
) -> tuple[NDArray[np.floating], NDArray[np.floating], NDArray[np.floating]]:
    """Run Baum–Welch from a flat start on standardized `tokens`; return means, variances and state occupancies."""
    from hmmlearn.hmm import GaussianHMM

    # It warns of few frames and of tiny falls in likelihood, both of which the priors account for.
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    lengths = [len(token) for token in tokens]
    frames = np.concatenate(tokens)
    frames = np.where(np.isfinite(frames), frames, compute_nan_mean(frames, 0))
    thirds = np.concatenate([np.arange(length) * STATES // length for length in lengths])
    flat_start = np.array([frames[thirds == state].mean(axis=0) for state in range(STATES)])
    self_transition = 1 - STATES / (np.mean(lengths) + 1)
    transitions = np.diag([self_transition, self_transition, 1]) + np.diag([1 - self_transition] * 2, 1)
    model = GaussianHMM(
        STATES,
        n_iter=_ITERATIONS,
        init_params="",
        params="tmc",
        transmat_prior=1 + (transitions > 0),
        means_prior=flat_start,
        means_weight=_PRIOR_FRAMES,
        covars_prior=_PRIOR_FRAMES / 2,
        covars_weight=_PRIOR_FRAMES + 1,
    )
    model.startprob_, model.transmat_, model.means_ = np.eye(STATES)[0], transitions, flat_start
    model.covars_ = np.tile(frames.var(axis=0) + 0.1, (STATES, 1))
    model.fit(frames, lengths)
    shares = model.predict_proba(frames, lengths).mean(axis=0)
    return model.means_, np.diagonal(model.covars_, axis1=1, axis2=2), shares
