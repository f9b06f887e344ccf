"""A learner study without ultrasound: tongue contours estimated from the tutor's recordings."""

import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from glasshead.analysis.learner_study import LearnerStudy, TongueAttempt, get_tongue_indices
from glasshead.analysis.sessions import RecordedSession, get_expected_pronunciation
from glasshead.analysis.tongue_index import OralGeometry
from glasshead.audio import read_sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.head import Control, get_phone_pose
from glasshead.head.distance_field import get_distance_field
from glasshead.lessons import Lesson, load_user_lessons
from glasshead.lessons.contrast import find_phone_difference
from glasshead.phones import PHONES
from glasshead.progress import AttemptRecord
from glasshead.reports import format_count
from glasshead.text import Pronunciation, pronounce

if TYPE_CHECKING:
    from glasshead.assessment import Judgement

# Ultrasound does not see the root, and a root that moves back must not be taken for a dorsum that rises.
_ABOVE_ROOT = slice(9, None)


def get_head_palate() -> np.ndarray:
    """Return the head's palate from the closure of k to that of t: shape (30, 2), forward and up in mm."""
    back, ridge = get_phone_pose(PHONES["k"])[Control.FOCUS_X], get_phone_pose(PHONES["t"]).tongue[-1]
    heights = np.arange(-5, 29, 0.1)
    points = []
    for x in np.linspace(back, ridge[0], 30)[:-1]:
        column = np.column_stack([np.full_like(heights, x), np.zeros_like(heights), heights])
        points.append((x, heights[np.argmax(get_distance_field("roof").sample_distance(column) < 0)]))
    return np.array([*points, ridge])


def _find_target_indices(attempt: AttemptRecord, text: Pronunciation) -> list[int]:
    """Return the indices in `text` of the lesson's lingual target phones."""
    # A contrast inferred from an error would select attempts by their outcome.
    contrast_phones = [] if attempt.details.get("is_contrast_inferred") else attempt.contrast.split("–")
    target_indices = [
        phone_index for phone_index, phone in enumerate(text.phones) if phone.ipa in contrast_phones
    ]
    if len(target_indices) > 1 and attempt.competitor:
        start, target_phones, _ = find_phone_difference(
            text.phones, pronounce(attempt.competitor, attempt.language).phones
        )
        target_indices = [
            phone_index for phone_index in target_indices if start <= phone_index < start + len(target_phones)
        ] or target_indices
    return [phone_index for phone_index in target_indices if get_tongue_indices(text.phones[phone_index])]


def _estimate_phone_contour(judgement: Judgement, phone_index: int) -> np.ndarray:
    """Return the mean of the head's tongue contours, weighted by the phone posteriors at `phone_index`."""
    from glasshead.assessment import Cause
    from glasshead.inversion import get_phone_posteriors

    # Without a verdict the posteriors collapse to the target, which would bias every attempt towards it.
    is_unjudged = judgement.cause is Cause.NOT_VALIDATED and judgement.phones[phone_index].posteriors
    weights = (
        judgement.phones[phone_index].posteriors
        if is_unjudged
        else get_phone_posteriors(judgement, phone_index)
    )
    contours = [get_phone_pose(phone).tongue[_ABOVE_ROOT] for phone in weights]
    return np.average(contours, axis=0, weights=list(weights.values()))


def _estimate_contours(
    attempt: AttemptRecord, text: Pronunciation, lesson: Lesson | None
) -> tuple[list[np.ndarray], np.ndarray]:
    """Return the contour of each phone of the recording, and their duration-weighted mean."""
    from glasshead.assessment import judge
    from glasshead.lessons.assessment import load_lesson_detectors

    judgement = judge(
        read_sound(attempt.recording_path or ""),
        text,
        detectors=load_lesson_detectors(lesson) if lesson else (),
    )
    if not judgement.phones:
        raise GlassheadError(judgement.reason)
    contours = [
        _estimate_phone_contour(judgement, phone_index) for phone_index in range(len(judgement.phones))
    ]
    return contours, np.average(contours, axis=0, weights=[p.end - p.start + 1e-6 for p in judgement.phones])


def estimate_learner_study(
    sessions: Sequence[RecordedSession], progress: Progress = ignore_progress
) -> LearnerStudy:
    """Estimate the tongue contour of each target phone in the recordings of `sessions`.

    Attempts at a word are numbered across a learner's sessions. Several targets in one word are labelled a, b, c.

    Raises
    ------
    GlassheadError
        If no recording can be measured.
    """
    from glasshead.assessment import ensure_encoder

    recorded_attempts = [
        (recorded_session, attempt) for recorded_session in sessions for attempt in recorded_session.attempts
    ]
    if not recorded_attempts:
        raise GlassheadError(
            "The selected sessions have no recordings to estimate from; record some in the tutor first."
        )
    ensure_encoder(progress)
    attempts, means = [], defaultdict(list)
    attempt_counts: Counter[tuple[str, str]] = Counter()
    skip_counts: Counter[str] = Counter()
    lessons = {lesson.id: lesson for lesson in load_user_lessons()}
    for index, (recorded_session, attempt) in enumerate(recorded_attempts):
        progress(index / len(recorded_attempts), "Estimating tongues")
        learner, text = recorded_session.profile.name, get_expected_pronunciation(attempt)
        if not (target_indices := _find_target_indices(attempt, text)):
            skip_counts["of words that practise no sound of the tongue"] += 1
            continue
        attempt_counts[learner, attempt.text] += 1
        try:
            contours, mean = _estimate_contours(
                attempt, text, lessons.get(recorded_session.session.lesson_id)
            )
        except GlassheadError:
            skip_counts["that could not be assessed or read"] += 1
            continue
        means[learner].append(mean)
        for letter, phone_index in zip(string.ascii_lowercase, target_indices, strict=False):
            word, phone = (
                f"{attempt.text} {letter}" if len(target_indices) > 1 else attempt.text,
                text.phones[phone_index],
            )
            number = attempt_counts[learner, attempt.text]
            attempts.append(
                TongueAttempt(
                    learner,
                    word,
                    number,
                    phone.ipa,
                    get_tongue_indices(phone),
                    attempt.right,
                    contours[phone_index],
                )
            )
    exclusions = tuple(
        f"Excluded: {format_count(count, 'recording')} {reason}." for reason, count in skip_counts.items()
    )
    if not attempts:
        raise GlassheadError(f"No recording could be measured. {' '.join(exclusions)}")
    palate = get_head_palate()
    geometries = {
        learner: OralGeometry.from_contours(learner_means, palate) for learner, learner_means in means.items()
    }
    return LearnerStudy("estimate", attempts, geometries, exclusions)
