"""Devices on Windows and macOS, where PortAudio lists them only when it is initialized."""

from types import SimpleNamespace

import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.settings import Settings, save_settings
from glasshead_app.audio_devices import (
    Player,
    Recorder,
    get_device_watcher,
    list_input_devices,
    list_output_devices,
    portaudio,
)
from glasshead_app.windows.wizard.monitor import Monitor

TIMEOUT_MS = 20_000


class PortAudioError(Exception):
    pass


class FakeStream:
    def __init__(self, fake_portaudio, kind, device, callback, **_):
        self.fake_portaudio, self.kind, self.callback = fake_portaudio, kind, callback
        self.hardware = fake_portaudio.cached_devices[device]
        if self.hardware not in fake_portaudio.connected_devices:
            raise PortAudioError("Device unavailable")
        self.samplerate, self.latency, self.active = self.hardware.rate, 0.01, False
        fake_portaudio.streams.append(self)

    def start(self):
        if self.fake_portaudio.is_denied:
            raise PortAudioError("Unanticipated host error")
        self.active = True

    def close(self, ignore_errors):
        self.fake_portaudio.streams.remove(self)

    def pull_block(self, frame_count):
        block = np.zeros((frame_count, 1), np.float32)
        clock = SimpleNamespace(outputBufferDacTime=0, currentTime=0)
        self.callback(block, frame_count, clock, SimpleNamespace(output_underflow=False))
        return block[:, 0]


class FakePortAudio:
    """The parts of sounddevice that are used. The device connected last is the system's default."""

    PortAudioError = PortAudioError
    default = SimpleNamespace(hostapi=0)

    def __init__(self):
        self.connected_devices, self.streams, self.is_denied, self.initialize_count = [], [], False, 0
        self.connect_device("Laptop")
        self._initialize()

    def connect_device(self, name, rate=16_000):
        self.connected_devices.append(SimpleNamespace(name=name, rate=rate, identity=object()))
        return self.connected_devices[-1]

    def _initialize(self):
        self.cached_devices = list(self.connected_devices)
        self.initialize_count += 1

    def _terminate(self):
        assert not self.streams

    def query_devices(self, device=None, kind=None):
        channels = {"max_input_channels": 1, "max_output_channels": 1}
        devices = [
            {"index": index, "name": hardware.name, "hostapi": 0, **channels}
            for index, hardware in enumerate(self.cached_devices)
        ]
        if kind and not devices:
            raise PortAudioError("Error querying device -1")
        return devices[-1] if kind else devices

    def InputStream(self, **options):
        return FakeStream(self, "input", **options)

    def OutputStream(self, **options):
        return FakeStream(self, "output", **options)

    def get_open_names(self, kind):
        wait_for_device_thread()
        return [stream.hardware.name for stream in self.streams if stream.kind == kind]


def wait_for_device_thread():
    portaudio.run_on_device_thread(lambda: None).result()


def close_all_streams():
    portaudio.run_on_device_thread(
        lambda: list(map(portaudio.close_stream, list(portaudio._open_streams)))
    ).result()


@pytest.fixture
def fake_portaudio(monkeypatch):
    close_all_streams()
    fake = FakePortAudio()
    monkeypatch.setattr(portaudio, "_import_sounddevice", lambda: fake)
    monkeypatch.setattr("glasshead_app.audio_devices.player._WARM_UP_SECONDS", 0)
    yield fake
    close_all_streams()


def test_open_output_follows_a_headset_in_and_out(fake_portaudio):
    player = Player()
    assert fake_portaudio.get_open_names("output") == ["Laptop"]
    headset = fake_portaudio.connect_device("Headset")
    get_device_watcher().notify_change()
    assert fake_portaudio.get_open_names("output") == ["Headset"] and "Headset" in list_input_devices()
    fake_portaudio.connected_devices.remove(headset)
    get_device_watcher().notify_change()
    assert fake_portaudio.get_open_names("output") == ["Laptop"]
    player.close()


