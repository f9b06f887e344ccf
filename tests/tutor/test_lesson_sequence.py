"""The teaching phase, returning items, parents' verdicts and study conditions."""

from unittest.mock import Mock

import pytest
from session_helpers import ITEMS, play_all_steps, start_session, submit_attempt

from glasshead.assessment import Cause, Verdict
from glasshead.lessons import Item, Lesson, adapt_lesson, load_courses
from glasshead.phones import PHONES
from glasshead.progress import Store
from glasshead.tutoring import (
    Control,
    LessonCondition,
    LessonPlan,
    LessonSession,
    Outcome,
    PlayReference,
    ProgressWriter,
    SessionState,
    ShowMovement,
    plan_lesson,
)
from glasshead.tutoring.presentation import (
    format_verdict,
    get_movement,
    get_subtitle,
    get_tone,
    select_view,
    summarize_lesson,
)
from glasshead.tutoring.resume_state import find_completed_texts
from glasshead.tutoring.teaching import MAX_TRIALS, REQUIRED_CORRECT_COUNT

PAIRS = (("thing", "sing"), ("thick", "sick"), ("think", "sink"), ("thumb", "sum"), ("thaw", "saw"))
THETA_ITEMS = tuple(Item(word, competitor_text=competitor) for word, competitor in PAIRS)
S_ITEMS = tuple(Item(competitor, competitor_text=word) for word, competitor in PAIRS)
LESSON = Lesson("th", "think / sink", THETA_ITEMS)


def run_lesson(session, select_heard):
    """Answer each attempt with the phone `select_heard(exercise)`, and return the text of each visit."""
    texts = []
    while play_all_steps(session) is not None and not session.is_finished:
        if not session.current.feedback_history:
            texts.append(session.current.item.text)
        submit_attempt(session, select_heard(session.current))
    return texts


def test_teaching_shows_the_contrast_inside_the_mouth_then_plays_a_hidden_word():
    session = start_session(LESSON, plan=plan_lesson(LESSON, has_teaching=True))
    assert select_view(session, "front") == "cutaway" and not session.can_record
    _, competitor, word, movement, _, stimulus = play_all_steps(session)
    assert (competitor.item.text, word.item.text) == ("sing", "thing") and word.speed < 1
    assert isinstance(movement, ShowMovement)
    assert (movement.sentence.movement.start, movement.sentence.movement.end) == (PHONES["s"], PHONES["θ"])
    assert stimulus.is_audio_only and session.state is SessionState.IDENTIFYING
    session.continue_teaching()
    assert session.step.item is stimulus.item and "ing" not in get_subtitle(session).text


@pytest.mark.parametrize(("is_correct", "trial_count"), [(True, REQUIRED_CORRECT_COUNT), (False, MAX_TRIALS)])
def test_ear_training_is_longer_after_errors_and_each_answer_is_logged(is_correct, trial_count):
    listener = Mock()
    session = start_session(LESSON, plan=plan_lesson(LESSON, has_teaching=True), listener=listener)
    while play_all_steps(session) and session.teaching:
        index = session.teaching.target_index
        session.submit_identification(index if is_correct else 1 - index)
        session.submit_identification(index)
    assert [call.args[1] for call in listener.on_identification.call_args_list] == [is_correct] * trial_count
    assert session.state is SessionState.AWAITING_ATTEMPT and session.current.item.text == "thing"


@pytest.mark.parametrize(
    "lesson",
    [
        Lesson("mixed", "", (ITEMS[0], Item("wine", competitor_text="vine"))),
        Lesson("list", "", (Item("cat"),)),
        Lesson("hidden", "", ITEMS, prompt="translation"),
    ],
)
def test_there_is_no_teaching_without_one_contrast_or_when_it_would_reveal_answers(lesson):
    assert plan_lesson(lesson, has_teaching=True).teaching_pairs == ()


def test_a_failed_word_returns_after_two_others_and_is_then_mastered():
    session = start_session(LESSON)
    texts = run_lesson(session, lambda e: "s" if e.item.text == "thing" and not e.attempts else None)
    assert texts == ["thing", "thick", "think", "thing", "thumb", "thaw"]
    summary = summarize_lesson(session)
    assert (summary.mastered_count, summary.hard_texts) == (5, ["thing"])


def test_a_pass_after_failures_is_not_mastery_and_the_summary_names_the_hardest_word_first():
    session, errors_per_visit = start_session(LESSON), {"thick": 1, "thumb": 2}
    run_lesson(session, lambda e: "s" if e.error_count < errors_per_visit.get(e.item.text, 0) else None)
    summary = summarize_lesson(session)
    assert (summary.mastered_count, summary.judged_count, summary.hard_texts) == (3, 5, ["thumb", "thick"])
    session.retry_hard_exercises()
    assert run_lesson(session, lambda _: None) == ["thick", "thumb"]


