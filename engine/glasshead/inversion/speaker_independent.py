"""Speaker-independent inversion, which needs no text and no calibration.

A linear map from encoder features to the built-in speaker's movements for the same phones, fitted to many
voices by `tools/inversion/train_general.py`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment import AcousticOutput
from glasshead.coils import Speaker, Trajectory
from glasshead.inversion.frames import shift_frames, smooth_frames, to_trajectory
from glasshead.inversion.storage import load_model
from glasshead.storage.paths import ASSETS

SPEAKER_INDEPENDENT_MODEL_PATH = ASSETS / "models" / "inversion_general.safetensors"
LAGS = (-4, -2, 0, 2, 4)
"""Each frame predicts the coils this many frames away."""
_LAG_WEIGHTS = (0.05, 0.25, 0.4, 0.25, 0.05)


@dataclass(frozen=True, eq=False)
class SpeakerIndependentModel:
    coils: tuple[str, ...]
    weights: NDArray[np.floating]
    """Features × `LAGS` × coils × 3."""
    offset: NDArray[np.floating]
    """Coils × 3."""
    gain: NDArray[np.floating]
    """Coils × 3. Regression shrinks movements towards the mean; this gives them back their size."""

    def predict_displacements(self, features: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the displacements from the rest posture for `features`, shape (frames, coils, 3), in mm."""
        predicted = np.tensordot(features, self.weights, 1)
        pooled = sum(
            weight * shift_frames(predicted[:, index], -LAGS[index])
            for index, weight in enumerate(_LAG_WEIGHTS)
        )
        return smooth_frames(np.asarray(pooled), 0.8) * self.gain + self.offset


@cache
def load_speaker_independent_model() -> SpeakerIndependentModel:
    """Return the built-in model, which is read once."""
    coils, arrays = load_model(SPEAKER_INDEPENDENT_MODEL_PATH)
    return SpeakerIndependentModel(
        coils, *(arrays[key].astype(np.float32) for key in ("weights", "offset", "gain"))
    )


def estimate_speaker_independent(
    acoustic_output: AcousticOutput, duration: float, speaker: Speaker
) -> Trajectory:
    """Return the coils of `speaker` for `acoustic_output`, at 100 Hz from 0 to `duration` seconds."""
    model = load_speaker_independent_model()
    displacements = model.predict_displacements(acoustic_output.features)[
        :, [model.coils.index(coil) for coil in speaker.coils]
    ]
    return to_trajectory(
        speaker.coils, speaker.posture + displacements * speaker.moving, acoustic_output.start, duration
    )
