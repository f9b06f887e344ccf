"""The trajectory that coils glued to the displayed mesh would record."""

import math

import numpy as np

from glasshead.coils import COILS, Origin, Trajectory
from glasshead.errors import Progress, ignore_progress
from glasshead.head.animation import Animation
from glasshead.head.landmarks import get_coil_positions
from glasshead.head.rig import Rig

RATE = 100


def sample_virtual_coils(
    animation: Animation, *, duration: float | None = None, progress: Progress = ignore_progress
) -> Trajectory:
    """Return all nine coils at 100 Hz, from 0 to `duration` seconds or to the end of `animation`.

    Positions are in the head's frame: mm forward, left and up from the edge of the upper incisors.
    """
    frame_count = math.ceil((animation.duration if duration is None else duration) * RATE - 1e-6) + 1
    positions, rig = np.empty((frame_count, len(COILS), 3)), Rig(animation.at(0))
    for frame in range(frame_count):
        if frame % RATE == 0:
            progress(frame / frame_count, "Measuring the mesh")
        rig.set_pose(animation.at(frame / RATE))
        coils = get_coil_positions(rig)
        positions[frame] = [coils[name] for name in COILS]
    return Trajectory(tuple(COILS), positions, RATE, Origin.SYNTHESIZED)
