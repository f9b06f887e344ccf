"""Notifies windows and PortAudio when the operating system's sound devices change."""

import logging
import sys
from functools import cache

from PyQt6.QtCore import QCoreApplication, QObject, QTimer, pyqtSignal

from glasshead_app.audio_devices.portaudio import invalidate_devices

_DEBOUNCE_MS = 300
"""A headset's microphone, its speaker and the new default device are each announced separately."""


class DeviceWatcher(QObject):
    changed = pyqtSignal()
    """A device was connected or disconnected, or the default device changed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._debounce_timer = QTimer(self)
        self._debounce_timer.setSingleShot(True)
        self._debounce_timer.setInterval(_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self.notify_change)

    def subscribe_to_system(self) -> None:
        """Receive the operating system's notifications, which PortAudio does not expose."""
        try:
            from PyQt6.QtMultimedia import QMediaDevices
        except ImportError:  # Windows N editions lack its system libraries.
            logging.getLogger(__name__).warning("Device notifications are unavailable", exc_info=True)
            return

        devices = QMediaDevices(self)
        devices.audioInputsChanged.connect(self._debounce_timer.start)
        devices.audioOutputsChanged.connect(self._debounce_timer.start)
        # Qt starts to monitor devices when they are first listed.
        QMediaDevices.audioInputs()
        QMediaDevices.audioOutputs()

    def notify_change(self) -> None:
        """Have PortAudio list the devices again, and emit `changed`."""
        invalidate_devices()
        self.changed.emit()


@cache
def get_device_watcher() -> DeviceWatcher:
    """Return the application's one watcher. Call it on the GUI thread."""
    watcher = DeviceWatcher(QCoreApplication.instance())
    # On Linux the sound server moves open streams between devices by itself.
    if sys.platform != "linux":
        QTimer.singleShot(0, watcher.subscribe_to_system)
    return watcher
