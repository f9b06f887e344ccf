"""What the head shows of the learner's own attempt."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from glasshead.audio import Sound
from glasshead.head.measurements import Measurements
from glasshead.lessons import Item, Lesson, judge_item
from glasshead.phones import PHONES
from glasshead.tutoring import LessonSession, Mode, Movement
from glasshead.tutoring.attempt_animation import animate_attempt
from glasshead.tutoring.step_speech import StepSynthesizer
from glasshead.voice import speak

LESSON = Lesson("one", "One word", (Item("night", competitor_text="might"),))


def submit_attempt(sound, mode=Mode.AUTOMATIC):
    session = LessonSession(LESSON, Mock(), mode)
    attempt = session.submit_recording(sound.pad(1.5, 1))
    session.set_judgement(attempt, judge_item(LESSON, attempt.item, attempt.sound))
    return session, attempt


def measure_first_phone(attempt):
    middle = attempt.judgement.phones[0].timed.middle - attempt.find_speech_span()[0]
    return Measurements(animate_attempt(attempt).at(middle))


def test_the_head_shows_the_produced_phone_in_sync_with_the_replay():
    correct, incorrect = (submit_attempt(speak(word).sound)[1] for word in ("night", "might"))
    assert measure_first_phone(correct).tip_gap <= 0.5 and measure_first_phone(correct).lip_gap > 3
    assert measure_first_phone(incorrect).lip_gap <= 1 and measure_first_phone(incorrect).tip_gap > 3
    assert animate_attempt(incorrect).duration == pytest.approx(
        incorrect.get_playback_audio().duration, abs=0.02
    )


def test_the_automatic_verdict_is_not_shown_before_or_against_the_wizards():
    session, attempt = submit_attempt(speak("might").sound, Mode.WIZARD)
    assert animate_attempt(attempt) is None
    session.give_feedback(session.feedback_options.build_feedback("accept"), "wizard")
    assert animate_attempt(attempt).phones == ()


def test_a_silent_recording_has_no_animation():
    assert animate_attempt(submit_attempt(Sound.create_silence(1, 16000))[1]) is None


def test_the_overlay_of_a_closer_attempt_is_closer():
    movement = Movement(PHONES["æ"], PHONES["iː"])
    far, near = (
        StepSynthesizer(LESSON).build_demonstration(replace(movement, estimated=fraction))
        for fraction in (1, 0.6)
    )
    assert near.start.tongue - near.end.tongue == pytest.approx(0.6 * (far.start.tongue - far.end.tongue))
