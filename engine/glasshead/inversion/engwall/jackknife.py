"""Ten-fold cross-validation of one mixture regression for each contrast."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from glasshead.inversion.engwall.contrasts import Contrast
from glasshead.inversion.engwall.frames import Token
from glasshead.inversion.engwall.gmr import MixtureRegression

type Split = Literal["frame", "token", "utterance", "speaker"]
"""The unit that is never divided between training and test. The paper's split by frame is optimistic."""

FOLD_COUNT = 10
MIN_TOKEN_COUNT = 2
# A cluster is the central 90% of its frames, so that one stray frame does not make everything overlap.
_CLUSTER_QUANTILES = (0.05, 0.95)


@dataclass(frozen=True, eq=False)
class JackknifeResult:
    contrast: Contrast
    tokens: int
    classes: NDArray[np.intp]
    """For each frame: 0 for the target, then 1, 2 … for the misarticulations."""
    measured: NDArray[np.floating]
    estimated: NDArray[np.floating]

    @property
    def correlation(self) -> float:
        return compute_correlation(self.measured, self.estimated)

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean((self.measured - self.estimated) ** 2)))

    @property
    def percent_correct(self) -> float:
        """The percentage of frames outside the clusters' overlap that are estimated on their own side of it."""
        correct_count = total_count = 0
        for error in range(1, len(self.contrast.classes)):
            low, high = sorted(
                (self.classes == 0, self.classes == error), key=lambda mask: self.measured[mask].mean()
            )
            (_, low_top), (high_bottom, _) = (
                np.quantile(self.measured[mask], _CLUSTER_QUANTILES) for mask in (low, high)
            )
            if low_top < high_bottom:
                low_top = high_bottom = (low_top + high_bottom) / 2
            low, high = low & (self.measured < high_bottom), high & (self.measured > low_top)
            correct_count += (self.estimated[low] < high_bottom).sum() + (
                self.estimated[high] > low_top
            ).sum()
            total_count += low.sum() + high.sum()
        return 100 * correct_count / total_count if total_count else float("nan")


def compute_correlation(first: NDArray[np.floating], second: NDArray[np.floating]) -> float:
    """Return Pearson's r of `first` and `second`; 0 if either is constant."""
    std_product = first.std() * second.std()
    return (
        float(((first - first.mean()) * (second - second.mean())).mean() / std_product)
        if std_product > 1e-12
        else 0.0
    )


def run_jackknife(tokens: Sequence[Token], contrast: Contrast, split: Split) -> JackknifeResult | None:
    """Cross-validate `contrast` on `tokens`; None if a class is too small or `split` leaves no training data."""
    class_indices = {phone: number for number, phones in enumerate(contrast.classes) for phone in phones}
    selected = [
        token
        for token in tokens
        if token.phone in class_indices and np.isfinite(token.measures.get(contrast.measure, np.nan)).all()
    ]
    classes = np.array([class_indices[token.phone] for token in selected], int)
    if np.bincount(classes, minlength=len(contrast.classes)).min() < MIN_TOKEN_COUNT:
        return None
    lengths = [len(token.acoustics) for token in selected]
    if split == "frame":
        folds = np.random.default_rng(0).permutation(sum(lengths)) % FOLD_COUNT
    else:
        units = (
            classes.argsort(kind="stable").argsort()
            if split == "token"
            else [getattr(token, split) for token in selected]
        )
        folds = np.repeat(np.unique(units, return_inverse=True)[1] % FOLD_COUNT, lengths)
    if len(folds) - np.bincount(folds).max() < 2:
        return None
    acoustics = np.concatenate([token.acoustics for token in selected])
    measured = np.concatenate([token.measures[contrast.measure] for token in selected])
    estimated = np.empty_like(measured)
    for fold in np.unique(folds):
        is_held_out = folds == fold
        regression = MixtureRegression.fit(
            acoustics[~is_held_out], measured[~is_held_out, None], len(contrast.classes)
        )
        estimated[is_held_out] = regression.predict(acoustics[is_held_out])[:, 0]
    return JackknifeResult(contrast, len(selected), np.repeat(classes, lengths), measured, estimated)
