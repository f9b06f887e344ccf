"""The message box for errors that no status bar shows."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMessageBox, QWidget

# Holds a reference to each open box; one without a parent would otherwise be garbage-collected.
_open_boxes: set[QMessageBox] = set()


def show_error(parent: QWidget | None, error: Exception | str) -> QMessageBox:
    """Show `error` as plain text in a message box over `parent`, and return the box without blocking."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Glasshead", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(str(error))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _open_boxes.add(box)
    box.finished.connect(lambda: _open_boxes.discard(box))
    box.open()
    return box
