import time

import numpy as np
import pytest
from PyQt6.QtCore import QCoreApplication, QEvent, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLabel

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.experiments import Experiment, LessonScreen, Question, get_designs_directory, parse_design
from glasshead.progress import Store
from glasshead.tutoring import LessonCondition
from glasshead.voice import speak
from glasshead_app.scene import NO_CUES, Cues
from glasshead_app.shell.experiment_windows import create_experiment_window, create_runner_window
from glasshead_app.windows.experiment.answer_bar import get_event_time
from glasshead_app.windows.experiment.design_dialog import DesignDialog

TIMEOUT_MS = 60_000
SILENT = "conditions: [{name: c, present: video, view: section, speed: 2, margin: 0.1%s}]\n"
BLOCK = "{name: %s, task: identify, gap: 0, replays: 1, keys: [f, left], choices: [bat, bet], items: [bat]}"


def write_design(directory, text):
    directory.mkdir(exist_ok=True)
    (directory / "mine.yaml").write_text(f"title: About bats\n{text}", "utf-8")
    return directory / "mine.yaml"


@pytest.fixture
def start_runner(qtbot, tmp_path):
    def open_runner(text):
        experiment = Experiment(write_design(tmp_path, text))
        window = create_runner_window(experiment.start("P1"))
        qtbot.addWidget(window)
        window.show()
        return experiment, window

    return open_runner


def press_response_key(qtbot, window, key):
    qtbot.waitUntil(lambda: window.answers.is_open, timeout=TIMEOUT_MS)
    qtbot.keyClick(window, key)
    qtbot.waitUntil(lambda: not window.is_busy, timeout=TIMEOUT_MS)


def test_the_runner_is_full_screen_and_leaks_nothing(qtbot, start_runner):
    experiment, window = start_runner(SILENT % "" + f"blocks: [{BLOCK % 'b'}]")
    qtbot.keyClick(window, "f")
    assert not window.is_busy, "an answer before the onset does not count"
    qtbot.waitSignal(window.presenter.finished, timeout=TIMEOUT_MS).wait()
    head = window.presenter.head
    camera = head.scene.camera
    qtbot.mousePress(head.canvas, Qt.MouseButton.LeftButton)
    qtbot.mouseMove(head.canvas, head.rect().bottomRight())
    qtbot.mouseRelease(head.canvas, Qt.MouseButton.LeftButton)
    assert window.isFullScreen()
    assert (head.cues, head.view, head.scene.camera) == (NO_CUES, "section", camera)
    red, green, _ = np.moveaxis(head.grab_image().astype(int), -1, 0)
    assert (red > green + 60).mean() > 0.02, "the tongue is drawn"
    texts = [
        window.windowTitle(),
        *(label.text() for label in window.findChildren(QLabel) if label.isVisible()),
    ]
    assert [text for text in texts if text] == ["Glasshead", "Which was it?"]

    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert not window.answers.is_open
    qtbot.waitSignal(window.presenter.finished, timeout=TIMEOUT_MS).wait()
    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert window.answers.is_open, "the one replay is spent"
    onset = window.presenter.onset
    earliest = time.monotonic()
    press_response_key(qtbot, window, Qt.Key.Key_Left)
    (row,) = experiment.find_log("P1").rows
    assert (row.response, row.correct, row.replays) == ("bet", False, 1)
    assert earliest - onset - 0.001 <= row.rt_ms / 1000 <= time.monotonic() - onset


@pytest.mark.parametrize("wizard", [False, True], ids=["left early", "finished with a wizard"])
def test_a_lesson_runs_between_the_tests_under_the_participants_code(qtbot, start_runner, wizard):
    lesson = f"{{name: l, task: lesson, lesson: wang-pairs, wizard: {wizard}, conditions: l, attempts: 2}}"
    pre_test, post_test = (BLOCK % f"{name}, conditions: c" for name in ("pre", "post"))
    experiment, window = start_runner(
        SILENT % ", cues: voicing}, {name: l, view: section" + f"blocks: [{pre_test}, {lesson}, {post_test}]"
    )
    qtbot.waitUntil(lambda: window.answers.is_open, timeout=TIMEOUT_MS)
    assert window.presenter.head.cues == Cues(voicing=True, airflow=False, place=False)
    qtbot.mousePress(window.answers.buttons[0], Qt.MouseButton.LeftButton)
    qtbot.waitUntil(
        lambda: isinstance(window.run.screen, LessonScreen) and not window.is_busy, timeout=TIMEOUT_MS
    )
    qtbot.keyClick(window, Qt.Key.Key_Space)
    qtbot.waitUntil(
        lambda: bool(window.lesson_window and window.lesson_window.page.controller.session),
        timeout=TIMEOUT_MS,
    )
    tutor = window.lesson_window.page.controller
    assert (tutor.profile, tutor.session.lesson.id) == (Store().find_profile("P1"), "wang-pairs")
    assert tutor.session.plan.condition == LessonCondition(view="section", attempts_per_item=2)
    assert bool(window.lesson_window.tools.find_window("wizard")) == wizard
    window.lesson_window.lesson_finished.emit() if wizard else window.lesson_window.close()
    press_response_key(qtbot, window, "f")
    log = experiment.find_log("P1")
    assert [(row.block, row.correct) for row in log.rows] == [("pre", True), ("post", True)]
    assert [done.completed for done in log.lessons] == [wizard]


