"""A record button with a level meter."""

from typing import override

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QProgressBar, QWidget

from glasshead.lessons import Item
from glasshead_app.audio_devices import RecordingController
from glasshead_app.widgets.basic import create_button, create_column, set_role


class RecordButton(QWidget):
    """Starts and stops a `RecordingController`. Hiding the widget cancels the recording."""

    recording_starting = pyqtSignal()
    """Emitted before the microphone opens, so that playback can be stopped."""
    recording_finished = pyqtSignal(object)
    """The recording, a `Sound`."""
    error_occurred = pyqtSignal(str)

    def __init__(self, caption: str, role: str | None = None) -> None:
        super().__init__()
        self.item: Item | None = None
        """The expected text, which sets the pause that ends the recording."""
        self._caption, self._role = caption, role
        self.recorder = RecordingController(self)
        self.button = create_button(caption, self.toggle, icon="microphone", role=role)
        meter = QProgressBar()
        meter.setAccessibleName(self.tr("Microphone level"))
        self.recorder.level_changed.connect(lambda level: meter.setValue(round(100 * level)))
        self.recorder.finished.connect(self._update_button)
        self.recorder.cancelled.connect(self._update_button)
        self.recorder.finished.connect(self.recording_finished)
        self.recorder.error_occurred.connect(self.error_occurred)
        self.setFocusProxy(self.button)
        self.setLayout(create_column(self.button, meter, spacing=4))

    def toggle(self) -> None:
        """Start a recording, or stop the current one and emit it."""
        if self.recorder.is_recording:
            self.recorder.stop()
            return
        self.recording_starting.emit()
        self.recorder.start(self.item)
        self._update_button()

    def cancel(self) -> None:
        """Discard the current recording, if there is one."""
        self.recorder.cancel()

    def _update_button(self) -> None:
        is_recording = self.recorder.is_recording
        self.button.setText(self.tr("Speak now…") if is_recording else self._caption)
        self.button.setAccessibleName(self.tr("Stop recording") if is_recording else self._caption)
        set_role(self.button, "danger" if is_recording else self._role)
        self.button.set_icon("stop" if is_recording else "microphone")

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self.cancel()
        super().hideEvent(a0)
