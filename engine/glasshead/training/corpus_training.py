"""Training and evaluation on a directory of recordings, for the commands and the lab window."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import Speaker, Utterance, save_speaker, train_speaker
from glasshead.coils.evaluation import evaluate_synthesis
from glasshead.coils.hmm import MISSING_HMM_MESSAGE
from glasshead.coils.segmentation import compute_nan_mean
from glasshead.coils.storage import SPEAKER_FILE
from glasshead.coils.training import find_undertrained_phones, get_coil_positions, scale_progress
from glasshead.coils.trajectory import COILS, Origin
from glasshead.errors import GlassheadError, Progress
from glasshead.recordings import Labels, Recording, read_corpus
from glasshead.reports.synthesis import format_evaluation_tables, save_plots
from glasshead.storage.outputs import generate_directory

type LogCallback = Callable[[str], None]

_SESSION_SIZE = 10
"""A directory with this many labelled recordings is a session, with its own origin."""
_PER_COIL_SESSION_SIZE = 5
"""With fewer recordings, a coil's mean depends on the words, so all coils get one common shift."""
_MIN_SHIFT_MM, _SINGLE_RECORDING_SHIFT_MM = 2.0, 6.0
"""A smaller directory is a session if it is shifted by more than the words in it could explain."""
_PLOT_NAMES = (
    "errors-by-coil.png",
    "trajectories.png",
    "restricted-inversion.png",
    "inverted-trajectories.png",
)
_MAX_LISTED_FILES = 3
_MAX_LISTED_WARNINGS = 30


def train_corpus(corpus: Path, directory: Path, *, progress: Progress, log: LogCallback) -> Speaker | None:
    """Train synthesis on the labelled recordings of `corpus`, and inversion on those with sound.

    Parameters
    ----------
    corpus, directory
        The recordings, and the speaker's directory, in which both models are replaced together.
    progress, log
        Receive the progress, and messages on skipped files and undertrained phones.

    Returns
    -------
    Speaker or None
        None if no recording has phone labels.

    Raises
    ------
    GlassheadError
        If neither model can be trained, or `directory` cannot be written.
    """
    from glasshead.inversion import INVERSION_FILE

    with generate_directory(
        directory, "speaker", reserved_names=(SPEAKER_FILE, INVERSION_FILE)
    ) as staging_directory:
        return _train_models(corpus, staging_directory, progress, log)


def _train_models(corpus: Path, directory: Path, progress: Progress, log: LogCallback) -> Speaker | None:
    labelled_recordings, audio_recordings = _partition_recordings(
        _load_corpus(corpus, scale_progress(progress, 0, 0.15), log), corpus
    )
    synthesis_end = 1.0 if not audio_recordings else 0.55 if labelled_recordings else 0.15
    speaker = None
    if labelled_recordings:
        sessions = _group_sessions(labelled_recordings)
        if len(sessions) > 1:
            names = [session[0].path.parent.relative_to(corpus).as_posix() for session in sessions]
            log(f"Sessions: {', '.join(names[1:])} aligned to the coordinates of {names[0]}.")
        palate = next((item.palate for item in sessions[0] if item.palate is not None), None)
        step_progress = scale_progress(progress, 0.15, synthesis_end)
        speaker = train_speaker(
            _align_sessions(sessions), name=corpus.resolve().name, palate=palate, progress=step_progress
        )
        save_speaker(speaker, directory)
        log(
            f"Synthesis: learnt {len(speaker.token_counts)} phones for {', '.join(speaker.coils)} "
            f"from {len(labelled_recordings)} recordings."
        )
        if not speaker.hmm.is_trained:
            log(MISSING_HMM_MESSAGE)
        missing_phones, rare_phones = find_undertrained_phones(speaker)
        if missing_phones:
            log(f"No data for {' '.join(missing_phones)}; these are adapted from the built-in speaker.")
        if rare_phones:
            log(f"Only one or two examples of {' '.join(rare_phones)}.")
    else:
        log("Synthesis: not trained, since no recording has phone labels, or sound and text.")
    if audio_recordings:
        from glasshead.inversion import train_inversion

        try:
            log(
                train_inversion(
                    audio_recordings, directory, progress=scale_progress(progress, synthesis_end, 1)
                )
            )
        except GlassheadError as error:
            if speaker is None:
                raise
            log(f"Inversion: not trained. {error}")
    else:
        log("Inversion: not trained, since no recording has sound.")
    return speaker


