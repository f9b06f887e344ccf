"""A plot that caches its static layer as a pixmap, so that a moving cursor is cheap to draw."""

from itertools import pairwise
from typing import Any, cast, override

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QPolygonF, QResizeEvent
from PyQt6.QtWidgets import QWidget

from glasshead_app.core.theme import get_colours, theme


def create_polygon(xs: NDArray[np.number], ys: NDArray[np.number]) -> QPolygonF:
    """Return the points (`xs`, `ys`), copied in one operation and not as one Python object each."""
    polygon = QPolygonF()
    if len(xs):
        polygon.fill(QPointF(), len(xs))
        pointer = cast(Any, polygon.data())  # The stub of sip.voidptr omits the buffer protocol.
        pointer.setsize(16 * len(xs))
        np.frombuffer(pointer, np.float64).reshape(-1, 2)[:] = np.column_stack([xs, ys])
    return polygon


def draw_curve(painter: QPainter, xs: NDArray[np.number], ys: NDArray[np.number]) -> None:
    """Draw a polyline through (`xs`, `ys`), in pixels, with a gap wherever `ys` is NaN."""
    for before, after in pairwise([-1, *np.flatnonzero(np.isnan(ys)).tolist(), len(ys)]):
        if after - before > 2:
            painter.drawPolyline(create_polygon(xs[before + 1 : after], ys[before + 1 : after]))


class LayeredPlot(QWidget):
    """Subclasses implement `paint_static_layer` and `paint_dynamic_layer`."""

    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self._pixmap: QPixmap | None = None
        self.setAccessibleName(accessible_name)
        theme.changed.connect(self.invalidate_cache)

    def paint_static_layer(self, painter: QPainter) -> None:
        """Paint what changes only with `invalidate_cache`."""
        raise NotImplementedError

    def paint_dynamic_layer(self, painter: QPainter) -> None:
        """Paint what changes with the cursor, over the static layer."""
        raise NotImplementedError

    def invalidate_cache(self) -> None:
        """Schedule a repaint of both layers."""
        self._pixmap = None
        self.update()

    @override
    def resizeEvent(self, a0: QResizeEvent | None) -> None:
        self.invalidate_cache()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        if self._pixmap is None:
            self._pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            self._pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            self._pixmap.fill(QColor(get_colours().surface))
            with QPainter(self._pixmap) as painter:
                painter.setFont(self.font())
                self.paint_static_layer(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._pixmap)
            self.paint_dynamic_layer(painter)
