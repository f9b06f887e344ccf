import numpy as np
import pytest
from PyQt6.QtCore import Qt
from qt_helpers import TIMEOUT_MS

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.lessons import Item
from glasshead.progress import Store
from glasshead.tutoring.review import restore_item
from glasshead.tutoring.scripts import delete_script, load_script_progress, load_scripts, save_script
from glasshead_app.windows.scripts import ScriptsPage

TEXT = "Good morning, Dr. Lee. We use three cups.\n\nThank you!"
SOUND = Sound(np.full(800, 0.1, np.float32), 16_000)


def list_due_words(store, profile):
    return [
        restore_item(attempt)
        for attempt in store.list_missed_words(profile, limit=5)
        if " " not in attempt.text
    ]


def test_a_script_is_split_kept_for_its_learner_and_erased(tmp_path):
    store = Store(tmp_path)
    owner, other = store.add_profile("A"), store.add_profile("B")
    script = save_script(store, owner, TEXT)
    assert script.sentences == ("Good morning, Dr. Lee.", "We use three cups.", "Thank you!")
    assert load_scripts(Store(tmp_path), owner) == [script] and not load_scripts(store, other)
    delete_script(store, owner, script.id)
    assert not load_scripts(store, owner) and b"three cups" not in store.path.read_bytes()


@pytest.mark.parametrize(
    ("text", "cause"), [("a " * 10_001, "20,000"), ("?!", "got 0"), ("Hi. 你好.", "Sentence 2")], ids=range(3)
)
def test_an_invalid_script_is_rejected_and_not_stored(tmp_path, text, cause):
    store = Store(tmp_path)
    with pytest.raises(GlassheadError, match=cause):
        save_script(store, store.current_profile(), text)
    assert not load_scripts(store, store.current_profile())


def test_weak_words_are_due_from_the_next_day_until_they_are_correct(tmp_path):
    now = [1e9]
    store = Store(tmp_path, clock=lambda: now[0])
    profile = store.current_profile()
    lesson = save_script(store, profile, TEXT).to_lesson()
    session = store.start_session(profile, lesson)
    results = [
        ("We", "error", ""),
        ("use", "error", "ˈjuːz"),
        ("three", "stress", ""),
        ("cups", "accented", ""),
    ]
    words = [{"text": text, "status": status, "phones": phones} for text, status, phones in results]
    store.add_attempt(session, lesson.items[1], "error", take=SOUND, details={"total": 0.4, "words": words})
    (progress,) = load_script_progress(store, profile)
    assert (progress.best_scores, progress.weak_words) == ((None, 0.4, None), ("use", "three"))
    assert not list_due_words(store, profile)
    now[0] += 86_400
    assert [item.pronunciation.ipa for item in list_due_words(store, profile)] == [
        "juːz",
        "θɹiː",
    ]
    store.add_attempt(session, Item("three"), "correct", take=SOUND)
    assert [item.text for item in list_due_words(store, profile)] == ["use"]


def test_the_page_keeps_rejected_text_then_saves_it_and_opens_a_sentence(qtbot, tmp_path):
    store = Store(tmp_path)
    page = ScriptsPage(store)
    qtbot.addWidget(page)
    page.set_profile(store.current_profile())
    page.show()
    qtbot.waitUntil(lambda: page.editor.isVisible() and not page.status_bar.is_busy, timeout=TIMEOUT_MS)
    page.editor.text.setPlainText("你好")
    qtbot.mouseClick(page.editor.save_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: "Latin alphabet" in page.status_bar.text(), timeout=TIMEOUT_MS)
    assert page.editor.text.toPlainText() == "你好"
    page.editor.text.setPlainText(TEXT)
    qtbot.mouseClick(page.editor.save_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(page.sentences.isVisible, timeout=TIMEOUT_MS)
    qtbot.keyClick(page.sentences, Qt.Key.Key_Down)
    with qtbot.waitSignal(page.lesson_requested) as signal:
        qtbot.mouseClick(page.practice_button, Qt.MouseButton.LeftButton)
    assert (len(signal.args[0].items), signal.args[1]) == (3, 1)
