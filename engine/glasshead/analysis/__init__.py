"""Statistics and reports of experiments, and of learner studies with tongue contours."""

from glasshead.analysis.estimated_contours import estimate_learner_study
from glasshead.analysis.learner_report import build_learner_report
from glasshead.analysis.learner_study import LearnerStudy
from glasshead.analysis.results import Results, read_results
from glasshead.analysis.sessions import RecordedSession, export_session, list_recorded_sessions
from glasshead.analysis.ultrasound import read_ultrasound_study

__all__ = [
    "LearnerStudy",
    "RecordedSession",
    "Results",
    "build_learner_report",
    "estimate_learner_study",
    "export_session",
    "list_recorded_sessions",
    "read_results",
    "read_ultrasound_study",
]
