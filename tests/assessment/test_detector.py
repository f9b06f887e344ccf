import io
from dataclasses import replace

import numpy as np
import pytest

from glasshead.assessment import Cause, Detector, Example, Verdict, judge, train_detector
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.phones import PHONES
from glasshead.text import pronounce

L, R = PHONES["l"], PHONES["ɹ"]


def pronounce_as_french(word):
    """Return an English word's phones under a language that has no validated contrast."""
    return replace(pronounce(word), language="fr-FR")


@pytest.fixture(scope="module")
def examples(synthesize):
    pairs = [("lock", "rock"), ("lead", "red"), ("low", "row"), ("lake", "rake")]
    return [
        Example(synthesize(w), pronounce_as_french(pair[0]), p)
        for pair in pairs
        for w, p in zip(pair, (L, R), strict=True)
    ]


@pytest.fixture(scope="module")
def detector(examples):
    return train_detector(L, examples)


def test_a_detector_makes_a_decision_on_a_new_word(synthesize, detector):
    assert (detector.target, detector.errors, detector.is_reliable) == (L, (R,), True)
    assert judge(synthesize("light"), pronounce_as_french("light")).cause == Cause.NOT_VALIDATED
    assert (
        judge(synthesize("light"), pronounce_as_french("light"), detectors=[detector]).verdict
        == Verdict.CORRECT
    )
    wrong = judge(
        synthesize("right"), pronounce_as_french("light"), pronounce_as_french("right"), detectors=[detector]
    )
    assert (wrong.verdict, wrong.closer_to, wrong.blamed.index) == (Verdict.ERROR, "against", 0)
    assert wrong.phones[0].heard == R


def test_a_detector_does_not_pass_another_word(synthesize, detector):
    for other in ("sheep", "bug", "lock"):
        assert (
            judge(synthesize(other), pronounce_as_french("light"), detectors=[detector]).verdict
            != Verdict.CORRECT
        )


def test_examples_that_do_not_differ_give_a_detector_that_stays_silent(synthesize, examples):
    uninformative = train_detector(
        L, [replace(e, produced_phone=p) for p, e in zip((L, R, R, L, R, L, L, R), examples, strict=True)]
    )
    assert uninformative.accuracy < 0.7
    assert (
        judge(synthesize("light"), pronounce_as_french("light"), detectors=[uninformative]).cause
        == Cause.NOT_VALIDATED
    )


def test_what_is_missing_from_the_examples_is_named(examples):
    with pytest.raises(GlassheadError, match="3 examples of /ɹ/; there are 2"):
        train_detector(L, examples[:5])
    with pytest.raises(GlassheadError, match="typical error"):
        train_detector(L, examples[::2])
    with pytest.raises(GlassheadError, match="Example 9"):
        train_detector(L, [*examples, replace(examples[0], sound=Sound.create_silence(1, 16_000))])
    with pytest.raises(GlassheadError, match="has no /l/"):
        train_detector(L, [*examples, replace(examples[0], text=pronounce_as_french("sheep"))])


def test_a_detector_survives_storage(detector):
    again = Detector.from_bytes(detector.to_bytes())
    assert (again.target, again.errors, again.accuracy) == (L, (R,), detector.accuracy)
    assert np.array_equal(again.weights, detector.weights)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"weights": np.zeros((3, 2))}, "corrupt"),
        ({"phones": np.array([{"l"}, {"ɹ"}])}, "corrupt"),
        ({"phones": ["l", "?"]}, "corrupt"),
    ],
)
def test_a_newer_or_corrupt_detector_is_rejected(detector, change, message):
    stored = io.BytesIO()
    np.savez(stored, **dict(np.load(io.BytesIO(detector.to_bytes()))) | change)
    with pytest.raises(GlassheadError, match=message):
        Detector.from_bytes(stored.getvalue())
    with pytest.raises(GlassheadError, match="corrupt"):
        Detector.from_bytes(detector.to_bytes()[:-30])


def test_four_real_examples_of_each_phone_carry_over_to_other_speakers(read_corpus_rows):
    rows = [
        row
        for row in read_corpus_rows("vowels")
        if row["split"] == "test" and row["listeners_right"] == "100.0"
    ]
    heed, hid = ([row["sound"]() for row in rows if row["phones"] == f"HH {v} D"] for v in ("IY", "IH"))
    text, long, short = pronounce_as_french("heed"), PHONES["iː"], PHONES["ɪ"]
    detector = train_detector(
        long, [Example(s, text, long) for s in heed[:4]] + [Example(s, text, short) for s in hid[:4]]
    )
    right, wrong = (
        [judge(s, text, detectors=[detector]).verdict for s in some[-10:]] for some in (heed, hid)
    )
    assert right.count(Verdict.CORRECT) >= 8 and Verdict.ERROR not in right
    assert wrong.count(Verdict.ERROR) >= 8 and Verdict.CORRECT not in wrong
