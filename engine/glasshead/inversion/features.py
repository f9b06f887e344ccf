"""The inputs of a trained inversion: encoder layers and the spectrum, projected to a few hundred dimensions."""

from collections.abc import Iterator, Sequence

import numpy as np
import soxr
from numpy.typing import NDArray

from glasshead.assessment import LAYERS, encode
from glasshead.assessment.spectrum import HOP, MELS, RATE, compute_log_mel, remove_low_frequencies
from glasshead.audio import Sound
from glasshead.coils.segmentation import interpolate
from glasshead.inversion.frames import compute_frame_times, smooth_frames, stack_context_frames
from glasshead.inversion.speaker_independent import LAGS, load_speaker_independent_model

# Articulation is clearest in layers 2 to 5. The assessment's layers, the first of which is 3, feed the general model.
_LAYERS = (2, 4, 5, *LAYERS)
_WIDTH = 768
_ENCODED = _WIDTH * len(_LAYERS)
_ARTICULATORY = np.r_[: 4 * _WIDTH, _ENCODED : _ENCODED + MELS]
_GENERAL = slice(3 * _WIDTH, _ENCODED)
_SPECTRUM = slice(_ENCODED, None)
# Speed perturbation simulates other vocal tract lengths. The mean of the three is less speaker-dependent.
_SPEEDS = (0.88, 1.0, 1.12)
_CHUNK_SECONDS = 30

_COMPONENTS, _CEPSTRA = 800, 24
_MAIN_COILS = ("L2", "L3", "J1", "T1", "T2", "T3")
_CHANNELS = 2 * len(_MAIN_COILS)
_PRIOR_COUNT = len(LAGS) * _CHANNELS
COMPONENTS = slice(_PRIOR_COUNT + _CEPSTRA, None)
"""A projected frame holds the speaker-independent estimates, the cepstrum, then these principal components."""
LINEAR_INPUTS = _PRIOR_COUNT + _CEPSTRA + _COMPONENTS


def extract_features(sound: Sound) -> Iterator[NDArray[np.floating]]:
    """Yield the raw features of `sound` at 20 ms, shape (frames, features), in chunks of 30 s."""
    samples = sound.resample(RATE).samples
    for start in range(0, max(len(samples), 1), _CHUNK_SECONDS * RATE):
        chunk = samples[start : start + _CHUNK_SECONDS * RATE]
        chunk = remove_low_frequencies(np.pad(chunk, (0, -len(chunk) % HOP if len(chunk) else HOP)))
        times = compute_frame_times(len(chunk) // HOP)
        yield sum(
            (_extract_at_speed(chunk, speed, times) for speed in _SPEEDS), np.zeros(1, np.float32)
        ) / len(_SPEEDS)


def _extract_at_speed(
    samples: NDArray[np.floating], speed: float, times: NDArray[np.floating]
) -> NDArray[np.floating]:
    samples = samples if speed == 1 else soxr.resample(samples, RATE * speed, RATE)
    samples = np.pad(samples, (0, -len(samples) % HOP))
    encoded = encode(samples, layers=_LAYERS)
    frames = np.hstack(
        [encoded, compute_log_mel(samples).reshape(len(encoded), -1, MELS).mean(axis=1)], dtype=np.float32
    )
    return interpolate(times, compute_frame_times(len(frames)) * speed, frames)


def fit_projection(chunks: Sequence[NDArray[np.floating]]) -> NDArray[np.floating]:
    """Return an unsupervised projection of the raw features in `chunks`, shape (features, `LINEAR_INPUTS`)."""
    from scipy.fft import dct
    from scipy.linalg import eigh

    general = load_speaker_independent_model()
    prior_weights = general.weights[:, :, [general.coils.index(coil) for coil in _MAIN_COILS], ::2].reshape(
        -1, _PRIOR_COUNT
    )
    projection = np.zeros((_ENCODED + MELS, LINEAR_INPUTS), np.float32)
    projection[_GENERAL, :_PRIOR_COUNT] = prior_weights
    projection[_SPECTRUM, _PRIOR_COUNT : COMPONENTS.start] = dct(np.eye(MELS), norm="ortho")[:, :_CEPSTRA]

    gram, squares = np.zeros((len(_ARTICULATORY),) * 2, np.float32), np.zeros(COMPONENTS.start)
    for chunk in chunks:
        centred = chunk - chunk.mean(axis=0, dtype=np.float32)
        articulatory = centred[:, _ARTICULATORY]
        gram += articulatory.T @ articulatory
        squares += ((centred @ projection[:, : COMPONENTS.start]) ** 2).sum(axis=0)
    frames = sum(map(len, chunks))
    projection[:, : COMPONENTS.start] /= np.sqrt(squares / frames + 1e-6)
    scale = np.sqrt(np.diag(gram) / frames + 1e-6)
    _, axes = eigh(gram / np.outer(scale, scale), subset_by_index=(len(gram) - _COMPONENTS, len(gram) - 1))
    projection[_ARTICULATORY, COMPONENTS] = axes[:, ::-1] / scale[:, None]
    # Rounded as it will be stored, so that a saved model answers exactly as a fresh one.
    return projection.astype(np.float16).astype(np.float32)


def project_features(
    chunks: Iterator[NDArray[np.floating]] | Sequence[NDArray[np.floating]], projection: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return the concatenated `chunks` times `projection`, shape (frames, `LINEAR_INPUTS`)."""
    return np.concatenate([chunk.astype(np.float32, copy=False) @ projection for chunk in chunks])


def build_linear_inputs(centred: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the smoothed frames `centred`, with the speaker-independent estimates scaled up as a prior."""
    inputs = smooth_frames(centred, 0.8)
    inputs[:, :_PRIOR_COUNT] *= 3
    return inputs


def build_network_inputs(
    centred: NDArray[np.floating], input_std: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return the network's inputs for the frames `centred`: fewer components, with ±0.32 s of context."""
    smoothed = smooth_frames(centred[:, : COMPONENTS.start + 200], 0.8)
    component_std = input_std[COMPONENTS][:200]
    current_priors = centred[:, (_PRIOR_COUNT - _CHANNELS) // 2 :][:, :_CHANNELS]
    return np.hstack(
        [
            smoothed[:, :_PRIOR_COUNT],
            stack_context_frames(smooth_frames(current_priors, 3), (-16, -9, 9, 16)),
            stack_context_frames(smoothed[:, _PRIOR_COUNT : COMPONENTS.start], (-6, -4, -2, 0, 2, 4, 6))
            * 0.8,
            smoothed[:, COMPONENTS] / np.sqrt(component_std * component_std.mean()),
        ],
        dtype=np.float32,
    )
