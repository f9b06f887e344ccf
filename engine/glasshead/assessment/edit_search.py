"""The fewest edits that turn the expected phones into the recognized ones.

One wrong phone also raises the scores of edits beside it. The best edit is therefore applied first and the rest
are scored again, which attributes the error to that phone alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.likelihood import Table, score_edits
from glasshead.assessment.pronunciation_graph import Slot

DELETION = -1
"""The column of a deleted phone, after all classes."""
_MAX_ROUNDS = 4
_INDEPENDENT_DISTANCE = 5
"""Edits further apart, counting slots and gaps, do not interact and are applied in the same round."""
_INSERTION_PENALTY = 2.0
"""Breaths, clicks and released stops make insertions the commonest false alarm."""
_PROTHESIS_BONUS = 3.0
"""A vowel before an initial cluster, as in “estate” for “state”, is a common error and a rare false alarm."""


@dataclass(frozen=True)
class Edit:
    index: int
    """The expected phone, or the one that an insertion precedes."""
    is_insertion: bool
    column: int
    """The recognized class, or `DELETION`."""


@dataclass(frozen=True)
class EditSearchResult:
    edits: dict[Edit, float]
    """The log-likelihood ratio of each applied edit, highest first."""
    slots: list[Slot]
    """The expected slots, widened to accept the edits."""
    scores: Table
    """Shape (expected phones, classes + 1): the log-likelihood ratio of each substitution, then of deletion."""


def _get_phone_indices(slots: Sequence[Slot]) -> NDArray[np.int_]:
    """Return the index of the next expected phone at each gap and slot, in turn."""
    return np.repeat(np.cumsum([0] + [slot.index is not None for slot in slots]), 2)[:-1]


def _build_score_table(ctc_outputs: Sequence[Table], slots: Sequence[Slot], vowel_count: int) -> Table:
    """Return shape (2 * len(slots) + 1, classes + 1). Even rows are insertions and odd rows substitutions."""
    table = np.zeros((2 * len(slots) + 1, ctc_outputs[0].shape[1]))
    for scores in (score_edits(ctc_log_probs, slots) for ctc_log_probs in ctc_outputs):
        table[0::2, :DELETION] += scores.insertions / len(ctc_outputs)
        table[1::2] += np.column_stack([scores.substitutions, scores.deletions]) / len(ctc_outputs)
    table[0::2] -= _INSERTION_PENALTY
    table[0::2, DELETION] = -np.inf
    if len(slots) > 1 and all(min(slot.accepted) >= vowel_count for slot in slots[:2]):
        table[0, :vowel_count] += _PROTHESIS_BONUS
    table[1::2][[slot.index is None for slot in slots]] = -np.inf
    return table


def search_edits(
    ctc_outputs: Sequence[Table],
    expected: Sequence[Slot],
    vowel_count: int,
    priors: Mapping[Edit, float] | None = None,
) -> EditSearchResult:
    """Greedily apply every edit with a positive score.

    Parameters
    ----------
    ctc_outputs
        Log probabilities of shape (frames, classes + 1) from one or more models, whose scores are averaged.
    expected
        The text's slots.
    vowel_count
        The number of leading columns that are vowels.
    priors
        Log odds added to particular edits, such as those that make the competitor.
    """
    slots, edits = list(expected), {}
    scores = np.zeros((_get_phone_indices(slots)[-1], ctc_outputs[0].shape[1]))
    is_unedited = np.ones(len(scores), bool)
    for _ in range(_MAX_ROUNDS):
        table, indices = _build_score_table(ctc_outputs, slots, vowel_count), _get_phone_indices(slots)
        scores[is_unedited] = table[1::2][[slot.index is not None for slot in slots]][is_unedited]
        for edit, prior in (priors or {}).items():
            rows = slice(int(not edit.is_insertion), None, 2)
            table[rows][indices[rows] == edit.index, edit.column] += prior
        best_scores = table.max(axis=1)
        selected_rows: list[int] = []
        for row in np.argsort(-best_scores)[: np.count_nonzero(best_scores > 0)].tolist():
            if all(abs(row - other) > _INDEPENDENT_DISTANCE for other in selected_rows):
                selected_rows.append(row)
        for row in sorted(selected_rows, reverse=True):
            column = int(table[row].argmax())
            edit = Edit(int(indices[row]), row % 2 == 0, DELETION if column == table.shape[1] - 1 else column)
            edits.setdefault((edit.index, edit.is_insertion), (edit, float(best_scores[row])))
            slot = slots[min(row // 2, len(slots) - 1)]
            if edit.is_insertion:
                slots.insert(row // 2, Slot({edit.column}, optional=True, word=slot.word))
                continue
            is_unedited[edit.index] = False
            if edit.column == DELETION:
                slots[row // 2] = replace(slot, optional=True)
            else:
                slots[row // 2] = replace(slot, accepted=slot.accepted | {edit.column})
        if not selected_rows:
            break
    return EditSearchResult(dict(sorted(edits.values(), key=lambda pair: -pair[1])), slots, scores)
