"""Compares the trained inversion with Engwall's mixture regression on held-out recordings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import COILS
from glasshead.coils.evaluation import compute_correlations
from glasshead.coils.segmentation import compute_nan_mean, interpolate
from glasshead.errors import Progress, ignore_progress
from glasshead.inversion.dataset import InversionSample
from glasshead.inversion.engwall.gmr import MixtureRegression
from glasshead.inversion.engwall.lsp import ORDER, compute_acoustic_frames
from glasshead.inversion.frames import compute_frame_times, smooth_frames
from glasshead.inversion.training import NETWORK_COUNT, fit_inverter

SCORED_COILS = ("L2", "L3", "T1", "T2", "T3")
CHANNELS = tuple(f"{coil} {axis}" for coil in SCORED_COILS for axis in "xz")
METHODS = ("Encoder", "LSP mixture")

_FRAMES_PER_COMPONENT, _MAX_COMPONENTS = 1500, 16
_MAX_MIXTURE_FRAMES = 30_000


@dataclass(frozen=True, eq=False)
class Trial:
    """One held-out recording. Its arrays have shape (frames, len(CHANNELS)), in mm, with zero mean."""

    sample: InversionSample
    measured: NDArray[np.floating]
    estimated: dict[str, NDArray[np.floating]]


class Comparison:
    def __init__(
        self,
        samples: Sequence[InversionSample],
        projection: NDArray[np.floating],
        *,
        network_count: int = NETWORK_COUNT,
    ) -> None:
        self._projection, self._network_count = projection, network_count
        self._lsp_frames = {sample: _subtract_mean(_compute_lsp_frames(sample)) for sample in samples}

    def run_split(
        self,
        train: Sequence[InversionSample],
        test: Sequence[InversionSample],
        progress: Progress = ignore_progress,
    ) -> list[Trial]:
        """Fit both methods to `train`, and return their estimates for each sample of `test`."""
        inverter = fit_inverter(train, self._projection, network_count=self._network_count, progress=progress)
        baselines = self.predict_with_mixture(train, test)
        trials = []
        for sample, baseline in zip(test, baselines, strict=True):
            predicted = _select_scored_channels(
                inverter.predict_positions(sample.frames.astype(np.float32)), inverter.coils
            )
            trials.append(
                Trial(
                    sample,
                    _select_scored_channels(sample.positions),
                    dict(zip(METHODS, (predicted, baseline), strict=True)),
                )
            )
        return trials

    def predict_with_mixture(
        self, train: Sequence[InversionSample], test: Sequence[InversionSample]
    ) -> list[NDArray[np.floating]]:
        """Return the smoothed estimates for `test` of a mixture regression fitted to `train` (Toda et al. 2008)."""
        inputs = np.concatenate([self._lsp_frames[sample] for sample in train])
        outputs = np.concatenate([_select_scored_channels(sample.positions) for sample in train])
        is_usable = np.isfinite(outputs).mean(axis=0) > 0.5
        rows = np.flatnonzero(np.isfinite(outputs[:, is_usable]).all(axis=1))[
            :: 1 + len(inputs) // _MAX_MIXTURE_FRAMES
        ]
        estimates = [np.full((len(sample.frames), len(CHANNELS)), np.nan) for sample in test]
        if is_usable.any() and len(rows) > 1:
            components = int(np.clip(len(rows) // _FRAMES_PER_COMPONENT, 1, _MAX_COMPONENTS))
            regression = MixtureRegression.fit(inputs[rows], outputs[rows][:, is_usable], components)
            for sample, estimate in zip(test, estimates, strict=True):
                estimate[:, is_usable] = _subtract_mean(
                    smooth_frames(regression.predict(self._lsp_frames[sample]), 2)
                )
        return estimates


def _subtract_mean(frames: NDArray[np.floating]) -> NDArray[np.floating]:
    return frames - compute_nan_mean(frames, np.nan)


def _select_scored_channels(
    positions: NDArray[np.floating], coils: Sequence[str] = tuple(COILS)
) -> NDArray[np.floating]:
    absent = np.full((len(positions), 2), np.nan)
    return _subtract_mean(
        np.hstack(
            [positions[:, coils.index(coil), ::2] if coil in coils else absent for coil in SCORED_COILS]
        )
    )


def _compute_lsp_frames(sample: InversionSample) -> NDArray[np.floating]:
    assert sample.recording.sound is not None
    times, vectors = compute_acoustic_frames(sample.recording.sound)
    vectors[:, ORDER] /= vectors[:, ORDER].max() + 1e-12
    return interpolate(compute_frame_times(len(sample.frames)), times, vectors)


def compute_scores(trials: Sequence[Trial], method: str) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Return Pearson's r and the RMS error in mm of `method` for each of `CHANNELS`, over all `trials`."""
    measured = np.concatenate([trial.measured for trial in trials])
    estimated = np.concatenate([trial.estimated[method] for trial in trials])
    return compute_correlations(measured, estimated), np.sqrt(
        compute_nan_mean((measured - estimated) ** 2, np.nan)
    )