def test_an_audio_trial_blocks_without_an_output_device(qtbot, start_runner, tmp_path):
    write_sound(tmp_path / "bat.wav", Sound(0.3 * np.sin(np.arange(4000) / 3), 16000))
    audio_design = "stimuli: [{name: bat, recording: bat.wav}]\nconditions: [{name: c, present: audio}]\n"
    experiment, window = start_runner(audio_design + f"blocks: [{BLOCK % 'b'}]")
    qtbot.waitUntil(lambda: "call the experimenter" in window.message.text(), timeout=TIMEOUT_MS)
    qtbot.keyClick(window, "f")
    assert isinstance(window.run.screen, Question) and not window.is_busy
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert window.isVisible()
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert not window.isVisible()
    experiment.resume("P1").close()


def test_a_typed_response_can_replay_and_a_trial_times_out(qtbot, start_runner):
    experiment, window = start_runner(
        SILENT
        % ""
        + "blocks: [{name: a, task: transcribe, gap: 0, fixation: 0.1, replays: 1, show target: yes, "
        "items: [bat]}, {name: b, task: rate, gap: 0, timeout: 0.1, items: [bat]}]"
    )
    text_field = window.answers.text_field
    qtbot.waitSignal(window.presenter.finished, timeout=TIMEOUT_MS).wait()
    with qtbot.waitSignal(window.presenter.finished, timeout=TIMEOUT_MS):
        qtbot.keyClicks(text_field, " Bat")
        assert (text_field.text(), window.trial_page.caption.text()) == ("Bat", "Target: bat")
    qtbot.keyClick(text_field, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "Time is up" in window.message.text(), timeout=TIMEOUT_MS)
    typed, timed_out = experiment.find_log("P1").rows
    assert (typed.response, typed.correct, typed.replays) == ("Bat", True, 1)
    assert (timed_out.timed_out, timed_out.rating_1, timed_out.rt_ms) == (True, None, None)


def test_a_word_is_recorded_from_the_microphone(qtbot, loopback, start_runner):
    experiment, window = start_runner("blocks: [{name: b, task: record, gap: 0, items: [map]}]")
    speech = speak("map").sound
    window.trial_page.recorder.started.connect(lambda: loopback.play_into_microphone(speech))
    qtbot.waitUntil(lambda: window.run.completed_count == 1, timeout=TIMEOUT_MS)
    recording = read_sound(experiment.directory / "recordings" / "P1" / "b" / "map-1.wav")
    assert recording.samples.max() == pytest.approx(speech.samples.max(), rel=0.5)


def test_a_recording_cut_off_by_a_lost_microphone_is_not_saved(qtbot, start_runner):
    experiment, window = start_runner("blocks: [{name: b, task: record, gap: 10, items: [map]}]")
    window.trial_page.recorder.finished.emit(Sound(0.3 * np.sin(np.arange(4000) / 3), 16000).pad(0.3, 0))
    window.trial_page.recorder.error_occurred.emit("The microphone stopped working.")
    QCoreApplication.processEvents()
    assert "call the experimenter" in window.message.text() and not window.is_busy
    assert not experiment.find_log("P1").rows


def test_the_window_previews_a_design_and_creates_its_listening_test(qtbot):
    experiment = Experiment(
        write_design(get_designs_directory(), "blocks: [{name: b, task: record, items: [map]}]")
    )
    run = experiment.start("P01")
    run.submit_recording(speak("map").sound.pad(0.3, 0.3))
    run.close()
    window = create_experiment_window()
    qtbot.addWidget(window)
    window.open_design(experiment.path)
    qtbot.waitUntil(window.preview_button.isEnabled, timeout=TIMEOUT_MS)
    window.preview_button.click()
    qtbot.waitUntil(lambda: window.runner is not None, timeout=TIMEOUT_MS)
    qtbot.keyClick(window.runner, Qt.Key.Key_Escape)
    qtbot.waitUntil(window.listening_test_button.isEnabled, timeout=TIMEOUT_MS)
    assert len(experiment.read_logs()) == 1
    window.listening_test_button.click()
    window.dialog.task.setCurrentIndex(1)
    window.dialog.create_button.click()
    qtbot.waitUntil(
        lambda: window.designs.currentItem().text().strip() == "transcription", timeout=TIMEOUT_MS
    )
    qtbot.waitUntil(window.start_button.isEnabled, timeout=TIMEOUT_MS)


