import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from glasshead.coils import Origin, Trajectory
from glasshead.errors import GlassheadError
from glasshead.recordings import MappingNeededError, read_recording, read_sweep, write_coils

RAMP = np.arange(5 * 2 * 7, dtype="<f4").reshape(5, 2, 7) / 10 + 1
CSV = "time,T1_x,T1_z\n0,1.5,-2\n0.01,1.75,-2.25\n0.02,2,-2.5\n"


def build_ag501_file(channels=2, length=90):
    header = f"AG50xDATA_V003\n{length:08}\nNumberOfChannels={channels}\nSamplingFrequencyHz=1250\n"
    return header.encode().ljust(90, b"\0") + RAMP.tobytes()


def build_est_file(names="tt_x tt_y ul_x ul_y", frames=3, order="<"):
    header = (
        f"EST_File Track\nDataType binary\nByteOrder {'01' if order == '<' else '10'}\nNumFrames {frames}\n"
    )
    header += "NumChannels 4\nBreaksPresent true\n" + "".join(
        f"Channel_{n} {name}\n" for n, name in enumerate(names.split())
    )
    rows = [[0.002 * (frame + 1), 1, 10, -12, -8, 4 + frame / 100] for frame in range(3)]
    return f"{header}EST_Header_End\n".encode() + np.array(rows, f"{order}f4").tobytes()


def write_mview_file(path, compressed=False):
    signals = np.zeros(2, [("NAME", object), ("SRATE", object), ("SIGNAL", object)])
    signals[0], signals[1] = ("AUDIO", 16000, np.full((800, 1), 0.25)), ("TT", 100, RAMP[:, 0, :6])
    savemat(path, {"take": signals}, do_compression=compressed)
    return path.read_bytes()


