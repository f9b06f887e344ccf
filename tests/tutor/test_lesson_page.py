"""The lesson page, with the real head, voice and assessment."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QTextDocument
from PyQt6.QtWidgets import QAbstractButton, QLineEdit

from glasshead.audio import read_sound, write_sound
from glasshead.coils import load_speaker
from glasshead.lessons import Item, Lesson, Media, find_lesson, load_default_lesson
from glasshead.text import pronounce
from glasshead.tutoring import (
    Control,
    LessonCondition,
    Outcome,
    PlayReference,
    ReplayAttempt,
    SessionState,
    ShowMovement,
)
from glasshead.voice import speak
from glasshead_app.controllers.practice_options import PracticeOptions
from glasshead_app.core.theme import apply_theme
from glasshead_app.scene import Inset
from glasshead_app.widgets.highlighting import highlight_text

pytestmark = pytest.mark.usefixtures("downloaded")


def get_plain_text(markup):
    document = QTextDocument()
    document.setHtml(markup)
    return document.toPlainText()


def speak_into_microphone(loopback, driver, text):
    sound, before = speak(text).sound, driver.session.last_attempt
    with driver.qtbot.waitSignal(driver.controller.recorder.started, timeout=20_000):
        driver.press_key("Space")
    loopback.play_into_microphone(sound)
    driver.wait_until(lambda: max(driver.window.bar.meter.levels) > 0.5)
    driver.wait_until(
        lambda: driver.session.last_attempt is not before and driver.session.last_attempt.response
    )


def test_through_a_real_microphone_the_competitor_is_corrected_and_the_word_accepted(loopback, create_driver):
    read_output = loopback.record_output()
    driver = create_driver(load_default_lesson())
    window = driver.window
    driver.wait_until(lambda: driver.controller.model_loader.is_loaded)
    window.words.exercise_selected.emit([item.text for item in load_default_lesson().items].index("she"))
    assert not window.bar.is_learners_turn
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert window.bar.is_learners_turn and window.head_panel.head.view == "front"
    assert np.abs(read_output().samples).max() > 0.1

    speak_into_microphone(loopback, driver, "sea")
    assert 'underline">sh</span>e' in window.card.word.text()
    assert "<b>sea</b>" in window.bar.subtitle.text()
    assert window.head_panel.head.view == "cutaway"
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert not window.bar.is_success

    speak_into_microphone(loopback, driver, "she")
    assert driver.session.current.outcome is Outcome.RETURNING and window.bar.is_success
    assert "Right" in window.card.verdict.text()
    assert [
        (row.text, row.verdict, row.recording_path.exists()) for row in driver.load_stored_attempts()
    ] == [
        ("she", "error", True),
        ("she", "correct", True),
    ]


def test_a_whole_lesson_in_automatic_mode(create_driver):
    driver = create_driver()
    driver.press_key("Space")
    assert "Hello" in driver.window.bar.content.text
    for text in ("sea", "she"):
        driver.play_all_steps()
        driver.submit_recording(text)
    driver.play_all_steps()
    driver.submit_recording("wine")
    driver.play_all_steps()
    driver.submit_recording("she")
    with driver.qtbot.waitSignal(driver.window.lesson_finished, timeout=20_000):
        driver.play_all_steps()
    assert driver.window.summary.hard_words.text() == "she"
    assert driver.window.summary.isVisible() and driver.window.summary.score.text().endswith("2 / 2")
    assert [row.right for row in driver.load_stored_attempts()] == [False, True, True, True]


def test_each_control_plays_by_its_key(create_driver):
    driver = create_driver()
    driver.submit_recording("sea")
    driver.press_key("Esc")
    entries, caption, player = (
        driver.collect_started_entries(),
        driver.window.head_panel.estimate,
        driver.controller.step_player.player,
    )
    for key, step_type, expected_caption in (
        ("1", PlayReference, ""),
        ("2", PlayReference, ""),
        ("3", ReplayAttempt, "Your mouth"),
        ("4", ShowMovement, "Dashed"),
        ("5", ReplayAttempt, "Your mouth"),
    ):
        driver.press_key(key)
        assert isinstance(driver.session.step, step_type)
        driver.wait_until(lambda key=key: len(entries) == int(key))
        assert player.is_playing and caption.text().startswith(expected_caption)
        assert caption.isVisible() == bool(expected_caption)
    assert entries[1].sound.duration == pytest.approx(2 * entries[0].sound.duration, rel=0.02)
    assert np.abs(entries[3].sound.samples).max() > 0.1
    driver.press_key("6")
    assert driver.session.step.sentence.text in driver.session.feedback.explanation[0].text
    assert not driver.window.head_panel.voice_caption.text()


def test_typed_text_is_pronounced_shown_as_text_and_can_be_overridden(create_driver):
    driver = create_driver()
    field, card = driver.window.words.field, driver.window.card
    driver.press_key("Ctrl+T")
    driver.qtbot.keyClicks(field, "?!")
    driver.press_key("Return")
    driver.wait_until(lambda: "nothing in it to pronounce" in driver.window.words.error_label.text())
    driver.press_key("Ctrl+T")
    driver.qtbot.keyClicks(field, "<b>Read 1")
    driver.press_key("Return")
    driver.wait_until(lambda: get_plain_text(card.word.text()) == "<b>Read 1")
    assert driver.window.focusWidget() is driver.window.bar.action
    for phones, expected in (("/XX/", None), ("/R EH D/", "/ɹɛd/"), ("", "wʌn/")):
        driver.press_key("Ctrl+E")
        hint = card.hint.text()
        card.field.setText(phones)
        driver.press_key("Return")
        driver.wait_until(lambda hint=hint: card.hint.text() != hint)
        assert get_plain_text(card.phones.text()).endswith(expected) if expected else "XX" in card.hint.text()


@pytest.mark.parametrize(
    ("text", "index", "expected"),
    [
        ("Don’t think", 4, "Don’t [th]ink"),
        ("a & thing", 4, "[th]ing"),
        ("3", 0, "[th]ree"),
        ("/θɪŋ/", 1, "θ[ɪ]ŋ"),
    ],
)
def test_the_highlight_covers_the_letters_of_the_phone(text, index, expected):
    markup = highlight_text(pronounce(text), index, "red")
    assert expected in get_plain_text(
        markup.replace('underline">', 'underline">[').replace("</span>", "]</span>")
    )


def test_with_no_sound_devices_the_window_says_so_and_judges_a_file(create_driver, tmp_path):
    driver = create_driver()
    driver.wait_until(lambda: "No microphone or speaker" in driver.window.notifications.get_text("devices"))
    driver.press_key("1")
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert driver.window.bar.action.accessibleName() == "Open a recording"
    path = tmp_path / "ma prise é.wav"
    path.write_text("not sound")
    driver.controller.assess_file(path)
    driver.wait_until(lambda: "corrupt" in driver.window.notifications.get_text("file"))
    write_sound(path, speak("she").sound)
    driver.controller.assess_file(path)
    driver.wait_until(lambda: driver.session.exercises[0].outcome is Outcome.CORRECT)


@pytest.mark.parametrize("prompt", ["translation", "picture"])
def test_a_prompt_by_translation_or_picture_shows_the_word_nowhere(create_driver, prompt):
    png = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(png, "PNG")
    item = Item("wine", translation="vin", image=Media.from_bytes(png.getvalue(), ".png"))
    driver = create_driver(Lesson("one", "One", (item,), prompt=prompt))
    driver.session.start(include_instructions=False)
    window = driver.window
    driver.wait_until(lambda: not window.card.image.pixmap().isNull())
    listed = window.words.words.item(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert "wine" not in f"{listed} {window.card.word.text()} {window.bar.content.text}"
    assert not window.card.phones.isVisible()
    driver.submit_recording("wine")
    assert get_plain_text(window.card.word.text()) == "wine"


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_french_window_fits_a_small_screen_and_names_its_controls(create_driver, theme):
    driver = create_driver(find_lesson("engwall-words"))
    window = driver.window
    apply_theme(theme)
    driver.press_key("Space")
    assert "suédois" in window.bar.content.text
    assert window.controls.buttons["slow"].accessibleName() == "Répéter lentement"
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 680
    assert (window.grab().toImage().pixelColor(3, 3).lightness() < 100) == (theme == "dark")
    controls = [c for c in window.findChildren((QAbstractButton, QLineEdit)) if c.isVisible()]
    assert len(controls) > 8 and all(control.accessibleName() for control in controls)


def test_a_focused_window_offers_only_its_lesson_and_says_when_it_is_over(create_driver):
    driver = create_driver(Lesson("one", "One", (Item("wine"),)), focused=True)
    assert "type" not in driver.window.get_key_actions() and not driver.window.words.field.isVisible()
    driver.submit_recording("wine")
    driver.play_all_steps()
    with driver.qtbot.waitSignal(driver.window.lesson_finished, timeout=20_000):
        driver.press_key("Space")


def test_hands_free_opens_the_microphone_after_the_reference_and_yields_to_controls(loopback, create_driver):
    driver = create_driver()
    recorder, states = driver.controller.recorder, []
    recorder.started.connect(lambda: states.append(driver.controller.step_player.player.is_playing))
    driver.window.options_bar.hands_free.click()
    for count in (1, 2):
        driver.press_key("1")
        driver.wait_until(lambda count=count: len(states) == count)
    assert states == [False, False] and not driver.session.recent
    loopback.play_into_microphone(speak("she").sound)
    driver.wait_until(lambda: driver.session.current.item.text == "wine" and recorder.is_recording)
    driver.window.hide()
    assert not recorder.is_recording and driver.session.state is SessionState.AWAITING_ATTEMPT
    assert [record.right for record in driver.load_stored_attempts()] == [True]
    driver.wait_until(lambda: PracticeOptions.load().is_hands_free)


@pytest.mark.parametrize("feedback_language", ["en-US", "zh"])
def test_with_feedback_muted_or_without_a_voice_only_the_reference_is_played(
    create_driver, feedback_language
):
    lesson = Lesson("one", "One", (Item("she", competitor_text="sea"),), feedback_language=feedback_language)
    driver = create_driver(lesson)
    driver.controller.set_options(
        PracticeOptions(has_spoken_feedback=feedback_language == "zh", shows_ipa=False)
    )
    entries = driver.collect_started_entries()
    driver.submit_recording("sea")
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert [entry.speech.speech.pronunciation.text for entry in entries] == ["she"]
    assert driver.window.bar.content.emphasis == "sea"
    assert not driver.window.card.phones.isVisible() and "/" not in driver.window.card.verdict.text()


def test_ear_training_and_a_parents_verdict_by_key(loopback, create_driver):
    driver = create_driver(Lesson("one", "One", (Item("she", competitor_text="sea"),)))
    driver.press_key("Space")
    driver.press_key("Space")
    driver.wait_for_state(SessionState.IDENTIFYING)
    driver.press_key(str(driver.session.teaching.target_index + 1))
    assert driver.window.teaching_card.isVisible() and driver.window.bar.is_success
    driver.press_key("PgDown")
    driver.window.options_bar.parent_action.trigger()
    driver.submit_recording("sea")
    driver.press_key("0")
    assert [(record.skill, record.right) for record in driver.load_stored_attempts()] == [
        ("hear", True),
        ("say", True),
    ]


def test_a_correction_opens_the_inset_for_its_change(create_driver):
    driver = create_driver()
    driver.session.give_feedback(driver.session.feedback_options.build_feedback("voice-on"), "wizard")
    driver.wait_until(lambda: driver.window.head_panel.head.scene.focus_inset is Inset.GLOTTIS)


def test_an_audio_only_condition_plays_without_a_visible_head(create_driver):
    driver = create_driver(condition=LessonCondition(view=None))
    driver.press_key("1")
    driver.wait_for_state(SessionState.AWAITING_ATTEMPT)
    assert not driver.window.head_panel.head.isVisible()
    assert not driver.window.controls.buttons[Control.DIFFERENCE].isVisible()


def test_tab_reaches_every_control_and_enter_activates_it(create_driver):
    driver = create_driver()
    page, focused = driver.window, set()
    for _ in range(20):
        driver.press_key("Tab")
        focused.add(page.focusWidget())
    slow = page.controls.buttons[Control.SLOW]
    assert {page.words.words, page.words.field, page.head_panel.views, page.card.edit, slow} <= focused
    assert {page.options_bar.hands_free, page.bar.next} <= focused
    page.words.words.setFocus()
    driver.press_key("Down")
    driver.press_key("Return")
    assert driver.session.current.item.text == "wine"
    slow.setFocus()
    driver.press_key("Return")
    assert driver.session.step.speed == 0.5


def test_an_unfinished_lesson_resumes_and_a_finished_one_restarts(create_driver):
    driver = create_driver()
    lesson = driver.session.lesson
    for text in ("she", "wine", "she"):
        assert driver.session.current.item.text == text
        driver.submit_recording(text)
        driver.session.advance()
        driver.load_stored_attempts()
        with driver.qtbot.waitSignal(driver.controller.opened, timeout=20_000):
            driver.window.open_lesson(lesson)


def test_the_head_is_animated_with_the_selected_speaker(create_driver):
    driver = create_driver()
    entries, speaker = driver.collect_started_entries(), load_speaker()
    for count, selected in enumerate((None, replace(speaker, posture=speaker.posture + 3)), 1):
        driver.controller.set_speaker(selected)
        driver.press_key("1")
        driver.wait_until(lambda count=count: len(entries) == count)
    assert not np.array_equal(entries[0].speech.animation.frames, entries[1].speech.animation.frames)


def test_engwalls_lesson_corrects_an_l_and_neither_passes_a_uvular_r_nor_fails_a_trill_without_a_wizard(
    create_driver,
):
    driver = create_driver(find_lesson("engwall-words"))
    exercise = next(exercise for exercise in driver.session.exercises if exercise.item.text == "rik")
    driver.session.select_exercise(exercise)
    responses = []
    for text, language in (("rique", "fr-FR"), ("lik", "sv-SE"), ("rik", "sv-SE")):
        driver.controller.submit_recording(speak(text, language=language, voice="eSpeak").sound)
        driver.wait_until(lambda: driver.session.last_attempt.response)
        responses.append(driver.session.last_attempt.response)
    uvular, lateral, trill = responses
    assert not uvular.effect.should_advance and uvular.highlight.index == 0
    assert lateral.effect.is_correct is False and lateral.highlight.heard.ipa == "l"
    assert trill.effect.is_correct is not False  # eSpeak's trill is near the threshold for `unsure`.


def test_engwalls_lesson_corrects_a_real_uvular_r_and_accepts_a_real_swedish_one(create_driver, corpora):
    driver = create_driver(find_lesson("engwall-words"))
    driver.session.select_exercise(next(e for e in driver.session.exercises if e.item.text == "rak"))
    responses = []
    for name in ("rhyme_test/fr/1050.flac", "swedish_words/053.flac"):  # French "ratte", Swedish "rak"
        driver.controller.submit_recording(read_sound(corpora / "speech" / name))
        driver.wait_until(lambda: driver.session.last_attempt.response)
        responses.append(driver.session.last_attempt.response)
    uvular, trill = responses
    assert uvular.effect.is_correct is False and (uvular.highlight.index, uvular.highlight.heard.ipa) == (
        0,
        "ʁ",
    )
    assert trill.effect.is_correct