def test_resuming_does_not_count_a_pass_that_followed_errors():
    store = Store()
    writer = ProgressWriter(store, store.current_profile(), LESSON, pytest.fail)
    session = start_session(LESSON, listener=writer)
    for heard in ("s", None, None):
        submit_attempt(session, heard)
    writer.flush().result()
    assert find_completed_texts(store, store.current_profile(), LESSON) == {"thick"}


@pytest.mark.parametrize("has_reserve", [True, False])
def test_words_with_a_known_phone_give_way_to_words_with_the_weak_one(has_reserve):
    lesson = Lesson("th", "", (S_ITEMS[0], THETA_ITEMS[0], *S_ITEMS[1:]))
    session = start_session(lesson, plan=LessonPlan(reserve_items=THETA_ITEMS[1:] if has_reserve else ()))
    run_lesson(session, lambda e: "s" if e.item.text == "thing" and not e.attempts else None)
    expected = ["thick", "think", "thumb"] if has_reserve else ["sink", "sum", "saw"]
    assert [exercise.item.text for exercise in session.exercises] == ["sing", "thing", "sick", *expected]


def test_a_built_in_lesson_has_teaching_and_translated_reserve_words_and_a_childs_has_a_parent():
    lesson = adapt_lesson(load_courses()["mandarin"].lessons[0], language="zh", course_id="mandarin")
    plan = plan_lesson(lesson, has_teaching=True)
    assert plan.teaching_pairs and not plan.is_parent_judged
    assert plan.reserve_items[0].translation and not set(plan.reserve_items) & set(lesson.items)
    assert plan_lesson(LESSON, has_teaching=True).reserve_items == ()
    assert plan_lesson(load_courses()["s-sound"].lessons[0], has_teaching=True).is_parent_judged


def test_a_parent_decides_whatever_the_assessment_says_and_the_verdict_is_stored():
    store = Store()
    writer = ProgressWriter(store, None, LESSON, pytest.fail)
    session = start_session(LESSON, listener=writer)
    session.set_parent_judging(True)
    submit_attempt(session)
    assert session.state is SessionState.WAITING and get_tone(session) is None
    session.give_parent_verdict(is_correct=False)
    assert isinstance(play_all_steps(session)[-1], PlayReference) and session.current.item.text == "thing"
    assert submit_attempt(session, verdict=Verdict.UNUSABLE, cause=Cause.SILENCE).response.name == "unusable"
    submit_attempt(session, verdict=Verdict.UNUSABLE, cause=Cause.NOISE)
    session.give_parent_verdict(is_correct=True)
    assert session.exercises[0].outcome is Outcome.RETURNING
    writer.flush().result()
    assert [record.right for record in store.list_attempts(writer.session)] == [False, None, True]


def create_study_plan(**condition_fields):
    return LessonPlan(requires_mastery=False, condition=LessonCondition(**condition_fields))


def test_without_feedback_correct_and_incorrect_attempts_look_the_same():
    def observe_attempt(heard):
        session = start_session(plan=create_study_plan(has_feedback=False, attempts_per_item=2))
        assert submit_attempt(session, heard).judgement
        visible = get_subtitle(session), get_tone(session), get_movement(session), select_view(session, None)
        steps = [type(step) for step in play_all_steps(session)]
        submit_attempt(session, heard)
        return visible, steps, format_verdict(session, shows_ipa=True), session.exercises[0].outcome

    assert observe_attempt(None) == observe_attempt("f")


@pytest.mark.parametrize("heard", [None, "f"])
def test_a_fixed_number_of_usable_attempts_is_made_whatever_the_verdicts(heard):
    session = start_session(plan=create_study_plan(attempts_per_item=6))
    submit_attempt(session, verdict=Verdict.UNUSABLE, cause=Cause.SILENCE)
    run_lesson(session, lambda _: heard)
    assert [exercise.attempts for exercise in session.exercises] == [7, 6]


def test_a_timed_lesson_cycles_until_its_time_is_over():
    seconds = [0]
    lesson = Lesson("pair", "", ITEMS)
    session = LessonSession(lesson, Mock(), plan=create_study_plan(minutes=1), clock=lambda: seconds[0])
    session.start(include_instructions=False)

    def answer_after_ten_seconds(_):
        seconds[0] += 10

    assert run_lesson(session, answer_after_ten_seconds) == ["thing", "sing"] * 3


@pytest.mark.parametrize("view", [None, "front"])
def test_a_condition_without_the_tongue_never_shows_it(view):
    session = start_session(plan=create_study_plan(view=view))
    submit_attempt(session, "s")
    assert get_movement(session) is None and select_view(session, "cutaway") == "front"
    assert not session.is_control_enabled(Control.DIFFERENCE)
