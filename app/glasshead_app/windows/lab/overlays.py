"""The motions that the lab can show for one recording: its own, three syntheses and an estimate."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.coils import METHODS, Origin, Speaker, Trajectory, synthesize
from glasshead.coils.evaluation import MAIN_COILS, compute_correlations
from glasshead.coils.segmentation import compute_nan_mean
from glasshead.coils.training import get_coil_positions
from glasshead.recordings import Recording
from glasshead.recordings.sidecar import get_sidecar_path
from glasshead.reports.synthesis import METHOD_COLOURS, METHOD_TITLES

RECORDED, ESTIMATE = "recording", "estimate"
OVERLAYS = (*METHODS, ESTIMATE)
MOTION_NAMES = {RECORDED: "Recording", ESTIMATE: "From the sound"} | {
    method: METHOD_TITLES[method] for method in METHODS
}
OVERLAY_COLOURS = METHOD_COLOURS | {ESTIMATE: "#3d86e8"}
_MAX_SCORED_FRAMES = 20_000


@dataclass(frozen=True, eq=False)
class Motion:
    trajectory: Trajectory
    """In its speaker's own coordinates, as it is exported."""
    aligned_trajectory: Trajectory
    """With each coil's mean translated to the recording's, as it is plotted."""
    fit_text: str = ""
    """The RMS error and the correlation against the recording."""


def create_motion(kind: str, recording: Recording, sound: Sound | None, speaker: Speaker) -> Motion:
    """Synthesize or estimate the overlay `kind`, one of `OVERLAYS`, and score it against `recording`."""
    measured = recording.trajectory
    if kind == ESTIMATE:
        from glasshead.inversion import estimate

        assert sound is not None
        generated = estimate(sound, speaker=speaker)
    else:
        generated = synthesize(recording.phones, duration=measured.times[-1], method=kind, speaker=speaker)
    coils = tuple(coil for coil in measured.coils if coil in generated)
    if not coils:
        return Motion(generated, replace(generated, coils=(), positions=generated.positions[:, :0]))
    times = _select_speech_times(recording)
    times = times[:: 1 + len(times) // _MAX_SCORED_FRAMES]
    offsets = get_coil_positions(measured, coils, times) - get_coil_positions(generated, coils, times)
    positions = get_coil_positions(generated, coils) + compute_nan_mean(offsets, 0)
    aligned = replace(generated, coils=coils, positions=positions)
    scored_coils = [coil for coil in coils if coil in MAIN_COILS] or list(coils)
    predicted, reference = (
        get_coil_positions(trajectory, scored_coils, times)[..., ::2].reshape(len(times), -1)
        for trajectory in (aligned, measured)
    )
    rmse = compute_nan_mean(np.sqrt(compute_nan_mean((predicted - reference) ** 2, np.nan)), np.nan)
    correlation = compute_nan_mean(compute_correlations(predicted, reference), np.nan)
    return Motion(generated, aligned, f"{rmse:.1f} mm, r {correlation:.2f}")


def _select_speech_times(recording: Recording) -> NDArray[np.floating]:
    """Return the times of the frames inside a phone, or of all frames if none is."""
    times = recording.trajectory.times
    is_speech = np.zeros(len(times), bool)
    for phone in recording.phones:
        is_speech[slice(*np.searchsorted(times, (phone.start, phone.end)))] = True
    return times[is_speech] if is_speech.any() else times


def get_provenance(kind: str, recording: Recording, speaker: Speaker) -> tuple[Origin, str]:
    """Return the origin of the motion `kind`, and a phrase that gives its source."""
    origin = recording.trajectory.origin
    if kind == ESTIMATE:
        return Origin.ESTIMATED, "from the sound"
    if kind != RECORDED:
        return Origin.SYNTHESIZED, f"for the speaker “{speaker.name}”"
    if recording.format != "CSV":
        return origin, recording.format
    if get_sidecar_path(recording.path).exists():
        return origin, "as its sidecar states"
    return origin, "assumed, since a CSV does not say" if origin is Origin.MEASURED else "by the file's name"
