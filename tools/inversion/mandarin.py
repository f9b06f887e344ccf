"""The trained inversion on `ema/mandarin`, beside one mixture regression from Engwall's LSPs.

    GLASSHEAD_CORPORA=... python tools/inversion/mandarin.py

Three of the twelve texts are held out. Every setting was chosen on the other nine.
"""

import os
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glasshead.errors import ignore_progress
from glasshead.inversion.comparison import Comparison
from glasshead.inversion.dataset import InversionSample, build_samples
from glasshead.recordings import read_corpus
from glasshead.training.inversion_evaluation import format_comparison_table

TEST_TEXTS = ("03", "09", "15")


def load_samples() -> tuple[list[InversionSample], list[InversionSample], np.ndarray]:
    recordings = read_corpus(Path(os.environ["GLASSHEAD_CORPORA"]) / "ema" / "mandarin")
    train, projection, _ = build_samples(
        [recording for recording in recordings if not recording.path.stem.endswith(TEST_TEXTS)],
        ignore_progress,
    )
    test, _, _ = build_samples(
        [recording for recording in recordings if recording.path.stem.endswith(TEST_TEXTS)],
        ignore_progress,
        projection,
    )
    return train, test, projection


def get_speaker_name(sample: InversionSample) -> str:
    return sample.recording.path.parent.name


def print_report(
    train: Sequence[InversionSample], test: Sequence[InversionSample], projection: np.ndarray
) -> None:
    comparison = Comparison([*train, *test], projection)
    speakers = sorted(set(map(get_speaker_name, train)))
    trials = comparison.run_split(train, test)
    pooled = [[trial for trial in trials if get_speaker_name(trial.sample) == name] for name in speakers]
    print(format_comparison_table("Same speakers, pooled", pooled), flush=True)
    alone, unseen = [], []
    for name in speakers:
        own_test = [sample for sample in test if get_speaker_name(sample) == name]
        alone.append(
            comparison.run_split([sample for sample in train if get_speaker_name(sample) == name], own_test)
        )
        unseen.append(
            comparison.run_split([sample for sample in train if get_speaker_name(sample) != name], own_test)
        )
    print(format_comparison_table("Same speaker, alone", alone))
    print(format_comparison_table("Unseen speaker", unseen))


if __name__ == "__main__":
    print_report(*load_samples())
    print(f"{time.process_time():.0f} s of CPU.")
