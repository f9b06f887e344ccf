"""User settings, stored in the data directory."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_text
from glasshead.storage.paths import get_data_directory
from glasshead.storage.permissions import create_private_directory
from glasshead.storage.versioned import FileFormat

_LOCK_TIMEOUT_SECONDS = 10
VERSION = 1


class Settings(BaseModel):
    # What a later release added survives a visit from this one.
    model_config = ConfigDict(extra="allow")

    version: int = VERSION
    microphone: str | None = None
    """A device's name; None is the system's default."""
    speaker: str | None = None
    wizard_speaker: str | None = None
    delay_ms: dict[str, int] = {}
    """Each output device's extra latency, as with Bluetooth. The default device has the empty name."""
    theme: Literal["system", "light", "dark"] = "system"
    remembered: dict[str, str] = {}
    """Window state, such as the last lesson."""


def _get_settings_path() -> Path:
    return get_data_directory() / "settings.json"


def _read_stored_values() -> dict[str, Any] | None:
    """Return the file's JSON object, an empty one if the file is missing, or None if it is corrupt."""
    try:
        stored = json.loads(_get_settings_path().read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError, RecursionError:
        return None
    return stored if isinstance(stored, dict) else None


def _parse_settings(stored: dict[str, Any]) -> Settings:
    """Validate `stored`, leaving out only the invalid values and dictionary entries."""
    try:
        return Settings.model_validate(stored)
    except ValidationError as error:
        valid = dict(stored)
        for detail in error.errors():
            field, *keys = map(str, detail["loc"])
            if keys:
                valid[field] = {key: value for key, value in valid[field].items() if key != keys[0]}
            else:
                del valid[field]
        return Settings.model_validate(valid)


def load_settings() -> Settings:
    """Return the saved settings, with the default for each invalid value."""
    with suppress(OSError):
        return _parse_settings(_read_stored_values() or {})
    return Settings()


def update_settings(change: Callable[[Settings], object]) -> None:
    """Read, change and write the settings under a lock that excludes other threads and processes.

    Fields that `change` leaves alone keep their stored values, even unknown ones. A corrupt file is
    renamed to `settings.corrupt.json`.

    Parameters
    ----------
    change
        Modifies the current settings in place.

    Raises
    ------
    GlassheadError
        If the file is from a newer release, or cannot be read or written.
    """
    path = _get_settings_path()
    try:
        create_private_directory(path.parent)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_TIMEOUT_SECONDS, mode=0o600):
            if (stored := _read_stored_values()) is None:
                path.replace(path.with_suffix(".corrupt.json"))
                stored = {}
            settings = _parse_settings(stored)
            FileFormat("settings", VERSION).check_version(max(settings.version, 1), path)
            before = settings.model_dump()
            change(settings)
            after = settings.model_dump()
            changed = {key: value for key, value in after.items() if value != before.get(key)}
            write_text(path, json.dumps(after | stored | changed, indent=2))
    except OSError as error:
        raise GlassheadError(f"{path} cannot be written: {error.strerror or error}.") from None


def save_settings(settings: Settings) -> None:
    """Replace every field. Use `update_settings` to keep what was changed since `settings` was loaded."""

    def replace_fields(current: Settings) -> None:
        for field, value in settings:
            setattr(current, field, value)

    update_settings(replace_fields)
