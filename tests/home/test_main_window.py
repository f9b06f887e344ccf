"""The pages and menus of the main window."""

import sqlite3
import threading
import time
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtGui import QColor
from PyQt6.QtWidgets import QApplication, QMessageBox
from qt_helpers import check_layout_and_accessible_names

from glasshead.audio import Sound
from glasshead.lessons import (
    Item,
    Lesson,
    find_lesson,
    format_contrast,
    load_courses,
    load_lesson,
    save_lesson,
)
from glasshead.progress import Store
from glasshead.tutoring import Mode
from glasshead.tutoring.learner import save_learner
from glasshead_app.core.theme import get_colours
from glasshead_app.core.translation import get_interface_language
from glasshead_app.core.ui_state import load_last_lesson
from glasshead_app.main import main
from glasshead_app.shell.study_lesson_window import StudyLessonWindow
from glasshead_app.windows.home import FirstStartPage, LessonsPage
from glasshead_app.windows.progress import ProgressPage
from glasshead_app.windows.tutor import LessonPage

RECORDING = Sound(np.full(1600, 0.25, np.float32), 16000)


def add_learner(name, course_id="japanese", language="en"):
    return save_learner(
        Store(), None, name=name, first_language=course_id, course_id=course_id, language=language
    )


def add_history(profile):
    """Three days ago, the learner failed θ–s, passed l–ɹ and said a word without a contrast."""
    store, lesson = Store(clock=lambda: time.time() - 3 * 86400), find_lesson("th-s")
    session = store.start_session(profile, lesson)
    for index in range(52):
        store.add_attempt(session, lesson.items[0], ("error", "correct")[index % 2], take=RECORDING)
    for item in (*find_lesson("l-r").items[:2], Item("hello")):
        store.add_attempt(session, item, "correct", take=RECORDING)


def list_other_windows(driver):
    return [top for top in QApplication.topLevelWidgets() if top.isVisible() and top is not driver.window]


