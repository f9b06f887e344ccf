"""Microphones and speakers."""

from glasshead_app.audio_devices.player import Player
from glasshead_app.audio_devices.portaudio import is_separate_speaker, list_input_devices, list_output_devices
from glasshead_app.audio_devices.recorder import Recorder
from glasshead_app.audio_devices.recording_controller import RecordingController
from glasshead_app.audio_devices.watcher import get_device_watcher

__all__ = [
    "Player",
    "Recorder",
    "RecordingController",
    "get_device_watcher",
    "is_separate_speaker",
    "list_input_devices",
    "list_output_devices",
]
