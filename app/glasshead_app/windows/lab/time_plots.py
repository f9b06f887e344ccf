"""Waveform, spectrogram, labels and coil tracks on one time axis."""

from collections.abc import Iterator, Sequence
from typing import override

import numpy as np
from PyQt6.QtCore import QLineF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPen, QWheelEvent

from glasshead_app.core.theme import get_colours
from glasshead_app.windows.lab.cached_plot import LayeredPlot
from glasshead_app.windows.lab.lanes import LabelLane, Lane, Track, Viewport, compute_ticks

_LEFT_MARGIN, _RIGHT_MARGIN, _TIME_AXIS_HEIGHT, _TEXT_LANE_HEIGHT, _LANE_GAP = 122, 58, 22, 22, 4
_TICK_LABEL_WIDTH = 32
_INITIAL_SECONDS = 3
_MIN_VISIBLE_SECONDS = 0.05
_MIN_DRAG_PIXELS = 4
_Align = Qt.AlignmentFlag


def _set_font_size(painter: QPainter, pixel_size: int) -> None:
    font = painter.font()
    font.setPixelSize(pixel_size)
    painter.setFont(font)


class TimePlots(LayeredPlot):
    """A click moves the cursor, a drag selects, and a double click selects a label. The wheel scrolls or zooms."""

    seek_requested = pyqtSignal(float)
    view_changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__("Plots over time")
        self.duration = self.visible_seconds = 1.0
        self.start = self.time = 0.0
        """The first visible time, and the cursor's time."""
        self.selection: tuple[float, float] | None = None
        self.lanes: Sequence[Lane] = ()
        self._press_x: float | None = None
        self.setMinimumSize(420, 320)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_lanes(self, lanes: Sequence[Lane]) -> None:
        """Display `lanes`, from top to bottom."""
        self.lanes = lanes
        self.invalidate_cache()

    def reset_view(self, duration: float, start: float) -> None:
        """Clear the selection, and show a recording of `duration` seconds from the time `start`."""
        self.duration, self.selection = max(duration, _MIN_VISIBLE_SECONDS), None
        self.set_view(start, duration if duration < 1.5 * _INITIAL_SECONDS else _INITIAL_SECONDS)

    def set_view(self, start: float, visible_seconds: float) -> None:
        """Show `visible_seconds` from the time `start`, both clamped to the recording."""
        self.visible_seconds = min(max(visible_seconds, _MIN_VISIBLE_SECONDS), self.duration)
        self.start = min(max(start, 0), self.duration - self.visible_seconds)
        self.invalidate_cache()
        self.view_changed.emit()

    def zoom_view(self, factor: float, anchor_time: float | None = None) -> None:
        """Magnify by `factor` about `anchor_time`, which is by default the cursor's."""
        anchor_time = self.time if anchor_time is None else anchor_time
        anchor_time = min(max(anchor_time, self.start), self.start + self.visible_seconds)
        seconds = min(max(self.visible_seconds / factor, _MIN_VISIBLE_SECONDS), self.duration)
        self.set_view(anchor_time - (anchor_time - self.start) * seconds / self.visible_seconds, seconds)

    def set_selection(self, selection: tuple[float, float] | None) -> None:
        """Highlight the start and end times `selection`; None clears it."""
        self.selection = selection
        self.update()

    def set_time(self, time: float) -> None:
        """Move the cursor to `time`, and scroll if that is outside the view."""
        previous_time, self.time = self.time, time
        if not self.start <= time <= self.start + self.visible_seconds:
            self.set_view(time - self.visible_seconds / 10, self.visible_seconds)
        for x in np.clip(self._create_viewport().time_to_x([previous_time, time]), 0, self.width()):
            self.update(int(x) - 2, 0, 5, self.height())
        self.update(self.width() - _RIGHT_MARGIN, 0, _RIGHT_MARGIN, self.height())

    def _create_viewport(self, top: float = 0, height: float = 0, *, is_figure: bool = False) -> Viewport:
        rect = QRectF(_LEFT_MARGIN, top, self.width() - _LEFT_MARGIN - _RIGHT_MARGIN, height)
        return Viewport(self.start, self.start + self.visible_seconds, rect, is_figure)

    def _iterate_viewports(self, *, is_figure: bool = False) -> Iterator[tuple[Lane, Viewport]]:
        fixed_height = sum(
            _LANE_GAP + (0 if lane.relative_height else _TEXT_LANE_HEIGHT) for lane in self.lanes
        )
        available_height = max(self.height() - _TIME_AXIS_HEIGHT - _LANE_GAP - fixed_height, len(self.lanes))
        unit_height = available_height / (sum(lane.relative_height for lane in self.lanes) or 1)
        top = float(_LANE_GAP)
        for lane in self.lanes:
            height = lane.relative_height * unit_height or _TEXT_LANE_HEIGHT
            yield lane, self._create_viewport(round(top), round(height), is_figure=is_figure)
            top += height + _LANE_GAP

    def _x_to_time(self, x: float) -> float:
        fraction = (x - _LEFT_MARGIN) / self._create_viewport().rect.width()
        return self.start + min(max(fraction, 0), 1) * self.visible_seconds

    @override
    def mousePressEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and a0.button() == Qt.MouseButton.LeftButton:
            self._press_x = a0.position().x()
            self.mouseMoveEvent(a0)

    @override
    def mouseMoveEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and self._press_x is not None and a0.buttons() & Qt.MouseButton.LeftButton:
            x = a0.position().x()
            start, end = sorted(map(self._x_to_time, (self._press_x, x)))
            self.set_selection(
                (start, end) if abs(x - self._press_x) >= _MIN_DRAG_PIXELS and end > start else None
            )
            self.seek_requested.emit(self._x_to_time(x))

    @override
    def mouseDoubleClickEvent(self, a0: QMouseEvent | None) -> None:
        """Select the interval under the pointer, in the label lane nearest to it."""
        self._press_x = None
        if a0 is None:
            return
        distances = {
            lane: abs(viewport.rect.center().y() - a0.position().y())
            for lane, viewport in self._iterate_viewports()
            if isinstance(lane, LabelLane)
        }
        lane = min(distances, key=distances.__getitem__, default=None)
        if lane and (interval := lane.find_interval(self._x_to_time(a0.position().x()))):
            self.set_selection((interval.start, interval.end))
            self.seek_requested.emit((interval.start + interval.end) / 2)

    @override
    def wheelEvent(self, a0: QWheelEvent | None) -> None:
        if a0 is None:
            return
        step_count = (a0.angleDelta().y() + a0.angleDelta().x()) / 120
        if a0.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_view(1.3**step_count, self._x_to_time(a0.position().x()))
        else:
            self.set_view(self.start - step_count * self.visible_seconds / 8, self.visible_seconds)

    @override
    def paint_dynamic_layer(self, painter: QPainter) -> None:
        viewport = self._create_viewport(_LANE_GAP, self.height() - _TIME_AXIS_HEIGHT - _LANE_GAP)
        rect, accent = viewport.rect, QColor(get_colours().accent)
        painter.setPen(QPen(accent, 2))
        if viewport.start <= self.time <= viewport.end:
            x = float(viewport.time_to_x(self.time))
            painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
        _set_font_size(painter, 13)
        for lane, lane_viewport in self._iterate_viewports():
            cell = QRectF(
                rect.right() + 2, lane_viewport.rect.top(), _RIGHT_MARGIN - 6, lane_viewport.rect.height()
            )
            flags = _Align.AlignRight | _Align.AlignVCenter | Qt.TextFlag.TextSingleLine
            painter.drawText(cell, flags, lane.format_value(self.time))
        if self.selection:
            left, right = np.clip(viewport.time_to_x(self.selection), rect.left(), rect.right())
            accent.setAlpha(40)
            painter.fillRect(QRectF(left, rect.top(), right - left, rect.height()), accent)

    @override
    def paint_static_layer(self, painter: QPainter, *, is_figure: bool = False) -> None:
        label_lanes = [lane for lane in self.lanes if isinstance(lane, LabelLane)]
        labels = label_lanes[-1].get_visible_labels(self._create_viewport()) if label_lanes else ()
        boundaries = (
            [time for label in labels for time in label[:2]] if len(labels) < self.width() / 10 else []
        )
        for lane, viewport in self._iterate_viewports(is_figure=is_figure):
            rect = viewport.rect
            self._paint_lane_axis(painter, lane, rect)
            painter.save()
            painter.setClipRect(rect)
            if isinstance(lane, Track):
                painter.fillRect(rect, QColor(get_colours().window))
                painter.setPen(QColor(get_colours().border))
                for x in viewport.time_to_x(np.unique(boundaries)):
                    painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
            lane.paint(painter, viewport)
            painter.restore()
        self._paint_time_axis(painter)

    def _paint_lane_axis(self, painter: QPainter, lane: Lane, rect: QRectF) -> None:
        has_unit_line = bool(lane.unit) and rect.height() >= 28
        title_rect = QRectF(
            6, rect.center().y() - (15 if has_unit_line else 8), rect.left() - _TICK_LABEL_WIDTH - 4, 16
        )
        _set_font_size(painter, 13)
        painter.setPen(QColor(get_colours().text))
        title = painter.fontMetrics().elidedText(
            lane.title, Qt.TextElideMode.ElideRight, int(title_rect.width())
        )
        painter.drawText(title_rect, _Align.AlignVCenter | Qt.TextFlag.TextSingleLine, title)
        _set_font_size(painter, 10)
        painter.setPen(QColor(get_colours().muted))
        if has_unit_line:
            painter.drawText(title_rect.translated(0, 14), _Align.AlignVCenter, lane.unit)
        if lane.value_range is None:
            return
        low, high = lane.value_range
        painter.drawLine(QLineF(rect.left() - 1, rect.top(), rect.left() - 1, rect.bottom()))
        for tick in compute_ticks(low, high, rect.height() / 11):
            y = rect.bottom() - (tick - low) / (high - low) * rect.height()
            painter.drawLine(QLineF(rect.left() - 4, y, rect.left() - 1, y))
            label_top = min(max(y - 6, rect.top() - 3), rect.bottom() - 9)
            label_rect = QRectF(rect.left() - _TICK_LABEL_WIDTH - 6, label_top, _TICK_LABEL_WIDTH, 12)
            painter.drawText(label_rect, _Align.AlignRight | _Align.AlignVCenter, f"{tick:g}")

    def _paint_time_axis(self, painter: QPainter) -> None:
        viewport = self._create_viewport(self.height() - _TIME_AXIS_HEIGHT, _TIME_AXIS_HEIGHT)
        top = viewport.rect.top()
        _set_font_size(painter, 12)
        painter.setPen(QColor(get_colours().muted))
        painter.drawText(QRectF(6, top, _LEFT_MARGIN, _TIME_AXIS_HEIGHT), _Align.AlignVCenter, "Time (s)")
        for tick in compute_ticks(viewport.start, viewport.end, viewport.rect.width() / 55):
            x = float(viewport.time_to_x(tick))
            painter.drawLine(QLineF(x, top - _LANE_GAP, x, top))
            painter.drawText(QRectF(x - 35, top, 70, _TIME_AXIS_HEIGHT), _Align.AlignCenter, f"{tick:g}")
