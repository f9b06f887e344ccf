"""Table 1 of Engwall (2012), as plain text."""

from collections.abc import Sequence

import numpy as np

from glasshead.coils.segmentation import compute_nan_mean
from glasshead.inversion.engwall.jackknife import JackknifeResult
from glasshead.inversion.engwall.measurements import MEASURES
from glasshead.inversion.engwall.table import Row
from glasshead.reports.table import Table, format_number, format_table

_SPLIT_TITLES = {
    "utterance": "unseen utterances",
    "token": "unseen tokens",
    "speaker": "unseen speakers",
    "frame": "frames, as printed",
}
_DECIMALS = (2, 1, 1)


def _get_scores(result: JackknifeResult | None) -> list[float]:
    return [result.correlation, result.rmse, result.percent_correct] if result else [np.nan] * 3


def _format_scores(scores_by_split: Sequence[Sequence[float]]) -> list[str]:
    return [
        format_number(score, decimals)
        for scores in scores_by_split
        for score, decimals in zip(scores, _DECIMALS, strict=True)
    ]


def format_table_1(rows: Sequence[Row]) -> str:
    """Return the correlation, RMS error in mm and accuracy of each contrast in `rows`, under each split."""
    splits = list(max(rows, key=len))
    cells = [("", "", "", *("CC", "RMSE", "right%") * len(splits))]
    for title, initial in (("Mean, lingual", "C"), ("Mean, labial", "L")):
        group = [row for row in rows if row[splits[0]].contrast.measure[0] == initial]
        scores = [[_get_scores(row.get(split)) for split in splits] for row in group]
        for row, row_scores in zip(group, scores, strict=True):
            contrast, token_count = row[splits[0]].contrast, row[splits[0]].tokens
            cells.append((contrast.name, contrast.measure, str(token_count), *_format_scores(row_scores)))
        if group:
            cells.append(
                (title, "", "", *_format_scores(compute_nan_mean(np.array(scores), np.nan).tolist()))
            )
    split_headings = (heading for split in splits for heading in (_SPLIT_TITLES[split], "", ""))
    header = ("Target – misarticulation", "Measure", "Tokens", *split_headings)
    caption = "Engwall's Table 1: restricted inversion, by a ten-part jackknife"
    measures = {row[splits[0]].contrast.measure for row in rows}
    legend = [f"{name}: {meaning}, in mm." for name, meaning in MEASURES.items() if name in measures]
    return "\n".join([format_table(Table(header, cells, (0, 1), caption)), *legend])
