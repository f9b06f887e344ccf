"""Estimates an assessed attempt's articulation by interpolating between each target and its competitor."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import Cause, Judgement, PhoneErrorKind, Verdict
from glasshead.coils import Origin, Speaker, Trajectory, synthesize
from glasshead.inversion.phone_posteriors import get_phone_posteriors
from glasshead.phones import Phone, TimedPhone

_MIN_COMPETITOR_POSTERIOR = 0.15
# The display must agree with the verdict: an error is mostly its competitor, and any other phone its target.
_MIN_ERROR_WEIGHT, _MAX_UNCERTAIN_WEIGHT = 0.6, 0.5
_FADE_SECONDS = 0.08


@dataclass(frozen=True)
class PhoneInterpolation:
    """An attempt as an interpolation between two phone sequences, on the recording's time axis."""

    expected: list[TimedPhone]
    produced: list[TimedPhone]
    phone_weights: list[float]
    """For each expected phone, the weight of its competitor, from 0 to 1."""

    def compute_weights(self, times: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the weight of `produced` at each of `times`: 0 is `expected`, and 1 is `produced`."""
        weights = np.zeros(len(times))
        for timed, weight in zip(self.expected, self.phone_weights, strict=True):
            if weight:
                corners = [timed.start - _FADE_SECONDS, timed.start, timed.end, timed.end + _FADE_SECONDS]
                weights = np.maximum(weights, np.interp(times, corners, [0, weight, weight, 0]))
        return weights


def can_interpolate(judgement: Judgement) -> bool:
    """Return whether `judgement` is validated, and every produced phone is aligned with an expected one."""
    has_unaligned_error = any(
        error.kind in (PhoneErrorKind.OTHER_WORD, PhoneErrorKind.ADDED) for error in judgement.phone_errors
    )
    return bool(judgement.phones) and judgement.cause != Cause.NOT_VALIDATED and not has_unaligned_error


def compute_interpolation(judgement: Judgement) -> PhoneInterpolation:
    """Return the expected phones of `judgement`, with each one's competitor and its weight."""
    expected = [judged.timed for judged in judgement.phones]
    competitors = [find_competing_phone(judgement, index) for index in range(len(expected))]
    return PhoneInterpolation(
        expected,
        _substitute_phones(expected, [phone for phone, _ in competitors]),
        [weight for _, weight in competitors],
    )


def estimate_by_interpolation(judgement: Judgement, duration: float, speaker: Speaker) -> Trajectory:
    """Blend the syntheses of the expected and the produced phones of `judgement`, over `duration` seconds."""
    interpolation = compute_interpolation(judgement)
    target = synthesize(interpolation.expected, duration=duration, speaker=speaker)
    positions = target.positions
    if any(interpolation.phone_weights):
        competitor = synthesize(interpolation.produced, duration=duration, speaker=speaker)
        positions = positions + interpolation.compute_weights(target.times)[:, None, None] * (
            competitor.positions - positions
        )
    return replace(target, positions=positions, origin=Origin.ESTIMATED)


def find_competing_phone(judgement: Judgement, index: int) -> tuple[Phone | None, float]:
    """Return the competitor of the phone at `index` (None for a deletion), and its weight from 0 to 1."""
    judged = judgement.phones[index]
    if judged.heard is None:
        return None, 1.0
    if judgement.verdict == Verdict.CORRECT:
        return judged.phone, 0.0
    posteriors = get_phone_posteriors(judgement, index)
    competitor = judged.heard
    if not judged.is_error:
        # A neighbouring phone's posterior indicates a boundary error, not an articulation.
        neighbours = {other.phone for other in judgement.phones[max(0, index - 1) : index + 2]}
        competitor = max(
            (phone for phone in posteriors if phone not in neighbours),
            key=lambda phone: posteriors[phone],
            default=competitor,
        )
        if competitor == judged.phone or posteriors[competitor] < _MIN_COMPETITOR_POSTERIOR:
            return judged.phone, 0.0
    weight = posteriors.get(competitor, 0) / max(
        posteriors.get(competitor, 0) + posteriors.get(judged.phone, 0), 1e-6
    )
    if judged.is_error:
        return competitor, max(weight, _MIN_ERROR_WEIGHT)
    return competitor, min(weight, _MAX_UNCERTAIN_WEIGHT)


def _substitute_phones(expected: list[TimedPhone], competitors: list[Phone | None]) -> list[TimedPhone]:
    """Return `competitors` with the times of `expected`. A deleted phone's time extends the previous phone."""
    timed: list[TimedPhone] = []
    for item, competitor in zip(expected, competitors, strict=True):
        if competitor:
            timed.append(replace(item, phone=competitor))
        elif timed and item.start - timed[-1].end < 0.02:
            timed[-1] = replace(timed[-1], end=item.end)
    return timed
