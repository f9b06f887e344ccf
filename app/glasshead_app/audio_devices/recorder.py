"""Records from the microphone until a pause follows speech."""

import time
import weakref
from collections import deque
from contextlib import ExitStack
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from glasshead.audio import Sound
from glasshead.audio.endpointing import FRAME_SECONDS, compute_frame_levels, measure_trailing_silence
from glasshead.errors import GlassheadError
from glasshead.settings import load_settings
from glasshead_app.audio_devices.portaudio import (
    close_later,
    close_stream,
    invalidate_devices,
    open_stream,
    run_on_device_thread,
)
from glasshead_app.audio_devices.watcher import get_device_watcher

MAX_SECONDS = 30
_SPEECH_TIMEOUT_SECONDS = 6
_STALL_TIMEOUT_SECONDS = 2.5
_METER_RANGE_DB = 60
_POLL_INTERVAL_MS = 20


class _Input:
    """One input stream, with the audio and frame levels received so far."""

    def __init__(self) -> None:
        self.pending_blocks: deque[NDArray[np.floating]] = deque()
        self.blocks: list[NDArray[np.floating]] = []
        self.levels = np.empty(0)
        self.rate = 0
        self.error_message: str | None = None
        self.last_callback_time: float | None = None
        self._unmeasured = np.empty(0, np.float32)
        self._stream: Any = None

    def open(self, device: str | None) -> None:
        try:
            self._stream = open_stream("input", device, self._receive_block)
            self.rate, self.last_callback_time = int(self._stream.samplerate), time.monotonic()
        except GlassheadError as error:
            self.error_message = str(error)

    def close(self) -> None:
        close_stream(self._stream)

    def process_blocks(self) -> None:
        while self.rate and self.pending_blocks:
            self.blocks.append(self.pending_blocks.popleft())
            samples = np.concatenate(
                [self._unmeasured, Sound.from_channels(self.blocks[-1], self.rate).samples]
            )
            levels = compute_frame_levels(Sound(samples, self.rate))
            self._unmeasured = samples[len(levels) * round(FRAME_SECONDS * self.rate) :]
            self.levels = np.append(self.levels, levels)

    def get_audio(self) -> Sound:
        channels = np.concatenate(self.blocks) if self.blocks else np.zeros((0, 1), np.float32)
        return Sound.from_channels(channels, self.rate or 16000)

    def _receive_block(self, block: NDArray[np.floating], frames: int, clock: Any, status: Any) -> None:
        self.pending_blocks.append(block.copy())
        self.last_callback_time = time.monotonic()


class Recorder(QObject):
    started = pyqtSignal()
    """Sound has begun to arrive."""
    level_changed = pyqtSignal(float)
    """From 0 to 1, about 50 times a second."""
    finished = pyqtSignal(object)
    """The `Sound`, at the device's rate. If the device is lost, it is emitted before `error_occurred`."""
    error_occurred = pyqtSignal(str)

    def __init__(self, device: str | None = None, parent: QObject | None = None) -> None:
        """`device` is a name from `list_input_devices`, or "" for the system's default; None follows the settings."""
        super().__init__(parent)
        self.device = device
        self._input: _Input | None = None
        self.pause: float | None = None
        """The seconds of silence after speech that end the recording. It can be changed while recording."""
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll_input)
        self._closing = ExitStack()
        weakref.finalize(self, self._closing.close)
        get_device_watcher()

    @property
    def is_recording(self) -> bool:
        return self._input is not None

    @property
    def trailing_silence(self) -> float | None:
        """The seconds of silence since speech last ended; None before any speech."""
        return measure_trailing_silence(self._input.levels) if self._input else None

    @property
    def frame_count(self) -> int:
        """The number of level frames recorded so far."""
        return len(self._input.levels) if self._input else 0

    def get_audio(self) -> Sound:
        """Return the audio recorded so far; empty unless recording."""
        return (self._input or _Input()).get_audio()

    def start(self, pause: float | None = 0.7) -> None:
        """Record until `pause` seconds of quiet follow speech (give a sentence 1.2); with None, until stopped."""
        if self._input is not None:
            return
        self._input = new_input = _Input()
        self._closing.callback(close_later, new_input.close)
        self.pause = pause
        device = load_settings().microphone if self.device is None else self.device
        run_on_device_thread(lambda: new_input.open(device))
        self._timer.start(_POLL_INTERVAL_MS)

    def stop(self) -> None:
        """End the recording and emit `finished`. The sound is empty if no audio has arrived."""
        finished_input = self._input
        self.cancel()
        if finished_input is not None:
            finished_input.process_blocks()
            self.finished.emit(finished_input.get_audio())

    def get_latest_audio(self, seconds: float) -> Sound | None:
        """Return the last `seconds` of the recording in progress, or None until it is that long."""
        if self._input is None or not self._input.rate:
            return None
        frame_count, blocks = round(seconds * self._input.rate), []
        for block in reversed(self._input.blocks):
            blocks.insert(0, block)
            if sum(map(len, blocks)) >= frame_count:
                return Sound.from_channels(np.concatenate(blocks)[-frame_count:], self._input.rate)
        return None

    def cancel(self) -> None:
        """End the recording and discard it."""
        if self._input is not None:
            self._input = None
            self._closing.close()
            self._timer.stop()
            self.level_changed.emit(0.0)

    def _poll_input(self) -> None:
        current_input = self._input
        if current_input is None:
            return
        previous_count = len(current_input.levels)
        current_input.process_blocks()
        if len(current_input.levels) > previous_count:
            if not previous_count:
                self.started.emit()
            self.level_changed.emit(
                float(np.clip(1 + current_input.levels[previous_count:].max() / _METER_RANGE_DB, 0, 1))
            )
        is_stalled = (
            current_input.last_callback_time is not None
            and time.monotonic() - current_input.last_callback_time > _STALL_TIMEOUT_SECONDS
        )
        if is_stalled:
            invalidate_devices()
        if current_input.error_message or is_stalled:
            (self.stop if current_input.blocks else self.cancel)()
            self.error_occurred.emit(
                current_input.error_message or self.tr("The microphone stopped working; was it unplugged?")
            )
        elif self._should_stop(current_input.levels):
            self.stop()

    def _should_stop(self, levels: NDArray[np.floating]) -> bool:
        seconds = len(levels) * FRAME_SECONDS
        if self.pause is None or seconds >= MAX_SECONDS:
            return seconds >= MAX_SECONDS
        silence_seconds = measure_trailing_silence(levels)
        return (
            seconds >= _SPEECH_TIMEOUT_SECONDS if silence_seconds is None else silence_seconds >= self.pause
        )
