from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from synthetic_speaker import create_utterance, write_corpus

from glasshead.errors import GlassheadError
from glasshead.recordings import (
    Mapping,
    read_corpus,
    read_mapping,
    read_recording,
    write_coils,
    write_mapping,
)
from glasshead.recordings.cleaning import clean_track
from glasshead.recordings.geometry import correct_head_motion, mirror_lip_corner

HEAD = np.array([[20.0, 0, 50], [-90, 70, 10], [-90, -70, 10]])


def create_sine_track(seconds=2):
    return 5 * np.sin(np.arange(200 * seconds)[:, None] / 200 * [20, 9, 25])


def write_pos(path, tracks):
    values = np.zeros((len(tracks), 12, 7), "<f4")
    values[:, : tracks.shape[1], :3] = tracks
    values.tofile(path)
    return path


def test_spikes_and_short_dropouts_are_mended_and_long_ones_flagged():
    track = create_sine_track()
    track[50, 2] += 20
    track[100:105] = track[200:260] = np.nan
    mended, quality = clean_track(track, 200)
    assert (
        mended[:200] == pytest.approx(create_sine_track()[:200], abs=0.4) and np.isnan(mended[200:260]).all()
    )
    assert (quality.outliers, quality.filled, quality.gaps) == (1, 6, ((1, 1.3),))


def test_good_motion_is_left_alone():
    mended, quality = clean_track(create_sine_track(12), 200)
    assert np.array_equal(mended, create_sine_track(12)) and not quality.summary


def test_dead_and_drifting_coils_are_reported():
    noise = np.random.default_rng(0).normal(0, 80, (400, 3))
    assert [
        clean_track(track, 200)[1].dead[:8]
        for track in (create_sine_track() * np.nan, create_sine_track() * 0, noise)
    ] == [
        "no data",
        "it never",
        "it jumps",
    ]
    assert clean_track(create_sine_track(12) + np.linspace(0, [21, 0, 0], 2400), 200)[
        1
    ].drift == pytest.approx(14, abs=1)


@given(st.integers(0, 999), st.sampled_from([[0, 1, 2], [0, 2]]))
def test_head_correction_undoes_any_rigid_motion(seed, kept):
    random = np.random.default_rng(seed)
    references = HEAD[kept] * ([1, 1, 1] if len(kept) == 3 else [1, 0, 1])
    turns = Rotation.from_rotvec(
        random.normal(0, 0.4, (6, 3)) * ([1, 1, 1] if len(kept) == 3 else [0, 1, 0])
    ).as_matrix()
    coils, shifts = random.normal(0, 20, (6, 4, 3)), random.normal(0, 30, (6, 1, 3))
    assert correct_head_motion(
        coils @ turns + shifts, references @ turns + shifts, references
    ) == pytest.approx(coils)


@given(st.integers(0, 999))
def test_mirrored_corner_meets_wangs_two_conditions_and_is_not_l1(seed):
    corner, lip, ears = np.random.default_rng(seed).normal(0, 20, (3, 3))
    other = mirror_lip_corner(corner, lip, ears)
    assert np.linalg.norm(other - lip) == pytest.approx(np.linalg.norm(corner - lip))
    assert np.cross(other - corner, ears) == pytest.approx(0, abs=1e-8) and not np.allclose(other, corner)


