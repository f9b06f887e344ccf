"""The speaker-dependent inversion that `glasshead train` fits."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.coils import Trajectory, network
from glasshead.errors import GlassheadError
from glasshead.inversion.features import (
    COMPONENTS,
    build_linear_inputs,
    build_network_inputs,
    extract_features,
    project_features,
)
from glasshead.inversion.frames import smooth_frames, to_trajectory
from glasshead.inversion.storage import load_model, save_model

INVERSION_FILE = "inversion.safetensors"
_FIELDS_BY_KEY = {
    "moving": "moving",
    "projection": "projection",
    "spread": "input_std",
    "voices": "session_means",
    "usual_distance": "median_distance",
    "postures": "postures",
    "scales": "scales",
    "linear": "linear",
}
"""The keys are part of the file format."""

_NETWORK_WEIGHT = 0.4
_BLOCK_FRAMES = 3000
# At this length, a recording's mean depends as much on the text as on the voice.
_SHORT_FRAMES = 50
_UNSEEN_VOICE_RANGE = (1.3, 1.9)
"""Over this range of multiples of `median_distance`, the session's head fades into the speaker-independent one."""


@dataclass(frozen=True, eq=False)
class Inverter:
    """A linear model and a network ensemble, with one output head for each session and one for unseen voices."""

    coils: tuple[str, ...]
    moving: NDArray[np.bool]
    """Coils × 3: the channels that are estimated. Midsagittal data has no y."""
    projection: NDArray[np.floating]
    input_std: NDArray[np.floating]
    """Each input's standard deviation within a recording."""
    session_means: NDArray[np.floating]
    """Sessions × inputs: the mean of each session's sound, by which it is recognised."""
    median_distance: NDArray[np.floating]
    postures: NDArray[np.floating]
    """Sessions × coils × 3."""
    scales: NDArray[np.floating]
    """Sessions × channels: how far each moves, in mm."""
    linear: NDArray[np.floating]
    """Heads × inputs × channels."""
    layers: list[NDArray[np.floating]]
    """`network.Layers`, each stacked over the networks. The outputs are heads × channels."""

    def invert(self, sound: Sound) -> Trajectory:
        """Return the estimated coils of `sound`, at 100 Hz and in mm."""
        positions = self.predict_positions(project_features(extract_features(sound), self.projection))
        return to_trajectory(self.coils, positions, 0, sound.duration)

    def align_to_posture(self, posture: dict[str, NDArray[np.floating]]) -> Inverter:
        """Return a copy that answers every voice in the coordinates of the session nearest `posture` (mm)."""
        target = np.array([posture.get(coil, np.full(3, np.nan)) for coil in self.coils])
        nearest = np.nansum((self.postures - target) ** 2, axis=(1, 2)).argmin()
        return replace(self, postures=np.broadcast_to(self.postures[nearest], self.postures.shape))

    def predict_positions(self, frames: NDArray[np.floating]) -> NDArray[np.floating]:
        """Map projected `frames` to positions, shape (frames, coils, 3), in the nearest session's coordinates."""
        voice = frames.mean(axis=0)
        distances = compute_voice_distances(voice, self.session_means, self.input_std)
        session = int(distances.argmin())
        heads = np.zeros(len(self.linear), np.float32)
        heads[session] = np.interp(
            distances[session] / self.median_distance.item(), _UNSEEN_VOICE_RANGE, (1, 0)
        )
        heads[-1] = 1 - heads[session]
        weights = np.tensordot(heads, self.linear, 1)

        centred = frames - voice
        inputs = build_network_inputs(centred, self.input_std)
        network_outputs = np.concatenate(
            [
                self._run_networks(inputs[start : start + _BLOCK_FRAMES], heads)
                for start in range(0, len(inputs), _BLOCK_FRAMES)
            ]
        )
        movements = _NETWORK_WEIGHT * network_outputs + (1 - _NETWORK_WEIGHT) * (
            build_linear_inputs(centred) @ weights
        )
        # A held vowel is all mean, and would otherwise come out as the resting posture.
        static_offset = build_linear_inputs((voice - self.session_means[session])[None]) @ weights
        movements += static_offset * _SHORT_FRAMES / (_SHORT_FRAMES + len(frames))
        positions = np.tile(self.postures[session], (len(frames), 1, 1))
        positions[:, self.moving] += smooth_frames(movements, 0.7) * self.scales[session]
        return positions

    def _run_networks(
        self, inputs: NDArray[np.floating], heads: NDArray[np.floating]
    ) -> NDArray[np.floating]:
        outputs = np.mean(
            [network.predict(list(member), inputs) for member in zip(*self.layers, strict=True)], axis=0
        )
        return heads @ outputs.reshape(len(inputs), len(heads), -1)

    def save(self, directory: Path) -> None:
        """Write the model to `INVERSION_FILE` in `directory`."""
        arrays = {key: getattr(self, name) for key, name in _FIELDS_BY_KEY.items()}
        arrays["projection"] = self.projection.astype(np.float16)
        arrays |= {f"layer.{index}": layer for index, layer in enumerate(self.layers)}
        save_model(directory / INVERSION_FILE, self.coils, arrays)


def compute_voice_distances(
    voice: NDArray[np.floating], session_means: NDArray[np.floating], input_std: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return the distance of the mean frame `voice` from each of `session_means`, on the minor components."""
    return np.mean(((voice - session_means) / input_std)[:, COMPONENTS][:, 100:] ** 2, axis=1)


def load_inverter(directory: Path | str) -> Inverter:
    """Load the inversion that `glasshead train` wrote to `directory`.

    Raises
    ------
    GlassheadError
        If it is missing, corrupt or newer.
    """
    path = Path(directory) / INVERSION_FILE
    if not path.parent.is_dir():
        raise GlassheadError(f"There is no speaker directory {directory}; glasshead train makes one.")
    if not path.exists():
        raise GlassheadError(
            f"{directory} has no {INVERSION_FILE}; glasshead train makes one from recordings with sound."
        )
    coils, arrays = load_model(path)
    layers = [arrays.pop(name) for name in sorted(arrays) if name.startswith("layer.")]
    if arrays.keys() != _FIELDS_BY_KEY.keys():
        raise GlassheadError(f"{path} is not an inversion that glasshead train made.")
    arrays["projection"] = arrays["projection"].astype(np.float32)
    return Inverter(coils, layers=layers, **{name: arrays[key] for key, name in _FIELDS_BY_KEY.items()})
