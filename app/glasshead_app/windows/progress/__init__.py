"""The page that shows a learner's progress."""

from glasshead_app.windows.progress.progress_page import ProgressPage

__all__ = ["ProgressPage"]
