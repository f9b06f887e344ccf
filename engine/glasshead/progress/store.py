"""The store of profiles, sessions, attempts, recordings and the log of choices."""

import itertools
import json
import math
import shutil
import sqlite3
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from glasshead.audio import Sound, write_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import Item, Lesson
from glasshead.progress.database import PREFERENCES_SCHEMA, RECORDINGS_DIRECTORY_NAME, open_transaction
from glasshead.progress.records import (
    DEFAULT_NAME,
    DRILL_FINISHED,
    LESSON_FINISHED,
    Actor,
    AttemptRecord,
    ChoiceRecord,
    Completion,
    DailyCount,
    Profile,
    SessionRecord,
    Skill,
)
from glasshead.progress.recovery import delete_recovery_directories
from glasshead.progress.weak_words import find_weak_words
from glasshead.storage.paths import get_data_directory
from glasshead.storage.permissions import create_private_directory

MAX_NAME_LENGTH = 80
_IS_CORRECT_BY_VERDICT = {"correct": True, "error": False}
_SELECT_PROFILES = "SELECT id, name, first_language FROM profiles"
# The `used` value of a profile that becomes current only through `set_current_profile`.
_NOT_SELECTED = -2
_SELECT_CURRENT_PROFILE = (
    f"{_SELECT_PROFILES} WHERE used > {_NOT_SELECTED} ORDER BY used DESC, id DESC LIMIT 1"
)
# The `mode` of the empty session that links a profile to a participant of an experiment.
_ENROLLMENT = "enrollment"
# FLAC's streamable subset holds any rate up to this one, and only multiples of 10 Hz above it.
_MAX_ARBITRARY_FLAC_RATE = 65_535
_FALLBACK_RATE = 48_000
_SELECT_ATTEMPTS = "SELECT * FROM attempts"
_COMPARISON_CANDIDATE_COUNT = 20


