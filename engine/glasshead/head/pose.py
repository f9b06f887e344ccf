"""One instant of the head, as a short vector that is cheap to blend.

The head's frame is in mm: x forward, y left, z up, from the edge of the upper incisors.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Control(IntEnum):
    """The index of each value in a pose. Those with no unit range from 0 to 1."""

    JAW = 0
    """Millimetres that the lower incisors have dropped from the bite."""
    LIP_GAP = 1
    """Millimetres between the lips; below zero they press together."""
    LIP_LIFT = 2
    """Millimetres that the upper lip is raised."""
    LIP_WIDTH = 3
    """From -1, the small circle of uː, through 0, neutral, to 1, spread as for iː."""
    PROTRUSION = 4
    """The lips pushed forward and turned out."""
    COMPRESSION = 5
    """The lips pressed thin and rolled in, as for p or Swedish ʉː."""
    TUCK = 6
    """The lower lip drawn under the upper teeth."""
    GROOVE = 7
    """Millimetres that the blade stands above its own midline."""
    SIDES = 8
    """Millimetres that the edges of the tongue are raised; below zero they hang."""
    NARROW = 9
    """The front of the tongue drawn in from the side teeth, as for l."""
    VELUM = 10
    """0 shuts the nose off; 1 is fully lowered."""
    BLINK = 11
    VOICE = 12
    ORAL_AIR = 13
    NASAL_AIR = 14
    PUFF = 15
    FOCUS = 16
    """How strongly the place of articulation, at FOCUS_X and FOCUS_Z, is marked."""
    FOCUS_X = 17
    FOCUS_Z = 18
    TIME = 19
    """Seconds; it moves the air and the voicing waves."""
    GLOTTIS = 20
    """Abduction of the vocal folds: 0 together, 0.5 breathing, 1 wide."""
    BEAT = 21
    """Emphasis on a stressed syllable."""


CONTROL_RANGES = {
    Control.JAW: (0.5, 22),
    Control.LIP_GAP: (-3, 28),
    Control.LIP_LIFT: (-1.5, 4),
    Control.LIP_WIDTH: (-1, 1),
    Control.PROTRUSION: (0, 0.9),
    Control.COMPRESSION: (0, 1),
    Control.TUCK: (0, 1),
    Control.GROOVE: (0, 3.5),
    Control.SIDES: (-3.5, 8),
    Control.NARROW: (0, 1),
    Control.VELUM: (0, 1),
}
"""The anatomical limits of the articulators."""
RATE = 200
"""Frames a second in an animation."""
TONGUE_POINTS = 28
TONGUE = slice(len(Control), len(Control) + 2 * TONGUE_POINTS)
POSE_SIZE = TONGUE.stop


@dataclass(frozen=True, eq=False)
class Pose:
    values: NDArray[np.floating]
    """Every `Control`, then the tongue's midline."""

    def __getitem__(self, control: Control) -> float:
        return float(self.values[control])

    @property
    def tongue(self) -> NDArray[np.floating]:
        """The midline of the tongue's surface from root to tip, points × (x, z)."""
        return self.values[TONGUE].reshape(TONGUE_POINTS, 2)

    def replace(self, **controls: float) -> Pose:
        """Return a copy with `controls` changed, such as `pose.replace(jaw=12, voice=0)`."""
        values = self.values.copy()
        for name, value in controls.items():
            values[Control[name.upper()]] = value
        return Pose(values)


def interpolate_poses(a: Pose, b: Pose, weight: float) -> Pose:
    """Return the linear blend that is `a` at `weight` 0 and `b` at `weight` 1."""
    return Pose(a.values + weight * (b.values - a.values))
