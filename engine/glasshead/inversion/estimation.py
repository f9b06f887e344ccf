"""Estimates coil trajectories from sound."""

from glasshead.assessment import Judgement, run_acoustic_model
from glasshead.audio import Sound
from glasshead.coils import Speaker, Trajectory, load_speaker
from glasshead.coils.storage import BUILTIN_SPEAKER_DIRECTORY
from glasshead.inversion.phone_interpolation import can_interpolate, estimate_by_interpolation
from glasshead.inversion.speaker_dependent import INVERSION_FILE, load_inverter
from glasshead.inversion.speaker_independent import estimate_speaker_independent


def has_inversion(speaker: Speaker) -> bool:
    """Return whether `speaker` was loaded from a directory that also holds a trained inversion."""
    return (
        speaker.directory is not None
        and speaker.directory != BUILTIN_SPEAKER_DIRECTORY
        and (speaker.directory / INVERSION_FILE).exists()
    )


def estimate(
    sound: Sound, *, judgement: Judgement | None = None, speaker: Speaker | None = None
) -> Trajectory:
    """Estimate the articulation of `sound`.

    Parameters
    ----------
    sound
        The recording.
    judgement
        Its assessment. If given, only phones that it reports as wrong or uncertain depart from their targets.
    speaker
        By default the built-in one. Without `judgement`, a speaker trained with sound uses its own inversion.

    Returns
    -------
    Trajectory
        At 100 Hz on the time axis of `sound`, in mm in the speaker's coordinates.
    """
    speaker = speaker or load_speaker()
    if judgement and can_interpolate(judgement):
        return estimate_by_interpolation(judgement, sound.duration, speaker)
    if has_inversion(speaker) and speaker.directory:
        return load_inverter(speaker.directory).align_to_posture(speaker.rest).invert(sound)
    acoustic_output = (
        judgement.acoustic_output if judgement and judgement.acoustic_output else run_acoustic_model(sound)
    )
    return estimate_speaker_independent(acoustic_output, sound.duration, speaker)
