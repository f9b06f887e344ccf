"""The rendering options of an export. Quick to import, so that commands can list the choices."""

import re
from dataclasses import dataclass
from pathlib import Path

from glasshead.errors import GlassheadError

FORMATS = ("mp4", "gif", "png", "wav")
VIEW_NAMES = ("front", "transparent", "cutaway", "section", "palate")
CUE_NAMES = ("voicing", "airflow", "place", "coils", "labels", "lips", "palatogram", "coronal", "glottis")
MIN_SIDE, MAX_SIDE = 64, 4096
METHOD_NAMES = ("best", "dominance", "hmm")
MAX_FPS = 120
_GIF_RATES = (50, 25, 20, 10, 5, 4, 2, 1)


@dataclass(frozen=True)
class Look:
    """How the head is rendered.

    Attributes
    ----------
    view, cues
        One of `VIEW_NAMES`, and any of `CUE_NAMES`.
    size, fps
        The width and height in pixels, and the frames per second.
    silent
        Omit the audio.
    speaker, method
        The directory of a trained speaker, or None for the built-in one; the coil synthesis method.
    coils_only
        Show the method's trajectory without the contact constraints that the tutor applies.
    """

    view: str = "cutaway"
    size: tuple[int, int] = (640, 480)
    fps: int = 25
    cues: tuple[str, ...] = ()
    silent: bool = False
    speaker: Path | None = None
    method: str = "best"
    coils_only: bool = False

    def validate(self, file_format: str) -> None:
        """Check the options for `file_format`, one of `FORMATS`, before any rendering.

        Raises
        ------
        GlassheadError
            If `size` or `fps` is out of range.
        """
        width, height = self.size
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in self.size):
            raise GlassheadError(
                f"size must be from {MIN_SIDE} to {MAX_SIDE} pixels a side, got {width}x{height}."
            )
        if file_format == "mp4" and (width % 2 or height % 2):
            raise GlassheadError(f"size must have an even width and height for MP4, got {width}x{height}.")
        if not 1 <= self.fps <= MAX_FPS:
            raise GlassheadError(f"fps, the frame rate, must be from 1 to {MAX_FPS}, got {self.fps}.")

    def get_fps(self, file_format: str) -> int:
        """Return `fps` or, for a GIF, the highest rate up to it with a whole number of centiseconds per frame."""
        return next(rate for rate in _GIF_RATES if rate <= self.fps) if file_format == "gif" else self.fps


def parse_size(text: str) -> tuple[int, int]:
    """Parse `text` such as "640x480" as a width and a height.

    Raises
    ------
    GlassheadError
        If it has another form.
    """
    if not (match := re.fullmatch(r"\s*(\d{1,5})\s*[xX×*,]\s*(\d{1,5})\s*", text)):
        raise GlassheadError(f"The size must be a width and a height such as 640x480, not “{text}”.")
    return int(match[1]), int(match[2])
