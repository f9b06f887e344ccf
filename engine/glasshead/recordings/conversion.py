"""Converts a sweep's channels to Wang's coils: axes, cleaning, head correction and the second lip corner."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import COILS, Trajectory
from glasshead.errors import GlassheadError
from glasshead.recordings.cleaning import ChannelQuality, clean_track
from glasshead.recordings.geometry import correct_head_motion, find_layout_warnings, mirror_lip_corner
from glasshead.recordings.mapping import (
    MAPPING_FILE,
    REFERENCES,
    Mapping,
    MappingNeededError,
    find_channel_index,
    match_channels_by_name,
)
from glasshead.recordings.sidecar import read_origin
from glasshead.recordings.sweep import Sweep

_BLOCK_FRAMES = 20_000
"""The block size of head correction, which bounds its temporary memory."""


@dataclass
class Converter:
    """Converts the sweeps of one session. The first sweep defines the head position for all of them."""

    head: dict[str, NDArray[np.floating]] = field(default_factory=dict)

    def convert(
        self, sweep: Sweep, mapping: Mapping, path: Path
    ) -> tuple[Trajectory, dict[str, ChannelQuality], list[str]]:
        """Return the cleaned trajectory of `sweep`, each mapped role's quality, and warnings.

        Raises
        ------
        GlassheadError
            If `mapping` assigns no live channel of the file `path` to a coil, or one channel to two.
        """
        roles = mapping.channels or match_channels_by_name(sweep.channels)
        if not roles.keys() & COILS.keys():
            raise MappingNeededError(
                f"{path} does not say which channel is which coil; put a {MAPPING_FILE} beside it, "
                "which glasshead lab can write for you."
            )
        warnings = list(() if mapping.rate and sweep.rate_is_assumed else sweep.warnings)
        if not mapping.channels and (
            renamed := [f"{name} as {role}" for role, name in roles.items() if name.upper() != role]
        ):
            warnings.append(f"By their names, the channels are taken so: {', '.join(renamed)}.")
        columns = [find_channel_index(channel, sweep.channels, path) for channel in roles.values()]
        if duplicates := [
            role for role, column in zip(roles, columns, strict=True) if columns.count(column) > 1
        ]:
            raise GlassheadError(
                f"The mapping gives {duplicates[0]} and {duplicates[1]} the same channel of {path}."
            )
        tracks, qualities = self.clean_channels(sweep, mapping, dict(zip(roles, columns, strict=True)))
        if reference_roles := [role for role in tracks if role in REFERENCES]:
            warnings.append(f"Head motion is removed with {', '.join(reference_roles)}.")
        warnings += [f"{role}: {quality.summary}." for role, quality in qualities.items() if quality.summary]
        warnings += _add_mirrored_corner(tracks)
        coils = tuple(coil for coil in COILS if coil in tracks and np.isfinite(tracks[coil]).any())
        if not coils:
            cause = next((quality.dead for quality in qualities.values() if quality.dead), "no data")
            raise MappingNeededError(f"Every mapped coil of {path} is dead: {cause}.")
        warnings += find_layout_warnings({coil: np.nanmedian(tracks[coil], axis=0) for coil in coils})
        positions = np.stack([tracks[coil] for coil in coils], axis=1)
        return (
            Trajectory(coils, positions, get_sample_rate(sweep, mapping), read_origin(path), sweep.start),
            qualities,
            warnings,
        )

    def clean_channels(
        self, sweep: Sweep, mapping: Mapping, columns: dict[str, int], *, allow_static: bool = False
    ) -> tuple[dict[str, NDArray[np.floating]], dict[str, ChannelQuality]]:
        """Return the live tracks of `columns` by role, head-corrected and in mm, and each role's quality."""
        rate = get_sample_rate(sweep, mapping)
        tracks = {role: convert_channel(sweep, mapping, column) for role, column in columns.items()}
        qualities = {}
        for role in (role for role in columns if role in REFERENCES):
            tracks[role], quality = clean_track(tracks[role], rate, sweep.start, allow_static=True)
            qualities[role] = replace(quality, drift=0)  # A reference's drift is head motion.
        if live_references := [role for role, quality in qualities.items() if not quality.dead]:
            references = np.stack([tracks[role] for role in live_references], axis=1)
            complete_frames = references[np.isfinite(references).all(axis=(1, 2))]
            if len(complete_frames) and not self.head.keys() >= set(live_references):
                # A single frame, because averaging rotated positions is not a rigid transform.
                median_index = (
                    np.abs(complete_frames - np.median(complete_frames, axis=0)).sum(axis=(1, 2)).argmin()
                )
                self.head = dict(zip(live_references, complete_frames[median_index], strict=True))
            if len(complete_frames):
                template = np.array([self.head[role] for role in live_references])
                corrected = np.stack(list(tracks.values()), axis=1, dtype=float)
                tracks = dict(zip(tracks, corrected.swapaxes(0, 1), strict=True))
                for first in range(0, len(corrected), _BLOCK_FRAMES):
                    block = slice(first, first + _BLOCK_FRAMES)
                    corrected[block] = correct_head_motion(corrected[block], references[block], template)
        for role in (role for role in columns if role not in REFERENCES):
            tracks[role], qualities[role] = clean_track(
                tracks[role], rate, sweep.start, allow_static=allow_static or sweep.format == "CSV"
            )
        return {role: track for role, track in tracks.items() if not qualities[role].dead}, qualities


