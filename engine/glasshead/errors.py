"""The one exception that users see."""

from collections.abc import Callable


class GlassheadError(Exception):
    """An error that the user can fix. The message is one sentence that names the cause."""


type Progress = Callable[[float, str], None]
"""A callback that receives the completed fraction (0 to 1) and a description. It may raise to cancel the job."""


def ignore_progress(fraction_complete: float, description: str) -> None:
    """Discard a progress report; the default `Progress`."""
