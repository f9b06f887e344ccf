"""Describes a coil, label, sound or palate file without needing a mapping."""

from pathlib import Path
from typing import Any

import numpy as np

from glasshead.audio.files import SOUND_SUFFIXES, count_sound_frames
from glasshead.errors import GlassheadError
from glasshead.recordings.cleaning import ChannelQuality, clean_track, find_runs
from glasshead.recordings.conversion import convert_channel, get_sample_rate
from glasshead.recordings.formats import NotCoilsError, read_sweep
from glasshead.recordings.labels import LABEL_SUFFIXES, read_labels
from glasshead.recordings.mapping import Mapping, find_channel_index, find_mapping, match_channels_by_name
from glasshead.recordings.palate import read_points
from glasshead.recordings.sidecar import read_origin
from glasshead.recordings.sweep import Sweep

type FileInfo = dict[str, Any]


def inspect_file(path: Path | str) -> FileInfo:
    """Return the properties of the file `path` as JSON values; always `file`, `format`, `frames` and `rate`.

    Raises
    ------
    GlassheadError
        If the file is unreadable or of an unknown format.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in LABEL_SUFFIXES:
        info = _inspect_labels(path)
    elif suffix in SOUND_SUFFIXES:
        frame_count, rate = count_sound_frames(path)
        info = {
            "format": "sound",
            "frames": frame_count,
            "rate": rate,
            "duration": frame_count / rate,
        }
    else:
        try:
            info = _inspect_sweep(path, read_sweep(path))
        except NotCoilsError as format_error:
            try:
                info = {"format": "trace of points", "points": len(read_points(path))}
            except GlassheadError:
                raise format_error from None
    return {"file": str(path), "format": "", "frames": None, "rate": None} | info


def compute_channel_quality(sweep: Sweep, mapping: Mapping) -> list[ChannelQuality]:
    """Return the quality of every channel of `sweep`, with the units and rate of `mapping`."""
    tracks = (convert_channel(sweep, mapping, column) for column in range(len(sweep.channels)))
    rate, allow_static = get_sample_rate(sweep, mapping), sweep.format == "CSV"
    return [clean_track(track, rate, sweep.start, allow_static=allow_static)[1] for track in tracks]


def _inspect_sweep(path: Path, sweep: Sweep) -> FileInfo:
    mapping = (find_mapping(path) or Mapping()).resolve_for_file(path, sweep.channels)
    rate = get_sample_rate(sweep, mapping)
    channels_by_role = mapping.channels or match_channels_by_name(sweep.channels)
    roles = {
        find_channel_index(channel, sweep.channels, path): role for role, channel in channels_by_role.items()
    }
    is_missing = np.isnan(sweep.positions[..., 0])
    channels = [
        {
            "name": name,
            "coil": roles.get(index),
            "missing_frames": int(is_missing[:, index].sum()),
            "dropouts": len(find_runs(is_missing[:, index])),
            "health": quality.summary or "good",
        }
        | {
            "dead": quality.dead,
            "outliers": quality.outliers,
            "filled": quality.filled,
            "gaps": quality.gaps,
            "drift": quality.drift,
        }
        for index, (name, quality) in enumerate(
            zip(sweep.channels, compute_channel_quality(sweep, mapping), strict=True)
        )
    ]
    notes = [f"The mapping gives the rate as {rate:g} Hz."] if rate != sweep.rate else list(sweep.warnings)
    if not roles:
        notes.append("No mapping says which channel is which coil.")
    return {
        "format": sweep.format,
        "origin": read_origin(path).value,
        "frames": len(is_missing),
        "rate": round(float(rate), 3),
        "duration": round(len(is_missing) / rate, 4),
        "dropouts": sum(
            len(find_runs(is_missing[:, index]))
            for index, channel in enumerate(channels)
            if not channel["dead"]
        ),
        "channels": channels,
        "notes": notes,
    }


def _inspect_labels(path: Path) -> FileInfo:
    labels = read_labels(path)
    tiers = [
        {"name": tier.name, "labels": sum(bool(item.label) for item in tier.intervals)}
        for tier in labels.tiers
    ]
    return {
        "format": "TextGrid"
        if path.suffix.lower() == ".textgrid"
        else "timed labels"
        if tiers
        else "transcript",
        "duration": labels.end,
        "tiers": tiers,
        "alphabet": labels.alphabet or None,
        "phones": " ".join(item.phone.ipa for item in labels.phones),
        "text": labels.text,
        "notes": labels.warnings,
    }
