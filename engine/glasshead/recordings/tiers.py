"""Parses TextGrids (long, short, chronological) and HTK, HTS and xlabel `.lab` files into tiers."""

import codecs
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import check_file, read_text
from glasshead.storage.tables import parse_number

MAX_MEGABYTES = 50
_HTK_TICKS = 1e7
_PLAUSIBLE_SECONDS = (0.002, 10)
# Praat reads only quoted texts and free-standing numbers, which makes its long and short forms one.
_PRAAT_VALUE = re.compile(r'"((?:[^"]+|"")*+)"|![^\n]*|(?<![^\s=])([-+.\d][-+.,\deE]*+)(?!\S)')


class Interval(NamedTuple):
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Tier:
    name: str
    intervals: tuple[Interval, ...]
    points: bool = False
    """A tier of instants, each an interval of no length."""


def read_textgrid(path: Path) -> list[Tier]:
    """Return the tiers of the text-format TextGrid `path`, in UTF-8 or UTF-16.

    Raises
    ------
    GlassheadError
        If the file is unreadable, truncated or malformed.
    """
    values = _iterate_praat_values(_decode_textgrid(path))

    def read_string() -> str:
        value = next(values)
        if not isinstance(value, str):
            raise ValueError
        return value

    def read_number() -> float:
        value = next(values)
        if isinstance(value, str):
            raise ValueError
        return value

    tiers: list[Tier] = []
    try:
        file_type = read_string()
        if file_type == "Praat chronological TextGrid text file":
            read_number(), read_number()
            headers = [
                (read_string() != "IntervalTier", read_string(), read_number(), read_number())
                for _ in range(int(read_number()))
            ]
            intervals_by_tier: dict[float | str, list[Interval]] = {
                index + 1: [] for index in range(len(headers))
            }
            for tier_number in values:
                if tier_number not in intervals_by_tier:
                    raise ValueError
                start = read_number()
                end = start if headers[int(tier_number) - 1][0] else read_number()
                intervals_by_tier[tier_number].append(Interval(start, end, read_string().strip()))
            return [
                Tier(name, tuple(intervals), is_point_tier)
                for (is_point_tier, name, _, _), intervals in zip(
                    headers, intervals_by_tier.values(), strict=True
                )
            ]
        if not file_type.startswith("ooTextFile") or read_string() != "TextGrid":
            raise GlassheadError(f"{path} is not a TextGrid saved as text.")
        read_number(), read_number()
        for _ in range(int(read_number())):
            is_point_tier, name = read_string() != "IntervalTier", read_string()
            read_number(), read_number()
            intervals = []
            for _ in range(int(read_number())):
                start = read_number()
                intervals.append(
                    Interval(start, start if is_point_tier else read_number(), read_string().strip())
                )
            tiers.append(Tier(name, tuple(intervals), is_point_tier))
    except StopIteration:
        raise GlassheadError(
            f"{path} is truncated, or is not a TextGrid: tier {len(tiers) + 1} has no end."
        ) from None
    except ValueError:
        raise GlassheadError(
            f"{path} is a corrupt TextGrid: tier {len(tiers) + 1} is out of order."
        ) from None
    return tiers


def _decode_textgrid(path: Path) -> str:
    """Praat writes UTF-16, with its mark, whenever a label is not ASCII."""
    check_file(path, max_megabytes=MAX_MEGABYTES)
    try:
        data = path.read_bytes()
        if data.startswith(b"ooBinaryFile"):
            raise GlassheadError(f"{path} is a binary TextGrid; in Praat, save it as a text file.")
        return data.decode(
            "utf-16" if data[:2] in (codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE) else "utf-8-sig"
        )
    except UnicodeDecodeError:
        raise GlassheadError(f"{path} is neither UTF-8 nor UTF-16 text; save it again as UTF-8.") from None
    except OSError as error:
        raise GlassheadError(f"{path} cannot be read: {error.strerror}.") from None


def _iterate_praat_values(text: str) -> Iterator[str | float]:
    for match in _PRAAT_VALUE.finditer(text):
        if match[1] is not None:
            yield match[1].replace('""', '"').replace("\r\n", "\n")
        elif match[2]:
            yield parse_number(match[2])


def read_lab(path: Path) -> list[Tier] | str:
    """Return the tier of the timed `.lab` file `path`, or the text of an untimed one.

    Raises
    ------
    GlassheadError
        If a line has no times, or the times are neither seconds nor HTK units.
    """
    text = read_text(path, max_megabytes=MAX_MEGABYTES)
    lines = [
        (line_number, line.split()) for line_number, line in enumerate(text.splitlines(), 1) if line.strip()
    ]
    body_index = next((index + 1 for index, (_, cells) in enumerate(lines) if cells == ["#"]), 0)
    lines = [
        (line_number, cells) for line_number, cells in lines[body_index:] if not cells[0].startswith("#")
    ]
    first = next((index for index, (_, cells) in enumerate(lines) if _parse_times(cells)), None)
    if first is None:
        return " ".join(text.split())
    intervals: list[Interval] = []
    for line_number, cells in lines[first:]:
        times = _parse_times(cells)
        if not times:
            raise GlassheadError(
                f"{path}, line {line_number}, does not start with two numbers, as a timed label does."
            )
        # An xlabel line is an end time, a colour and the label.
        start, end = (intervals[-1].end if intervals else 0.0, times[0]) if body_index else times
        intervals.append(Interval(start, end, cells[2].strip('"') if len(cells) > 2 else ""))
    return [Tier("phones", tuple(_strip_contexts(_convert_to_seconds(intervals, path))))]


def _parse_times(cells: list[str]) -> tuple[float, float] | None:
    try:
        return parse_number(cells[0]), parse_number(cells[1])
    except ValueError, IndexError:
        return None


def _convert_to_seconds(intervals: list[Interval], path: Path) -> list[Interval]:
    median_duration = statistics.median(end - start for start, end, _ in intervals)
    min_duration, max_duration = _PLAUSIBLE_SECONDS
    if median_duration < max_duration:
        return intervals
    if median_duration < min_duration * _HTK_TICKS:
        raise GlassheadError(f"{path} has times that are neither seconds nor HTK's units of 100 ns.")
    return [Interval(start / _HTK_TICKS, end / _HTK_TICKS, label) for start, end, label in intervals]


def _strip_contexts(intervals: list[Interval]) -> list[Interval]:
    """Reduce each triphone or HTS context to its centre phone, and merge the HTS states of one phone."""
    stripped: list[Interval] = []
    for start, end, label in intervals:
        if stripped and re.search(r"\[[3-9]\]$", label):
            stripped[-1] = stripped[-1]._replace(end=end)
        else:
            middle = re.match(r"[^-+]+-([^-+]+)\+", label)
            stripped.append(Interval(start, end, middle[1] if middle else label))
    return stripped