def test_a_key_that_waited_in_the_queue_is_timed_from_its_stamp():
    class Stamped(QKeyEvent):
        def timestamp(self):
            return self.stamp

    event, pressed = Stamped(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier), time.monotonic() - 0.04
    event.stamp = round(1000 * pressed) % 2**32
    assert get_event_time(event) == pytest.approx(pressed, abs=0.001)
    event.stamp += 10**6
    assert get_event_time(event) >= pressed + 0.04


def test_the_experimenters_window_runs_a_participant_and_shows_the_results(qtbot, tmp_path):
    exclusion_rules = "exclude: {faster than: 0}\n"  # The simulated key press comes at the onset.
    path = write_design(
        get_designs_directory(), exclusion_rules + SILENT % "" + f"blocks: [{BLOCK % 'a'}, {BLOCK % '<i>b'}]"
    )
    window = create_experiment_window()
    qtbot.addWidget(window)
    window.show()
    window.open_design(path)
    for expected_label in ("Start", "Resume at trial 2"):
        qtbot.waitUntil(window.start_button.isEnabled, timeout=TIMEOUT_MS)
        window.code.setText("P01")
        assert window.start_button.text() == expected_label
        window.start_button.click()
        qtbot.waitUntil(lambda: window.runner is not None, timeout=TIMEOUT_MS)
        if expected_label != "Start":
            qtbot.keyClick(window.runner, Qt.Key.Key_Space)
        press_response_key(qtbot, window.runner, "f")
        window.runner.close()
        qtbot.waitUntil(
            lambda: window.runner is None and window.report.report is not None, timeout=TIMEOUT_MS
        )
    assert window.code.text() == "P02"
    page = window.report.pages[0]
    qtbot.waitUntil(lambda: page.is_drawn, timeout=TIMEOUT_MS)
    assert "<i>b\n1\n1 of 1\n100.0" in page.toPlainText()
    window.report.save_output(tmp_path / "trials.csv", "csv")
    qtbot.waitUntil((tmp_path / "trials.csv").exists, timeout=TIMEOUT_MS)
    assert len((tmp_path / "trials.csv").read_text("utf-8").splitlines()) == 3


def test_the_dialog_highlights_an_error_and_writes_a_design(qtbot, tmp_path):
    dialog = DesignDialog()
    qtbot.addWidget(dialog)
    block, condition = dialog.blocks.form.editors, dialog.conditions.form.editors
    block["task"].setCurrentIndex(block["task"].findData("abx"))
    block["items"].setPlainText('sea\tshe\n\n"no, sir", yes\nlonely')
    condition["snr"].setText("-3")
    condition["cues"].setCurrentText("Both")
    qtbot.waitUntil(lambda: "two words" in dialog.validation_label.text(), timeout=TIMEOUT_MS)
    assert dialog.preview.textCursor().block().text().strip() == "- [lonely]"
    assert not dialog.save_button.isEnabled()
    block["items"].setPlainText('sea\tshe\n\n"no, sir", yes')
    with qtbot.assertNotEmitted(dialog.rejected):
        dialog.reject()
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=TIMEOUT_MS)
    with qtbot.waitSignal(dialog.saved, timeout=TIMEOUT_MS):
        dialog.save_as(tmp_path / "made.yaml")
    design = Experiment(tmp_path / "made.yaml").design
    assert (design.blocks[0].task, design.blocks[0].items) == ("abx", (("sea", "she"), ("no, sir", "yes")))
    assert (design.conditions[0].snr, design.conditions[0].cues) == (-3, ("voicing", "airflow"))


@pytest.mark.parametrize("name", ["wang", "mcgurk", "training", "tongue-training"])
def test_the_dialog_loses_nothing_of_a_design_that_it_opens(qtbot, name):
    experiment = Experiment(name)
    dialog = DesignDialog(experiment)
    qtbot.addWidget(dialog)
    for form in (dialog.blocks, dialog.conditions, dialog.stimuli):
        for row in range(form.names.count()):
            form.names.setCurrentRow(row)
    assert parse_design(dialog.serialize_fields()) == experiment.design
    assert dialog.path is None, "a built-in design is saved as a copy"
