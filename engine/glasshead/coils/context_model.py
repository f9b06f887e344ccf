"""The default synthesis method: an ensemble of small networks over each frame's phonetic context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import network
from glasshead.coils.context_features import iter_context_features
from glasshead.coils.segmentation import SynthesisSample, Timeline, compute_nan_mean, smoothstep
from glasshead.errors import Progress

_MEMBERS = 8
_HIDDEN = (128, 128)
_MAX_RATE = 50
_MAX_FRAMES = 100_000
_STEPS = (250, 8000)
_RIDGE = 30
_DRIFT_PRIOR_SECONDS = 0.3
_FRAMES_PER_STEP = 6
_SLOW_SPEECH_RATIO = 1.6
"""Speech whose phones are this much longer than the corpus's is synthesized at that rate, then stretched."""
_IDLE_TRANSITION_SECONDS = 0.2
_SMOOTHING_SECONDS = 0.015


@dataclass(frozen=True, eq=False)
class ContextModel:
    layers: list[NDArray[np.floating]]
    """`network.Layers`, each stacked over the members."""
    mean: NDArray[np.floating]
    scale: NDArray[np.floating]
    idle: NDArray[np.floating]
    """The posture in a long pause."""
    limits: NDArray[np.floating]
    """Seconds: the corpus's median phone, its longest phones, and the extent of its pauses from speech."""

    def generate(
        self, timeline: Timeline, times: NDArray[np.floating], names: Sequence[str]
    ) -> NDArray[np.floating]:
        """Return positions in mm, shape (len(times), channels), at evenly spaced `times`, for trained `names`."""
        median, longest, extent = self.limits
        phone_durations = timeline.durations[~timeline.is_pause]
        slowness = (
            max(1, np.median(phone_durations) / (_SLOW_SPEECH_RATIO * median)) if len(phone_durations) else 1
        )
        durations = timeline.durations / slowness
        paced = timeline.with_durations(
            np.where(timeline.is_pause, durations, np.minimum(durations, longest))
        )
        paced_times = np.interp(times, timeline.edges, paced.edges)
        members = [list(layers) for layers in zip(*self.layers, strict=True)]
        outputs = [
            np.mean([network.predict(member, inputs) for member in members], axis=0)
            for inputs in iter_context_features(paced, paced_times, names)
        ]
        values = np.concatenate(outputs) * self.scale + self.mean
        idle_weights = smoothstep(
            (paced.compute_distance_to_speech(paced_times) - extent) / _IDLE_TRANSITION_SECONDS
        )[:, None]
        return _smooth_gaussian(
            values + idle_weights * (self.idle - values), times, _SMOOTHING_SECONDS * min(slowness, 3)
        )


def _smooth_gaussian(
    values: NDArray[np.floating], times: NDArray[np.floating], seconds: float
) -> NDArray[np.floating]:
    from scipy.ndimage import gaussian_filter1d

    if len(times) < 2:
        return values
    width = seconds / (times[1] - times[0])
    return gaussian_filter1d(values, width, axis=0, mode="nearest", radius=int(3 * width))


def _remove_drift(
    inputs: NDArray[np.floating],
    targets: NDArray[np.floating],
    lengths: Sequence[int],
    seconds: Sequence[float],
) -> None:
    """Subtract each recording's mean residual from `targets` in place, or the networks would memorize it."""
    gram = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1])
    residuals = targets - inputs @ np.linalg.solve(gram, inputs.T @ np.nan_to_num(targets)).astype(np.float32)
    for end, length, duration in zip(np.cumsum(lengths), lengths, seconds, strict=True):
        frames = slice(end - length, end)
        targets[frames] -= (
            compute_nan_mean(residuals[frames], 0) * duration / (duration + _DRIFT_PRIOR_SECONDS)
        )


def train_context_model(
    samples: Sequence[SynthesisSample], names: Sequence[str], progress: Progress
) -> ContextModel:
    """Train the ensemble on `samples`. `names` are the phones that get an identity input."""
    seconds = sum(sample.times[-1] - sample.times[0] for sample in samples)
    rate = min(_MAX_RATE, _MAX_FRAMES / max(seconds, 1))
    blocks: list[NDArray[np.floating]] = []
    values, distances = [], []
    for sample in samples:
        span = max(sample.times[-1] - sample.times[0], 1e-3)
        frames = slice(None, None, max(1, round(len(sample.times) / span / rate)))
        blocks += iter_context_features(sample.timeline, sample.times[frames], names)
        values.append(sample.values[frames])
        distances.append(sample.timeline.compute_distance_to_speech(sample.times[frames]))
    inputs, targets, distance = np.concatenate(blocks), np.concatenate(values), np.concatenate(distances)
    del blocks

    mean = compute_nan_mean(targets, 0)
    scale = np.maximum(np.sqrt(compute_nan_mean((targets - mean) ** 2, 1)), 0.1)
    standardized = ((targets - mean) / scale).astype(np.float32)
    _remove_drift(
        inputs,
        standardized,
        [len(part) for part in values],
        [float(np.ptp(sample.times)) for sample in samples],
    )
    steps = int(np.clip(len(inputs) // _FRAMES_PER_STEP, *_STEPS))
    members = []
    for member in range(_MEMBERS):

        def report_progress(fraction_complete: float, member: int = member) -> None:
            progress((member + fraction_complete) / _MEMBERS, "Training the context model")

        members.append(
            network.fit_network(
                inputs, standardized, hidden=_HIDDEN, steps=steps, seed=member, on_step=report_progress
            )
        )

    phone_durations = np.concatenate(
        [sample.timeline.durations[~sample.timeline.is_pause] for sample in samples]
    )
    extent = min(np.quantile(distance[distance > 0], 0.9), 0.4) if distance.any() else 0
    return ContextModel(
        # Rounded to the stored precision, so that saving and loading a speaker does not change its output.
        layers=[
            np.stack(layer).astype(np.float16).astype(np.float32) for layer in zip(*members, strict=True)
        ],
        mean=mean,
        scale=scale,
        idle=compute_nan_mean(targets[distance > extent / 2], mean),
        limits=np.array([np.median(phone_durations), np.quantile(phone_durations, 0.999), extent]),
    )
