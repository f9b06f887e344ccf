"""Records one attempt at a text, and stops when the speaker has finished it."""

from functools import partial

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.audio import Sound
from glasshead.audio.endpointing import FRAME_SECONDS
from glasshead.lessons import Item
from glasshead_app.audio_devices.recorder import Recorder
from glasshead_app.core.jobs import LatestJob

_MIN_DURATION_SECONDS = 0.2
_MAX_PAUSE_SECONDS = 2.5
_DEFAULT_WORD_PAUSE_SECONDS, _DEFAULT_SENTENCE_PAUSE_SECONDS = 0.7, 1.2
_CHECK_SILENCES_SECONDS = (0.12, 0.5)
"""The silences at which completion is checked. The second catches a weak final fricative that the first cut off."""


def _get_default_pause(item: Item | None) -> float:
    return _DEFAULT_SENTENCE_PAUSE_SECONDS if item and " " in item.text else _DEFAULT_WORD_PAUSE_SECONDS


def _compute_pause(sound: Sound, item: Item) -> float:
    from glasshead import assessment

    if not assessment.is_encoder_available():
        return _get_default_pause(item)
    return assessment.get_required_pause(sound, item.pronunciation, item.competitor)


class RecordingController(QObject):
    """Each `start` is followed by exactly one of `finished` and `cancelled`."""

    started = pyqtSignal()
    """The first audio has arrived from the microphone."""
    level_changed = pyqtSignal(float)
    """The input level, from 0 to 1."""
    finished = pyqtSignal(object)
    """The recording, a `Sound`. If the device is lost, it is emitted before `error_occurred`."""
    cancelled = pyqtSignal()
    """There is no recording: `cancel` was called, the device failed, or it was shorter than 0.2 s."""
    error_occurred = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_recording = False
        self._item: Item | None = None
        self._speech_end_frame: int | None = None
        self._pending_checks: list[float] = []
        self._pause_job = LatestJob(self)
        self._recorder = Recorder(parent=self)
        self._recorder.level_changed.connect(self._check_completion)
        self._recorder.started.connect(self.started)
        self._recorder.level_changed.connect(self.level_changed)
        self._recorder.finished.connect(self._on_recording_finished)
        self._recorder.error_occurred.connect(self._on_device_failed)

    @property
    def has_speech(self) -> bool:
        """Whether the current recording contains speech so far."""
        return self._recorder.trailing_silence is not None

    def start(self, item: Item | None = None, *, has_fixed_pause: bool = False) -> None:
        """Open the microphone.

        With the expected `item`, a short pause ends the recording once its text is complete, and a long one
        otherwise. Without it, or with `has_fixed_pause`, the pause does not depend on what was said.
        """
        if not self.is_recording:
            self.is_recording, self._speech_end_frame = True, None
            self._item = None if has_fixed_pause else item
            self._pause_job.cancel()
            self._recorder.start(_MAX_PAUSE_SECONDS if self._item else _get_default_pause(item))

    def stop(self) -> None:
        """End the recording now and emit it. Does nothing unless recording."""
        self._recorder.stop()

    def cancel(self) -> None:
        """End the recording and discard it. Does nothing unless recording."""
        if self.is_recording:
            self.is_recording = False
            self._recorder.cancel()
            self.cancelled.emit()

    def _check_completion(self) -> None:
        """Runs for each block of audio, before the recorder compares the silence with its pause."""
        silence, item = self._recorder.trailing_silence, self._item
        if silence is None or item is None:
            return
        speech_end_frame = self._recorder.frame_count - round(silence / FRAME_SECONDS)
        if speech_end_frame != self._speech_end_frame:
            self._speech_end_frame, self._recorder.pause = speech_end_frame, _MAX_PAUSE_SECONDS
            self._pending_checks = list(_CHECK_SILENCES_SECONDS)
        if self._pending_checks and silence >= self._pending_checks[0] and not self._pause_job.is_running:
            del self._pending_checks[0]
            self._pause_job.start(
                partial(_compute_pause, self._recorder.get_audio(), item),
                partial(self._set_pause, speech_end_frame),
                lambda _: self._set_pause(speech_end_frame, _get_default_pause(item)),
            )

    def _set_pause(self, speech_end_frame: int, pause: float) -> None:
        if speech_end_frame == self._speech_end_frame:  # Otherwise speech has resumed since the check began.
            self._recorder.pause = pause

    def _on_recording_finished(self, sound: Sound) -> None:
        if sound.duration < _MIN_DURATION_SECONDS:
            self.cancel()
        else:
            self.is_recording = False
            self.finished.emit(sound)

    def _on_device_failed(self, message: str) -> None:
        self.cancel()
        self.error_occurred.emit(message)
