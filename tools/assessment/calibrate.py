"""Fit the decision on held-out training speakers: python tools/assessment/calibrate.py"""

import itertools
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np
from metrics import correlate
from scorer_examples import (
    Example,
    generate_learner_examples,
    generate_native_examples,
    read_learner_sentences,
)
from sklearn.linear_model import LogisticRegression

from glasshead.assessment.decision import (
    CALIBRATION_PATH,
    LEXICAL_COLUMN,
    Calibration,
    build_decision_inputs,
    combine_error_logits,
    compute_phone_scores,
)
from glasshead.assessment.scorer import Scores, compute_scores
from glasshead.assessment.stress import score_stress_shifts

WORD_EDIT_WEIGHT = 0.5
"""No training corpus has graded ratings of isolated words, so the scorer and the edits count equally."""
MAX_CORRELATION_LOSS = 0.008
MAX_CORRECT_FLAGGED = 0.13
"""The fraction of flagged phones that may have an expert score of 1.8 or more."""


@dataclass(frozen=True)
class Trial:
    kind: str
    inputs: np.ndarray
    edit_scores: np.ndarray
    scores: Scores
    stress_shifts: list[float]
    phone_targets: np.ndarray
    word_targets: np.ndarray
    sentence_targets: np.ndarray

    @property
    def is_correct(self) -> bool:
        return not (self.phone_targets < 0.8).any()

    @property
    def is_wrong(self) -> bool:
        return bool((self.phone_targets < 0.5).any())


def create_trial(example: Example) -> Trial:
    evidence, scores = example.evidence, compute_scores(example.evidence)
    shifts = score_stress_shifts(evidence, scores.stress_logits)
    return Trial(
        example.kind,
        build_decision_inputs(evidence, scores),
        evidence.search.scores.max(axis=1),
        scores,
        [shift for index, shift in shifts.items() if example.has_stress_labels[index]],
        example.phone_scores,
        example.word_scores,
        example.sentence_scores,
    )


def fit_coefficients(trials: list[Trial]) -> np.ndarray:
    """Phones with an intermediate expert score are left out."""
    inputs, targets = np.vstack([t.inputs for t in trials]), np.hstack([t.phone_targets for t in trials])
    is_used = (targets < 0.5) | (targets >= 0.8)
    return LogisticRegression(fit_intercept=False).fit(inputs[is_used], targets[is_used] < 0.5).coef_[0]


def choose_edit_weight(trials: list[Trial]) -> float:
    """Return the largest weight that barely lowers the correlation with the experts."""
    targets, weights = [trial.phone_targets for trial in trials], np.arange(0, 0.6, 0.02)
    correlations = np.array(
        [
            correlate(
                [compute_phone_scores(t.scores.phone_scores, t.edit_scores, w) for t in trials], targets
            )
            for w in weights
        ]
    )
    print(f"Phone scores: r = {correlations[0]:.3f} from the scorer alone")
    return float(weights[correlations >= correlations[0] - MAX_CORRELATION_LOSS].max())


def compute_group_logits(trials: list[Trial], compute_logits: Callable) -> dict[tuple[str, bool], np.ndarray]:
    groups = defaultdict(list)
    for trial in (trial for trial in trials if trial.is_correct or trial.is_wrong):
        groups[trial.kind, trial.is_correct].append(combine_error_logits(compute_logits(trial.inputs)))
    return {key: np.array(values) for key, values in sorted(groups.items())}


def choose_phone_threshold(trials: list[Trial], coefficients: np.ndarray, error_threshold: float) -> float:
    """Maximize F1 for phones under 1.0, subject to `MAX_CORRECT_FLAGGED`."""
    logits = [trial.inputs @ coefficients for trial in trials]
    targets, results = np.hstack([trial.phone_targets for trial in trials]), []
    for threshold in np.arange(-2.5, 2, 0.1):
        is_flagged = np.hstack(
            [(z >= min(threshold, z.max())) & (combine_error_logits(z) > error_threshold) for z in logits]
        )
        f1 = 2 * np.sum(is_flagged & (targets < 0.5)) / (is_flagged.sum() + np.sum(targets < 0.5))
        correct_fraction = np.mean(targets[is_flagged] >= 0.9)
        results.append((f1 - max(0, correct_fraction - MAX_CORRECT_FLAGGED), threshold, f1, correct_fraction))
    _, threshold, f1, correct_fraction = max(results)
    print(f"F1 = {f1:.3f}, with {correct_fraction:.1%} of flags on correct phones")
    return float(threshold)


