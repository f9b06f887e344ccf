"""The gauge that shows where a held sound lies between two phones."""

from typing import override

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from glasshead_app.core.theme import get_colours

TARGET_ZONE_WIDTH = 0.3
"""The fraction of the gauge, at the target's end, that counts as the target."""
_MARKER_RADIUS = 14
_TRACK_HEIGHT = 16


class Gauge(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.position: float | None = None
        """From 0 at the left to 1 at the right; None hides the marker."""
        self.target_index = 0
        self.setFixedHeight(2 * _MARKER_RADIUS + 12)
        self.setAccessibleName(self.tr("Between the two sounds"))

    def set_position(self, position: float | None) -> None:
        """Move the marker to `position`, from 0 to 1, or hide it."""
        self.position = position
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        colours, painter, centre = get_colours(), QPainter(self), self.height() / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        track = QRectF(0, centre - _TRACK_HEIGHT / 2, self.width(), _TRACK_HEIGHT)
        zone_width = track.width() * TARGET_ZONE_WIDTH
        zone = QRectF(
            self.target_index * (track.width() - zone_width), track.top(), zone_width, track.height()
        )
        for rect, colour in ((track, colours.raised), (zone, colours.good)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(rect, _TRACK_HEIGHT / 2, _TRACK_HEIGHT / 2)
        if self.position is not None:
            margin = _MARKER_RADIUS + 3
            painter.setPen(QPen(QColor(colours.surface), 3))
            painter.setBrush(QColor(colours.accent))
            x = margin + self.position * (track.width() - 2 * margin)
            painter.drawEllipse(QPointF(x, centre), _MARKER_RADIUS, _MARKER_RADIUS)
