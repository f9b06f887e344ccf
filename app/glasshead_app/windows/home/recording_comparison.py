"""The first recording of a word beside the latest."""

from datetime import date
from typing import override

import numpy as np
from PyQt6.QtCore import QLineF, QRect, Qt
from PyQt6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from glasshead.audio import Sound, read_sound
from glasshead.progress import AttemptRecord
from glasshead_app.audio_devices import Player
from glasshead_app.core.icons import get_icon
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_column, create_label, create_row
from glasshead_app.widgets.page_parts import format_short_date, get_result_icon

_BAR_SPACING = 5
_ICON_SIZE = 28


class _Waveform(QWidget):
    """A play icon, followed by the peak level of the audio as vertical bars."""

    def __init__(self) -> None:
        super().__init__()
        self.sound: Sound | None = None
        self.setMinimumHeight(_ICON_SIZE)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        painter, centre = QPainter(self), self.height() / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        icon_rect = QRect(0, round(centre) - _ICON_SIZE // 2, _ICON_SIZE, _ICON_SIZE)
        get_icon("play-circle", get_colours().accent).paint(painter, icon_rect)
        bar_count = (self.width() - _ICON_SIZE) // _BAR_SPACING - 2
        if self.sound and 0 < bar_count <= len(self.sound.samples):
            edges = np.linspace(0, len(self.sound.samples), bar_count, endpoint=False).astype(int)
            peaks = np.maximum.reduceat(np.abs(self.sound.samples), edges)
            painter.setPen(QPen(QColor(get_colours().muted), 3, cap=Qt.PenCapStyle.RoundCap))
            for index, height in enumerate(0.3 + peaks / max(peaks.max(), 1e-3) * (centre - 3)):
                x = _ICON_SIZE + (index + 2) * _BAR_SPACING
                painter.drawLine(QLineF(x, centre - float(height), x, centre + float(height)))


class _RecordingButton(QPushButton):
    def __init__(self, caption: str) -> None:
        super().__init__()
        self.waveform = _Waveform()
        self._date, self._result = create_label(role="muted"), create_label()
        self.setAccessibleName(caption)
        self.setMinimumHeight(92)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        header = create_row(create_label(caption), self._date, None, self._result)
        self.setLayout(create_column(header, self.waveform, spacing=4, margin=12))

    def show_recording(self, attempt: AttemptRecord, sound: Sound) -> None:
        self.waveform.sound = sound
        self._date.setText(format_short_date(date.fromtimestamp(attempt.time)))
        self._result.setPixmap(get_result_icon(attempt.right).pixmap(20, 20))
        self.update()


class RecordingComparison(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.player, self._load_job = Player(parent=self), LatestJob(self)
        self.word = create_label(role="large")
        self._placeholder = create_label(
            self.tr("Once you have said a word twice, you can hear your first try beside your latest."),
            "muted",
            wrap=True,
        )
        self.buttons = [_RecordingButton(self.tr("First try")), _RecordingButton(self.tr("Latest"))]
        for button in self.buttons:
            button.clicked.connect(lambda _, button=button: self._play_recording(button))
        header = create_row(create_label(self.tr("Then and now"), "heading"), self.word, None, spacing=16)
        self.setLayout(
            create_column(header, self._placeholder, create_row(*self.buttons, spacing=12), margin=16)
        )
        self._show_recordings([])

    def show_attempts(self, attempts: tuple[AttemptRecord, AttemptRecord] | None) -> None:
        """Read and show the recordings of `attempts`. None or an unreadable file shows the placeholder."""
        self._load_job.start(
            lambda: [
                (attempt, read_sound(attempt.recording_path))
                for attempt in attempts or ()
                if attempt.recording_path
            ],
            self._show_recordings,
            lambda _: self._show_recordings([]),
        )

    def _show_recordings(self, recordings: list[tuple[AttemptRecord, Sound]]) -> None:
        text = recordings[0][0].text if recordings else ""
        self.word.setText(self.word.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 440))
        self._placeholder.setVisible(not recordings)
        for button in self.buttons:
            button.setVisible(bool(recordings))
        for button, recording in zip(self.buttons, recordings, strict=False):
            button.show_recording(*recording)

    def _play_recording(self, button: _RecordingButton) -> None:
        if button.waveform.sound:
            self.player.set_device()
            self.player.play(button.waveform.sound)

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self.player.close()
        super().hideEvent(a0)
