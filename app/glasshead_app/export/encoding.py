"""Encodes frames and audio as MP4, GIF and PNG. Frames are streamed, so memory use is constant."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_atomically

type Size = tuple[int, int]
type RgbImage = NDArray[np.uint8]
"""Shape (height, width, 3)."""
_AUDIO_RATE = 48_000
_BT709 = 1


@contextmanager
def _open_container(path: Path, container_format: str, options: dict[str, str]) -> Generator[Any]:
    # Given a name instead of a file, FFmpeg would take “tcp:…” for an address.
    with write_atomically(path) as temporary_path, temporary_path.open("wb") as file:
        try:
            with av.open(file, "w", format=container_format, options=options) as container:
                yield container
        except av.FFmpegError as error:
            raise GlassheadError(f"{path} cannot be written: {error.strerror}.") from None


def write_mp4(path: Path, frames: Iterable[RgbImage], size: Size, fps: int, sound: Sound | None) -> None:
    """Write `frames` of `size` pixels at `fps`, with `sound` if given, to `path` as H.264 and AAC.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    with _open_container(path, "mp4", {}) as container:
        # B-frames delay the picture by two frames in players that ignore edit lists.
        video = container.add_stream("libx264", fps, options={"preset": "superfast", "crf": "18", "bf": "0"})
        codec = video.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        if sound is not None:
            audio = container.add_stream("aac", _AUDIO_RATE, layout="mono", bit_rate=128_000)
            samples = np.ascontiguousarray(sound.resample(_AUDIO_RATE).samples[None], np.float32)
            block = av.AudioFrame.from_ndarray(samples, format="fltp", layout="mono")
            block.sample_rate, block.pts = _AUDIO_RATE, 0
            container.mux([*audio.encode(block), *audio.encode(None)])
        reformatter = VideoReformatter()
        for index, image in enumerate(frames):
            rgb = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), format="rgb24")
            frame = reformatter.reformat(rgb, format="yuv420p", dst_colorspace="ITU709")
            frame.pts = index
            container.mux(video.encode(frame))
        container.mux(video.encode(None))


def write_gif(path: Path, frames: Iterable[RgbImage], fps: int, palette_frames: Sequence[RgbImage]) -> None:
    """Write `frames` to `path` as a looping GIF with one palette, from `palette_frames`, to avoid flicker.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    palette = Image.fromarray(np.concatenate(palette_frames)[::3, ::3]).quantize(
        255, Image.Quantize.MEDIANCUT
    )
    # The last entry is transparent, which lets the encoder store only what changed.
    argb = np.zeros((256, 4), np.uint8)
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    argb[: len(colours), 0], argb[: len(colours), 1:] = 255, colours
    with _open_container(path, "gif", {"loop": "0"}) as container:
        video = container.add_stream("gif", fps)
        video.codec_context.height, video.codec_context.width = palette_frames[0].shape[:2]
        video.codec_context.pix_fmt = "pal8"
        for index, image in enumerate(frames):
            indexed = Image.fromarray(image).quantize(palette=palette, dither=Image.Dither.NONE)
            frame = av.VideoFrame.from_ndarray((np.asarray(indexed), argb), format="pal8")
            frame.pts = index
            container.mux(video.encode(frame))
        container.mux(video.encode(None))


def write_png(path: Path, image: RgbImage) -> None:
    """Write `image` to `path` atomically."""
    with write_atomically(path) as temporary_path:
        Image.fromarray(image).save(temporary_path, "PNG", compress_level=3)
