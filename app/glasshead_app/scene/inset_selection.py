"""Select the inset that best shows a correction."""

from typing import TYPE_CHECKING

from glasshead.head import Control, Pose
from glasshead_app.scene.cues import Inset

if TYPE_CHECKING:
    from glasshead.advice import Change

_INSET_BY_GROUP = {
    "lips": Inset.LIPS,
    "jaw": Inset.LIPS,
    "voicing": Inset.GLOTTIS,
    "tip": Inset.PALATOGRAM,
    "dorsum": Inset.PALATOGRAM,
}
_INSET_BY_CHANGE = {
    "air-sides": Inset.CORONAL,
    "air-block": Inset.CORONAL,
    "air-flow": Inset.CORONAL,
    "air-friction": Inset.CORONAL,
    "air-smooth": Inset.CORONAL,
    "air-breathe": Inset.GLOTTIS,
}
_SALIENT_DIFFERENCES = {
    Inset.LIPS: {
        Control.LIP_WIDTH: 0.6,
        Control.PROTRUSION: 0.6,
        Control.COMPRESSION: 0.5,
        Control.TUCK: 0.4,
    },
    Inset.CORONAL: {Control.NARROW: 0.4, Control.GROOVE: 1.5},
    Inset.GLOTTIS: {Control.VOICE: 0.9},
}
"""For each inset, the difference in each control that is worth showing in it."""


def select_inset(change: Change) -> Inset | None:
    """Return the inset that shows `change`, or None if the side view shows it best."""
    return _INSET_BY_CHANGE.get(change) or _INSET_BY_GROUP.get(change.group)


def select_inset_for_poses(attempt: Pose, target: Pose) -> Inset | None:
    """Return the inset in which the two poses differ most, or None if they differ little in all."""
    saliences = {
        inset: max(abs(attempt[control] - target[control]) / scale for control, scale in scales.items())
        for inset, scales in _SALIENT_DIFFERENCES.items()
    }
    inset = max(saliences, key=saliences.__getitem__)
    if saliences[inset] >= 1:
        return inset
    has_constriction = max(attempt[Control.FOCUS], target[Control.FOCUS]) > 0.5
    return Inset.PALATOGRAM if has_constriction and abs(attempt.tongue - target.tongue).max() > 3 else None
