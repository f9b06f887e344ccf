"""Summary statistics that the benchmarks share."""

from collections.abc import Sequence

import numpy as np

from glasshead.assessment import Judgement, Verdict

type Row = tuple[str, str]
"""A measure and its formatted result."""


def format_rate(outcomes: Sequence[bool] | np.ndarray) -> str:
    return f"{np.mean(outcomes):.1%} of {len(outcomes):,}" if len(outcomes) else "none"


def format_verdicts(judgements: Sequence[Judgement]) -> str:
    passed, failed = (np.mean([j.verdict == v for j in judgements]) for v in (Verdict.CORRECT, Verdict.ERROR))
    return f"{passed:.1%} pass, {failed:.1%} errors, of {len(judgements):,}"


def correlate(predictions: Sequence, targets: Sequence) -> float:
    """Return Pearson's r over concatenated values, ignoring targets that are NaN."""
    predicted, expected = np.hstack(predictions), np.hstack(targets)
    return float(np.corrcoef(predicted[np.isfinite(expected)], expected[np.isfinite(expected)])[0, 1])