def evaluate_corpus(
    corpus: Path, plot_directory: Path, *, progress: Progress, log: LogCallback, on_report: LogCallback
) -> None:
    """Cross-validate synthesis for each session of `corpus`, and then inversion.

    Parameters
    ----------
    corpus, plot_directory
        The recordings, and the directory for the plots.
    progress, log, on_report
        Receive the progress, messages on skipped files, and each report as plain text.

    Raises
    ------
    GlassheadError
        If neither method can be evaluated.
    """
    earlier_names = [
        path.relative_to(plot_directory).as_posix()
        for name in _PLOT_NAMES
        for path in plot_directory.rglob(name)
    ]
    # Plots with these names are replaced even without a manifest, but only the top level's are deleted.
    with generate_directory(
        plot_directory, "evaluation", reserved_names=earlier_names, is_stale=lambda name: "/" not in name
    ) as staging_directory:
        _evaluate_models(corpus, staging_directory, progress, log, on_report)


def _evaluate_models(
    corpus: Path, plot_directory: Path, progress: Progress, log: LogCallback, on_report: LogCallback
) -> None:
    labelled_recordings, audio_recordings = _partition_recordings(
        _load_corpus(corpus, scale_progress(progress, 0, 0.05), log), corpus
    )
    sessions = (
        _group_sessions(labelled_recordings) if len(labelled_recordings) > 1 or not audio_recordings else []
    )
    step_fraction = 0.95 / (len(sessions) + bool(audio_recordings))
    for index, session in enumerate(sessions):
        name = session[0].path.parent.relative_to(corpus) if len(sessions) > 1 else Path()
        if len(session) < 2 and len(sessions) > 1:
            log(f"Left out: the session {name} has one labelled recording, and cross-validation needs two.")
            continue
        step_progress = scale_progress(
            progress, 0.05 + index * step_fraction, 0.05 + (index + 1) * step_fraction
        )
        evaluation = evaluate_synthesis([item.utterance for item in session], progress=step_progress)
        on_report(f"SYNTHESIS, {corpus / name}\n{format_evaluation_tables(evaluation)}\n")
        save_plots(evaluation, plot_directory / name)
    if not sessions:
        log("Wang's tables need at least two recordings with phone labels.")
    if audio_recordings:
        from glasshead.training.inversion_evaluation import evaluate_inversion

        try:
            on_report(
                f"INVERSION, {corpus}\n"
                + evaluate_inversion(
                    audio_recordings, plot_directory, progress=scale_progress(progress, 1 - step_fraction, 1)
                )
                + "\n"
            )
        except GlassheadError as error:
            if not sessions:
                raise
            log(f"Inversion was not evaluated. {error}")
    else:
        log("Engwall's tables need recordings with sound.")


def align_recording(recording: Recording, progress: Progress) -> Recording:
    """Return `recording` with phone labels from forced alignment of its text, or with a warning if that fails."""
    from glasshead.assessment import align, ensure_encoder
    from glasshead.text import pronounce

    try:
        sound = recording.sound
        assert sound is not None
        ensure_encoder(progress)
        aligned_labels = Labels.from_phones(
            align(sound, pronounce(recording.text, recording.language)), recording.text
        )
    except GlassheadError as error:
        return replace(recording, warnings=(*recording.warnings, f"The text was not aligned. {error}"))
    labels = replace(aligned_labels, tiers=recording.labels.tiers + aligned_labels.tiers)
    return replace(
        recording,
        labels=labels,
        warnings=(*recording.warnings, "The phones are model-labelled, from the text."),
    )


def needs_alignment(recording: Recording) -> bool:
    """Return whether `recording` has sound and a transcript but no phone labels."""
    return bool(not recording.phones and recording.text and recording.sound_source)


