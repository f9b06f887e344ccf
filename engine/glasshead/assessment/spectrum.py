"""Measurements on the waveform: levels, the extent of the speech, and the models' input spectra."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound

RATE = 16_000
HOP = 320
"""Samples in one frame of the model's features."""
FEATURE_RATE = RATE // HOP
FRAME_RATE = 2 * FEATURE_RATE
"""Frames a second of spectra and of phone posteriors."""
MELS = 64
"""Bands of `compute_log_mel`."""
_WINDOW, _FFT_SIZE = 320, 512
_WHISPER_WINDOW, _WHISPER_MELS = 400, 80
_MARGIN, _MIN_MARGIN = 10 * HOP, 3 * HOP
_RUMBLE_WINDOW = 257


def remove_low_frequencies(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Subtract the 16 ms moving average, which holds a sound card's offset and a desk's vibration."""
    centered = samples - samples.mean()
    total = np.cumsum(np.pad(centered, (_RUMBLE_WINDOW // 2 + 1, _RUMBLE_WINDOW // 2)), dtype=np.float64)
    return (centered - (total[_RUMBLE_WINDOW:] - total[:-_RUMBLE_WINDOW]) / _RUMBLE_WINDOW).astype(np.float32)


def preprocess_audio(sound: Sound) -> NDArray[np.float32]:
    """Return samples at `RATE` without rumble. The offset is removed first, or resampling would click."""
    return remove_low_frequencies(
        Sound(sound.samples - sound.samples.mean(), sound.rate).resample(RATE).samples
    )


def compute_levels(samples: NDArray[np.float32]) -> NDArray[np.floating]:
    """Return the level of each 20 ms frame in dB relative to full scale."""
    frames = np.pad(samples, (0, -len(samples) % HOP)).reshape(-1, HOP)
    return 10 * np.log10((frames**2).mean(axis=1) + 1e-14)


def trim_silence(samples: NDArray[np.float32]) -> tuple[NDArray[np.float32], int]:
    """Return the non-silent part with 0.2 s on each side, in whole frames, and its first sample's index.

    A tightly cropped recording is padded, so the index may be negative.
    """
    levels = compute_levels(samples)
    peak = levels.max()
    floor = np.percentile(levels[levels > peak - 90], 10)
    loud = np.flatnonzero(levels >= np.clip(floor + 8, peak - 40, peak - 18))
    first, last = int(loud[0]) * HOP, (int(loud[-1]) + 1) * HOP
    start = max(first - _MARGIN, min(0, first - _MIN_MARGIN))
    end = min(last + _MARGIN, max(len(levels) * HOP, last + _MIN_MARGIN))
    return np.pad(samples[max(0, start) : end], (max(0, -start), max(0, end - len(samples)))), start


def _compute_stft_power(samples: NDArray[np.float32], window: NDArray, fft_size: int) -> NDArray[np.float32]:
    padded = np.pad(samples, (len(window) - HOP // 2) // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(window))[:: HOP // 2]
    return np.abs(np.fft.rfft(frames * window.astype(np.float32), fft_size)) ** 2


def compute_power_spectrum(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return shape (frames, 257), up to 8 kHz. Frame k is centered on the 10 ms from k / 100 s."""
    return _compute_stft_power(samples, np.hanning(_WINDOW), _FFT_SIZE)


def _create_triangular_filters(corner_hertz: NDArray, fft_size: int) -> NDArray[np.float32]:
    hertz = np.fft.rfftfreq(fft_size, 1 / RATE)
    triangles = np.lib.stride_tricks.sliding_window_view(corner_hertz, 3)
    return np.stack([np.interp(hertz, corners, [0, 1, 0]) for corners in triangles], 1, dtype=np.float32)


@cache
def _create_mel_filters() -> NDArray[np.float32]:
    corners = 700 * np.expm1(np.linspace(np.log1p(60 / 700), np.log1p(7600 / 700), MELS + 2))
    return _create_triangular_filters(corners, _FFT_SIZE)


@cache
def create_whisper_filters() -> NDArray[np.float32]:
    """Return Whisper's filter bank (Slaney's mel scale, unit area), shape (frequency bins, bands)."""
    mels = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), _WHISPER_MELS + 2)
    corners = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    areas = (corners[2:] - corners[:-2]).astype(np.float32) / 2
    return _create_triangular_filters(corners, _WHISPER_WINDOW) / areas


def compute_log_mel(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return shape (frames, `MELS`), from -2 to 2 over the 70 dB below the maximum, so gain has no effect."""
    mel = compute_power_spectrum(samples) @ _create_mel_filters()
    return (np.log10(mel / (mel.max() + 1e-20) + 1e-7) + 4) / np.float32(1.75)


def compute_whisper_mel(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the multilingual recognizer's input, shape (frames, 80), also relative to its maximum."""
    power = _compute_stft_power(samples, np.hanning(_WHISPER_WINDOW + 1)[:-1], _WHISPER_WINDOW)
    mel = power @ create_whisper_filters()
    return np.log10(np.maximum(mel / (mel.max() + 1e-20), 1e-7)) / 4 + np.float32(1.25)
