"""The CTC likelihood of a sequence of slots, and of every sequence that is one edit from it.

Let A[t, i] be the probability that t frames hold the first i slots, and B[t, i] that the frames from t hold the
slots from i. Class v in place of slot i then has probability Σ A[t, i] · p(v in frames t to t+d) · B[t+d, i+1],
so one forward and one backward pass score all edits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.pronunciation_graph import Slot

_MAX_PEAK_FRAMES = 5
_PROBABILITY_FLOOR = 1e-9

type Table = NDArray[np.floating]


@dataclass(frozen=True)
class EditScores:
    """Log-likelihood ratios of edited sequences against the unedited one."""

    substitutions: Table
    """Shape (slots, classes)."""
    deletions: Table
    """Shape (slots,)."""
    insertions: Table
    """Shape (slots + 1, classes). Row i is the gap before slot i."""


def build_acceptance_matrix(slots: Sequence[Slot], class_count: int) -> NDArray[np.bool_]:
    """Return shape (slots, class_count), true where the slot accepts the class."""
    matrix = np.zeros((len(slots), class_count), bool)
    for row, slot in zip(matrix, slots, strict=True):
        row[list(slot.accepted)] = True
    return matrix


def _run_forward(probabilities: Table, slots: Sequence[Slot]) -> Table:
    """Return log A. Unlike plain CTC, equal neighbours need no blank between them: the second is optional.

    Each recurrence x[t + 1] = (x[t] + input[t]) · p[t] is a cumulative sum once divided by the product of p,
    so the loop runs over slots and not over frames.
    """
    emissions = build_acceptance_matrix(slots, probabilities.shape[1] - 1) @ probabilities[:, :-1].T
    cumulative = np.zeros((len(slots) + 1, len(probabilities) + 1))
    np.cumsum(np.log(np.vstack([probabilities[:, -1], emissions])), axis=1, out=cumulative[:, 1:])
    blanks, forward = cumulative[0], np.full(cumulative.shape, -np.inf)
    forward[0] = blanks
    for index, slot in enumerate(slots, start=1):
        emitted, previous = cumulative[index], forward[index - 1]
        in_phone = emitted[1:] + np.logaddexp.accumulate((previous - emitted)[:-1])
        forward[index, 1:] = blanks[1:] + np.logaddexp.accumulate(in_phone - blanks[1:])
        if slot.optional:
            np.logaddexp(forward[index], previous, out=forward[index])
    return forward.T


def _to_probabilities(ctc_log_probs: Table, slots: Sequence[Slot]) -> Table:
    """Append blank frames to a recording that is too short for every slot and one insertion."""
    blanks = np.zeros((max(0, len(slots) + _MAX_PEAK_FRAMES - len(ctc_log_probs)), ctc_log_probs.shape[1]))
    blanks[:, -1] = 1
    return np.concatenate([np.exp(ctc_log_probs, dtype=np.float64), blanks]) + _PROBABILITY_FLOOR


def compute_log_likelihood(ctc_log_probs: Table, slots: Sequence[Slot]) -> float:
    """Return log P(slots), for `ctc_log_probs` of shape (frames, classes + 1) with the blank last."""
    return float(_run_forward(_to_probabilities(ctc_log_probs, slots), slots)[-1, -1])


def _score_bridges(forward: Table, backward: Table, probabilities: Table) -> Table:
    """Return the log probability that each class joins a column of `forward` to that of `backward`."""
    total = np.full((forward.shape[1], probabilities.shape[1] - 1), -np.inf)
    sustained = np.ones((len(probabilities) + 1, total.shape[1]))
    for length in range(1, _MAX_PEAK_FRAMES + 1):
        sustained = sustained[:-1] * probabilities[length - 1 :, :-1]
        context = forward[:-length] + backward[length:]
        maximum = context.max(axis=0)
        total = np.logaddexp(total, np.log(np.exp(context - maximum).T @ sustained) + maximum[:, None])
    return total


def score_edits(ctc_log_probs: Table, slots: Sequence[Slot]) -> EditScores:
    """Score every single substitution, deletion and insertion. Those that change nothing score -inf."""
    probabilities = _to_probabilities(ctc_log_probs, slots)
    forward = _run_forward(probabilities, slots)
    backward = _run_forward(probabilities[::-1], slots[::-1])[::-1, ::-1]
    total = forward[-1, -1]
    # A neighbour's class is no edit: it only lengthens that neighbour.
    accepted = np.pad(build_acceptance_matrix(slots, probabilities.shape[1] - 1), ((1, 1), (0, 0)))
    is_adjacent = accepted[:-1] | accepted[1:]
    substitutions = _score_bridges(forward[:, :-1], backward[:, 1:], probabilities) - total
    deletions = (forward[:, :-1] + backward[:, 1:]).max(axis=0) - total
    return EditScores(
        np.where(is_adjacent[:-1] | is_adjacent[1:], -np.inf, substitutions),
        np.where([slot.optional for slot in slots], -np.inf, deletions),
        np.where(is_adjacent, -np.inf, _score_bridges(forward, backward, probabilities) - total),
    )
