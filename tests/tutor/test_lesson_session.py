"""The lesson state machine, with constructed judgements."""

from unittest.mock import Mock

import pytest
from fake_judgements import create_judgement
from hypothesis import given
from hypothesis import strategies as st
from session_helpers import ITEMS, RECORDING, play_all_steps, start_session, submit_attempt

from glasshead.advice import Change
from glasshead.advice.feedback_kinds import EFFECTS, get_verdict
from glasshead.assessment import Cause, PhoneError, PhoneErrorKind, Verdict
from glasshead.lessons import Item, Lesson, find_lesson
from glasshead.phones import PHONES
from glasshead.tutoring import (
    Control,
    FeedbackKind,
    LessonSession,
    Mode,
    Movement,
    Outcome,
    PlayReference,
    ReplayAttempt,
    SessionState,
    ShowMovement,
    SpeakSentence,
    create_typed_feedback,
    plan_lesson,
)
from glasshead.tutoring.presentation import (
    Tone,
    format_verdict,
    get_movement,
    get_primary_action,
    get_subtitle,
    get_tone,
    select_view,
)


def test_the_introduction_names_the_controls_and_then_the_reference_plays():
    session = LessonSession(Lesson("pair", "A pair", ITEMS), Mock())
    assert session.state is SessionState.READY
    session.start(include_instructions=True)
    *sentences, reference = play_all_steps(session)
    assert {"record", "buttons"} <= {step.sentence.control for step in sentences}
    assert reference.item.text == "thing"
    assert session.state is SessionState.AWAITING_ATTEMPT


def test_a_correct_word_is_praised_and_the_lesson_goes_on_to_its_end():
    session = start_session()
    first = submit_attempt(session).response
    assert session.exercises[0].outcome is Outcome.CORRECT
    assert play_all_steps(session)[-1].item.text == "sing"
    assert submit_attempt(session).response.text != first.text
    play_all_steps(session)
    assert session.state is SessionState.FINISHED


def test_a_wrong_phone_is_highlighted_demonstrated_and_followed_by_the_reference():
    session = start_session()
    assert select_view(session, None) == "front"
    feedback = submit_attempt(session, "s").response
    assert (feedback.name, feedback.highlight.index, feedback.highlight.heard) == (
        "tip-forward",
        0,
        PHONES["s"],
    )
    assert get_movement(session) == Movement(PHONES["s"], PHONES["θ"], 1, Change.TIP_FORWARD)
    assert [type(step) for step in play_all_steps(session)] == [SpeakSentence, PlayReference]
    assert select_view(session, None) == "cutaway" and session.current.item.text == "thing"


def test_help_varies_and_grows_until_a_stuck_learner_is_moved_on():
    session = start_session()
    answers = [submit_attempt(session, "s").response for _ in range(5)]
    assert [a.name for a in answers] == ["tip-forward", "tip-forward", "spelling", "feel", "move-on"]
    assert [bool(answer.hint) for answer in answers] == [False, False, True, True, False]
    assert not answers[2].sentences[0].is_spoken and answers[2].reference_speed < 1
    play_all_steps(session)
    assert session.exercises[0].outcome is Outcome.RETURNING and session.current.item.text == "sing"
    submit_attempt(session)
    assert [submit_attempt(session, "s").response.name for _ in range(3)][-1] == "move-on"
    play_all_steps(session)
    assert session.is_finished and session.exercises[0].outcome is Outcome.SKIPPED
    session.retry_hard_exercises()
    assert [exercise.outcome for exercise in session.exercises] == [Outcome.OPEN, Outcome.CORRECT]


def test_a_spelling_that_the_lesson_does_not_explain_is_contrasted_with_the_competitors():
    session = start_session(Lesson("pair", "A pair", (Item("knight", competitor_text="might"),)))
    (sentence,) = session.feedback_options.build_feedback("spelling").sentences
    assert "“kn” in “knight”" in sentence.text and "“m” in “might”" in sentence.text
    assert "K N" in sentence.tts_text


