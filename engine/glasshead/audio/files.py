"""Reads and writes audio files."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from glasshead.audio.channels import ChannelSelector
from glasshead.audio.samples import Sound
from glasshead.errors import GlassheadError
from glasshead.storage.file_io import check_file, write_atomically

SOUND_SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a")
MAX_SECONDS = 3600
MAX_MEGABYTES = 2000
_RATES = range(4000, 384_001)
_UNKNOWN_WAV_SIZE = 0x7FFF0000
"""A recorder that writes to a pipe states a data size of at least this, or 0."""


def read_sound(path: Path | str, *, max_seconds: float = MAX_SECONDS) -> Sound:
    """Read the speech channel of an audio file, at its own sampling rate.

    Parameters
    ----------
    path
        WAV, FLAC, OGG, Opus, MP3 or M4A. The format is detected from the content.
    max_seconds
        The maximum duration.

    Raises
    ------
    GlassheadError
        If the file is unreadable, corrupt, truncated or too long.
    """
    path = Path(path)
    selector = None
    # A multichannel file is decoded twice, so that only one channel is ever held in memory.
    for block, rate in _decode_blocks(path, max_seconds):
        if block.shape[1] == 1:
            break
        selector = selector or ChannelSelector(rate)
        selector.add_block(block)
    channel = selector.select_channel() if selector else 0
    buffer = bytearray()  # It grows in place, where joining blocks would hold an hour's sound twice.
    for block, _ in _decode_blocks(path, max_seconds):
        buffer += block[:, channel].tobytes()
    return Sound(np.frombuffer(buffer, np.float32), rate)


def count_sound_frames(path: Path) -> tuple[int, int]:
    """Return a sound file's frame count and sampling rate in Hz, in constant memory. Raises as `read_sound`."""
    frame_count = rate = 0
    for block, block_rate in _decode_blocks(path, MAX_SECONDS):
        frame_count, rate = frame_count + len(block), block_rate
    return frame_count, rate


def _check_wav_size(path: Path) -> None:
    """Reject a WAV that holds less data than its header states, which the decoder would accept."""
    with path.open("rb") as file:
        header = file.read(12)
        if (header[:4], header[8:]) != (b"RIFF", b"WAVE"):
            return
        while len(chunk_header := file.read(8)) == 8:
            name, size = struct.unpack("<4sI", chunk_header)
            if name == b"data":
                available = path.stat().st_size - file.tell()
                if available < size < _UNKNOWN_WAV_SIZE:
                    raise GlassheadError(
                        f"{path} is truncated: it has {available:,} of the {size:,} bytes that its header states."
                    )
                return
            file.seek(size + size % 2, io.SEEK_CUR)


def _decode_blocks(path: Path, max_seconds: float) -> Iterator[tuple[NDArray[np.float32], int]]:
    """Yield at least one block of shape (frames, channels), each with the sampling rate."""
    import av

    check_file(path, max_megabytes=MAX_MEGABYTES)
    frames = rate = 0
    try:
        # Only plain sound containers: a playlist could make the decoder open other files or the network.
        options = {"format_whitelist": "wav,w64,flac,ogg,mp3,mov,aac,aiff,matroska,nistsphere"}
        with path.open("rb") as file, av.open(file, "r", container_options=options) as container:
            if not container.streams.audio:
                raise GlassheadError(f"{path} holds no sound.")
            _check_wav_size(path)
            converter = av.AudioResampler(format="flt")
            for decoded in container.decode(audio=0):
                rate = decoded.sample_rate
                if rate not in _RATES:
                    raise GlassheadError(
                        f"{path} claims a sampling rate of {rate} Hz, expected {_RATES[0]} to {_RATES[-1]}."
                    )
                for block in converter.resample(decoded):
                    samples = block.to_ndarray().reshape(block.samples, -1)
                    yield np.where(np.isfinite(samples), samples, np.float32(0)), rate
                    frames += block.samples
                if frames > max_seconds * rate:
                    raise GlassheadError(f"{path} is longer than the limit of {max_seconds:g} seconds.")
            stated_frames = container.streams.audio[0].duration if container.format.name == "flac" else None
            if stated_frames and frames < stated_frames:
                raise GlassheadError(f"{path} is truncated: it has {frames:,} of {stated_frames:,} samples.")
    except PermissionError as error:
        raise GlassheadError(f"{path} cannot be read: {error.strerror}.") from None
    except av.FFmpegError, OSError, ValueError:
        raise GlassheadError(
            f"{path} is corrupt, or is not a WAV, FLAC, OGG, Opus, MP3 or M4A file."
        ) from None
    if not frames:
        raise GlassheadError(f"{path} holds no sound.")


def write_sound(path: Path | str, sound: Sound) -> None:
    """Write `sound` atomically to `path`, as 16-bit WAV or FLAC according to its suffix.

    Raises
    ------
    GlassheadError
        If `path` has another suffix or cannot be written.
    """
    path = Path(path)
    if not soundfile.check_format(path.suffix[1:], "PCM_16"):
        raise GlassheadError(f"{path} cannot be written: the name must end in .wav or .flac.")
    # Encoded in memory, so that a full disk is reported as such.
    encoded = io.BytesIO()
    soundfile.write(
        encoded,
        np.clip(sound.samples, -1, 1).astype(np.float32, copy=False),
        sound.rate,
        "PCM_16",
        format=path.suffix[1:],
    )
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(encoded.getbuffer())
