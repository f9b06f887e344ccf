"""The articulatory speaker model that animates every head in the application."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glasshead.coils import Speaker

_active_speaker: Speaker | None = None


def get_active_speaker() -> Speaker | None:
    """Return the speaker chosen in the tutor, or None for the built-in one. Safe on any thread."""
    return _active_speaker


def set_active_speaker(speaker: Speaker | None) -> None:
    """Use `speaker` for animations made from now on; None restores the built-in one."""
    global _active_speaker
    _active_speaker = speaker
