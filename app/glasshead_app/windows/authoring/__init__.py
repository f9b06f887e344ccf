"""The lesson editor."""

from glasshead_app.windows.authoring.editor import LessonEditor

__all__ = ["LessonEditor"]
