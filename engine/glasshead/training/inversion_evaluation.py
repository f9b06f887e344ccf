"""The inversion half of `glasshead evaluate`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.segmentation import compute_nan_mean
from glasshead.coils.training import scale_progress
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.inversion.comparison import CHANNELS, METHODS, Comparison, Trial, compute_scores
from glasshead.inversion.dataset import build_samples
from glasshead.inversion.engwall.frames import extract_tokens
from glasshead.inversion.engwall.table import evaluate_contrasts
from glasshead.inversion.sessions import cluster_sessions
from glasshead.recordings import Recording
from glasshead.reports import Table, format_number, format_table
from glasshead.reports.engwall import format_table_1
from glasshead.reports.inversion import plot_contrasts, plot_trial

_FOLD_COUNT = 4
_MAX_HELD_OUT_SPEAKERS = 4


def evaluate_inversion(
    recordings: Sequence[Recording], plot_directory: Path, *, progress: Progress = ignore_progress
) -> str:
    """Return Engwall's Table 1 and the whole-utterance scores of `recordings`; save plots in `plot_directory`."""
    labelled = [recording for recording in recordings if recording.phones]
    restricted_end = 0.2 if labelled else 0
    parts = [_evaluate_restricted(labelled, plot_directory, scale_progress(progress, 0, restricted_end))]
    try:
        parts.append(
            _evaluate_utterances(recordings, plot_directory, scale_progress(progress, restricted_end, 1))
        )
    except GlassheadError as error:
        if not labelled:
            raise
        parts.append(f"Whole-utterance inversion was not evaluated. {error}")
    return "\n\n".join(parts)


def _evaluate_restricted(labelled: Sequence[Recording], plot_directory: Path, progress: Progress) -> str:
    if not labelled:
        return "Engwall's Table 1 needs phone labels as well as sound."
    rows = evaluate_contrasts(
        extract_tokens(labelled, scale_progress(progress, 0, 0.3)), scale_progress(progress, 0.3, 1)
    )
    if not rows:
        return "Engwall's Table 1 needs two tokens of each phone in a contrast, and no contrast has them."
    plot_contrasts([next(iter(row.values())) for row in rows], plot_directory / "restricted-inversion.png")
    lines = [format_table_1(rows)]
    if any(recording.palate is None for recording in labelled):
        lines.append("Where there is no palate trace, the palate is the tongue's upper envelope.")
    return "\n".join(lines)


def _evaluate_utterances(recordings: Sequence[Recording], plot_directory: Path, progress: Progress) -> str:
    count_error = GlassheadError(
        f"Cross-validation needs at least two usable recordings with sound, among {len(recordings)}."
    )
    if len(recordings) < 2:
        raise count_error
    samples, projection, error_messages = build_samples(recordings, scale_progress(progress, 0, 0.55))
    if len(samples) < 2:
        raise count_error
    sessions = cluster_sessions([sample.recording.trajectory for sample in samples], any_origin=True)
    folds = _get_text_indices([sample.recording for sample in samples]) % _FOLD_COUNT
    splits = [("Unseen texts", folds == fold) for fold in np.unique(folds)]
    if sessions.any():
        largest = np.argsort(-np.bincount(sessions), kind="stable")[:_MAX_HELD_OUT_SPEAKERS]
        splits += [("Unseen speakers and texts", sessions == session) for session in largest]

    comparison = Comparison(samples, projection, network_count=1)
    trials: dict[str, list[Trial]] = {}
    for split_index, (title, is_held_out) in enumerate(splits):
        step_progress = scale_progress(
            progress, 0.55 + 0.45 * split_index / len(splits), 0.55 + 0.45 * (split_index + 1) / len(splits)
        )
        test, train = is_held_out, ~is_held_out
        if title != splits[0][0]:
            unseen_text = folds == folds[is_held_out][0]
            test, train = is_held_out & unseen_text, ~is_held_out & ~unseen_text
        if train.any():
            partitions = (
                [item for item, is_selected in zip(samples, part.tolist(), strict=True) if is_selected]
                for part in (train, test)
            )
            trials.setdefault(title, []).extend(
                comparison.run_split(next(partitions), next(partitions), step_progress)
            )
    by_length = sorted(trials[splits[0][0]], key=lambda trial: len(trial.measured))
    plot_trial(by_length[len(by_length) // 2], plot_directory / "inverted-trajectories.png")

    session_by_sample = dict(zip(samples, sessions.tolist(), strict=True))
    lines = [
        f"Whole utterances: {len(samples)} recordings, {sessions.max() + 1} told apart as speakers by their coils.",
        "Pearson's r for each speaker, averaged, with each recording's mean removed.",
    ]
    for title, split_trials in trials.items():
        groups = [
            [item for item in split_trials if session_by_sample[item.sample] == session]
            for session in np.unique(sessions)
        ]
        lines += ["", format_comparison_table(title, [group for group in groups if group])]
    return "\n".join([*lines, *(f"Left out: {message}" for message in error_messages)])


def _get_text_indices(recordings: Sequence[Recording]) -> NDArray[np.intp]:
    """Return an index for each recording's text, identified by its transcript or else by its name's last digits."""

    def get_text_key(recording: Recording) -> str:
        stem = recording.path.stem
        return recording.text.casefold() or stem[len(stem.rstrip("0123456789")) :] or stem

    indices = np.unique([get_text_key(recording) for recording in recordings], return_inverse=True)[1]
    return indices if indices.any() else np.arange(len(recordings))


def format_comparison_table(title: str, speakers: Sequence[Sequence[Trial]]) -> str:
    """Return each method's correlations and RMS error in mm, averaged over the trials of each of `speakers`."""
    rows = []
    for method in METHODS:
        correlations, errors = compute_nan_mean(
            np.array([compute_scores(trials, method) for trials in speakers]), np.nan
        )
        means = (
            format_number(float(compute_nan_mean(correlations, np.nan)), 3),
            format_number(float(compute_nan_mean(errors, np.nan)), 2),
        )
        rows.append((method, *(format_number(value, 2) for value in correlations), *means))
    return format_table(Table((title, *CHANNELS, "mean", "RMS mm"), rows))
