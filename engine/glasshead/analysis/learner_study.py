"""Learners' tongue contours by attempt, as in Engwall (2012), whether measured or estimated."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from glasshead.analysis.aggregation import group_by
from glasshead.analysis.tongue_index import OralGeometry
from glasshead.phones import Phone, Place
from glasshead.storage.tables import write_table

type Index = Literal["tip", "dorsum"]
INDICES: tuple[Index, ...] = ("tip", "dorsum")
type Source = Literal["ultrasound", "estimate"]
type Slot = tuple[str, int]
"""A word and an attempt number."""
MIN_FOR_MEAN = 3
_TIP_PLACES = (Place.DENTAL, Place.ALVEOLAR, Place.POSTALVEOLAR, Place.RETROFLEX)
_TONGUELESS_PLACES = (Place.BILABIAL, Place.LABIODENTAL, Place.GLOTTAL)


def get_tongue_indices(phone: Phone) -> tuple[Index, ...]:
    """Return the index that measures `phone`: tip, dorsum, or none for labial and glottal phones."""
    if phone.place in _TONGUELESS_PLACES:
        return ()
    return ("tip",) if phone.place in _TIP_PLACES else ("dorsum",)


@dataclass(frozen=True, eq=False)
class TongueAttempt:
    """One attempt at a target phone. `contour` has shape (points, 2), from the root to the tip."""

    learner: str
    word: str
    attempt: int
    sound: str
    plotted: tuple[Index, ...]
    accepted: bool | None
    contour: NDArray[np.float64]


@dataclass(frozen=True)
class LearnerStudy:
    """The attempts of a study, and each learner's oral geometry."""

    source: Source
    attempts: list[TongueAttempt]
    geometries: dict[str, OralGeometry]
    exclusions: tuple[str, ...] = ()
    """Why any attempts could not be measured."""

    def compute_index(self, attempt: TongueAttempt, index: Index) -> float:
        """Return the tip or dorsum `index` of `attempt`, relative to its learner's geometry."""
        geometry = self.geometries[attempt.learner]
        return (
            geometry.compute_tip_index(attempt.contour)
            if index == "tip"
            else geometry.compute_dorsum_index(attempt.contour)
        )

    def filter_attempts(self, index: Index) -> list[TongueAttempt]:
        """Return the attempts whose target phone is measured by `index`."""
        return [attempt for attempt in self.attempts if index in attempt.plotted]

    def group_attempts(self, index: Index) -> dict[Slot, list[TongueAttempt]]:
        """Return the attempts for `index` by word, in order of first practice, and by attempt number."""
        return {
            (word, number): repetitions
            for word, attempts in group_by(self.filter_attempts(index), lambda attempt: attempt.word).items()
            for number, repetitions in sorted(group_by(attempts, lambda attempt: attempt.attempt).items())
        }

    def compute_group_means(self, index: Index) -> dict[Slot, float]:
        """Return the mean `index` of each slot with at least `MIN_FOR_MEAN` learners, as in the paper."""
        return {
            slot: fmean(self.compute_index(attempt, index) for attempt in attempts)
            for slot, attempts in self.group_attempts(index).items()
            if len(attempts) >= MIN_FOR_MEAN
        }

    def write_indices(self, path: Path) -> None:
        """Write a CSV to `path` with both indices of each attempt."""
        header = ["learner", "word", "attempt", "sound", "accepted", "tip_index", "dorsum_index", "source"]
        rows = (
            [
                *(
                    attempt.learner,
                    attempt.word,
                    attempt.attempt,
                    attempt.sound,
                    None if attempt.accepted is None else int(attempt.accepted),
                ),
                *(round(self.compute_index(attempt, index), 4) for index in INDICES),
                self.source,
            ]
            for attempt in self.attempts
        )
        write_table(path, header, rows)
