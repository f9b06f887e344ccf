"""ONNX Runtime sessions, configured for a program that also animates."""

import itertools
import logging
import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_CONTEXT_FRAMES = 40
_LOADING_LOCK = threading.Lock()


def open_session(path: Path) -> InferenceSession:
    """Load the ONNX graph at `path` into a new CPU session."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(
        os.environ.get("OMP_NUM_THREADS") or min(4, os.process_cpu_count() or 1)
    )
    # Spinning threads would take the processor from the head's animation.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Otherwise each session would retain its peak memory, and an allocation plan for each input length.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def open_or_rebuild(path: Path, build: Callable[[], object]) -> InferenceSession:
    """Open the ONNX graph at `path`. A corrupt graph is deleted, and `build` is called to write it again."""
    try:
        return open_session(path)
    except Exception:  # onnxruntime's errors share no other base class
        logging.getLogger(__name__).warning("Rebuilding the corrupt model %s", path, exc_info=True)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise GlassheadError(f"{path} is corrupt and cannot be replaced: {error.strerror}.") from None
    build()
    return open_session(path)


_open_cached_session = cache(open_session)


def get_session(path: Path) -> InferenceSession:
    """Return the process's one session for `path`, loading it on first use."""
    with _LOADING_LOCK:
        return _open_cached_session(path)


def run_in_chunks(
    run: Callable[[int, int], Sequence[NDArray[np.float32]]], frame_count: int, chunk_frames: int
) -> list[NDArray[np.float32]]:
    """Concatenate `run(first_frame, stop_frame)` over overlapping chunks, since attention is quadratic.

    Each array that `run` returns must have a whole number of rows per frame.
    """
    edges = np.linspace(0, frame_count, -(-frame_count // chunk_frames) + 1).astype(int).tolist()
    chunks = []
    for start, end in itertools.pairwise(edges):
        first, stop = max(0, start - _CONTEXT_FRAMES), min(frame_count, end + _CONTEXT_FRAMES)
        by_frame = (array.reshape(stop - first, -1, array.shape[1]) for array in run(first, stop))
        chunks.append([array[start - first : end - first].reshape(-1, array.shape[2]) for array in by_frame])
    return [np.concatenate(arrays) for arrays in zip(*chunks, strict=True)]