class Store:
    """The progress database and the recordings beside it.

    A store holds no open connection and is safe on any thread. Every method blocks on the disk, and raises
    `GlassheadError` if the database cannot be read or written.

    Parameters
    ----------
    directory
        The directory of `progress.sqlite`; by default the user's data directory.
    clock
        Returns the time in seconds since the epoch.
    """

    def __init__(self, directory: Path | str | None = None, clock: Callable[[], float] = time.time) -> None:
        self.directory = Path(directory) if directory else get_data_directory()
        self.path = self.directory / "progress.sqlite"
        self.clock = clock

    def get_today(self) -> date:
        """Return the local date of `clock`."""
        return date.fromtimestamp(self.clock())

    def _open_write_transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return open_transaction(self.path, write=True)

    def _fetch_rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with open_transaction(self.path) as database:
            database.row_factory = sqlite3.Row
            return database.execute(query, values).fetchall()

    def _get_recordings_directory(self, profile_id: int) -> Path:
        return self.directory / RECORDINGS_DIRECTORY_NAME / str(profile_id)

    def list_profiles(self) -> list[Profile]:
        """Return every profile, sorted by name."""
        return sorted(
            (Profile(*row) for row in self._fetch_rows(_SELECT_PROFILES)), key=lambda p: p.name.casefold()
        )

    def find_profile(self, name: str) -> Profile:
        """Return the profile called `name`, ignoring case, or raise `GlassheadError`."""
        for profile in self.list_profiles():
            if profile.name.casefold() == " ".join(name.split()).casefold():
                return profile
        raise GlassheadError(f"There is no learner called “{name}”.")

    def current_profile(self) -> Profile:
        """Return the most recently selected profile, creating one if there is none or it was deleted."""
        if rows := self._fetch_rows(_SELECT_CURRENT_PROFILE):
            return Profile(*rows[0])
        with self._open_write_transaction() as database:
            if row := database.execute(_SELECT_CURRENT_PROFILE).fetchone():
                return Profile(*row)
            return self._insert_profile(database, _find_unused_name(database, DEFAULT_NAME), "", 0)

    def set_current_profile(self, profile: Profile) -> None:
        """Make `profile` the one that `current_profile` returns."""
        with self._open_write_transaction() as database:
            database.execute(
                "UPDATE profiles SET used = (SELECT max(max(used), 0) + 1 FROM profiles) WHERE id = ?",
                (profile.id,),
            )

    def add_profile(self, name: str, first_language: str = "") -> Profile:
        """Create a profile without selecting it. Raises `GlassheadError` if `name` is invalid or in use."""
        with self._open_write_transaction() as database:
            return self._insert_profile(database, _validate_name(database, name), first_language, -1)

    def _insert_profile(
        self, database: sqlite3.Connection, name: str, first_language: str, used: int
    ) -> Profile:
        """Skip each id whose recordings directory exists: it belongs to a database that was moved away."""
        (last_id,) = database.execute(
            "SELECT max(seq) FROM sqlite_sequence WHERE name = 'profiles'"
        ).fetchone()
        profile_id = next(
            i for i in itertools.count((last_id or 0) + 1) if not self._get_recordings_directory(i).exists()
        )
        database.execute("INSERT INTO profiles VALUES (?, ?, ?, ?)", (profile_id, name, first_language, used))
        return Profile(profile_id, name, first_language)

    def enroll_participant(self, code: str, experiment_name: str, start_time: float) -> Profile:
        """Return the profile of one participant in one experiment, creating it on the first call.

        Parameters
        ----------
        code
            The participant's code. It is the profile's name, unless another learner has that name.
        experiment_name
            Appended to the name in that case.
        start_time
            When the participant started the experiment, in seconds since the epoch. A profile named
            `code` is reused only if it has no earlier session and belongs to no other participant.
        """
        key = f"{experiment_name}/{code}/{start_time:.3f}"
        by_mode = "SELECT profile_id FROM sessions WHERE mode = ?"
        enrolled = f"{_SELECT_PROFILES} WHERE id IN ({by_mode} AND lesson_id = ?)"
        unclaimed = f"{_SELECT_PROFILES} WHERE id NOT IN ({by_mode} OR started < ?)"
        with self._open_write_transaction() as database:
            if row := database.execute(enrolled, (_ENROLLMENT, key)).fetchone():
                return Profile(*row)
            candidates = [Profile(*row) for row in database.execute(unclaimed, (_ENROLLMENT, start_time))]
            profile = next((row for row in candidates if row.name.casefold() == code.casefold()), None)
            if profile is None:
                qualified_name = " ".join(f"{code} ({experiment_name[:30]})".split())
                name = _find_unused_name(database, code, qualified_name)
                profile = self._insert_profile(database, name, "", _NOT_SELECTED)
            values = (profile.id, self.clock(), key, experiment_name, _ENROLLMENT)
            database.execute("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?)", values)
        return profile

    def update_profile(self, profile: Profile, name: str, first_language: str) -> Profile:
        """Return `profile` with the new values. Raises `GlassheadError` if `name` is invalid or in use."""
        with self._open_write_transaction() as database:
            name = _validate_name(database, name, excluded_id=profile.id)
            database.execute(
                "UPDATE profiles SET name = ?, first_language = ? WHERE id = ?",
                (name, first_language, profile.id),
            )
        return Profile(profile.id, name, first_language)

    def get_preferences(self, profile: Profile) -> dict[str, str]:
        """Return the values that `update_preferences` stored for `profile`, by name."""
        if not self._fetch_rows("SELECT 1 FROM sqlite_master WHERE name = 'preferences'"):
            return {}
        rows = self._fetch_rows("SELECT name, value FROM preferences WHERE profile_id = ?", profile.id)
        return {row["name"]: row["value"] for row in rows}

    def update_preferences(self, profile: Profile, values: Mapping[str, str]) -> None:
        """Store `values`, such as the learner's course, and keep the other preferences of `profile`."""
        with self._open_write_transaction() as database:
            database.execute(PREFERENCES_SCHEMA)
            database.executemany(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)",
                [(profile.id, name, value) for name, value in values.items()],
            )

    def delete_profile(self, profile: Profile) -> None:
        """Delete the learner's recordings and recovery copies, and overwrite their rows.

        The recordings are deleted first: that frees a full disk, and an interruption leaves a profile
        that can be deleted again.
        """
        with self._open_write_transaction() as database:
            if self._get_recordings_directory(profile.id).exists():
                shutil.rmtree(self._get_recordings_directory(profile.id))
            delete_recovery_directories(self.directory, profile.id)
            current = database.execute(_SELECT_CURRENT_PROFILE).fetchone()
            if current and current[0] == profile.id:
                # Otherwise the next recording would be stored under the previous learner.
                database.execute("UPDATE profiles SET used = ?", (_NOT_SELECTED,))
            database.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))

    def start_session(self, profile: Profile, lesson: Lesson, mode: str = "automatic") -> SessionRecord:
        """Create the session that the attempts of one run of `lesson` belong to."""
        values = (profile.id, self.clock(), lesson.id, lesson.title, mode)
        with self._open_write_transaction() as database:
            cursor = database.execute("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?)", values)
        return SessionRecord(cursor.lastrowid or 0, *values)

    def list_sessions(self, profile: Profile) -> list[SessionRecord]:
        """Return the sessions of `profile`, oldest first."""
        query = """SELECT id, profile_id, started, lesson_id, title, mode FROM sessions
            WHERE profile_id = ? AND mode != ? ORDER BY id"""
        rows = self._fetch_rows(query, profile.id, _ENROLLMENT)
        return [SessionRecord(*row) for row in rows]

    def add_attempt(
        self,
        session: SessionRecord,
        item: Item,
        verdict: str = "",
        *,
        take: Sound | None = None,
        skill: Skill = "say",
        score: float | None = None,
        heard: str = "",
        advice: str = "",
        details: dict[str, Any] | None = None,
    ) -> AttemptRecord:
        """Store an attempt. Its recording is written before its row, so no row refers to a missing file.

        Parameters
        ----------
        session, item
            The session, and the word or sentence that was attempted.
        verdict
            Empty for an attempt that `set_judgement` completes later.
        take
            The recording, if there is one.
        skill
            "say" for production or "hear" for perception.
        score, heard, advice, details
            The assessment's score from 0 to 1, the recognized phone, the suggested feedback, and JSON data.
        """
        now = self.clock()
        recording_path = self._get_recordings_directory(session.profile_id) / f"{uuid.uuid4().hex}.flac"
        has_recording = take is not None and len(take.samples) > 0
        values = (
            *(session.id, session.profile_id, now, date.fromtimestamp(now).isoformat(), skill),
            *(
                item.text,
                item.language,
                item.pronunciation.ipa,
                item.competitor.text if item.competitor else "",
            ),
            item.contrast.key if item.contrast else "",
            *(str(verdict), _IS_CORRECT_BY_VERDICT.get(verdict)),
            *(None if score is None else float(score), heard, advice, json.dumps(details or {})),
            recording_path.name if has_recording else None,
        )
        try:
            if take and has_recording:
                with suppress(OSError):  # `write_recording` reports the cause.
                    create_private_directory(recording_path.parent.parent)
                write_recording(recording_path, take)
            with self._open_write_transaction() as database:
                database.row_factory = sqlite3.Row
                cursor = database.execute(f"INSERT INTO attempts VALUES (NULL{', ?' * len(values)})", values)
                row = database.execute(f"{_SELECT_ATTEMPTS} WHERE id = ?", (cursor.lastrowid,)).fetchone()
        except Exception:
            with suppress(OSError):
                recording_path.unlink()
            raise
        return self._parse_attempt(row)

    def set_judgement(
        self,
        attempt: AttemptRecord,
        verdict: str,
        *,
        score: float | None = None,
        heard: str = "",
        advice: str = "",
        details: dict[str, Any] | None = None,
        error_contrast: str = "",
    ) -> None:
        """Store the assessment of `attempt`. A verdict that the wizard has already given takes precedence.

        An attempt without a contrast is counted under `error_contrast`, the key of the expected and the
        recognized phone. A correct one is counted under the contrast of the last error in the same text.
        """
        values = (str(verdict), _IS_CORRECT_BY_VERDICT.get(verdict), score and float(score), heard, advice)
        with self._open_write_transaction() as database:
            if not attempt.contrast:
                contrast = _find_last_error(database, attempt) if verdict == "correct" else error_contrast
                if contrast:
                    _assign_contrast(database, attempt.id, contrast)
                    details = {**(details or {}), "is_contrast_inferred": True}
            database.execute(
                """UPDATE attempts SET verdict = ?, is_right = coalesce(is_right, ?), score = ?, heard = ?,
                advice = ?, details = ? WHERE id = ?""",
                (*values, json.dumps(details or {}), attempt.id),
            )

    def set_correct(self, attempt: AttemptRecord, is_correct: bool | None) -> None:
        """Store the wizard's verdict, which overrides the assessment's; None excludes the attempt."""
        with self._open_write_transaction() as database:
            database.execute("UPDATE attempts SET is_right = ? WHERE id = ?", (is_correct, attempt.id))

    def _parse_attempt(self, row: sqlite3.Row) -> AttemptRecord:
        directory = self._get_recordings_directory(row["profile_id"])
        return AttemptRecord(
            id=row["id"],
            session_id=row["session_id"],
            time=row["time"],
            skill=row["skill"],
            text=row["text"],
            language=row["language"],
            phones=row["phones"],
            competitor=row["rival"],
            contrast=row["contrast"],
            verdict=row["verdict"],
            right=None if row["is_right"] is None else bool(row["is_right"]),
            score=row["score"],
            heard=row["heard"],
            advice=row["advice"],
            details=json.loads(row["details"]),
            recording_path=directory / Path(row["take"]).name if row["take"] else None,
        )

    def list_attempts(self, session: SessionRecord) -> list[AttemptRecord]:
        """Return the attempts of `session`, oldest first."""
        rows = self._fetch_rows(f"{_SELECT_ATTEMPTS} WHERE session_id = ? ORDER BY id", session.id)
        return [self._parse_attempt(row) for row in rows]

    def list_recorded_attempts(
        self, profile: Profile, contrast: str, *, limit: int, offset: int = 0
    ) -> list[AttemptRecord]:
        """Return up to `limit` attempts at `contrast` that have a recording, newest first from `offset`."""
        query = "WHERE profile_id = ? AND contrast = ? AND take IS NOT NULL ORDER BY id DESC LIMIT ? OFFSET ?"
        return [
            self._parse_attempt(row)
            for row in self._fetch_rows(f"{_SELECT_ATTEMPTS} {query}", profile.id, contrast, limit, offset)
        ]

    def list_weak_words(self, profile: Profile) -> list[AttemptRecord]:
        """Return `find_weak_words` of the latest 1,000 spoken attempts of `profile`, newest first."""
        query = f"{_SELECT_ATTEMPTS} WHERE profile_id = ? AND take IS NOT NULL ORDER BY id DESC LIMIT 1000"
        return find_weak_words(map(self._parse_attempt, self._fetch_rows(query, profile.id)))

    def get_best_scores(
        self, profile: Profile, language: str, *, before: float = math.inf
    ) -> dict[str, float]:
        """Return the best total score, from 0 to 1, of each sentence attempted before the Unix time `before`."""
        rows = self._fetch_rows(
            """SELECT text, max(json_extract(details, '$.total')) AS best FROM attempts
            WHERE profile_id = ? AND take IS NOT NULL AND language = ? AND time < ?
            GROUP BY text HAVING best NOT NULL""",
            *(profile.id, language, before),
        )
        return {row["text"]: row["best"] for row in rows}

    def find_first_and_latest(self, profile: Profile) -> tuple[AttemptRecord, AttemptRecord] | None:
        """Return the first and the latest recording of one text, or None if no text has two.

        Among recent texts, it prefers one recorded on different days, and then one that became correct.
        """
        rows = self._fetch_rows(
            """SELECT min(id), max(id), min(day) != max(day) AS spans_days FROM attempts
            WHERE profile_id = ? AND take IS NOT NULL AND verdict != 'unusable'
            GROUP BY text, language HAVING count(*) > 1 ORDER BY spans_days DESC, max(id) DESC LIMIT ?""",
            *(profile.id, _COMPARISON_CANDIDATE_COUNT),
        )
        candidates = []
        for first_id, latest_id, spans_days in rows:
            attempts = self._fetch_rows(
                f"{_SELECT_ATTEMPTS} WHERE id IN (?, ?) ORDER BY id", first_id, latest_id
            )
            first, latest = map(self._parse_attempt, attempts)
            rank = (spans_days, latest.right is True, first.right is False)
            candidates.append((rank, (first, latest)))
        return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None

    def list_missed_words(self, profile: Profile, *, limit: int) -> list[AttemptRecord]:
        """Return the last attempt at each text that is due for another, newest first.

        A text is due if under half of its spoken attempts were correct on the last day that it was
        practised, and that day is before today. So is a weak word of a sentence from before today.
        """
        rows = self._fetch_rows(
            f"""{_SELECT_ATTEMPTS} WHERE id IN (SELECT last_id FROM (
                SELECT max(id) AS last_id, day, avg(is_right) AS accuracy,
                    rank() OVER (PARTITION BY text, language ORDER BY day DESC) AS recency
                FROM attempts WHERE profile_id = ? AND take IS NOT NULL AND is_right NOT NULL
                GROUP BY text, language, day
            ) WHERE recency = 1 AND accuracy < 0.5 AND day < ?) ORDER BY id DESC LIMIT ?""",
            *(profile.id, self.get_today().isoformat(), limit),
        )
        words = [
            word for word in self.list_weak_words(profile) if date.fromtimestamp(word.time) < self.get_today()
        ]
        return sorted([*words, *map(self._parse_attempt, rows)], key=lambda attempt: -attempt.id)[:limit]

    def list_completions(self, profile: Profile) -> list[Completion]:
        """Return the latest completion of each lesson and each listening drill."""
        rows = self._fetch_rows(
            """SELECT lesson_id, chosen, max(max(time, started)) FROM sessions JOIN choices ON session_id = sessions.id
            WHERE profile_id = ? AND chosen IN (?, ?) GROUP BY lesson_id, chosen""",
            *(profile.id, LESSON_FINISHED, DRILL_FINISHED),
        )
        return [
            Completion(
                lesson_id, "say" if event == LESSON_FINISHED else "hear", date.fromtimestamp(timestamp)
            )
            for lesson_id, event, timestamp in rows
        ]

    def log_choice(
        self,
        session: SessionRecord,
        actor: Actor,
        selected: str,
        *,
        suggested: str = "",
        text: str = "",
        attempt: AttemptRecord | None = None,
        mode: str | None = None,
        timestamp: float | None = None,
    ) -> ChoiceRecord:
        """Append a choice to the log.

        Parameters
        ----------
        session, attempt
            The session, and the attempt that the choice answers, if any.
        actor, selected
            Who chose, and the name of the feedback or control.
        suggested, text
            The automatic tutor's suggestion, and the text that the learner received.
        mode
            The mode at that time; by default the session's.
        timestamp
            Seconds since the epoch; by default now.
        """
        choice_time = self.clock() if timestamp is None else timestamp
        values = (
            session.id,
            attempt.id if attempt else None,
            choice_time,
            actor,
            selected,
            suggested,
            text,
            mode or session.mode,
        )
        with self._open_write_transaction() as database:
            cursor = database.execute("INSERT INTO choices VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
            # A session that a wizard takes over at any time is not an automatic one.
            database.execute(
                "UPDATE sessions SET mode = ? WHERE id = ? AND mode = 'automatic'", (values[-1], session.id)
            )
        return ChoiceRecord(cursor.lastrowid or 0, *values)

    def list_choices(self, session: SessionRecord) -> list[ChoiceRecord]:
        """Return the choices of `session`, oldest first."""
        rows = self._fetch_rows(
            """SELECT id, session_id, attempt_id, time, who, chosen, suggested, text, mode FROM choices
            WHERE session_id = ? ORDER BY time, id""",
            session.id,
        )
        return [ChoiceRecord(*row) for row in rows]

    def list_daily_counts(self, profile: Profile) -> list[DailyCount]:
        """Return the daily counts of `profile`, sorted by contrast and then by day."""
        rows = self._fetch_rows(
            """SELECT contrast, skill, day, rights, total, language FROM tallies
            WHERE profile_id = ? ORDER BY contrast, day""",
            profile.id,
        )
        return [DailyCount(key, skill, date.fromisoformat(day), *rest) for key, skill, day, *rest in rows]


def write_recording(path: Path, sound: Sound) -> None:
    """Write `sound` as FLAC, resampled to 48 kHz if FLAC cannot hold its sample rate."""
    is_supported = sound.rate <= _MAX_ARBITRARY_FLAC_RATE or sound.rate % 10 == 0
    write_sound(path, sound if is_supported else sound.resample(_FALLBACK_RATE))


def _find_last_error(database: sqlite3.Connection, attempt: AttemptRecord) -> str:
    """Return the contrast of the learner's last error in the same text, or an empty string."""
    row = database.execute(
        """SELECT contrast FROM attempts WHERE profile_id = (SELECT profile_id FROM attempts WHERE id = ?)
        AND take IS NOT NULL AND contrast != '' AND is_right = 0 AND text = ? AND language = ?
        ORDER BY id DESC LIMIT 1""",
        (attempt.id, attempt.text, attempt.language),
    ).fetchone()
    return row[0] if row else ""


def _assign_contrast(database: sqlite3.Connection, attempt_id: int, contrast: str) -> None:
    """Move an attempt from the daily count without a contrast to that of `contrast`."""
    query = "SELECT profile_id, skill, day, language, is_right FROM attempts WHERE id = ?"
    if (row := database.execute(query, (attempt_id,)).fetchone()) is None:
        return
    profile_id, skill, day, language, is_right = row
    # The trigger on `is_right` subtracts it from the old daily count, and then adds it to the new one.
    database.execute("UPDATE attempts SET is_right = NULL WHERE id = ?", (attempt_id,))
    database.execute(
        "INSERT OR IGNORE INTO tallies VALUES (?, ?, ?, ?, 0, 0, ?)",
        (profile_id, contrast, skill, day, language),
    )
    database.execute(
        "UPDATE attempts SET contrast = ?, is_right = ? WHERE id = ?", (contrast, is_right, attempt_id)
    )
    condition = "profile_id = :profile_id AND contrast = '' AND skill = :skill AND day = :day"
    database.execute(
        f"DELETE FROM tallies WHERE {condition} AND NOT EXISTS (SELECT 1 FROM attempts WHERE {condition})",
        {"profile_id": profile_id, "skill": skill, "day": day},
    )


def _find_unused_name(database: sqlite3.Connection, *names: str) -> str:
    """Return the first of `names` that no profile has, or else the last one with a number appended."""
    used_names = {name.casefold() for (name,) in database.execute("SELECT name FROM profiles")}
    candidates = itertools.chain(names, (f"{names[-1]} {number}" for number in itertools.count(2)))
    return next(name for name in candidates if name.casefold() not in used_names)


def _validate_name(database: sqlite3.Connection, name: str, excluded_id: int | None = None) -> str:
    """Return `name` with normalized whitespace, if no profile other than `excluded_id` has it."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise GlassheadError(
            f"A learner's name must have 1 to {MAX_NAME_LENGTH} characters, got {len(name)}."
        )
    others = database.execute("SELECT name FROM profiles WHERE id IS NOT ?", (excluded_id,))
    if name.casefold() in {other.casefold() for (other,) in others}:
        raise GlassheadError(f"There is already a learner called “{name}”.")
    return name
