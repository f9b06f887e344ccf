import numpy as np
import pytest
from synthetic_speaker import create_timed_phones

from glasshead.coils import COILS, METHODS, Origin, load_speaker, synthesize
from glasshead.coils.evaluation import MAIN_COILS, compute_correlations
from glasshead.coils.training import get_coil_positions
from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, TimedPhone
from glasshead.recordings import read_recording

X, Y, Z = range(3)


def get_middle_positions(symbols, seconds, method="best"):
    phones = create_timed_phones(symbols, seconds)
    trajectory = synthesize(phones, method=method)
    return dict(zip(trajectory.coils, trajectory.sample_at(phones[1].middle), strict=True))


@pytest.mark.parametrize("seconds", [0.14, 0.3, 0.8])
def test_vowels_have_real_backness_and_jaw_range_at_any_pace(seconds):
    beet, bat, bot = (get_middle_positions(f"b {vowel} t", seconds) for vowel in ("iː", "æ", "ɑ"))
    assert 6 < beet["T2"][X] - bot["T2"][X] < 11
    assert 4 < beet["J1"][Z] - bat["J1"][Z] < 8


@pytest.mark.parametrize("method", METHODS)
def test_every_method_rounds_w_closes_p_and_opens_the_velum_for_m(method):
    w, p, m, h = (get_middle_positions(f"æ {consonant} æ", 0.15, method) for consonant in "wpmh")
    assert w["L4"][Y] - w["L1"][Y] < h["L4"][Y] - h["L1"][Y] - 4
    assert p["L2"][Z] - p["L3"][Z] < h["L2"][Z] - h["L3"][Z] - 4
    assert m["V1"][Z] < p["V1"][Z] - 1


@pytest.mark.parametrize("method", METHODS)
def test_every_phone_of_the_inventory_moves_all_nine_coils_smoothly(method):
    trajectory = synthesize(create_timed_phones(" ".join(PHONES)), method=method)
    assert trajectory.coils == tuple(COILS) and trajectory.origin is Origin.SYNTHESIZED
    assert np.abs(trajectory.positions - load_speaker().posture).max() < 20
    assert np.abs(np.diff(trajectory.positions, axis=0)).max() < (4 if method == "best" else 12)


def test_unrecorded_phones_follow_their_features():
    ny, beet, boot = (get_middle_positions(f"n {vowel} n", 0.25) for vowel in ("yː", "iː", "uː"))
    assert ny["T2"] == pytest.approx(beet["T2"], abs=1.5)
    assert ny["L1"][Y] == pytest.approx(boot["L1"][Y], abs=2)
    assert get_middle_positions("ɑ χ ɑ", 0.2)["T3"][X] < get_middle_positions("ɑ k ɑ", 0.2)["T3"][X] - 4


def test_a_slow_diphthong_glides():
    speaker, trajectory = load_speaker(), synthesize(create_timed_phones("b aɪ", 0.4))
    body = trajectory.sample_at(np.array([0.7, 0.92]))[:, trajectory.coils.index("T2"), Z]
    assert body[1] - body[0] > 5
    assert body[1] == pytest.approx(speaker.get_target(PHONES["aɪ"], end=True)["T2"][Z], abs=0.5)


@pytest.mark.parametrize("method", METHODS)
def test_frames_are_on_the_phones_clock(method):
    early, late = (
        synthesize(create_timed_phones("s iː", start=start), duration=5, method=method) for start in (2, 3)
    )
    assert (early.start, early.times[-1]) == (0, 5)
    assert late.positions[290:340] == pytest.approx(early.positions[190:240], abs=0.6)


@pytest.mark.parametrize("method", METHODS)
def test_degenerate_timings_give_finite_motion(method):
    s = PHONES["s"]
    for phones in ([], [TimedPhone(s, 0, 0)], [TimedPhone(s, 0.5, 30), TimedPhone(s, 0.1, 0.7)]):
        assert np.isfinite(synthesize(phones, method=method).positions).all()


def test_rejects_an_unknown_method_and_hours_of_speech():
    with pytest.raises(GlassheadError, match="dominance, hmm, best"):
        synthesize(create_timed_phones("s"), method="magic")
    with pytest.raises(GlassheadError, match="limited to 3600"):
        synthesize(create_timed_phones("s", 1e9))


def test_agrees_with_real_coils_on_another_person(corpora):
    recording = read_recording(corpora / "ema/haskins/F01.csv")
    times = np.arange(recording.phones[0].start, recording.phones[-1].end, 0.01)
    trajectory, real = (
        get_coil_positions(source, MAIN_COILS, times)[..., ::2].reshape(len(times), -1)
        for source in (synthesize(recording.phones), recording.trajectory)
    )
    assert compute_correlations(trajectory, real).mean() > 0.69
