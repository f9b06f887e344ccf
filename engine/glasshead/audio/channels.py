"""Selection of the speech channel in a multichannel recording."""

import numpy as np
from numpy.typing import NDArray

_WINDOW_SECONDS = 0.04
_MIN_WINDOW_COUNT = 8
_LEVEL_WEIGHT = 0.002
"""Lets a steady sound outscore a dead channel's noise."""


class ChannelSelector:
    """Accumulates the envelope of each channel, block by block, at the sampling rate `rate` in Hz.

    Speech changes level gradually and all the time. A tone or hum is steady, and synchronization pulses are
    either on or off, so neither is selected for being louder.
    """

    def __init__(self, rate: int) -> None:
        self._window_length = max(1, round(_WINDOW_SECONDS * rate))
        self._envelopes: list[NDArray[np.float32]] = []
        self._remainder: NDArray[np.float32] | None = None

    def add_block(self, block: NDArray[np.float32]) -> None:
        """Append `block`, of shape (frames, channels)."""
        if self._remainder is not None:
            block = np.concatenate([self._remainder, block])
        length = len(block) - len(block) % self._window_length
        if length:
            windows = np.ascontiguousarray(block[:length].T).reshape(block.shape[1], -1, self._window_length)
            self._envelopes.append(np.ptp(windows, axis=2).T)
        self._remainder = block[length:]

    def select_channel(self) -> int:
        """Return the index of the speech channel, or of the loudest if the sound is too short to tell."""
        if not self._envelopes:
            remainder = self._remainder
            return int(remainder.std(axis=0).argmax()) if remainder is not None and len(remainder) else 0
        envelope = np.concatenate(self._envelopes)
        level = envelope.mean(axis=0)
        if len(envelope) < _MIN_WINDOW_COUNT:
            return int(level.argmax())
        # Limited by the lower of the two windows, so that a step from silence counts for nothing.
        change = np.minimum(np.abs(np.diff(envelope, axis=0)), np.minimum(envelope[:-1], envelope[1:]))
        return int((change.mean(axis=0) + _LEVEL_WEIGHT * level).argmax())
