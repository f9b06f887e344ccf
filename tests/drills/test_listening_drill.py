"""The listening drill and the placement check, without the main window."""

from dataclasses import replace

import pytest
from PyQt6.QtCore import Qt
from qt_helpers import TIMEOUT_MS, check_layout_and_accessible_names, press_keys, show_window

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.head import get_rest_pose
from glasshead.lessons import ReferenceRecording, find_lesson, lesson_from_text, load_courses
from glasshead.lessons.reference_audio import TEACHER_VOICE, encode_audio
from glasshead.progress import Store
from glasshead.tutoring.drill import Drill
from glasshead.tutoring.drill_stimuli import download_additional_voices, get_minimal_pairs, synthesize_pairs
from glasshead.tutoring.placement import Placement, select_placement_lessons
from glasshead.voice import speak, synthesize_silent_speech
from glasshead_app.windows.drills import DrillPage

Key = Qt.Key


def list_stored_attempts(store):
    sessions = store.list_sessions(store.current_profile())
    return [attempt for session in sessions for attempt in store.list_attempts(session)]


def test_a_drill_hides_the_answer_explains_an_error_and_repeats_its_pair(qtbot):
    store = Store()
    download_additional_voices("en-US")
    page = show_window(qtbot, DrillPage(store))
    page.start(store.current_profile(), lesson_from_text("fan / van"), "Continue")
    panel = page.identification
    qtbot.waitUntil(lambda: panel.trial is not None, timeout=TIMEOUT_MS)
    check_layout_and_accessible_names(page)
    assert (panel.speech_player.view.pose.values == get_rest_pose().values).all()
    press_keys(qtbot, page, Key.Key_Return, (Key.Key_2, Key.Key_1)[panel.trial.target_index])
    assert f"Not this time: it was “{panel.trial.item.text}”" in panel.message.text()
    assert all("lip" in card.description.text() for card in panel.cards)
    qtbot.waitUntil(lambda: "dashed" in panel.legend.text(), timeout=TIMEOUT_MS)
    press_keys(qtbot, page, Key.Key_Return)
    for _ in range(4):
        qtbot.waitUntil(lambda: panel.trial is not None, timeout=TIMEOUT_MS)
        press_keys(qtbot, page, (Key.Key_1, Key.Key_2)[panel.trial.target_index], Key.Key_Return)
    qtbot.waitUntil(panel.isHidden, timeout=TIMEOUT_MS)

    assert (page.score.text(), page.missed_pairs.text()) == ("4 of 5 right", "fan / van")
    qtbot.waitUntil(lambda: len(list_stored_attempts(store)) == 5, timeout=TIMEOUT_MS)
    attempts = list_stored_attempts(store)
    assert {(attempt.skill, attempt.contrast) for attempt in attempts} == {("hear", "f–v")}
    assert len({attempt.details["voice"] for attempt in attempts}) >= 2
    with qtbot.waitSignal(page.continue_requested):
        press_keys(qtbot, page, Key.Key_Return)


def test_the_teachers_voice_is_used_only_if_both_words_are_recorded():
    def add_recording(item):
        audio = encode_audio(Sound.create_silence(1, 16000))
        return replace(
            item, recording=ReferenceRecording(audio, synthesize_silent_speech(item.pronunciation).phones)
        )

    lesson = lesson_from_text("fan / van")
    fan, van = lesson.items
    for items, is_used in (
        ((add_recording(fan), add_recording(van)), True),
        ((add_recording(fan), van), False),
    ):
        (pair,) = get_minimal_pairs(replace(lesson, items=items))
        assert {speech.voice == TEACHER_VOICE for speech in next(synthesize_pairs(pair, 0))} == {is_used}


def test_a_voice_that_says_the_wrong_word_is_never_played(monkeypatch):
    shop = speak("shop")
    monkeypatch.setattr(
        "glasshead.tutoring.drill_stimuli.speak",
        lambda pronunciation, voice: replace(shop, pronunciation=pronunciation),
    )
    store = Store()
    assert Drill(store, store.current_profile(), lesson_from_text("sheep / shop")).get_next_trial() is None


def test_a_lesson_without_pairs_has_no_drill():
    with pytest.raises(GlassheadError, match="no pairs"):
        Drill(Store(), None, find_lesson("engwall-words"))


def test_the_placement_total_is_constant_despite_errors_and_rejected_pairs(monkeypatch):
    course, rejected_pairs = load_courses()["mandarin"], {}

    def reject_first_pair_of_each_lesson(pair, *_):
        if rejected_pairs.setdefault(pair.lesson.id, pair) != pair:
            yield tuple(synthesize_silent_speech(word.pronunciation) for word in pair.words)

    monkeypatch.setattr("glasshead.tutoring.drill.synthesize_pairs", reject_first_pair_of_each_lesson)
    placement, totals = Placement(Store(), None, course, seed=1), []
    while trial := placement.get_next_trial():
        assert trial.pair not in rejected_pairs.values()
        placement.submit_answer(trial, 1 - trial.target_index)
        totals.append(len(placement.answers) + placement.remaining_count)
    assert totals == [24] * 24


def test_every_first_language_course_has_eight_placement_lessons():
    for course in load_courses().values():
        assert len(select_placement_lessons(course)) == (8 if course.first_language else 0), course.id


def test_one_correct_word_of_a_pair_does_not_pass_a_contrast():
    store, course = Store(), replace(load_courses()["japanese"], lesson_ids=("s-sh",))
    placement, results = Placement(store, store.current_profile(), course), []
    while item := placement.next_production_item:
        placement.assess_recording(item, speak(item.pronunciation).sound)
        results.append(placement.get_results()[0].can_produce)
    assert results == [None, True]
