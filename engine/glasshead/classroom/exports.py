"""Reads one learner's export, as a ZIP file or as the directory that it was extracted to."""

import csv
import io
import json
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import load_builtin_lessons
from glasshead.progress.export import IDENTITY_FILE, VERSION
from glasshead.progress.records import DRILL_FINISHED, LESSON_FINISHED
from glasshead.storage.file_io import MEGABYTE, check_file, register_input
from glasshead.storage.versioned import FileFormat

ATTEMPTS_FILE = "attempts.csv"
MAX_ARCHIVE_MEGABYTES = 20_000
MAX_MEMBER_MEGABYTES = 100
_FORMAT = FileFormat("progress export", VERSION, "ask the learner to export it again")
_ARCHIVE_ERRORS = (csv.Error, zlib.error, RuntimeError, StopIteration)
_COLUMNS = "attempt session time lesson skill text phones rival contrast verdict right score heard take"
_COLUMNS_AFTER_0_1_0 = "lesson_id language expected"
_IS_CORRECT_BY_CELL = {"1": True, "0": False, "": None}
_SKILL_BY_EVENT = {LESSON_FINISHED: "say", DRILL_FINISHED: "hear"}

type _MemberReader = Callable[[str], bytes]
"""Returns the content of a member by its name; empty if there is no such member."""


class ExportedAttempt(NamedTuple):
    """One row of `attempts.csv`. A tuple, because a class has hundreds of thousands."""

    id: int
    timestamp: float
    lesson_title: str
    skill: str
    text: str
    phones: str
    competitor: str
    contrast: str
    verdict: str
    is_correct: bool | None
    """The verdict that counted on the learner's machine; None if the attempt was not judged."""
    score: str
    recognized_phone: str
    expected_phone: str
    """The phone of the primary error. Release 0.1.0 did not export it, nor `language`."""
    language: str
    recording_name: str
    export_path: Path

    @property
    def key(self) -> str:
        """Identifies the attempt in every export that contains it."""
        return f"{self.id} {self.timestamp:.3f} {self.score} {self.text}"


@dataclass(frozen=True)
class Export:
    path: Path
    learner_id: str
    """Empty in an export of release 0.1.0."""
    learner_name: str
    attempts: dict[int, ExportedAttempt]
    completions: dict[tuple[str, str], date]
    """The first day of completion, by lesson title and skill."""
    export_time: float
    """Seconds since the epoch; the last attempt's time if the export does not state it."""


def read_export(path: Path) -> Export:
    """Read the export at `path`, without its recordings.

    Raises
    ------
    GlassheadError
        If it is not an export, is corrupt, exceeds a size limit, or was written by a newer release.
    """
    with _open_export(path) as read_member:
        identity = json.loads(read_member(IDENTITY_FILE) or "{}") or _parse_summary(
            read_member("summary.csv")
        )
        _FORMAT.check_version(identity.get("version", 1), path)
        attempts, session_titles = _parse_attempts(read_member(ATTEMPTS_FILE), path)
        last_time = max((attempt.timestamp for attempt in attempts.values()), default=0.0)
        return Export(
            path,
            learner_id=str(identity.get("learner_id", "")),
            learner_name=" ".join(identity.get("learner", "").split()),
            attempts=attempts,
            completions=_parse_completions(read_member("choices.csv"), session_titles),
            export_time=datetime.fromisoformat(identity["exported"]).timestamp()
            if "exported" in identity
            else last_time,
        )


def load_recording(attempt: ExportedAttempt) -> Sound:
    """Return the recording of `attempt`.

    Raises
    ------
    GlassheadError
        If its export lacks the recording or is no longer readable.
    """
    with _open_export(attempt.export_path) as read_member:
        content = read_member(attempt.recording_name) if attempt.recording_name else b""
    if not content:
        raise GlassheadError(f"{attempt.export_path} has no recording of attempt {attempt.id}.")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "recording.flac")
        path.write_bytes(content)
        try:
            return read_sound(path, max_seconds=600)
        except GlassheadError:
            raise GlassheadError(f"{attempt.recording_name} in {attempt.export_path} is corrupt.") from None


