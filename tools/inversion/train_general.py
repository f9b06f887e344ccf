"""Rebuild the uncalibrated inversion, from shippable data only.

    GLASSHEAD_CORPORA=... python tools/inversion/train_general.py

Real speech is aligned with its text, the built-in speaker's coils are synthesized on those timings, and ridge
regression maps the encoder's features to them. Run it again after rebuilding the built-in speaker.
"""

import csv
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from glasshead.assessment import run_acoustic_model
from glasshead.assessment.alignment import build_slots, build_timed_phones, compute_frame_spans
from glasshead.assessment.encoder import FEATURES
from glasshead.audio import read_sound
from glasshead.coils import load_speaker, synthesize
from glasshead.inversion.frames import compute_frame_times, stack_context_frames
from glasshead.inversion.speaker_independent import (
    LAGS,
    SPEAKER_INDEPENDENT_MODEL_PATH,
    SpeakerIndependentModel,
)
from glasshead.inversion.storage import save_model
from glasshead.text import pronounce

SPEECH = Path(os.environ["GLASSHEAD_CORPORA"]) / "speech"
# Sentences, then single words, whose slow and full movements are those of a lesson.
RECORDINGS = {"read": 170, "vowels": 300, "commands": 250}
RIDGE = 0.1
KEPT_FOR_GAIN = 12


def select_recordings() -> Iterator[tuple[Path, str]]:
    for corpus, count in RECORDINGS.items():
        with (SPEECH / corpus / "index.tsv").open(encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row.get("split") != "test"]
        for index in np.linspace(0, len(rows) - 1, count).astype(int):
            row = rows[index]
            yield (
                SPEECH / corpus / row["file"],
                row["text"].lower() if "text" in row else f"/{row['phones']}/",
            )


def compute_training_frames(path: Path, text: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the encoder's features, and the built-in speaker's movements in the same frames."""
    sound, pronunciation = read_sound(path), pronounce(text)
    output = run_acoustic_model(sound)
    phones = build_timed_phones(
        output,
        compute_frame_spans(output, build_slots(pronunciation), sound.duration),
        pronunciation,
        sound.duration,
    )
    positions = synthesize(phones, duration=sound.duration).sample_at(
        compute_frame_times(len(output.features), output.start)
    )
    return output.features, (positions - load_speaker().posture).reshape(len(positions), -1).astype(
        np.float32
    )


def main() -> None:
    coils = load_speaker().coils
    gram, products = (
        np.zeros((FEATURES + 1, FEATURES + 1)),
        np.zeros((FEATURES + 1, len(LAGS) * len(coils) * 3)),
    )
    kept = []
    for index, (path, text) in enumerate(tqdm(list(select_recordings()), disable=None)):
        features, movements = compute_training_frames(path, text)
        inputs = np.pad(features, ((0, 0), (0, 1)), constant_values=1)
        gram += inputs.T @ inputs
        products += inputs.T @ stack_context_frames(movements, LAGS)
        if index % KEPT_FOR_GAIN == 0:
            kept.append((features, movements))
    variances = np.diag(gram) - gram[-1] ** 2 / gram[-1, -1]
    weights = np.linalg.solve(gram + RIDGE * np.diag(variances), products)[:-1].astype(np.float16)
    zeros = np.zeros((len(coils), 3))
    model = SpeakerIndependentModel(
        coils, weights.astype(np.float32).reshape(FEATURES, len(LAGS), -1, 3), zeros, zeros + 1
    )
    estimated = np.concatenate([model.predict_displacements(features) for features, _ in kept])
    expected = np.concatenate([movements for _, movements in kept]).reshape(estimated.shape)
    gain = expected.std(axis=0) / (estimated.std(axis=0) + 1e-9)
    model = replace(model, gain=gain, offset=expected.mean(axis=0) - gain * estimated.mean(axis=0))
    save_model(
        SPEAKER_INDEPENDENT_MODEL_PATH,
        coils,
        {"weights": model.weights.astype(np.float16), "offset": model.offset, "gain": gain},
    )
    print(f"{SPEAKER_INDEPENDENT_MODEL_PATH}: {gram[-1, -1] / 3000:.0f} minutes of speech.")


if __name__ == "__main__":
    main()
