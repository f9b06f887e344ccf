"""Carstens AG500 and AG501 `.pos` files."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError
from glasshead.recordings.sweep import Sweep, check_rate, check_size

MAGIC_BYTES = b"AG50xDATA"
_VALUES_PER_SENSOR = 7
"""Of each sensor in each frame: x, y, z, two angles, the fit's error and a spare."""
_AG500_SENSORS, _AG500_RATE, _AG501_RATE = 12, 200, 250
_MAX_POSITION_MM = 10_000


def read_pos(path: Path, head: bytes) -> Sweep:
    """Read the `.pos` file `path`, whose first bytes are `head`. A file without a header is an AG500's."""
    if not head.startswith(MAGIC_BYTES):
        positions = _read_positions(path, 0, _AG500_SENSORS)
        magnitudes = np.abs(positions)
        if np.mean((magnitudes > _MAX_POSITION_MM) | ((magnitudes > 0) & (magnitudes < 1e-12))) > 0.2:
            raise GlassheadError(f"{path} has no AG501 header, and its values are not an AG500's positions.")
        warning = "The file has no header, so it is taken as the AG500's 12 sensors at 200 Hz."
        return Sweep(
            "Carstens AG500",
            _get_channel_names(positions),
            positions,
            _AG500_RATE,
            warnings=(warning,),
            rate_is_assumed=True,
        )

    def parse_header_field(pattern: bytes, description: str) -> float:
        if match := re.search(pattern + rb"(\d{1,12}(?:\.\d+)?)\r?\n", head):
            return float(match[1])
        raise GlassheadError(f"{path} has an AG501 header that does not give {description}.")

    length = int(parse_header_field(rb"^[^\n]*\n", "its own length"))
    sensor_count = int(parse_header_field(b"NumberOfChannels=", "the number of channels"))
    rate = parse_header_field(b"SamplingFrequencyHz=", "the rate")
    check_rate(rate, path)
    positions = _read_positions(path, length, sensor_count)
    return Sweep(
        f"Carstens AG501 {head[10:14].decode('ascii', 'replace')}",
        _get_channel_names(positions),
        positions,
        rate,
    )


def parse_text_export(positions: NDArray[np.floating], channels: tuple[str, ...]) -> Sweep:
    """Return the sweep of a text export's `positions`, with the rate inferred from the number of `channels`."""
    machine, rate = ("AG500", _AG500_RATE) if len(channels) == _AG500_SENSORS else ("AG501", _AG501_RATE)
    warning = (
        f"The file states no rate, so its {len(channels)} sensors are taken as an {machine}'s, at {rate} Hz."
    )
    return Sweep(
        f"Carstens {machine} text",
        channels,
        _replace_zeros_with_nan(positions),
        rate,
        warnings=(warning,),
        rate_is_assumed=True,
    )


def _read_positions(path: Path, header_length: int, sensor_count: int) -> NDArray[np.floating]:
    size = path.stat().st_size - header_length
    if size < 0:
        raise GlassheadError(f"{path} is truncated inside its header of {header_length:,} bytes.")
    check_size(1, sensor_count, path)
    frames, remainder = divmod(size, 4 * _VALUES_PER_SENSOR * sensor_count)
    if remainder:
        raise GlassheadError(
            f"{path} is truncated: frame {frames + 1} has {remainder} "
            f"of its {4 * _VALUES_PER_SENSOR * sensor_count} bytes."
        )
    check_size(frames, sensor_count, path)
    return _replace_zeros_with_nan(
        np.fromfile(path, "<f4", offset=header_length)
        .reshape(frames, sensor_count, _VALUES_PER_SENSOR)[..., :3]
        .copy()
    )


def _replace_zeros_with_nan(positions: NDArray[np.floating]) -> NDArray[np.floating]:
    """Mark all-zero positions as missing, in place: the machine writes zeros for a disconnected sensor."""
    positions[~positions.any(axis=2)] = np.nan
    return positions


def _get_channel_names(positions: NDArray[np.floating]) -> tuple[str, ...]:
    return tuple(f"Ch{number}" for number in range(1, positions.shape[1] + 1))
