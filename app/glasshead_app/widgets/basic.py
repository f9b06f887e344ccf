"""Factories for styled widgets and layouts. All text is shown as plain text."""

import html
from collections.abc import Callable
from typing import override

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours

type LayoutItem = QWidget | QLayout | None
"""None is a stretch."""


def set_role(widget: QWidget, role: str | None) -> None:
    """Restyle `widget` with `role`, one of the roles in `assets/style/glasshead.qss`."""
    widget.setProperty("role", role)
    if style := widget.style():
        style.unpolish(widget)
        style.polish(widget)
    QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))  # Otherwise the old padding stays.


def set_tooltip(widget: QWidget, text: str) -> None:
    """Set the tooltip of `widget` to the plain `text`, with word wrapping."""
    widget.setToolTip(f"<qt>{html.escape(text)}</qt>")


def create_label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    """Return a plain-text label with the style `role`."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    label.setProperty("role", role)
    return label


class Button(QPushButton):
    """A push button whose icon follows the theme and its own role."""

    _icon_name: str | None = None

    def set_icon(self, name: str | None) -> None:
        """Show the Material Design icon `name`, coloured for the theme and the role."""
        self._icon_name = name
        if name:
            is_filled = self.property("role") in ("primary", "danger")
            self.setIcon(get_icon(name, get_colours().on_accent if is_filled else None))

    @override
    def changeEvent(self, e: QEvent | None) -> None:
        if e and e.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.set_icon(self._icon_name)
        super().changeEvent(e)


def create_button(
    text: str,
    on_click: Callable[[], object] | None = None,
    *,
    icon: str | None = None,
    role: str | None = None,
    tooltip: str = "",
) -> Button:
    """Return a styled push button.

    Parameters
    ----------
    text
        The caption, as plain text.
    on_click
        Called without arguments.
    icon
        The name of a Material Design icon.
    role
        `primary`, `danger`, `quiet` or None.
    tooltip
        Required if `text` is empty, and then also the accessible name.
    """
    button = Button(text.replace("&", "&&"))
    button.setProperty("role", role)
    button.setAccessibleName(text or tooltip)
    button.setAutoDefault(False)
    button.setIconSize(QSize(20, 20))
    button.set_icon(icon)
    if tooltip:
        set_tooltip(button, tooltip)
    if on_click:
        button.clicked.connect(lambda: on_click())
    return button


def create_row(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    """Return a horizontal layout of `items`. `spacing` and `margin` are in pixels."""
    return _fill_layout(QHBoxLayout(), items, spacing, margin)


def create_column(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    """Return a vertical layout of `items`. `spacing` and `margin` are in pixels."""
    return _fill_layout(QVBoxLayout(), items, spacing, margin)


def create_card(layout: QLayout | None = None) -> QFrame:
    """Return a frame with rounded corners that holds `layout`."""
    frame = QFrame()
    frame.setProperty("role", "card")
    if layout is not None:
        frame.setLayout(layout)
    return frame


def _fill_layout(layout: QBoxLayout, items: tuple[LayoutItem, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout
