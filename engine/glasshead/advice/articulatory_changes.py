"""The articulatory changes that advice can request."""

from dataclasses import dataclass
from enum import StrEnum


class Change(StrEnum):
    """The values are stable: logs, key bindings and catalogs store them."""

    TONGUE_FORWARD = "tongue-forward"
    TONGUE_BACK = "tongue-back"
    TONGUE_UP = "tongue-up"
    TONGUE_DOWN = "tongue-down"
    TIP_FORWARD = "tip-forward"
    TIP_BACK = "tip-back"
    TIP_UP = "tip-up"
    TIP_DOWN = "tip-down"
    TIP_CURL = "tip-curl"
    TIP_TRILL = "tip-trill"
    DORSUM_FORWARD = "dorsum-forward"
    DORSUM_BACK = "dorsum-back"
    DORSUM_UP = "dorsum-up"
    DORSUM_DOWN = "dorsum-down"
    LIPS_ROUND = "lips-round"
    LIPS_SPREAD = "lips-spread"
    LIPS_TOGETHER = "lips-together"
    LIPS_APART = "lips-apart"
    LIPS_TO_TEETH = "lips-to-teeth"
    LIPS_OFF_TEETH = "lips-off-teeth"
    JAW_OPEN = "jaw-open"
    JAW_CLOSE = "jaw-close"
    VOICE_ON = "voice-on"
    VOICE_OFF = "voice-off"
    PUFF_MORE = "puff-more"
    PUFF_LESS = "puff-less"
    NOSE_OPEN = "nose-open"
    NOSE_CLOSE = "nose-close"
    AIR_BLOCK = "air-block"
    AIR_FLOW = "air-flow"
    AIR_FRICTION = "air-friction"
    AIR_SMOOTH = "air-smooth"
    AIR_SIDES = "air-sides"
    AIR_BREATHE = "air-breathe"
    LONGER = "longer"
    SHORTER = "shorter"
    GLIDE = "glide"
    STEADY = "steady"

    @property
    def group(self) -> str:
        """One of tongue, tip, dorsum, lips, jaw, voicing, nasality, air or timing."""
        prefix = self.partition("-")[0] if "-" in self else "timing"
        return {"voice": "voicing", "puff": "voicing", "nose": "nasality"}.get(prefix, prefix)

    def is_opposite_of(self, other: Change) -> bool:
        """Return whether `other` is the reverse movement on the same scale."""
        return {self, other} in _OPPOSITES


# Only changes along a continuous scale can overshoot.
_OPPOSITES = [
    {Change.TONGUE_FORWARD, Change.TONGUE_BACK},
    {Change.TONGUE_UP, Change.TONGUE_DOWN},
    {Change.TONGUE_UP, Change.JAW_OPEN},
    {Change.TONGUE_DOWN, Change.JAW_CLOSE},
    {Change.JAW_OPEN, Change.JAW_CLOSE},
    {Change.TIP_FORWARD, Change.TIP_BACK},
    {Change.DORSUM_FORWARD, Change.DORSUM_BACK},
    {Change.DORSUM_UP, Change.DORSUM_DOWN},
    {Change.LIPS_ROUND, Change.LIPS_SPREAD},
    {Change.AIR_FLOW, Change.AIR_FRICTION},
    {Change.LONGER, Change.SHORTER},
]


@dataclass(frozen=True)
class Difference:
    change: Change
    size: float = 0.4
    """The magnitude; 1 is the full height or depth of the vowel space. Binary changes have the default."""