def get_sample_rate(sweep: Sweep, mapping: Mapping) -> float:
    """Return the frame rate in Hz: that of `mapping`, if the file does not state its own."""
    return mapping.rate if mapping.rate and sweep.rate_is_assumed else sweep.rate


def infer_up_axis(sweep: Sweep, mapping: Mapping, path: Path) -> Mapping:
    """Return `mapping` with `up` set, if it is unset and the format has y up in some labs and z in others.

    The up axis is the one along which the upper lip lies above the lower lip or the jaw. Without those coils
    it is the format's default. `path` names the file in the `MappingNeededError` for an absent channel.
    """
    if mapping.up or not sweep.up_is_assumed:
        return mapping
    assigned = {direction[-1] for direction in (mapping.forward, mapping.left) if direction}
    heights = {axis: float(axis == sweep.frame.up) for axis in "zy" if axis not in assigned}
    roles = mapping.channels or match_channels_by_name(sweep.channels)
    for lower in ("L3", "J1"):
        if {"L2", lower} <= roles.keys():
            top, bottom = (find_channel_index(roles[role], sweep.channels, path) for role in ("L2", lower))
            offsets = sweep.positions[:, top] - sweep.positions[:, bottom]
            if np.isfinite(offsets).any():
                heights = {axis: abs(float(np.nanmedian(offsets[:, "xyz".index(axis)]))) for axis in heights}
                break
    return replace(mapping, up=max(heights, key=heights.__getitem__, default=None))


def convert_channel(sweep: Sweep, mapping: Mapping, column: int) -> NDArray[np.floating]:
    """Return channel `column` as frames × 3 in mm on Glasshead's axes. A heading's unit overrides the mapping's."""
    frame = mapping.resolve_frame(sweep.frame)
    if sweep.channels[column] in sweep.channels_in_mm:
        frame = replace(frame, units="mm")
    return frame.convert_positions(sweep.positions[:, column])


def _add_mirrored_corner(tracks: dict[str, NDArray[np.floating]]) -> list[str]:
    for present, missing in (("L1", "L4"), ("L4", "L1")):
        if present in tracks and "L2" in tracks and missing not in tracks:
            across = tracks["H2"] - tracks["H3"] if {"H2", "H3"} <= tracks.keys() else np.array([0.0, 1, 0])
            mirrored = mirror_lip_corner(tracks[present], tracks["L2"], across)
            if np.nan_to_num(mirrored - tracks[present]).any():  # Midsagittal data has no sides.
                tracks[missing] = mirrored
                return [f"{missing} is the mirror image of {present}."]
    return []
