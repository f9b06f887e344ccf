"""The mapping file, which assigns channels to coils and states the axes and units."""

import json
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import COILS
from glasshead.errors import GlassheadError
from glasshead.phones import DEFAULT_LANGUAGE, get_language
from glasshead.recordings.sidecar import read_sidecar_origin
from glasshead.storage.file_io import read_text, write_text
from glasshead.storage.tables import parse_number
from glasshead.storage.versioned import FileFormat

MAPPING_FILE = "mapping.toml"
REFERENCES = {"H1": "nose", "H2": "left ear", "H3": "right ear", "H4": "upper incisors"}
ROLES = COILS | REFERENCES
UNITS = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "0.1 mm": 0.1, "0.01 mm": 0.01, "µm": 0.001}
DIRECTIONS = ("x", "-x", "y", "-y", "z", "-z")
RATES = (5, 5000)
MAX_BITE_ANGLE = 60
_PATH_SETTINGS = ("palate", "bite_plate")
_VERSION = 1
_SETTING_KEYS = (
    "forward", "up", "left", "units", "rate", "palate", "palate_channel", "tier", "language",
    "bite_angle", "bite_plate", "bite_front", "bite_back",
)  # fmt: skip
"""The keys of the file format. `Mapping` has a field of each name."""
_CONVENTIONAL_NAMES = {
    "L1": "mr rc", "L2": "ul upperlip", "L3": "ll lowerlip", "L4": "ml lc", "J1": "jaw li mni",
    "T1": "tt", "T2": "tb", "T3": "td tr", "V1": "v velum",
}  # fmt: skip


class MappingNeededError(GlassheadError):
    """No mapping assigns the file's channels, or the mapping names channels that the file lacks."""


