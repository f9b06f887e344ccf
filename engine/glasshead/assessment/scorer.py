"""Phone, word and sentence scores, from a network trained on experts' ratings that sees the whole attempt."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.acoustic_model import average_features, average_over_spans
from glasshead.assessment.edit_search import DELETION
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.likelihood import Table, build_acceptance_matrix
from glasshead.assessment.phone_classes import SILENCE, get_class_index
from glasshead.assessment.runtime import get_session
from glasshead.storage.paths import ASSETS

SCORER_PATH = ASSETS / "models" / "scorer.onnx"


@dataclass(frozen=True)
class Scores:
    """The arrays have one value for each phone of the attempt. Scores run from 0 to 1."""

    phone_scores: Table
    error_logits: Table
    """Log odds that experts would rate the phone as wrong."""
    word_scores: Table
    """The score of the phone's word."""
    stress_logits: Table
    """For vowels: the softmax over a word gives the probability of bearing its primary stress."""
    total: float
    fluency: float
    prosody: float


def compute_sigmoid[T: (float, Table)](logits: T) -> T:
    """Return the logistic function of `logits`."""
    return 0.5 + 0.5 * np.tanh(logits / 2)


def build_scorer_inputs(evidence: Evidence) -> dict[str, NDArray]:
    """Return the network's inputs by name, each with one row for each phone."""
    output, spans, words = evidence.output, evidence.spans, evidence.phone_words
    accepted = build_acceptance_matrix([slot for slot in evidence.slots if slot.index is not None], SILENCE)
    posteriors = average_over_spans(output.posteriors, spans)
    edit_scores = evidence.search.scores.clip(-20, 20) / 8
    is_edited = np.zeros((len(spans) + 1, 2))
    for edit in evidence.search.edits:
        is_edited[edit.index, int(edit.is_insertion)] = 1
    pauses = np.log1p(np.pad(spans[1:, 0] - spans[:-1, 1], 1).clip(0)) / 2
    is_word_boundary = np.diff(words, prepend=-1, append=-1) != 0
    match = (posteriors[:, :SILENCE] * accepted).sum(axis=1)
    levels = average_features(output.levels, spans)
    scalars = [
        *(edit_scores.max(axis=1), edit_scores[:, DELETION], match, np.log(match + 1e-4) / 3),
        *(np.log(spans[:, 1] - spans[:, 0]) - 2, (levels - levels.max()).clip(-40) / 10),
        *(pauses[:-1], pauses[1:], is_word_boundary[:-1], is_word_boundary[1:]),
        *(is_edited[:-1, 0], is_edited[:-1, 1], is_edited[1:, 1]),
        np.full(len(spans), np.log(min(len(spans), 40)) - 2),
    ]
    features = [average_features(frames, spans) for frames in (output.features, output.recognizer.features)]
    return {
        "phones": np.array([get_class_index(phone) for phone in evidence.text.phones], np.int64),
        "words": words.astype(np.int64),
        "evidence": np.column_stack([*scalars, edit_scores, np.sqrt(posteriors)]).astype(np.float32),
        "features": np.hstack(features, dtype=np.float32),
    }


def compute_scores(evidence: Evidence) -> Scores:
    """Run the scorer on an attempt."""
    outputs = get_session(SCORER_PATH).run(None, build_scorer_inputs(evidence))
    phone_logits, sentence_logits = (np.asarray(array, np.float64) for array in outputs)
    score_logits, error_logits, word_logits, stress_logits = phone_logits.T
    return Scores(
        compute_sigmoid(score_logits),
        error_logits,
        compute_sigmoid(word_logits),
        stress_logits,
        *compute_sigmoid(sentence_logits).tolist(),
    )
