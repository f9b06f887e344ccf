"""A waveform above its phones, with scrubbing, stepping and selection."""

import bisect
from collections.abc import Sequence
from typing import override

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PyQt6.QtWidgets import QWidget

from glasshead.audio import Sound
from glasshead.phones import TimedPhone
from glasshead_app.core.theme import get_colours

STEP_SECONDS = 0.01
_PHONES_HEIGHT = 30
_PIXELS_PER_PHONE = 42


class Timeline(QWidget):
    """Drag the waveform to scrub. Click a phone to go to it, or drag across phones to select them."""

    scrubbed = pyqtSignal(float)
    selected = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.time = 0.0
        self.selection: tuple[float, float] | None = None
        self.highlighted = range(0)
        """The indices of the highlighted phones."""
        self._sound = Sound.create_silence(1, 1000)
        self._phones: Sequence[TimedPhone] = ()
        self._peaks: Sequence[float] = ()
        self._scroll_time = 0.0
        self._anchor_index: int | None = None
        self._waveform_cache: tuple[tuple[float, int], list[QLineF]] | None = None
        self.setFixedHeight(92)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("Timeline"))

    def show_speech(self, sound: Sound, phones: Sequence[TimedPhone], peaks: Sequence[float]) -> None:
        """Show `sound` and `phones`. `peaks` has the time of each phone's articulatory target, in seconds."""
        self._sound, self._phones, self._peaks = sound, phones, peaks
        self.selection, self._waveform_cache, self._scroll_time, self.highlighted = None, None, 0.0, range(0)
        self.set_time(0)

    def set_time(self, time: float) -> None:
        """Move the playhead to `time` seconds, scrolling if necessary. Emits no signal."""
        self.time = min(max(time, 0.0), self._sound.duration)
        if not self._scroll_time <= self.time <= self._scroll_time + self._visible_seconds:
            self._scroll_time = min(
                max(self.time - self._visible_seconds / 4, 0.0), self._sound.duration - self._visible_seconds
            )
        self.update()

    def step_time(self, step_count: int) -> None:
        """Move the playhead by `step_count` times 10 ms."""
        self._scrub_to(self.time + step_count * STEP_SECONDS)

    def step_phone(self, direction: int) -> None:
        """Move to the next (`direction` 1) or previous (-1) phone's peak, or to the end of the audio."""
        stop_times = [0.0, *self._peaks, self._sound.duration]
        index = bisect.bisect(stop_times, self.time + direction * 1e-4) - (direction < 0)
        self._scrub_to(stop_times[min(max(index, 0), len(stop_times) - 1)])

    @property
    def current_phone_index(self) -> int | None:
        index = self._find_phone_index(self.time)
        return (
            index
            if self._phones and self._phones[index].start <= self.time <= self._phones[index].end
            else None
        )

    def time_to_x(self, time: float) -> float:
        """Return the pixel column of `time` seconds."""
        return (time - self._scroll_time) / self._visible_seconds * self.width()

    @property
    def _visible_seconds(self) -> float:
        zoom = len(self._phones) * _PIXELS_PER_PHONE / max(self.width(), 1)
        return self._sound.duration / max(zoom, 1.0)

    def _x_to_time(self, x: float) -> float:
        return self._scroll_time + x / self.width() * self._visible_seconds

    def _find_phone_index(self, time: float) -> int:
        return max(bisect.bisect(self._phones, time, key=lambda timed: timed.start) - 1, 0)

    def _scrub_to(self, time: float) -> None:
        self.set_time(time)
        self.scrubbed.emit(self.time)

    def _set_selection(self, selection: tuple[float, float] | None) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selected.emit()
            self.update()

    def _select_phones(self, anchor_index: int, index: int) -> None:
        self._set_selection(
            (self._phones[min(anchor_index, index)].start, self._phones[max(anchor_index, index)].end)
        )

    @override
    def mousePressEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and self._phones:
            time = self._x_to_time(a0.position().x())
            is_on_phones = a0.position().y() > self.height() - _PHONES_HEIGHT
            self._anchor_index = self._find_phone_index(time) if is_on_phones else None
            self._set_selection(None)
            self._scrub_to(time if self._anchor_index is None else self._peaks[self._anchor_index])

    @override
    def mouseMoveEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and self._phones:
            time = self._x_to_time(a0.position().x())
            if self._anchor_index is None:
                self._scrub_to(time)
            elif self.selection or self._find_phone_index(time) != self._anchor_index:
                self._select_phones(self._anchor_index, self._find_phone_index(time))

    @override
    def mouseDoubleClickEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and self._phones:
            index = self._find_phone_index(self._x_to_time(a0.position().x()))
            self._select_phones(index, index)

    @override
    def wheelEvent(self, a0: QWheelEvent | None) -> None:
        if a0:
            self._scrub_to(self.time - (a0.angleDelta().y() + a0.angleDelta().x()) / 120 * STEP_SECONDS)

    @override
    def keyPressEvent(self, a0: QKeyEvent | None) -> None:
        if a0 is None:
            return
        key = Qt.Key
        direction = {key.Key_Left.value: -1, key.Key_Right.value: 1}.get(a0.key())
        if direction and a0.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.step_time(direction)
        elif direction:
            self.step_phone(direction)
        elif a0.key() in (key.Key_Home, key.Key_End):
            self._scrub_to(0 if a0.key() == key.Key_Home else self._sound.duration)
        elif a0.key() in (key.Key_Return, key.Key_Enter) and (index := self.current_phone_index) is not None:
            self._set_selection(None) if self.selection else self._select_phones(index, index)
        else:
            super().keyPressEvent(a0)

    def _get_waveform_lines(self) -> list[QLineF]:
        """Return a line from the minimum to the maximum sample of each pixel column, cached by scroll and width."""
        key = (self._scroll_time, self.width())
        if self._waveform_cache is None or self._waveform_cache[0] != key:
            samples = self._sound.crop(self._scroll_time, self._scroll_time + self._visible_seconds).samples
            edges = np.linspace(0, len(samples), self.width(), endpoint=False).astype(int)
            middle = (self.height() - _PHONES_HEIGHT) / 2
            scale = (middle - 4) / max(float(np.abs(samples).max()), 0.05)
            lows, highs = np.minimum.reduceat(samples, edges), np.maximum.reduceat(samples, edges)
            lines = [
                QLineF(x, middle - float(high) * scale - 0.5, x, middle - float(low) * scale + 0.5)
                for x, (low, high) in enumerate(zip(lows, highs, strict=True))
            ]
            self._waveform_cache = key, lines
        return self._waveform_cache[1]

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        colours, painter = get_colours(), QPainter(self)
        top = self.height() - _PHONES_HEIGHT
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.accent) if self.hasFocus() else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.window))
        painter.drawRoundedRect(QRectF(0.5, 0.5, self.width() - 1, top - 1), 6, 6)
        if self.selection:
            left, right = map(self.time_to_x, self.selection)
            painter.fillRect(QRectF(left, 1, right - left, top - 2), QColor(colours.accent_soft))
        self._paint_phones(painter, top)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QColor(colours.muted))
        painter.drawLines(self._get_waveform_lines())
        if self._phones:
            x = min(max(self.time_to_x(self.time), 1), self.width() - 1)
            painter.setPen(QPen(QColor(colours.accent), 2))
            painter.drawLine(QPointF(x, 0), QPointF(x, top))

    def _paint_phones(self, painter: QPainter, top: int) -> None:
        colours, current_index = get_colours(), self.current_phone_index
        font = painter.font()
        font.setPixelSize(17)
        painter.setFont(font)
        visible = range(
            self._find_phone_index(self._scroll_time),
            self._find_phone_index(self._scroll_time + self._visible_seconds) + 1,
        )
        for index in visible if self._phones else ():
            timed = self._phones[index]
            left, right = self.time_to_x(timed.start), self.time_to_x(timed.end)
            box = QRectF(left + 1, top + 3, max(right - left - 2, 1), _PHONES_HEIGHT - 4)
            inactive = (
                (colours.bad_soft, colours.bad)
                if index in self.highlighted
                else (colours.raised, colours.text)
            )
            background, text = (
                ((colours.bad if index in self.highlighted else colours.accent), colours.on_accent)
                if index == current_index
                else inactive
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(background))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(QColor(text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, timed.phone.ipa)
