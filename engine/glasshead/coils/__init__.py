"""Coil trajectories, and their synthesis from timed phones."""

from glasshead.coils.dominance import Blending
from glasshead.coils.segmentation import Utterance
from glasshead.coils.speaker import Speaker
from glasshead.coils.storage import load_speaker, save_speaker
from glasshead.coils.synthesis import METHODS, synthesize
from glasshead.coils.training import train_speaker
from glasshead.coils.trajectory import COILS, Origin, Trajectory

__all__ = [
    "COILS",
    "METHODS",
    "Blending",
    "Origin",
    "Speaker",
    "Trajectory",
    "Utterance",
    "load_speaker",
    "save_speaker",
    "synthesize",
    "train_speaker",
]
