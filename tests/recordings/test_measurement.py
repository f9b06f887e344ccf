import csv
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.coils import Origin, Trajectory
from glasshead.phones import PHONES, TimedPhone
from glasshead.recordings import (
    Labels,
    MeasurementSettings,
    Recording,
    measure_phones,
    read_recording,
    write_coils,
    write_textgrid,
)
from glasshead.recordings.gestures import find_gestures
from glasshead.recordings.kinematics import apply_low_pass, compute_palate_distance
from glasshead_app.main import main

RATE = 200
TIMES = np.arange(3 * RATE) / RATE
COILS = ("L2", "L3", "T1", "T3")
REST_POSITIONS = np.array([[10.0, 0, 5], [10, 0, -15], [-10, 0, -8], [-40, 0, -4]])
PHONE_LABELS = tuple(
    TimedPhone(PHONES[ipa], start, start + 0.12)
    for ipa, start in (("t", 0.4), ("p", 1.2), ("k", 2.0), ("h", 2.6))
)


def create_gesture(start, movement_seconds=0.12, hold_seconds=0.08):
    """A half-cosine from 0 to 1, a plateau, and a half-cosine back."""
    knots = start + np.cumsum([0, movement_seconds, hold_seconds, movement_seconds])
    return (1 - np.cos(np.interp(TIMES, knots, [0, np.pi, np.pi, 2 * np.pi]))) / 2


def compute_expected_landmarks(start, threshold, movement_seconds=0.12, hold_seconds=0.08):
    """A half-cosine's speed is a half-sine, which reaches `threshold` at arcsin(threshold)."""
    delay = movement_seconds * np.arcsin(threshold) / np.pi
    release_start = start + movement_seconds + hold_seconds
    return [start + delay, start + movement_seconds - delay, release_start + delay]


def create_trajectory():
    positions = np.tile(REST_POSITIONS, (len(TIMES), 1, 1))
    positions[:, 2] += create_gesture(0.3)[:, None] * [6, 0, 8]
    positions[:, 1, 2] += 9 * create_gesture(1.1)
    positions[:, 3, 2] += 5 * create_gesture(1.9)
    return Trajectory(COILS, positions, RATE, Origin.MEASURED)


def read_csv_rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("threshold", [20, 50])
def test_the_command_recovers_planted_gestures(tmp_path, threshold):
    write_coils(tmp_path / "a.csv", create_trajectory())
    write_textgrid(tmp_path / "a.TextGrid", PHONE_LABELS, duration=3)
    (tmp_path / "palate.txt").write_text("5 2\n-50 2\n")
    output = tmp_path / "measurements.csv"
    assert main(["measure", str(tmp_path), "-o", str(output), "--threshold", str(threshold)]) == 0
    rows = read_csv_rows(output)
    assert [row["articulator"] for row in rows] == ["T1", "lip_aperture", "T3", ""]
    for row, start, amplitude in zip(rows, (0.3, 1.1, 1.9), (10, 9, 5), strict=False):
        landmarks = [float(row[f"gesture_{name}"]) for name in ("onset", "target", "release")]
        assert landmarks == pytest.approx(compute_expected_landmarks(start, threshold / 100), abs=0.004)
        assert float(row["peak_velocity"]) == pytest.approx(amplitude * np.pi / 2 / 0.12, rel=0.02)
    midpoint_values = [rows[0]["T1_x"], rows[0]["T1_palate_distance"], rows[1]["lip_aperture"]]
    assert list(map(float, midpoint_values)) == pytest.approx([-4, 2, 11], abs=0.05)
    assert (rows[3]["gesture_onset"], rows[0]["palate"], rows[0]["file"]) == ("", "traced", "a.csv")
    assert main(["measure", str(tmp_path), "-o", str(tmp_path / "a.csv")]) == 1


@given(st.floats(0.08, 0.3), st.floats(0.02, 0.3), st.floats(0.1, 0.6), st.floats(1, 20))
def test_landmarks_match_the_analytic_crossings(movement_seconds, hold_seconds, threshold, amplitude):
    constriction = amplitude * create_gesture(0.5, movement_seconds, hold_seconds)
    (gesture,) = find_gestures(TIMES, constriction, np.abs(np.gradient(constriction, TIMES)), threshold)
    expected = compute_expected_landmarks(0.5, threshold, movement_seconds, hold_seconds)
    assert [gesture.onset, gesture.target, gesture.release] == pytest.approx(expected, abs=0.002)


def test_noise_and_dropouts_create_no_gesture_and_the_filter_preserves_timing(tmp_path):
    trajectory = create_trajectory()
    trajectory.positions[:, 3] = REST_POSITIONS[3]
    trajectory.positions[230:270, 1] = np.nan
    trajectory.positions[:] += np.random.default_rng(0).normal(0, 0.05, trajectory.positions.shape)
    recording = Recording(tmp_path / "a.csv", trajectory, Labels.from_phones(PHONE_LABELS))
    alveolar, bilabial, velar, _ = measure_phones(recording, MeasurementSettings())
    assert alveolar["gesture_onset"] == pytest.approx(compute_expected_landmarks(0.3, 0.2)[0], abs=0.006)
    assert "gesture_onset" not in bilabial and np.isnan(bilabial["lip_aperture"])
    assert "gesture_onset" not in velar and "T3_palate_distance" not in velar


def test_the_low_pass_filter_removes_only_high_frequencies():
    slow, fast = (np.sin(2 * np.pi * frequency * TIMES)[:, None, None] for frequency in (4, 50))
    trajectory = replace(create_trajectory(), positions=REST_POSITIONS + slow + fast)
    assert np.abs(apply_low_pass(trajectory, 20).positions - REST_POSITIONS - slow)[30:-30].max() < 0.01


def test_palate_distance_is_to_the_nearest_segment_and_negative_above_it():
    track = np.array([[5.0, 7, 0], [5, 0, 10], [13, 0, 14]])
    distances = compute_palate_distance(track, np.array([[10.0, 10], [0, 0]]))
    assert distances == pytest.approx([5 / 2**0.5, -5 / 2**0.5, 5])


def test_real_stops_reach_their_target_between_onset_and_release(corpora):
    rows = [
        row
        for path in sorted((corpora / "ema/mocha_corpus/fsew0").glob("*.csv"))[:24]
        for row in measure_phones(read_recording(path), MeasurementSettings())
        if row["phone"] in ("p", "b", "m", "t", "d", "k")
    ]
    gestures = [row for row in rows if "gesture_onset" in row]
    assert len(gestures) > 0.75 * len(rows) > 20
    assert all(row["gesture_onset"] < row["gesture_target"] <= row["gesture_release"] for row in gestures)
    assert 50 < np.median([row["peak_velocity"] for row in gestures]) < 250
