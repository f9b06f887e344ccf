"""Lessons through both real windows, with a teacher at the keys."""

import pytest
from PyQt6.QtWidgets import QAbstractButton, QLabel

from glasshead.settings import Settings, save_settings
from glasshead.tutoring import Mode, Outcome, SessionState, WizardKeys
from glasshead_app.windows.wizard.key_button import KeyDialog
from glasshead_app.windows.wizard.report import AgreementReport

pytestmark = pytest.mark.usefixtures("downloaded")


def start_with_panel(create_driver, mode):
    driver = create_driver(mode=mode)
    driver.session.start(include_instructions=False)
    driver.play_all_steps()
    return driver, driver.panel


def open_report(driver, panel):
    panel.report_button.click()
    report = panel.findChild(AgreementReport)
    driver.wait_until(report.headline.text)
    return report


def test_a_whole_lesson_where_the_wizard_decides_from_either_window(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.WIZARD)
    attempt = driver.submit_recording("she")
    assert driver.session.state is SessionState.WAITING and attempt.suggestion.name == "accept"
    assert [judged.phone.ipa for judged in panel.monitor.attempt_view.phones] == ["ʃ", "iː"]
    driver.wait_until(lambda: panel.monitor.tongue_view.tongues)
    driver.press_key("9", panel)
    assert driver.session.state is SessionState.WAITING
    driver.press_key("T", driver.window)
    assert "lips" in driver.window.bar.content.text
    for text, window in (("she", panel), ("wine", driver.window)):
        driver.play_all_steps()
        driver.submit_recording(text)
        driver.press_key("0", window)
    driver.play_all_steps()
    assert driver.session.state is SessionState.FINISHED
    assert [(row.verdict, row.right) for row in driver.load_stored_attempts()] == [
        ("correct", False),
        *[("correct", True)] * 2,
    ]
    report = open_report(driver, panel)
    assert "2 of 3" in report.headline.text() and report.table.item(0, 1).text() == "Lips rounded"


def test_a_whole_lesson_where_the_wizard_confirms(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.CONFIRM)
    for text in ("sea", "she", "wine"):
        attempt = driver.submit_recording(text)
        assert panel.monitor.suggestion.text() == attempt.suggestion.text
        assert panel.buttons[attempt.suggestion.name].property("role") == "primary"
        driver.press_key("9", panel)
        assert attempt.response is attempt.suggestion
        driver.play_all_steps()
    assert [exercise.outcome for exercise in driver.session.exercises] == [Outcome.CORRECT] * 2
    assert "3 of 3" in open_report(driver, panel).headline.text()


def test_the_shortlist_follows_the_attempt_unless_the_wizard_is_blind(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.BLIND)
    assert panel.learner_label.text() == driver.controller.profile.name and panel.width() <= 380
    captures = []
    for text in ("she", "sea"):
        attempt = driver.submit_recording(text)
        labels = [label.text() for label in panel.findChildren(QLabel) if label.isVisible()]
        captures.append(([label for label in labels if "attempt " not in label], panel.shortlist.names))
        assert not panel.monitor.attempt_view.phones and not panel.monitor.suggestion.isVisible()
    assert captures[0] == captures[1] and 1 < len(panel.shortlist.names) <= 6
    driver.press_key("9", panel)
    assert attempt.response is None
    expected_name = panel.shortlist.names[0]
    panel.shortlist.buttons[0].click()
    assert attempt.response.name == expected_name
    report = open_report(driver, panel)
    report.modes.setCurrentText("Wizard confirms")
    driver.wait_until(lambda: "No attempt" in report.headline.text())
    report.modes.setCurrentText("Wizard decides, blind")
    driver.wait_until(lambda: " of 1 " in report.headline.text())

    driver.play_all_steps()
    panel.mode_buttons[Mode.WIZARD].click()
    driver.submit_recording("fee")
    assert panel.monitor.attempt_view.phones and panel.shortlist.names != captures[0][1]


def test_the_learners_window_looks_the_same_whatever_the_wizard_sees(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.WIZARD)

    def capture_page():
        widgets = driver.window.findChildren((QLabel, QAbstractButton))
        return [
            (widget.text(), widget.isEnabled()) for widget in widgets if widget.isVisible()
        ], driver.window.head_panel.head.view

    driver.wait_until(lambda: driver.window.notifications.get_text("devices"))
    driver.submit_recording("she")
    expected_page = capture_page()
    panel.mode_buttons[Mode.CONFIRM].click()
    driver.submit_recording("sea")
    assert capture_page() == expected_page


def test_the_wizard_types_a_sentence_without_firing_keys_and_cancels_it(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.WIZARD)
    attempt = driver.submit_recording("sea")
    driver.press_key("F12", driver.window)
    driver.wait_until(panel.isActiveWindow)
    driver.qtbot.keyClicks(panel.sentence_field, "try 0 more")
    driver.press_key("F7", panel)
    assert attempt.response is None and panel.sentence_field.text() == "try 0 more"
    driver.press_key("Return", panel)
    driver.wait_until(lambda: driver.window.bar.content.text == "try 0 more")
    driver.press_key("Backspace", panel)
    assert driver.session.pending is attempt and not driver.controller.step_player.player.is_playing
    panel.close()
    assert attempt.response is attempt.suggestion


def test_with_headphones_of_their_own_the_wizard_hears_each_attempt_at_once(create_driver, monkeypatch):
    driver, panel = start_with_panel(create_driver, Mode.WIZARD)
    played = []
    panel.monitor.player.play = played.append
    driver.submit_recording("sea")
    assert not played and panel.monitor.shared_output_warning.isVisible()
    save_settings(Settings(wizard_speaker="headphones"))
    monkeypatch.setattr("glasshead_app.windows.wizard.monitor.is_separate_speaker", lambda *_: True)
    panel.monitor.update_output_device()
    driver.wait_until(panel.monitor.automatic_replay.isChecked)
    attempt = driver.submit_recording("she")
    assert [sound.duration for sound in played] == [attempt.get_playback_audio().duration]


def test_a_wizard_key_is_rebound_in_the_panel_unless_it_clashes(create_driver):
    driver, panel = start_with_panel(create_driver, Mode.WIZARD)
    panel.expand_button.click()
    panel.rebind_button.click()
    panel.buttons["accept"].click()
    dialog = panel.findChild(KeyDialog)
    driver.press_key("Space", dialog)
    assert "learner's key" in dialog.error_label.text()
    driver.press_key(";", dialog)
    assert panel.buttons["accept"].key == ";"
    panel.rebind_button.click()
    attempt = driver.submit_recording("sea")
    driver.press_key("0", panel)
    assert attempt.response is None
    driver.press_key(";", panel)
    assert attempt.response.name == "accept"
    driver.wait_until(lambda: WizardKeys.load().bindings["accept"] == ";")
