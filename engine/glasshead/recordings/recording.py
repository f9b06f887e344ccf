"""A cleaned recording: named coils on Glasshead's axes, with its sound and labels."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound, read_sound
from glasshead.coils.segmentation import Utterance
from glasshead.coils.trajectory import Trajectory
from glasshead.phones import DEFAULT_LANGUAGE, TimedPhone
from glasshead.recordings.cleaning import ChannelQuality
from glasshead.recordings.labels import Labels


@dataclass(frozen=True, eq=False)
class Recording:
    path: Path
    trajectory: Trajectory
    labels: Labels = field(default_factory=Labels)
    sound_source: Path | Sound | None = None
    palate: NDArray[np.floating] | None = None
    """Points × (x, z), from front to back."""
    format: str = ""
    language: str = DEFAULT_LANGUAGE
    channel_quality: dict[str, ChannelQuality] = field(default_factory=dict)
    """Of every mapped coil, including the dead ones, which the trajectory leaves out."""
    warnings: tuple[str, ...] = ()
    """The assumptions, repairs and implausible values that reading it produced."""

    @property
    def phones(self) -> tuple[TimedPhone, ...]:
        return self.labels.phones

    @property
    def text(self) -> str:
        return self.labels.text

    @property
    def sound(self) -> Sound | None:
        """The audio, read on demand so that a corpus does not hold all of it in memory."""
        return _load_sound(self)

    @property
    def utterance(self) -> Utterance:
        return Utterance(
            self.path.stem, self.trajectory, self.phones, tuple(word[:2] for word in self.labels.words)
        )


@lru_cache(maxsize=1)
def _load_sound(recording: Recording) -> Sound | None:
    source = recording.sound_source
    return read_sound(source) if isinstance(source, Path) else source
