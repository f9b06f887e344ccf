"""The attempt's waveform, with the score of each of its phones."""

from typing import override

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QLineF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from glasshead.assessment import JudgedPhone
from glasshead.audio import Sound
from glasshead.tutoring import Attempt
from glasshead_app.core.theme import get_colours

_SCORES_HEIGHT = 40
_MARGIN_SECONDS = 0.15
_LOW_SCORE = 0.6
_MIN_LABEL_WIDTH = 15


class AttemptView(QWidget):
    phone_selected = pyqtSignal(int)
    """The index of the phone that the next feedback should refer to."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(88)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The attempt's waveform and the score of each sound")
        self.phones: tuple[JudgedPhone, ...] = ()
        self._sound: Sound | None = None
        self._selected_index: int | None = None
        self._symbols: list[str] = []
        self._start = 0.0

    def show_attempt(self, attempt: Attempt | None, selected_index: int | None, *, is_blind: bool) -> None:
        """Display `attempt`, and outline the phone at `selected_index`. If `is_blind`, omit the assessment."""
        self.phones = attempt.judgement.phones if attempt and attempt.judgement and not is_blind else ()
        expected_phones = attempt.item.pronunciation.phones if attempt else ()
        self._symbols = [phone.ipa for phone in [judged.phone for judged in self.phones] or expected_phones]
        self._sound, self._selected_index, self._start = (
            attempt.sound if attempt else None,
            selected_index,
            0.0,
        )
        if self._sound and self.phones:
            self._start = max(0.0, self.phones[0].start - _MARGIN_SECONDS)
            self._sound = self._sound.crop(self._start, self.phones[-1].end + _MARGIN_SECONDS)
        self.setAccessibleDescription(", ".join(f"{p.phone.ipa} {p.score:.0%}" for p in self.phones))
        self.update()

    @override
    def mousePressEvent(self, a0: QMouseEvent | None) -> None:
        if a0 and self._symbols:
            self.phone_selected.emit(
                min(int(a0.position().x() / self.width() * len(self._symbols)), len(self._symbols) - 1)
            )

    @override
    def keyPressEvent(self, a0: QKeyEvent | None) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(a0.key() if a0 else 0)
        if step and self._symbols:
            self.phone_selected.emit(((self._selected_index or 0) + step) % len(self._symbols))
        else:
            super().keyPressEvent(a0)

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._sound is None or len(self._sound.samples) == 0:
                painter.setPen(QColor(get_colours().muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "No attempt at this word yet")
                return
            for index in range(len(self._symbols)):
                self._paint_phone(
                    painter,
                    index,
                    self.phones[index] if self.phones else None,
                    self.width() / self._sound.duration,
                )
            self._paint_wave(painter, self._sound.samples)

    def _paint_wave(self, painter: QPainter, samples: NDArray[np.floating]) -> None:
        edges = np.linspace(0, len(samples), self.width(), endpoint=False).astype(int)
        peaks = np.maximum.reduceat(np.abs(samples), edges)
        middle = (self.height() - _SCORES_HEIGHT - 6) / 2
        heights = np.maximum(0.5, 0.95 * middle * peaks / max(peaks.max(), 0.02))
        painter.setPen(QColor(get_colours().muted))
        painter.drawLines(
            [QLineF(x + 0.5, middle - h, x + 0.5, middle + h) for x, h in enumerate(heights.tolist())]
        )

    def _paint_phone(self, painter: QPainter, index: int, phone: JudgedPhone | None, scale: float) -> None:
        colours = get_colours()
        level = "accent"
        width, top = self.width() / len(self._symbols), self.height() - _SCORES_HEIGHT
        text = self._symbols[index]
        if phone:
            level = "bad" if phone.is_error else "warning" if phone.score < _LOW_SCORE else "good"
            span = QRectF(
                (phone.start - self._start) * scale, 0, (phone.end - phone.start) * scale - 1, top - 6
            )
            painter.fillRect(span, QColor(getattr(colours, f"{level}_soft")))
            if phone.is_error and width > 60:
                text += f" → {'?' if phone.is_unclear else phone.heard.ipa if phone.heard else '∅'}"
            text += f"\n{100 * phone.score:.0f}" if width >= 28 else ""
        chip = QRectF(index * width + 1, top, width - 2, _SCORES_HEIGHT - 1)
        painter.setPen(QColor(colours.accent if index == self._selected_index else "transparent"))
        painter.setBrush(QColor(getattr(colours, f"{level}_soft")))
        painter.drawRoundedRect(chip, 6, 6)
        if width >= _MIN_LABEL_WIDTH:
            painter.setPen(QColor(getattr(colours, level)))
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, text)
