"""Likelihoods, edits and alignment on planted outputs, with no model."""

from dataclasses import replace
from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.assessment import CLASSES, SILENCE, AcousticOutput, get_class_index
from glasshead.assessment.alignment import compute_frame_spans
from glasshead.assessment.edit_search import DELETION, Edit, search_edits
from glasshead.assessment.evidence import list_contrast_edits
from glasshead.assessment.likelihood import compute_log_likelihood, score_edits
from glasshead.assessment.phone_classes import VOWEL_COUNT, parse_classes
from glasshead.assessment.pronunciation_graph import (
    Slot,
    align_phones,
    build_contrasting_slots,
    build_slots,
    find_differences,
)
from glasshead.phones import PHONES
from glasshead.text import pronounce

phone_sequences = st.lists(st.sampled_from(CLASSES[10:20]), min_size=1, max_size=7)


def create_log_probs(columns):
    table = np.full((len(columns), SILENCE + 1), 1e-6)
    table[np.arange(len(columns)), columns] = 1
    return np.log(table)


def create_ctc_output(text):
    return create_log_probs(
        [c for phone in pronounce(text).phones for c in (SILENCE, get_class_index(phone), SILENCE)]
    )


def create_output(log_posteriors):
    return AcousticOutput(0, np.empty(0), np.empty(0), log_posteriors, np.empty(0), None)


def find_edits(recognized, text, language="en-US"):
    edits = search_edits(
        [create_ctc_output(recognized)], build_slots(pronounce(text, language)), VOWEL_COUNT
    ).edits
    return sorted(
        (e.index, e.is_insertion, "" if e.column == DELETION else CLASSES[e.column].ipa) for e in edits
    )


@given(st.integers(0, 1000), st.lists(st.booleans(), min_size=3, max_size=3))
def test_likelihood_is_the_sum_over_every_path(seed, optional):
    used = [0, 1, 2, SILENCE]
    ctc_output = np.full((8, SILENCE + 1), 1e-30)
    ctc_output[:, used] = np.random.default_rng(seed).dirichlet(np.ones(4), 8)
    ctc_output[5:] = np.eye(SILENCE + 1)[SILENCE] + 1e-30
    allowed = {
        tuple(k for k in range(3) if kept[k]) for kept in product(*([1, 0] if o else [1] for o in optional))
    }
    total = sum(
        ctc_output[range(5), path].prod()
        for path in product(used, repeat=5)
        if tuple(k for k, _ in groupby(path) if k != SILENCE) in allowed
    )
    slots = [Slot({k}, optional[k], k) for k in range(3)]
    assert compute_log_likelihood(np.log(ctc_output), slots) == pytest.approx(np.log(total), abs=1e-4)


@given(st.integers(0, 1000), st.integers(0, 2))
def test_edit_scores_match_the_likelihood_of_each_edited_sequence(seed, index):
    ctc_output = np.log(np.random.default_rng(seed).dirichlet([0.3] * SILENCE + [20], 12))
    slots = [Slot({k}, index=k) for k in range(3)]
    scores, total = score_edits(ctc_output, slots), compute_log_likelihood(ctc_output, slots)
    substituted = compute_log_likelihood(ctc_output, [*slots[:index], Slot({9}), *slots[index + 1 :]])
    added = compute_log_likelihood(ctc_output, [*slots[:index], Slot({9}), *slots[index:]])
    assert scores.substitutions[index, 9] == pytest.approx(substituted - total, abs=0.01)
    assert scores.insertions[index, 9] == pytest.approx(added - total, abs=0.01)


@given(phone_sequences, phone_sequences)
def test_pairing_uses_every_phone_once_in_order(first, second):
    pairs = align_phones(first, second)
    assert [i for i, _ in pairs if i is not None] == list(range(len(first)))
    assert [j for _, j in pairs if j is not None] == list(range(len(second)))
    assert bool(find_differences(first, second)) == (first != second)


