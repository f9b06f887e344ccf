"""The learner's playback controls, and the steps that each plays."""

from dataclasses import replace
from enum import StrEnum

from glasshead.tutoring.exercise import Attempt
from glasshead.tutoring.feedback import Feedback
from glasshead.tutoring.feedback_options import FeedbackOptions, build_difference_sentence
from glasshead.tutoring.plan import LessonCondition
from glasshead.tutoring.steps import (
    SLOW_SPEED,
    PlayReference,
    ReplayAttempt,
    ShowMovement,
    Step,
    build_speech_steps,
)


class Control(StrEnum):
    """Each value is the key of a key binding and of a label, and is logged after `button-`."""

    REPEAT = "repeat"
    SLOW = "slow"
    LISTEN = "listen"
    DIFFERENCE = "difference"
    COMPARE = "compare"
    EXPLAIN = "explain"


def build_control_steps(
    control: Control,
    options: FeedbackOptions,
    feedback: Feedback | None,
    attempt: Attempt | None,
    condition: LessonCondition,
) -> list[Step]:
    """Return the steps that `control` plays, or an empty list if it does not apply.

    Parameters
    ----------
    control
        The activated control.
    options
        The current exercise's feedback options.
    feedback
        The feedback on display.
    attempt
        The attempt to replay.
    condition
        The study condition, which may forbid showing the tongue.
    """
    item = options.exercise.item
    match control:
        case Control.REPEAT:
            return [PlayReference(item)]
        case Control.SLOW:
            return [PlayReference(item, SLOW_SPEED)]
        case Control.LISTEN if attempt:
            return [ReplayAttempt(attempt)]
        case Control.COMPARE if attempt:
            return [ReplayAttempt(attempt), PlayReference(attempt.item)]
        case Control.EXPLAIN if feedback:
            return build_speech_steps(feedback.explanation)
        case Control.DIFFERENCE if condition.shows_tongue and not options.exercise.is_hidden:
            # Without feedback, the assessment must not select the phone.
            options = options if feedback and condition.has_feedback else replace(options, attempt=None)
            if movement := options.find_difference_movement(feedback):
                return [
                    ShowMovement(build_difference_sentence(item, movement, options.messages, options.rhotic))
                ]
    return []
