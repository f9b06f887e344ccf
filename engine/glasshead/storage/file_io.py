"""Size-limited reading and atomic writing."""

import os
import uuid
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from glasshead.errors import GlassheadError

MEGABYTE = 1_000_000

_read_paths: dict[tuple[int, int], Path] = {}
"""The files that this process has read, by device and inode."""


def check_file(path: Path, *, max_megabytes: float) -> None:
    """Check that `path` is a readable input, and register it with `register_input`.

    Raises
    ------
    GlassheadError
        If `path` is missing, a directory, empty, or larger than `max_megabytes`.
    """
    if not path.is_file():
        raise GlassheadError(
            f"{path} is a directory, not a file." if path.is_dir() else f"{path} does not exist."
        )
    register_input(path)
    size = path.stat().st_size
    if size == 0:
        raise GlassheadError(f"{path} is empty.")
    if size > max_megabytes * MEGABYTE:
        raise GlassheadError(f"{path} is {size / MEGABYTE:.0f} MB; the limit is {max_megabytes:g} MB.")


def register_input(path: Path) -> None:
    """Record `path` as an input that no output may replace. `check_file` does so for every file it checks."""
    with suppress(OSError):
        status = path.stat()
        _read_paths[status.st_dev, status.st_ino] = path.absolute()


def was_read(path: Path) -> bool:
    """Return whether the file at `path`, under any name, is a registered input of this process."""
    try:
        status = path.stat()
        return path.samefile(_read_paths[status.st_dev, status.st_ino])
    except OSError, KeyError:
        return False


def read_text(path: Path, *, max_megabytes: float = 20) -> str:
    """Return the content of the UTF-8 file `path`, without a byte-order mark.

    Raises
    ------
    GlassheadError
        If `check_file` rejects it, or it is unreadable or not UTF-8.
    """
    check_file(path, max_megabytes=max_megabytes)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise GlassheadError(f"{path} is not UTF-8 text; save it again as UTF-8.") from None
    except OSError as error:
        raise GlassheadError(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def write_atomically(path: Path) -> Generator[Path]:
    """Yield a temporary path with the same suffix, which replaces `path` if the block succeeds.

    Missing parent directories are created, and the file is flushed to disk before the rename.

    Raises
    ------
    GlassheadError
        If writing fails. `path` is then unchanged.
    """
    temporary_path = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary_path
        with temporary_path.open("rb+") as file:
            os.fsync(file.fileno())
        temporary_path.replace(path)
    except OSError as error:
        raise GlassheadError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def write_text(path: Path, text: str) -> None:
    """Write `text` to `path` atomically, as UTF-8 and without newline translation.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text, encoding="utf-8", newline="")
