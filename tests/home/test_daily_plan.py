import time
from dataclasses import replace

import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.lessons import Item, Lesson, find_lesson
from glasshead.progress import Store
from glasshead.tutoring.daily_plan import ActivityKind, Mastery, build_daily_plan
from glasshead.tutoring.learner import load_learner, personalize_lesson, save_learner

RECORDING = Sound(np.full(1600, 0.25, np.float32), 16000)


@pytest.fixture
def learner():
    return save_learner(
        Store(), None, name="Alpha", first_language="mandarin", course_id="mandarin", language="zh"
    )


def add_attempts(learner, lesson, verdicts, *, days_ago, is_finished=False):
    store = Store(clock=lambda: time.time() - 86400 * days_ago)
    session = store.start_session(learner.profile, lesson)
    for verdict in verdicts:
        store.add_attempt(session, lesson.items[0], verdict, take=RECORDING)
    if is_finished:
        store.log_choice(session, "tutor", "finished")


def test_a_learner_is_new_until_set_up_or_used_and_preferences_are_deleted_with_them(learner):
    store = Store()
    assert load_learner(store) == learner
    assert (learner.course.id, learner.language, learner.is_new) == ("mandarin", "zh", False)
    other = store.add_profile("Other")
    assert load_learner(store, other).is_new
    store.start_session(other, find_lesson("l-r"))
    assert not load_learner(store, other).is_new
    store.delete_profile(learner.profile)
    assert store.get_preferences(learner.profile) == {}


def test_new_lessons_are_failed_contrasts_then_untested_ones(learner):
    first, second, third, *_ = learner.course.lessons
    assert build_daily_plan(Store(), learner).next_lesson == first
    add_attempts(learner, first, ["correct"] * 2, days_ago=1)
    add_attempts(learner, third, ["error"], days_ago=1)
    assert build_daily_plan(Store(), learner).next_lesson == third
    add_attempts(learner, third, ["error"], days_ago=1, is_finished=True)
    assert build_daily_plan(Store(), learner).next_lesson == second


@pytest.mark.parametrize(
    ("verdicts", "days_ago", "is_due"),
    [
        (["error"] * 4 + ["correct"], 1, True),
        (["error", "correct"], 1, False),
        (["error"], 0, False),
        (["unsure"], 1, False),
    ],
)
def test_a_missed_word_from_outside_any_lesson_returns_on_a_later_day(learner, verdicts, days_ago, is_due):
    item = Item("read", phones="ɹɛd")
    add_attempts(learner, Lesson("typed", "Typed", (item,)), verdicts, days_ago=days_ago)
    review = build_daily_plan(Store(), learner).find_activity(ActivityKind.SPEAKING_REVIEW)
    assert (review is not None) == is_due
    assert not review or [item.pronunciation.ipa for item in review.lesson.items] == [item.pronunciation.ipa]


def test_a_lesson_is_mastered_after_two_passed_days(learner):
    lesson, levels = learner.course.lessons[0], []
    for days_ago in (9, 1):
        levels.append(build_daily_plan(Store(), learner).mastery[0][1])
        add_attempts(learner, lesson, ["correct"] * 2, days_ago=days_ago)
    plan = build_daily_plan(Store(), learner)
    assert [*levels, plan.mastery[0][1]] == [Mastery.NEW, Mastery.PRACTISING, Mastery.MASTERED]
    assert len(plan.practice_days) == 2


def test_a_lesson_is_weighted_to_the_phone_that_the_learner_failed(learner):
    lesson = find_lesson("th-s")

    def count_words_with_s():
        items = personalize_lesson(Store(), learner.profile, lesson, "zh").items
        return sum(item.target.ipa == "s" and " " not in item.text for item in items)

    assert count_words_with_s() == 2
    add_attempts(learner, replace(lesson, items=lesson.items[1:]), ["error"], days_ago=0)
    assert count_words_with_s() == 6
