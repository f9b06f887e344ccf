"""Endpoint detection: measures the silence after speech while a recording is in progress."""

import numpy as np
from numpy.typing import NDArray

from glasshead.audio.samples import Sound

FRAME_SECONDS = 0.02
_NOISE_MARGIN_DB = 12
_BELOW_PEAK_DB = 30
_MIN_SPEECH_DB = -65
_MIN_SPEECH_SECONDS = 0.1


def compute_frame_levels(sound: Sound) -> NDArray[np.floating]:
    """Return the level of each complete 20 ms frame of `sound`, in dBFS, without its DC offset."""
    frame_length = round(FRAME_SECONDS * sound.rate)
    frames = sound.samples[: len(sound.samples) // frame_length * frame_length].reshape(-1, frame_length)
    return 10 * np.log10(frames.var(axis=1) + 1e-12)


def measure_trailing_silence(levels: NDArray[np.floating]) -> float | None:
    """Return the seconds of silence at the end of the frame `levels`, or None if they contain no speech.

    The threshold is relative to the noise floor, so it is independent of gain. A key click is too short to count.
    """
    min_frame_count = round(_MIN_SPEECH_SECONDS / FRAME_SECONDS)
    if len(levels) < min_frame_count:
        return None
    # Devices often begin with digital silence, which says nothing of the room's noise.
    active_levels = levels[int(np.argmax(levels > -110)) :]
    sustained = np.lib.stride_tricks.sliding_window_view(levels, min_frame_count).min(axis=1).max()
    threshold = max(
        np.percentile(active_levels, 10) + _NOISE_MARGIN_DB, sustained - _BELOW_PEAK_DB, _MIN_SPEECH_DB
    )
    if sustained <= threshold:
        return None
    return float(len(levels) - 1 - np.flatnonzero(levels > threshold)[-1]) * FRAME_SECONDS
