"""Files that could be misread silently give the right values, or an error that names the cause."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from scipy.io import savemat
from synthetic_speaker import create_utterance

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.coils import Origin
from glasshead.errors import GlassheadError
from glasshead.recordings import read_corpus, read_labels, read_recording, read_sweep, write_coils
from glasshead.recordings.inspection import inspect_file

RATE = 16000
TIMES = np.arange(2 * RATE) / RATE
SYLLABLES = 0.05 * np.sin(2 * np.pi * 2.3 * TIMES) ** 2 * np.sin(2 * np.pi * 140 * TIMES)
SQUARE_WAVE = 0.8 * np.sign(np.sin(2 * np.pi * 250 * TIMES))


def write_file(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_sidecar_keeps_origin_units_and_axes_beside_another_formats_mapping(tmp_path):
    trajectory = replace(create_utterance(0).trajectory, origin=Origin.ESTIMATED)
    write_coils(tmp_path / "a.csv", trajectory)
    write_file(tmp_path / "mapping.toml", 'units = "cm"\nforward = "-x"')
    actual = read_recording(tmp_path / "a.csv").trajectory
    assert actual.origin is Origin.ESTIMATED
    assert actual["T1"] == pytest.approx(trajectory["T1"], abs=0.01)


def test_generated_csv_does_not_shadow_the_measurement(tmp_path):
    write_coils(tmp_path / "a.csv", replace(create_utterance(0).trajectory, origin=Origin.SYNTHESIZED))
    write_file(tmp_path / "a.tsv", "time\tT1_x\tT1_z\n0\t1\t2\n0.01\t1\t3\n")
    assert [each.path.name for each in read_corpus(tmp_path)] == ["a.tsv"]


def test_mistyped_time_is_rejected(tmp_path):
    path = write_file(tmp_path / "a.csv", "time,T1_x,T1_z\n0,1,1\n0.01,1,2\n0.02,1,1\n9000,1,1\n")
    with pytest.raises(GlassheadError, match="to 9000 s at frame 4"):
        read_sweep(path)


@pytest.mark.parametrize("unit", [" (cm)", "[CM]", "_cm"])
@pytest.mark.parametrize(("mapping", "expected_t2_x"), [("version = 1", -3), ('units = "cm"', -30)])
def test_unit_in_a_heading_is_applied_once(tmp_path, unit, mapping, expected_t2_x):
    write_file(tmp_path / "mapping.toml", mapping)
    text = f"time,T1_x{unit},T1_z{unit},T2_x,T2_z,x of T3\n0,-1,2,-3,1,0\n0.01,-1,2,-3,1,0\n"
    recording = read_recording(write_file(tmp_path / "a.csv", text))
    assert recording.trajectory["T1"][0].tolist() == [-10, 0, 20]
    assert recording.trajectory["T2"][0, 0] == expected_t2_x
    assert "x of T3 is left out" in " ".join(recording.warnings)


def test_spreadsheet_error_is_not_a_comment(tmp_path):
    with pytest.raises(GlassheadError, match="line 2, has “#REF!”"):
        read_sweep(write_file(tmp_path / "a.csv", "time,T1_x,T1_z\n#REF!,1,1\n0.01,1,2\n0.02,1,2\n"))


def test_unknown_unit_is_rejected(tmp_path):
    with pytest.raises(GlassheadError, match=r"T1_x \(px\)"):
        read_sweep(write_file(tmp_path / "a.csv", "time,T1_x (px),T1_z (px)\n0,1,1\n0.01,1,2\n"))


@pytest.mark.parametrize(("prefix", "sensors"), [("", "12"), ("# ", "12"), ("", "X")])
@pytest.mark.parametrize("lip_positions", [("5\t12\t1", "6\t-9\t2"), ("5\t1\t12", "6\t2\t-9")])
def test_ndi_headers_and_up_axis(tmp_path, prefix, sensors, lip_positions):
    header = "".join(f"\tSensor {name} Id\tSensor {name} Status\tX[mm]\tY[mm]\tZ[mm]" for name in sensors)
    cells = "".join(f"\t{index}\t55\t{position}" for index, position in enumerate(lip_positions))
    write_file(tmp_path / "mapping.toml", "L2 = 1\nL3 = 2")
    path = write_file(tmp_path / "a.tsv", f"{prefix}AudioTime[s]{header}\n0{cells}\n0.01{cells}\n")
    assert read_recording(path).trajectory.positions[0, :, ::2].tolist() == [[5, 12], [6, -9]]


def test_mview_with_y_up(tmp_path):
    signals = np.zeros(2, [("NAME", object), ("SRATE", object), ("SIGNAL", object)])
    signals[0], signals[1] = (
        ("UL", 100, np.tile([9, 4, 1], (5, 1))),
        ("LL", 100, np.tile([8, -18, 2], (5, 1))),
    )
    savemat(tmp_path / "a.mat", {"take": signals})
    assert read_recording(tmp_path / "a.mat").trajectory.positions[0, :, 2].tolist() == [4, -18]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("aj aw ej ow ɔj cʰ ɟʷ ɲ ʎ ç ɱ ʉː ɐ n̩ tʰ d̪", "aɪ aʊ eɪ oʊ ɔɪ k g n l h m uː ʌ n t d"),
        ("D @ h a t I z O lw", "ð ə h æ t ɪ z ɔ l"),
    ],
    ids=["MFA", "mngu0"],
)
def test_each_label_is_one_phone(tmp_path, labels, expected):
    text = "".join(f"{index} {index + 1} {label}\n" for index, label in enumerate(labels.split()))
    actual = read_labels(write_file(tmp_path / "a.lab", text)).phones
    assert [item.phone.ipa for item in actual] == expected.split()


def test_chronological_textgrid(tmp_path):
    text = (
        '"Praat chronological TextGrid text file"\n0 1 ! Time domain.\n2 ! Number of tiers.\n'
        '"TextTier" "tones" 0 1\n"IntervalTier" "phones" 0 1\n2 0 0.4\n"ʃ"\n1 0.2\n"H*"\n2 0.4 1\n"iː"\n'
    )
    labels = read_labels(write_file(tmp_path / "a.TextGrid", text))
    assert [(item.phone.ipa, item.end) for item in labels.phones] == [("ʃ", 0.4), ("iː", 1)]
    assert labels.tiers[0].intervals == ((0.2, 0.2, "H*"),)


@pytest.mark.parametrize(
    "sync",
    [SQUARE_WAVE, SQUARE_WAVE * (TIMES > 0.5), 0.9 * (TIMES % 0.25 < 0.002), 0.8 * np.sin(6000 * TIMES)],
)
def test_speech_is_selected_beside_a_louder_sync_channel(tmp_path, sync):
    noise = np.random.default_rng(0).normal(0, 1e-4, len(TIMES))
    soundfile.write(tmp_path / "a.wav", np.column_stack([sync + noise, SYLLABLES]), RATE)
    np.testing.assert_allclose(read_sound(tmp_path / "a.wav").samples, SYLLABLES, atol=1e-4)


@pytest.mark.parametrize("name", ["a.wav", "a.flac"])
def test_truncated_sound_is_rejected(tmp_path, name):
    path = tmp_path / name
    write_sound(path, Sound(SYLLABLES, RATE))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(GlassheadError, match=r"truncated|corrupt"):
        read_sound(path)


def test_multichannel_sound_is_never_held_whole(tmp_path):
    frame_count = 1_000_000
    soundfile.write(tmp_path / "a.flac", np.zeros((frame_count, 8), np.int16), 192_000)
    inspect_file(tmp_path / "a.flac")  # Imports the decoder before memory is traced.
    tracemalloc.start()
    try:
        assert inspect_file(tmp_path / "a.flac")["frames"] == frame_count
        assert tracemalloc.get_traced_memory()[1] < 2 * frame_count
        assert len(read_sound(tmp_path / "a.flac").samples) == frame_count
        assert tracemalloc.get_traced_memory()[1] < 8 * frame_count
    finally:
        tracemalloc.stop()


def test_library_misuse_names_the_cause(tmp_path):
    with pytest.raises(GlassheadError, match=r"\.wav or \.flac"):
        write_sound(tmp_path / "a.mp3", Sound(SYLLABLES, RATE))
    with pytest.raises(GlassheadError, match="no coil “T9”"):
        create_utterance(0).trajectory["T9"]
