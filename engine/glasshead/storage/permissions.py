"""Keeps learners' data private to the operating system account, whatever the umask."""

import stat
from contextlib import suppress
from pathlib import Path


def restrict_to_owner(path: Path) -> None:
    """Remove all group and other permissions from the file or directory `path`.

    Does nothing if `path` is missing or its file system has no POSIX permissions.
    """
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)


def create_private_directory(directory: Path) -> None:
    """Create `directory`, if missing, for its owner only. On Windows, mode 0o700 sets the equivalent ACL.

    An existing directory keeps its permissions, because the user may have chosen it for other files too.

    Raises
    ------
    OSError
        If it cannot be created.
    """
    directory.mkdir(0o700, parents=True, exist_ok=True)