def test_a_mapping_file_names_coils_turns_axes_and_holds_the_head_across_sweeps(tmp_path):
    mouth = np.array([[10.0, 0, 0], [0, -25, -8]]) + create_sine_track()[:, None] * [0.2, 0, 0.2]
    tracks = np.concatenate([mouth, np.tile(HEAD, (400, 1, 1))], axis=1)
    nodding = Rotation.from_rotvec(create_sine_track() / 100).as_matrix()
    for name, moved in (("1.pos", tracks), ("2.pos", tracks @ nodding + 15)):
        write_pos(tmp_path / name, moved[..., [1, 0, 2]] * [0.1, -0.1, 0.1])
    (tmp_path / "mapping.toml").write_text(
        'Forward = "-Y"\n[coils]\nl2 = 1\nL1 = "ch2"\nH1 = 3\nH2 = 4\nH3 = 5\nunits = "cm"\nrate = 400'
    )
    for recording in read_corpus(tmp_path):
        assert recording.trajectory.rate == 400
        assert recording.trajectory["L1"] == pytest.approx(mouth[:, 1], abs=0.01)
        assert recording.trajectory["L4"] == pytest.approx(mouth[:, 1] * [1, -1, 1], abs=0.01)


def test_a_csv_exported_beside_the_sweeps_is_not_mapped_twice(tmp_path):
    (tmp_path / "mapping.toml").write_text('T1 = 1\nforward = "-x"\nunits = "cm"')
    swept = read_recording(write_pos(tmp_path / "a.pos", create_sine_track()[:, None] / 10 + 1)).trajectory
    write_coils(tmp_path / "a.cleaned.csv", swept)
    assert read_recording(tmp_path / "a.cleaned.csv").trajectory["T1"] == pytest.approx(
        swept["T1"], abs=0.006
    )


def test_mapping_round_trip(tmp_path):
    mapping = Mapping(
        {"T1": 'Ch "9"', "H1": "2"}, "-x", "y", "z", "µm", 250, tmp_path / "roof.dat", "15", "seg", "sv-SE"
    )
    write_mapping(tmp_path / "mapping.toml", mapping)
    assert read_mapping(tmp_path / "mapping.toml") == mapping


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "version 2"),
        ("T9 = 1", "“t9” is neither"),
        ("T1 = Ch1", "quotation marks"),
        ('T1 = 1\nunits = "inch"', "units must be"),
        ('T1 = 1\nforward = "z"', "different axes"),
        ("T1 = 1\nT2 = 1", "same channel"),
        ("T1 = 13", "no channel “13”"),
        ("T1 = 5", "dead: no data"),
    ],
)
def test_a_wrong_mapping_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "mapping.toml").write_text(text)
    with pytest.raises(GlassheadError, match=cause):
        read_recording(write_pos(tmp_path / "a.pos", create_sine_track()[:, None]))


def test_swapped_channels_are_doubted(tmp_path):
    path = write_pos(tmp_path / "a.pos", create_sine_track()[:, None] + [[0, 0, 1], [-30, 0, 1]])
    assert "T1 is not in front of T3" in " ".join(
        read_recording(path, Mapping({"T1": "2", "T3": "1"})).warnings
    )


def test_a_palate_is_found_by_name_as_points_or_as_a_tracing(tmp_path):
    (write_corpus(tmp_path, 1) / "palate.dat").write_text("x z\n6 0,9\n10 0\n")
    assert read_recording(tmp_path / "000.csv").palate.tolist() == [[100, 0], [60, 9]]
    (tmp_path / "palate.dat").unlink()
    along = 20 * np.sin(np.arange(800) / 60)
    probe = np.column_stack([80 + along, 0 * along, 9 - along**2 / 50 - 4 * (np.arange(800) > 500)])
    write_pos(tmp_path / "palate.pos", np.stack([probe * 0 + 5, probe], axis=1))
    x, z = read_corpus(tmp_path)[0].palate.T
    assert len(x) >= 20 and z == pytest.approx(9 - (x - 80) ** 2 / 50, abs=0.01)


def test_a_coil_that_came_loose_in_one_recording_is_noted(tmp_path):
    loose = create_utterance(1).trajectory
    write_coils(
        write_corpus(tmp_path, 4) / "001.csv",
        replace(loose, positions=loose.positions + np.eye(4, 3, -3) * 20),
    )
    assert [[note[:7] for note in item.warnings] for item in read_corpus(tmp_path)] == [
        [],
        ["T3 sits"],
        [],
        [],
    ]
