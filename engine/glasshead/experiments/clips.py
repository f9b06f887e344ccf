"""A prepared stimulus: its audio, and the timed phones and coil trajectory that animate the head."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.coils.trajectory import Origin, Trajectory
from glasshead.phones import PHONES, TimedPhone
from glasshead.storage.file_io import write_atomically
from glasshead.storage.versioned import FileFormat

_FORMAT = FileFormat("clip", 1, "restore it, or delete it to regenerate it", max_megabytes=50)


@dataclass(frozen=True, eq=False)
class Clip:
    """A stimulus ready to present. `duration` and `onset` are in seconds."""

    duration: float
    onset: float
    """The start of the audible speech or, in a silent clip, of the first phone."""
    sound: Sound | None
    phones: tuple[TimedPhone, ...]
    trajectory: Trajectory | None
    """None where no face is shown."""


def retime_phones(phones: Sequence[TimedPhone], start: float, end: float) -> tuple[TimedPhone, ...]:
    """Return `phones` scaled linearly to span `start` to `end`, in seconds."""
    first = phones[0].start
    scale = (end - start) / (phones[-1].end - first)
    return tuple(
        replace(timed, start=start + (timed.start - first) * scale, end=start + (timed.end - first) * scale)
        for timed in phones
    )


def write_clip(path: Path, clip: Clip) -> None:
    """Write `clip` to the `.npz` file `path`, after its `.wav`, so that an existing `path` is complete."""
    arrays: dict[str, ArrayLike] = {
        "version": _FORMAT.version,
        "duration": clip.duration,
        "onset": clip.onset,
        "heard": clip.sound is not None,
        "ipa": [timed.phone.ipa for timed in clip.phones],
        "times": [(timed.start, timed.end, timed.stress) for timed in clip.phones],
        "releases": [np.nan if timed.release is None else timed.release for timed in clip.phones],
    }
    if (coils := clip.trajectory) is not None:
        arrays |= {"coils": coils.coils, "positions": coils.positions, "clock": (coils.rate, coils.start)}
    if clip.sound:
        write_sound(path.with_suffix(".wav"), clip.sound)
    with write_atomically(path) as temporary_path:
        np.savez(
            temporary_path, allow_pickle=False, **{name: np.asarray(value) for name, value in arrays.items()}
        )


def read_clip(path: Path) -> Clip:
    """Read the clip that `write_clip` wrote to `path`.

    Raises
    ------
    GlassheadError
        If it is missing, corrupt or from a newer release.
    """
    with _FORMAT.open_npz(path) as stored:
        releases = stored["releases"] if "releases" in stored else np.full(len(stored["ipa"]), np.nan)
        phones = tuple(
            TimedPhone(
                PHONES[ipa],
                float(start),
                float(end),
                int(stress),
                None if np.isnan(release) else float(release),
            )
            for ipa, (start, end, stress), release in zip(
                stored["ipa"], stored["times"], releases, strict=True
            )
        )
        trajectory = None
        if "coils" in stored:
            rate, start = map(float, stored["clock"])
            coils = tuple(map(str, stored["coils"]))
            trajectory = Trajectory(coils, stored["positions"], rate, Origin.SYNTHESIZED, start)
        sound = read_sound(path.with_suffix(".wav")) if stored["heard"] else None
        return Clip(float(stored["duration"]), float(stored["onset"]), sound, phones, trajectory)
