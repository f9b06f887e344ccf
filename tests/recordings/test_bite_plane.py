import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from synthetic_speaker import create_utterance

from glasshead import GlassheadError
from glasshead.recordings import read_corpus, read_mapping, read_recording, write_mapping

REFERENCES = np.array([[130.0, 0, 50], [20, 70, 10], [20, -70, 10]])
PLATE = np.array([[115.0, 0, -3], [75, 0, -3]])
MAPPING = 'bite_plate = "plate.pos"\nbite_front = 4\nbite_back = 5\nH1 = 1\nH2 = 2\nH3 = 3\nL2 = 4\nT1 = 6\n'


def write_tilted_sweep(path, positions, pitch_degrees):
    """Write the references and `positions` as an AG500 file, with the head pitched by `pitch_degrees`."""
    sensors = np.concatenate([np.tile(REFERENCES, (len(positions), 1, 1)), positions], axis=1)
    rotated = sensors @ Rotation.from_euler("y", pitch_degrees, degrees=True).as_matrix().T
    np.pad(rotated, ((0, 0), (0, 12 - sensors.shape[1]), (0, 4))).astype("<f4").tofile(path)


def test_a_bite_plate_gives_the_same_coordinates_whatever_the_head_position(tmp_path):
    positions = create_utterance(0).trajectory.positions
    write_tilted_sweep(tmp_path / "a.pos", positions, 12)
    write_tilted_sweep(tmp_path / "b.pos", positions, -7)
    write_tilted_sweep(tmp_path / "plate.pos", np.tile(PLATE, (300, 1, 1)), 20)
    mapping_path = tmp_path / "mapping.toml"
    mapping_path.write_text(MAPPING)
    write_mapping(mapping_path, read_mapping(mapping_path))
    recordings = [*read_corpus(tmp_path), read_recording(tmp_path / "b.pos")]
    assert [recording.path.stem for recording in recordings] == ["a", "b", "b"]
    for recording in recordings:
        assert recording.trajectory["T1"] == pytest.approx(positions[:, 2] - PLATE[0], abs=0.01)

    mapping_path.write_text(MAPPING.replace("front = 4", "front = 5").replace("back = 5", "back = 4"))
    with pytest.raises(GlassheadError, match="check bite_front and bite_back"):
        read_recording(tmp_path / "a.pos")
