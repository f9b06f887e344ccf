"""The export of one learner's progress as a ZIP file for their teacher."""

import json
import tempfile
import uuid
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.progress.decisions import Decision, get_decider, get_sent_advice, resolve_decisions
from glasshead.progress.records import AttemptRecord, ChoiceRecord, DailyCount, Profile, SessionRecord
from glasshead.progress.schedule import compute_review_states
from glasshead.progress.store import Store
from glasshead.storage.file_io import write_atomically
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.tables import write_table

VERSION = 1
IDENTITY_FILE = "learner.json"
_LEARNER_ID_PREFERENCE = "learner_id"
type Table = tuple[str, list[list[object]]]
"""The column names, separated by spaces, and the rows."""


def build_summary_table(store: Store, profile: Profile) -> Table:
    """Return the contents of `summary.csv`: one row for each contrast and skill of `profile`."""
    return _tabulate_daily_counts(profile, store.list_daily_counts(profile))


def _count_attempts_by_day(attempts: Iterable[AttemptRecord]) -> list[DailyCount]:
    """Return what `Store.list_daily_counts` would for a learner who had only `attempts`."""
    groups = defaultdict(list)
    for attempt in attempts:
        groups[attempt.contrast, date.fromtimestamp(attempt.time), attempt.skill].append(attempt)
    return [
        DailyCount(
            *(contrast, skill, day),
            correct_count=sum(attempt.right is True for attempt in group),
            total_count=sum(attempt.right is not None for attempt in group),
            language=group[0].language,
        )
        for (contrast, day, skill), group in sorted(groups.items())
    ]


def _ensure_learner_id(store: Store, profile: Profile) -> str:
    """Return the random id that links the exports of `profile`; empty if a new one cannot be stored."""
    if learner_id := store.get_preferences(profile).get(_LEARNER_ID_PREFERENCE):
        return learner_id
    learner_id = uuid.uuid4().hex
    try:
        store.update_preferences(profile, {_LEARNER_ID_PREFERENCE: learner_id})
    except GlassheadError:  # A learner whose disk is full or read-only must still be able to export.
        return ""
    return learner_id


def _tabulate_daily_counts(profile: Profile, daily_counts: list[DailyCount]) -> Table:
    header = "version learner contrast skill answers right recent_percent last_practised next_review"
    return header, [
        [
            *(VERSION, profile.name, state.contrast, state.skill),
            *(sum(day.total_count for day in state.days), sum(day.correct_count for day in state.days)),
            *(round(100 * state.accuracy), state.days[-1].day.isoformat(), state.due.isoformat()),
        ]
        for state in compute_review_states(daily_counts)
    ]


def _format_timestamp(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).astimezone().isoformat(timespec="milliseconds")


def _get_archive_name(attempt: AttemptRecord) -> str:
    return f"takes/{attempt.id:05}-{to_safe_filename(attempt.text[:30])}.flac"


def _build_attempts_table(
    attempts: list[tuple[SessionRecord, AttemptRecord]],
    archive_names: dict[int, str],
    decisions: dict[int, Decision],
) -> Table:
    header = (
        "attempt session time lesson skill text phones rival contrast verdict right score heard advice take"
        " decided_by suggested_advice lesson_id language expected"
    )
    return header, [
        [
            *(attempt.id, session.id, _format_timestamp(attempt.time), session.title, attempt.skill),
            *(attempt.text, attempt.phones, attempt.competitor, attempt.contrast, attempt.verdict),
            None if attempt.right is None else int(attempt.right),
            *(attempt.score and round(attempt.score, 3), attempt.heard, get_sent_advice(attempt, decisions)),
            *(archive_names.get(attempt.id), get_decider(attempt, decisions), attempt.advice),
            *(session.lesson_id, attempt.language, attempt.details.get("expected")),
        ]
        for session, attempt in attempts
    ]


def _build_choices_table(choices: list[ChoiceRecord]) -> Table:
    return "session attempt time who mode suggested chosen text", [
        [
            *(choice.session_id, choice.attempt_id, _format_timestamp(choice.time), choice.actor),
            *(choice.mode, choice.suggested, choice.selected, choice.text),
        ]
        for choice in choices
    ]


def export_profile(
    store: Store,
    profile: Profile,
    path: Path | str,
    *,
    include_recordings: bool = True,
    lesson_id: str | None = None,
    progress: Progress = ignore_progress,
) -> None:
    """Write `learner.json`, `summary.csv`, `attempts.csv` and `choices.csv` of `profile` to a ZIP file.

    Parameters
    ----------
    store, profile
        The store and the learner to export.
    path
        The ZIP file, replaced atomically.
    include_recordings
        Whether to add every recording, under `takes/`.
    lesson_id
        Limits every file to the sessions of this lesson. None exports all lessons.
    progress
        Called for each recording.

    Raises
    ------
    GlassheadError
        If the store cannot be read, `profile` has no session of `lesson_id`, or `path` cannot be written.
    """
    sessions = [session for session in store.list_sessions(profile) if lesson_id in (None, session.lesson_id)]
    if lesson_id is not None and not sessions:
        raise GlassheadError(f"“{profile.name}” has not practised the lesson “{lesson_id}”.")
    attempts = [(session, attempt) for session in sessions for attempt in store.list_attempts(session)]
    choices = [choice for session in sessions for choice in store.list_choices(session)]
    recordings = {
        attempt.id: (attempt.recording_path, _get_archive_name(attempt))
        for _, attempt in attempts
        if include_recordings and attempt.recording_path and attempt.recording_path.is_file()
    }
    archive_names = {attempt_id: name for attempt_id, (_, name) in recordings.items()}
    daily_counts = (
        store.list_daily_counts(profile)
        if lesson_id is None
        else _count_attempts_by_day(attempt for _, attempt in attempts)
    )
    identity = {
        "version": VERSION,
        "learner_id": _ensure_learner_id(store, profile),
        "learner": profile.name,
        "first_language": profile.first_language,
        "lesson_id": lesson_id,
        "exported": _format_timestamp(store.clock()),
    }
    tables = {
        "summary.csv": _tabulate_daily_counts(profile, daily_counts),
        "attempts.csv": _build_attempts_table(attempts, archive_names, resolve_decisions(choices)),
        "choices.csv": _build_choices_table(choices),
    }
    with (
        write_atomically(Path(path)) as temporary_path,
        zipfile.ZipFile(temporary_path, "w", strict_timestamps=False) as archive,
        tempfile.TemporaryDirectory() as directory,
    ):
        archive.writestr(IDENTITY_FILE, json.dumps(identity, ensure_ascii=False, indent=1))
        for name, (header, rows) in tables.items():
            write_table(Path(directory, name), header.split(), rows)
            archive.write(Path(directory, name), name, zipfile.ZIP_DEFLATED)
        for index, (recording_path, name) in enumerate(recordings.values()):
            progress(index / len(recordings), "Copying recordings")
            archive.write(recording_path, name)
