"""Draws the learner's pitch contour over the reference's, word by word."""

from itertools import pairwise
from typing import override

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from glasshead.assessment.prosody import Prosody, get_word_boundaries
from glasshead.text import Pronunciation
from glasshead_app.core.theme import get_colours

_LABEL_HEIGHT, _LEGEND_WIDTH = 13, 50
_MIN_RANGE_SEMITONES = 5
_MIN_WORD_PHONES = 3
"""A shorter word gets the width of this many phones, so that its label fits."""


class PitchPlot(QWidget):
    """The x axis is the text, and the y axis is semitones about each speaker's own median."""

    def __init__(self) -> None:
        super().__init__()
        self.pronunciation: Pronunciation | None = None
        self.reference: Prosody | None = None
        self.learner: Prosody | None = None
        self.setFixedHeight(100)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setAccessibleName(self.tr("Melody: your pitch and the tutor's"))

    def set_contours(
        self, pronunciation: Pronunciation, reference: Prosody | None, learner: Prosody | None
    ) -> None:
        """Show the contours of two utterances of `pronunciation`; either may be None."""
        self.pronunciation, self.reference, self.learner = pronunciation, reference, learner
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        if self.pronunciation is None:
            return
        painter, colours, font = QPainter(self), get_colours(), QFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font.setPixelSize(11)
        painter.setFont(font)
        boundaries = get_word_boundaries(self.pronunciation)
        offsets = np.cumsum([0, *np.maximum(np.diff(boundaries), _MIN_WORD_PHONES)])
        edges = _LEGEND_WIDTH + offsets / offsets[-1] * (self.width() - _LEGEND_WIDTH - 1)
        labels = [word.text for word in self.pronunciation.words]
        label_widths = [painter.fontMetrics().horizontalAdvance(label) + 2 for label in labels]
        # Labels that are wider than their columns alternate between two rows.
        row_count = 1 if np.all(np.diff(edges) >= np.array(label_widths)) else 2
        height = self.height() - row_count * _LABEL_HEIGHT
        for index, (left, right) in enumerate(pairwise(edges)):
            painter.fillRect(QRectF(left + 1, 0, right - left - 2, height), QColor(colours.window))
            painter.setPen(QColor(colours.muted))
            label_area = QRectF(
                left, height + _LABEL_HEIGHT * (index % row_count), right - left, _LABEL_HEIGHT
            )
            if label_widths[index] <= row_count * (right - left):
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
                painter.drawText(label_area, flags, labels[index])
            if self.learner and index in self.learner.pauses:
                painter.setPen(QPen(QColor(colours.accent), 1.5, Qt.PenStyle.DotLine))
                painter.drawLine(QPointF(right, 0), QPointF(right, height))
        reference_colour = QColor(colours.muted)
        reference_colour.setAlphaF(0.45)
        curves = [
            (prosody, name, colour, pen_width)
            for prosody, name, colour, pen_width in (
                (self.reference, self.tr("Tutor"), reference_colour, 6),
                (self.learner, self.tr("You"), QColor(colours.accent), 2.2),
            )
            if prosody
        ]
        values = np.concatenate(
            [[-_MIN_RANGE_SEMITONES, _MIN_RANGE_SEMITONES], *(curve[0].semitones for curve in curves)]
        )
        value_range = [np.nanmin(values), np.nanmax(values)]
        for row, (prosody, name, colour, pen_width) in enumerate(curves):
            painter.setPen(
                QPen(colour, pen_width, cap=Qt.PenCapStyle.RoundCap, join=Qt.PenJoinStyle.RoundJoin)
            )
            xs = np.interp(prosody.positions, boundaries, edges)
            ys = np.interp(prosody.semitones, value_range, [height - 4, 4])
            for run in np.split(np.arange(len(xs)), np.flatnonzero(np.isnan(ys))):
                if points := [QPointF(xs[index], ys[index]) for index in run if np.isfinite(ys[index])]:
                    painter.drawPolyline(points)
            painter.drawLine(QPointF(4, 26 + 32 * row), QPointF(30, 26 + 32 * row))
            painter.setPen(QColor(colours.muted))
            painter.drawText(QRectF(0, 5 + 32 * row, _LEGEND_WIDTH, 16), name)
