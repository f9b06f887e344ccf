"""The verdict on an English attempt, with its errors and accents in order of importance."""

from dataclasses import replace

import numpy as np

from glasshead.assessment.audio_quality import AudioQuality
from glasshead.assessment.decision import (
    build_decision_inputs,
    combine_error_logits,
    compute_phone_scores,
    get_calibration,
    is_isolated,
)
from glasshead.assessment.diagnosis import describe_edit, diagnose_phone, find_recognized_word
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.foreign_phones import MIN_LOG_RATIO, score_foreign_phones
from glasshead.assessment.likelihood import Table
from glasshead.assessment.phone_classes import get_class_index, parse_classes
from glasshead.assessment.result import Cause, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.assessment.scorer import Scores, compute_sigmoid
from glasshead.assessment.stress import find_stress_errors
from glasshead.phones import Manner

# Log-likelihood ratios.
_PASSING_MARGIN, _FAILING_MARGIN = 1.0, -2.5
_ACCENT_SCORE = 2.5
_INSERTION_DOUBT_SCORE, _WORD_INSERTION_SCORE, _INSERTION_SCORE = 3.0, 4.0, 7.0
_MIN_OTHER_WORD_EDIT = 1.5
_COMPETITOR_ALLOWANCE = 2.0
"""A named competitor attracts the learner's errors, so other errors need more evidence, and more in noise."""
_FOREIGN_PHONE_WEIGHT = 0.15
_SIBILANTS = parse_classes("s z ʃ ʒ tʃ dʒ")


def _weigh_importance(evidence: Evidence, scores: Scores, error: PhoneError) -> float:
    """Weight how wrong a phone is by how much of its word it carries."""
    index = min(error.index, len(evidence.spans) - 1)
    phone, word = evidence.text.phones[index], evidence.text.words[evidence.phone_words[index]]
    is_weak_vowel = phone.is_vowel and not evidence.text.stress[index] and any(word.stress)
    severity = error.confidence * (1.1 - scores.phone_scores[index]) * (1.3 - scores.word_scores[index])
    return float(severity * (0.6 if is_weak_vowel else 1) * (1 + 1 / len(word.phones)))


def _is_other_word(evidence: Evidence) -> bool:
    """Return whether too little of the text remains to name one wrong phone."""
    phone_count = len(evidence.spans)
    edits = [edit for edit, score in evidence.search.edits.items() if score > _MIN_OTHER_WORD_EDIT]
    changed_count = sum(not edit.is_insertion for edit in edits)
    return (len(edits) >= 3 and len(edits) > 0.7 * phone_count) or changed_count == phone_count > 1


def _involves_sibilant(error: PhoneError) -> bool:
    return any(phone and get_class_index(phone) in _SIBILANTS for phone in (error.expected, error.heard))


def _list_contested_sibilants(evidence: Evidence) -> list[int]:
    indices = [i for i, phone in enumerate(evidence.text.phones) if get_class_index(phone) in _SIBILANTS]
    if not evidence.contrast:
        return indices
    return [
        e.index
        for e in evidence.contrast
        if e.column in _SIBILANTS or (not e.is_insertion and e.index in indices)
    ]


def _find_insertions(
    judgement: Judgement, evidence: Evidence, allowance: float
) -> tuple[list[PhoneError], list[PhoneError]]:
    """Return the insertions that are errors, and the weaker ones. In a sentence none is an error."""
    errors, weaker = [], []
    for edit, score in evidence.search.edits.items():
        score -= 2.5 * allowance + 4 * (not is_isolated(evidence))
        if edit.is_insertion and edit not in evidence.contrast and score > _INSERTION_DOUBT_SCORE:
            error = describe_edit(edit, evidence.text, judgement.against, compute_sigmoid(score / 2))
            threshold = (
                _WORD_INSERTION_SCORE
                if find_recognized_word(evidence, [error], judgement.against)
                else _INSERTION_SCORE
            )
            (errors if is_isolated(evidence) and score > threshold else weaker).append(error)
    return errors, weaker


def _find_phone_errors(judgement: Judgement, evidence: Evidence, logits: Table) -> list[PhoneError]:
    calibration, errors = get_calibration(evidence), []
    if evidence.contrast and (evidence.margin or 0) < _FAILING_MARGIN:
        confidence = compute_sigmoid(-(evidence.margin or 0))
        for edit in evidence.contrast:
            # A third phone may be likelier still than the competitor's.
            error = (
                None
                if edit.is_insertion
                else diagnose_phone(evidence, edit.index, judgement.against, confidence)
            )
            if error is None or error.kind == PhoneErrorKind.UNCLEAR:
                error = describe_edit(edit, evidence.text, judgement.against, confidence)
            errors.append(error)
    is_flagged = logits > calibration.phone_threshold
    if not errors:
        if combine_error_logits(logits) <= calibration.error_threshold:
            return []
        is_flagged[logits.argmax()] = True
    is_flagged[[error.index for error in errors if error.expected]] = False
    return errors + [
        diagnose_phone(evidence, index, judgement.against, compute_sigmoid(float(logits[index])))
        for index in np.flatnonzero(is_flagged).tolist()
    ]


