"""MVIEW's MATLAB files: an array of signals, each with a name and a rate."""

import io
import math
import struct
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.recordings.sweep import MAX_MEGABYTES, Sweep, check_rate, check_size
from glasshead.recordings.tiers import Interval, Tier

MAGIC_BYTES = b"MATLAB"
_HEADER_BYTES = 128
_MATRIX, _COMPRESSED = 14, 15
_NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_SOUND_RATES = range(4000, 384_001)


def read_mview(path: Path, head: bytes) -> Sweep:
    """Read the coils, sound and labels of the MVIEW file `path`, whose first bytes are `head`."""
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    if head.startswith(b"MATLAB 7.3"):
        raise GlassheadError(f"{path} is a MATLAB 7.3 file; save it again with save(…, '-v7').")
    data = path.read_bytes()
    try:
        _check_sizes(
            memoryview(data)[_HEADER_BYTES:], "<" if head[126:128] == b"IM" else ">", [MAX_MEGABYTES * 10**6]
        )
        variables = loadmat(io.BytesIO(data), simplify_cells=True).values()
    except (
        MatReadError,
        ValueError,
        TypeError,
        OSError,
        IndexError,
        RecursionError,
        struct.error,
        zlib.error,
    ):
        raise GlassheadError(
            f"{path} is truncated or corrupt, or unpacks to over {MAX_MEGABYTES} MB."
        ) from None
    try:
        signals = next(
            value for value in variables if isinstance(value, list) and value and "SIGNAL" in value[0]
        )
        return _build_sweep(signals, path)
    except StopIteration, KeyError, IndexError, TypeError, ValueError:
        raise GlassheadError(
            f"{path} is a MATLAB file, but not MVIEW's array of NAME, SRATE and SIGNAL."
        ) from None


def _check_sizes(
    data: memoryview, order: str, remaining_bytes: list[int], *, is_matrix: bool = False
) -> None:
    """Raise `ValueError` if an element's stated size exceeds `data`: SciPy allocates the stated size unchecked."""
    offset = index = 0
    while offset < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, offset)
        if kind >> 16:  # A short element, packed into its own tag.
            kind, body, offset = kind & 0xFFFF, data[offset + 4 : offset + 8], offset + 8
        else:
            body = data[offset + 8 : offset + 8 + size]
            offset += 8 + size + (0 if kind == _COMPRESSED else -size % 8)
            if len(body) < size:
                raise ValueError
        if kind == _COMPRESSED:
            unpacked = zlib.decompressobj().decompress(body, max(remaining_bytes[0], 1))
            remaining_bytes[0] -= len(unpacked)
            _check_sizes(memoryview(unpacked), order, remaining_bytes)
        elif kind == _MATRIX:
            _check_sizes(body, order, remaining_bytes, is_matrix=True)
        elif kind not in _NUMBER_TYPES or (
            is_matrix
            and index == 1
            and math.prod(np.frombuffer(body[:128], f"{order}u4").tolist()) > len(data)
        ):
            raise ValueError
        index += 1


def _build_sweep(signals: list[dict[str, Any]], path: Path) -> Sweep:
    audio = next((signal for signal in signals if int(signal["SRATE"]) in _SOUND_RATES), None)
    tracks = [signal for signal in signals if signal is not audio and np.ndim(signal["SIGNAL"]) == 2]
    rate = Counter(float(signal["SRATE"]) for signal in tracks).most_common(1)[0][0]
    tracks = [signal for signal in tracks if float(signal["SRATE"]) == rate]
    frames = max(len(signal["SIGNAL"]) for signal in tracks)
    check_rate(rate, path)
    check_size(frames, len(tracks), path)
    positions = np.full((frames, len(tracks), 3), np.nan, np.float32)
    for index, signal in enumerate(tracks):
        values = signal["SIGNAL"]
        positions[: len(values), index] = (
            values[:, :3] if values.shape[1] > 2 else np.insert(values, 1, 0, axis=1)
        )
    sound, tiers = None, []
    if audio:
        samples = np.nan_to_num(np.asarray(audio["SIGNAL"], np.float32), posinf=0, neginf=0)
        sound = Sound.from_channels(
            samples.reshape(len(samples), -1) / max(1, np.abs(samples).max()), int(audio["SRATE"])
        )
        for name in ("WORDS", "PHONES"):
            if isinstance(audio.get(name), list):
                spans = (
                    Interval(float(item["OFFS"][0]), float(item["OFFS"][1]), str(item["LABEL"]))
                    for item in audio[name]
                )
                tiers.append(Tier(name.lower(), tuple(spans)))
    return Sweep(
        "MVIEW",
        tuple(str(signal["NAME"]) for signal in tracks),
        positions,
        rate,
        sound=sound,
        tiers=tuple(tiers),
        up_is_assumed=True,
    )
