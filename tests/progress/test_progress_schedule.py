from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.progress import DailyCount, compute_review_states, get_due_reviews
from glasshead.tutoring.review import build_review_lesson

START = date(2026, 3, 1)


def create_counts(*results, contrast="θ–s", skill="say", language="en-US"):
    return [
        DailyCount(contrast, skill, START + timedelta(day), correct_count, total_count, language)
        for day, correct_count, total_count in results
    ]


@pytest.mark.parametrize(
    ("results", "due"),
    [
        pytest.param([(0, 1, 4)], 1, id="a failed contrast is due the next day"),
        pytest.param([(0, 4, 4)], 8, id="a contrast that never failed starts index 8 days"),
        pytest.param([(0, 1, 4), (1, 4, 4), (3, 4, 5), (7, 4, 4)], 15, id="state pass doubles the interval"),
        pytest.param([(0, 1, 4), (1, 4, 4), (2, 4, 4)], 3, id="a pass before the due date changes nothing"),
        pytest.param([(0, 4, 4), (8, 4, 4), (9, 1, 4)], 10, id="a failed day resets the interval"),
        pytest.param([(0, 1, 4), (1, 1, 1)], 1, id="one correct answer is not a pass"),
    ],
)
def test_due_date_follows_the_leitner_boxes(results, due):
    assert compute_review_states(create_counts(*results))[0].due == START + timedelta(due)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)).filter(any), min_size=1, max_size=30))
def test_a_review_is_due_within_64_days(results):
    counts = create_counts(
        *(
            (7 * index, correct_count, correct_count + error_count)
            for index, (correct_count, error_count) in enumerate(results)
        )
    )
    (state,) = compute_review_states(counts)
    assert START < state.due <= counts[-1].day + timedelta(64)
    assert 0 <= state.accuracy <= 1


def test_perception_and_production_are_scheduled_separately():
    counts = (
        create_counts((0, 0, 4))
        + create_counts((1, 9, 9), skill="hear")
        + create_counts((0, 0, 0), contrast="l–ɹ")
    )
    assert [
        (state.contrast, state.skill)
        for state in get_due_reviews(compute_review_states(counts), START + timedelta(2))
    ] == [("θ–s", "say")]


@pytest.mark.parametrize(
    ("results", "is_mastered"),
    [
        pytest.param([(0, 4, 4)], False, id="one passed day"),
        pytest.param([(0, 4, 4), (1, 4, 4)], True, id="two passed days"),
        pytest.param([(0, 1, 5), (1, 1, 5)], False, id="one pass after four failures"),
        pytest.param([(0, 1, 4), (1, 4, 4), (2, 4, 4)], False, id="the second pass is before its due date"),
        pytest.param([(0, 1, 4), (1, 4, 4), (3, 4, 4)], True, id="two passed reviews"),
        pytest.param([(0, 4, 4), (1, 4, 4), (2, 1, 4)], False, id="a later failure"),
    ],
)
def test_mastery_needs_two_passed_days_since_the_last_failure(results, is_mastered):
    assert compute_review_states(create_counts(*results))[0].is_mastered == is_mastered


def test_a_review_takes_whole_pairs_of_the_weakest_contrasts_in_one_language():
    counts = (
        create_counts((0, 2, 4))
        + create_counts((0, 0, 4), contrast="l–ɹ")
        + create_counts((0, 1, 4), contrast="b–v", language="sv-SE")
    )
    due = get_due_reviews(compute_review_states(counts), START + timedelta(1))
    lesson = build_review_lesson(due, seed=1)
    assert (lesson.contrasts, len(lesson.items)) == (["l–ɹ", "θ–s"], 8)
    assert [item.competitor_text for item in lesson.items[::2]] == [item.text for item in lesson.items[1::2]]
    swedish = build_review_lesson(due[1:], seed=1)
    assert (swedish.contrasts, swedish.feedback_language) == (["b–v"], "fr-FR")
    assert swedish.find_custom_feedback(swedish.items[0], "correction")
