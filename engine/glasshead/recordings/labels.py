"""Converts label files to timed phones and words, and writes TextGrids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from glasshead.errors import GlassheadError
from glasshead.phones import DEFAULT_LANGUAGE, TimedPhone
from glasshead.recordings.symbols import detect_alphabet, is_pause, parse_timed_phones
from glasshead.recordings.tiers import Interval, Tier, read_lab, read_textgrid
from glasshead.storage.file_io import write_text

LABEL_SUFFIXES = (".textgrid", ".lab")
_PHONE_TIER = re.compile(r"\b(phon(e|eme|etic)?s?|segments?|mau)$", re.IGNORECASE)
_TEXT_TIERS = ("text", "words?", "ort(-mau)?", "sentences?", "utterances?", "phrases?", "transcript(ion)?")
_MIN_PHONE_FRACTION = 0.8


@dataclass(frozen=True)
class Labels:
    tiers: tuple[Tier, ...] = ()
    phones: tuple[TimedPhone, ...] = ()
    text: str = ""
    """The transcript, from a tier or a text file; empty if there is none."""
    alphabet: str = ""
    unknown: tuple[str, ...] = ()
    """Labels of the phone tier that name no phone of the inventory. They count as pauses."""

    @property
    def end(self) -> float:
        return max((item.end for tier in self.tiers for item in tier.intervals), default=0.0)

    @property
    def words(self) -> tuple[Interval, ...]:
        tier = _find_text_tier(self.tiers)
        return tuple(item for item in tier.intervals if not is_pause(item.label)) if tier else ()

    @property
    def warnings(self) -> list[str]:
        label_list = ", ".join(f"“{label[:20]}”" for label in self.unknown[:12])
        return (
            [f"These labels are not {self.alphabet} phones, and count as pauses: {label_list}."]
            if label_list
            else []
        )

    @classmethod
    def from_phones(cls, phones: Sequence[TimedPhone], text: str = "") -> Labels:
        """Return labels with one IPA tier of `phones`, and the transcript `text`."""
        marks = ("", "ˈ", "ˌ")
        intervals = (Interval(item.start, item.end, marks[item.stress] + item.phone.ipa) for item in phones)
        return cls((Tier("phones", tuple(intervals)),), tuple(phones), text, "IPA")


def read_labels(path: Path | str, *, tier: str | None = None, language: str = DEFAULT_LANGUAGE) -> Labels:
    """Read a TextGrid or `.lab` file.

    Parameters
    ----------
    path
        The label file.
    tier
        The name of the phone tier. By default it is detected.
    language
        The language of IPA labels.

    Raises
    ------
    GlassheadError
        If the file is corrupt, or has no tier named `tier`.
    """
    path = Path(path)
    tiers = read_lab(path) if path.suffix.lower() == ".lab" else read_textgrid(path)
    if isinstance(tiers, str):
        return Labels(text=tiers)
    for interval in (item for candidate in tiers for item in candidate.intervals):
        if not interval.start <= interval.end:
            raise GlassheadError(
                f"{path} has a label, “{interval.label[:20]}” at {interval.start:g} s, that ends before it starts."
            )
    if tier and not any(candidate.name.casefold() == tier.casefold() for candidate in tiers):
        raise GlassheadError(
            f"{path} has no tier “{tier}”, only {', '.join(candidate.name for candidate in tiers)}."
        )
    return build_labels(tiers, tier=tier, language=language)


def build_labels(
    tiers: Sequence[Tier], *, tier: str | None = None, language: str = DEFAULT_LANGUAGE
) -> Labels:
    """Return `tiers` with the phones of the one named `tier`, or by default of the detected phone tier."""
    interval_tiers = [
        candidate
        for candidate in tiers
        if not candidate.points and any(item.label for item in candidate.intervals)
    ]
    words = _find_text_tier(tiers)
    text = " ".join(word.label for word in Labels(tuple(tiers)).words)
    if tier:
        phone_tiers = [
            candidate for candidate in interval_tiers if candidate.name.casefold() == tier.casefold()
        ]
    else:
        phone_tiers = [
            candidate for candidate in interval_tiers if _PHONE_TIER.search(candidate.name.replace("_", " "))
        ] or [
            candidate
            for candidate in interval_tiers
            if candidate is not words
            and detect_alphabet(candidate.intervals, language)[1] >= _MIN_PHONE_FRACTION
        ]
    if not phone_tiers:
        return Labels(tuple(tiers), text=text)
    intervals = sorted(phone_tiers[0].intervals)
    alphabet, _ = detect_alphabet(intervals, language)
    phones, unknown = parse_timed_phones(intervals, alphabet, language)
    return Labels(tuple(tiers), tuple(phones), text, alphabet, tuple(unknown))


def _find_text_tier(tiers: Sequence[Tier]) -> Tier | None:
    interval_tiers = [
        candidate
        for candidate in tiers
        if not candidate.points and any(item.label for item in candidate.intervals)
    ]
    return next(
        (
            candidate
            for name in _TEXT_TIERS
            for candidate in interval_tiers
            if re.search(rf"\b{name}\W*$", candidate.name, re.IGNORECASE)
        ),
        None,
    )


def write_textgrid(path: Path | str, labels: Labels | Sequence[TimedPhone], *, duration: float = 0) -> None:
    """Write every tier of `labels`, or a list of phones in IPA, as a long UTF-8 TextGrid of at least `duration` s."""
    labels = labels if isinstance(labels, Labels) else Labels.from_phones(labels)
    end = float(max(duration, labels.end, 0.001))
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0", f"xmax = {end}"]
    lines += ["tiers? <exists>", f"size = {len(labels.tiers)}", "item []:"]
    names: set[str] = set()
    for number, tier in enumerate(labels.tiers, 1):
        name = f"{tier.name} {number}" if tier.name in names else tier.name
        names.add(name)
        items = sorted(item for item in tier.intervals if item.label)
        kind, tier_class = ("points", "TextTier") if tier.points else ("intervals", "IntervalTier")
        items = items if tier.points else _fill_gaps(items, end)
        lines += [f"    item [{number}]:"]
        body = [f'class = "{tier_class}"', f"name = {_quote_text(name)}", "xmin = 0", f"xmax = {end}"]
        body += [f"{kind}: size = {len(items)}"]
        for index, (start, stop, label) in enumerate(items, 1):
            fields = (
                [f"number = {_format_time(start)}", f"mark = {_quote_text(label)}"]
                if tier.points
                else [
                    f"xmin = {_format_time(start)}",
                    f"xmax = {_format_time(stop)}",
                    f"text = {_quote_text(label)}",
                ]
            )
            body += [f"{kind} [{index}]:", *(f"    {field}" for field in fields)]
        lines += [f"        {line}" for line in body]
    write_text(Path(path), "\n".join(lines) + "\n")


def _quote_text(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _format_time(seconds: float) -> str:
    """Without an exponent, which some TextGrid readers reject."""
    return np.format_float_positional(float(seconds), trim="-")


def _fill_gaps(intervals: Sequence[Interval], end: float) -> list[Interval]:
    """Tile 0 to `end`. Praat allows neither gaps nor the overlaps that `.lab` files have from rounding."""
    tiled, time = [], 0.0
    limits = [item.start for item in intervals[1:]] + [end]
    for item, limit in zip(intervals, limits, strict=False):
        start, stop = max(item.start, time), min(item.end, limit)
        if start < stop:
            tiled += [Interval(time, start, ""), Interval(start, stop, item.label)]
            time = stop
    return [item for item in (*tiled, Interval(time, end, "")) if item.start < item.end]
