"""The directories of built-in assets, downloaded models and user data."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the assets inside the package; a checkout keeps them at its root.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"


def get_data_directory() -> Path:
    """Return the directory of recordings, progress, lessons, settings and logs: `GLASSHEAD_DATA`, if set."""
    return Path(os.environ.get("GLASSHEAD_DATA") or platformdirs.user_data_dir("glasshead", appauthor=False))


def get_models_directory() -> Path:
    """Return the directory of downloaded models: `GLASSHEAD_MODELS`, if set."""
    override = os.environ.get("GLASSHEAD_MODELS")
    return (
        Path(override) if override else platformdirs.user_cache_path("glasshead", appauthor=False) / "models"
    )
