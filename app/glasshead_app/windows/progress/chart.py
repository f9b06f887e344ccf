"""The chart of daily accuracy on one contrast."""

from collections.abc import Sequence
from datetime import date
from typing import override

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PyQt6.QtWidgets import QWidget

from glasshead.progress import PASS_THRESHOLD, ReviewState, Skill
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.page_parts import format_short_date, get_skill_names

_MIN_DAY_COUNT = 6
_DATE_WIDTH = 96
_MAX_MARKER_COUNT = 60


class AccuracyChart(QWidget):
    """Production is a solid line with discs and perception a dashed one with squares, independent of colour."""

    def __init__(self) -> None:
        super().__init__()
        self.review_states: Sequence[ReviewState] = ()
        self.setAccessibleName(self.tr("Right answers, day by day"))
        self.setMinimumHeight(200)

    def show_review_states(self, review_states: Sequence[ReviewState]) -> None:
        """Plot one line per element of `review_states`."""
        self.review_states = review_states
        template = self.tr("{skill}: {first}% right on the first day, {latest}% on the latest.")
        self.setAccessibleDescription(
            " ".join(
                template.format(
                    skill=get_skill_names()[state.skill],
                    first=100 * state.days[0].correct_count // state.days[0].total_count,
                    latest=100 * state.days[-1].correct_count // state.days[-1].total_count,
                )
                for state in review_states
            )
        )
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPixelSize(12)
        painter.setFont(font)
        days = [count.day.toordinal() for state in self.review_states for count in state.days]
        if not days:
            painter.setPen(QColor(get_colours().muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.tr("No answers to chart yet."))
            return
        plot = QRectF(self.rect()).adjusted(48, 34, -30, -28)
        first, span = min(days), max(max(days) - min(days), _MIN_DAY_COUNT)

        def to_point(day: int, accuracy: float) -> QPointF:
            return QPointF(
                plot.left() + plot.width() * (day - first) / span, plot.bottom() - plot.height() * accuracy
            )

        self._draw_grid(painter, plot)
        step = -(-span // max(int(plot.width() // _DATE_WIDTH), 1))
        for day in range(first, first + span + 1, step):
            text = format_short_date(date.fromordinal(day))
            box = QRectF(to_point(day, 0).x() - _DATE_WIDTH / 2, plot.bottom() + 8, _DATE_WIDTH, 18)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        for index, state in enumerate(
            sorted(self.review_states, key=lambda state: state.skill, reverse=True)
        ):
            _draw_line(
                painter,
                state.skill,
                [
                    to_point(count.day.toordinal(), count.correct_count / count.total_count)
                    for count in state.days
                ],
            )
            left = plot.left() + 130 * index
            _draw_line(painter, state.skill, [QPointF(left, 12), QPointF(left + 26, 12)])
            painter.setPen(QColor(get_colours().text))
            painter.drawText(QPointF(left + 38, 16), get_skill_names()[state.skill])

    @staticmethod
    def _draw_grid(painter: QPainter, plot: QRectF) -> None:
        band = QRectF(plot.left(), plot.top(), plot.width(), plot.height() * (1 - PASS_THRESHOLD))
        painter.fillRect(band, QColor(get_colours().good_soft))
        for percent in (0, 20, 40, 60, 80, 100):
            y = plot.bottom() - plot.height() * percent / 100
            painter.setPen(QColor(get_colours().raised))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(get_colours().muted))
            flags = (
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
            )
            painter.drawText(QRectF(0, y - 9, plot.left() - 10, 18), flags, f"{percent}%")


def _draw_line(painter: QPainter, skill: Skill, points: list[QPointF]) -> None:
    is_production = skill == "say"
    colour = QColor(get_colours().accent if is_production else get_colours().bad)
    painter.setPen(QPen(colour, 2, Qt.PenStyle.SolidLine if is_production else Qt.PenStyle.DashLine))
    painter.drawPolyline(QPolygonF(points))
    painter.setPen(QPen(colour, 2))
    painter.setBrush(colour if is_production else Qt.BrushStyle.NoBrush)
    for centre in points if len(points) <= _MAX_MARKER_COUNT else points[-1:]:
        if is_production:
            painter.drawEllipse(centre, 3, 3)
        else:
            painter.drawRect(QRectF(centre.x() - 5, centre.y() - 5, 10, 10))
