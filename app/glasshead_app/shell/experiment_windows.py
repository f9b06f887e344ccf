"""Connects the experiment windows to the lesson window."""

from PyQt6.QtWidgets import QWidget

from glasshead.experiments import Run
from glasshead.tutoring.study_lesson import StudyLesson
from glasshead_app.shell.study_lesson_window import StudyLessonWindow
from glasshead_app.windows.experiment import ExperimentWindow, RunnerWindow


def _create_lesson_window(study_lesson: StudyLesson) -> QWidget:
    return StudyLessonWindow(
        study_lesson.lesson,
        study_lesson.profile,
        study_lesson.store,
        study_lesson.mode,
        study_lesson.condition,
    )


def create_experiment_window() -> ExperimentWindow:
    """Return the experimenter's window, hidden."""
    return ExperimentWindow(_create_lesson_window)


def create_runner_window(run: Run) -> RunnerWindow:
    """Return the participant's window for `run`, hidden."""
    return RunnerWindow(run, _create_lesson_window)
