"""Stops are aligned with the bursts in their audio."""

from itertools import pairwise

import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.phones import PHONES, TimedPhone
from glasshead.voice.bursts import align_bursts

RATE = 16000


def synthesize_noise(*segments):
    """Return 0.8 s of faint noise with louder segments, each given as (start, end, amplitude)."""
    amplitudes = np.full(round(0.8 * RATE), 1e-3)
    for start, end, amplitude in segments:
        amplitudes[round(start * RATE) : round(end * RATE)] = amplitude
    return Sound(
        (amplitudes * np.random.default_rng(0).normal(size=len(amplitudes))).astype(np.float32), RATE
    )


def build_phones(symbols, edges):
    return [
        TimedPhone(PHONES[ipa], *span) for ipa, span in zip(symbols.split(), pairwise(edges), strict=True)
    ]


def get_burst_time(timed):
    return timed.start + timed.release * (timed.end - timed.start)


@pytest.mark.parametrize("burst", [0.44, 0.5, 0.58])
def test_a_final_stop_covers_its_closure_and_burst_wherever_its_label_is(burst):
    sound = synthesize_noise((0.1, 0.37, 0.2), (burst, burst + 0.04, 0.05))
    vowel, stop = align_bursts(sound, build_phones("æ t", [0.1, 0.45, 0.5]))
    assert get_burst_time(stop) == pytest.approx(burst, abs=0.008)
    assert vowel.end == stop.start <= burst - 0.06 and stop.end > burst


def test_the_burst_is_found_before_the_louder_vowel():
    sound = synthesize_noise((0.2, 0.27, 0.03), (0.27, 0.5, 0.2))
    stop, _ = align_bursts(sound, build_phones("k iː", [0.12, 0.27, 0.5]))
    assert get_burst_time(stop) == pytest.approx(0.2, abs=0.008)


@pytest.mark.parametrize(
    "sound",
    [synthesize_noise((0.1, 0.4, 0.2)), Sound.create_silence(0.8, RATE), Sound.create_silence(0, RATE)],
)
def test_a_stop_without_a_burst_is_unchanged(sound):
    phones = build_phones("æ p", [0.1, 0.4, 0.5])
    assert align_bursts(sound, phones) == phones


@pytest.mark.parametrize("seed", range(20))
def test_phones_stay_in_order_for_any_audio(seed):
    rng = np.random.default_rng(seed)
    sound = synthesize_noise(*((start, start + 0.03, 0.2) for start in rng.uniform(0, 0.75, 6)))
    phones = build_phones(
        " ".join(rng.choice(["t", "k", "tʃ", "ə"], 8)), np.cumsum(rng.uniform(0.012, 0.09, 9))
    )
    aligned = align_bursts(sound, phones)
    assert all(first.end == second.start for first, second in pairwise(aligned))
    assert all(
        timed.start < timed.end and (timed.release is None or 0 < timed.release < 1) for timed in aligned
    )
