"""The learner's key bindings, and the wizard's, which can be changed but never conflict."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_text
from glasshead.storage.paths import ASSETS, get_data_directory
from glasshead.storage.versioned import FileFormat

VERSION = 1


@cache
def _load_defaults() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "tutoring" / "keys.toml").read_text("utf-8"))


def load_learner_keys() -> dict[str, str]:
    """Return the key of each of the learner's actions, in `QKeySequence` notation."""
    return _load_defaults()["learner"]


def load_unsupervised_keys() -> dict[str, str]:
    """Return the learner's keys that are active only without a wizard panel, which may bind the same keys."""
    return _load_defaults()["unsupervised"]


def _normalize_key(key: str) -> frozenset[str]:
    return frozenset(key.casefold().replace(" ", "").split("+"))


def _get_path() -> Path:
    return get_data_directory() / "wizard-keys.json"


class WizardKeys:
    def __init__(self) -> None:
        self.bindings: dict[str, str] = dict(_load_defaults()["wizard"])
        """Each action's key; empty if it has none."""

    @classmethod
    def load(cls) -> WizardKeys:
        """Return the default bindings with the user's changes applied.

        Raises
        ------
        GlassheadError
            If `wizard-keys.json` is corrupt, has a newer version, or binds a key twice.
        """
        keys = cls()
        if not _get_path().exists():
            return keys
        key_format = FileFormat("wizard keys", VERSION, "the default keys are in use", max_megabytes=1)
        with key_format.open_json(_get_path()) as stored:
            bindings = keys.bindings | {
                name: str(key) for name, key in stored["keys"].items() if name in keys.bindings
            }
        keys.bindings = dict.fromkeys(bindings, "")
        for name, key in bindings.items():
            keys.bind(name, key)
        return keys

    def save(self) -> None:
        """Write the bindings that differ from the defaults to `wizard-keys.json`."""
        changed = {
            name: key for name, key in self.bindings.items() if key != _load_defaults()["wizard"][name]
        }
        write_text(_get_path(), json.dumps({"version": VERSION, "keys": changed}, indent=2))

    def bind(self, name: str, key: str, titles: dict[str, str] | None = None) -> None:
        """Bind the action `name` to `key`; an empty `key` unbinds it.

        Raises
        ------
        GlassheadError
            If `key` is reserved or already bound. The message names the other action by its entry in `titles`.
        """
        normalized = _normalize_key(key)
        if key and normalized in map(_normalize_key, _load_defaults()["navigation"]):
            raise GlassheadError(f"{key} is needed for moving through the learner's window.")
        for action, bound_key in load_learner_keys().items():
            if _normalize_key(bound_key) == normalized:
                raise GlassheadError(f"{key} is the learner's key for “{action.replace('-', ' ')}”.")
        for other, bound_key in self.bindings.items():
            if bound_key and other != name and _normalize_key(bound_key) == normalized:
                raise GlassheadError(f"{key} is already the key for “{(titles or {}).get(other, other)}”.")
        self.bindings[name] = key
