"""Registration of any speaker's coils to the head."""

from dataclasses import replace

import numpy as np
import pytest

from glasshead.coils import Origin, Trajectory, load_speaker, synthesize
from glasshead.errors import GlassheadError
from glasshead.head import Control, animate
from glasshead.head.curves import compute_norms
from glasshead.head.landmarks import get_coil_positions
from glasshead.head.measurements import Measurements
from glasshead.head.pose import TONGUE
from glasshead.head.rig import Rig
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech


@pytest.fixture(scope="module")
def speech():
    return synthesize_silent_speech(pronounce("/h iː h ɑ h æ p uː m æ/"))


@pytest.fixture(scope="module")
def coils(speech):
    return replace(synthesize(speech.phones), origin=Origin.MEASURED)


def select_coils(trajectory, names):
    return replace(trajectory, coils=names, positions=np.stack([trajectory[name] for name in names], axis=1))


def sample_phone_poses(animation, speech):
    return {timed.phone.ipa: animation.at(timed.middle) for timed in speech.phones}


def test_coils_alone_move_tongue_jaw_lips_and_velum(coils, speech):
    poses = sample_phone_poses(animate(trajectory=coils), speech)
    assert poses["iː"].tongue[20, 0] > poses["ɑ"].tongue[20, 0] + 4
    assert poses["iː"].tongue[:, 1].max() > poses["ɑ"].tongue[:, 1].max() + 4
    assert poses["æ"][Control.JAW] > poses["iː"][Control.JAW] + 3
    assert poses["p"][Control.LIP_GAP] < 2
    assert poses["uː"][Control.LIP_WIDTH] < poses["iː"][Control.LIP_WIDTH] - 0.4
    assert poses["m"][Control.VELUM] > poses["p"][Control.VELUM] + 0.3


def test_the_mesh_follows_each_tongue_coil(coils):
    animation, times = animate(trajectory=coils), coils.times[::4]
    displayed = [get_coil_positions(Rig(animation.at(time))) for time in times]
    for coil in ("T1", "T2", "T3"):
        for axis in (0, 2):
            assert (
                np.corrcoef([sample[coil][axis] for sample in displayed], coils[coil][::4, axis])[0, 1] > 0.9
            )


def test_a_larger_tilted_speaker_elsewhere_gives_the_same_head(coils):
    angle = np.radians(20)
    rotation = np.array([(np.cos(angle), 0, np.sin(angle)), (0, 1, 0), (-np.sin(angle), 0, np.cos(angle))])
    other = replace(coils, positions=1.2 * coils.positions @ rotation + (70, -3, 250))
    assert abs(animate(trajectory=other).frames - animate(trajectory=coils).frames).max() < 0.8


@pytest.mark.parametrize(
    "names", [("L2", "L3", "T1", "T2", "T3"), ("L3", "T1", "T3"), ("T2",), ("J1",), ("L2", "L3")]
)
def test_missing_coils_are_filled_in(coils, speech, names):
    poses = sample_phone_poses(animate(trajectory=select_coils(coils, names)), speech)
    assert poses["æ"][Control.JAW] > poses["iː"][Control.JAW] + 1
    assert poses["iː"].tongue[:, 1].max() > poses["æ"].tongue[:, 1].max()
    assert all(Measurements(pose).penetration <= 0.5 for pose in poses.values())


def test_dropouts_are_interpolated_and_dead_coils_ignored(coils):
    positions = coils.positions.copy()
    positions[40:43], positions[:, coils.coils.index("V1")] = np.nan, np.nan
    interpolated = animate(trajectory=replace(coils, positions=positions)).frames
    assert abs(interpolated - animate(trajectory=coils).frames)[:, TONGUE].max() < 1


def test_a_detached_coil_leaves_the_tongue_in_the_mouth(coils):
    positions = coils.positions.copy()
    positions[40:50, coils.coils.index("T1")] += (300, 0, 200)
    animation = animate(trajectory=replace(coils, positions=positions))
    assert compute_norms(animation.at(0.45).tongue - animation.at(0.3).tongue).max() < 35


def test_teaching_speech_follows_the_coils_and_keeps_its_contacts(coils, speech):
    positions = coils.positions.copy()
    positions[:, coils.coils.index("T2"), 2] -= 6
    default, lowered = (
        animate(speech.phones, sample, speaker=load_speaker(None))
        for sample in (coils, replace(coils, positions=positions))
    )
    vowel, closure = default.peaks[1], default.peaks[6]
    assert lowered.at(vowel).tongue[20, 1] < default.at(vowel).tongue[20, 1] - 2
    assert Measurements(lowered.at(closure)).lip_gap <= 0.5
    assert np.array_equal(
        animate(speech.phones, coils, teaching=False).frames, animate(trajectory=coils).frames
    )


def test_missing_or_overlong_input_is_rejected(coils):
    with pytest.raises(GlassheadError, match="no phones and no coils"):
        animate()
    with pytest.raises(GlassheadError, match="no working"):
        animate(trajectory=select_coils(coils, ("V1",)))
    with pytest.raises(GlassheadError, match="at most 60"):
        animate(trajectory=Trajectory(("T1",), np.zeros((4000, 1, 3)), 1, Origin.MEASURED))


def test_a_real_recording_stays_inside_the_mouth(corpora):
    from glasshead.recordings import read_recording

    recording = read_recording(next((corpora / "ema" / "haskins").glob("*.mat")))
    animation = animate(trajectory=recording.trajectory)
    assert np.ptp(animation.frames[:, Control.JAW]) > 4
    assert (
        max(Measurements(animation.at(time)).penetration for time in np.arange(0, animation.duration, 0.05))
        <= 0.5
    )
