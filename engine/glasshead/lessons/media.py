"""The binary members of a lesson archive: images, recordings and detectors."""

import hashlib
import zipfile
import zlib
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import MEGABYTE

MAX_MEMBER_MEGABYTES = 20


@contextmanager
def _open_archive(archive: Path) -> Generator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(archive) as zip_file:
            yield zip_file
    except zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError:
        raise GlassheadError(f"{archive} is corrupt, or is not a Glasshead lesson.") from None
    except OSError as error:
        raise GlassheadError(f"{archive} cannot be read: {error.strerror or error}.") from None


def read_member(archive: Path, name: str) -> bytes:
    """Return the bytes of the member `name`. Nothing is extracted to disk, so names cannot traverse paths."""
    try:
        with _open_archive(archive) as zip_file, zip_file.open(name) as member:
            data = member.read(MAX_MEMBER_MEGABYTES * MEGABYTE + 1)
    except KeyError:
        raise GlassheadError(f"{archive} lacks its part “{name}”.") from None
    if len(data) > MAX_MEMBER_MEGABYTES * MEGABYTE:
        raise GlassheadError(f"“{name}” in {archive} is over the limit of {MAX_MEMBER_MEGABYTES} MB.")
    return data


def measure_unpacked_size(archive: Path) -> int:
    """Return the total size in bytes of a lesson file's members. `zipfile` never reads past a stated size."""
    with _open_archive(archive) as zip_file:
        return sum(member.file_size for member in zip_file.infolist())


@dataclass(frozen=True)
class Media:
    name: str
    """Derived from a hash of the content, so equal names imply equal bytes."""
    source: bytes | Path = field(compare=False, repr=False)
    """The bytes, or the path of the archive that contains them."""

    @classmethod
    def from_bytes(cls, data: bytes, suffix: str) -> Media:
        """Return in-memory media named by the SHA-256 of `data` and `suffix`."""
        return cls(hashlib.sha256(data).hexdigest()[:24] + suffix, data)

    def read(self) -> bytes:
        """Return the bytes. They are cached, so they remain available after the archive is replaced."""
        return self._data

    @cached_property
    def _data(self) -> bytes:
        return self.source if isinstance(self.source, bytes) else read_member(self.source, self.name)
