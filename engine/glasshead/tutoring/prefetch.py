"""Predicts the next steps of a session, so that their speech can be synthesized ahead of time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from glasshead.advice.feedback_kinds import FeedbackKind
from glasshead.assessment import JudgedPhone, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.audio import Sound
from glasshead.lessons import Item
from glasshead.tutoring.exercise import Attempt
from glasshead.tutoring.feedback import Feedback
from glasshead.tutoring.feedback_options import FeedbackOptions
from glasshead.tutoring.policy import suggest_feedback
from glasshead.tutoring.session import LessonSession, SessionState
from glasshead.tutoring.steps import SLOW_SPEED, PlayReference, Step, build_feedback_steps, build_introduction
from glasshead.tutoring.teaching import TeachingPhase


@dataclass(frozen=True)
class SessionSnapshot:
    """A copy of the session's state that a worker thread can read."""

    feedback_options: FeedbackOptions
    earlier_judgements: list[Judgement]
    upcoming_steps: list[Step]
    next_item: Item | None

    @classmethod
    def from_session(cls, session: LessonSession) -> Self:
        """Copy the state of `session`. Call it on the session's thread."""
        exercise, next_exercise = session.current, session.find_next_exercise()
        exercise_copy = replace(exercise, feedback_history=list(exercise.feedback_history))
        steps = list(session.steps)
        if session.state is SessionState.READY:
            steps += build_introduction(session.lesson, include_instructions=True)
            if pairs := session.plan.teaching_pairs:
                steps += TeachingPhase(pairs, session.messages).build_demonstration_steps(session.rhotic)
        if session.teaching:
            steps += session.teaching.list_stimulus_steps()
        return cls(
            replace(session.feedback_options, exercise=exercise_copy),
            session.get_judgements(exercise),
            steps,
            next_exercise.item if next_exercise else None,
        )


def preload_items(items: Iterable[Item]) -> None:
    """Compute the cached pronunciations of `items`, so that the state machine never waits for them."""
    for item in items:
        _ = item.contrast, item.target_index


def predict_steps(snapshot: SessionSnapshot, *, include_all: bool) -> list[Step]:
    """Return the likely next steps, most probable first. `include_all` adds all that a wizard could send."""
    options = snapshot.feedback_options
    item, attempt = options.exercise.item, options.attempt

    def build_steps(feedback: Feedback | None) -> list[Step]:
        return build_feedback_steps(feedback, item, None) if feedback else []

    suggestion = attempt.suggestion if attempt and attempt.response is None else None
    steps = [*build_steps(suggestion), *snapshot.upcoming_steps, PlayReference(item)]
    steps += [] if suggestion else build_steps(_predict_competitor_feedback(snapshot))
    steps += build_steps(options.build_generic_feedback(FeedbackKind.ACCEPT))
    steps += [PlayReference(snapshot.next_item)] if snapshot.next_item else []
    steps.append(PlayReference(item, SLOW_SPEED))
    if include_all:
        for name in options.list_names():
            steps += build_steps(options.build_feedback(name))
    return steps


def _predict_competitor_feedback(snapshot: SessionSnapshot) -> Feedback | None:
    """Return the feedback that the tutor would give if the next attempt were the item's competitor."""
    exercise = snapshot.feedback_options.exercise
    item, pronunciation = exercise.item, exercise.item.pronunciation
    if item.target_index is None or item.contrast is None or item.contrast.error is None:
        return None
    produced_phones = list(pronunciation.phones)
    produced_phones[item.target_index] = item.contrast.error
    phones = tuple(
        JudgedPhone(expected, 0, 0, float(expected == produced), produced, {produced: 1.0})
        for expected, produced in zip(pronunciation.phones, produced_phones, strict=True)
    )
    error = PhoneError(
        PhoneErrorKind.SUBSTITUTED,
        item.target_index,
        pronunciation.phones[item.target_index],
        item.contrast.error,
    )
    judgement = Judgement(
        Verdict.ERROR,
        pronunciation,
        item.competitor,
        "against",
        phones,
        phone_errors=(error,),
        recognized_word=item.competitor_text or None,
    )
    attempt = Attempt(exercise, item, Sound.create_silence(0, 16000), exercise.attempts + 1, judgement)
    options = replace(snapshot.feedback_options, attempt=attempt)
    return suggest_feedback(options, snapshot.earlier_judgements, can_move_on=True, is_unsupervised=True)
