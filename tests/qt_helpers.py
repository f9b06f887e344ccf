"""What the tests of the chooser, editor, drill and progress windows share."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
)

TIMEOUT_MS = 120_000
"""Milliseconds to wait for work that may load a model."""


def show_window(qtbot, window, **options):
    qtbot.addWidget(window, **options)
    with qtbot.waitActive(window, timeout=TIMEOUT_MS):
        window.show()
        window.activateWindow()
    return window


def press_keys(qtbot, window, *keys):
    """To whichever widget has the focus, as a keyboard does."""
    for key in keys:
        qtbot.keyClick(window.focusWidget(), key)


def check_layout_and_accessible_names(window):
    needed = window.minimumSizeHint().expandedTo(window.size())
    assert needed.width() <= 1280 and needed.height() <= (690 if window.isWindow() else 720)
    for control in window.findChildren(
        (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit)
    ):
        if control.isVisible() and not isinstance(control, QHeaderView):
            assert control.accessibleName(), control
            assert control.focusPolicy().value & Qt.FocusPolicy.TabFocus.value, control.accessibleName()
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in window.findChildren(QLabel))
