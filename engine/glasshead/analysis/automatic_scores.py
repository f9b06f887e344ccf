"""The assessor's score of each recording of a study, cached in its results directory."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from glasshead import __version__
from glasshead.audio import read_sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments import TrialRow, resolve_recording
from glasshead.storage.file_io import check_file, write_text
from glasshead.storage.versioned import FileFormat
from glasshead.text import pronounce

_CACHE_NAME = ".automatic-scores.json"
_CACHE_FORMAT = FileFormat("score cache", 1)


def compute_automatic_scores(
    results_directory: Path, rows: Sequence[TrialRow], language: str, progress: Progress = ignore_progress
) -> dict[str, float]:
    """Assess the recordings of `rows` against their target words.

    Scores are cached by the file's content, the word and the release, also if the job is cancelled.

    Returns
    -------
    dict
        The score from 0 to 100, by `TrialRow.recording`. A recording that is missing or unusable, or whose
        phones the assessor is not validated for, has no entry.

    Raises
    ------
    GlassheadError
        If the assessor's model cannot be downloaded.
    """
    from glasshead.assessment import ensure_encoder

    cache_path = results_directory / _CACHE_NAME
    cache: dict[str, float | None] = {}
    with suppress(GlassheadError), _CACHE_FORMAT.open_json(cache_path) as content:
        cache = {key: None if score is None else float(score) for key, score in content["scores"].items()}
    keys = {}
    for row in rows:
        with suppress(GlassheadError, OSError):
            check_file(path := resolve_recording(results_directory, row.recording), max_megabytes=50)
            keys[row.recording] = (
                f"{__version__} {language} {row.expected} {hashlib.sha256(path.read_bytes()).hexdigest()}"
            )
    if pending_rows := [row for row in rows if row.recording in keys and keys[row.recording] not in cache]:
        ensure_encoder(progress)
        try:
            for index, row in enumerate(pending_rows):
                progress(index / len(pending_rows), "Scoring recordings")
                if (key := keys[row.recording]) not in cache:
                    path = resolve_recording(results_directory, row.recording)
                    cache[key] = _score_recording(path, row.expected, language)
        finally:
            with suppress(GlassheadError):  # The results may be on read-only media.
                write_text(cache_path, json.dumps({"version": _CACHE_FORMAT.version, "scores": cache}))
    return {recording: score for recording, key in keys.items() if (score := cache[key]) is not None}


def _score_recording(path: Path, text: str, language: str) -> float | None:
    from glasshead.assessment import Cause, judge

    try:
        sound = read_sound(path)
    except GlassheadError:
        return None
    judgement = judge(sound, pronounce(text, language))
    if judgement.score is None or judgement.cause is Cause.NOT_VALIDATED:
        return None
    return round(100 * judgement.score, 2)
