"""The lesson page and the wizard panel under interruptions. An exception in any slot fails the test."""

import random
import threading

import numpy as np
import pytest
from PyQt6.QtWidgets import QApplication
from qt_helpers import TIMEOUT_MS

from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.progress import Store
from glasshead.tutoring import Mode, Outcome, SessionState, WizardKeys
from glasshead.voice import speak
from glasshead.voice.speech import SILENT
from glasshead_app.core.jobs import finish_jobs

pytestmark = pytest.mark.usefixtures("downloaded")
LEARNER_KEYS = ["Space", "Space", "1", "2", "3", "4", "5", "6", "PgUp", "PgDown", "Esc", "Ctrl+D"]


def start_recording_speech(loopback, driver):
    driver.press_key("1")
    with driver.qtbot.waitSignal(driver.controller.recorder.started, timeout=20_000):
        driver.press_key("Space")
    loopback.play_into_microphone(speak("she sells sea shells on the sea shore").sound)
    driver.wait_until(lambda: sum(level > 0.5 for level in driver.window.bar.meter.levels) > 6)
    assert driver.session.state is SessionState.RECORDING


@pytest.mark.parametrize("mode", [Mode.AUTOMATIC, Mode.WIZARD])
def test_random_keys_while_loading_playing_and_recording_leave_a_working_lesson(
    loopback, create_driver, mode
):
    driver, generator = create_driver(wait=False, mode=mode), random.Random(1)
    wizard_keys = [
        key
        for name, key in WizardKeys().bindings.items()
        if name not in ("type", "accept", "next", "move-on")
    ]
    for _ in range(60):
        driver.press_key(generator.choice(LEARNER_KEYS if generator.random() < 0.6 else wizard_keys))
        driver.qtbot.wait(generator.choice([0, 0, 0, 10, 60]))
    driver.wait_until(lambda: driver.session)
    driver.controller.set_mode(Mode.AUTOMATIC)
    driver.window.words.exercise_selected.emit(1)
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert driver.submit_recording("wine").response.name == "accept"
    assert len(driver.load_stored_attempts()) == sum(
        exercise.attempts for exercise in driver.session.exercises
    )


def test_switching_words_mid_animation_plays_only_the_last(create_driver):
    driver = create_driver()
    head = driver.window.head_panel.head
    driver.press_key("2")
    driver.wait_until(lambda: head.is_playing)
    entries = driver.collect_started_entries()
    driver.press_key("PgDown")
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert ["".join(timed.phone.ipa for timed in entry.speech.animation.phones) for entry in entries] == [
        "waɪn"
    ]


@pytest.mark.parametrize("phase", ["loading", "speaking", "judging"])
def test_closing_in_any_phase_stops_playback_and_saves_the_recording(create_driver, phase):
    driver = create_driver(wait=phase != "loading", mode=Mode.CONFIRM)
    if phase == "speaking":
        driver.press_key("2")
        driver.wait_until(lambda: driver.controller.step_player.player.is_playing)
    if phase == "judging":
        driver.controller.submit_recording(speak("she").sound)
    driver.window.close()
    assert finish_jobs(TIMEOUT_MS / 1000)
    QApplication.processEvents()
    assert not driver.controller.step_player.player.is_playing
    assert phase != "judging" or driver.load_stored_attempts()[0].recording_path.exists()


@pytest.mark.parametrize("interruption", ["close", "next word", "unplug"])
def test_a_recording_in_progress_is_saved(loopback, create_driver, interruption):
    driver = create_driver()
    start_recording_speech(loopback, driver)
    {
        "close": driver.window.close,
        "next word": lambda: driver.press_key("PgDown"),
        "unplug": loopback.disconnect_devices,
    }[interruption]()
    driver.wait_until(driver.load_stored_attempts)
    (row,) = driver.load_stored_attempts()
    assert row.text == "she" and np.abs(read_sound(row.recording_path).samples).max() > 0.1
    if interruption == "unplug":
        driver.wait_until(lambda: driver.window.notifications.get_text("microphone"))
        driver.wait_until(lambda: driver.session.last_attempt.response)


def test_a_recording_is_on_disk_before_assessment_and_survives_its_failure(create_driver, monkeypatch):
    driver, on_disk = create_driver(), []

    def raise_error(*_):
        on_disk.extend(driver.controller.store.directory.glob("takes/*/*.flac"))
        raise RuntimeError

    monkeypatch.setattr("glasshead_app.controllers.attempt_controller.judge_item", raise_error)
    assert driver.submit_recording("she").response.name == "compare"
    assert len(on_disk) == 1 and "unexpected" in driver.window.notifications.get_text("assessment")


def test_an_unwritable_data_directory_does_not_stop_the_lesson(create_driver, tmp_path, monkeypatch):
    # A file in place of the directory also blocks root, whom permissions do not restrict.
    (tmp_path / "file").touch()
    monkeypatch.setenv("GLASSHEAD_DATA", str(tmp_path / "file" / "data"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    driver = create_driver(store=Store())
    driver.wait_until(lambda: "still practise" in driver.window.notifications.get_text("saving"))
    driver.press_key("Space")
    driver.submit_recording("she")
    assert driver.session.exercises[0].outcome is Outcome.CORRECT
    (recovery_path,) = tmp_path.glob("glasshead-takes-*/*.flac")
    driver.wait_until(lambda: str(recovery_path.parent) in driver.window.notifications.get_text("saving"))


def test_speech_is_silent_while_a_download_runs_fails_and_is_tried_again(
    create_driver, tmp_path, monkeypatch
):
    disconnected = threading.Event()

    def fail_during_download(language, progress):
        progress(0.5, "Downloading the voice")
        disconnected.wait(60)
        raise GlassheadError("There is no network.")

    with monkeypatch.context() as offline:
        offline.setenv("GLASSHEAD_MODELS", str(tmp_path))
        offline.setattr("glasshead.model_download.download_models", fail_during_download)
        driver = create_driver()
        notifications = driver.window.notifications
        entries = driver.collect_started_entries()
        driver.wait_until(lambda: "Downloading" in notifications.get_text("download"))
        driver.press_key("1")
        driver.wait_until(lambda: driver.window.head_panel.head.is_playing)
        assert entries[-1].voice == SILENT
        disconnected.set()
        driver.wait_until(lambda: "no network" in notifications.get_text("offline"))
        driver.controller.submit_recording(Sound(np.full(8000, 0.1, np.float32), 16000))
        driver.wait_until(lambda: "cannot judge" in driver.window.bar.content.text)
    driver.controller.model_loader.retry()
    driver.wait_until(lambda: driver.controller.model_loader.is_loaded)
    driver.press_key("1")
    driver.wait_until(lambda: entries[-1] and entries[-1].voice != SILENT)
    assert not notifications.get_text("offline")