def test_a_new_error_gets_its_own_correction_however_late_it_comes():
    session = start_session()
    for heard in "ss":
        submit_attempt(session, heard)
    (sentence,) = submit_attempt(session, "f").response.sentences
    assert sentence.is_spoken and sentence.movement.start == PHONES["f"]


def test_unusable_recordings_are_not_counted_as_errors():
    session = start_session()
    for _ in range(8):
        assert (
            submit_attempt(session, verdict=Verdict.UNUSABLE, cause=Cause.SILENCE).response.name == "unusable"
        )
    assert session.current.error_count == 0 and session.current.outcome is Outcome.OPEN


def test_swedish_is_neither_passed_nor_failed_without_a_wizard_and_is_tutored_in_french():
    session = start_session(find_lesson("engwall-words"))
    unsure = {"verdict": Verdict.UNSURE, "cause": Cause.NOT_VALIDATED}
    assert "Je ne peux pas juger" in submit_attempt(session, **unsure).response.text
    assert [type(step) for step in play_all_steps(session)] == [SpeakSentence, ReplayAttempt, PlayReference]
    assert "langue" in submit_attempt(session, **unsure).response.text
    submit_attempt(session, **unsure)
    assert session.exercises[0].outcome is Outcome.PRACTISED


def test_the_lessons_own_correction_for_the_error_that_was_heard_comes_first():
    session = start_session(find_lesson("engwall-words"))
    feedback = submit_attempt(session, "ʁ").response
    assert (
        feedback.text
        == session.lesson.find_custom_feedback(session.current.item, "correction", PHONES["ʁ"])[0].text
    )


@pytest.mark.parametrize(("prompt", "is_hidden"), [("read", False), ("translation", True)])
def test_other_prompts_do_not_play_the_reference_until_asked(prompt, is_hidden):
    session = start_session(prompt=prompt)
    assert session.state is SessionState.AWAITING_ATTEMPT and session.current.is_hidden == is_hidden
    session.activate_control(Control.REPEAT)
    assert not session.current.is_hidden


def test_each_of_arturs_four_controls_plays_its_step():
    session = start_session()
    assert not session.is_control_enabled(Control.LISTEN)
    submit_attempt(session, "f")
    steps = {}
    for button in ("repeat", "slow", "listen", "difference"):
        session.activate_control(Control(button))
        (steps[button],) = play_all_steps(session)
    assert (steps["repeat"].speed, steps["slow"].speed) == (1, 0.5)
    assert steps["listen"].attempt is session.last_attempt
    assert isinstance(steps["difference"], ShowMovement)
    assert steps["difference"].sentence.movement == session.feedback.movement
    assert "/" not in steps["difference"].sentence.text


def test_a_recording_is_replayed_without_its_silence_and_loud_enough():
    replayed = start_session().submit_recording(RECORDING.pad(3, 1)).get_playback_audio()
    assert RECORDING.duration < replayed.duration < RECORDING.duration + 0.7
    assert replayed.samples.max() == pytest.approx(0.8)


def test_a_learner_who_stays_to_listen_after_praise_is_offered_the_next_word():
    session = start_session()
    submit_attempt(session)
    session.activate_control(Control.LISTEN)
    play_all_steps(session)
    assert session.current.item.text == "thing" and session.can_advance
    session.advance()
    assert session.current.item.text == "sing" and not session.can_advance


def test_typed_text_stays_until_the_learner_leaves_it():
    session = start_session()
    session.practise_item(Item("hello"))
    submit_attempt(session)
    play_all_steps(session)
    assert session.current.item.text == "hello"
    session.skip(1)
    assert session.current.item.text == "thing"


def test_a_verdict_that_comes_after_the_word_was_left_is_not_spoken():
    session = start_session()
    attempt = session.submit_recording(RECORDING)
    session.skip(1)
    session.set_judgement(attempt, create_judgement(attempt.item, "s"))
    assert session.feedback is None and attempt.suggestion.name == "tip-forward"


