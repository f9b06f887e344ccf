"""The `Sound` type: mono samples with their sampling rate."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from glasshead.audio.channels import ChannelSelector


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[Any]
    """Mono float32, full scale at ±1."""
    rate: int

    @classmethod
    def from_channels(cls, channels: NDArray[np.floating], rate: int) -> Sound:
        """Return the speech channel of `channels`, shape (frames, channels). Averaging could cancel an inverted one."""
        selector = ChannelSelector(rate)
        if channels.shape[1] > 1:
            selector.add_block(channels.astype(np.float32, copy=False))
        channel_index = selector.select_channel()
        return cls(np.ascontiguousarray(channels[:, channel_index], dtype=np.float32), rate)

    @classmethod
    def create_silence(cls, seconds: float, rate: int) -> Sound:
        """Return `seconds` of zeros at `rate` Hz."""
        return cls(np.zeros(round(seconds * rate), np.float32), rate)

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def resample(self, rate: int) -> Sound:
        """Return the sound at `rate` Hz."""
        return self if rate == self.rate else Sound(soxr.resample(self.samples, self.rate, rate), rate)

    def crop(self, start: float, end: float) -> Sound:
        """Return the samples from `start` to `end`, in seconds, clamped to the sound."""
        return Sound(
            self.samples[max(0, round(start * self.rate)) : max(0, round(end * self.rate))], self.rate
        )

    def pad(self, before: float, after: float) -> Sound:
        """Return the sound with `before` and `after` seconds of silence added."""
        return Sound(np.pad(self.samples, (round(before * self.rate), round(after * self.rate))), self.rate)
