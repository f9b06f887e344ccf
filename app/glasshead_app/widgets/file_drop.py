"""Files dragged onto a window."""

from pathlib import Path

from PyQt6.QtGui import QDropEvent


def get_dropped_path(event: QDropEvent) -> Path | None:
    """Return the first local file that `event` carries, or None if it has none."""
    data = event.mimeData()
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None) if data else None
