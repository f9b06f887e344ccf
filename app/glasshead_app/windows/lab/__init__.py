"""The lab window: one's own articulography on the head, beside linked plots."""

from glasshead_app.windows.lab.window import LabWindow

__all__ = ["LabWindow"]