def _load_corpus(corpus: Path, progress: Progress, log: LogCallback) -> list[Recording]:
    recordings = read_corpus(
        corpus, progress=scale_progress(progress, 0, 0.4), on_skipped=lambda error: log(f"Left out: {error}")
    )
    measured = [item for item in recordings if item.trajectory.origin is Origin.MEASURED]
    if not measured:
        log("No recording is measured: all are synthesized or estimated.")
    elif len(measured) < len(recordings):
        log(f"Left out: {len(recordings) - len(measured)} synthesized or estimated coil files.")
        recordings = measured
    for index, recording in enumerate(recordings):
        if needs_alignment(recording):
            progress(0.4 + 0.6 * index / len(recordings), "Aligning the text")
            recordings[index] = align_recording(recording, scale_progress(progress, 0.4, 0.4))
    files_by_warning = defaultdict(list)
    for recording in recordings:
        for warning in recording.warnings:
            files_by_warning[warning].append(recording.path.relative_to(corpus).as_posix())
    for warning, files in sorted(files_by_warning.items(), key=lambda item: -len(item[1]))[
        :_MAX_LISTED_WARNINGS
    ]:
        file_text = ", ".join(files) if len(files) <= _MAX_LISTED_FILES else f"{len(files)} recordings"
        log(f"{file_text}: {warning}")
    if len(files_by_warning) > _MAX_LISTED_WARNINGS:
        log(
            f"There are {len(files_by_warning) - _MAX_LISTED_WARNINGS} more warnings; "
            "glasshead inspect shows any one file's coils."
        )
    return recordings


def _partition_recordings(
    recordings: Sequence[Recording], corpus: Path
) -> tuple[list[Recording], list[Recording]]:
    labelled_recordings = [item for item in recordings if item.phones]
    audio_recordings = [item for item in recordings if item.sound_source]
    if not labelled_recordings and not audio_recordings:
        raise GlassheadError(
            f"No coil file in {corpus} has phone labels (.TextGrid, .lab) or sound of the same name."
        )
    return labelled_recordings, audio_recordings


def _group_sessions(recordings: Sequence[Recording]) -> list[list[Recording]]:
    recordings_by_directory = defaultdict(list)
    for recording in recordings:
        recordings_by_directory[recording.path.parent].append(recording)
    sessions: list[list[Recording]] = []
    centres: list[NDArray[np.floating]] = []
    for members in sorted(recordings_by_directory.values(), key=lambda members: len(members) < _SESSION_SIZE):
        centre = _compute_centre(members)
        distances = [np.linalg.norm(_compute_common_shift(other - centre)) for other in centres]
        tolerance = max(_MIN_SHIFT_MM, _SINGLE_RECORDING_SHIFT_MM / np.sqrt(len(members)))
        if len(members) < _SESSION_SIZE and min(distances, default=np.inf) <= tolerance:
            sessions[int(np.argmin(distances))] += members
        else:
            sessions.append(members)
            centres.append(centre)
    return sessions


def _compute_centre(recordings: Sequence[Recording]) -> NDArray[np.floating]:
    """Return the mean position of each of `COILS`, shape (coils, 3), in mm; NaN for an absent coil."""
    means = [
        compute_nan_mean(get_coil_positions(item.trajectory, list(COILS)), np.nan) for item in recordings
    ]
    return compute_nan_mean(np.array(means), np.nan)


def _compute_common_shift(shifts: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the median of `shifts`, shape (coils, 3), over the coils that are present."""
    return np.ma.median(np.ma.masked_invalid(shifts), axis=0).filled(0)


def _align_sessions(sessions: Sequence[Sequence[Recording]]) -> list[Utterance]:
    """Return the utterances of `sessions`, with each coil translated to its mean in the first session."""
    coils = list(COILS)
    centres = [_compute_centre(session) for session in sessions]
    utterances = []
    for session, centre in zip(sessions, centres, strict=True):
        shifts = centres[0] - centre
        is_reliable = np.isfinite(shifts) & (len(session) >= _PER_COIL_SESSION_SIZE)
        shifts = np.where(is_reliable, shifts, _compute_common_shift(shifts))
        for item in session:
            shift = shifts[[coils.index(coil) for coil in item.trajectory.coils]]
            translated = replace(item.trajectory, positions=item.trajectory.positions + shift)
            utterances.append(replace(item.utterance, trajectory=translated))
    return utterances
