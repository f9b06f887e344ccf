"""Trains a speaker on labelled recordings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from glasshead.coils.context_model import train_context_model
from glasshead.coils.dominance import train_dominance_model
from glasshead.coils.hmm import train_hmms
from glasshead.coils.segmentation import SynthesisSample, Timeline, Utterance, compute_nan_mean
from glasshead.coils.speaker import MIN_TOKEN_COUNT, Speaker
from glasshead.coils.storage import load_speaker
from glasshead.coils.targets import measure_targets, select_fallback_phones
from glasshead.coils.trajectory import COILS, Trajectory
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.phones import PHONES

_MAX_RATE = 200


def scale_progress(progress: Progress, first: float, last: float) -> Progress:
    """Return a callback that maps a step's progress to the range `first` to `last` of `progress`."""
    return lambda fraction_complete, description: progress(
        first + fraction_complete * (last - first), description
    )


def get_coil_positions(
    trajectory: Trajectory, coils: Sequence[str], times: NDArray[np.floating] | None = None
) -> NDArray[np.floating]:
    """Return `coils` of `trajectory` at `times` (or at every frame), shape (frames, coils, 3); NaN if absent."""
    positions = trajectory.positions if times is None else trajectory.sample_at(times)
    absent = np.full((len(positions), 3), np.nan)
    return np.stack(
        [positions[:, trajectory.coils.index(coil)] if coil in trajectory else absent for coil in coils],
        axis=1,
    )


def train_speaker(
    utterances: Sequence[Utterance],
    *,
    name: str = "",
    palate: NDArray[np.floating] | None = None,
    progress: Progress = ignore_progress,
) -> Speaker:
    """Train all three synthesis methods. Phones without data are adapted from the built-in speaker.

    Parameters
    ----------
    utterances
        Trajectories with their timed phones, in one coordinate system.
    name, palate
        The speaker's name, and its palate contour, shape (points, 2), in mm.
    progress
        Called throughout the training.

    Raises
    ------
    GlassheadError
        If no labelled phone lies within a recording, or no coil moves.
    """
    speaker = train_recorded_phones(utterances, name=name, palate=palate, progress=progress)
    builtin_speaker = load_speaker()
    fallback_phones = select_fallback_phones(builtin_speaker.targets, list(speaker.token_counts))
    columns = [builtin_speaker.coils.index(coil) for coil in speaker.coils]
    adapted = {
        ipa: speaker.targets[fallback]
        + (builtin_speaker.targets[ipa] - builtin_speaker.targets[fallback])[:, columns] * speaker.moving
        for ipa, fallback in fallback_phones.items()
    }
    return replace(speaker, targets=speaker.targets | adapted, fallback_phones=fallback_phones)


def train_recorded_phones(
    utterances: Sequence[Utterance], *, name: str, palate: NDArray[np.floating] | None, progress: Progress
) -> Speaker:
    """Return a speaker with only the phones of `utterances`. The parameters are those of `train_speaker`."""
    utterances = [cropped for utterance in utterances if (cropped := _crop_labels(utterance)).phones]
    if not utterances:
        raise GlassheadError(
            "No recording has phone labels that fall within it, so there is nothing to learn."
        )
    coils = tuple(
        coil
        for coil in COILS
        if any(coil in item.trajectory and np.isfinite(item.trajectory[coil]).any() for item in utterances)
    )
    if not coils:
        raise GlassheadError(f"The recordings have none of the coils {', '.join(COILS)}.")
    samples = [_build_sample(utterance, coils) for utterance in utterances]
    speech_frames = np.concatenate(
        [sample.values[sample.timeline.compute_distance_to_speech(sample.times) == 0] for sample in samples]
    )
    posture = compute_nan_mean(speech_frames, 0)
    moving = compute_nan_mean((speech_frames - posture) ** 2, 0) > 1e-10
    if not moving.any():
        raise GlassheadError("No coil moves during the labelled phones, so there is nothing to learn.")
    counts = Counter(item.phone.ipa for utterance in utterances for item in utterance.phones)
    names = [ipa for ipa in PHONES if ipa in counts]
    targets = measure_targets(samples, names, posture)
    samples = [replace(sample, values=sample.values[:, moving]) for sample in samples]
    coil_of_channel = [coils[row] for row in np.nonzero(moving)[0]]
    # For matrices this small, threading overhead exceeds its gain.
    with threadpool_limits(1):
        return Speaker(
            name=name,
            coils=coils,
            posture=posture,
            moving=moving,
            token_counts={ipa: counts[ipa] for ipa in names},
            targets=dict(zip(names, targets, strict=True)),
            fallback_phones={},
            dominance=train_dominance_model(samples, names, coil_of_channel, posture[moving]),
            hmm=train_hmms(samples, names, scale_progress(progress, 0, 0.3)),
            context=train_context_model(samples, names, scale_progress(progress, 0.3, 1)),
            palate=palate,
        )


def find_undertrained_phones(speaker: Speaker) -> tuple[list[str], list[str]]:
    """Return the English phones of `speaker` with no training token, and the phones with only one or two."""
    missing_phones = [ipa for ipa in speaker.fallback_phones if PHONES[ipa].is_recorded]
    return missing_phones, [ipa for ipa, count in speaker.token_counts.items() if count < MIN_TOKEN_COUNT]


def _crop_labels(utterance: Utterance) -> Utterance:
    trajectory = utterance.trajectory
    last = trajectory.start + trajectory.duration
    return replace(
        utterance, phones=tuple(item for item in utterance.phones if trajectory.start <= item.middle <= last)
    )


def _build_sample(utterance: Utterance, coils: Sequence[str]) -> SynthesisSample:
    frames = slice(None, None, max(1, int(utterance.trajectory.rate // _MAX_RATE)))
    values = get_coil_positions(utterance.trajectory, coils)[frames]
    return SynthesisSample(Timeline.from_phones(utterance.phones), utterance.trajectory.times[frames], values)
