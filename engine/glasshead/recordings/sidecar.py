"""The JSON file beside a coil CSV that records its origin, units and axes."""

import json
from pathlib import Path

from glasshead.coils.trajectory import Origin
from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_text
from glasshead.storage.versioned import FileFormat

SIDECAR_SUFFIX = ".glasshead.json"
_FORMAT = FileFormat("coil sidecar", 1, "write the coil file again", max_megabytes=0.1)
_CONVENTIONS = {
    "version": _FORMAT.version,
    "units": "mm",
    "time_units": "s",
    "forward": "x",
    "left": "y",
    "up": "z",
}


def get_sidecar_path(path: Path) -> Path:
    """Return the path of the sidecar of the coil file `path`, whether or not it exists."""
    return path.with_name(path.name + SIDECAR_SUFFIX)


def write_sidecar(path: Path, origin: Origin) -> None:
    """Record that the coil file `path` has this `origin`, and Glasshead's units and axes."""
    write_text(get_sidecar_path(path), json.dumps(_CONVENTIONS | {"origin": origin.value}, indent=1) + "\n")


def read_sidecar_origin(path: Path) -> Origin | None:
    """Return the origin that the sidecar of the coil file `path` states, or None if it has no sidecar.

    Raises
    ------
    GlassheadError
        If the sidecar is corrupt, or states another version, unit or axis.
    """
    sidecar_path = get_sidecar_path(path)
    if not sidecar_path.exists():
        return None
    with _FORMAT.open_json(sidecar_path) as metadata:
        for key, expected in _CONVENTIONS.items():
            if metadata[key] != expected:
                raise GlassheadError(f"{sidecar_path} has {key} {metadata[key]!r}; expected {expected!r}.")
        return Origin(metadata["origin"])


def read_origin(path: Path) -> Origin:
    """Return the origin of the coil file `path`: its sidecar's, else one in its name, else measured."""
    named = (origin for origin in Origin if origin.value in path.stem.lower())
    return read_sidecar_origin(path) or next(named, Origin.MEASURED)
