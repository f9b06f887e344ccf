"""Plays audio through a persistent output stream, which also provides the playback clock."""

import time
import weakref
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.settings import load_settings
from glasshead_app.audio_devices.portaudio import (
    close_later,
    close_stream,
    invalidate_devices,
    is_running,
    open_stream,
    run_on_device_thread,
)
from glasshead_app.audio_devices.watcher import get_device_watcher

_WARM_UP_SECONDS = 0.3
"""Bluetooth drops the start of a stream, so a new one plays this much silence first."""
_STALL_TIMEOUT_SECONDS = 2.0
_POLL_INTERVAL_MS = 10


@dataclass(eq=False)
class _Playback:
    sound: Sound
    request_time: float = field(default_factory=time.monotonic)
    samples: NDArray[np.floating] | None = None
    rate: int = 0
    """Of `samples`, in Hz."""
    sent_count: int = 0
    start_time: float | None = None
    """When the first sample was heard, or will be, on the monotonic clock."""
    last_position: float = 0.0


class _Output:
    """The Qt-free part of a player, which runs on the device thread and in the audio callback."""

    def __init__(self, device: str | None) -> None:
        self.device = device
        self.allow_fallback = True
        self.playback: _Playback | None = None
        self.error_message: str | None = None
        self.last_callback_time = 0.0
        self.dropouts = 0
        self._stream: Any = None
        self._ready_time = 0.0

    def prepare_playback(self, playback: _Playback | None) -> None:
        try:
            is_active = time.monotonic() - self.last_callback_time < _STALL_TIMEOUT_SECONDS
            if not (self._stream and is_running(self._stream) and is_active):
                self.close()
                self._stream = open_stream(
                    "output",
                    self.device,
                    self._fill_buffer,
                    allow_fallback=self.allow_fallback,
                    reopen=self.reopen,
                )
                self.last_callback_time = time.monotonic()
                self._ready_time = self.last_callback_time + _WARM_UP_SECONDS
            self.error_message = None
            rate = int(self._stream.samplerate)
            if playback and playback.rate != rate:
                playback.samples = None  # Pauses the callback while the position is converted.
                playback.sent_count = playback.sent_count * rate // (playback.rate or rate)
                playback.rate, playback.samples = rate, playback.sound.resample(rate).samples
        except GlassheadError as error:
            self.error_message = str(error)
            if playback:
                playback.start_time = playback.start_time or time.monotonic()

    def reopen(self) -> None:
        """Open the device that is now selected, and continue the current sound on it."""
        self.prepare_playback(self.playback)

    def close(self) -> None:
        stream, self._stream = self._stream, None
        close_stream(stream)

    def _fill_buffer(self, buffer: NDArray[np.floating], frames: int, clock: Any, status: Any) -> None:
        self.last_callback_time = now = time.monotonic()
        buffer.fill(0)
        playback, stream = self.playback, self._stream
        if playback is None or playback.samples is None or stream is None or now < self._ready_time:
            return
        block = playback.samples[playback.sent_count : playback.sent_count + frames]
        if len(block):
            self.dropouts += bool(playback.sent_count and status.output_underflow)
            buffer[: len(block)] = block[:, None]
            output_delay = clock.outputBufferDacTime - clock.currentTime  # Some drivers report invalid times.
            output_time = now + (output_delay if 0 < output_delay < 1 else stream.latency)
            playback.start_time = output_time - playback.sent_count / stream.samplerate
            playback.sent_count += len(block)


class Player(QObject):
    """Plays one sound at a time. Without an output device its clock still runs, so animations play silently."""

    finished = pyqtSignal()
    """The sound played to its end; not sent after `stop` or a new `play`."""
    error_occurred = pyqtSignal(str)

    def __init__(self, device: str | None = None, parent: QObject | None = None) -> None:
        """`device` is a name from `list_output_devices`, or "" for the system's default; None follows the settings."""
        super().__init__(parent)
        self._output = output = _Output(None)
        self._reported_error: str | None = None
        self._delay = 0.0
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll_playback)
        weakref.finalize(self, _release_output, output)
        get_device_watcher()
        self.set_device(device)

    def set_device(self, device: str | None = None, *, allow_fallback: bool = True) -> None:
        """Change speaker, or with None take the settings' speaker and delay again.

        With `allow_fallback=False`, nothing is played while `device` is disconnected.
        """
        settings = load_settings()
        output = self._output
        output.device = settings.speaker if device is None else device
        output.allow_fallback = allow_fallback
        self._delay = settings.delay_ms.get(output.device or "", 0) / 1000
        run_on_device_thread(output.close)
        run_on_device_thread(output.reopen)

    @property
    def is_playing(self) -> bool:
        return self._output.playback is not None

    @property
    def dropouts(self) -> int:
        """The number of buffer underflows during the latest sound."""
        return self._output.dropouts

    def play(self, sound: Sound) -> None:
        """Play `sound`, replacing the current one."""
        output = self._output
        output.dropouts = 0
        output.playback = playback = _Playback(sound)
        run_on_device_thread(
            lambda: output.prepare_playback(playback) if output.playback is playback else None
        )
        self._timer.start(_POLL_INTERVAL_MS)

    def stop(self) -> None:
        """Stop playback without emitting `finished`."""
        self._output.playback = None
        if not sip.isdeleted(self._timer):
            self._timer.stop()

    def close(self) -> None:
        """Stop, and release the device until the next `play`."""
        self.stop()
        _release_output(self._output)

    def get_position(self) -> float:
        """Return the playback position in seconds, which never decreases; infinite when nothing is playing."""
        playback = self._output.playback
        if playback is None:
            return float("inf")
        if playback.start_time is not None:
            playback.last_position = max(
                playback.last_position, time.monotonic() - playback.start_time - self._delay
            )
        return playback.last_position

    def _poll_playback(self) -> None:
        output, playback = self._output, self._output.playback
        if playback is None:
            return
        now = time.monotonic()
        if (
            not output.error_message
            and now - max(output.last_callback_time, playback.request_time) > _STALL_TIMEOUT_SECONDS
        ):
            output.error_message = "The speaker stopped working; was it unplugged?"
            playback.start_time = playback.start_time or now
            invalidate_devices()
        if output.error_message != self._reported_error:
            self._reported_error = output.error_message
            if output.error_message:
                self.error_occurred.emit(output.error_message)
        if (
            output.playback is playback
            and playback.start_time
            and self.get_position() >= playback.sound.duration
        ):
            self.stop()
            self.finished.emit()


def _release_output(output: _Output) -> None:
    output.playback = None
    close_later(output.close)
