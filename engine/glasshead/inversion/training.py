"""Fits an `Inverter` to displacements from each recording's mean, so that origins may differ."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import FEATURE_RATE
from glasshead.coils import COILS, network
from glasshead.coils.segmentation import compute_nan_mean
from glasshead.coils.training import scale_progress
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.inversion.dataset import InversionSample, build_samples
from glasshead.inversion.features import build_linear_inputs, build_network_inputs
from glasshead.inversion.sessions import cluster_sessions
from glasshead.inversion.speaker_dependent import Inverter, compute_voice_distances
from glasshead.recordings import Recording

NETWORK_COUNT = 4
_MAX_SESSIONS = 12
_HIDDEN = (256, 128)
_STEPS = (200, 6000)
_FRAMES_PER_STEP = 14
_MAX_NETWORK_FRAMES = 90_000
# The weight of all sessions' frames in one session's linear model.
_POOLED_WEIGHT = 0.2
_RIDGE = 1.3
_RIDGE_FRAMES = 20_000


def train_inversion(
    recordings: Sequence[Recording], directory: Path, *, progress: Progress = ignore_progress
) -> str:
    """Fit an inversion to `recordings`, write it to `directory`, and return a summary of the training data.

    Raises
    ------
    GlassheadError
        If no recording has usable sound and moving coils.
    """
    samples, projection, error_messages = build_samples(recordings, scale_progress(progress, 0, 0.75))
    inverter = fit_inverter(samples, projection, progress=scale_progress(progress, 0.75, 1))
    inverter.save(directory)
    minutes = sum(len(sample.frames) for sample in samples) / FEATURE_RATE / 60
    sessions = len(inverter.session_means)
    summary = (
        f"Inversion: learnt {', '.join(inverter.coils)} from {minutes:.1f} minutes of {len(samples)} recordings"
        + (f", in {sessions} sessions told apart by their coils." if sessions > 1 else ".")
    )
    return "\n".join([*(f"Left out of inversion: {message}" for message in error_messages), summary])


def fit_inverter(
    samples: Sequence[InversionSample],
    projection: NDArray[np.floating],
    *,
    network_count: int = NETWORK_COUNT,
    progress: Progress = ignore_progress,
) -> Inverter:
    """Return an inversion with `network_count` networks, fitted to `samples`, whose features used `projection`."""
    means = np.array([compute_nan_mean(sample.positions, np.nan) for sample in samples])
    movements = [sample.positions - mean for sample, mean in zip(samples, means, strict=True)]
    sizes = np.sqrt(compute_nan_mean(np.concatenate(movements) ** 2, 0))
    is_present = sizes.any(axis=1)
    if not is_present.any():
        raise GlassheadError("No coil moves while there is sound.")
    moving = sizes > 0

    sessions = _rank_sessions(
        cluster_sessions([sample.recording.trajectory for sample in samples], any_origin=True)
    )
    members = [np.flatnonzero(sessions == session) for session in range(sessions.max() + 1)]
    scales = np.array(
        [
            np.sqrt(compute_nan_mean(np.concatenate([movements[index] for index in indices]) ** 2, sizes**2))[
                moving
            ]
            for indices in members
        ]
    ).clip(0.05)
    targets = [
        (movement[:, moving] / (scales[session] if session >= 0 else sizes[moving])).astype(np.float32)
        for movement, session in zip(movements, sessions.tolist(), strict=True)
    ]

    recording_means = np.array([sample.frames.mean(axis=0, dtype=np.float32) for sample in samples])
    lengths = [len(sample.frames) for sample in samples]
    variances = [sample.frames.var(axis=0, dtype=np.float32) for sample in samples]
    input_std = np.sqrt(np.average(variances, axis=0, weights=lengths) + 1e-6).astype(np.float32)
    session_means = np.array([recording_means[indices].mean(axis=0) for indices in members])
    distances = [
        compute_voice_distances(recording_means[index], session_means, input_std)[session]
        for session, indices in enumerate(members)
        for index in indices
    ]
    return Inverter(
        coils=tuple(coil for coil, is_used in zip(COILS, is_present.tolist(), strict=True) if is_used),
        moving=moving[is_present],
        projection=projection,
        input_std=input_std,
        session_means=session_means,
        median_distance=np.array([np.median(distances) + 1e-6]),
        postures=np.array([_compute_posture(means[indices], means)[is_present] for indices in members]),
        scales=scales,
        linear=_fit_linear(samples, targets, members),
        layers=_fit_networks(samples, targets, sessions, input_std, network_count, progress),
    )


def _rank_sessions(sessions: NDArray[np.intp]) -> NDArray[np.intp]:
    """Renumber `sessions` by descending size. Those beyond `_MAX_SESSIONS` become -1 and train only the last head."""
    ranks = np.argsort(-np.bincount(sessions), kind="stable").argsort()[sessions]
    return np.where(ranks < _MAX_SESSIONS, ranks, -1)


def _compute_posture(
    session_means: NDArray[np.floating], all_means: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return a session's mean coil layout at one recording's origin, with missing coils from `all_means`."""
    overall = compute_nan_mean(all_means, np.nan)
    origins = compute_nan_mean((session_means - overall).swapaxes(0, 1), 0)
    origin = origins[np.linalg.norm(origins - np.median(origins, axis=0), axis=1).argmin()]
    return compute_nan_mean(session_means - origins[:, None], overall) + origin


