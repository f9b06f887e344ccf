"""The audio files of the `record` task, keyed by participant, block and item."""

import itertools
from pathlib import Path

from glasshead.audio import Sound, write_sound
from glasshead.audio.endpointing import compute_frame_levels, measure_trailing_silence
from glasshead.errors import GlassheadError
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.permissions import create_private_directory

_DIRECTORY_NAME = "recordings"


def has_speech(sound: Sound) -> bool:
    """Return whether `sound` rises above its own noise for as long as a syllable."""
    return measure_trailing_silence(compute_frame_levels(sound)) is not None


def save_recording(results_directory: Path, participant: str, block: str, item: str, sound: Sound) -> str:
    """Write `sound` to `recordings/PARTICIPANT/BLOCK/ITEM-N.wav`, with the first unused N from 1.

    Returns
    -------
    str
        The POSIX path relative to `results_directory`.

    Raises
    ------
    GlassheadError
        If the file cannot be written.
    """
    root = results_directory / _DIRECTORY_NAME
    directory, stem = (
        root / to_safe_filename(participant) / to_safe_filename(block),
        to_safe_filename(item[:40]),
    )
    try:
        create_private_directory(root)
        path = next(path for n in itertools.count(1) if not (path := directory / f"{stem}-{n}.wav").exists())
    except OSError as error:
        raise GlassheadError(f"{directory} cannot be written: {error.strerror}.") from None
    write_sound(path, sound)
    return path.relative_to(results_directory).as_posix()


def resolve_recording(results_directory: Path, recording: str) -> Path:
    """Return the file of a trial's `recording`.

    Raises
    ------
    GlassheadError
        If `recording`, which may come from another computer's log, is not under `recordings/`.
    """
    parts = Path(recording.replace("\\", "/")).parts
    if parts[:1] != (_DIRECTORY_NAME,) or any(part == ".." or ":" in part for part in parts):
        raise GlassheadError(f"A trial's recording must be under {_DIRECTORY_NAME}/, got “{recording}”.")
    return results_directory.joinpath(*parts)
