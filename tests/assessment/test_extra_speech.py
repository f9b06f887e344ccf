"""Recordings that hold more or less than the text."""

import numpy as np
import pytest

from glasshead.assessment import PhoneErrorKind, Verdict, WordStatus, judge
from glasshead.audio import Sound


def concatenate(*sounds):
    return Sound(np.concatenate([sound.samples for sound in sounds]), sounds[0].rate)


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("light", "light", Verdict.CORRECT),
        ("right", "light", Verdict.CORRECT),
        ("light", "right", Verdict.ERROR),
        ("um", "light", Verdict.CORRECT),
        ("um", "right", Verdict.ERROR),
    ],
)
def test_the_last_attempt_is_judged(synthesize, first, second, verdict):
    judgement = judge(concatenate(synthesize(first), synthesize(second)), "light")
    assert judgement.verdict == verdict
    assert judgement.words[0].start > synthesize(first).duration


def test_a_restart_lowers_fluency_but_not_the_verdict(synthesize):
    text = "she sells sea shells"
    fluent, restarted = (
        judge(synthesize(text), text),
        judge(concatenate(synthesize("she sells"), synthesize(text)), text),
    )
    assert restarted.verdict == Verdict.CORRECT
    assert restarted.fluency < fluent.fluency


def test_a_skipped_word_is_named_and_nothing_else_is_blamed(synthesize):
    judgement = judge(synthesize("she sells sea shells"), "she sells yellow sea shells")
    assert [error.kind for error in judgement.phone_errors] == [PhoneErrorKind.OMITTED_WORD]
    assert [word.text for word in judgement.words if word.status == WordStatus.OMITTED] == ["yellow"]
    assert [phone.phone for phone in judgement.phones] == list(judgement.text.phones)


@pytest.mark.parametrize("side", [0, -1])
def test_a_key_click_at_the_edge_is_ignored(synthesize, side):
    sound = synthesize("light")
    samples = sound.samples.copy()
    click = np.random.default_rng(0).normal(0, 0.4, 200) * np.exp(-np.arange(200) / 90)
    samples[slice(-200, None) if side else slice(200)] += click
    assert judge(Sound(samples, sound.rate), "light").verdict == Verdict.CORRECT
