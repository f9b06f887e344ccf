import json

import numpy as np
import pytest

from glasshead.recordings import read_labels, read_recording, read_sweep
from glasshead.recordings.inspection import inspect_file

NOT_RECORDINGS = {"LICENCE.txt", "readme", "vowel_targets.csv"}


def test_every_sample_file_opens(corpora):
    paths = [path for path in (*corpora.glob("ema/*/*"), *corpora.glob("labels/*")) if path.is_file()]
    for path in paths:
        if path.name not in NOT_RECORDINGS:
            assert json.loads(json.dumps(inspect_file(path), allow_nan=False))["format"]
    assert len(paths) > 40


@pytest.mark.parametrize("name", ["ag500.pos", "ag501.pos", "esttrack.bin"])
def test_binary_and_text_forms_agree(corpora, name):
    binary, text = (
        read_sweep(path)
        for path in (corpora / "ema/tiny" / name, (corpora / "ema/tiny" / name).with_suffix(".txt"))
    )
    assert binary.rate == text.rate and np.array_equal(binary.positions, text.positions)


@pytest.mark.parametrize(
    "name",
    ["ag501_binary/0023.pos", "ag501_text/0048.txt", "ndi_wave/sub003_oe.tsv", "microbeam/jw11_tp005.txy"],
)
def test_coils_last_as_long_as_their_sound(corpora, name):
    path = corpora / "ema" / name
    assert inspect_file(path)["duration"] == pytest.approx(
        inspect_file(path.with_suffix(".wav"))["duration"], rel=0.005
    )


def test_mview_equals_its_csv(corpora):
    mat, csv = (
        read_recording(corpora / "ema/haskins" / name) for name in ("F01_B01_S01_R01_N.mat", "F01.csv")
    )
    assert [item.phone for item in mat.phones] == [item.phone for item in csv.phones]
    for coil in csv.trajectory.coils:
        assert mat.trajectory[coil][:, ::2] == pytest.approx(csv.trajectory[coil][:, ::2], abs=0.006)


@pytest.mark.parametrize("name", ["mocha/fsew0_001.ema", "microbeam/jw11_tp005.txy"])
def test_the_tongue_comes_close_under_the_palate(corpora, name):
    recording = read_recording(corpora / "ema" / name)
    tongue = np.concatenate([recording.trajectory[coil] for coil in ("T1", "T2", "T3")])
    assert -1.5 < np.nanmin(np.interp(tongue[:, 0], *recording.palate[::-1].T) - tongue[:, 2]) < 6


def test_long_short_and_utf16_textgrids_agree(corpora):
    first, *others = (read_labels(path) for path in corpora.glob("labels/H*.TextGrid"))
    assert len(others) == 3 and all(other.tiers == first.tiers for other in others)