def _subtract_mean(sample: InversionSample) -> NDArray[np.floating]:
    return sample.frames - sample.frames.mean(axis=0, dtype=np.float32)


def _fit_linear(
    samples: Sequence[InversionSample], targets: list[NDArray[np.floating]], members: list[NDArray[np.intp]]
) -> NDArray[np.floating]:
    """Ridge regression. Channels that drop out together share one system of equations."""
    is_known = np.concatenate([np.isfinite(target) for target in targets])
    groups: dict[bytes, list[int]] = {}
    for channel, column in enumerate(is_known.T):
        groups.setdefault(column.tobytes(), []).append(channel)
    size = samples[0].frames.shape[1]
    weights = np.zeros((len(members) + 1, size, is_known.shape[1]), np.float32)

    for channels in groups.values():

        def accumulate_moments(
            indices: Sequence[int] | NDArray[np.intp], channels: list[int] = channels
        ) -> NDArray[np.floating]:
            """Return the inputs' products with themselves and with the targets; the last row is the count."""
            total = np.zeros((size + 1, size + len(channels)))
            for index in indices:
                rows = np.isfinite(targets[index][:, channels[0]])
                inputs = build_linear_inputs(_subtract_mean(samples[index]))[rows]
                total[:-1] += inputs.T @ np.hstack([inputs, targets[index][rows][:, channels]])
                total[-1] += len(inputs)
            return total

        session_moments = [accumulate_moments(indices) for indices in members]
        pooled_moments = sum(
            session_moments, accumulate_moments(np.setdiff1d(range(len(samples)), np.concatenate(members)))
        )
        for head, part in enumerate([*session_moments, pooled_moments]):
            mixed = (1 - _POOLED_WEIGHT) * part + _POOLED_WEIGHT * pooled_moments
            # Frames of speech repeat one another, so evidence grows far more slowly than their number.
            ridge = _RIDGE * mixed[-1, 0] * np.sqrt(_RIDGE_FRAMES / max(pooled_moments[-1, 0], 1)) + 1
            weights[head][:, channels] = np.linalg.solve(
                mixed[:-1, :size] + ridge * np.eye(size), mixed[:-1, size:]
            )
    return weights


def _fit_networks(
    samples: Sequence[InversionSample],
    targets: list[NDArray[np.floating]],
    sessions: NDArray[np.intp],
    input_std: NDArray[np.floating],
    network_count: int,
    progress: Progress,
) -> list[NDArray[np.floating]]:
    frames = sum(map(len, targets))
    subsample = slice(None, None, -(-frames // _MAX_NETWORK_FRAMES))
    inputs = np.concatenate(
        [build_network_inputs(_subtract_mean(sample), input_std)[subsample].copy() for sample in samples]
    )
    all_targets = np.concatenate([target[subsample] for target in targets])
    heads = np.full((len(all_targets), sessions.max() + 2, all_targets.shape[1]), np.nan, np.float32)
    heads[
        np.arange(len(all_targets)), np.repeat(sessions, [len(target[subsample]) for target in targets])
    ] = all_targets
    heads[:, -1] = all_targets
    steps = int(np.clip(frames // _FRAMES_PER_STEP, *_STEPS))
    members = []
    for member in range(network_count):

        def report_step(fraction_complete: float, member: int = member) -> None:
            progress((member + fraction_complete) / network_count, "Training the inversion")

        members.append(
            network.fit_network(
                inputs,
                heads.reshape(len(all_targets), -1),
                hidden=_HIDDEN,
                steps=steps,
                seed=member,
                on_step=report_step,
            )
        )
    return [np.stack(layer) for layer in zip(*members, strict=True)]
