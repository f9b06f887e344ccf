"""Level normalization, and noise at a given signal-to-noise ratio."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.experiments.design import NOISES, resolve_relative_path

SPEECH_LEVEL = 10 ** (-26 / 20)
_RAMP_SECONDS = 0.03
_NOISE_SECONDS = 8
_MAX_NOISE_FILE_SECONDS = 240


def _compute_rms(samples: NDArray[np.floating]) -> float:
    return float(np.sqrt(np.mean(np.square(samples, dtype=np.float64)))) if len(samples) else 0.0


def find_audible_span(sound: Sound) -> tuple[float, float]:
    """Return the start and end, in seconds, of the 2 ms frames of `sound` within 30 dB of the loudest.

    Raises
    ------
    GlassheadError
        If `sound` is silent.
    """
    hop = round(0.002 * sound.rate)
    frames = sound.samples[: len(sound.samples) // hop * hop].reshape(-1, hop)
    levels = frames.std(axis=1)
    if not levels.any():
        raise GlassheadError("The audio is silent: all of its samples are equal.")
    loud_indices = np.flatnonzero(levels >= levels.max() * 10 ** (-30 / 20))
    return float(loud_indices[0] * hop / sound.rate), float((loud_indices[-1] + 1) * hop / sound.rate)


def generate_noise(kind: str, rate: int, seed: int) -> Sound:
    """Generate eight seconds of noise, at an arbitrary level.

    Parameters
    ----------
    kind
        "white", "pink", or "speech": flat from 100 to 500 Hz, then falling 9 dB an octave.
    rate
        The sample rate in Hz.
    seed
        Determines the samples.
    """
    sample_count = _NOISE_SECONDS * rate
    frequencies = np.fft.rfftfreq(sample_count, 1 / rate)
    gains = {
        "white": np.ones_like(frequencies),
        "pink": np.maximum(frequencies, 50) ** -0.5,
        "speech": np.minimum(frequencies / 100, 1) ** 2 * np.maximum(frequencies / 500, 1) ** -1.5,
    }
    white = np.random.default_rng(seed).standard_normal(sample_count)
    return Sound(np.fft.irfft(np.fft.rfft(white) * gains[kind], sample_count).astype(np.float32), rate)


def mix_with_noise(speech: Sound, noise: Sound | None = None, snr: float = 0.0) -> Sound:
    """Return `speech` at `SPEECH_LEVEL`, with looped `noise` `snr` dB below it.

    Both levels are RMS over the audible span of `speech`.

    Raises
    ------
    GlassheadError
        If `speech` or `noise` is silent.
    """
    span = find_audible_span(speech)
    samples = speech.samples * (SPEECH_LEVEL / _compute_rms(speech.crop(*span).samples))
    if noise is not None:
        looped = np.resize(noise.resample(speech.rate).samples, len(samples))
        edge_distances = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
        ramped = Sound(looped * np.minimum(edge_distances / (_RAMP_SECONDS * speech.rate), 1), speech.rate)
        level = _compute_rms(ramped.crop(*span).samples)
        if not level:
            raise GlassheadError("The noise is silent while the speech lasts, so snr cannot be applied.")
        samples = samples + ramped.samples * (SPEECH_LEVEL / level * 10 ** (-snr / 20))
    # Attenuating the mixture preserves the ratio, which clipping would not.
    return Sound((samples / max(1.0, np.abs(samples).max() / 0.99)).astype(np.float32), speech.rate)


def load_noise(name: str, directory: Path, rate: int, seed: int) -> Sound:
    """Return the generated noise `name`, one of `NOISES`, or else the audio file `name` in `directory`.

    Raises
    ------
    GlassheadError
        If the file cannot be read.
    """
    if name in NOISES:
        return generate_noise(name, rate, seed)
    return read_sound(resolve_relative_path(directory, name)).crop(0, _MAX_NOISE_FILE_SECONDS)