def _refine_diagnosis(error: PhoneError, foreign: list[PhoneError], evidence: Evidence) -> PhoneError:
    """Prefer a foreign phone to the English phone nearest to it, unless a competitor is named."""
    refined = next((other for other in foreign if other.index == error.index), None)
    if refined is None or error.expected is None or evidence.contrast:
        return error
    if refined.kind != PhoneErrorKind.UNASPIRATED:
        return replace(refined, confidence=error.confidence)
    # A listener hears an unaspirated stop as its voiced counterpart.
    is_counterpart = error.heard and (error.heard.place, error.heard.manner) == (
        error.expected.place,
        Manner.STOP,
    )
    return (
        replace(error, kind=refined.kind) if is_counterpart or error.kind == PhoneErrorKind.UNCLEAR else error
    )


def _find_accents(judgement: Judgement, evidence: Evidence, foreign: list[PhoneError]) -> list[PhoneError]:
    edit_scores = evidence.search.scores.max(axis=1)
    threshold = _ACCENT_SCORE + 2 * (not is_isolated(evidence))
    errors = [
        diagnose_phone(evidence, index, judgement.against, compute_sigmoid(float(edit_scores[index]) / 2))
        for index in np.flatnonzero(edit_scores > threshold).tolist()
        if index not in {error.index for error in foreign}
    ]
    return [*foreign, *(error for error in errors if error.kind != PhoneErrorKind.UNCLEAR)]


def judge_english(
    judgement: Judgement, evidence: Evidence, scores: Scores, quality: AudioQuality
) -> Judgement:
    """Give an undecided judgement of the attempted words its verdict, phone scores, errors and accents."""
    calibration = get_calibration(evidence)
    allowance = (
        _COMPETITOR_ALLOWANCE * (1 + quality.compute_masking(evidence.output)) * bool(evidence.contrast)
    )
    logits = calibration.compute_logits(build_decision_inputs(evidence, scores)) - allowance
    phone_scores = compute_phone_scores(
        scores.phone_scores, evidence.search.scores.max(axis=1), calibration.edit_weight
    )
    foreign = []
    for ratio, error in score_foreign_phones(evidence):
        phone_scores[error.index] *= 1 - _FOREIGN_PHONE_WEIGHT * compute_sigmoid(ratio - MIN_LOG_RATIO)
        foreign += [error] * (ratio > MIN_LOG_RATIO)

    insertions, weak_insertions = _find_insertions(judgement, evidence, allowance)
    errors = [
        _refine_diagnosis(error, foreign, evidence)
        for error in _find_phone_errors(judgement, evidence, logits)
    ]
    errors = sorted(errors, key=lambda error: -_weigh_importance(evidence, scores, error)) + insertions
    # Moved stress also changes vowel quality, so it comes before the errors in its word's vowels.
    stress_errors = find_stress_errors(evidence, scores.stress_logits)
    has_consonant_error = any(error.expected and not error.expected.is_vowel for error in errors)
    errors = [*errors, *stress_errors] if has_consonant_error else [*stress_errors, *errors]
    accents = [
        accent
        for accent in [*_find_accents(judgement, evidence, foreign), *weak_insertions]
        if not any(error.index == accent.index for error in errors)
    ]
    judgement = replace(
        judgement,
        phones=tuple(replace(p, score=float(s)) for p, s in zip(judgement.phones, phone_scores, strict=True)),
        accents=tuple(sorted(accents, key=lambda error: -_weigh_importance(evidence, scores, error))),
    )
    if errors and _is_other_word(evidence):
        other_word = PhoneError(PhoneErrorKind.OTHER_WORD, errors[0].index, None, None, errors[0].confidence)
        return replace(judgement, verdict=Verdict.ERROR, phone_errors=(other_word, *errors))

    sibilants = _list_contested_sibilants(evidence) + [
        error.index for error in errors if _involves_sibilant(error)
    ]
    is_masked = bool(sibilants) and quality.is_narrow_band()
    if is_masked:
        errors = [error for error in errors if not _involves_sibilant(error)]
        judgement = replace(judgement, accents=())
    if errors:
        recognized_word = find_recognized_word(evidence, errors, judgement.against)
        return replace(
            judgement, verdict=Verdict.ERROR, phone_errors=tuple(errors), recognized_word=recognized_word
        )
    if is_masked:
        return replace(judgement, cause=Cause.NARROW_BAND, uncertain_phone_index=sibilants[0])
    if evidence.contrast and (evidence.margin or 0) < _PASSING_MARGIN:
        return replace(judgement, cause=Cause.CLOSE_CALL, uncertain_phone_index=evidence.contrast[0].index)
    if combine_error_logits(logits) > calibration.pass_threshold:
        return replace(judgement, cause=Cause.CLOSE_CALL, uncertain_phone_index=int(logits.argmax()))
    return replace(judgement, verdict=Verdict.CORRECT)