def test_every_page_opens_in_the_one_window_without_sqlite_on_the_gui_thread(driver, monkeypatch):
    add_learner("Alpha")
    connect, threads = sqlite3.connect, set()

    def record_thread(*arguments, **options):
        threads.add(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", record_thread)
    driver.open_window()
    driver.wait_for_today()
    for page_type, button in driver.window.navigation_bar.buttons.items():
        driver.navigate_to(page_type)
        assert button.isChecked() and not list_other_windows(driver)
        size = driver.window.minimumSizeHint()
        assert size.width() <= 1280 and size.height() <= 720, page_type
    assert threads and threading.main_thread() not in threads


def test_the_menus_open_the_teachers_and_researchers_windows(driver):
    add_learner("Alpha")
    driver.open_window()
    menus = [
        action.menu()
        for action in driver.window.navigation_bar.more_menu.actions()
        if "For " in action.text()
    ]
    opened = set()
    for action in (action for menu in menus for action in menu.actions()):
        action.trigger()
        driver.wait_until(lambda: list_other_windows(driver))
        (other,) = list_other_windows(driver)
        opened.add(type(other).__name__)
        other.close()
    assert opened >= {
        "WizardPanel",
        "LessonEditor",
        "ExperimentWindow",
        "StudyWindow",
        "ExportWindow",
        "LabWindow",
    }


def test_the_lessons_page_opens_on_the_course_searches_adds_a_file_and_starts_a_lesson(driver, tmp_path):
    course = add_learner("Alpha").course
    driver.open_window()
    driver.press_keys("Ctrl+L")
    page = driver.wait_for_page(LessonsPage)
    check_layout_and_accessible_names(page)
    assert page.lessons == course.lessons
    page.search_field.setText("Sjuk")
    assert [lesson.id for lesson in page.lessons] == ["engwall-words"]
    sent = Lesson("sent", "<i>Sent</i>", (Item("cat"),))
    page.add_file(save_lesson(sent, tmp_path / "sent.lesson"))
    driver.wait_until(lambda: page.lessons == [sent])
    driver.press_keys("Return")
    driver.wait_for_lesson("sent")
    driver.wait_until(lambda: load_last_lesson() == sent)
    page.add_file(save_lesson(replace(sent, title="Newer"), tmp_path / "sent.lesson"))
    driver.wait_until(lambda: page.findChild(QMessageBox))
    page.findChild(QMessageBox).reject()
    assert load_lesson(page.lesson.path) == sent


def test_each_learner_has_their_own_language_and_attempts(driver):
    second, first = add_learner("B & co", "arabic", "ar"), add_learner("Alpha")
    driver.open_window(show_first_page=lambda router: router.open_lesson(find_lesson("l-r")))
    driver.wait_for_lesson("l-r")
    driver.window.navigation_bar.learner_menu.actions()[1].trigger()
    driver.wait_for_today()
    assert get_interface_language() == "ar" and driver.window.isRightToLeft()
    assert driver.store.current_profile() == second.profile
    assert driver.navigate_to(LessonPage).controller.profile == second.profile
    driver.window.navigation_bar.learner_menu.actions()[0].trigger()
    driver.wait_for_today()
    assert get_interface_language() == "en" and not driver.window.isRightToLeft()
    assert driver.window.learners.learner == first


def test_a_new_learner_needs_an_unused_name_and_leaves_the_previous_one_unchanged(driver):
    first = add_learner("Alpha")
    driver.open_window()
    driver.window.navigation_bar.learner_menu.actions()[-1].trigger()
    page = driver.wait_for_page(FirstStartPage)
    for name, expected in ((" ", "Type your name"), ("ALPHA", "already")):
        page.name_field.setText(name)
        driver.press_keys("Return")
        driver.wait_until(lambda expected=expected: expected in page.status_bar.text())
    page.name_field.setText("Second")
    page.goal_box.setCurrentIndex(page.goal_box.findData("s-sound"))
    driver.press_keys("Return")
    driver.wait_until(page.next_button.isVisible)
    driver.click_button(page.next_button)
    first_step = load_courses()["s-sound"].lessons[0]
    driver.click_button(driver.wait_for_today().start_button)
    assert driver.wait_for_lesson(first_step.id).is_parent_judging
    assert driver.store.list_profiles() == [first.profile, driver.store.current_profile()]


def test_the_progress_page_charts_contrasts_by_name_replays_and_opens_a_review(driver):
    add_history(add_learner("Alpha").profile)
    driver.open_window()
    page = driver.navigate_to(ProgressPage)
    recordings = page.recording_list
    driver.wait_until(lambda: len(recordings.attempts) == 50)
    check_layout_and_accessible_names(page)
    rows = [[page.table.topLevelItem(row).text(column) for column in range(3)] for row in range(3)]
    assert rows == [
        [format_contrast("θ–s"), "50%", "–"],
        ["light / right", "100%", "–"],
        ["Other words", "–", "–"],
    ]

    def find_first_point_y():
        image, accent = page.chart.grab().toImage(), QColor(get_colours().accent)
        return next(y for y in range(24, image.height()) if image.pixelColor(48, y) == accent)

    failed_y = find_first_point_y()
    driver.qtbot.keySequence(recordings.table, "End")
    driver.wait_until(lambda: len(recordings.attempts) == 52)
    driver.press_keys("Down")
    assert find_first_point_y() < failed_y - 40
    driver.wait_until(lambda: [attempt.text for attempt in recordings.attempts] == ["right", "light"])
    driver.qtbot.keySequence(recordings.table, "Return")
    driver.wait_until(lambda: recordings.player.is_playing)
    driver.click_button(page.review_button)
    assert driver.wait_for_lesson("review").lesson.contrasts == ["θ–s"]


def test_a_learner_exports_and_then_deletes_their_data(driver, tmp_path, data_directory):
    add_history(add_learner("Alpha").profile)
    driver.open_window()
    page = driver.navigate_to(ProgressPage)
    page.export_progress(tmp_path / "mine.zip")
    driver.wait_until(lambda: "Saved" in page.status_bar.text())
    assert sum(name.endswith(".flac") for name in zipfile.ZipFile(tmp_path / "mine.zip").namelist()) == 55
    driver.click_button(page.delete_button)
    next(button for button in page.findChild(QMessageBox).buttons() if button.text() == "Delete").click()
    assert driver.wait_for_page(FirstStartPage).name_field.text() == ""
    assert list(data_directory.rglob("*.flac")) == []


def test_a_corrupt_store_still_allows_practice(driver):
    driver.store.path.write_bytes(b"not a database" * 100)
    driver.open_window()
    page = driver.wait_for_page(LessonPage)
    driver.wait_until(lambda: page.controller.session and "corrupt" in page.notifications.get_text("saving"))


@pytest.mark.parametrize("mode", [Mode.AUTOMATIC, Mode.WIZARD])
def test_a_study_lesson_has_a_wizard_only_if_a_teacher_attends(qtbot, mode):
    store = Store()
    window = StudyLessonWindow(find_lesson("l-r"), store.current_profile(), store, mode)
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    qtbot.keySequence(window, "Ctrl+Shift+W")
    assert (window.tools.find_window("wizard") is not None) == (mode is Mode.WIZARD)


@pytest.mark.parametrize("arguments", [["no-such-lesson"], ["--speaker", "no-such-directory"]])
def test_the_tutor_command_names_what_it_cannot_find(arguments, capsys):
    assert main(["tutor", *arguments]) == 1
    assert arguments[-1] in capsys.readouterr().err
