from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

from glasshead.audio import Sound
from glasshead.coils import Origin, Trajectory
from glasshead.inversion.engwall.contrasts import PAIRS, Contrast
from glasshead.inversion.engwall.frames import Token, extract_tokens
from glasshead.inversion.engwall.gmr import MixtureRegression
from glasshead.inversion.engwall.jackknife import JackknifeResult, run_jackknife
from glasshead.inversion.engwall.lsp import (
    compute_acoustic_frames,
    compute_covariance_lpc,
    compute_line_spectrum_pairs,
    find_steady_frames,
    stabilize_filters,
)
from glasshead.inversion.engwall.measurements import compute_measures
from glasshead.phones import PHONES, TimedPhone
from glasshead.recordings import Labels, Recording, read_recording
from glasshead.recordings.palate import compute_upper_envelope
from glasshead.training.inversion_evaluation import evaluate_inversion

PALATE = np.array([[0, 0], [-10, 10], [-30, 14], [-60, 8]], float)
AE_AH = next(pair for pair in PAIRS if pair.name == "æ – ɑ")


def create_filter(radii, angles):
    poles = radii * np.exp(1j * angles)
    return np.poly(np.concatenate([poles, poles.conj()])).real


def create_random_filter(seed):
    random = np.random.default_rng(seed)
    return create_filter(
        random.uniform(0.5, 0.97, 8), (np.arange(8) + random.uniform(0.2, 0.8, 8)) * np.pi / 8
    )


@given(st.integers(0, 10_000))
def test_covariance_lpc_recovers_a_planted_filter(seed):
    compute_planted_value = create_random_filter(seed)
    noise = np.random.default_rng(seed).standard_normal(20_000)
    assert compute_covariance_lpc(lfilter([1], compute_planted_value, noise)[None])[0] == pytest.approx(
        compute_planted_value, abs=0.15
    )


@given(st.integers(0, 10_000))
def test_line_spectrum_pairs_are_the_roots_of_the_sum_and_difference(seed):
    padded = np.append(create_random_filter(seed), 0)
    angles = np.angle(np.concatenate([np.roots(padded + padded[::-1]), np.roots(padded - padded[::-1])]))
    expected = np.sort(angles[(angles > 1e-6) & (angles < np.pi - 1e-6)])
    assert compute_line_spectrum_pairs(padded[None, :-1])[0] == pytest.approx(expected, abs=1e-6)


def test_an_unstable_filter_is_mirrored_and_a_stable_one_left():
    angles = np.linspace(0.2, 2.9, 8)
    radii = np.array([1.25, *[0.9] * 7])
    stable = create_filter(np.minimum(radii, 1 / radii), angles)
    assert stabilize_filters(np.array([create_filter(radii, angles), stable])) == pytest.approx(
        np.array([stable] * 2)
    )


@pytest.mark.parametrize("samples", [np.zeros(8000), np.sin(np.arange(8000) * 0.3), np.ones(8000)])
def test_silence_tones_and_offsets_give_finite_frames(samples):
    _, vectors = compute_acoustic_frames(Sound(samples.astype(np.float32), 16_000))
    assert vectors.shape == (29, 17) and np.isfinite(vectors).all()


def test_frames_keep_sixty_a_second_without_drift():
    noise = np.random.default_rng(0).standard_normal(16_000 * 20).astype(np.float32) * 0.1
    times, vectors = compute_acoustic_frames(Sound(noise, 16_000))
    assert times == pytest.approx(0.012 + np.arange(len(times)) / 60, abs=1 / 16_000)
    assert vectors[:, 16].mean() == pytest.approx(0.1, rel=0.02)


def test_transitions_are_trimmed_only_at_the_ends():
    assert find_steady_frames(np.array([9, 5, 5, 5, 9, 5, 5, 5, 1.0])) == slice(1, 8)
    assert find_steady_frames(np.array([3.0])) == slice(0, 1)


def create_static_trajectory(**coils):
    positions = np.array([[[x, 0, z] for x, z in coils.values()]], float)
    return Trajectory(tuple(coils), positions, 100, Origin.MEASURED)


def test_measures_of_a_known_posture():
    posture = create_static_trajectory(
        T1=(-10, 2), T2=(-30, 11), L1=(4, -8), L4=(6, -8), L2=(10, 3), L3=(9, -12)
    )
    actual = {name: values[0] for name, values in compute_measures(posture, PALATE, 7).items()}
    assert actual == {"C_x": 30, "C_z": 3, "L_x": 3, "L_z": -9, "L_a": 15}


