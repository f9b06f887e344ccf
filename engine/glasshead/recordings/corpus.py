"""Reads a coil file with the sound, labels, mapping and palate in its directory."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.audio.files import SOUND_SUFFIXES
from glasshead.coils.trajectory import Origin
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.recordings.conversion import Converter, infer_up_axis
from glasshead.recordings.formats import COIL_SUFFIXES, NotCoilsError, read_sweep
from glasshead.recordings.geometry import BitePlane
from glasshead.recordings.labels import LABEL_SUFFIXES, Labels, build_labels, read_labels
from glasshead.recordings.mapping import MAX_BITE_ANGLE, REFERENCES, Mapping, find_channel_index, find_mapping
from glasshead.recordings.palate import compute_palate_contour, get_palate_prefix, read_palate
from glasshead.recordings.recording import Recording
from glasshead.recordings.sidecar import read_origin
from glasshead.recordings.sweep import Sweep
from glasshead.storage.file_io import read_text

_MAX_TRANSCRIPT_BYTES = 20_000
_MIN_TRACE_EXTENT_MM = 15
_MAX_DISPLACEMENT_MM = 12


class CorpusDirectory:
    """One directory of recordings. It is listed once, and its recordings share one head position."""

    def __init__(self, directory: Path) -> None:
        self._converter = Converter()
        self._files: dict[str, dict[str, Path]] = defaultdict(dict)
        self._palates: dict[Path, NDArray[np.floating]] = {}
        self._bite_planes: dict[tuple[Path, str | None, str | None], BitePlane] = {}
        self._traces: dict[str, Path] = {}
        try:
            paths = sorted(directory.iterdir())
        except OSError as error:
            raise GlassheadError(f"{directory} cannot be read: {error.strerror}.") from None
        for path in paths:
            if (prefix := get_palate_prefix(path)) is not None:
                self._traces[prefix] = path
            elif not path.name.startswith("."):
                self._files[path.stem][path.suffix.lower()] = path

    def list_candidates(self) -> list[list[Path]]:
        """Return, for each stem, the files that may contain coils, in the order of `COIL_SUFFIXES`."""
        groups = (self.find_sidecar_files(stem, COIL_SUFFIXES) for stem in list(self._files))
        return [paths for paths in groups if paths]

    def find_sidecar_files(self, stem: str, suffixes: Iterable[str]) -> list[Path]:
        """Return the existing files named `stem` with one of `suffixes`, in that order."""
        files = self._files.get(stem, {})
        return [files[suffix] for suffix in suffixes if suffix in files and files[suffix].is_file()]

    def read_recording(self, path: Path, sweep: Sweep, mapping: Mapping) -> Recording:
        """Convert `sweep`, the content of `path`, with `mapping`, and attach its labels, sound and palate."""
        stated_mapping = mapping.resolve_for_file(path, sweep.channels)
        mapping = infer_up_axis(sweep, stated_mapping, path)
        trajectory, channel_quality, warnings = self._converter.convert(sweep, mapping, path)
        labels = self._read_labels(path, sweep, mapping)
        warnings += labels.warnings
        if mapping.up != stated_mapping.up:
            warnings.append(f"The file's {mapping.up} axis is taken as up.")
        end_time = trajectory.start + trajectory.duration
        if labels.phones and labels.phones[-1].end > 1.1 * end_time + 0.1:
            warnings.append(
                f"The phones end at {labels.phones[-1].end:.1f} s and the coils at {end_time:.1f} s; is the rate right?"
            )
        traces = (
            trace for prefix, trace in self._traces.items() if path.stem.startswith(prefix) and trace != path
        )
        trace, palate = mapping.palate or next(traces, None), None
        try:
            palate = self._read_palate(trace, sweep, mapping) if trace else None
        except GlassheadError as error:
            warnings.append(f"There is no palate: {error}")
        if bite_plane := self._get_bite_plane(mapping):
            trajectory = replace(trajectory, positions=bite_plane.transform_positions(trajectory.positions))
            palate = None if palate is None else bite_plane.transform_contour(palate)
            warnings.append(f"Rotated by {bite_plane.angle:.1f}° to the bite plane.")
        sound = next(iter(self.find_sidecar_files(path.stem, SOUND_SUFFIXES)), sweep.sound)
        return Recording(
            path,
            trajectory,
            labels,
            sound,
            palate,
            sweep.format,
            mapping.language,
            channel_quality,
            tuple(warnings),
        )

    def _get_bite_plane(self, mapping: Mapping) -> BitePlane | None:
        if mapping.bite_plate is None:
            return BitePlane(mapping.bite_angle) if mapping.bite_angle else None
        key = mapping.bite_plate, mapping.bite_front, mapping.bite_back
        if key not in self._bite_planes:
            self._bite_planes[key] = self._measure_bite_plane(mapping.bite_plate, mapping)
        return self._bite_planes[key]

    def _measure_bite_plane(self, path: Path, mapping: Mapping) -> BitePlane:
        """The plate gets the same head correction as the recordings, so that the plane applies to them."""
        sweep = read_sweep(path)
        channels = {role: channel for role, channel in mapping.channels.items() if role in REFERENCES}
        channels |= {"front": mapping.bite_front or "", "back": mapping.bite_back or ""}
        columns = {
            role: find_channel_index(channel, sweep.channels, path) for role, channel in channels.items()
        }
        tracks, _ = self._converter.clean_channels(sweep, mapping, columns, allow_static=True)
        if dead_channels := [channel for role, channel in channels.items() if role not in tracks]:
            raise GlassheadError(f"The bite plate {path} has no usable data in channel {dead_channels[0]}.")
        front, back = (np.nanmedian(tracks[role], axis=0) for role in ("front", "back"))
        angle = float(np.degrees(np.arctan2(front[2] - back[2], front[0] - back[0])))
        if not (abs(angle) <= MAX_BITE_ANGLE and front[0] > back[0]):
            raise GlassheadError(
                f"The bite plane in {path} must be within {MAX_BITE_ANGLE}° of level, got {angle:.0f}°; "
                "check bite_front and bite_back."
            )
        return BitePlane(angle, tuple(front.tolist()))

    def _read_labels(self, path: Path, sweep: Sweep, mapping: Mapping) -> Labels:
        files = self.find_sidecar_files(path.stem, LABEL_SUFFIXES)
        candidates = [read_labels(file, tier=mapping.tier, language=mapping.language) for file in files]
        candidates.append(build_labels(sweep.tiers, language=mapping.language))
        labels = next((candidate for candidate in candidates if candidate.phones), candidates[0])
        texts = [candidate.text for candidate in candidates if candidate.text] or [
            " ".join(read_text(file).split())
            for file in self.find_sidecar_files(path.stem, (".txt",))
            if file != path and 0 < file.stat().st_size < _MAX_TRANSCRIPT_BYTES and not _is_coil_file(file)
        ]
        return replace(labels, text=texts[0] if texts else "")

    def _read_palate(self, trace: Path, sweep: Sweep, mapping: Mapping) -> NDArray[np.floating]:
        if trace not in self._palates:
            try:
                self._palates[trace] = self._read_traced_palate(trace, mapping)
            except NotCoilsError:
                self._palates[trace] = read_palate(trace, mapping.resolve_frame(sweep.frame))
        return self._palates[trace]

    def _read_traced_palate(self, trace: Path, mapping: Mapping) -> NDArray[np.floating]:
        sweep = read_sweep(trace)
        columns = {
            role: find_channel_index(channel, sweep.channels, trace)
            for role, channel in mapping.channels.items()
            if role in REFERENCES
        }
        probes = (
            [find_channel_index(mapping.palate_channel, sweep.channels, trace)]
            if mapping.palate_channel
            else []
        )
        columns |= {f"probe {column}": column for column in probes or range(len(sweep.channels))}
        tracks, _ = self._converter.clean_channels(sweep, mapping, columns)
        probe_tracks = [
            track
            for role, track in tracks.items()
            if role not in REFERENCES and _measure_extent(track) > _MIN_TRACE_EXTENT_MM
        ]
        if len(probe_tracks) != 1:
            raise GlassheadError(
                f"{len(probe_tracks)} channels of {trace} move more than {_MIN_TRACE_EXTENT_MM} mm, "
                "expected 1; set palate_channel."
            )
        return compute_palate_contour(probe_tracks[0])


def _measure_extent(track: NDArray[np.floating]) -> float:
    forward = track[np.isfinite(track[:, 0]), 0]
    return float(np.ptp(forward)) if len(forward) else 0.0


def _is_coil_file(path: Path) -> bool:
    try:
        read_sweep(path)
    except NotCoilsError:
        return False
    return True


def read_recording(path: Path | str, mapping: Mapping | None = None) -> Recording:
    """Read the coil file `path`, with the sound, labels and palate in its directory.

    Parameters
    ----------
    path
        A coil file in any supported format.
    mapping
        Overrides the mapping file that `find_mapping` returns.

    Raises
    ------
    MappingNeededError
        If no mapping assigns the file's channels to coils.
    GlassheadError
        If a file is unreadable, corrupt or over a size limit.
    """
    path = Path(path)
    sweep = read_sweep(path)
    return CorpusDirectory(path.parent).read_recording(
        path, sweep, mapping or find_mapping(path) or Mapping()
    )


def read_corpus(
    directory: Path | str,
    *,
    mapping: Mapping | None = None,
    progress: Progress = ignore_progress,
    on_skipped: Callable[[GlassheadError], None] | None = None,
) -> list[Recording]:
    """Read the recordings in `directory` and its subdirectories: one for each stem, preferring a measured one.

    Parameters
    ----------
    directory
        The corpus. Hidden subdirectories are skipped.
    mapping
        Overrides every mapping file.
    progress
        Called for each recording.
    on_skipped
        Receives the error of each unreadable recording. If it is None, that error is raised.

    Raises
    ------
    GlassheadError
        If `directory` does not exist or has no readable recording.
    """
    directory = Path(directory)
    if not directory.is_dir():
        raise GlassheadError(
            f"{directory} is not a directory." if directory.exists() else f"{directory} does not exist."
        )
    subdirectories = (path for path in directory.rglob("*/") if not _is_hidden(path.relative_to(directory)))
    sessions = [CorpusDirectory(path) for path in sorted({directory, *subdirectories})]
    candidates = [(session, paths) for session in sessions for paths in session.list_candidates()]
    recordings, errors = [], []
    for index, (session, paths) in enumerate(candidates):
        progress(index / len(candidates), "Reading the recordings")
        try:
            if recording := _read_first_coil_file(session, paths, mapping, directory):
                recordings.append(recording)
        except GlassheadError as error:
            if on_skipped is None:
                raise
            errors.append(error)
    if not recordings:
        raise (
            errors[0]
            if errors
            else GlassheadError(f"{directory} holds no coil files ({', '.join(COIL_SUFFIXES)}).")
        )
    if on_skipped:
        for skipped_error in errors:
            on_skipped(skipped_error)
    return _add_displacement_warnings(recordings)


def find_adjacent_recording(path: Path, step: int) -> Path | None:
    """Return the next (`step` 1) or previous (`step` -1) file with the suffix of `path` in its directory.

    Numbers in names sort by value, and palate traces are skipped. Returns None at either end.
    """

    def get_sort_key(candidate: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda match: match[0].zfill(20), candidate.name.casefold()), candidate.name

    siblings = {
        sibling
        for sibling in path.parent.glob("[!.]*")
        if sibling.suffix.lower() == path.suffix.lower() and get_palate_prefix(sibling) is None
    }
    paths = sorted(siblings | {path}, key=get_sort_key)
    index = paths.index(path) + step
    return paths[index] if 0 <= index < len(paths) else None


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "__")) for part in path.parts)


def _read_first_coil_file(
    session: CorpusDirectory, paths: list[Path], mapping: Mapping | None, root_directory: Path
) -> Recording | None:
    format_errors = []
    for path in sorted(paths, key=lambda path: read_origin(path) is not Origin.MEASURED):
        try:
            sweep, file_mapping = read_sweep(path), mapping or find_mapping(path, root_directory) or Mapping()
            is_bite_plate = file_mapping.bite_plate and file_mapping.bite_plate.resolve() == path.resolve()
            return None if is_bite_plate else session.read_recording(path, sweep, file_mapping)
        except NotCoilsError as error:
            if path.suffix.lower() != ".txt":
                format_errors.append(error)
    # A table without sound or labels is metadata, so its format error is ignored.
    if format_errors and session.find_sidecar_files(paths[0].stem, (*SOUND_SUFFIXES, *LABEL_SUFFIXES)):
        raise format_errors[0]
    return None


def _add_displacement_warnings(recordings: Sequence[Recording]) -> list[Recording]:
    """Warn of each coil whose position relative to the others differs from the median of its directory."""

    def compute_median_positions(recording: Recording) -> dict[str, NDArray[np.floating]]:
        return dict(
            zip(recording.trajectory.coils, np.nanmedian(recording.trajectory.positions, axis=0), strict=True)
        )

    median_positions = [compute_median_positions(recording) for recording in recordings]
    positions_by_coil = defaultdict(list)
    for recording, positions in zip(recordings, median_positions, strict=True):
        for coil, position in positions.items():
            positions_by_coil[recording.path.parent, coil].append(position)
    typical_positions = {
        key: np.quantile(positions, 0.5, axis=0, method="lower")
        for key, positions in positions_by_coil.items()
    }
    annotated = []
    for recording, positions in zip(recordings, median_positions, strict=True):
        shifts = np.array(
            [
                position - typical_positions[recording.path.parent, coil]
                for coil, position in positions.items()
            ]
        )
        distances = np.linalg.norm(shifts - np.median(shifts, axis=0), axis=1)
        warnings = [
            f"{coil} sits {distance:.0f} mm from its place in the other recordings; it may have come loose."
            for coil, distance in zip(positions, distances, strict=True)
            if distance > _MAX_DISPLACEMENT_MM
        ]
        annotated.append(replace(recording, warnings=(*recording.warnings, *warnings)))
    return annotated
