"""Estimates the latest microphone audio continuously, on a worker thread."""

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.errors import GlassheadError
from glasshead.phones import Phone
from glasshead.tutoring.mirror import VOWELS, WINDOW_SECONDS, NoiseGate, estimate_held_phone
from glasshead_app.audio_devices import Recorder
from glasshead_app.core.jobs import LatestJob


class VoiceTracker(QObject):
    """The audio is never stored. At most one estimate runs at a time, so a slow machine builds no backlog."""

    estimated = pyqtSignal(object)
    """A `MirrorEstimate`, or None while no phone of `family` is held."""
    error_occurred = pyqtSignal(str)
    """Tracking has stopped because of an error."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.family: tuple[Phone, ...] = VOWELS
        self.is_running = False
        self._gate, self._estimate_job = NoiseGate(), LatestJob(self)
        self.recorder = Recorder(parent=self)
        self.recorder.level_changed.connect(self._estimate_latest_window)
        # The recorder stops at its duration limit.
        self.recorder.finished.connect(lambda: self.recorder.start(None))
        self.recorder.error_occurred.connect(self._on_tracking_failed)

    def start(self) -> None:
        """Open the microphone, and emit `estimated` until `stop`."""
        self.is_running, self._gate = True, NoiseGate()
        self.recorder.start(None)

    def stop(self) -> None:
        """Close the microphone."""
        self.is_running = False
        self._estimate_job.cancel()
        self.recorder.cancel()

    def _on_tracking_failed(self, error: GlassheadError | str) -> None:
        self.stop()
        self.error_occurred.emit(str(error))

    def _estimate_latest_window(self) -> None:
        window, family = self.recorder.get_latest_audio(WINDOW_SECONDS), self.family
        if window is None or self._estimate_job.is_running:
            return
        if self._gate.is_open(window):
            self._estimate_job.start(
                lambda: estimate_held_phone(window, family), self.estimated.emit, self._on_tracking_failed
            )
        else:
            self.estimated.emit(None)