@contextmanager
def _open_export(path: Path) -> Generator[_MemberReader]:
    def check_size(name: str, byte_count: int) -> None:
        if byte_count > MAX_MEMBER_MEGABYTES * MEGABYTE:
            raise GlassheadError(f"{name} in {path} exceeds the limit of {MAX_MEMBER_MEGABYTES} MB.")

    def read_file(name: str) -> bytes:
        member_path = path / name
        if not (member_path.is_file() and member_path.resolve().is_relative_to(path.resolve())):
            return b""
        register_input(member_path)
        check_size(name, member_path.stat().st_size)
        return member_path.read_bytes()

    def read_archived_file(name: str) -> bytes:
        if (info := archive.NameToInfo.get(prefix + name)) is None:
            return b""
        check_size(name, info.file_size)
        with archive.open(info) as file:
            return file.read(info.file_size)

    with _FORMAT.report_corruption(path, *_ARCHIVE_ERRORS):
        if path.is_dir():
            yield read_file
            return
        check_file(path, max_megabytes=MAX_ARCHIVE_MEGABYTES)
        with zipfile.ZipFile(path) as archive:
            # An export that was extracted and compressed again has its members in a directory.
            names = [name for name in archive.namelist() if name.endswith(ATTEMPTS_FILE)]
            names = [name for name in names if PurePosixPath(name).name == ATTEMPTS_FILE]
            if len(names) != 1:
                raise GlassheadError(
                    f"{path} must contain one {ATTEMPTS_FILE}, got {len(names)}; "
                    "extract it if it is an archive of several exports."
                )
            prefix = names[0].removesuffix(ATTEMPTS_FILE)
            yield read_archived_file


def _iterate_rows(content: bytes) -> Iterator[list[str]]:
    return filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@lru_cache(maxsize=20_000)
def _unescape_cell(cell: str) -> str:
    """Remove the apostrophe that `write_table` puts before a formula. The cache also shares equal strings."""
    return cell[1:] if re.match(r"'(\s*[=+\-@]|[\t\r])", cell) else cell


@cache
def _load_builtin_titles() -> dict[str, str]:
    return {lesson.id: lesson.title for lesson in load_builtin_lessons()}


def _parse_summary(content: bytes) -> dict[str, str]:
    """Return the first row of `summary.csv`, which is where release 0.1.0 states the version and the name."""
    rows = _iterate_rows(content)
    return dict(zip(next(rows, []), map(_unescape_cell, next(rows, [])), strict=False))


def _parse_attempts(content: bytes, path: Path) -> tuple[dict[int, ExportedAttempt], dict[str, str]]:
    """Return the attempts by id, and the lesson titles by session id."""
    rows = _iterate_rows(content)
    header = next(rows)
    indices = [header.index(name) for name in _COLUMNS.split()]
    indices += [header.index(name) if name in header else -1 for name in _COLUMNS_AFTER_0_1_0.split()]
    select_cells, builtin_titles, unescape = itemgetter(*indices), _load_builtin_titles(), _unescape_cell
    attempts, session_titles = {}, {}
    for row in rows:
        row.append("")  # Index -1 is the value of a column that the export lacks.
        (
            attempt_id, session_id, time, title, skill, text, phones, competitor, contrast, verdict,
            is_correct, score, recognized, recording_name, lesson_id, language, expected,
        ) = select_cells(row)  # fmt: skip
        # A built-in lesson's stored title is in the learner's language.
        title = session_titles[session_id] = builtin_titles.get(lesson_id) or unescape(title)
        attempts[int(attempt_id)] = ExportedAttempt(
            int(attempt_id), datetime.fromisoformat(time).timestamp(), title, unescape(skill), unescape(text),
            unescape(phones), unescape(competitor), unescape(contrast), unescape(verdict),
            _IS_CORRECT_BY_CELL[is_correct], score, recognized, expected, unescape(language), recording_name, path,
        )  # fmt: skip
    return attempts, session_titles


def _parse_completions(content: bytes, session_titles: dict[str, str]) -> dict[tuple[str, str], date]:
    """A session that ended without any attempt, because every word was skipped, is not a completion."""
    rows = _iterate_rows(content)
    header = next(rows, ["session", "time", "chosen"])
    session_index, time_index, event_index = map(header.index, ("session", "time", "chosen"))
    completions: dict[tuple[str, str], date] = {}
    for row in rows:
        if row[event_index] in _SKILL_BY_EVENT and row[session_index] in session_titles:
            key = session_titles[row[session_index]], _SKILL_BY_EVENT[row[event_index]]
            completions.setdefault(key, datetime.fromisoformat(row[time_index]).date())
    return completions
