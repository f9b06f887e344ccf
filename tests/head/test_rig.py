"""The anatomy and how it moves."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.head import (
    Control,
    animate,
    animate_difference,
    get_phone_pose,
    get_rest_pose,
    interpolate_poses,
    mesh_data,
)
from glasshead.head.curves import compute_norms, normalize, sample_spline
from glasshead.head.jaw import HINGE, rotate_with_jaw
from glasshead.head.measurements import MEASUREMENT_NAMES, Measurements
from glasshead.head.rig import Rig, get_mesh_part
from glasshead.head.surface import Surface
from glasshead.head.tongue import COIL_SLICES, SLICE_POINT_COUNT, SURFACE_POINT_COUNT
from glasshead.phones import PHONES, TimedPhone
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech
from glasshead_app.main import main

SEEDED = settings(derandomize=True, deadline=None, max_examples=40)


def animate_text(text, language="en-US"):
    return animate(synthesize_silent_speech(pronounce(text, language)).phones, language=language)


def get_tongue_slices(ipa):
    return Rig(get_phone_pose(PHONES[ipa])).get_points("tongue").reshape(-1, SLICE_POINT_COUNT, 3)


def test_the_tongue_keeps_its_volume():
    def compute_volume(pose):
        a, b, c = Rig(pose).get_points("tongue")[get_mesh_part("tongue").triangles.T]
        return np.sum(a * np.cross(b, c)) / 3

    ratios = np.array([compute_volume(get_phone_pose(phone)) for phone in PHONES.values()]) / compute_volume(
        get_rest_pose()
    )
    assert abs(ratios - 1).max() < 0.1
    assert np.percentile(abs(ratios - 1), 90) < 0.05


def test_the_tongue_has_a_smooth_outline():
    for phone in PHONES.values():
        steps = normalize(np.diff(get_phone_pose(phone).tongue, axis=0))
        assert np.degrees(np.arccos((steps[1:] * steps[:-1]).sum(axis=1).clip(-1, 1))).max() < 32, phone


def test_s_is_grooved_and_l_drops_its_sides():
    blade, body = get_tongue_slices("s")[-12], get_tongue_slices("l")[COIL_SLICES["T2"]]
    assert blade[:SURFACE_POINT_COUNT, 2].max() > blade[0, 2] + 0.5
    assert body[SURFACE_POINT_COUNT - 1, 2] < body[0, 2] - 6
    assert (
        body[SURFACE_POINT_COUNT - 1, 1]
        < get_tongue_slices("t")[COIL_SLICES["T2"], SURFACE_POINT_COUNT - 1, 1] - 3
    )


def test_a_trill_beats_against_the_ridge():
    animation = animate([TimedPhone(PHONES["r"], 0.2, 0.4)])
    touching = np.array(
        [Measurements(animation.at(time)).tip_gap < 0.5 for time in np.arange(0.2, 0.42, 0.005)]
    )
    assert np.count_nonzero(touching[1:] & ~touching[:-1]) >= 3


def test_a_diphthong_glides():
    animation = animate_text("eye")
    start = animation.at(animation.peaks[0])
    end = min(
        (animation.at(t) for t in np.arange(0.2, animation.phones[0].end, 0.01)), key=lambda p: p[Control.JAW]
    )
    assert end.tongue[:, 1].max() > start.tongue[:, 1].max() + 6


def test_the_jaw_turns_about_its_hinge_and_carries_teeth_and_chin():
    closed, wide = Rig(get_rest_pose().replace(jaw=2)), Rig(get_rest_pose().replace(jaw=16, lip_gap=16))
    before, after = closed.get_points("lower_teeth")[:, ::2], wide.get_points("lower_teeth")[:, ::2]
    assert compute_norms(after - HINGE) == pytest.approx(compute_norms(before - HINGE), abs=0.05)
    assert (before - after)[:, 1].max() == pytest.approx(14, abs=0.7)
    chin = compute_norms(closed.get_points("skin") - (3, 0, -38)).argmin()
    assert closed.get_points("skin")[chin, 2] - wide.get_points("skin")[chin, 2] > 12
    assert np.array_equal(closed.get_points("upper_teeth"), wide.get_points("upper_teeth"))


@pytest.mark.parametrize(
    ("text", "language", "puffs"),
    [
        ("pea", "en-US", True),
        ("cheap", "en-US", True),
        ("jeep", "en-US", False),
        ("spy", "en-US", False),
        ("bee", "en-US", False),
        ("happy", "en-US", False),
        ("/piː/", "fr-FR", False),
    ],
)
def test_only_aspirated_stops_puff(text, language, puffs):
    assert (animate_text(text, language).frames[:, Control.PUFF].max() > 0.9) == puffs


def test_voice_and_air_follow_the_phones():
    animation = animate_text("/s z m/")
    cues = [
        [animation.at(peak)[cue] for cue in (Control.VOICE, Control.ORAL_AIR, Control.NASAL_AIR)]
        for peak in animation.peaks
    ]
    assert np.array(cues) == pytest.approx(np.array([(0, 1, 0), (1, 1, 0), (1, 0, 1)]), abs=0.01)


def test_the_voice_is_shown_only_while_it_sounds():
    animation = animate([TimedPhone(PHONES["ɑ"], 0.5, 0.9)])
    voiced = animation.frames[animation.frames[:, Control.VOICE] > 0.5, Control.TIME]
    assert (voiced[0], voiced[-1]) == pytest.approx((0.5, 0.9), abs=0.011)


def test_the_eyes_blink_and_end_open():
    blink = animate_text("hello").frames[:, Control.BLINK]
    assert blink.max() > 0.99
    assert blink[0] == blink[-1] == 0


def test_a_difference_runs_from_the_attempt_to_the_target():
    attempt, target = get_phone_pose(PHONES["s"]), get_phone_pose(PHONES["θ"])
    animation = animate_difference(attempt, target)
    assert animation.at(0).tongue == pytest.approx(attempt.tongue, abs=1)
    assert animation.at(99).tongue == pytest.approx(target.tongue, abs=1)
    assert max(Measurements(animation.at(time)).penetration for time in np.arange(0.6, 1.5, 0.06)) <= 0.5


@SEEDED
@given(st.sampled_from(sorted(PHONES)), st.sampled_from(sorted(PHONES)), st.floats(0, 1))
def test_any_blend_of_two_phones_makes_a_finite_mesh(a, b, weight):
    rig = Rig(interpolate_poses(get_phone_pose(PHONES[a]), get_phone_pose(PHONES[b]), weight))
    assert all(
        np.isfinite(rig.get_vertices(name)).all()
        for name in ("tongue", "trimmed_tongue", "cut_tongue", "skin")
    )


@SEEDED
@given(st.floats(-50, 50), st.floats(-50, 50), st.floats(0, 22))
def test_closing_the_jaw_undoes_opening_it(x, z, opening):
    assert rotate_with_jaw(rotate_with_jaw((x, z), opening), -opening) == pytest.approx((x, z), abs=1e-6)


@SEEDED
@given(st.floats(-1.5, 1.5), st.floats(0.2, 2.8), st.floats(0.2, 2.8))
def test_a_surface_measures_known_gaps_and_depths(height, x, y):
    grid = np.array([(i, j, 0) for i in range(4) for j in range(4)], float)
    triangles = np.array(
        [t for i in (0, 1, 2, 4, 5, 6, 8, 9, 10) for t in ((i, i + 4, i + 5), (i, i + 5, i + 1))]
    )
    plane, point = Surface(grid, triangles), np.array([(x, y, height)])
    assert plane.measure_gap(point) == pytest.approx(max(height, 0), abs=1e-3)
    assert plane.measure_depth(point) == pytest.approx(max(-height, 0), abs=1e-3)


def test_penetration_detects_a_tongue_inside_the_palate():
    measures = Measurements(get_phone_pose(PHONES["k"]))
    measures.rig.get_points("tongue")[:, 2] += 1.5
    assert measures.penetration == pytest.approx(1.5, abs=0.3)


def test_a_spline_follows_a_circle():
    angles = np.linspace(0, np.pi, 12)
    assert compute_norms(sample_spline(np.c_[np.cos(angles), np.sin(angles)], 50)) == pytest.approx(
        1, abs=0.01
    )


def test_a_head_baked_by_a_newer_version_is_rejected(tmp_path, monkeypatch):
    np.savez(tmp_path / "head.npz", format=mesh_data.FORMAT_VERSION + 1)
    monkeypatch.setattr(mesh_data, "MESH_PATH", tmp_path / "head.npz")
    with pytest.raises(GlassheadError, match="newer"):
        mesh_data.load_baked_arrays("skin.points")


def test_pose_command_prints_one_entry_a_phone(capsys):
    assert main(["pose", "/M AE1 P/", "--json"]) == 0
    m, vowel, p = json.loads(capsys.readouterr().out)
    assert list(m) == ["ipa", *MEASUREMENT_NAMES]
    assert (m["ipa"], vowel["ipa"], p["ipa"]) == ("m", "æ", "p")
    assert m["velum_port"] > 3 > p["velum_port"]
    assert vowel["lip_gap"] > 10 > p["lip_gap"]


@pytest.mark.parametrize("arguments", [[""], ["?!"], ["cat", "--speed", "0"]])
def test_pose_command_reports_one_error_line(arguments, capsys):
    assert main(["pose", *arguments]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
