"""The progress database: schema, version check, transactions and error messages."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from glasshead.errors import GlassheadError
from glasshead.storage.permissions import create_private_directory, restrict_to_owner
from glasshead.storage.versioned import FileFormat

VERSION = 1
_FORMAT = FileFormat("progress database", VERSION, "rename it to create a new database")
RECORDINGS_DIRECTORY_NAME = "takes"
_LOCK_TIMEOUT_SECONDS = 10

# AUTOINCREMENT prevents the reuse of a deleted profile's id, which another process may still hold.
# The triggers maintain daily counts in `tallies`, so that charts and the schedule never scan `attempts`.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, first_language TEXT NOT NULL, used REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    started REAL NOT NULL, lesson_id TEXT NOT NULL, title TEXT NOT NULL, mode TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    profile_id INTEGER NOT NULL, time REAL NOT NULL, day TEXT NOT NULL, skill TEXT NOT NULL,
    text TEXT NOT NULL, language TEXT NOT NULL, phones TEXT NOT NULL, rival TEXT NOT NULL,
    contrast TEXT NOT NULL, verdict TEXT NOT NULL, is_right INTEGER, score REAL, heard TEXT NOT NULL,
    advice TEXT NOT NULL, details TEXT NOT NULL, take TEXT
);
CREATE TABLE IF NOT EXISTS choices (
    id INTEGER PRIMARY KEY, session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    attempt_id INTEGER, time REAL NOT NULL, who TEXT NOT NULL, chosen TEXT NOT NULL,
    suggested TEXT NOT NULL, text TEXT NOT NULL, mode TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS tallies (
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE, contrast TEXT NOT NULL,
    skill TEXT NOT NULL, day TEXT NOT NULL, rights INTEGER NOT NULL, total INTEGER NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (profile_id, contrast, day, skill)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS sessions_by_profile ON sessions (profile_id);
CREATE INDEX IF NOT EXISTS attempts_by_session ON attempts (session_id);
CREATE INDEX IF NOT EXISTS takes_by_contrast ON attempts (profile_id, contrast) WHERE take IS NOT NULL;
CREATE INDEX IF NOT EXISTS choices_by_session ON choices (session_id);
CREATE TRIGGER IF NOT EXISTS count_attempt AFTER INSERT ON attempts BEGIN
    INSERT INTO tallies
    VALUES (
        new.profile_id, new.contrast, new.skill, new.day, new.is_right IS 1, new.is_right NOT NULL,
        new.language
    )
    ON CONFLICT (profile_id, contrast, day, skill)
    DO UPDATE SET rights = rights + excluded.rights, total = total + excluded.total;
END;
CREATE TRIGGER IF NOT EXISTS recount_attempt AFTER UPDATE OF is_right ON attempts BEGIN
    UPDATE tallies SET rights = rights + (new.is_right IS 1) - (old.is_right IS 1),
        total = total + (new.is_right NOT NULL) - (old.is_right NOT NULL)
    WHERE (profile_id, contrast, day, skill) = (new.profile_id, new.contrast, new.day, new.skill);
END;
PRAGMA user_version = {VERSION};
COMMIT;
"""

# Created on the first write to it, so that a read-only version 1 database needs no migration.
PREFERENCES_SCHEMA = """
CREATE TABLE IF NOT EXISTS preferences (
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (profile_id, name)
) WITHOUT ROWID
"""

_ERROR_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another process has locked it",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "its directory is full or cannot be written",
    sqlite3.SQLITE_CORRUPT: "it is corrupt; rename it to create a new database",
    sqlite3.SQLITE_NOTADB: "it is corrupt; rename it to create a new database",
    sqlite3.SQLITE_CONSTRAINT: "this learner has been deleted",
}


class ProfileDeletedError(GlassheadError):
    """A write refers to a deleted profile, so retrying it cannot succeed."""


def _is_missing_or_empty(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def _create_database(path: Path) -> None:
    """The lock distinguishes a file that another process is creating from one that was truncated."""
    create_private_directory(path.parent)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_TIMEOUT_SECONDS, mode=0o600):
        if not _is_missing_or_empty(path):
            return
        if path.exists() and any(path.with_name(RECORDINGS_DIRECTORY_NAME).glob("*/*.flac")):
            raise GlassheadError(
                f"{path} is corrupt: it is empty although recordings exist. "
                "Restore it from a backup, or rename it to create a new database."
            )
        path.touch(0o600)
        try:
            with closing(
                sqlite3.connect(path, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None)
            ) as database:
                database.executescript(_SCHEMA)
        except sqlite3.DatabaseError:
            if _is_missing_or_empty(path):
                path.unlink(missing_ok=True)
            raise


@contextmanager
def open_transaction(path: Path, *, write: bool = False) -> Generator[sqlite3.Connection]:
    """Open a transaction on a new connection. Safe on any thread and in concurrent processes.

    The database uses the rollback journal: unlike WAL, it is readable on a full disk and on a network share.

    Parameters
    ----------
    path
        The database file, created if it is missing.
    write
        Whether to take the write lock immediately.

    Raises
    ------
    GlassheadError
        If the file is corrupt, locked, from a newer release, or cannot be read or written.
    """
    try:
        if _is_missing_or_empty(path):
            _create_database(path)
        restrict_to_owner(path)
        restrict_to_owner(path.with_name(RECORDINGS_DIRECTORY_NAME))
        with closing(sqlite3.connect(path, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA secure_delete = ON")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version == 0:
                database.executescript(_SCHEMA)
            else:
                _FORMAT.check_version(version, path)
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield database
            database.execute("COMMIT")
    except (sqlite3.DatabaseError, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = _ERROR_CAUSES.get(code, getattr(error, "strerror", None) or error)
        error_type = ProfileDeletedError if code == sqlite3.SQLITE_CONSTRAINT else GlassheadError
        raise error_type(f"Progress cannot be {'saved' if write else 'read'} in {path}: {cause}.") from None
