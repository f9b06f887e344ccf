"""Clips' encoder features on disk, at a byte a value, so that each is computed once."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from corpora import WORK_DIRECTORY, read_index
from forced_alignment import Segment, is_held_out_from_head, read_samples

from glasshead.assessment.acoustic_model import prepare_samples
from glasshead.assessment.encoder import FEATURES, encode
from glasshead.assessment.spectrum import MELS, RATE, compute_log_mel
from glasshead.audio import Sound

STEPS_PER_DEVIATION = 24


@dataclass
class Clip:
    samples: np.ndarray
    segments: list[Segment]
    """Empty where only the order of the phones is known."""
    phones: list[int]
    speaker: str
    scores: list[float] | None = None
    """The experts' scores, 0 to 2."""


@dataclass
class CachedClip:
    features: np.ndarray
    mel: np.ndarray
    segments: list[Segment]
    phones: list[int]
    speaker: str
    scores: list[float] | None

    @property
    def is_held_out(self) -> bool:
        return is_held_out_from_head(self.speaker)


@cache
def load_feature_scale() -> np.ndarray:
    """Return each feature's mean and standard deviation."""
    path = WORK_DIRECTORY / "scale.npy"
    if not path.exists():
        excerpts = [
            read_samples(name, row)[: 2 * RATE]
            for name in ("read", "commands")
            for row in read_index(name)[::18]
        ]
        features = np.concatenate([encode(samples) for samples in excerpts])
        WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
        np.save(path, [features.mean(axis=0), features.std(axis=0)])
    return np.load(path)


def write_clips(name: str, clips: Iterable[Clip]) -> None:
    mean, deviation = load_feature_scale()
    with (
        (WORK_DIRECTORY / f"{name}.features").open("wb", buffering=0) as features,
        (WORK_DIRECTORY / f"{name}.mel").open("wb", buffering=0) as mels,
        (WORK_DIRECTORY / f"{name}.jsonl").open("w", buffering=1) as index,
    ):
        for clip in clips:
            samples, start = prepare_samples(Sound(clip.samples, RATE))
            steps = np.rint((encode(samples) - mean) * (STEPS_PER_DEVIATION / deviation))
            features.write(steps.clip(-127, 127).astype(np.int8).tobytes())
            mels.write(compute_log_mel(samples).astype(np.float16).tobytes())
            segments = [(phone, round(a - start, 4), round(b - start, 4)) for phone, a, b in clip.segments]
            print(json.dumps([len(steps), segments, clip.phones, clip.speaker, clip.scores]), file=index)


def read_clips(name: str) -> list[CachedClip]:
    entries = [json.loads(line) for line in (WORK_DIRECTORY / f"{name}.jsonl").read_text().splitlines()]
    ends = np.cumsum([entry[0] for entry in entries])
    features = np.asarray(
        np.memmap(WORK_DIRECTORY / f"{name}.features", np.int8, "r", shape=(ends[-1], FEATURES))
    )
    mel = np.asarray(np.memmap(WORK_DIRECTORY / f"{name}.mel", np.float16, "r", shape=(2 * ends[-1], MELS)))
    return [
        CachedClip(features[end - frames : end], mel[2 * (end - frames) : 2 * end], *labels)
        for (frames, *labels), end in zip(entries, ends, strict=True)
    ]
