"""The first start, the first day's practice and the next day's, through the main window."""

from qt_helpers import check_layout_and_accessible_names

from glasshead import model_download
from glasshead.audio import Sound
from glasshead.tutoring.daily_plan import ActivityKind, Mastery
from glasshead.voice import speak
from glasshead_app.core.translation import get_interface_language
from glasshead_app.windows.drills import DrillPage, PlacementPage
from glasshead_app.windows.home import FirstStartPage


def complete_first_start(driver):
    driver.open_window()
    driver.qtbot.keyClicks(driver.wait_for_page(FirstStartPage).name_field, "Alpha")
    driver.click_button(driver.page.language_buttons["japanese"])
    page = driver.page
    assert (get_interface_language(), page.name_field.text()) == ("ja", "Alpha")
    check_layout_and_accessible_names(page)
    driver.press_keys("Return")
    test = page.microphone_test
    driver.wait_until(test.isVisible)
    for sound, expected_role in ((Sound.create_silence(1, 16000), "warning"), (speak("hello").sound, "good")):
        test.record_button.recording_finished.emit(sound)
        driver.wait_until(lambda role=expected_role: test.status_bar.label.property("role") == role)
    driver.press_keys("Return")


def complete_placement(driver):
    """As a learner who hears and says l and r well, and says s for th."""
    page = driver.wait_for_page(PlacementPage)
    driver.press_keys("Return")
    driver.answer_trials(lambda trial: trial.pair.contrast != "θ–s")
    while item := page.production.record_button.item:
        text = item.competitor_text if item.target.ipa == "θ" else item.text
        page.production.record_button.recording_finished.emit(speak(text).sound)
        driver.wait_until(lambda item=item: page.production.record_button.item is not item)
    results = [(result.lesson.id, result.can_perceive, result.can_produce) for result in page.results]
    assert results == [("th-s", False, False), ("l-r", True, True)]
    check_layout_and_accessible_names(page)
    driver.press_keys("Return")


def test_first_start_daily_practice_and_the_next_day(driver, monkeypatch):
    model_download.download_models("en-US")
    monkeypatch.setattr("glasshead.tutoring.placement.MAX_LESSON_COUNT", 2)
    complete_first_start(driver)
    complete_placement(driver)

    today = driver.wait_for_today()
    check_layout_and_accessible_names(today)
    assert [(activity.kind, activity.lesson.id) for activity in today.plan.activities] == [
        (ActivityKind.NEW_LESSON, "th-s")
    ]
    driver.press_keys("Space")
    session = driver.wait_for_lesson("th-s")
    item = session.current.item
    assert driver.say_text(item.competitor_text) == "error"
    driver.finish_lesson()
    today = driver.wait_for_today()
    assert (today.plan.activities, today.day_count.text()) == ((), "1")

    driver.day_offset = 1
    driver.open_window()
    today = driver.wait_for_today()
    assert (get_interface_language(), driver.store.current_profile().name) == ("ja", "Alpha")
    assert ([activity.kind for activity in today.plan.activities], today.plan.estimated_minutes) == (
        list(ActivityKind),
        10,
    )
    next_lesson = today.plan.next_lesson
    assert next_lesson.id not in ("th-s", "l-r")
    driver.press_keys("Space")
    driver.wait_for_page(DrillPage)
    driver.answer_trials(lambda trial: trial.pair.contrast == "θ–s")
    assert driver.page.drill.is_passed
    driver.press_keys("Return")
    session = driver.wait_for_lesson("review")
    assert session.current.item.text == item.text, "the missed word must come first"
    assert driver.say_text(item.text) == "correct"
    driver.finish_lesson()
    driver.wait_for_lesson(next_lesson.id)
    driver.finish_lesson()

    today = driver.wait_for_today()
    assert (today.plan.activities, today.plan.completed_kinds) == ((), set(ActivityKind))
    assert today.day_count.text() == "2"
    assert Mastery.MASTERED not in dict(today.plan.mastery).values()
    assert [(attempt.text, attempt.right) for attempt in today.plan.comparison] == [
        (item.text, False),
        (item.text, True),
    ]
    driver.wait_until(today.comparison.buttons[0].isVisible)
    driver.click_button(today.comparison.buttons[0])
    assert today.comparison.player.is_playing
