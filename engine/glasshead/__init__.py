"""Glasshead: say a word inside a transparent head, and judge it said back.

The names below load their stage on first use, so that importing the package costs nothing.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from glasshead.errors import GlassheadError

if TYPE_CHECKING:
    from glasshead.advice import advise
    from glasshead.assessment import judge
    from glasshead.audio import read_sound, write_sound
    from glasshead.coils import load_speaker, synthesize
    from glasshead.head import animate
    from glasshead.inversion import estimate
    from glasshead.recordings import read_recording, write_coils
    from glasshead.text import pronounce
    from glasshead.voice import speak

# onnxruntime reports usage to Microsoft and stores a device id unless this is set before its first import.
# Its `disable_telemetry_events()` runs too late. Every interface imports this package first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.1.0"
__all__ = [
    "GlassheadError",
    "advise",
    "animate",
    "estimate",
    "judge",
    "load_speaker",
    "pronounce",
    "read_recording",
    "read_sound",
    "speak",
    "synthesize",
    "write_coils",
    "write_sound",
]
_STAGES = {
    "advise": "advice",
    "animate": "head",
    "estimate": "inversion",
    "judge": "assessment",
    "load_speaker": "coils",
    "pronounce": "text",
    "read_recording": "recordings",
    "read_sound": "audio",
    "speak": "voice",
    "synthesize": "coils",
    "write_coils": "recordings",
    "write_sound": "audio",
}


def __getattr__(name: str) -> Any:
    if name not in _STAGES:
        raise AttributeError(f"module 'glasshead' has no attribute '{name}'")
    return getattr(importlib.import_module(f"glasshead.{_STAGES[name]}"), name)
