"""The last two weeks, with a mark on each day that the learner practised."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import override

from PyQt6.QtCore import QLocale, QRect, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QStyle, QWidget

from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.core.translation import get_interface_locale

_DAY_COUNT = 14
_DIAMETER = 26


class PracticeCalendar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._today = date.today()
        self._practice_days: Collection[date] = ()
        self.setFixedHeight(_DIAMETER + 24)
        self.setMinimumWidth(_DAY_COUNT * (_DIAMETER + 4))

    def show_days(self, practice_days: Collection[date], today: date) -> None:
        """Show the 14 days up to `today`."""
        self._practice_days, self._today = practice_days, today
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        colours, painter = get_colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPixelSize(12)
        painter.setFont(font)
        cell_width = self.width() // _DAY_COUNT
        for index in range(_DAY_COUNT):
            day = self._today - timedelta(_DAY_COUNT - 1 - index)
            logical_cell = QRect(index * cell_width, 0, cell_width, self.height())
            cell = QStyle.visualRect(self.layoutDirection(), self.rect(), logical_cell)
            disc = QRect(cell.center().x() - _DIAMETER // 2, 2, _DIAMETER, _DIAMETER)
            is_practised = day in self._practice_days
            painter.setPen(QPen(QColor(colours.accent), 2) if day == self._today else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(colours.accent if is_practised else colours.raised))
            painter.drawEllipse(disc)
            if is_practised:
                get_icon("check-bold", colours.on_accent).paint(painter, disc.adjusted(5, 5, -4, -4))
            painter.setPen(QColor(colours.text if day == self._today else colours.muted))
            weekday = get_interface_locale().dayName(day.isoweekday(), QLocale.FormatType.NarrowFormat)
            painter.drawText(cell.adjusted(0, _DIAMETER + 4, 0, 0), Qt.AlignmentFlag.AlignCenter, weekday)
