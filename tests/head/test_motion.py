"""The coils drive teaching speech, and context selects each phone's variant."""

from dataclasses import replace

import numpy as np
import pytest

from glasshead.coils import load_speaker, synthesize
from glasshead.errors import GlassheadError
from glasshead.head import Control, animate, constraints, get_phone_pose
from glasshead.head.curves import compute_norms
from glasshead.head.landmarks import get_lip_border
from glasshead.head.measurements import Measurements
from glasshead.head.palatogram import compute_palatogram
from glasshead.head.pose import RATE, TONGUE
from glasshead.head.rig import Rig
from glasshead.phones import PHONES, RhoticShape, TimedPhone
from glasshead.recordings import read_recording, write_coils
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech
from glasshead_app.main import main

SENTENCE = "the old man bought a small green boat in town"


def animate_text(text, language="en-US", **options):
    return animate(synthesize_silent_speech(pronounce(text, language)).phones, language=language, **options)


def get_peak_pose(text, ipa, language="en-US", **options):
    animation = animate_text(text, language, **options)
    return animation.at(animation.peaks[[timed.phone.ipa for timed in animation.phones].index(ipa)])


def get_speech_tongue(animation):
    return animation.frames[
        round(animation.phones[0].start * RATE) : round(animation.phones[-1].end * RATE), TONGUE
    ]


def test_most_of_the_motion_vanishes_with_motionless_coils():
    phones = [
        replace(timed, start=0.7 * timed.start, end=0.7 * timed.end)
        for timed in synthesize_silent_speech(pronounce(SENTENCE)).phones
    ]
    coils = synthesize(phones)
    static = replace(coils, positions=np.broadcast_to(load_speaker().posture, coils.positions.shape))
    moving, motionless = (get_speech_tongue(animate(phones, trajectory)) for trajectory in (coils, static))
    assert motionless.var(axis=0).sum() < 0.5 * moving.var(axis=0).sum()
    assert np.mean(compute_norms(np.diff(moving[:, -6:-4], axis=0)) * RATE < 10) < 0.15


def test_the_synthesis_methods_look_different():
    phones = synthesize_silent_speech(pronounce(SENTENCE)).phones
    best, hmm = (
        get_speech_tongue(animate(phones, synthesize(phones, method=name))) for name in ("best", "hmm")
    )
    assert (best - hmm).std() > 1


def test_solving_in_windows_leaves_no_seam(monkeypatch):
    expected = animate_text(SENTENCE).frames
    monkeypatch.setattr(constraints, "_WINDOW_SECONDS", 1)
    monkeypatch.setattr(constraints, "_WINDOW_MARGIN_SECONDS", 1)
    assert abs(animate_text(SENTENCE).frames - expected).max() < 0.2


@pytest.mark.parametrize(("ipa", "gap"), [("p", "lip_gap"), ("d", "tip_gap"), ("k", "dorsum_gap")])
@pytest.mark.parametrize("release", [0.3, 0.85])
@pytest.mark.parametrize("is_final", [False, True])
def test_a_stop_opens_within_20_ms_of_its_burst(ipa, gap, release, is_final):
    phones = [TimedPhone(PHONES["æ"], 0.2, 0.4, 1), TimedPhone(PHONES[ipa], 0.4, 0.55, release=release)]
    animation = animate(phones if is_final else [*phones, TimedPhone(PHONES["iː"], 0.55, 0.75)])
    burst = 0.4 + 0.15 * release
    assert (
        getattr(Measurements(animation.at(burst - 0.02)), gap)
        <= 0.5
        < getattr(Measurements(animation.at(burst + 0.02)), gap)
    )


