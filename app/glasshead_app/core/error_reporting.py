"""Converts exceptions to one-sentence messages, and logs unexpected ones to `errors.log`."""

import logging
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import override

from glasshead.errors import GlassheadError
from glasshead.storage.paths import get_data_directory
from glasshead.storage.permissions import create_private_directory, restrict_to_owner

_MAX_LOG_BYTES = 1_000_000


def _get_log_path() -> Path:
    return get_data_directory() / "errors.log"


def _append_to_log(record: logging.LogRecord) -> None:
    path = _get_log_path()
    create_private_directory(path.parent)
    if path.exists() and path.stat().st_size > _MAX_LOG_BYTES:
        path.replace(path.with_suffix(".old.log"))
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        restrict_to_owner(path)
        timestamp = datetime.fromtimestamp(record.created).isoformat(timespec="seconds")
        print(f"\n{timestamp} {record.name}: {logging.Formatter().format(record)}", file=file)


class _ErrorLogHandler(logging.Handler):
    """Opens `errors.log` for each record, so that several processes can append to it and rotate it."""

    @override
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # The failure being logged is often that this disk is full.
            _append_to_log(record)


for _package in ("glasshead", "glasshead_app"):
    logging.getLogger(_package).addHandler(_ErrorLogHandler(logging.WARNING))


def to_user_error(error: BaseException) -> GlassheadError:
    """Return `error` as a `GlassheadError`. An unexpected one is logged, and its message names the log file."""
    if isinstance(error, GlassheadError):
        return error
    if isinstance(error, MemoryError):
        return GlassheadError("The computer ran out of memory.")
    if isinstance(error, OSError) and error.filename:
        return GlassheadError(f"{error.filename} cannot be used: {error.strerror}.")
    log = _get_log_path()
    exception_info = (type(error), error, error.__traceback__)
    try:
        # Not through a logger, which would hide whether the log could be written.
        _append_to_log(
            logging.LogRecord(__name__, logging.ERROR, "", 0, "Unexpected error.", (), exception_info)
        )
        details = f"the details are in {log}"
    except OSError as log_error:
        details = f"{log} could not be written ({log_error.strerror})"
    return GlassheadError(f"Glasshead met an unexpected {type(error).__name__}; {details}.")
