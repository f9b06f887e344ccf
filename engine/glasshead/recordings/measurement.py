"""The table of `glasshead measure`: positions, constrictions and gesture landmarks for each labelled phone."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.trajectory import AXES, COILS, Trajectory
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.phones import Phone, Place, TimedPhone
from glasshead.recordings.gestures import Gesture, find_gestures
from glasshead.recordings.kinematics import (
    TONGUE_COILS,
    apply_low_pass,
    compute_lip_aperture,
    compute_palate_distance,
    compute_speed,
    compute_velocity,
)
from glasshead.recordings.palate import compute_upper_envelope
from glasshead.recordings.recording import Recording
from glasshead.storage.outputs import check_output_files
from glasshead.storage.tables import write_table

LIP_APERTURE = "lip_aperture"
MIN_PALATE_ESTIMATE_SECONDS = 60
_PLATEAU_TOLERANCE_SECONDS = 0.02
_ARTICULATOR_BY_PLACE = {
    **dict.fromkeys((Place.BILABIAL, Place.LABIODENTAL), LIP_APERTURE),
    **dict.fromkeys((Place.DENTAL, Place.ALVEOLAR, Place.POSTALVEOLAR, Place.RETROFLEX), "T1"),
    **dict.fromkeys((Place.ALVEOLOPALATAL, Place.PALATAL), "T2"),
    **dict.fromkeys((Place.VELAR, Place.UVULAR), "T3"),
}
_LABEL_COLUMNS = ("file", "origin", "word", "index", "phone", "stress", "previous", "next")
_GESTURE_COLUMNS = {
    "gesture_onset": "onset",
    "peak_velocity_time": "peak_velocity_time",
    "gesture_target": "target",
    "gesture_release": "release",
    "gesture_offset": "offset",
    "peak_velocity": "peak_velocity",
    "release_peak_velocity": "release_peak_velocity",
}
"""The attribute of `Gesture` that each column holds."""

type Measurement = dict[str, str | float | None]


@dataclass(frozen=True)
class MeasurementSettings:
    """Raises `GlassheadError` if `threshold_percent` is not between 0 and 100."""

    threshold_percent: float = 20
    """The velocity threshold of `find_gestures`."""
    cutoff_hz: float = 20
    """The cutoff of `apply_low_pass`; 0 disables the filter."""

    def __post_init__(self) -> None:
        if not 1 <= self.threshold_percent <= 99:
            raise GlassheadError(
                f"The velocity threshold must be 1 to 99 percent, got {self.threshold_percent:g}."
            )


def select_articulator(phone: Phone) -> tuple[str, int] | None:
    """Return the coil (or `LIP_APERTURE`) that makes `phone`, and 1 if its height rises or -1 if it falls.

    Lip aperture falls. Glottal consonants have no articulator.
    """
    if phone.place is None:
        return "T2" if (phone.backness or 0) < 0.5 else "T3", 1 if (phone.height or 0) >= 0.5 else -1
    articulator = LIP_APERTURE if phone.ipa == "w" else _ARTICULATOR_BY_PLACE.get(phone.place)
    return (articulator, -1 if articulator == LIP_APERTURE else 1) if articulator else None


def measure_phones(
    recording: Recording, settings: MeasurementSettings, estimated_palate: NDArray[np.floating] | None = None
) -> list[Measurement]:
    """Measure each labelled phone of `recording`.

    Parameters
    ----------
    recording, settings
        The recording, and the filter and threshold to apply.
    estimated_palate
        Shape (points, 2), in mm. It is used if the recording has no palate trace.

    Returns
    -------
    list of dict
        The values by column name, in mm, mm/s and seconds. One that cannot be measured is NaN or absent.
    """
    trajectory = apply_low_pass(recording.trajectory, settings.cutoff_hz)
    times, phones, words = trajectory.times, recording.phones, recording.labels.words
    palate = recording.palate if recording.palate is not None else estimated_palate
    speeds = {coil: compute_speed(trajectory, coil) for coil in trajectory.coils}
    distances = _compute_distances(trajectory, palate)

    @cache
    def find_articulator_gestures(articulator: str, direction: int) -> list[Gesture]:
        if articulator in speeds:
            signal, speed = trajectory[articulator][:, 2], speeds[articulator]
        elif articulator in distances:
            signal = distances[articulator]
            speed = np.abs(compute_velocity(signal, trajectory.rate))
        else:
            return []
        return find_gestures(times, direction * signal, speed, settings.threshold_percent / 100)

    rows = []
    for index, timed in enumerate(phones):
        word_index = bisect.bisect(words, timed.middle, key=lambda word: word.end)
        is_in_word = word_index < len(words) and words[word_index].start <= timed.middle
        row: Measurement = {
            "origin": trajectory.origin.value,
            "word": words[word_index].label if is_in_word else "",
            "index": index + 1,
            "phone": timed.phone.ipa,
            "stress": timed.stress if timed.phone.is_vowel else None,
            "previous": _get_adjacent_symbol(phones, index, -1),
            "next": _get_adjacent_symbol(phones, index, 1),
            "start": timed.start,
            "end": timed.end,
            "duration": timed.end - timed.start,
            "palate": "" if palate is None else "estimated" if recording.palate is None else "traced",
            "threshold_percent": settings.threshold_percent,
            "low_pass_hz": 0 if trajectory is recording.trajectory else settings.cutoff_hz,
        }
        rows.append(row)
        if not times[0] <= timed.middle <= times[-1]:
            continue
        middle_frame = (timed.middle - trajectory.start) * trajectory.rate
        near_middle = slice(math.floor(middle_frame), math.ceil(middle_frame) + 1)
        frames = slice(*np.searchsorted(times, (timed.start - 1e-9, timed.end + 1e-9)))
        frames = frames if frames.stop > frames.start else near_middle
        for coil, position in zip(trajectory.coils, trajectory.sample_at(timed.middle), strict=True):
            row |= {f"{coil}_{axis}": float(value) for axis, value in zip(AXES, position, strict=True)}
            row[f"{coil}_peak_velocity"] = float(speeds[coil][frames].max())
        for name, distance in distances.items():
            row[name] = float(np.interp(timed.middle, times[near_middle], distance[near_middle]))
            row[f"{name}_min"] = float(distance[frames].min())
        if articulator := select_articulator(timed.phone):
            row["articulator"] = articulator[0]
            if gesture := _match_gesture(find_articulator_gestures(*articulator), timed):
                row |= {column: getattr(gesture, name) for column, name in _GESTURE_COLUMNS.items()}
    return rows


def _compute_distances(
    trajectory: Trajectory, palate: NDArray[np.floating] | None
) -> dict[str, NDArray[np.floating]]:
    aperture = compute_lip_aperture(trajectory)
    distances = {} if aperture is None else {LIP_APERTURE: aperture}
    for coil in TONGUE_COILS:
        if coil in trajectory and palate is not None:
            distances[f"{coil}_palate_distance"] = compute_palate_distance(trajectory[coil], palate)
    return distances


def _get_adjacent_symbol(phones: Sequence[TimedPhone], index: int, step: int) -> str:
    """Return the IPA of `phones[index + step]`, or an empty string at a pause or at either end."""
    if not 0 <= index + step < len(phones):
        return ""
    earlier, later = phones[min(index, index + step)], phones[max(index, index + step)]
    return phones[index + step].phone.ipa if later.start - earlier.end < 1e-3 else ""


def _match_gesture(gestures: Sequence[Gesture], phone: TimedPhone) -> Gesture | None:
    """Return the gesture whose plateau, from target to release, overlaps `phone` most."""
    first = bisect.bisect_left(gestures, phone.start - _PLATEAU_TOLERANCE_SECONDS, key=lambda g: g.release)
    last = bisect.bisect(gestures, phone.end + _PLATEAU_TOLERANCE_SECONDS, key=lambda g: g.target)
    return max(
        gestures[first:last],
        key=lambda gesture: min(gesture.release, phone.end) - max(gesture.target, phone.start),
        default=None,
    )


def estimate_palate(recordings: Sequence[Recording]) -> NDArray[np.floating] | None:
    """Return the upper envelope of the tongue coils in one session, shape (points, 2), in mm.

    None if the `recordings` with tongue coils last less than `MIN_PALATE_ESTIMATE_SECONDS` in total.
    """
    trajectories = [item.trajectory for item in recordings if set(TONGUE_COILS) & set(item.trajectory.coils)]
    if sum(trajectory.duration for trajectory in trajectories) < MIN_PALATE_ESTIMATE_SECONDS:
        return None
    return compute_upper_envelope(trajectories)


def write_measurements(
    path: Path | str,
    recordings: Sequence[Recording],
    corpus_directory: Path,
    settings: MeasurementSettings,
    *,
    progress: Progress = ignore_progress,
) -> int:
    """Write the CSV of `measure_phones` for all `recordings`, and return its row count.

    Parameters
    ----------
    path
        The CSV file, replaced atomically.
    recordings
        Those without a palate trace use `estimate_palate` of the recordings in the same directory.
    corpus_directory
        The column `file` is relative to it.
    settings
        The filter and the threshold, which every row also states.
    progress
        Called for each recording.

    Raises
    ------
    GlassheadError
        If no recording has phone labels, or `path` is an input or cannot be written.
    """
    row_count = sum(len(recording.phones) for recording in recordings)
    if not row_count:
        raise GlassheadError(f"No recording in {corpus_directory} has phone labels (.TextGrid or .lab).")
    untraced_sessions = defaultdict(list)
    for recording in recordings:
        if recording.palate is None:
            untraced_sessions[recording.path.parent].append(recording)
    palates = {directory: estimate_palate(session) for directory, session in untraced_sessions.items()}
    coils = [coil for coil in COILS if any(coil in recording.trajectory for recording in recordings)]
    distance_names = [LIP_APERTURE, *(f"{coil}_palate_distance" for coil in TONGUE_COILS if coil in coils)]
    header = [
        *(*_LABEL_COLUMNS, "start", "end", "duration"),
        *(f"{coil}_{axis}" for coil in coils for axis in AXES),
        *(name + suffix for name in distance_names for suffix in ("", "_min")),
        *(f"{coil}_peak_velocity" for coil in coils),
        *("articulator", *_GESTURE_COLUMNS, "palate", "threshold_percent", "low_pass_hz"),
    ]

    def iterate_rows() -> Iterator[list[object]]:
        for index, recording in enumerate(recordings):
            progress(index / len(recordings), "Measuring")
            for row in measure_phones(recording, settings, palates.get(recording.path.parent)):
                row["file"] = recording.path.relative_to(corpus_directory).as_posix()
                yield [_round_cell(row.get(name)) for name in header]

    check_output_files(Path(path))
    write_table(path, header, iterate_rows())
    return row_count


def _round_cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4) + 0.0 if math.isfinite(value) else None
    return value
