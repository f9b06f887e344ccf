"""The frozen wav2vec2 encoder: downloaded and converted to ONNX once, then run on the CPU."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead import hub
from glasshead.assessment.runtime import open_or_rebuild, run_in_chunks
from glasshead.assessment.spectrum import HOP
from glasshead.errors import Progress, ignore_progress
from glasshead.storage.file_io import write_atomically
from glasshead.storage.paths import get_models_directory

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

LAYERS = (3, 6, 9)
"""Low layers encode vowel quality and high ones consonants. Those above 9 mostly encode spelling."""
FEATURES = 768 * len(LAYERS)

_REPOSITORY = "facebook/wav2vec2-base-960h"
# The first filters span 10 samples with a stride of 5. A frame spans 400, so 40 on each side centers it.
_FIRST_KERNEL, _FIRST_STRIDE, _PADDING = 10, 5, 40
_CHUNK_FRAMES = 300
_BUILDING_LOCK, _LOADING_LOCK = threading.Lock(), threading.Lock()


def _get_graph_path() -> Path:
    return get_models_directory() / "wav2vec2-base-960h.9-layers.v1.onnx"


def is_encoder_available() -> bool:
    """Return whether assessment works without a download."""
    return _get_graph_path().is_file()


def ensure_encoder(progress: Progress = ignore_progress) -> None:
    """Download the encoder's weights (378 MB) and write its graph, unless the graph exists."""
    if is_encoder_available():
        return
    # Outside the lock, so that a second caller also receives the download's progress.
    weights_path = hub.download_file(_REPOSITORY, "model.safetensors", progress=progress)
    with _BUILDING_LOCK:
        if is_encoder_available():
            return
        from safetensors import safe_open

        from glasshead.assessment.encoder_onnx import build_encoder_graph

        progress(1.0, "Preparing speech recognition")
        with safe_open(weights_path, "np") as weights:
            graph = build_encoder_graph(lambda name: weights.get_tensor(f"wav2vec2.{name}"), max(LAYERS))
        with write_atomically(_get_graph_path()) as temporary_path:
            temporary_path.write_bytes(graph)


@cache
def _load_session() -> InferenceSession:
    return open_or_rebuild(_get_graph_path(), ensure_encoder)


def _encode_chunk(samples: NDArray[np.float32], layers: Sequence[int]) -> NDArray[np.float32]:
    ensure_encoder()
    with _LOADING_LOCK:  # Two threads would otherwise each load a copy.
        session = _load_session()
    normalized = np.pad((samples - samples.mean()) / (samples.std() + 1e-9), _PADDING)
    windows = np.lib.stride_tricks.sliding_window_view(normalized, _FIRST_KERNEL)[::_FIRST_STRIDE].copy()
    covariance = np.einsum("ni,nj->ij", windows, windows) / np.float32(len(windows))
    names = [f"layer{layer}" for layer in layers]
    return np.hstack(
        list(map(np.asarray, session.run(names, {"windows": windows, "covariance": covariance})))
    )


def encode(samples: NDArray[np.floating], *, layers: Sequence[int] = LAYERS) -> NDArray[np.float32]:
    """Compute the encoder's hidden states.

    Parameters
    ----------
    samples
        Mono audio at 16 kHz.
    layers
        Transformer layers, from 1 to 9.

    Returns
    -------
    Shape (frames, 768 * len(layers)). Frame k covers the 20 ms from k / 50 s.
    """
    frame_count = max(1, -(-len(samples) // HOP))
    padded = np.pad(samples.astype(np.float32), (0, frame_count * HOP - len(samples)))
    return run_in_chunks(
        lambda first, stop: [_encode_chunk(padded[first * HOP : stop * HOP], layers)],
        frame_count,
        _CHUNK_FRAMES,
    )[0]
