"""The state machines of lessons, drills and reviews, and the feedback that tutor and wizard share."""

from glasshead.advice.feedback_kinds import Effect, FeedbackKind
from glasshead.tutoring.agreement import Agreement
from glasshead.tutoring.controls import Control
from glasshead.tutoring.events import FeedbackEvent, Mode
from glasshead.tutoring.exercise import Attempt, Exercise, Outcome
from glasshead.tutoring.feedback import Feedback, Movement, PhoneHighlight, Sentence
from glasshead.tutoring.feedback_options import FeedbackOptions, create_typed_feedback
from glasshead.tutoring.key_bindings import WizardKeys, load_learner_keys, load_unsupervised_keys
from glasshead.tutoring.plan import LessonCondition, LessonPlan, plan_lesson
from glasshead.tutoring.progress_writer import ProgressWriter
from glasshead.tutoring.session import LessonSession, SessionState
from glasshead.tutoring.steps import PlayReference, ReplayAttempt, ShowMovement, SpeakSentence, Step

__all__ = [
    "Agreement",
    "Attempt",
    "Control",
    "Effect",
    "Exercise",
    "Feedback",
    "FeedbackEvent",
    "FeedbackKind",
    "FeedbackOptions",
    "LessonCondition",
    "LessonPlan",
    "LessonSession",
    "Mode",
    "Movement",
    "Outcome",
    "PhoneHighlight",
    "PlayReference",
    "ProgressWriter",
    "ReplayAttempt",
    "Sentence",
    "SessionState",
    "ShowMovement",
    "SpeakSentence",
    "Step",
    "WizardKeys",
    "create_typed_feedback",
    "load_learner_keys",
    "load_unsupervised_keys",
    "plan_lesson",
]
