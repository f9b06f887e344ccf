"""The one reader of versioned files: it checks the version, and reports a corrupt file by name."""

import json
import zipfile
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import check_file, read_text

type Arrays = dict[str, NDArray[Any]]

_DECODING_ERRORS = (
    AttributeError,
    EOFError,
    LookupError,
    MemoryError,
    OSError,
    RecursionError,
    TypeError,
    ValueError,
    zipfile.BadZipFile,
)


@dataclass(frozen=True)
class FileFormat:
    """A stored format.

    Each `open_*` method is a context manager. Decode the content inside its block, so that a missing key or
    a wrong shape is reported as a corrupt file.

    Attributes
    ----------
    name
        What messages call the format, such as "speaker".
    version
        The version that this release writes. It reads every version from 1 to this one.
    remedy
        What the user can do about a corrupt file, such as "train it again".
    max_megabytes
        The size limit of a file.
    """

    name: str
    version: int
    remedy: str = "restore it from a backup"
    max_megabytes: float = 20

    def check_version(self, stored_version: object, source: Path | str) -> int:
        """Return `stored_version` as an integer, if this release reads that version.

        Parameters
        ----------
        stored_version
            The version that the file states, as a number or as text.
        source
            The file's path or description, for the message.

        Raises
        ------
        GlassheadError
            If `stored_version` is newer than `version`, or is not a positive integer.
        """
        text = str(stored_version).strip()
        if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
            raise GlassheadError(
                f"{source} must state {self.name} format version {self.version}, got “{text[:20]}”."
            )
        if int(text) > self.version:
            raise GlassheadError(
                f"{source} was written by a newer Glasshead ({self.name} format version {text}); "
                f"this one reads up to version {self.version}, so update it."
            )
        return int(text)

    @contextmanager
    def report_corruption(self, source: Path | str, *error_types: type[Exception]) -> Generator[None]:
        """Convert the block's decoding errors, and `error_types`, to a `GlassheadError` that names `source`."""
        try:
            yield
        except (*_DECODING_ERRORS, *error_types):
            raise GlassheadError(
                f"{source} is corrupt, or is not a Glasshead {self.name} file; {self.remedy}."
            ) from None

    @contextmanager
    def open_json(self, path: Path) -> Generator[dict[str, Any]]:
        """Yield the JSON object in `path`, after checking its key `version`.

        Raises
        ------
        GlassheadError
            If the file is missing, too large, corrupt or newer.
        """
        with self.report_corruption(path):
            content = json.loads(read_text(path, max_megabytes=self.max_megabytes))
            self.check_version(content["version"], path)
            yield content

    @contextmanager
    def open_npz(self, path: Path, *, version_key: str = "version") -> Generator[Any]:
        """Yield the NumPy archive in `path`, without pickles, after checking its array `version_key`.

        Raises
        ------
        GlassheadError
            If the file is missing, too large, corrupt or newer.
        """
        check_file(path, max_megabytes=self.max_megabytes)
        with self.report_corruption(path), np.load(path, allow_pickle=False) as arrays:
            self.check_version(arrays[version_key], path)
            yield arrays

    @contextmanager
    def open_safetensors(
        self, path: Path, *, json_key: str | None = None
    ) -> Generator[tuple[dict[str, Any], Arrays]]:
        """Yield the metadata and the arrays, in stored order, after checking the metadata's `version`.

        Parameters
        ----------
        path
            A safetensors file.
        json_key
            The header entry that holds the metadata as JSON. By default the header itself is the metadata.

        Raises
        ------
        GlassheadError
            If the file is missing, too large, corrupt or newer.
        """
        from safetensors import SafetensorError, safe_open

        check_file(path, max_megabytes=self.max_megabytes)
        with self.report_corruption(path, SafetensorError):
            with safe_open(path, "numpy") as file:
                metadata = json.loads(file.metadata()[json_key]) if json_key else file.metadata()
                self.check_version(metadata["version"], path)
                arrays = {name: file.get_tensor(name) for name in file.offset_keys()}
            yield metadata, arrays
