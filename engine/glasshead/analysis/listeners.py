"""The unblinded responses of a listening test, and the agreement between its listeners."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from glasshead.analysis import statistics
from glasshead.analysis.aggregation import group_by
from glasshead.analysis.exclusions import Exclusions
from glasshead.experiments import ListeningTest, Task, TrialRow
from glasshead.reports import MISSING_VALUE, Table, format_number


@dataclass(frozen=True)
class ListenerResponse:
    """One listener's trial, with the study's `recording` that it presented."""

    row: TrialRow
    recording: str

    @property
    def score(self) -> float:
        """The rating or, for a transcription, 100 if it is the target and else 0."""
        return float(self.row.rating_1 or 100 * bool(self.row.correct))


@dataclass(frozen=True)
class ListeningResults:
    """The included responses of the listening test `name`."""

    name: str
    exclusions: Exclusions
    responses: list[ListenerResponse]

    @classmethod
    def from_test(cls, test: ListeningTest, exclusions: Exclusions) -> ListeningResults:
        """Join the included trials of `exclusions` with the key of `test`. Other stimuli are ignored."""
        key = test.read_key()
        rows = [
            r
            for r in exclusions.select_rows()
            if r.stimulus_1 in key and r.task in (Task.RATE, Task.TRANSCRIBE)
        ]
        # Ratings and transcriptions have different scales, so an edited test is read by its first task.
        responses = [ListenerResponse(row, key[row.stimulus_1]) for row in rows if row.task is rows[0].task]
        return cls(test.name, exclusions, responses)

    @property
    def is_rating(self) -> bool:
        return self.responses[0].row.task is Task.RATE

    @property
    def unit(self) -> str:
        return "mean rating" if self.is_rating else "% heard as the target"

    @cached_property
    def scores(self) -> dict[str, float]:
        """The mean over listeners, by recording."""
        groups = group_by(self.responses, lambda response: response.recording)
        return {recording: fmean(r.score for r in responses) for recording, responses in groups.items()}


def build_agreement_table(results: ListeningResults) -> Table:
    """Tabulate agreement for each list, over the recordings that all of its listeners judged.

    Ratings get the intraclass correlation, and transcriptions Fleiss's kappa on whether the target was heard.
    """
    list_counts = {block.name: block.lists for block in results.exclusions.design.blocks}
    lists = group_by(results.responses, lambda r: (r.row.number - 1) % list_counts.get(r.row.block, 1) + 1)
    rows = []
    for list_number, responses in sorted(lists.items()):
        scores = {(r.recording, r.row.participant): r.score for r in responses}
        recordings, listeners = (list(dict.fromkeys(keys)) for keys in zip(*scores, strict=True))
        matrix = np.array([[scores.get((name, code), np.nan) for code in listeners] for name in recordings])
        matrix = matrix[np.isfinite(matrix).all(axis=1)]
        if len(listeners) < 2 or len(matrix) < 2:
            cells = (MISSING_VALUE, MISSING_VALUE)
        elif results.is_rating:
            cells = tuple(
                format_number(value, 2) for value in statistics.compute_intraclass_correlations(matrix)
            )
        else:
            agreement, kappa = statistics.compute_fleiss_kappa(matrix)
            cells = (format_number(100 * agreement), format_number(kappa, 2))
        rows.append((str(list_number), str(len(listeners)), str(len(matrix)), *cells))
    headings = (
        ("ICC, one listener", "ICC, their mean") if results.is_rating else ("Agreement (%)", "Fleiss's κ")
    )
    return Table(("List", "Listeners", "Recordings", *headings), rows, (), f"Agreement: {results.name}")
