"""The stimulus export window."""

from glasshead_app.windows.export.window import ExportWindow

__all__ = ["ExportWindow"]
