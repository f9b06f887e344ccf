"""The acoustic models' outputs for corpus recordings, cached on disk because several tools need them."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from unittest import mock

import numpy as np
from corpora import WORK_DIRECTORY

from glasshead.assessment import AcousticOutput, encode, pipeline
from glasshead.assessment.acoustic_model import (
    HEAD_PATH,
    RECOGNIZER_PATH,
    RecognizerOutput,
    prepare_samples,
    run_head,
    run_recognizer,
)
from glasshead.assessment.spectrum import compute_levels, compute_log_mel
from glasshead.audio import Sound


@cache
def _get_cache_directory(model_path: Path) -> Path:
    directory = WORK_DIRECTORY / "outputs" / hashlib.sha256(model_path.read_bytes()).hexdigest()[:16]
    directory.mkdir(parents=True, exist_ok=True)
    return directory


def _load_or_compute(model_path: Path, samples: np.ndarray, compute: Callable[[], dict]) -> dict:
    path = _get_cache_directory(model_path) / f"{hashlib.sha256(samples.tobytes()).hexdigest()[:24]}.npz"
    if not path.exists():
        arrays = compute()
        np.savez(path, **arrays | {"features": arrays["features"].astype(np.float16)})
    return {name: array.astype(np.float32) for name, array in np.load(path).items()}


@lru_cache(maxsize=2)
def load_acoustic_output(sound: Sound) -> AcousticOutput:
    """Return `run_acoustic_model(sound)`, keyed by the samples and by each model's weights."""
    samples, start = prepare_samples(sound)

    def compute_head_outputs() -> dict:
        features = encode(samples)
        log_posteriors, ctc_log_probs = run_head(features, compute_log_mel(samples))
        return {"features": features, "log_posteriors": log_posteriors, "ctc_log_probs": ctc_log_probs}

    recognizer = _load_or_compute(RECOGNIZER_PATH, samples, lambda: asdict(run_recognizer(samples)))
    head = _load_or_compute(HEAD_PATH, samples, compute_head_outputs)
    return AcousticOutput(start, compute_levels(samples), recognizer=RecognizerOutput(**recognizer), **head)


def use_output_cache() -> AbstractContextManager:
    """Make `judge` read the cache."""
    return mock.patch.object(pipeline, "run_acoustic_model", load_acoustic_output)
