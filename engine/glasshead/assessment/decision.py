"""The calibrated probability that each phone is an error, from all the evidence.

A logistic model combines the scorer with the edit scores. A word said alone has its own coefficients and
thresholds: with no context, a listener hears a changed phone as another word, which in a sentence they would not.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from glasshead.assessment.common_words import find_minimal_pairs
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.likelihood import Table
from glasshead.assessment.scorer import Scores, compute_sigmoid
from glasshead.storage.paths import ASSETS

CALIBRATION_PATH = ASSETS / "models" / "decision.json"
_MAX_ISOLATED_WORDS, _MAX_TYPED_WORD_PHONES = 2, 8
_SENTENCE_PHONE_COUNT = 25
_EDIT_SCORE_RANGE = 8.0
LEXICAL_COLUMN = 2


@dataclass(frozen=True)
class Calibration:
    """Fitted by tools/assessment/calibrate.py on held-out training speakers. Thresholds are log odds."""

    coefficients: list[float]
    """One for each column of `build_decision_inputs`."""
    pass_threshold: float
    """Above it, the recording does not pass."""
    error_threshold: float
    """Above it, the recording is an error."""
    phone_threshold: float
    """In a recording that is an error, phones above it are flagged as well as the worst one."""
    edit_weight: float
    """The fraction of a phone's score that a certain edit removes."""
    lexical_thresholds: list[float] | None = None
    """Scores of an edit that makes another word, which alone reach the pass and the error threshold.

    The experts behind the scorer knew the text, and so forgave changes that a listener would hear as another word.
    """

    def compute_logits(self, inputs: Table) -> Table:
        """Return each phone's log odds of being an error, from the result of `build_decision_inputs`."""
        logits = inputs @ self.coefficients
        if self.lexical_thresholds is None:
            return logits
        lower, upper = self.lexical_thresholds
        slope = (self.error_threshold - self.pass_threshold) / (upper - lower)
        lexical_scores = inputs[:, LEXICAL_COLUMN]
        return np.maximum(
            logits,
            np.where(lexical_scores > 0, self.pass_threshold + slope * (lexical_scores - lower), -np.inf),
        )


def is_isolated(evidence: Evidence) -> bool:
    """Return whether the attempt is a word or two, and not a sentence."""
    words = evidence.text.words
    # A sentence that is typed as ARPAbet has no word boundaries.
    is_typed_sentence = any(
        w.source == "typed" and len(w.phones) > _MAX_TYPED_WORD_PHONES and not any(w.stress) for w in words
    )
    return len(words) <= _MAX_ISOLATED_WORDS and not is_typed_sentence


@cache
def _load_calibrations() -> dict[str, Calibration]:
    return {name: Calibration(**values) for name, values in json.loads(CALIBRATION_PATH.read_bytes()).items()}


def get_calibration(evidence: Evidence) -> Calibration:
    """Return the calibration for isolated words or for sentences."""
    return _load_calibrations()["word" if is_isolated(evidence) else "sentence"]


def build_decision_inputs(evidence: Evidence, scores: Scores) -> Table:
    """Return shape (phones, 4): the scorer's logit, the best edit, the best edit that makes a word, and 1."""
    edit_scores = np.tanh(evidence.search.scores / _EDIT_SCORE_RANGE) * _EDIT_SCORE_RANGE
    lexical_scores = np.where(find_minimal_pairs(evidence.text.words), edit_scores, -_EDIT_SCORE_RANGE)
    columns = [scores.error_logits, edit_scores.max(axis=1), lexical_scores.max(axis=1).clip(-2)]
    return np.column_stack([*columns, np.ones(len(edit_scores))])


def combine_error_logits(error_logits: Table) -> float:
    """Return the log odds that any phone is wrong. A text longer than a sentence is not penalized for length."""
    return float(
        np.logaddexp.reduce(error_logits) - np.log(max(1, len(error_logits) / _SENTENCE_PHONE_COUNT))
    )


def compute_phone_scores(scorer_scores: Table, edit_scores: Table, edit_weight: float) -> Table:
    """Lower the predicted ratings by the edit evidence.

    The experts behind the scorer give full marks to some of their own learners' habitual substitutions, such as
    iː for ɪ, which other listeners hear as errors.
    """
    return scorer_scores * (1 - edit_weight * compute_sigmoid((edit_scores - 1) / 2))