@dataclass(frozen=True)
class CoordinateFrame:
    """The file's axes that point forward and up, and its unit. `left` defaults to a right-handed system."""

    forward: str = "x"
    up: str = "z"
    units: str = "mm"
    left: str | None = None

    def __post_init__(self) -> None:
        axes = [direction[-1] for direction in (self.forward, self.up, self.left) if direction]
        if len(set(axes)) < len(axes):
            raise GlassheadError(f"forward, up and left must be different axes, got {', '.join(axes)}.")

    def convert_positions(self, positions: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return `positions`, shape (..., 3), in mm with x forward, y left and z up."""
        forward, up = _get_unit_vector(self.forward), _get_unit_vector(self.up)
        rows = np.array([forward, _get_unit_vector(self.left) if self.left else np.cross(up, forward), up])
        return positions[..., np.abs(rows).argmax(axis=1)] * (rows.sum(axis=1) * UNITS[self.units]) + 0.0


def _get_unit_vector(direction: str) -> NDArray[np.floating]:
    return np.eye(3)["xyz".index(direction[-1])] * (-1 if direction[0] == "-" else 1)


@dataclass(frozen=True)
class Mapping:
    """The content of a mapping file. A field that is None takes the default of the coil file's format."""

    channels: dict[str, str] = field(default_factory=dict)
    """Each coil's or reference's channel, by name or by number."""
    forward: str | None = None
    up: str | None = None
    left: str | None = None
    units: str | None = None
    rate: float | None = None
    """For files that do not state theirs."""
    palate: Path | None = None
    palate_channel: str | None = None
    tier: str | None = None
    language: str = DEFAULT_LANGUAGE
    bite_angle: float | None = None
    """Degrees by which the bite plane rises towards the front."""
    bite_plate: Path | None = None
    """A sweep in which the channels `bite_front` and `bite_back` lie on the bite plane."""
    bite_front: str | None = None
    bite_back: str | None = None

    def adapt_to_channels(self, channels: Sequence[str]) -> Mapping:
        """Return only the label settings if `channels` are those of an exported CSV, which is already converted."""
        is_exported = set(channels) <= COILS.keys() and not set(
            map(_normalize_name, self.channels.values())
        ) <= set(map(_normalize_name, channels))
        return Mapping(tier=self.tier, language=self.language) if is_exported else self

    def resolve_for_file(self, path: Path, channels: Sequence[str]) -> Mapping:
        """Return what applies to the coil file `path`. One with a sidecar states its own units and axes."""
        mapping = self.adapt_to_channels(channels)
        if read_sidecar_origin(path) is None:
            return mapping
        return replace(
            mapping, forward=None, up=None, left=None, units=None, bite_angle=None, bite_plate=None
        )

    def resolve_frame(self, default: CoordinateFrame) -> CoordinateFrame:
        """Return the stated axes and unit, completed from `default`."""
        return CoordinateFrame(
            self.forward or default.forward, self.up or default.up, self.units or default.units, self.left
        )


def find_channel_index(requested: str, channels: Sequence[str], path: Path) -> int:
    """Return the index in `channels` of the name or number `requested`, or raise `MappingNeededError`."""
    requested = str(requested).strip()
    for index, name in enumerate(channels):
        if _normalize_name(name) == _normalize_name(requested):
            return index
    if number := re.fullmatch(r"(?:ch|channel|sensor)?0*(\d+)", _normalize_name(requested)):
        for index, name in enumerate(channels):
            if re.fullmatch(rf"(ch|sensor){number[1]}", _normalize_name(name)):
                return index
    raise MappingNeededError(f"{path} has no channel “{requested}”, only {', '.join(channels)}.")


def _normalize_name(name: str) -> str:
    return re.sub(r"[\s_]", "", str(name).lower())


def match_channels_by_name(channels: Sequence[str]) -> dict[str, str]:
    """Return the channel of each role that `channels` names by Wang's or a conventional abbreviation."""
    channels_by_name = {_normalize_name(channel): channel for channel in channels}
    if not channels_by_name.keys() & {"td", "tr"}:
        channels_by_name.pop(
            "tb", None
        )  # Without TD or TR, TB is ambiguous between tongue body and tongue back.
    channels_by_role = {}
    for role in ROLES:
        aliases = [role.lower(), *_CONVENTIONAL_NAMES.get(role, "").split()]
        if channel := next((channels_by_name[name] for name in aliases if name in channels_by_name), None):
            channels_by_role[role] = channel
    return channels_by_role


def find_mapping(recording: Path, root_directory: Path | None = None) -> Mapping | None:
    """Read `STEM.mapping.toml` of `recording`, else the nearest `mapping.toml` up to `root_directory`, if any."""
    directories = [
        recording.parent,
        *(
            ancestor
            for ancestor in recording.parent.parents
            if root_directory and ancestor.is_relative_to(root_directory)
        ),
    ]
    candidates = [
        recording.with_suffix(f".{MAPPING_FILE}"),
        *(directory / MAPPING_FILE for directory in directories),
    ]
    return next((read_mapping(candidate) for candidate in candidates if candidate.is_file()), None)


def read_mapping(path: Path | str) -> Mapping:
    """Read the mapping file `path`. Keys are case-insensitive.

    Raises
    ------
    GlassheadError
        If the file is not TOML, is newer, or has an unknown key or an invalid value.
    """
    path = Path(path)
    try:
        content = {
            key.lower(): value for key, value in tomllib.loads(read_text(path, max_megabytes=0.1)).items()
        }
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GlassheadError(f"{path} is not TOML (text needs quotation marks): {error}.") from None
    FileFormat("mapping", _VERSION).check_version(content.pop("version", _VERSION), path)
    coils = content.pop("coils", {})
    if not isinstance(coils, dict):
        raise GlassheadError(f"{path} should list the coils under a line [coils], as in T1 = 9.")
    # A setting typed below [coils], or a coil above it, means the same.
    entries = content | {key.lower(): value for key, value in coils.items()}
    channels = {role: str(entries.pop(role.lower())) for role in ROLES if role.lower() in entries}
    try:
        mapping = Mapping(
            channels, **{key: _parse_setting(key, value, path.parent) for key, value in entries.items()}
        )
        if mapping.forward and mapping.up:
            mapping.resolve_frame(CoordinateFrame())
        if mapping.bite_plate and (mapping.bite_angle or not (mapping.bite_front and mapping.bite_back)):
            raise GlassheadError("bite_plate needs the channels bite_front and bite_back, and no bite_angle.")
    except GlassheadError as error:
        raise GlassheadError(f"{path}: {error}") from None
    return mapping


def _parse_setting(key: str, value: Any, directory: Path) -> Any:
    settings = _SETTING_KEYS
    if key not in settings:
        raise GlassheadError(
            f"“{key}” is neither a coil ({', '.join(ROLES)}) nor a setting ({', '.join(settings)})."
        )
    text = str(value).strip()
    if key in ("forward", "up", "left", "units"):
        choices = UNITS if key == "units" else DIRECTIONS
        normalized = (
            _normalize_name(text).replace("−", "-").replace("um", "µm").replace("μ", "µ").removeprefix("+")
        )
        if match := next((choice for choice in choices if _normalize_name(choice) == normalized), None):
            return match
        raise GlassheadError(f"{key} must be one of {', '.join(choices)}, not “{text}”.")
    if key == "rate":
        if not re.fullmatch(r"\d+(\.\d+)?", text) or not RATES[0] <= float(text) <= RATES[1]:
            raise GlassheadError(f"rate must be {RATES[0]} to {RATES[1]} frames a second, not “{text}”.")
        return float(text)
    if key == "bite_angle":
        with suppress(ValueError):
            if abs(angle := parse_number(text.removesuffix("°"))) <= MAX_BITE_ANGLE:
                return angle
        raise GlassheadError(
            f"bite_angle must be -{MAX_BITE_ANGLE} to {MAX_BITE_ANGLE} degrees, got “{text}”."
        )
    if key == "language":
        return get_language(text).code
    return directory / text if key in _PATH_SETTINGS else text


def write_mapping(path: Path | str, mapping: Mapping) -> None:
    """Write `mapping` to `path` atomically, with paths relative to its directory where possible."""
    path = Path(path)
    settings = {key: value for key in _SETTING_KEYS if (value := getattr(mapping, key))}
    for key in settings.keys() & _PATH_SETTINGS:
        target, directory = settings[key].absolute(), path.parent.absolute()
        settings[key] = (
            target.relative_to(directory) if target.is_relative_to(directory) else target
        ).as_posix()

    def format_entry(key: str, value: object) -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}"

    lines = [
        format_entry("version", _VERSION),
        *(format_entry(*setting) for setting in settings.items()),
        "",
        "[coils]",
    ]
    lines += [f"{format_entry(role, channel)}  # {ROLES[role]}" for role, channel in mapping.channels.items()]
    write_text(path, "\n".join(lines) + "\n")
