"""The page on which a learner practises a lesson."""

from glasshead_app.windows.tutor.page import LessonPage

__all__ = ["LessonPage"]
