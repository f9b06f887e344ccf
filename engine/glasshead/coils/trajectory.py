"""Coil positions over time: what every reader, synthesizer and estimator returns."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError

COILS = {
    "L1": "right lip corner",
    "L2": "upper lip",
    "L3": "lower lip",
    "L4": "left lip corner",
    "J1": "jaw",
    "T1": "tongue tip",
    "T2": "tongue body",
    "T3": "tongue dorsum",
    "V1": "velum",
}
AXES = "xyz"


class Origin(StrEnum):
    MEASURED = "measured"
    SYNTHESIZED = "synthesized"
    ESTIMATED = "estimated"


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Named coils in mm: x forward, y left, z up. A dropout is NaN."""

    coils: tuple[str, ...]
    positions: NDArray[np.floating]
    """Frames × coils × 3."""
    rate: float
    origin: Origin
    start: float = 0.0
    """The first frame's time, in seconds."""

    def __post_init__(self) -> None:
        if self.positions.shape[1:] != (len(self.coils), 3):
            raise ValueError(f"positions must be frames × {len(self.coils)} × 3, not {self.positions.shape}")

    def __len__(self) -> int:
        return len(self.positions)

    def __contains__(self, coil: str) -> bool:
        return coil in self.coils

    def __getitem__(self, coil: str) -> NDArray[np.floating]:
        """Return the positions of `coil`, shape (frames, 3). Raises `GlassheadError` if it is absent."""
        if coil not in self.coils:
            raise GlassheadError(f"The trajectory has no coil “{coil}”, only {', '.join(self.coils)}.")
        return self.positions[:, self.coils.index(coil)]

    @property
    def times(self) -> NDArray[np.floating]:
        return self.start + np.arange(len(self)) / self.rate

    @property
    def duration(self) -> float:
        return len(self) / self.rate

    def sample_at(self, times: NDArray[np.floating] | float) -> NDArray[np.floating]:
        """Return the positions at `times` in seconds, shape (..., coils, 3), interpolated and clamped to the ends."""
        frame = np.clip((np.asarray(times) - self.start) * self.rate, 0, len(self) - 1)
        before, after = np.floor(frame).astype(int), np.ceil(frame).astype(int)
        weight = (frame - before)[..., None, None]
        return self.positions[before] * (1 - weight) + self.positions[after] * weight
