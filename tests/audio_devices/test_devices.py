import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.audio.endpointing import compute_frame_levels, measure_trailing_silence
from glasshead.settings import Settings, load_settings, save_settings
from glasshead_app.audio_devices import Player, Recorder, list_input_devices
from glasshead_app.widgets.device_dialog import DeviceDialog

TIMEOUT_MS = 20_000


def create_tone(seconds, rate=16000, gain=0.3):
    return Sound(
        (gain * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * 440 / rate)).astype("f4"), rate
    )


def measure_loud_seconds(sound):
    return (compute_frame_levels(sound) > -25).sum() * 0.02


@pytest.fixture
def no_devices():
    if list_input_devices():
        pytest.skip("this machine has sound hardware")


def test_a_take_stops_by_itself_and_holds_the_whole_word(qtbot, loopback):
    recorder, levels = Recorder(), []
    recorder.level_changed.connect(levels.append)
    recorder.started.connect(lambda: loopback.play_into_microphone(create_tone(0.5)))
    with qtbot.waitSignal(recorder.finished, timeout=TIMEOUT_MS) as take:
        recorder.start()
    assert measure_loud_seconds(take.args[0]) == pytest.approx(0.5, abs=0.1)
    assert take.args[0].duration < 5 and max(levels) > 0.6 and not recorder.is_recording


def test_a_short_sound_reaches_the_speaker_whole_and_the_clock_runs_forward(qtbot, loopback):
    heard = loopback.record_output()
    player, times = Player(), []
    player.play(create_tone(0.3, rate=22050))
    qtbot.waitUntil(lambda: times.append(player.get_position()) or not player.is_playing, timeout=TIMEOUT_MS)
    qtbot.waitUntil(lambda: measure_loud_seconds(heard()) > 0.26, timeout=TIMEOUT_MS)
    assert times == sorted(times) and times[0] == 0
    player.close()


def test_unplugging_the_microphone_keeps_what_was_said(qtbot, loopback):
    recorder, takes = Recorder(), []
    recorder.finished.connect(takes.append)
    recorder.started.connect(lambda: loopback.play_into_microphone(create_tone(3)))
    with qtbot.waitSignal(
        recorder.level_changed, check_params_cb=lambda level: level > 0.6, timeout=TIMEOUT_MS
    ):
        recorder.start()
    with qtbot.waitSignal(recorder.error_occurred, timeout=TIMEOUT_MS) as problem:
        loopback.disconnect_devices()
    assert "microphone" in problem.args[0] and measure_loud_seconds(takes[0]) > 0


def test_a_speaker_that_comes_back_is_used_again(qtbot, loopback):
    player = Player()
    with qtbot.waitSignal(player.finished, timeout=TIMEOUT_MS):
        player.play(create_tone(0.1))
    loopback.disconnect_devices()
    with qtbot.waitSignal(player.finished, timeout=TIMEOUT_MS):
        player.play(create_tone(0.1))
    loopback.connect_devices()
    heard = loopback.record_output()
    player.play(create_tone(0.3))
    qtbot.waitUntil(lambda: measure_loud_seconds(heard()) > 0.2, timeout=TIMEOUT_MS)
    player.close()


def test_without_devices_playing_keeps_time_and_recording_says_why_not(qtbot, no_devices):
    player, recorder = Player(), Recorder()
    with qtbot.waitSignals([player.error_occurred, player.finished], timeout=TIMEOUT_MS):
        player.play(create_tone(0.1))
    with qtbot.waitSignal(recorder.error_occurred, timeout=TIMEOUT_MS) as problem:
        recorder.start()
    assert problem.args == ["No microphone was found."] and not recorder.is_recording


def test_the_dialog_tests_the_microphone_and_keeps_a_delay_for_each_speaker(qtbot, loopback):
    save_settings(Settings(speaker="Headset", delay_ms={"Headset": 180}))
    dialog = DeviceDialog()
    qtbot.addWidget(dialog)
    qtbot.waitUntil(lambda: dialog.microphone.count() > 1, timeout=TIMEOUT_MS)
    assert (dialog.output_device.currentText(), dialog.delay.value()) == ("Headset (not connected)", 180)
    dialog._recorder.started.connect(lambda: loopback.play_into_microphone(create_tone(0.4)))
    dialog.test_microphone()
    qtbot.waitUntil(lambda: "works" in dialog.status.text(), timeout=TIMEOUT_MS)
    dialog.output_device.setCurrentIndex(0)
    dialog.delay.setValue(40)
    dialog.accept()
    assert (load_settings().speaker, load_settings().delay_ms) == (None, {"Headset": 180, "": 40})


@pytest.mark.parametrize("gain", [1, 0.03])
def test_the_end_of_speech_is_found_at_any_gain_and_a_key_click_is_not_speech(gain):
    noise = np.random.default_rng(0).normal(0, 0.004, 32000).astype("f4")
    noise[1600:2100] += create_tone(500 / 16000).samples
    assert measure_trailing_silence(compute_frame_levels(Sound(gain * noise, 16000))) is None
    spoken = noise + create_tone(0.4).pad(0.8, 0.8).samples
    assert measure_trailing_silence(compute_frame_levels(Sound(gain * spoken, 16000))) == pytest.approx(
        0.8, abs=0.04
    )
