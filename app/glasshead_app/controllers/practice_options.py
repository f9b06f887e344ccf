"""The learner's switches for lessons, which persist in the settings."""

from dataclasses import dataclass
from typing import Self

from glasshead.phones import RhoticShape
from glasshead.settings import load_settings
from glasshead_app.core.ui_state import queue_settings_update

_STORED_KEYS = {
    "is_hands_free": "hands-free",
    "has_spoken_feedback": "spoken-feedback",
    "shows_ipa": "show-ipa",
    "is_r_bunched": "bunched-r",
}


@dataclass(frozen=True)
class PracticeOptions:
    is_hands_free: bool = False
    """Whether the microphone opens when the head stops speaking."""
    has_spoken_feedback: bool = True
    shows_ipa: bool = True
    is_r_bunched: bool = False

    @property
    def rhotic(self) -> RhoticShape:
        return RhoticShape.BUNCHED if self.is_r_bunched else RhoticShape.CURLED

    @classmethod
    def load(cls) -> Self:
        """Return the stored options, with the default for each that is missing."""
        stored = load_settings().remembered
        return cls(**{field: stored[key] == "yes" for field, key in _STORED_KEYS.items() if key in stored})

    def save(self) -> None:
        """Store the options, on the settings writer's thread."""
        values = {key: "yes" if getattr(self, field) else "no" for field, key in _STORED_KEYS.items()}
        queue_settings_update(lambda settings: settings.remembered.update(values))