@pytest.mark.parametrize("word", ["so", "now"])
def test_a_rounded_glide_narrows_the_lips(word):
    animation = animate_text(word)
    vowel = animation.phones[-1]
    start, end = (
        Measurements(animation.at(time))
        for time in (animation.peaks[-1], 0.2 * vowel.start + 0.8 * vowel.end)
    )
    assert get_lip_border(end.rig)[:, 1].max() < get_lip_border(start.rig)[:, 1].max() - 1
    assert end.lip_gap < start.lip_gap - 1.5


@pytest.mark.parametrize(("word", "ipa"), [("who", "uː"), ("we", "w")])
def test_close_rounding_is_smaller_than_open_rounding(word, ipa):
    close, wide = Measurements(get_peak_pose(word, ipa)), Measurements(get_peak_pose("saw", "ɔ"))
    assert close.lip_gap < 5 < 6.5 < wide.lip_gap
    assert get_lip_border(close.rig)[:, 1].max() < get_lip_border(wide.rig)[:, 1].max() - 2


@pytest.mark.parametrize(("rounded", "spread", "ipa"), [("sweet", "seat", "s"), ("queen", "keen", "k")])
def test_the_lips_anticipate_w(rounded, spread, ipa):
    assert (
        get_peak_pose(rounded, ipa)[Control.LIP_WIDTH]
        < -0.5
        < -0.1
        < get_peak_pose(spread, ipa)[Control.LIP_WIDTH]
    )


def test_a_velar_closure_moves_with_its_vowel():
    assert get_peak_pose("key", "k")[Control.FOCUS_X] > get_peak_pose("caw", "k")[Control.FOCUS_X] + 5


def test_final_l_is_dark_in_english_only():
    dark, clear = get_peak_pose("feel", "l"), get_peak_pose("leaf", "l")
    swedish = get_peak_pose("/fiːl/", "l", "sv-SE")
    assert dark.tongue[9, 0] < min(clear.tongue[9, 0], swedish.tongue[9, 0]) - 2


def test_american_t_is_a_voiced_tap_between_vowels():
    def measure_closure_seconds(animation):
        times = np.arange(animation.phones[1].middle, animation.phones[3].middle, 0.01)
        return 0.01 * sum(Measurements(animation.at(time)).tip_gap <= 0.5 for time in times)

    tap, stop = animate_text("water"), animate_text("water", "en-GB")
    assert 0 < measure_closure_seconds(tap) < measure_closure_seconds(stop) - 0.02
    assert tap.at(tap.peaks[2])[Control.VOICE] > 0.9 > 0.1 > stop.at(stop.peaks[2])[Control.VOICE]
    assert get_peak_pose("attack", "t")[Control.VOICE] < 0.1


def test_a_vowel_is_nasalized_before_a_nasal():
    assert (
        Measurements(get_peak_pose("man", "æ")).velum_port
        > 2
        > Measurements(get_peak_pose("bad", "æ")).velum_port
    )


def test_n_is_dental_before_th():
    assert get_peak_pose("tenth", "n").tongue[-1, 0] > get_peak_pose("ten", "n").tongue[-1, 0] + 2


def test_the_tip_protrudes_less_in_the_article():
    assert get_peak_pose("the cat", "ð").tongue[-1, 0] < get_peak_pose("they", "ð").tongue[-1, 0] - 1


def test_the_rhotic_option_selects_the_tongue_shape():
    curled, bunched = (get_peak_pose("red", "ɹ", rhotic=shape).tongue for shape in RhoticShape)
    assert curled[-1, 1] > curled[:21, 1].max() + 2
    assert bunched[-1, 1] < bunched[:, 1].max() - 5


@pytest.mark.parametrize(("word", "ipa"), [("saw", "s"), ("shark", "ʃ")])
def test_the_incisors_meet_for_sibilants(word, ipa):
    assert Rig(get_peak_pose(word, ipa)).get_points("lower_teeth")[:, 2].max() > -0.5


def test_the_glottis_opens_for_voiceless_phones():
    assert get_peak_pose("sea", "s")[Control.GLOTTIS] > 0.9 > 0.1 > get_peak_pose("zoo", "z")[Control.GLOTTIS]


