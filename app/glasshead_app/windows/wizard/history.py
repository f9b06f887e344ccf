"""The latest log entries, as many as fit."""

import time
from collections.abc import Reversible
from typing import override

from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from glasshead.tutoring.events import FeedbackEvent
from glasshead_app.core.theme import get_colours
from glasshead_app.windows.wizard.action_labels import get_action_label

_LINE_HEIGHT = 20
_COLUMN_WIDTHS = (64, 56, 130)


class History(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("The latest choices")
        self.lines: list[tuple[str, ...]] = []

    def show_events(self, events: Reversible[FeedbackEvent]) -> None:
        """Display `events`, which are oldest first, with the newest at the top."""
        self.lines = [
            (
                time.strftime("%H:%M:%S", time.localtime(event.time)),
                event.actor,
                get_action_label(event.name),
                event.text,
            )
            for event in reversed(events)
        ]
        self.setAccessibleDescription(" ".join(self.lines[0]) if self.lines else "")
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(12)
            painter.setFont(font)
            for row_index, line in enumerate(self.lines[: self.height() // _LINE_HEIGHT]):
                painter.setPen(QColor(get_colours().muted if row_index else get_colours().text))
                left = 4
                for text, width in zip(
                    line, (*_COLUMN_WIDTHS, self.width() - sum(_COLUMN_WIDTHS)), strict=True
                ):
                    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width - 8)
                    box = QRect(left, row_index * _LINE_HEIGHT, width, _LINE_HEIGHT)
                    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, elided)
                    left += width
