"""Waveform augmentation: other vocal tracts, rooms, noises and microphones."""

import io
from contextlib import suppress

import numpy as np
import parselmouth
import soundfile
import soxr
from scipy.signal import fftconvolve

from glasshead.assessment.spectrum import RATE


def compute_speech_power(samples: np.ndarray, rate: int = RATE) -> float:
    """Return the mean square of the 20 ms frames within 25 dB of the loudest."""
    size = rate // 50
    power = (samples[: len(samples) // size * size].reshape(-1, size) ** 2).mean(axis=1)
    return float(power[power >= power.max() / 316].mean())


def create_noise(length: int, slope: float, rng: np.random.Generator) -> np.ndarray:
    """Return noise of unit power. A slope of 0 is white, 1 pink and 2 brown."""
    spectrum = np.fft.rfft(rng.standard_normal(length))
    shaped = np.fft.irfft(spectrum / (np.linspace(0, 1, len(spectrum)) + 0.01) ** (slope / 2), length)
    return shaped / shaped.std()


def mix_at_snr(samples: np.ndarray, other: np.ndarray, decibels_below: float, rate: int = RATE) -> np.ndarray:
    gain = np.sqrt(compute_speech_power(samples, rate) / (np.mean(other**2) + 1e-12)) * 10 ** (
        -decibels_below / 20
    )
    return (samples + gain * other).astype(np.float32)


def add_reverberation(
    samples: np.ndarray, decay: float, direct_decibels: float, rng: np.random.Generator, rate: int = RATE
) -> np.ndarray:
    """Add reverberation that falls 60 dB in `decay` seconds, and is `direct_decibels` weaker than the voice."""
    time = np.arange(int(decay * rate)) / rate
    response = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.003)
    response *= 10 ** (-direct_decibels / 20) / np.linalg.norm(response)
    response[0] = 1
    echoed = fftconvolve(samples, response)[: len(samples) + len(time) // 2]
    return (echoed * np.abs(samples).max() / np.abs(echoed).max()).astype(np.float32)


def apply_mp3_codec(samples: np.ndarray, rate: int, compression: float) -> np.ndarray:
    """Encode and decode, removing the codec delay."""
    encoded = io.BytesIO()
    level = samples * (0.8 / np.abs(samples).max())
    soundfile.write(encoded, level, rate, format="MP3", compression_level=compression)
    encoded.seek(0)
    return soundfile.read(encoded, dtype="float32")[0]


def apply_microphone_response(samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Apply random resonances, spectral tilt and band limits."""
    size = 1 << int(len(samples) + 512).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE) + 1
    knots = np.geomspace(80, 8000, 9)
    decibels = np.interp(hertz, knots, rng.normal(0, 3, 9) + np.linspace(-1, 1, 9) * rng.normal(0, 5))
    gain = 10 ** (decibels / 20) / np.sqrt(1 + (rng.uniform(20, 250) / hertz) ** 4)
    if rng.random() < 0.15:
        gain /= np.sqrt(1 + (hertz / rng.uniform(3400, 7000)) ** 40)
    return np.fft.irfft(np.fft.rfft(samples, size) * gain, size)[: len(samples)].astype(np.float32)


def change_voice(samples: np.ndarray, stretch: float, rng: np.random.Generator) -> tuple[np.ndarray, float]:
    """Scale the vocal tract and lengthen by `stretch`. Return the samples and the total duration factor."""
    size = float(np.exp(rng.uniform(-0.13, 0.13)))
    if stretch != 1:
        pitch = 0.0 if rng.random() < 0.4 else float(rng.uniform(110, 280))
        sound = parselmouth.Sound(np.pad(samples, (0, 1600)).astype(np.float64), RATE)
        # A wider range can take the pitch below zero, and Praat then never returns.
        change = ("Change gender", 70, 500, 1.0, pitch, float(rng.uniform(0.8, 1.25)), stretch)
        changed = np.zeros(0)
        with suppress(parselmouth.PraatError):
            changed = parselmouth.praat.call(sound, *change).values[0][: round(len(samples) * stretch)]
        # Praat fails, or returns no numbers, where it finds no pitch.
        samples, stretch = (changed, stretch) if (changed**2).sum() > 0 else (samples, 1)
    return soxr.resample(samples.astype(np.float32), RATE, RATE * size), stretch * size


def add_click(samples: np.ndarray, at: int, rng: np.random.Generator) -> np.ndarray:
    """Add a key or mouse click at sample `at`."""
    length = min(int(rng.integers(100, 700)), len(samples) - at)
    click = create_noise(length, rng.uniform(0, 2), rng) * np.exp(-np.linspace(0, 6, length))
    samples = samples.copy()
    samples[at : at + length] += click * np.abs(samples).max() * 10 ** rng.uniform(-1.8, -0.5)
    return samples


def simulate_bad_room(samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Add strong reverberation, noise, or both."""
    chance = rng.random()
    if chance < 0.55:
        samples = add_reverberation(samples, rng.uniform(0.25, 0.7), rng.uniform(-6, 6), rng)
    if chance > 0.45:
        samples = mix_at_snr(
            samples, create_noise(len(samples), rng.choice([0, 0, 1]), rng), rng.uniform(14, 28)
        )
    return apply_microphone_response(samples, rng) if rng.random() < 0.4 else samples


def simulate_recording_conditions(
    samples: np.ndarray, babble: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    if rng.random() < 0.3:
        samples = add_reverberation(samples, rng.uniform(0.15, 0.7), rng.uniform(-3, 14), rng)
    if rng.random() < 0.07:
        at = rng.integers(len(babble) - len(samples))
        samples = mix_at_snr(samples, babble[at : at + len(samples)], rng.uniform(18, 35))
    if rng.random() < 0.65:
        samples = mix_at_snr(samples, create_noise(len(samples), rng.uniform(0, 2), rng), rng.uniform(13, 50))
    if rng.random() < 0.7:
        samples = apply_microphone_response(samples, rng)
    if rng.random() < 0.04:
        samples = np.clip(samples / np.abs(samples).max() * rng.uniform(1.2, 3), -1, 1)
    if rng.random() < 0.15:
        samples = apply_mp3_codec(samples, RATE, rng.uniform(0.2, 0.9))
    return samples * rng.choice([-1, 1]).astype(np.float32)
