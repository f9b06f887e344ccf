"""Recovery copies of recordings that the store could not write, in the system's temporary directory."""

import hashlib
import shutil
import tempfile
from pathlib import Path


def _get_prefix(data_directory: Path, profile_id: int) -> str:
    digest = hashlib.sha256(bytes(data_directory.resolve())).hexdigest()[:8]
    return f"glasshead-takes-{digest}-{profile_id}-"


def create_recovery_directory(data_directory: Path, profile_id: int) -> Path:
    """Create a private temporary directory whose name identifies the store and the profile (0 if unknown)."""
    return Path(tempfile.mkdtemp(prefix=_get_prefix(data_directory, profile_id)))


def delete_recovery_directories(data_directory: Path, profile_id: int) -> None:
    """Delete every directory that `create_recovery_directory` created with the same arguments."""
    for directory in Path(tempfile.gettempdir()).glob(f"{_get_prefix(data_directory, profile_id)}*"):
        shutil.rmtree(directory)
