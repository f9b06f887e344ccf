import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from synthetic_speaker import create_timed_phones

from glasshead.coils.dominance import (
    EPSILON,
    Blending,
    DominanceModel,
    compute_dominance,
    compute_magnitudes,
    train_dominance_model,
)
from glasshead.coils.hmm import train_hmms
from glasshead.coils.mlpg import append_deltas, solve_mlpg
from glasshead.coils.segmentation import SynthesisSample, Timeline
from glasshead.coils.states import compute_static_state, get_state_count
from glasshead.errors import ignore_progress
from glasshead.phones import PHONES

TIMES = np.arange(100) / 100


@pytest.mark.parametrize("c", [1, 2])
def test_dominance_is_alpha_at_the_peak_and_epsilon_at_both_ends(c):
    curve = compute_dominance(np.array([0.1, 0.15, 0.4]), 0.1, 0.15, 0.4, np.array([0.8]), c)
    assert curve[:, 0] == pytest.approx([EPSILON, 0.8, EPSILON])


@given(st.floats(0, 1), st.floats(0, 1), st.sampled_from([1, 2]))
def test_dominance_never_exceeds_alpha_however_small_it_or_the_span_is(alpha, peak, c):
    curve = compute_dominance(np.linspace(-5, 5, 201), 0, peak, 1, np.array([alpha]), c)
    assert (curve <= alpha).all() and curve[[0, -1]].max() <= 0.1 * alpha


def test_alpha_follows_eq_4_for_one_vowel_and_eq_5_for_more():
    displacements = np.array([[-10.0, 0], [9, 0], [2, 0]])
    assert compute_magnitudes(displacements, 1, "by vowels")[:, 0] == pytest.approx([1, 0.1, 0.8])
    assert compute_magnitudes(displacements, 2, "by vowels")[:, 0] == pytest.approx([1, 0.9, 0.2])
    assert compute_magnitudes(displacements, 2, "eq4")[:, 1] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("normalised", [False, True])
def test_blending_matches_eqs_6_and_7_written_out(normalised):
    model = DominanceModel(np.array([3.0]), np.array([[[10.0], [0]], [[-6.0], [0]]]), np.full((2, 2), 0.5))
    generated = model.generate(
        Timeline.from_phones(create_timed_phones("ɑ iː", 0.2)), TIMES, ["ɑ", "iː"], Blending(2, normalised)
    )[:, 0]
    first, second = (
        a * np.exp(-np.log(a / EPSILON) * ((TIMES - t) / 0.1) ** 2) for a, t in ((1, 0.3), (0.6, 0.5))
    )
    expected = 3 + (10 * first - 6 * second) / (first + second if normalised else 1)
    assert generated[20:60] == pytest.approx(expected[20:60], abs=0.01)
    assert generated[-1] == pytest.approx(3, abs=0.01)


def test_stops_diphthongs_and_liquids_have_two_states():
    counts = {ipa: get_state_count(PHONES[ipa]) for ipa in ("b", "aɪ", "l", "ɹ", "s", "æ", "m")}
    assert counts == {"b": 2, "aɪ": 2, "l": 2, "ɹ": 2, "s": 1, "æ": 1, "m": 1}


def test_static_state_is_the_silence_with_least_variance():
    values = np.sin(np.arange(100.0))[:, None] + 5
    values[10:12], values[30:40] = 7, 9  # The second plateau is speech.
    assert compute_static_state(
        SynthesisSample(Timeline.from_phones(create_timed_phones("ɑ", 0.4)), TIMES, values), np.array([True])
    ) == pytest.approx([7])


def test_feature_states_are_the_farthest_frames_of_each_half():
    values = np.full((100, 2), 20.0)
    values[25, 0], values[30, 1], values[55, 0] = 26, 22, 12
    sample = SynthesisSample(Timeline.from_phones(create_timed_phones("b", 0.4)), TIMES, values)
    model = train_dominance_model([sample], ["b"], ["L3", "T1"], np.zeros(2))
    assert model.displacements[0].tolist() == [[6, 0], [-8, 0]]
    assert model.peaks[0] == pytest.approx([0.25, 0.75])


@given(st.integers(3, 30), st.integers(0, 1000))
def test_banded_mlpg_agrees_with_the_dense_solution(frames, seed):
    rng = np.random.default_rng(seed)
    means, variances = rng.normal(size=(frames, 3, 2)), rng.uniform(0.1, 2, (frames, 3, 2))
    windows = append_deltas(np.eye(frames)).reshape(3 * frames, frames)
    weighted = windows.T / variances[..., 1].ravel()
    dense = np.linalg.solve(weighted @ windows, weighted @ means[..., 1].ravel())
    assert solve_mlpg(means, variances)[:, 1] == pytest.approx(dense)


def test_deltas_are_eqs_9_and_10():
    assert append_deltas(np.array([[1.0], [4], [9]]))[1, :, 0].tolist() == [4, 4, 2]


def test_hmm_recovers_three_known_states_of_unequal_length():
    rng = np.random.default_rng(0)
    values = np.repeat([0.0, 4, 12, -6, 0], [20, 12, 30, 18, 20])[:, None]
    samples = [
        SynthesisSample(
            Timeline.from_phones(create_timed_phones("ɑ", 0.6)), TIMES, values + rng.normal(0, 1, (100, 1))
        )
        for _ in range(20)
    ]
    model = train_hmms(samples, ["ɑ"], ignore_progress)
    assert model.means[0, :, 0, 0] == pytest.approx([4, 12, -6], abs=1)
    assert model.occupancies[0] == pytest.approx([0.2, 0.5, 0.3], abs=0.05)
