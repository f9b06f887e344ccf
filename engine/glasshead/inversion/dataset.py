"""Training samples for the inversion: projected acoustic features with coil positions, frame by frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import FEATURE_RATE, ensure_encoder
from glasshead.coils import COILS, Trajectory
from glasshead.coils.training import get_coil_positions
from glasshead.errors import GlassheadError, Progress
from glasshead.inversion.features import extract_features, fit_projection, project_features
from glasshead.inversion.frames import compute_frame_times
from glasshead.recordings import Recording

MAX_MINUTES = 60
"""The maximum duration of audio used from one corpus."""
_MIN_FRAME_COUNT = 10
_PROJECTION_FRAME_COUNT = 20_000


@dataclass(frozen=True, eq=False)
class InversionSample:
    recording: Recording
    frames: NDArray[np.floating]
    """Frames × inputs, in half precision."""
    positions: NDArray[np.floating]
    """Frames × all of `COILS` × 3; NaN where a coil is missing or the sound outlasts the sweep."""


def _sample_coil_positions(trajectory: Trajectory, times: NDArray[np.floating]) -> NDArray[np.floating]:
    positions = get_coil_positions(trajectory, tuple(COILS), times)
    positions[(times < trajectory.start) | (times > trajectory.start + trajectory.duration)] = np.nan
    return positions


def build_samples(
    recordings: Sequence[Recording], progress: Progress, projection: NDArray[np.floating] | None = None
) -> tuple[list[InversionSample], NDArray[np.floating], list[str]]:
    """Extract the features and coil positions of `recordings`, up to `MAX_MINUTES`.

    Returns
    -------
    tuple
        The samples, `projection` (fitted to them if it is None), and a message for each skipped recording.

    Raises
    ------
    GlassheadError
        If no recording has usable sound that overlaps its coils.
    """
    ensure_encoder(progress)
    samples: dict[int, InversionSample] = {}
    chunks_by_recording: dict[int, list[NDArray[np.floating]]] = {}
    error_messages, frame_count = [], 0
    # In shuffled order, so that the first few are a fair sample to fit the projection to.
    order = np.random.default_rng(0).permutation(len(recordings)).tolist()
    for completed_count, index in enumerate(order):
        progress(completed_count / len(order), "Extracting acoustic features")
        try:
            sound = recordings[index].sound
        except GlassheadError as error:
            error_messages.append(str(error))
            sound = None
        remaining_seconds = MAX_MINUTES * 60 - frame_count / FEATURE_RATE
        if (
            sound is not None
            and sound.duration * FEATURE_RATE >= _MIN_FRAME_COUNT
            and np.ptp(sound.samples) > 0
        ):
            for chunk in extract_features(sound.crop(0, remaining_seconds)):
                frame_count += len(chunk)
                chunks_by_recording.setdefault(index, []).append(
                    (chunk if projection is None else chunk @ projection).astype("f2")
                )
                if projection is None and frame_count >= _PROJECTION_FRAME_COUNT:
                    projection = _fit_and_project(chunks_by_recording)
        elif sound is not None:
            error_messages.append(f"The sound of {recordings[index].path} is silent or too short.")
        if remaining_seconds <= 1:
            break
    if not chunks_by_recording:
        raise GlassheadError(error_messages[0] if error_messages else "No recording has sound.")
    projection = _fit_and_project(chunks_by_recording) if projection is None else projection
    for index in sorted(chunks_by_recording):
        inputs = np.concatenate(chunks_by_recording.pop(index))
        positions = _sample_coil_positions(recordings[index].trajectory, compute_frame_times(len(inputs)))
        if np.isfinite(positions).any(axis=(1, 2)).sum() >= _MIN_FRAME_COUNT:
            samples[index] = InversionSample(recordings[index], inputs, positions)
    if not samples:
        raise GlassheadError("No recording's coils and sound overlap in time.")
    return list(samples.values()), projection, error_messages


def _fit_and_project(raw_chunks: dict[int, list[NDArray[np.floating]]]) -> NDArray[np.floating]:
    """Return a projection fitted to `raw_chunks`, and replace them in place with their projections."""
    projection = fit_projection([chunk for chunks in raw_chunks.values() for chunk in chunks])
    for index, chunks in raw_chunks.items():
        raw_chunks[index] = [project_features(chunks, projection).astype(np.float16)]
    return projection
