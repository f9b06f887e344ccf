"""Engwall's Table 1 on the labelled real coils, and the uncalibrated estimate against the same coils.

GLASSHEAD_CORPORA=... python tools/inversion/real_coils.py
"""

import os
from pathlib import Path

import numpy as np

from glasshead.coils import synthesize
from glasshead.coils.evaluation import MAIN_COILS, compute_correlations
from glasshead.coils.training import get_coil_positions
from glasshead.inversion import estimate
from glasshead.inversion.engwall.frames import extract_tokens
from glasshead.inversion.engwall.table import evaluate_contrasts
from glasshead.recordings import Mapping, Recording, read_recording
from glasshead.reports.engwall import format_table_1

EMA = Path(os.environ["GLASSHEAD_CORPORA"]) / "ema"
_AG501 = {"L2": "5", "L3": "6", "J1": "16", "T1": "9", "T2": "10"}
CORPORA = {
    "haskins": {"F01.csv": None},
    "mocha": {"fsew0_001.ema": None},
    "ag501_text": {"0030.txt": Mapping(_AG501), "0048.txt": Mapping(_AG501 | {"T3": "8"})},
}


def format_correlations(recording: Recording) -> str:
    """Mean r over x and z of the main coils: for the whole file, then from the first phone to the last."""
    real, phones = recording.trajectory, recording.phones
    is_speech = (real.times >= phones[0].start) & (real.times <= phones[-1].end)
    measured, estimated, synthesized = (
        get_coil_positions(trajectory, MAIN_COILS, real.times)[..., ::2].reshape(len(real), -1)
        for trajectory in (real, estimate(recording.sound), synthesize(phones, duration=real.duration))
    )
    return "".join(
        f"{np.nanmean(compute_correlations(measured[frames], predicted[frames])):14.2f}"
        for predicted in (estimated, synthesized)
        for frames in (slice(None), is_speech)
    )


def main() -> None:
    lines = [
        f"{'Mean r':<24}{'from the sound alone':>28}{'from the true labels':>28}",
        " " * 24 + f"{'whole file':>14}{'speech':>14}" * 2,
    ]
    for name, files in CORPORA.items():
        recordings = [read_recording(EMA / name / file, mapping) for file, mapping in files.items()]
        print(f"{name}\n{format_table_1(evaluate_contrasts(extract_tokens(recordings)))}\n")
        lines += [
            f"{name + '/' + recording.path.stem:<24}{format_correlations(recording)}"
            for recording in recordings
        ]
    print("\n".join(lines))


if __name__ == "__main__":
    main()
