from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import Qt

from glasshead.assessment import (
    JudgedPhone,
    JudgedWord,
    Judgement,
    PhoneError,
    PhoneErrorKind,
    Verdict,
    WordStatus,
)
from glasshead.assessment.prosody import get_word_boundaries
from glasshead.lessons import Item, Lesson
from glasshead.tutoring import ReplayAttempt
from glasshead.voice import speak

pytestmark = pytest.mark.usefixtures("downloaded")


def build_judgement(speech, wrong_word_index, score):
    """Return a judgement of `speech` in which the first phone of one word is wrong."""
    text, boundaries = speech.pronunciation, get_word_boundaries(speech.pronunciation)
    phones = [JudgedPhone(timed.phone, timed.start, timed.end, 0.9, timed.phone) for timed in speech.phones]
    index = boundaries[wrong_word_index]
    phones[index] = replace(phones[index], score=0.1, is_unclear=True)
    words = [
        JudgedWord(word.text, phones[start].start, phones[end - 1].end, 0.9, WordStatus.CORRECT)
        for word, start, end in zip(text.words, boundaries, boundaries[1:], strict=False)
    ]
    words[wrong_word_index] = replace(words[wrong_word_index], score=0.3, status=WordStatus.ERROR)
    error = PhoneError(PhoneErrorKind.UNCLEAR, index, text.phones[index], None)
    return Judgement(
        Verdict.ERROR, text, phones=tuple(phones), phone_errors=(error,), words=tuple(words), score=score
    )


def submit_judged_attempt(driver, wrong_word_index, score):
    speech = speak(driver.session.current.item.pronunciation)
    attempt = driver.session.submit_recording(speech.sound)
    driver.session.set_judgement(attempt, build_judgement(speech, wrong_word_index, score))


def test_an_attempt_marks_the_words_and_a_word_can_be_compared_and_practised(create_driver, qtbot):
    driver = create_driver(Lesson("one", "One sentence", (Item("We use three cups."),)))
    view = driver.window.sentence_panel
    submit_judged_attempt(driver, 2, 0.5)
    submit_judged_attempt(driver, 1, 0.7)
    assert [button.status for button in view.words.buttons] == ["correct", "error", "correct", "correct"]
    assert (view.score.text(), view.best_score.text()) == ("Score: 70", "Previous best: 50")
    driver.wait_until(lambda: view.plot.learner)
    np.testing.assert_allclose(view.plot.learner.semitones, view.plot.reference.semitones)

    qtbot.mouseClick(view.words.buttons[1], Qt.MouseButton.LeftButton)
    assert isinstance(driver.session.step, ReplayAttempt) and "“u” /j/" in view.details.text()
    sentence = driver.session.current
    qtbot.mouseClick(view.practice_button, Qt.MouseButton.LeftButton)
    assert driver.session.current.item.pronunciation.ipa == "juːz" and not view.isVisible()
    assert driver.session.find_next_exercise() is sentence
    assert [attempt.details["total"] for attempt in driver.load_stored_attempts()] == [0.5, 0.7]


def test_one_click_changes_an_uncertain_reading(create_driver, qtbot):
    driver = create_driver(Lesson("one", "One sentence", (Item("I read a book."),)))
    view = driver.window.sentence_panel
    assert view.words.buttons[1].word.is_uncertain
    qtbot.mouseClick(view.words.buttons[1], Qt.MouseButton.LeftButton)
    qtbot.mouseClick(view.alternative_button, Qt.MouseButton.LeftButton)
    pronunciation = driver.session.step.item.pronunciation
    assert pronunciation.ipa == "aɪ ɹɛd ə bʊk" and pronunciation.words[2].variants


def test_the_word_card_shows_the_stress_and_changes_the_reading(create_driver, qtbot):
    card = create_driver(Lesson("one", "One word", (Item("record"),))).window.card
    assert (card.syllables.text(), card.alternative.text()) == ("REC·ord", "re·CORD")
    qtbot.mouseClick(card.alternative, Qt.MouseButton.LeftButton)
    assert (card.syllables.text(), card.alternative.text()) == ("re·CORD", "REC·ord")