def write_file(directory, name, content):
    (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory / name


def test_ag501_header_gives_its_length_channels_and_rate(tmp_path):
    sweep = read_sweep(write_file(tmp_path, "a.pos", build_ag501_file()))
    assert sweep.rate == 1250 and np.array_equal(sweep.positions, RAMP[..., :3])


def test_numbered_channels_are_never_guessed(tmp_path):
    with pytest.raises(MappingNeededError, match=r"mapping\.toml"):
        read_recording(write_file(tmp_path, "a.pos", build_ag501_file()))


@pytest.mark.parametrize("order", "<>")
def test_mocha_track_is_turned_to_face_forward_in_mm_and_says_so(tmp_path, order):
    recording = read_recording(write_file(tmp_path, "a.ema", build_est_file(order=order)))
    assert (
        recording.trajectory["T1"][0] == pytest.approx([-0.1, 0, -0.12]) and recording.trajectory.rate == 500
    )
    assert "tt as T1" in " ".join(recording.warnings)


def test_mngu0_track_is_in_cm_with_y_backward(tmp_path):
    recording = read_recording(write_file(tmp_path, "a.ema", build_est_file("T1_py T1_pz jaw_py jaw_pz")))
    assert recording.trajectory["T1"][0] == pytest.approx([-100, 0, -120]) and "J1" in recording.trajectory


@pytest.mark.parametrize("compressed", [False, True])
def test_mview_carries_its_sound(tmp_path, compressed):
    write_mview_file(tmp_path / "a.mat", compressed)
    recording = read_recording(tmp_path / "a.mat")
    assert recording.trajectory["T1"] == pytest.approx(RAMP[:, 0, :3]) and recording.sound.duration == 0.05


def test_ndi_keeps_its_clock_and_marks_skipped_and_empty_frames(tmp_path):
    header = "Time[s]\tMeasId\tSensor 3 Id\tSensor 3 Status\tX[mm]\tY[mm]\tZ[mm]\tQ0\n"
    rows = [
        f"{time}\t0\t2\t63\t{x}\t{x}\t{x}\t\n" for time, x in ((0.5, 1), (0.51, ""), (0.52, 3), (0.55, 4))
    ]
    sweep = read_sweep(write_file(tmp_path, "a.tsv", header + "".join(rows)))
    assert (sweep.channels, sweep.start, sweep.rate) == (("Sensor 3",), 0.5, 100)
    np.testing.assert_equal(sweep.positions[:, 0, 0], [1, np.nan, 3, np.nan, np.nan, 4])


def test_microbeam_is_in_micrometres_with_a_million_for_missing(tmp_path):
    rows = [
        "\t".join(map(str, [6866 * frame, *[10**6] * 4, -9000, 2000 + frame, *[10**6] * 10]))
        for frame in range(3)
    ]
    recording = read_recording(write_file(tmp_path, "a.txy", "\r\n".join(rows)))
    assert recording.trajectory.coils == ("T1",) and recording.trajectory["T1"][0].tolist() == [-9, 0, 2]
    assert recording.channel_quality["L2"].dead


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace("_z\n", "_z\ns,mm,mm\n"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t").replace("\n", "\r\n"),
        "\ufeffSession 3\n\n" + CSV.upper() + ",,\n",
        CSV.replace("\n", ",\n").replace("time", "Time (s)").replace("-2,", '"−2",'),
        "time_ms,T1_z,note,T1_x\n0,-2,a,1.5\n10,-2.25,,1.75\n20,-2.5,b,2\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    made = read_recording(write_file(tmp_path, "a.csv", text)).trajectory
    assert made.rate == 100 and made["T1"].tolist() == [[1.5, 0, -2], [1.75, 0, -2.25], [2, 0, -2.5]]


@given(st.integers(2, 300), st.sampled_from([23.18, 100, 145.645, 250, 1250]), st.booleans())
def test_csv_round_trip(tmp_path_factory, frames, rate, flat):
    positions = np.cumsum(np.random.default_rng(frames).normal(0, 0.2, (frames, 2, 3)), axis=0) * [
        1,
        not flat,
        1,
    ]
    path = tmp_path_factory.mktemp("csv") / "take.estimated.csv"
    written = Trajectory(("J1", "T3"), positions, rate, Origin.ESTIMATED, 0.25)
    write_coils(path, written)
    read = read_recording(path).trajectory
    assert read.positions == pytest.approx(positions, abs=0.006) and read.times == pytest.approx(
        written.times, abs=2e-4
    )
    assert read.origin is Origin.ESTIMATED


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pos", build_ag501_file()[:-5], "truncated: frame 5"),
        ("a.pos", build_ag501_file(length=10**7), "inside its header"),
        ("a.pos", build_ag501_file(channels=10**9), "the limit is 64"),
        ("a.pos", bytes(range(256)) * 21, "not an AG500's"),
        ("a.ema", build_est_file(frames=4), "3 of the 4 frames"),
        ("a.ema", build_est_file(frames=10**12), "the limit"),
        ("a.ema", build_est_file()[:40], "inside its EST header"),
        ("a.csv", CSV[:-7], "truncated at line 4"),
        ("a.csv", CSV.replace("1.75", "x"), "line 3, has “x”"),
        ("a.csv", CSV.replace("0.02", "0.01"), "does not increase"),
        ("a.csv", CSV.replace("0.02", "1e9"), "the limit"),
        ("a.csv", "time,T1_x,T1_z\n", "no frames"),
        ("a.csv", "word,score\na,1\n", "no header with “time”"),
        ("a.mat", b"MATLAB 7.3".ljust(200), "-v7"),
        ("a.xyz", b"\0\1\2", "unknown format"),
        ("a.pos", b"", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(GlassheadError, match=cause):
        read_sweep(write_file(tmp_path, name, content))


def test_mat_that_claims_billions_of_signals_is_refused(tmp_path):
    data = bytearray(write_mview_file(tmp_path / "a.mat"))
    struct.pack_into("<ii", data, 160, 50_000, 50_000)
    with pytest.raises(GlassheadError, match="corrupt"):
        read_sweep(write_file(tmp_path, "a.mat", bytes(data)))


@given(
    st.sampled_from(["a.pos", "a.ema", "a.csv", "a.mat"]),
    st.floats(0, 1),
    st.binary(max_size=3),
    st.booleans(),
)
def test_damage_gives_a_sweep_or_a_message(tmp_path_factory, name, where, junk, cut):
    directory = tmp_path_factory.mktemp("corrupt")
    whole = {
        "a.pos": build_ag501_file(),
        "a.ema": build_est_file(),
        "a.csv": CSV.encode(),
        "a.mat": write_mview_file(directory / "a.mat"),
    }[name]
    at = int(where * min(len(whole), 500))
    try:
        assert len(
            read_sweep(
                write_file(directory, name, whole[:at] + junk + (b"" if cut else whole[at + len(junk) :]))
            ).positions
        )
    except GlassheadError as error:
        assert "\n" not in str(error)
