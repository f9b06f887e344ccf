"""The automatic tutor's policy: one short line per attempt, with more help as an error repeats."""

from collections.abc import Sequence
from dataclasses import replace

from glasshead.advice import Advice, AdviceKind, advise
from glasshead.advice.feedback_kinds import FeedbackKind
from glasshead.assessment import Cause, Judgement, Verdict
from glasshead.inversion import find_competing_phone
from glasshead.tutoring.feedback import Feedback, Movement, PhoneHighlight, Sentence
from glasshead.tutoring.feedback_options import FeedbackOptions
from glasshead.tutoring.steps import SLOW_SPEED

MAX_ERRORS = 5
"""The number of errors that ends the first visit to an item."""
MAX_ERRORS_ON_RETURN = 3
MAX_UNJUDGED = 3


def suggest_feedback(
    options: FeedbackOptions, earlier: Sequence[Judgement], *, can_move_on: bool, is_unsupervised: bool
) -> Feedback:
    """Select the feedback for `options.attempt`.

    Parameters
    ----------
    options
        The exercise and its attempt, whose `judgement` is None if assessment is unavailable.
    earlier
        The judgements of previous attempts at the same exercise, oldest first.
    can_move_on
        Whether repeated errors or undecided attempts may end the visit.
    is_unsupervised
        Whether no wizard answers, so that the tutor must get past items that it cannot judge.

    Returns
    -------
    Feedback
    """
    judgement = options.attempt.judgement if options.attempt else None
    if judgement is None or judgement.cause == Cause.NOT_VALIDATED:
        if is_unsupervised and can_move_on:
            return _suggest_without_verdict(options)
        return options.build_generic_feedback(FeedbackKind.COMPARE)
    if judgement.verdict == Verdict.CORRECT:
        if (
            judgement.accents
            and (advice := _build_advice(options, judgement, earlier)).kind is AdviceKind.ACCENT
        ):
            return replace(_to_feedback(advice, judgement), name=FeedbackKind.ACCEPT)
        return options.build_generic_feedback(FeedbackKind.ACCEPT)
    if judgement.verdict == Verdict.ERROR:
        if can_move_on and has_reached_error_limit(options):
            return options.build_generic_feedback(FeedbackKind.MOVE_ON)
        return _suggest_after_error(options, judgement, earlier)
    if judgement.verdict == Verdict.UNUSABLE:
        return Feedback(
            FeedbackKind.UNUSABLE, (Sentence(_build_advice(options, judgement, earlier).summary),)
        )
    unsure_count = options.exercise.count_feedback(FeedbackKind.UNSURE)
    if is_unsupervised and can_move_on and unsure_count + 1 >= MAX_UNJUDGED:
        next_item = options.build_generic_feedback(FeedbackKind.NEXT)
        apology = Sentence(options.messages.format("feedback.unsure-again"))
        return replace(next_item, sentences=(apology, *next_item.sentences))
    return replace(
        _to_feedback(_build_advice(options, judgement, earlier), judgement), name=FeedbackKind.UNSURE
    )


def has_reached_error_limit(options: FeedbackOptions) -> bool:
    """Return whether one more error ends the current visit to `options.exercise`."""
    exercise = options.exercise
    return exercise.error_count + 1 >= (MAX_ERRORS if exercise.visit_count <= 1 else MAX_ERRORS_ON_RETURN)


def _suggest_without_verdict(options: FeedbackOptions) -> Feedback:
    """First the learner compares the recordings, then the phone is described, then the lesson advances."""
    attempt_count = sum(map(options.exercise.count_feedback, (FeedbackKind.COMPARE, FeedbackKind.UNSURE)))
    description = options.build_feedback(FeedbackKind.DESCRIBE)
    if attempt_count == 0:
        return options.build_generic_feedback(FeedbackKind.COMPARE)
    if attempt_count + 1 < MAX_UNJUDGED and description:
        return Feedback(FeedbackKind.UNSURE, description.sentences)
    return options.build_generic_feedback(FeedbackKind.NEXT)


