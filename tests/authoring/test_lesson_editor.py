import csv

import pytest
from PIL import Image
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMessageBox
from qt_helpers import TIMEOUT_MS, check_layout_and_accessible_names, press_keys, show_window

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.lessons import (
    Item,
    Lesson,
    find_lesson,
    judge_item,
    load_default_lesson,
    load_recorded_sentence,
    load_user_lessons,
    model_speech,
)
from glasshead.lessons.reference_audio import attach_recording
from glasshead.phones import PHONES
from glasshead.voice import speak
from glasshead_app.widgets.forms import select_value
from glasshead_app.windows.authoring import LessonEditor

Key = Qt.Key


@pytest.fixture
def open_editor(qtbot):
    def show_editor(lesson=None):
        editor = show_window(
            qtbot, LessonEditor(lesson), before_close_func=lambda editor: editor._discard_and_close()
        )
        qtbot.waitUntil(editor.isEnabled, timeout=TIMEOUT_MS)
        return editor

    return show_editor


def replace_text(qtbot, field, text):
    field.setFocus()
    field.selectAll()
    field.insert(text)
    qtbot.keyClick(field, Key.Key_Return)


def save_and_reload(qtbot, editor):
    with qtbot.waitSignal(editor.saved, timeout=TIMEOUT_MS):
        qtbot.keyClick(editor, Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    (lesson,) = load_user_lessons()
    return lesson


def test_a_teacher_pastes_words_corrects_them_and_saves(qtbot, open_editor, tmp_path):
    editor = open_editor()
    assert editor.focusWidget() is editor.import_page.text
    editor.import_page.text.setPlainText("tomato\nlead\nthink / sink")
    qtbot.waitUntil(editor.import_page.add.isEnabled, timeout=TIMEOUT_MS)
    check_layout_and_accessible_names(editor)
    qtbot.keyClick(editor.import_page.text, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    form = editor.words.form

    form.variants.setCurrentRow(0)
    qtbot.keyClick(form.variants, Key.Key_Space)
    qtbot.waitUntil(lambda: form.item.variants is not None)
    Image.new("RGB", (60, 40), "red").save(tmp_path / "tomato.png")
    form.set_image(tmp_path / "tomato.png")
    qtbot.waitUntil(lambda: form.item.image is not None, timeout=TIMEOUT_MS)

    press_keys(qtbot, editor, Key.Key_Down)
    replace_text(qtbot, form.phones, "l!d")
    assert "“!”" in editor.status_bar.text()
    replace_text(qtbot, form.phones, "L IY1 D")
    replace_text(qtbot, form.competitor, "lid")
    replace_text(qtbot, form.correction, "<b>Smile!</b>")

    editor.tabs.setCurrentWidget(editor.feedback)
    editor.feedback.copy_feedback_button.click()
    qtbot.waitUntil(lambda: len(editor.document.lesson.feedback) == 3, timeout=TIMEOUT_MS)
    editor.feedback.table.select_row(1)
    replace_text(qtbot, editor.feedback.sentence, "Bite your tongue, gently.")
    editor.title.selectAll()
    editor.title.insert("Still being typed")

    lesson = save_and_reload(qtbot, editor)
    tomato, lead, think, _ = lesson.items
    assert lesson.title == "Still being typed"
    assert (
        len(tomato.pronunciation.words[0].variants) == len(Item("tomato").pronunciation.words[0].variants) - 1
    )
    assert tomato.image.read().startswith(b"\xff\xd8")
    assert (lead.pronunciation.ipa, lead.contrast.key) == ("liːd", "iː–ɪ")
    assert lesson.find_custom_feedback(lead)[0].text == "<b>Smile!</b>"
    assert (
        lesson.find_custom_feedback(think, "correction", PHONES["s"])[0].text == "Bite your tongue, gently."
    )
    for tab in (editor.words, editor.feedback, editor.voice_tab, editor.detector_tab):
        editor.tabs.setCurrentWidget(tab)
        check_layout_and_accessible_names(editor)


def test_words_are_moved_removed_and_restored_and_closing_asks_first(qtbot, open_editor):
    editor = open_editor(load_default_lesson())
    qtbot.keyClick(editor.words.table, Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    press_keys(qtbot, editor, Key.Key_Delete)
    assert [item.text for item in editor.document.lesson.items[:2]] == ["bet", "house"]
    qtbot.keyClick(editor.words.table, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert [editor.words.table.topLevelItem(index).text(0) for index in range(3)] == ["bet", "bat", "house"]
    assert not editor.close()
    next(
        candidate for candidate in editor.findChild(QMessageBox).buttons() if candidate.text() == "Save"
    ).click()
    qtbot.waitUntil(editor.isHidden, timeout=TIMEOUT_MS)
    assert [lesson.items[0].text for lesson in load_user_lessons()] == ["bet"]
    assert load_default_lesson().items[0].text == "bat"


def test_a_teachers_recording_is_aligned_as_the_reference(qtbot, open_editor, loopback):
    teacher = speak("sheep", voice="en_US-john-medium")
    editor = open_editor(Lesson("mine", "Mine", (Item("sheep"),)))
    panel = editor.words.reference_panel
    with qtbot.waitSignal(panel.record_button.recorder.started, timeout=TIMEOUT_MS):
        panel.record_button.button.click()
    loopback.play_into_microphone(teacher.sound)
    qtbot.waitUntil(lambda: "teacher's recording" in panel.source.text(), timeout=TIMEOUT_MS)
    lesson = save_and_reload(qtbot, editor)
    reference = model_speech(lesson, lesson.items[0])
    assert [timed.phone.ipa for timed in reference.phones] == ["ʃ", "iː", "p"]
    assert reference.phones[0].start == pytest.approx(0.25)
    hiss, vowel = (reference.sound.crop(timed.start, timed.end).samples for timed in reference.phones[:2])
    assert ((hiss[1:] * hiss[:-1]) < 0).mean() > 2 * ((vowel[1:] * vowel[:-1]) < 0).mean()


def test_a_silent_recording_is_rejected_and_a_wrong_word_warns(qtbot, open_editor, tmp_path):
    editor = open_editor(find_lesson("ee-i"))
    write_sound(tmp_path / "nothing.wav", Sound.create_silence(1, 16000))
    editor.words.reference_panel.load_recording(tmp_path / "nothing.wav")
    qtbot.waitUntil(lambda: editor.status_bar.label.property("role") == "bad", timeout=TIMEOUT_MS)
    assert editor.document.lesson.items[0].recording is None
    assert (
        "check that it says “sheep”"
        in attach_recording(editor.document.lesson.items[0], speak("shop").sound)[1]
    )


def test_a_detector_trained_on_real_examples_replaces_unsure_verdicts(qtbot, open_editor, corpora):
    """American vowels substitute for a Swedish contrast that has no built-in verdict."""
    directory = corpora / "speech" / "vowels"
    with (directory / "index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))

    def list_files(split, vowel):
        files = [
            directory / row["file"] for row in rows if row["split"] == split and f" {vowel} " in row["phones"]
        ]
        return files[:: len(files) // 6][:6]

    word = Item("häd", "sv-SE", "hɛːd", competitor_phones="hiːd")
    editor = open_editor(Lesson("mine", "Mine", (word,), "sv-SE"))
    assert (
        judge_item(editor.document.lesson, word, read_sound(list_files("train", "EH")[0])).verdict == "unsure"
    )
    tab = editor.detector_tab
    editor.tabs.setCurrentWidget(tab)
    assert "leaves the verdict to the wizard" in tab.result.text()
    tab.train_button.click()
    qtbot.waitUntil(lambda: "Record at least" in editor.status_bar.text(), timeout=TIMEOUT_MS)
    for count, (produced, vowel) in enumerate((("ɛː", "EH"), ("iː", "IY"), ("uː", "UW")), 1):
        select_value(tab.produced_phone, produced)
        tab.add_files(list_files("train", vowel))
        qtbot.waitUntil(
            lambda count=count: len(editor.document.lesson.examples) == 6 * count, timeout=TIMEOUT_MS
        )
    tab.train_button.click()
    qtbot.waitUntil(lambda: "Cross-validated accuracy" in tab.result.text(), timeout=TIMEOUT_MS)
    assert "judges this sound by itself" in tab.result.text()

    lesson = save_and_reload(qtbot, editor)
    correct_judgements, error_judgements = (
        [judge_item(lesson, word, read_sound(file)) for file in list_files("test", v)] for v in ("EH", "UW")
    )
    assert sum(judgement.verdict == "correct" for judgement in correct_judgements) >= 5
    assert (
        sum(
            bool(candidate.blamed) and candidate.blamed.heard == PHONES["uː"]
            for candidate in error_judgements
        )
        >= 5
    )
    tab.table.setFocus()
    press_keys(qtbot, editor, Key.Key_Delete)
    assert editor.document.lesson.detectors == ()


def test_a_list_and_its_feedback_are_recorded_with_one_key_each(qtbot, open_editor, loopback):
    texts = ["sheep", "ship", "Hello, class."]
    sounds = [speak(text, voice="en_US-john-medium").sound for text in texts]
    editor = open_editor(Lesson("mine", "Mine", (Item("sheep"), Item("ship")), introduction=texts[2]))
    tab = editor.voice_tab
    editor.tabs.setCurrentWidget(tab)
    for text, sound in zip(texts, sounds, strict=True):
        assert tab.prompt.text() == text
        with qtbot.waitSignal(tab.record_button.recorder.started, timeout=TIMEOUT_MS):
            press_keys(qtbot, editor, Key.Key_Space)
        with qtbot.waitSignal(tab.record_button.recording_finished, timeout=TIMEOUT_MS):
            loopback.play_into_microphone(sound)
    qtbot.waitUntil(lambda: tab.count_label.text().startswith("3 of"), timeout=TIMEOUT_MS)
    lesson = save_and_reload(qtbot, editor)
    assert all(item.recording for item in lesson.items)
    assert "".join(timed.phone.ipa for timed in load_recorded_sentence(lesson, texts[2]).phones).endswith(
        "klæs"
    )