def print_rates(groups: dict[tuple[str, bool], np.ndarray], calibration: Calibration) -> None:
    for (kind, is_correct), logits in groups.items():
        rates = np.mean(logits <= calibration.pass_threshold), np.mean(logits > calibration.error_threshold)
        print(
            f"{len(logits)} {'correct' if is_correct else 'wrong'} {kind}s: {rates[0]:.1%} pass, {rates[1]:.1%} errors"
        )


def calibrate_sentences(trials: list[Trial]) -> Calibration:
    """Equalize false acceptance and false rejection, and call 5% of correct sentences errors."""
    coefficients = fit_coefficients(trials)
    groups = compute_group_logits(trials, lambda inputs: inputs @ coefficients)
    correct, wrong = (
        np.hstack([v for (_, label), v in groups.items() if label == value]) for value in (True, False)
    )
    pass_threshold = min(correct, key=lambda z: abs(np.mean(correct > z) - np.mean(wrong <= z)))
    error_threshold = max(pass_threshold, np.quantile(correct, 0.95))
    phone_threshold = choose_phone_threshold(trials, coefficients, error_threshold)
    calibration = Calibration(
        coefficients.tolist(), pass_threshold, error_threshold, phone_threshold, choose_edit_weight(trials)
    )
    print_rates(groups, calibration)
    return calibration


def calibrate_words(trials: list[Trial]) -> Calibration:
    """Set each threshold at a quantile of the held-out correct or wrong words."""
    coefficients = fit_coefficients(trials)
    groups = compute_group_logits(trials, lambda inputs: inputs @ coefficients)
    pass_threshold = min(
        np.quantile(groups["native word", False], 0.02), np.quantile(groups["learner word", True], 0.94)
    )
    error_threshold = max(np.quantile(groups[kind, True], 0.98) for kind in ("native word", "learner word"))
    lexical_thresholds = [
        np.quantile(
            [t.inputs[:, LEXICAL_COLUMN].max() for t in trials if t.kind == kind and t.is_correct], fraction
        )
        for kind, fraction in (("native word", 0.975), ("learner word", 0.95))
    ]
    calibration = Calibration(
        coefficients.tolist(),
        pass_threshold,
        error_threshold,
        max(0, error_threshold),
        WORD_EDIT_WEIGHT,
        lexical_thresholds,
    )
    print_rates(compute_group_logits(trials, calibration.compute_logits), calibration)
    return calibration


def load_trials() -> list[Trial]:
    rng = np.random.default_rng(1)
    sentences = [sentence for sentence in read_learner_sentences("train") if sentence.is_held_out]
    examples = itertools.chain(
        generate_learner_examples(sentences, rng), generate_native_examples(rng, held_out=True)
    )
    return list(map(create_trial, examples))


def calibrate(trials: list[Trial]) -> None:
    sentence = calibrate_sentences([trial for trial in trials if trial.kind.endswith("sentence")])
    word = calibrate_words([trial for trial in trials if trial.kind.endswith("word")])
    calibrations = {"sentence": asdict(sentence), "word": asdict(word)}
    rounded = json.loads(json.dumps(calibrations), parse_float=lambda value: round(float(value), 3))
    CALIBRATION_PATH.write_text(json.dumps(rounded, indent=2) + "\n")

    spelled = [trial for trial in trials if trial.kind == "sentence"]
    print(
        f"Word scores: r = {correlate([t.scores.word_scores for t in spelled], [t.word_targets for t in spelled]):.3f}"
    )
    for index, name in enumerate(("total", "fluency", "prosody")):
        r = correlate(
            [getattr(t.scores, name) for t in spelled], [t.sentence_targets[index] for t in spelled]
        )
        print(f"Sentence {name}: r = {r:.3f}")
    for kind in ("native word", "learner word", "sentence"):
        shifts = np.hstack([trial.stress_shifts for trial in trials if trial.kind == kind])
        print(
            f"Stress shift of correct {kind}s at the 15th, 50th, 97th and 99th percentiles:",
            np.percentile(shifts, [15, 50, 97, 99]).round(1),
        )


if __name__ == "__main__":
    calibrate(load_trials())
