"""The experimenter's windows, and the participant's full-screen window."""

from glasshead_app.windows.experiment.report_view import ReportWindow
from glasshead_app.windows.experiment.runner import LessonWindowFactory, RunnerWindow
from glasshead_app.windows.experiment.study_window import StudyWindow
from glasshead_app.windows.experiment.window import ExperimentWindow

__all__ = ["ExperimentWindow", "LessonWindowFactory", "ReportWindow", "RunnerWindow", "StudyWindow"]
