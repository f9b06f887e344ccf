"""Comparison of an attempt with the previous one."""

from collections.abc import Sequence

from glasshead.advice.articulatory_changes import Change
from glasshead.advice.differences import PhoneticContext, compute_articulatory_distance, compute_differences
from glasshead.advice.result import Trend
from glasshead.assessment import Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.inversion import get_phone_posteriors

_SINGLE_PHONE_KINDS = (
    PhoneErrorKind.SUBSTITUTED,
    PhoneErrorKind.DROPPED,
    PhoneErrorKind.UNCLEAR,
    PhoneErrorKind.UNASPIRATED,
)
_MIN_CORRECTED_SCORE = 0.7


def filter_comparable_attempts(judgement: Judgement, earlier: Sequence[Judgement]) -> list[Judgement]:
    """Return the judgements in `earlier` that are usable and have the phones of `judgement.text`."""
    phones = judgement.text.phones
    return [other for other in earlier if other.verdict != Verdict.UNUSABLE and other.text.phones == phones]


def find_phone_error(judgement: Judgement, index: int) -> PhoneError | None:
    """Return the error in the articulation of the phone at `index`, or None."""
    errors = (error for error in judgement.phone_errors if error.kind in _SINGLE_PHONE_KINDS)
    return next((error for error in errors if error.index == index), None)


def find_corrected_phone_index(judgement: Judgement, previous: Judgement) -> int | None:
    """Return the phone index of the primary error of `previous` if that phone is now correct."""
    if previous.blamed is None or judgement.verdict == Verdict.UNSURE:
        return None
    index = previous.blamed.index
    if not find_phone_error(previous, index):
        return None
    if judgement.phones[index].is_error or find_phone_error(judgement, index):
        return None
    is_correct = judgement.verdict == Verdict.CORRECT or judgement.phones[index].score >= _MIN_CORRECTED_SCORE
    return index if is_correct else None


def compute_trend(
    judgement: Judgement, previous: Judgement, index: int, context: PhoneticContext, change: Change | None
) -> Trend | None:
    """Return `overshot` if `change` reverses one that `previous` needed, `closer` if the distance fell."""
    error = find_phone_error(previous, index)
    if error is None or error.heard is None or judgement.phones[index].is_unclear:
        return None
    target = judgement.phones[index].phone
    previous_differences = compute_differences(target, error.heard, context)
    if change and any(change.is_opposite_of(difference.change) for difference in previous_differences):
        return "overshot"
    previous_distance, distance = (
        compute_articulatory_distance(target, get_phone_posteriors(attempt, index), context)
        for attempt in (previous, judgement)
    )
    return "closer" if distance < 0.75 * previous_distance and previous_distance - distance > 0.05 else None
