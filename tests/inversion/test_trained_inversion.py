import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import lfilter

from glasshead.audio import Sound, write_sound
from glasshead.coils import Origin, Trajectory, load_speaker
from glasshead.errors import GlassheadError
from glasshead.inversion import INVERSION_FILE, estimate, load_inverter, storage
from glasshead.inversion.sessions import cluster_sessions
from glasshead.recordings import read_recording, write_coils
from glasshead.storage.versioned import FileFormat
from glasshead_app.main import main

COILS = ("L2", "L3", "T1", "T2")
LAYOUT = np.array([[10, 0, 5], [8, 0, -20], [-12, 0, -10], [-30, 0, -3]], float)
OTHER_LAYOUT = LAYOUT * 1.6 + [100, 0, -50]


def create_recording(seed, layout=LAYOUT, pitch=160):
    """Two seconds of a buzz whose first formant follows T2's fall, and whose second its advance."""
    random = np.random.default_rng(seed)
    height, advance = (
        np.interp(np.arange(200), np.linspace(0, 200, 11), random.uniform(-1, 1, 11)) for _ in "zx"
    )
    buzz = (np.arange(32_000) % pitch == 0).astype(float).reshape(200, -1)
    state, blocks = np.zeros(4), []
    for block, z, x in zip(buzz, height, advance, strict=True):
        poles = 0.97 * np.exp(1j * np.pi / 8000 * np.array([550 - 250 * z, 1600 + 600 * x]))
        block, state = lfilter([1], np.poly([*poles, *poles.conj()]).real, block, zi=state)
        blocks.append(block)
    samples = np.concatenate(blocks)
    positions = layout + np.stack([advance, 0 * advance, height], axis=1)[:, None] * [[1], [2], [4], [5]]
    sound = Sound((0.5 * samples / np.abs(samples).max()).astype(np.float32), 16_000)
    return Trajectory(COILS, positions, 100, Origin.MEASURED), sound


@pytest.fixture(scope="module")
def speaker(tmp_path_factory):
    """Trained on two voices with different coils and origins, mixed in one directory, with a long dropout."""
    corpus, directory = tmp_path_factory.mktemp("corpus"), tmp_path_factory.mktemp("speaker")
    for seed in range(8):
        trajectory, sound = create_recording(seed, *[(LAYOUT, 160), (OTHER_LAYOUT, 70)][seed % 2])
        if seed == 3:
            trajectory.positions[50:120, 2] = np.nan
        write_coils(corpus / f"{seed}.csv", trajectory)
        write_sound(corpus / f"{seed}.wav", sound)
    assert main(["train", str(corpus), "-o", str(directory)]) == 0
    return directory


def test_planted_movements_are_recovered_in_each_sessions_own_coordinates(speaker, tmp_path):
    unseen = {"low": create_recording(100), "high": create_recording(101, OTHER_LAYOUT, 70)}
    for name, (_, sound) in unseen.items():
        write_sound(tmp_path / "in" / f"{name}.flac", sound)
    assert main(["invert", str(tmp_path / "in"), "--speaker", str(speaker), "-o", str(tmp_path / "out")]) == 0
    for name, (real, _) in unseen.items():
        found = read_recording(tmp_path / "out" / f"{name}.csv").trajectory
        assert found.coils == COILS and np.isfinite(found.positions).all()
        for axis in (0, 2):
            assert np.corrcoef(found["T2"][:200, axis], real["T2"][:, axis])[0, 1] > 0.8
        assert found.positions.mean(axis=0) == pytest.approx(real.positions.mean(axis=0), abs=4)


def test_estimate_uses_the_trained_inversion_in_the_speakers_coordinates(speaker):
    expected, sound = create_recording(101, OTHER_LAYOUT, 70)
    actual = estimate(sound, speaker=replace(load_speaker(), coils=COILS, posture=LAYOUT, directory=speaker))
    assert actual.coils == COILS
    assert np.corrcoef(actual["T2"][:200, 2], expected["T2"][:, 2])[0, 1] > 0.8
    assert actual.positions.mean(axis=0) == pytest.approx(LAYOUT, abs=4)


@pytest.mark.parametrize("count", [1, 330])
def test_the_shortest_sounds_are_inverted(speaker, count):
    found = load_inverter(speaker).invert(Sound(create_recording(0)[1].samples[:count], 16_000))
    assert len(found) >= 2 and np.isfinite(found.positions).all()


def test_sessions_are_told_apart_by_layout_and_only_if_asked_by_origin():
    one = create_recording(0)[0]
    moved, other = replace(one, positions=one.positions + 40), create_recording(1, OTHER_LAYOUT)[0]
    lacking = replace(one, coils=COILS[:3], positions=one.positions[:, :3])
    first, *rest = cluster_sessions([one, lacking, moved, other], any_origin=True)
    assert [session == first for session in rest] == [True, True, False]
    assert len(set(cluster_sessions([one, lacking, moved, other]))) == 3


def test_a_corrupt_or_newer_model_is_refused(speaker, tmp_path, monkeypatch):
    corrupt = bytearray((speaker / INVERSION_FILE).read_bytes())
    corrupt[-100] ^= 1
    (tmp_path / INVERSION_FILE).write_bytes(corrupt)
    with pytest.raises(GlassheadError, match="corrupt"):
        load_inverter(tmp_path)
    monkeypatch.setattr(storage, "_FORMAT", FileFormat("inversion model", 0))
    with pytest.raises(GlassheadError, match="newer"):
        load_inverter(speaker)


def test_invert_goes_on_past_bad_files_and_names_them(tmp_path, capsys):
    write_sound(tmp_path / "in/deep/good.wav", create_recording(0)[1])
    write_sound(tmp_path / "in/quiet.wav", Sound.create_silence(1, 16_000))
    (tmp_path / "in/broken.wav").write_text("not sound")
    assert main(["invert", str(tmp_path / "in"), "-o", str(tmp_path / "out")]) == 1
    assert [path.name for path in (tmp_path / "out").rglob("*.csv")] == ["good.csv"]
    errors = capsys.readouterr().err
    assert "broken.wav is corrupt" in errors and "quiet.wav is silent" in errors


def test_invert_never_overwrites_the_measurement_beside_a_sound(tmp_path, capsys):
    trajectory, sound = create_recording(0)
    write_sound(tmp_path / "a.wav", sound)
    write_coils(tmp_path / "a.csv", trajectory)
    kept = shutil.copy(tmp_path / "a.csv", tmp_path / "kept")
    assert main(["invert", str(tmp_path), "-o", str(tmp_path)]) == 1
    assert "would be overwritten" in capsys.readouterr().err
    assert (tmp_path / "a.csv").read_bytes() == kept.read_bytes()


def test_invert_names_a_folder_that_is_no_speaker(tmp_path, capsys):
    write_sound(tmp_path / "a.wav", create_recording(0)[1])
    assert (
        main(["invert", str(tmp_path / "a.wav"), "--speaker", str(tmp_path), "-o", str(tmp_path / "b.csv")])
        == 1
    )
    assert "glasshead train makes one" in capsys.readouterr().err