def _suggest_after_error(
    options: FeedbackOptions, judgement: Judgement, earlier: Sequence[Judgement]
) -> Feedback:
    advice = _build_advice(options, judgement, earlier)
    correction, error_count = _to_feedback(advice, judgement), options.exercise.error_count
    # A trend, such as overshooting, is about this attempt, which a lesson's fixed sentence cannot be.
    if advice.trend is None and (custom := _find_custom_correction(options, correction)):
        return custom
    # A different error needs its own correction, however many attempts there have been.
    if error_count < 2 or not _is_repeated_error(judgement, earlier) or correction.highlight is None:
        return correction
    # The line has been spoken twice, so it is now only displayed, above a hint.
    options = replace(options, phone_index=correction.highlight.index)
    sentences = tuple(replace(sentence, is_spoken=False) for sentence in correction.sentences)
    if error_count == 2:
        hint = options.build_feedback(FeedbackKind.SPELLING) or options.build_feedback(FeedbackKind.DESCRIBE)
        name, text = (hint.name, hint.text) if hint else (correction.name, "")
        return replace(correction, name=name, sentences=sentences, hint=text, reference_speed=SLOW_SPEED)
    # The first variant is the shortest.
    encouragement = replace(options, praise_count=0).build_generic_feedback(FeedbackKind.ENCOURAGE).sentences
    return replace(
        correction, name=FeedbackKind.FEEL, sentences=(*encouragement, *sentences), hint=advice.self_check
    )


def _is_repeated_error(judgement: Judgement, earlier: Sequence[Judgement]) -> bool:
    previous = next((old.blamed for old in reversed(earlier) if old.blamed), None)
    error = judgement.blamed
    if previous is None or error is None:
        return False
    return (previous.kind, previous.index, previous.heard) == (error.kind, error.index, error.heard)


def _build_advice(options: FeedbackOptions, judgement: Judgement, earlier: Sequence[Judgement]) -> Advice:
    return advise(judgement, earlier=earlier, language=options.language, detail=1, rhotic=options.rhotic)


def _to_feedback(advice: Advice, judgement: Judgement) -> Feedback:
    """The one-line summary is the feedback, and the full text its explanation."""
    highlight = None
    if advice.index is not None:
        highlight = PhoneHighlight(min(advice.index, len(judgement.text.phones) - 1), advice.heard)
    movement = _build_movement(advice, judgement)
    return Feedback(
        advice.change or FeedbackKind.DESCRIBE,
        (
            Sentence(
                advice.summary,
                advice.spoken_summary,
                movement,
                emphasis=advice.emphasis,
                is_time_limited=True,
            ),
        ),
        highlight,
        beats=(highlight.index,) if highlight and advice.kind is AdviceKind.STRESS else (),
        explanation=(Sentence(advice.text, movement=movement),) if advice.text != advice.summary else (),
    )


def _find_custom_correction(options: FeedbackOptions, correction: Feedback) -> Feedback | None:
    """Return `correction` in the lesson's own words, if it has unused ones for this error."""
    highlight, exercise = correction.highlight, options.exercise
    if not (highlight and highlight.heard and highlight.index == exercise.item.target_index):
        return None
    for kind, custom in options.custom_feedback.items():
        if custom.heard in (None, highlight.heard) and not exercise.count_feedback(kind):
            sentence = Sentence(custom.text, movement=correction.movement)
            return replace(correction, name=kind, sentences=(sentence,))
    return None


def _build_movement(advice: Advice, judgement: Judgement) -> Movement | None:
    if advice.target is None or advice.index is None:
        return None
    competitor, weight = find_competing_phone(judgement, advice.index)
    estimated = weight if advice.heard and competitor == advice.heard else None
    return Movement(advice.heard, advice.target, estimated, advice.change)