@pytest.mark.parametrize("mode", [Mode.CONFIRM, Mode.WIZARD])
def test_with_a_wizard_nothing_of_the_automatic_verdict_reaches_the_learner(mode):
    session = start_session(mode=mode)
    submit_attempt(session, "f")
    assert (session.state, session.feedback, get_movement(session)) == (SessionState.WAITING, None, None)
    session.give_feedback(session.feedback_options.build_feedback("encourage"), "wizard")
    assert session.feedback_options.find_difference_movement(session.feedback).start == PHONES["s"]


def test_the_tutor_answers_what_a_departing_wizard_left():
    session = start_session(mode=Mode.WIZARD)
    attempt = submit_attempt(session)
    session.set_mode(Mode.AUTOMATIC)
    assert attempt.response.name == "accept"


def test_a_cancelled_wizard_accept_is_undone():
    session = start_session(mode=Mode.WIZARD)
    attempt = submit_attempt(session, "s")
    session.give_feedback(session.feedback_options.build_feedback("accept"), "wizard")
    session.cancel_feedback()
    assert session.pending is attempt and session.step is None
    assert session.current.outcome is Outcome.OPEN and session.current.item.text == "thing"


def test_wizard_feedback_sent_during_a_recording_waits_for_its_end():
    session = start_session(mode=Mode.WIZARD)
    session.begin_recording()
    session.give_feedback(session.feedback_options.build_feedback("accept"), "wizard")
    assert session.state is SessionState.RECORDING
    assert session.submit_recording(RECORDING).response.name == "accept"


@pytest.mark.parametrize("lesson", ["wang-pairs", "engwall-words"])
def test_the_wizard_has_every_direction_for_every_word(lesson):
    session = start_session(find_lesson(lesson))
    for exercise in session.exercises:
        session.select_exercise(exercise)
        corrections = [session.feedback_options.build_feedback(change) for change in Change]
        assert all(
            correction.text and correction.movement.start != correction.movement.end
            for correction in corrections
        )


def test_a_correction_is_one_short_line_that_stays_visible_and_its_explanation_is_a_control():
    session = start_session()
    submit_attempt(session, "s")
    subtitle = get_subtitle(session)
    assert subtitle.emphasis == "sing" and len(subtitle.text.split()) <= 8
    play_all_steps(session)
    assert get_subtitle(session) == subtitle and get_tone(session) is Tone.ERROR
    assert "/" not in format_verdict(session, shows_ipa=False)
    session.activate_control(Control.EXPLAIN)
    assert len(" ".join(step.sentence.text for step in play_all_steps(session))) > 2 * len(subtitle.text)


def test_an_accent_gets_advice_and_still_passes():
    session = start_session()
    accent = PhoneError(PhoneErrorKind.SUBSTITUTED, 1, PHONES["ɪ"], PHONES["iː"])
    feedback = submit_attempt(session, accents=(accent,)).response
    assert feedback.name is FeedbackKind.ACCEPT and session.exercises[0].outcome is Outcome.CORRECT
    assert feedback.highlight.index == 1 and feedback.movement.end == PHONES["ɪ"]
    assert "Understood" in format_verdict(session, shows_ipa=True)


def test_a_stress_error_is_followed_by_a_reference_with_a_beat_on_the_stressed_vowel():
    session = start_session(Lesson("one", "", (Item("hotel"),)))
    error = PhoneError(PhoneErrorKind.STRESS, 3, session.current.item.pronunciation.phones[3], None)
    submit_attempt(session, verdict=Verdict.ERROR, phone_errors=(error,))
    assert play_all_steps(session)[-1].beats == (3,)


def test_an_unsure_verdict_highlights_the_phone_without_counting_an_error():
    session = start_session()
    feedback = submit_attempt(session, verdict=Verdict.UNSURE, uncertain_phone_index=2).response
    assert feedback.highlight.index == 2 and get_tone(session) is Tone.UNSURE
    assert session.current.error_count == 0


