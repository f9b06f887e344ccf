"""Downloads, loads and runs a Piper voice: input symbols to audio and symbol boundaries."""

import json
import threading
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead import hub
from glasshead.assessment.runtime import open_or_rebuild
from glasshead.audio import Sound
from glasshead.errors import Progress, ignore_progress
from glasshead.storage.file_io import write_atomically
from glasshead.storage.paths import get_models_directory

_REPO = "rhasspy/piper-voices"
_SAMPLES_PER_FRAME = 256
_PAUSE_FRAMES = 16
"""Added to the duration of a comma inside a phrase, where voices often omit the pause."""
_BOUNDARY_DELAY_FRAMES = 2
"""Delay of the predicted symbol boundaries relative to the audio."""
_NOISE_CHANNELS, _NOISE_FRAMES = 192, 6000
_LOAD_LOCK = threading.Lock()


def _get_repository_paths(voice: str) -> list[str]:
    locale, name, quality = voice.split("-")
    return [f"{locale[:2]}/{locale}/{name}/{quality}/{voice}{suffix}" for suffix in (".onnx.json", ".onnx")]


def _get_graph_path(voice: str) -> Path:
    return get_models_directory() / f"{voice}.v1.onnx"


def is_downloaded(voice: str) -> bool:
    """Return whether the converted graph and the configuration of `voice` are on disk."""
    return _get_graph_path(voice).is_file() and hub.is_downloaded(_REPO, _get_repository_paths(voice)[0])


def download_voice(voice: str, progress: Progress = ignore_progress) -> None:
    """Download and convert `voice` unless it is on disk, reporting the completed fraction to `progress`.

    Raises
    ------
    GlassheadError
        If the download fails.
    """
    if is_downloaded(voice):
        return
    config, model = _get_repository_paths(voice)
    hub.download_file(_REPO, config)
    published = hub.download_file(
        _REPO, model, progress=lambda fraction, _: progress(fraction, "Downloading the voice")
    )
    progress(1, "Preparing the voice")
    from glasshead.voice.piper_graph import write_graph

    with write_atomically(_get_graph_path(voice)) as temporary_path:
        write_graph(published, temporary_path)


class PiperModel:
    """An inference session for one Piper voice."""

    def __init__(self, voice: str) -> None:
        config = json.loads(hub.download_file(_REPO, _get_repository_paths(voice)[0]).read_bytes())
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        self._rate: int = config["audio"]["sample_rate"]
        self._session = open_or_rebuild(_get_graph_path(voice), lambda: download_voice(voice))

    def synthesize(
        self,
        symbols: str,
        *,
        length_scale: float,
        seed: int,
        discarded_symbol_counts: tuple[int, int] = (0, 0),
    ) -> tuple[Sound, NDArray[np.float64]]:
        """Synthesize a string of input symbols.

        Parameters
        ----------
        symbols
            Piper's IPA symbols, spaces and punctuation.
        length_scale
            Factor on every predicted duration.
        seed
            Selects the noise; the same seed gives the same audio.
        discarded_symbol_counts
            Numbers of leading and trailing symbols not to decode. Leading ones become silence.

        Returns
        -------
        tuple
            The audio, and the symbol boundaries in seconds, shape (len(symbols) + 1,).
        """
        pad = self._ids["_"][0]
        ids = [
            token_id for symbol in f"^{symbols}" for token_id in (self._ids.get(symbol, [pad])[0], pad)
        ] + self._ids["$"]
        is_inner = np.arange(len(ids)) < len(ids) - 3
        first, last = 2 * discarded_symbol_counts[0], len(ids) - 2 * discarded_symbol_counts[1]
        outputs = self._session.run(
            None,
            {
                "input": np.array([ids]),
                "input_lengths": np.array([len(ids)]),
                "scales": np.array([0.5, length_scale, 0.3 if seed < 2 else 0.7], np.float32),
                "extra_frames": np.isin(ids, self._ids[","]) * is_inner * np.float32(_PAUSE_FRAMES),
                "sounded": np.array([first, last]),
                "noise": _generate_noise(),
                "noise_start": np.array([0, 0, seed * 37 % 1000]),
            },
        )
        samples, frames = map(np.asarray, outputs)
        # A padding token separates adjacent symbols; the boundary is its midpoint.
        frames = frames.ravel().astype(float)
        bounds = np.maximum((np.cumsum(frames) - frames / 2)[1::2] - _BOUNDARY_DELAY_FRAMES, 0)
        samples = np.pad(samples.ravel(), (int(frames[:first].sum()) * _SAMPLES_PER_FRAME, 0))
        return Sound(samples, self._rate), bounds * _SAMPLES_PER_FRAME / self._rate


def load_piper_model(voice: str) -> PiperModel:
    """Return the cached model of the downloaded `voice`. Thread-safe."""
    with _LOAD_LOCK:
        return _load_cached_model(voice)


@lru_cache(maxsize=2)
def _load_cached_model(voice: str) -> PiperModel:
    return PiperModel(voice)


@cache
def _generate_noise() -> NDArray[np.float32]:
    return np.random.default_rng(0).standard_normal((1, _NOISE_CHANNELS, _NOISE_FRAMES), np.float32)