@pytest.mark.parametrize(
    ("ipa", "has_channel"), [("t", False), ("ʈ", False), ("s", True), ("ʃ", True), ("ʂ", True), ("ɕ", True)]
)
def test_the_palatogram_shows_lateral_seals_and_a_closure_or_a_channel(ipa, has_channel):
    contacts = compute_palatogram(Rig(get_phone_pose(PHONES[ipa])))
    assert contacts[5:7, 0].all() and contacts[:, 2].any()
    assert contacts[:, 3].any() != has_channel


def test_the_palatogram_leaves_the_sides_open_for_l_and_is_empty_for_an_open_vowel():
    lateral = compute_palatogram(Rig(get_phone_pose(PHONES["l"])))
    assert lateral[:2, 3].any() and not lateral[3:].any()
    assert not compute_palatogram(Rig(get_phone_pose(PHONES["ɑ"]))).any()


def test_a_beat_falls_on_its_vowel_and_leaves_the_consonants():
    plain, stressed = animate_text("banana"), animate_text("banana", beats=[3])
    beats = [stressed.at(peak)[Control.BEAT] for peak in stressed.peaks]
    assert np.argmax(beats) == 3 and beats[3] > 0.9 and beats[1] == 0
    jaw_changes = [stressed.at(peak)[Control.JAW] - plain.at(peak)[Control.JAW] for peak in plain.peaks]
    assert jaw_changes == pytest.approx([0, 0, 0, 2.5, 0, 0], abs=0.2)
    with pytest.raises(GlassheadError, match="indices of vowels"):
        animate_text("banana", beats=[2])


@pytest.fixture
def labels_path(tmp_path):
    path = tmp_path / "bat.lab"
    path.write_text("0 0.2 sil\n0.2 0.3 b\n0.3 0.5 ae\n0.5 0.6 t\n0.6 0.8 sil\n")
    return path


def test_pose_command_writes_virtual_coils_that_follow_the_given_coils(labels_path, tmp_path):
    def run_pose(name, *options):
        assert main(["pose", "--labels", str(labels_path), *options, "-o", str(tmp_path / name)]) == 0
        return np.genfromtxt(tmp_path / name, delimiter=",", names=True)

    assert main(["coils", "--labels", str(labels_path), "-o", str(tmp_path / "coils.csv")]) == 0
    coils = read_recording(tmp_path / "coils.csv").trajectory
    write_coils(tmp_path / "static.csv", replace(coils, positions=coils.positions[[0] * len(coils)]))
    default, given = run_pose("default.csv"), run_pose("given.csv", "--coils", str(tmp_path / "coils.csv"))
    motionless = run_pose("motionless.csv", "--coils", str(tmp_path / "static.csv"))
    assert default["time"] == pytest.approx(np.arange(81) / 100)
    assert given["T1_z"] == pytest.approx(default["T1_z"], abs=0.3)
    assert default["T1_z"][54] > default["T1_z"][40] + 8
    assert motionless["J1_z"][40] > default["J1_z"][40] + 3


def test_pose_command_rejects_unusable_options_and_keeps_its_inputs(labels_path, tmp_path, capsys):
    short_path = tmp_path / "short.csv"
    write_coils(short_path, synthesize([TimedPhone(PHONES["æ"], 0, 0.3)]))
    content, labels = labels_path.read_bytes(), ["--labels", str(labels_path)]
    for options, message in [
        (["cat", "--coils", str(short_path)], "needs --labels"),
        ([*labels, "--coils", str(short_path)], "must span"),
        ([*labels, "--speed", "0.5"], "--speed must be 1"),
        ([*labels, "-o", str(labels_path)], "overwritten"),
    ]:
        assert main(["pose", *options]) == 1
        assert message in capsys.readouterr().err
    assert labels_path.read_bytes() == content
