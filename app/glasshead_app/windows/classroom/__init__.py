"""The Class window: a teacher's view of a directory of learners' exports."""

from glasshead_app.windows.classroom.window import ClassWindow

__all__ = ["ClassWindow"]