def test_a_dropout_is_never_measured_at_another_coil():
    actual = compute_measures(create_static_trajectory(T1=(-10, 2), T2=(np.nan, np.nan)), PALATE, 0)
    assert np.isnan(actual["C_x"]) and np.isnan(actual["C_z"]) and "L_z" not in actual


def test_the_upper_envelope_finds_a_planted_palate():
    random = np.random.default_rng(0)
    x = random.uniform(-60, 0, 20_000)
    z = np.interp(x, *PALATE[::-1].T) - np.abs(random.normal(0, 5, len(x)))
    z[5000] += 30
    tongue = Trajectory(("T1",), np.stack([x, 0 * x, z], axis=1)[:, None], 100, Origin.MEASURED)
    probes = np.linspace(-55, -5, 20)
    actual = np.interp(probes, *compute_upper_envelope([tongue])[::-1].T)
    assert actual == pytest.approx(np.interp(probes, *PALATE[::-1].T), abs=1)


def test_mixture_regression_recovers_two_planted_lines():
    random = np.random.default_rng(0)
    inputs = np.concatenate([random.normal(-4, 1, (3000, 2)), random.normal(4, 1, (3000, 2))])

    def compute_planted_value(at):
        return np.where(at[:, :1] < 0, at @ [[2], [-1]] + 1, at @ [[-1], [0.5]] + 20)

    regression = MixtureRegression.fit(
        inputs, compute_planted_value(inputs) + random.normal(0, 0.1, (6000, 1)), 2
    )
    probes = np.array([[-4, -4], [-3, -5], [4, 4], [5, 3.0]])
    assert regression.predict(probes) == pytest.approx(compute_planted_value(probes), abs=0.25)


def test_percent_correct_counts_only_frames_outside_the_overlap():
    measured = np.concatenate([np.linspace(0, 10, 101), np.linspace(6, 16, 101)])
    classes = np.repeat([0, 1], 101)
    assert JackknifeResult(AE_AH, 2, classes, measured, measured).percent_correct == 100
    # An estimate inside the shared region is wrong, even on the right side of its middle.
    assert JackknifeResult(AE_AH, 2, classes, measured, np.where(classes, 8.5, 7.5)).percent_correct == 0


def test_splitting_frames_flatters_and_splitting_tokens_does_not():
    random = np.random.default_rng(0)
    tokens = [
        Token(
            PHONES["æɑ"[n % 2]],
            random.normal(size=17) + random.normal(0, 0.01, (30, 17)),
            {"C_x": np.full(30, random.normal())},
            n,
            0,
        )
        for n in range(20)
    ]
    assert run_jackknife(tokens, AE_AH, "frame").correlation > 0.9
    assert run_jackknife(tokens, AE_AH, "token").correlation < 0.4
    assert run_jackknife(tokens, AE_AH, "speaker") is None
    assert (
        run_jackknife(tokens, Contrast("", (frozenset([PHONES["s"]]), *AE_AH.classes), "C_x"), "token")
        is None
    )


def create_planted_recording(seed):
    """Six vowels, whose second formant falls by 40 Hz for each mm that the constriction lies further back."""
    random = np.random.default_rng(seed)
    places = np.tile([22.0, 42.0], 3) + random.normal(0, 2.5, 6)
    sounds = [
        lfilter(
            [1],
            create_filter(0.97, np.array([700, 2800 - 40 * place, 2900]) * np.pi / 8000),
            random.normal(size=2400),
        )
        for place in places
    ]
    x = -np.repeat(places, 15)
    positions = np.stack([x, 0 * x, np.interp(x, *PALATE[::-1].T) - 5], axis=1)[:, None]
    phones = [TimedPhone(PHONES["æɑ"[n % 2]], 0.15 * n + 0.02, 0.15 * n + 0.13) for n in range(6)]
    return Recording(
        Path(f"{seed}.csv"),
        Trajectory(("T2",), positions, 100, Origin.MEASURED),
        Labels.from_phones(phones, ""),
        Sound((np.concatenate(sounds) / 2000).astype(np.float32), 16_000),
        PALATE,
    )


def test_a_planted_place_of_constriction_is_recovered_from_sound():
    outcome = run_jackknife(
        extract_tokens([create_planted_recording(seed) for seed in range(12)]), AE_AH, "utterance"
    )
    assert outcome.tokens == 72
    assert outcome.correlation > 0.98 and outcome.rmse < 1.5 and outcome.percent_correct == 100


def test_evaluation_prints_and_plots_table_1_for_one_real_sentence(corpora, tmp_path):
    text = evaluate_inversion([read_recording(corpora / "ema/haskins/F01.csv")], tmp_path)
    assert "Mean, lingual" in text and "upper envelope" in text and "at least two usable recordings" in text
    assert (tmp_path / "restricted-inversion.png").stat().st_size > 5000