def test_compare_plays_the_recording_then_the_reference_even_after_a_pass_has_advanced():
    session = start_session()
    attempt = submit_attempt(session)
    play_all_steps(session)
    assert session.current.item.text == "sing"
    session.activate_control(Control.COMPARE)
    replay, reference = play_all_steps(session)
    assert replay.attempt is attempt and reference.item.text == session.current.item.text == "thing"
    session.advance()
    assert session.current.item.text == "sing"


def test_a_word_selected_from_a_sentence_returns_to_the_sentence():
    session = start_session(Lesson("one", "", (Item("sing a thing"), *ITEMS)))
    session.practise_word(Item("thing"))
    submit_attempt(session)
    assert play_all_steps(session)[-1].item.text == "sing a thing"


@pytest.mark.parametrize("is_hands_free", [False, True])
def test_a_passed_sentence_stays_on_display_unless_hands_free(is_hands_free):
    session = start_session(Lesson("one", "", (Item("sing a thing"), *ITEMS)))
    session.is_hands_free = is_hands_free
    submit_attempt(session)
    play_all_steps(session)
    assert (session.current is session.exercises[0]) == session.can_advance != is_hands_free


def test_every_feedback_kind_has_an_effect_and_an_unknown_name_has_no_verdict():
    assert set(EFFECTS) == {*FeedbackKind, *Change}
    assert [get_verdict(name) for name in ("accept", "tip-up", "own-9", "misspelt")] == [
        True,
        False,
        False,
        None,
    ]
    assert start_session().feedback_options.build_feedback("misspelt") is None


ACTIONS = [
    lambda s: s.start(include_instructions=True),
    lambda s: s.step and s.complete_step(s.step),
    play_all_steps,
    LessonSession.begin_recording,
    LessonSession.cancel_recording,
    lambda s: s.is_finished or s.submit_recording(RECORDING),
    *(
        lambda s, heard=heard: [
            s.set_judgement(a, create_judgement(a.item, heard))
            for a in list(s.recent)
            if a.suggestion is None
        ]
        for heard in (None, "f")
    ),
    *(lambda s, button=button: s.activate_control(button) for button in Control),
    *(
        lambda s, name=name: s.give_feedback(s.feedback_options.build_feedback(name), "wizard")
        for name in ("accept", "next", "move-on", "lips-round")
    ),
    *(lambda s, mode=mode: s.set_mode(mode) for mode in Mode),
    lambda s: s.give_feedback(create_typed_feedback("Hello"), "wizard"),
    lambda s: s.skip(1),
    lambda s: s.practise_item(Item("a cat")),
    lambda s: s.override_item(Item("thing", phones="θɪ")),
    lambda s: s.is_finished and s.retry_hard_exercises(),
    lambda s: s.can_advance and s.advance(),
    LessonSession.cancel_feedback,
    LessonSession.continue_teaching,
    lambda s: s.submit_identification(0),
    lambda s: s.practise_word(Item("thing")),
    lambda s: s.set_parent_judging(not s.is_parent_judging),
    lambda s: s.give_parent_verdict(is_correct=False),
    LessonSession.stop_playback,
]


@given(st.lists(st.sampled_from(ACTIONS), min_size=30, max_size=120))
def test_no_order_of_actions_breaks_the_lesson_or_keeps_it_from_ending(actions):
    session = start_session(plan=plan_lesson(Lesson("pair", "A pair", ITEMS), has_teaching=True))
    for action in actions:
        action(session)
        assert get_subtitle(session).text and get_primary_action(session, has_microphone=True)
        assert session.pending is None or session.pending.exercise is session.current
        assert session.queued_feedback is None or session.state is SessionState.RECORDING
    session.cancel_recording()
    session.set_parent_judging(False)
    session.set_mode(Mode.AUTOMATIC)
    for exercise in session.exercises:
        session.select_exercise(exercise)
        submit_attempt(session)
    play_all_steps(session)
    assert session.state is SessionState.FINISHED
