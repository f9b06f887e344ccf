"""Exports a word list as stimuli for other tools, with an index table."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.lessons.column_detection import is_title, match_column
from glasshead.storage.file_io import read_text
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.outputs import generate_directory
from glasshead.storage.tables import Cells, read_rows, read_table, write_table
from glasshead.text import Pronunciation, pronounce
from glasshead.voice import Speech, speak
from glasshead_app.export.audio_options import AudioOptions, apply_audio_options, compute_common_duration
from glasshead_app.export.film import Studio
from glasshead_app.export.look import Look

MAX_WORDS = 10_000
MAX_MATCHED_WORDS = 2000
"""With noise or equal durations, all speech is held in memory."""
_UNCHANGED_AUDIO = AudioOptions()
INDEX_FILENAME = "stimuli.csv"
_COLUMNS = {"word": ["words", "text", "sentence", "stimulus", "item"]}


def split_word_lines(text: str) -> list[tuple[int, str]]:
    """Return the line number and the content of each non-empty line of `text`."""
    return [(line, words.strip()) for line, words in enumerate(text.splitlines(), 1) if words.strip()]


def read_words(path: Path) -> list[tuple[int, str]]:
    """Return the line number and text of a `.txt` file's lines, a sheet's column “word”, or its only column.

    Raises
    ------
    GlassheadError
        If `path` is unreadable, the column is ambiguous, or a row lacks its word.
    """
    if path.suffix.lower() == ".txt":
        return split_word_lines(read_text(path, max_megabytes=5))
    rows = read_rows(path, has_header=lambda rows: _find_header(rows) is not None)
    header_index = _find_header(rows)
    if header_index is None:
        if all(sum(map(bool, cells)) == 1 for _, cells in rows):
            return [(line, max(cells)) for line, cells in rows]
        raise GlassheadError(f"{path} has no column headed “word” above its first row of words.")
    table = read_table(path, _COLUMNS, ["word"])
    if empty := next((row for row in table if not row["word"]), None):
        raise GlassheadError(f"{path}, line {empty.line}: the word is missing.")
    return [(row.line, row["word"]) for row in table]


def _find_header(rows: list[Cells]) -> int | None:
    """Return the index of a header with only titles above it. In “bird, heard, word”, *word* is an item."""
    has_columns = any(sum(map(bool, cells)) > 1 for _, cells in rows)
    for index, (_, cells) in enumerate(rows[:30]):
        if any(match_column(cell, _COLUMNS) for cell in cells):
            return index
        filled = [cell for cell in cells if cell]
        if not ((has_columns and len(filled) == 1) or (is_title(cells) and not filled[0].islower())):
            break
    return None


def pronounce_words(words: list[tuple[int, str]], language: str, source: str) -> list[Pronunciation]:
    """Return the pronunciation of each distinct one of `words` in `language`.

    Raises
    ------
    GlassheadError
        If there are none or more than `MAX_WORDS`, or one cannot be pronounced. The message names `source`.
    """
    if not 0 < len(words) <= MAX_WORDS:
        raise GlassheadError(f"{source} must list from 1 to {MAX_WORDS} words, not {len(words)}.")
    pronunciations = {}
    for line, word in words:
        try:
            pronunciations[word] = pronounce(word, language)
        except GlassheadError as error:
            raise GlassheadError(f"{source}, line {line}: {error}") from None
    return list(pronunciations.values())


def export_words(
    words: list[Pronunciation],
    directory: Path,
    file_format: str,
    look: Look,
    *,
    speed: float = 1.0,
    voice: str | None = None,
    audio_options: AudioOptions = _UNCHANGED_AUDIO,
    input_paths: Sequence[Path] = (),
    progress: Progress = ignore_progress,
) -> None:
    """Write a file for each of `words` or, for "png", a directory of frames, and the index `stimuli.csv`.

    Parameters
    ----------
    words, speed, voice
        What is spoken, at what speed (0.25 to 2) and by which voice.
    directory
        The output directory. Earlier exports of other words are kept.
    file_format, look, audio_options
        One of `FORMATS`, and the options for the image and the audio.
    input_paths
        Files that must not be replaced.
    progress
        Reports the rendering.

    Raises
    ------
    GlassheadError
        If an option is invalid, or a user's file would be replaced. Nothing is then changed.
    """
    look.validate(file_format)
    if audio_options.changes_speech and len(words) > MAX_MATCHED_WORDS:
        raise GlassheadError(
            f"Noise and equal durations allow up to {MAX_MATCHED_WORDS} words, got {len(words)}."
        )

    def synthesize_words() -> Iterator[Speech]:
        for index, word in enumerate(words):
            word_progress = partial(report_progress, index)
            word_progress(0, "Synthesizing")
            yield speak(word, language=word.language, voice=voice, speed=speed, progress=word_progress)

    def report_progress(index: int, fraction_complete: float, description: str) -> None:
        progress((index + fraction_complete) / len(words), description)

    rows = []
    names = [name if file_format == "png" else f"{name}.{file_format}" for name in _create_filenames(words)]
    name_set = set(names)
    output = generate_directory(
        directory,
        f"stimuli-{file_format}",
        planned_names=[
            INDEX_FILENAME,
            *(f"{name}/0001.png" if file_format == "png" else name for name in names),
        ],
        input_paths=input_paths,
        is_stale=lambda name: name.partition("/")[0] in name_set,
    )
    with output as staging_directory, Studio(look) as studio:
        speeches: Iterable[Speech] = synthesize_words()
        common_duration = 0.0
        if audio_options.changes_speech:
            speeches = list(speeches)
            common_duration = compute_common_duration(speeches, audio_options)
        for index, (word, name, clean_speech) in enumerate(zip(words, names, speeches, strict=True)):
            speech, audible_span = apply_audio_options(clean_speech, audio_options, common_duration)
            path = staging_directory / name
            (studio.write_frames if file_format == "png" else studio.write)(
                speech, path, partial(report_progress, index)
            )
            times = (speech.sound.duration, *audible_span)
            fps = None if file_format == "wav" else look.get_fps(file_format)
            rows.append(
                [path.name, word.text, word.ipa, speech.voice, fps, *(round(time, 3) for time in times)]
            )
        header = ["file", "word", "ipa", "voice", "fps", "duration", "onset", "offset"]
        write_table(staging_directory / INDEX_FILENAME, header, rows)


def _create_filenames(words: list[Pronunciation]) -> list[str]:
    """Return file stems that are distinct on a case-insensitive file system."""
    names: dict[str, str] = {}
    for number, word in enumerate(words, 1):
        name = to_safe_filename(word.text.strip("/")[:60])
        while name.casefold() in names or name.casefold() == INDEX_FILENAME:
            name = f"{name}-{number}"
        names[name.casefold()] = name
    return list(names.values())
