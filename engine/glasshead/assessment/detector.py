"""A detector for one contrast, trained on a teacher's examples of a phone and of its typical errors.

Each example is reduced to the encoder's mean output over the phone. A ridge classifier separates them, and is
cross-validated by leaving out one example at a time.
"""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from glasshead.assessment.acoustic_model import (
    AcousticOutput,
    average_features,
    average_over_spans,
    run_acoustic_model,
)
from glasshead.assessment.alignment import check_length, compute_frame_spans
from glasshead.assessment.audio_quality import AudioQuality, find_signal_defect
from glasshead.assessment.encoder import FEATURES
from glasshead.assessment.likelihood import build_acceptance_matrix
from glasshead.assessment.phone_classes import SILENCE
from glasshead.assessment.pronunciation_graph import build_slots, get_english_classes
from glasshead.assessment.result import Cause, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.audio import Sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.phones import PHONES, Phone
from glasshead.storage.versioned import FileFormat
from glasshead.text.pronunciation import Pronunciation

MIN_EXAMPLES = 3
MAX_EXAMPLES = 500
RELIABLE_ACCURACY = 0.85
_FORMAT = FileFormat("detector", 1, "train it again from its examples")
_MAX_BYTES = 1_000_000
_SIZE = FEATURES + SILENCE + 1
_RIDGE = 0.3
_POSTERIOR_WEIGHT = 1.0
_MIN_VOTE_MARGIN = 0.25
_MIN_CONTEXT_POSTERIOR = 0.1


@dataclass(frozen=True)
class Example:
    sound: Sound
    text: Pronunciation
    """The intended word, which contains the target."""
    produced_phone: Phone
    """The target itself, or the error that replaced it."""


