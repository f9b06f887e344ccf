"""A teacher's view of a directory of learners' exports: results by sound and lesson, and overruled verdicts."""

from glasshead.classroom.exports import ExportedAttempt, load_recording
from glasshead.classroom.remedial_lesson import create_remedial_lesson
from glasshead.classroom.report import build_class_report, format_contrast_heading, write_gradebook
from glasshead.classroom.roster import Learner, Roster, load_roster
from glasshead.classroom.summary import AttemptFilter, ClassSummary, Score, Substitution, summarize_class

__all__ = [
    "AttemptFilter",
    "ClassSummary",
    "ExportedAttempt",
    "Learner",
    "Roster",
    "Score",
    "Substitution",
    "build_class_report",
    "create_remedial_lesson",
    "format_contrast_heading",
    "load_recording",
    "load_roster",
    "summarize_class",
    "write_gradebook",
]