def test_sound_continues_from_its_position_on_a_device_with_another_rate(fake_portaudio):
    player = Player()
    player.play(Sound(np.linspace(0, 1, 16_000, dtype=np.float32), 16_000))
    wait_for_device_thread()
    fake_portaudio.streams[0].pull_block(8000)
    fake_portaudio.connect_device("Headset", rate=48_000)
    get_device_watcher().notify_change()
    wait_for_device_thread()
    assert fake_portaudio.streams[0].pull_block(12_000)[[0, -1]] == pytest.approx([0.5, 0.75], abs=0.01)
    player.close()


def test_recording_is_not_interrupted_by_a_new_device(fake_portaudio):
    player, recorder = Player(), Recorder()
    recorder.start()
    wait_for_device_thread()
    streams = list(fake_portaudio.streams)
    fake_portaudio.connect_device("Headset")
    get_device_watcher().notify_change()
    wait_for_device_thread()
    assert fake_portaudio.streams == streams
    recorder.cancel()
    recorder.start()
    assert fake_portaudio.get_open_names("input") == fake_portaudio.get_open_names("output") == ["Headset"]
    recorder.cancel()
    player.close()


def test_unplugged_device_is_replaced_without_a_notification(fake_portaudio):
    player, recorder = Player(), Recorder()
    wait_for_device_thread()
    fake_portaudio.connected_devices.clear()
    fake_portaudio.connect_device("Headset")
    recorder.start()
    assert fake_portaudio.get_open_names("input") == fake_portaudio.get_open_names("output") == ["Headset"]
    recorder.cancel()
    player.close()


def test_absent_microphone_does_not_restart_the_output_at_each_recording(fake_portaudio):
    player, recorder = Player(), Recorder("Absent")
    recorder.start()
    assert fake_portaudio.get_open_names("input") == ["Laptop"] and fake_portaudio.initialize_count == 1
    recorder.cancel()
    player.close()


def test_denied_microphone_is_named_and_its_stream_is_closed(fake_portaudio):
    fake_portaudio.is_denied = True
    with pytest.raises(GlassheadError, match=r"“Laptop” could not be opened.*privacy settings"):
        portaudio.open_stream("input", None, print)
    assert fake_portaudio.streams == []


def test_devices_with_one_name_are_told_apart(fake_portaudio):
    first, second = fake_portaudio.connect_device("Headset"), fake_portaudio.connect_device("Headset")
    portaudio.rescan_devices()
    assert list_output_devices() == ["Laptop", "Headset", "Headset #2"]
    assert portaudio.open_stream("output", "Headset", print).hardware is first
    assert portaudio.open_stream("output", "Headset #2", print).hardware is second


def test_default_device_is_not_separate_from_the_learner_speaker(fake_portaudio):
    fake_portaudio.connect_device("Headphones")
    portaudio.rescan_devices()
    assert portaudio.is_separate_speaker("Headphones", "Laptop")
    assert not portaudio.is_separate_speaker("Headphones", None)
    assert not portaudio.is_separate_speaker("Headphones", "Absent")
    assert not portaudio.is_separate_speaker("Absent", "Laptop")


def test_automatic_replay_never_reaches_the_learner_speaker(qtbot, fake_portaudio):
    save_settings(Settings(speaker="Laptop", wizard_speaker="Headphones"))
    monitor = Monitor()
    qtbot.addWidget(monitor)
    assert not monitor.automatic_replay.isChecked()
    headphones = fake_portaudio.connect_device("Headphones")
    get_device_watcher().notify_change()
    qtbot.waitUntil(monitor.automatic_replay.isChecked, timeout=TIMEOUT_MS)
    assert fake_portaudio.get_open_names("output") == ["Headphones"]

    fake_portaudio.connected_devices.remove(headphones)
    get_device_watcher().notify_change()
    monitor.player.play(Sound.create_silence(1, 16_000))
    assert fake_portaudio.get_open_names("output") == []
    qtbot.waitUntil(lambda: not monitor.automatic_replay.isChecked(), timeout=TIMEOUT_MS)
    assert not monitor.player.is_playing
    monitor.player.close()
