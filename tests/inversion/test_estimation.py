from dataclasses import replace

import numpy as np
import pytest

from glasshead.assessment import Cause, JudgedPhone, Judgement, Verdict, run_acoustic_model
from glasshead.audio import Sound
from glasshead.coils import Origin, synthesize
from glasshead.coils.evaluation import MAIN_COILS, compute_correlations
from glasshead.coils.training import get_coil_positions
from glasshead.inversion import estimate
from glasshead.phones import PHONES
from glasshead.recordings import read_recording
from glasshead.text import pronounce
from glasshead.voice import speak

RECORDING = Sound.create_silence(0.8, 16_000)
VOWEL_TIME = 0.4


def create_judgement(verdict, heard, **posteriors):
    """“beat”, whose vowel sounded like `posteriors`."""
    text = pronounce("beat")
    b, vowel, t = text.phones
    shares = {PHONES[ipa]: share for ipa, share in posteriors.items()}
    phones = (
        JudgedPhone(b, 0.1, 0.25, 1, b, {b: 1}),
        JudgedPhone(vowel, 0.25, 0.55, 0.5, heard and PHONES[heard], shares, stress=1),
        JudgedPhone(t, 0.55, 0.7, 1, t, {t: 1}),
    )
    return Judgement(verdict, text, phones=phones)


def get_tongue_height(trajectory, time=VOWEL_TIME):
    return trajectory.sample_at(time)[trajectory.coils.index("T2"), 2]


def test_a_right_attempt_is_shown_as_the_target():
    judgement = create_judgement(Verdict.CORRECT, "iː", **{"iː": 0.95, "ɪ": 0.05})
    estimated = estimate(RECORDING, judgement=judgement)
    target = synthesize([phone.timed for phone in judgement.phones], duration=RECORDING.duration)
    assert estimated.origin == Origin.ESTIMATED
    assert estimated.positions == pytest.approx(target.positions)


def test_the_estimate_is_graded_between_target_and_rival():
    attempts = [
        create_judgement(Verdict.CORRECT, "iː", **{"iː": 1}),
        create_judgement(Verdict.UNSURE, "iː", **{"iː": 0.6, "æ": 0.4}),
        create_judgement(Verdict.ERROR, "æ", **{"iː": 0.3, "æ": 0.7}),
        create_judgement(Verdict.ERROR, "æ", æ=1),
    ]
    heights = [get_tongue_height(estimate(RECORDING, judgement=attempt)) for attempt in attempts]
    assert np.diff(heights).max() < -1
    assert (heights[0] - heights[1]) / (heights[0] - heights[3]) == pytest.approx(0.4, abs=0.02)


def test_a_dropped_sound_is_not_made():
    full = create_judgement(Verdict.CORRECT, "iː", **{"iː": 1})
    dropped = replace(
        full, verdict=Verdict.ERROR, phones=(*full.phones[:2], replace(full.phones[2], heard=None))
    )
    tips = [estimate(RECORDING, judgement=one)["T1"][62, 2] for one in (full, dropped)]
    assert tips[0] > tips[1] + 2


def test_with_no_text_the_tongue_is_higher_and_further_forward_for_see_than_for_saw():
    places = []
    for word in ("see", "saw"):
        speech = speak(word)
        estimated = estimate(speech.sound)
        places.append(estimated.sample_at(speech.phones[1].middle)[estimated.coils.index("T2")])
        assert estimated.times[-1] == pytest.approx(speech.sound.duration, abs=0.011)
    assert (places[0] - places[1])[::2].min() > 4


def test_where_the_ear_cannot_judge_the_estimate_follows_the_sound_and_not_the_text():
    sound = speak("saw").sound
    unjudged = replace(
        create_judgement(Verdict.UNSURE, "iː"),
        cause=Cause.NOT_VALIDATED,
        acoustic_output=run_acoustic_model(sound),
    )
    assert estimate(sound, judgement=unjudged).positions == pytest.approx(estimate(sound).positions)


def test_the_uncalibrated_estimate_follows_real_coils(corpora):
    real = read_recording(corpora / "ema/haskins/F01.csv")
    times = real.trajectory.times
    tracks = (
        get_coil_positions(each, MAIN_COILS, times)[..., ::2].reshape(len(times), -1)
        for each in (real.trajectory, estimate(real.sound))
    )
    assert compute_correlations(*tracks).mean() > 0.6