@dataclass(frozen=True, eq=False)
class Detector:
    target: Phone
    errors: tuple[Phone, ...]
    accuracy: float
    """Cross-validated balanced accuracy, from 0 to 1."""
    weights: np.ndarray
    """Shape (measurements + 1, 1 + len(errors)); the last row is the intercept."""

    @property
    def is_reliable(self) -> bool:
        """Only a reliable detector gives verdicts."""
        return self.accuracy >= RELIABLE_ACCURACY

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        phones = [phone.ipa for phone in (self.target, *self.errors)]
        np.savez(buffer, version=_FORMAT.version, phones=phones, accuracy=self.accuracy, weights=self.weights)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Detector:
        with _FORMAT.report_corruption("The detector"):
            with zipfile.ZipFile(io.BytesIO(stored)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > _MAX_BYTES:
                    raise ValueError(f"the archive exceeds {_MAX_BYTES} bytes")
            arrays = np.load(io.BytesIO(stored), allow_pickle=False)
            _FORMAT.check_version(arrays["version"], "The detector")
            target, *errors = (PHONES[ipa] for ipa in arrays["phones"].tolist())
            weights, accuracy = arrays["weights"].astype(np.float32), float(arrays["accuracy"])
            if not (errors and weights.shape == (_SIZE + 1, len(errors) + 1) and np.isfinite(weights).all()):
                raise ValueError(f"weights have shape {weights.shape} or are not finite")
        return cls(target, tuple(errors), accuracy, weights)


def _measure_target(
    output: AcousticOutput, text: Pronunciation, phones: Sequence[Phone], duration: float
) -> tuple[list[int], np.ndarray, float]:
    """Return the indices of `phones[0]` in `text`, its measurements there, and the other phones' mean posterior."""
    indices = [index for index, phone in enumerate(text.phones) if phone == phones[0]]
    slots = build_slots(text)
    for slot in slots:
        if slot.index in indices:
            slot.accepted = slot.accepted.union(*map(get_english_classes, phones))
    spans = compute_frame_spans(output, slots, duration)
    posteriors = average_over_spans(output.posteriors, spans)
    fits = (
        posteriors[:, :SILENCE] * build_acceptance_matrix([s for s in slots if s.index is not None], SILENCE)
    ).sum(axis=1)
    features = average_features(output.features, spans[indices])
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    context_fits = np.delete(fits, indices)
    measurements = np.hstack([features, _POSTERIOR_WEIGHT * np.sqrt(posteriors[indices])])
    return indices, measurements, float(context_fits.mean()) if len(context_fits) else 1.0


def _fit_ridge(measurements: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Fit one column for each label, in the dual form because there are few examples."""
    counts = np.bincount(labels)
    weight = 1 / (counts[labels] * len(counts))
    centre = weight @ measurements
    centred = measurements - centre
    kernel = centred @ centred.T
    penalty = np.diag((_RIDGE * np.trace(kernel) + 1e-6) / len(labels) ** 2 / weight)
    slopes = centred.T @ np.linalg.solve(kernel + penalty, np.eye(len(counts))[labels] - 1 / len(counts))
    return np.vstack([slopes, -centre @ slopes])


def _compute_votes(weights: np.ndarray, measurements: np.ndarray) -> np.ndarray:
    return measurements @ weights[:-1] + weights[-1]


def _cross_validate(measurements: np.ndarray, labels: np.ndarray) -> float:
    """Return the balanced accuracy over at most 20 folds."""
    folds = np.argsort(np.argsort(labels, kind="stable")) % 20
    is_correct = np.empty(len(labels))
    for fold in np.unique(folds):
        out = folds == fold
        weights = _fit_ridge(measurements[~out], labels[~out])
        is_correct[out] = _compute_votes(weights, measurements[out]).argmax(axis=1) == labels[out]
    return float(np.mean(np.bincount(labels, is_correct) / np.bincount(labels)))


def _check_examples(target: Phone, examples: Sequence[Example]) -> list[Phone]:
    """Return the target followed by its errors, or raise `GlassheadError`."""
    if len(examples) > MAX_EXAMPLES:
        raise GlassheadError(f"There are {len(examples)} examples; the limit is {MAX_EXAMPLES}.")
    counts = Counter({target: 0})
    counts.update(example.produced_phone for example in examples)
    if len(counts) == 1:
        raise GlassheadError(f"Record at least {MIN_EXAMPLES} examples of a typical error for {target} too.")
    for phone, count in counts.items():
        if count < MIN_EXAMPLES:
            raise GlassheadError(f"Record at least {MIN_EXAMPLES} examples of {phone}; there are {count}.")
    for example in examples:
        check_length(example.text)
        if target not in example.text.phones:
            raise GlassheadError(f"“{example.text.text}” has no {target} in it.")
    return list(counts)


def train_detector(
    target: Phone, examples: Sequence[Example], progress: Progress = ignore_progress
) -> Detector:
    """Train a detector for `target` from at least `MIN_EXAMPLES` recordings of it and of each error.

    Raises
    ------
    GlassheadError
        If there are too few or too many `examples`, or one is unusable or lacks the target.
    """
    phones = _check_examples(target, examples)
    rows = []
    for number, example in enumerate(examples, start=1):
        progress((number - 1) / len(examples), "Listening to the examples")
        sound = example.sound
        if cause := find_signal_defect(sound) or AudioQuality(sound).find_unusable_cause(
            output := run_acoustic_model(sound)
        ):
            raise GlassheadError(
                f"Example {number} (“{example.text.text}”) is unusable ({cause}); record it again."
            )
        rows.append(_measure_target(output, example.text, phones, sound.duration)[1].mean(axis=0))
    measurements = np.array(rows, np.float64)
    labels = np.array([phones.index(example.produced_phone) for example in examples])
    weights = _fit_ridge(measurements, labels).astype(np.float32)
    return Detector(target, tuple(phones[1:]), _cross_validate(measurements, labels), weights)


def apply_detectors(judgement: Judgement, detectors: Sequence[Detector], duration: float) -> Judgement:
    """Return the judgement with each reliable detector's decision on its target replacing the built-in one."""
    text, output = judgement.text, judgement.acoustic_output
    applicable = [d for d in detectors if d.is_reliable and d.target in text.phones]
    if (
        not applicable
        or output is None
        or (judgement.blamed and judgement.blamed.kind == PhoneErrorKind.OTHER_WORD)
    ):
        return judgement
    phones, errors, uncertain_index, covered = list(judgement.phones), [], None, set()
    for detector in applicable:
        candidates = (detector.target, *detector.errors)
        indices, measurements, fit = _measure_target(output, text, candidates, duration)
        covered.update(indices)
        for index, votes in zip(indices, _compute_votes(detector.weights, measurements), strict=True):
            probabilities = np.exp(5 * (votes - votes.max()))
            probabilities /= probabilities.sum()
            best, second = np.argsort(-votes)[:2]
            posteriors = {candidates[k]: float(probabilities[k]) for k in np.argsort(-votes)}
            phones[index] = replace(phones[index], score=float(probabilities[0]), posteriors=posteriors)
            if votes[best] - votes[second] < _MIN_VOTE_MARGIN or fit < _MIN_CONTEXT_POSTERIOR:
                uncertain_index = index
            elif best:
                errors.append(
                    PhoneError(
                        PhoneErrorKind.SUBSTITUTED,
                        index,
                        candidates[0],
                        candidates[best],
                        float(probabilities[best]),
                    )
                )
    errors += [
        error
        for error in judgement.phone_errors
        if error.index not in covered or error.kind in (PhoneErrorKind.ADDED, PhoneErrorKind.STRESS)
    ]
    if uncertain_index is None and judgement.uncertain_phone_index not in covered:
        uncertain_index = judgement.uncertain_phone_index
    accents = tuple(accent for accent in judgement.accents if accent.index not in covered)
    judgement = replace(judgement, phones=tuple(phones), accents=accents, recognized_word=None)
    if judgement.against and (errors or uncertain_index is None):
        is_competitor = any(error.heard in judgement.against.phones for error in errors)
        judgement = replace(judgement, closer_to="against" if is_competitor else "text")
    if errors:
        return replace(
            judgement,
            verdict=Verdict.ERROR,
            phone_errors=tuple(errors),
            cause=None,
            uncertain_phone_index=None,
        )
    if uncertain_index is not None:
        return replace(
            judgement,
            verdict=Verdict.UNSURE,
            phone_errors=(),
            cause=Cause.CLOSE_CALL,
            uncertain_phone_index=uncertain_index,
        )
    return replace(
        judgement, verdict=Verdict.CORRECT, phone_errors=(), cause=None, uncertain_phone_index=None
    )