@pytest.mark.parametrize(
    ("recognized", "text", "expected"),
    [
        ("sink", "think", [(0, False, "s")]),
        ("bug", "bugs", [(3, False, "")]),
        ("/ɛstɑp/", "stop", [(0, True, "ɛ")]),
        ("/dɛskuː/", "desk", [(4, True, "uː")]),
        ("/sətɑp/", "stop", [(1, True, "ʌ")]),
        ("/sɪŋks/", "thinks", [(0, False, "s")]),
        ("/ziːs ɪz laɪt/", "this is right", [(0, False, "z"), (1, False, "iː"), (5, False, "l")]),
    ],
)
def test_only_the_wrong_phones_are_edited(recognized, text, expected):
    assert find_edits(recognized, text) == expected


@pytest.mark.parametrize(
    ("recognized", "text", "language"),
    [
        ("/aɪðɚ/", "either", "en-US"),
        ("/kɑ/", "car", "en-US"),
        ("/bɑθ/", "bath", "en-US"),
        ("/kɑt/", "caught", "en-US"),
        ("/wɑdɚ/", "water", "en-US"),
        ("/bʌtn/", "button", "en-US"),
        ("/bʌstɑp/", "bus stop", "en-US"),
        ("/kɑɹ/", "car", "en-GB"),
        ("/bɪɹ/", "beer", "en-GB"),
        ("/bæθ/", "bath", "en-GB"),
    ],
)
def test_native_forms_are_accepted(recognized, text, language):
    assert find_edits(recognized, text, language) == []


@pytest.mark.parametrize(
    ("text", "competitor"),
    [("cot", "caught"), ("latter", "ladder"), ("live", "/lɪv/"), ("car", "/kɑ/"), ("source", "sauce")],
)
def test_a_variant_never_accepts_the_competitor(text, competitor):
    for produced, other in ((text, competitor), (competitor, text)):
        slots, competitor_slots = build_contrasting_slots(pronounce(produced), pronounce(other))
        assert (
            compute_log_likelihood(create_ctc_output(produced), slots)
            > compute_log_likelihood(create_ctc_output(produced), competitor_slots) + 5
        )


def test_the_contrast_locates_a_phone_that_only_the_competitor_has():
    edits = list_contrast_edits(pronounce("pay").phones, pronounce("play").phones)
    assert edits == [Edit(1, True, *parse_classes("l"))]


@given(st.lists(st.integers(3, 20), min_size=4, max_size=4), st.integers(0, 30), st.booleans())
def test_alignment_recovers_planted_boundaries(lengths, pause, is_wrong):
    produced = pronounce("/siː tuː/" if is_wrong else "/ʃiː tuː/").phones
    columns = [
        SILENCE,
        *map(get_class_index, produced[:2]),
        SILENCE,
        *map(get_class_index, produced[2:]),
        SILENCE,
    ]
    counts = [7, *lengths[:2], pause, *lengths[2:], 4]
    output = create_output(create_log_probs(np.repeat(columns, counts)))
    edges = np.cumsum(counts)
    spans = compute_frame_spans(output, build_slots(pronounce("she too")), 10)
    assert spans.tolist() == [[edges[k], edges[k + 1]] for k in (0, 1, 3, 4)]


def test_a_text_too_long_for_the_recording_still_gets_ordered_times():
    output = create_output(create_log_probs([3] * 6))
    slots = build_slots(pronounce("a sentence of many more sounds than frames"))
    spans = compute_frame_spans(output, slots, 1)
    assert (np.diff(spans[:, 0]) >= 0).all() and spans.max() <= 6
    assert np.isfinite(
        compute_log_likelihood(create_ctc_output("a"), [replace(s, optional=False) for s in slots])
    )


def test_every_phone_of_the_inventory_has_a_class_of_its_kind():
    assert all(CLASSES[get_class_index(phone)].is_vowel == phone.is_vowel for phone in PHONES.values())
