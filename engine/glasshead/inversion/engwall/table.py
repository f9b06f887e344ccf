"""Engwall's Table 1 for any labelled corpus."""

from collections.abc import Sequence

from glasshead.errors import Progress, ignore_progress
from glasshead.inversion.engwall.contrasts import CLASSES, PAIRS
from glasshead.inversion.engwall.frames import Token
from glasshead.inversion.engwall.jackknife import FOLD_COUNT, JackknifeResult, Split, run_jackknife

type Row = dict[Split, JackknifeResult]
"""One contrast under each way of splitting, the most conservative first."""


def evaluate_contrasts(tokens: Sequence[Token], progress: Progress = ignore_progress) -> list[Row]:
    """Return the cross-validation results of every contrast that has enough `tokens`."""
    splits: list[Split] = [
        "utterance" if len({token.utterance for token in tokens}) >= FOLD_COUNT else "token"
    ]
    splits += ["speaker", "frame"] if len({token.speaker for token in tokens}) > 1 else ["frame"]
    contrasts = (*PAIRS, *CLASSES)
    rows = []
    for index, contrast in enumerate(contrasts):
        progress(index / len(contrasts), "Engwall's jackknife")
        row = {split: result for split in splits if (result := run_jackknife(tokens, contrast, split))}
        if splits[0] in row:
            rows.append(row)
    return rows
