"""Articulation estimated from sound."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from glasshead.inversion.estimation import estimate
from glasshead.inversion.phone_interpolation import (
    can_interpolate,
    compute_interpolation,
    find_competing_phone,
)
from glasshead.inversion.phone_posteriors import get_phone_posteriors
from glasshead.inversion.speaker_dependent import INVERSION_FILE, Inverter, load_inverter

if TYPE_CHECKING:
    from glasshead.inversion.training import train_inversion

__all__ = [
    "INVERSION_FILE",
    "Inverter",
    "can_interpolate",
    "compute_interpolation",
    "estimate",
    "find_competing_phone",
    "get_phone_posteriors",
    "load_inverter",
    "train_inversion",
]

# Imported on first use, so that the tutor does not load the readers of recordings.
_LAZY_MODULES = {"train_inversion": "training"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY_MODULES[name]}"), name)
