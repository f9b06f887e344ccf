"""Window-wide keyboard shortcuts that yield to text fields."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTextEdit,
    QWidget,
)


def is_typing() -> bool:
    """Return whether a text field has the focus."""
    return isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit | QTextEdit | QAbstractSpinBox)


def bind_shortcut(
    window: QWidget,
    key: str | QKeySequence.StandardKey,
    action: Callable[[], object],
    *,
    is_global: bool = False,
) -> QShortcut:
    """Bind `key` to `action` without auto-repeat, and return the shortcut.

    It is active while `window` is visible and its top-level window is active, or with `is_global` in any window.
    A text field with the focus keeps the keys that it uses.
    """
    shortcut = QShortcut(QKeySequence(key), window)
    shortcut.setAutoRepeat(False)
    if is_global:
        shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
    shortcut.activated.connect(lambda: action())
    return shortcut


def bind_enter_to_buttons(window: QWidget) -> None:
    """Make Enter click the focused button in `window`, where the space bar is a shortcut."""
    for button in window.findChildren(QPushButton):
        button.setAutoDefault(True)
