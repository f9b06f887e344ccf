"""Stores an inversion model's named arrays as safetensors, which cannot contain code."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from glasshead.storage.file_io import write_atomically
from glasshead.storage.versioned import FileFormat

_FORMAT = FileFormat("inversion model", 1, "train it again", max_megabytes=200)


def save_model(path: Path, coils: tuple[str, ...], arrays: dict[str, NDArray[Any]]) -> None:
    """Write `coils` and `arrays` to `path` atomically, with a version and a checksum."""
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    metadata = {
        "version": str(_FORMAT.version),
        "coils": " ".join(coils),
        "checksum": _compute_checksum(coils, arrays),
    }
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(save(arrays, metadata))


def load_model(path: Path) -> tuple[tuple[str, ...], dict[str, NDArray[Any]]]:
    """Return the coils and arrays in `path`. Raises `GlassheadError` if it is missing, corrupt or newer."""
    with _FORMAT.open_safetensors(path) as (metadata, arrays):
        coils = tuple(metadata["coils"].split())
        if metadata["checksum"] != _compute_checksum(coils, arrays):
            raise ValueError("checksum mismatch")
        return coils, arrays


def _compute_checksum(coils: tuple[str, ...], arrays: dict[str, NDArray[Any]]) -> str:
    checksum = zlib.crc32(
        repr((coils, sorted((name, array.shape) for name, array in arrays.items()))).encode()
    )
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].tobytes(), checksum)
    return str(checksum)
