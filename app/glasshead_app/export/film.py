"""Renders one utterance to a file, for `say` and `export`."""

import math
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from glasshead.audio import write_sound
from glasshead.errors import Progress, ignore_progress
from glasshead.voice import Speech
from glasshead_app.export.encoding import RgbImage, write_gif, write_mp4, write_png
from glasshead_app.export.look import CUE_NAMES, Look

if TYPE_CHECKING:
    from glasshead.head import Animation, Pose
    from glasshead_app.scene import OffscreenRenderer

_PALETTE_FRAME_COUNT = 4


class Studio:
    """A context manager that renders speech with the options `look`. The renderer is created on first use."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._renderer: OffscreenRenderer | None = None

    def __enter__(self) -> Studio:
        return self

    def __exit__(
        self, error_type: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._renderer:
            self._renderer.close()

    def write(self, speech: Speech, path: Path, progress: Progress = ignore_progress) -> None:
        """Write `speech` to `path`: by its suffix an MP4, a silent GIF, a WAV, or a PNG of the stressed vowel.

        Raises
        ------
        GlassheadError
            If `path` cannot be written, or the speaker cannot be loaded.
        """
        file_format = path.suffix.lower().removeprefix(".")
        if file_format == "wav":
            return write_sound(path, speech.sound)
        animation, fps = self._animate_speech(speech), self._look.get_fps(file_format)
        if file_format == "png":
            ranks = [(timed.stress == 1, timed.phone.is_vowel) for timed in speech.phones]
            return write_png(path, self._render_pose(animation.at(animation.peaks[ranks.index(max(ranks))])))
        frames = self._render_frames(animation, fps, progress)
        if file_format == "mp4":
            return write_mp4(path, frames, self._look.size, fps, None if self._look.silent else speech.sound)
        peaks = animation.peaks[:: math.ceil(len(animation.peaks) / _PALETTE_FRAME_COUNT)]
        return write_gif(path, frames, fps, [self._render_pose(animation.at(time)) for time in peaks])

    def write_frames(self, speech: Speech, directory: Path, progress: Progress = ignore_progress) -> None:
        """Write the frames of `speech` to `directory` as `0001.png` onwards, with `sound.wav` unless silent."""
        for frame_number, image in enumerate(
            self._render_frames(self._animate_speech(speech), self._look.fps, progress), 1
        ):
            write_png(directory / f"{frame_number:04}.png", image)
        if not self._look.silent:
            write_sound(directory / "sound.wav", speech.sound)

    def _render_frames(self, animation: Animation, fps: int, progress: Progress) -> Iterator[RgbImage]:
        frame_count = math.ceil(animation.duration * fps)
        for index in range(frame_count):
            progress(index / frame_count, "Rendering")
            # Sampled at the middle of the frame's interval, so the error is at most half a frame.
            yield self._render_pose(animation.at((index + 0.5) / fps))

    def _render_pose(self, pose: Pose) -> RgbImage:
        if self._renderer is None:
            from glasshead_app.scene import Cues, OffscreenRenderer

            cues = Cues(**{name: name in self._look.cues for name in CUE_NAMES})
            self._renderer = OffscreenRenderer(self._look.size, self._look.view, cues)
        return self._renderer.render(pose)

    def _animate_speech(self, speech: Speech) -> Animation:
        from glasshead.coils import load_speaker, synthesize
        from glasshead.head import animate

        look, duration = self._look, speech.sound.duration
        speaker = load_speaker(look.speaker)
        return animate(
            speech.phones,
            synthesize(speech.phones, duration=duration, method=look.method, speaker=speaker),
            speaker=speaker,
            duration=duration,
            teaching=not look.coils_only,
            language=speech.pronunciation.language,
        )
