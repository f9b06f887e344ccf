"""A learner study from ultrasound: a sheet that lists the attempts and their contour files."""

import unicodedata
from collections import Counter
from collections.abc import Generator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.analysis.aggregation import group_by
from glasshead.analysis.contours import Frames, read_contours
from glasshead.analysis.learner_study import INDICES, LearnerStudy, TongueAttempt, get_tongue_indices
from glasshead.analysis.tongue_index import OralGeometry
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments.design import resolve_relative_path
from glasshead.phones import parse_phone
from glasshead.storage.tables import Row, parse_number, read_table

MAX_ATTEMPT = 1000
_COLUMNS = {
    "learner": ["subject", "participant", "speaker"],
    "word": ["text"],
    "attempt": ["try", "repetition"],
    "sound": ["target", "phone", "phoneme"],
    "accepted": ["correct", "on target"],
    "file": ["contour", "contours"],
    "frame": [],
    "palate": ["palate file"],
    "tip": ["tip side"],
}
_ACCEPTED = {"": None} | dict.fromkeys(("yes", "y", "true", "1", "x"), True)
_ACCEPTED |= dict.fromkeys(("no", "n", "false", "0"), False)


def read_ultrasound_study(sheet: Path | str, progress: Progress = ignore_progress) -> LearnerStudy:
    """Read the attempts that `sheet` lists, and the contour and palate files that it names.

    Raises
    ------
    GlassheadError
        If a row or a file is invalid. The message names the sheet's line.
    """
    sheet = Path(sheet)
    rows = read_table(sheet, _COLUMNS, required=["learner", "word", "file", "palate"])
    if not rows:
        raise GlassheadError(f"{sheet} lists no attempts.")
    spellings: dict[tuple[str, str], str] = {}
    for row in rows:
        for column in ("learner", "word", "file"):
            if not row[column]:
                raise GlassheadError(f"{sheet}, line {row.line}: the {column} is empty.")
        for column in ("learner", "word"):
            key = unicodedata.normalize("NFKC", row[column]).casefold().rstrip(".")
            row[column] = spellings.setdefault((column, key), row[column])
    attempts: dict[int, TongueAttempt] = {}
    geometries = {}
    for learner, learner_rows in group_by(rows, lambda row: row["learner"]).items():
        progress(len(attempts) / len(rows), "Reading contours")
        geometries[learner], measured = _read_learner(sheet, learner_rows)
        attempts |= measured
    return LearnerStudy("ultrasound", [attempts[line] for line in sorted(attempts)], geometries)


@contextmanager
def _locate_errors(sheet: Path, row: Row) -> Generator[None]:
    try:
        yield
    except GlassheadError as error:
        raise GlassheadError(f"{sheet}, line {row.line}: {error}") from None


def _get_consistent_row(sheet: Path, rows: list[Row], column: str) -> Row:
    """Return the first of `rows` that fills `column`, after checking that the others agree."""
    filled = [row for row in rows if row[column]] or rows[:1]
    for row in filled:
        if row[column].casefold() != filled[0][column].casefold():
            raise GlassheadError(
                f"{sheet}, line {row.line}: the {column} differs from line {filled[0].line}'s."
            )
    return filled[0]


def _read_learner(sheet: Path, rows: list[Row]) -> tuple[OralGeometry, dict[int, TongueAttempt]]:
    @cache
    def load_frames(name: str) -> Frames:
        return read_contours(resolve_relative_path(sheet.parent, name))

    for row in rows:
        with _locate_errors(sheet, row):
            load_frames(row["file"])
    contours = [
        frame for name in dict.fromkeys(row["file"] for row in rows) for frame in load_frames(name).values()
    ]
    palate_row, side = (
        _get_consistent_row(sheet, rows, "palate"),
        _get_consistent_row(sheet, rows, "tip")["tip"].lower(),
    )
    with _locate_errors(sheet, palate_row):
        if not palate_row["palate"]:
            raise GlassheadError(f"none of the rows of “{palate_row['learner']}” names a palate trace.")
        if len(traces := load_frames(palate_row["palate"])) > 1:
            raise GlassheadError(f"{palate_row['palate']} has {len(traces)} contours; a palate is one.")
        (palate,) = traces.values()
        signs = _infer_axis_signs(np.concatenate(contours), palate, side)
        geometry = OralGeometry.from_contours(
            (_orient_contour(contour, signs) for contour in contours), _orient_contour(palate, signs)
        )
    attempt_counts: Counter[str] = Counter()
    attempts = {}
    lines: dict[tuple[str, int], int] = {}
    for row in rows:
        with _locate_errors(sheet, row):
            attempt_counts[row["word"]] = number = (
                _parse_integer(row, "attempt") if row["attempt"] else attempt_counts[row["word"]] + 1
            )
            if not 1 <= number <= MAX_ATTEMPT:
                raise GlassheadError(f"the attempt must be from 1 to {MAX_ATTEMPT}, got {number}.")
            if (earlier := lines.setdefault((row["word"], number), row.line)) != row.line:
                raise GlassheadError(f"attempt {number} at “{row['word']}” is also on line {earlier}.")
            attempts[row.line] = _create_attempt(
                row, number, _orient_contour(_select_frame(row, load_frames(row["file"])), signs)
            )
    return geometry, attempts


def _infer_axis_signs(
    contours: NDArray[np.float64], palate: NDArray[np.float64], side: str
) -> NDArray[np.float64]:
    """Return the signs that make x forward and y up. The palate's position shows the direction of y."""
    if side not in ("", "left", "right"):
        raise GlassheadError(f"the tip must be left or right, not “{side}”.")
    forward_offset, upward_offset = palate.mean(axis=0) - contours.mean(axis=0)
    if not side and forward_offset < 0:
        raise GlassheadError(
            "the tongue tip seems to be on the left; add a column “tip” that says left or right."
        )
    return np.array([-1 if side == "left" else 1, np.sign(upward_offset)], np.float64)


def _orient_contour(points: NDArray[np.float64], signs: NDArray[np.float64]) -> NDArray[np.float64]:
    oriented = points * signs
    return oriented if oriented[-1, 0] > oriented[0, 0] else oriented[::-1]


def _parse_integer(row: Row, column: str) -> int:
    with suppress(ValueError):
        if (number := parse_number(row[column])).is_integer():
            return int(number)
    raise GlassheadError(f"the {column} must be a whole number, not “{row[column]}”.")


def _select_frame(row: Row, frames: Frames) -> NDArray[np.float64]:
    if not row["frame"]:
        if len(frames) > 1:
            raise GlassheadError(
                f"{row['file']} has {len(frames)} frames, so the column “frame” must name one."
            )
        return next(iter(frames.values()))
    if (number := _parse_integer(row, "frame")) not in frames:
        raise GlassheadError(
            f"{row['file']} has no contour in frame {number}; it has {min(frames)} to {max(frames)}."
        )
    return frames[number]


def _create_attempt(row: Row, number: int, contour: NDArray[np.float64]) -> TongueAttempt:
    if row["accepted"].lower() not in _ACCEPTED:
        raise GlassheadError(f"“accepted” must be yes, no or empty, not “{row['accepted']}”.")
    symbol = row["sound"].strip("/[] ").lower()
    phone = parse_phone("ɧ" if symbol == "sj" else symbol, "sv-SE") if symbol else None
    plotted = get_tongue_indices(phone) if phone else INDICES
    accepted = _ACCEPTED[row["accepted"].lower()]
    return TongueAttempt(
        row["learner"], row["word"], number, phone.ipa if phone else "", plotted, accepted, contour
    )
