"""The steady frames of every labelled phone, with their acoustic vectors and articulatory measures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import Progress, ignore_progress
from glasshead.inversion.engwall.lsp import compute_acoustic_frames, find_steady_frames
from glasshead.inversion.engwall.measurements import (
    compute_measures,
    compute_protrusion,
)
from glasshead.inversion.sessions import cluster_sessions
from glasshead.phones import Phone
from glasshead.recordings import Recording
from glasshead.recordings.palate import compute_upper_envelope


@dataclass(frozen=True, eq=False)
class Token:
    """One occurrence of a phone."""

    phone: Phone
    acoustics: NDArray[np.floating]
    measures: dict[str, NDArray[np.floating]]
    utterance: int
    speaker: int


def extract_tokens(recordings: Sequence[Recording], progress: Progress = ignore_progress) -> list[Token]:
    """Return a token for each labelled phone of `recordings`, all of which must have sound."""
    tokens = []
    sessions = cluster_sessions([recording.trajectory for recording in recordings])
    completed_count = 0
    for session in np.unique(sessions):
        members = np.flatnonzero(sessions == session).tolist()
        trajectories = [recordings[member].trajectory for member in members]
        envelope = (
            compute_upper_envelope(trajectories)
            if any(recordings[index].palate is None for index in members)
            else None
        )
        protrusions = [
            values for trajectory in trajectories if (values := compute_protrusion(trajectory)) is not None
        ]
        mean_protrusion = float(np.nanmean(np.concatenate(protrusions))) if protrusions else 0.0
        for member in members:
            progress(completed_count / len(recordings), "Measuring line spectrum pairs")
            recording = recordings[member]
            measures = compute_measures(
                recording.trajectory,
                envelope if recording.palate is None else recording.palate,
                mean_protrusion,
            )
            tokens += _build_tokens(recording, measures, member, int(session))
            completed_count += 1
    return tokens


def _build_tokens(
    recording: Recording, measures: dict[str, NDArray[np.floating]], utterance: int, speaker: int
) -> list[Token]:
    assert recording.sound is not None
    times, acoustics = compute_acoustic_frames(recording.sound)
    coil_times = recording.trajectory.times
    measures = {
        name: np.interp(times, coil_times, values, left=np.nan, right=np.nan)
        for name, values in measures.items()
    }
    tokens = []
    for timed in recording.phones:
        frames = np.arange(*np.searchsorted(times, [timed.start, timed.end]))
        if len(frames):
            frames = frames[find_steady_frames(acoustics[frames, 1])]
            token_measures = {name: values[frames] for name, values in measures.items()}
            tokens.append(Token(timed.phone, acoustics[frames], token_measures, utterance, speaker))
    return tokens
