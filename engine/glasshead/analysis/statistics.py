"""Intervals, sensitivity and comparisons. All intervals are 95%, and all tests two-sided."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # Submodules load lazily; `stats` takes a second.
from numpy.typing import NDArray

type Interval = tuple[float, float]
NO_INTERVAL = (math.nan, math.nan)
_SMALL_SAMPLE = 13


def compute_wilson_interval(correct_count: int, trial_count: int) -> Interval:
    """Return Wilson's interval, from 0 to 1, for the proportion `correct_count` / `trial_count`."""
    interval = scipy.stats.binomtest(correct_count, trial_count).proportion_ci(method="wilson")
    return interval.low, interval.high


def compute_mean_interval(values: Sequence[float]) -> Interval:
    """Return Student's interval for the mean of `values`; NaN for fewer than two."""
    if len(values) < 2:
        return NO_INTERVAL
    half_width = scipy.stats.t.ppf(0.975, len(values) - 1) * scipy.stats.sem(values)
    return float(np.mean(values) - half_width), float(np.mean(values) + half_width)


def compute_yes_no_d_prime(
    hit_count: int, signal_count: int, false_alarm_count: int, noise_count: int
) -> float:
    """Return z(H) − z(F), with half a trial added to each count so that a perfect score is finite."""
    return float(
        scipy.special.ndtri((hit_count + 0.5) / (signal_count + 1))
        - scipy.special.ndtri((false_alarm_count + 0.5) / (noise_count + 1))
    )


def _solve_d_prime(
    compute_accuracy: Callable[[float], float], accuracy: float, lower_bound: float = 0.0
) -> float:
    return float(scipy.optimize.brentq(lambda d: compute_accuracy(d) - accuracy, lower_bound, 20))


def compute_two_interval_d_prime(yes_no_d_prime: float) -> float:
    """Convert `yes_no_d_prime` for a task in which both stimuli are presented and ordered."""
    return yes_no_d_prime / math.sqrt(2)


def compute_same_different_d_prime(yes_no_d_prime: float) -> float:
    """Convert `yes_no_d_prime` for AX, with independent observations: p(c) = Φ(d′/2)² + Φ(−d′/2)²."""
    unbiased = scipy.special.ndtr(abs(yes_no_d_prime) / 2)
    return math.copysign(2 * scipy.special.ndtri((1 + math.sqrt(2 * unbiased - 1)) / 2), yes_no_d_prime)


def compute_abx_d_prime(yes_no_d_prime: float) -> float:
    """Convert `yes_no_d_prime` for ABX: p(c) = Φ(d′/√2)·Φ(d′/2) + Φ(−d′/√2)·Φ(−d′/2)."""

    def compute_accuracy(d: float) -> float:
        return scipy.special.ndtr(d / math.sqrt(2)) * scipy.special.ndtr(d / 2) + scipy.special.ndtr(
            -d / math.sqrt(2)
        ) * scipy.special.ndtr(-d / 2)

    return math.copysign(
        _solve_d_prime(compute_accuracy, scipy.special.ndtr(abs(yes_no_d_prime) / 2)), yes_no_d_prime
    )


def compute_forced_choice_d_prime(correct_count: int, trial_count: int, choice_count: int) -> float:
    """Return the unbiased d′ for one of m = `choice_count` alternatives: p(c) = ∫ φ(x − d′)·Φ(x)^(m − 1) dx.

    One trial at chance is added to the counts, so that a perfect score is finite.
    """
    nodes, weights = np.polynomial.hermite_e.hermegauss(80)

    def compute_accuracy(d: float) -> float:
        return weights @ scipy.special.ndtr(nodes + d) ** (choice_count - 1) / weights.sum()

    return _solve_d_prime(
        compute_accuracy, (correct_count + 1 / choice_count) / (trial_count + 1), lower_bound=-20
    )


@dataclass(frozen=True)
class Comparison:
    """A t test of the second sample minus the first. A statistic that is undefined for the data is NaN."""

    difference: float
    interval: Interval = NO_INTERVAL
    t: float = math.nan
    degrees_of_freedom: float = math.nan
    p: float = math.nan
    rank_p: float = math.nan
    """Wilcoxon's signed ranks if paired, else Mann and Whitney's U."""


def _compute_signed_rank_p(differences: NDArray[np.float64]) -> float:
    """Return Wilcoxon's p as SciPy does, but by convolution where SciPy enumerates all sign permutations."""
    if len(differences) > _SMALL_SAMPLE:
        return float(scipy.stats.wilcoxon(differences).pvalue)
    differences = differences[differences != 0]
    ranks = (2 * scipy.stats.rankdata(abs(differences))).astype(int)
    probabilities = np.ones(1)
    for rank in ranks:
        probabilities = (np.pad(probabilities, (0, rank)) + np.pad(probabilities, (rank, 0))) / 2
    observed = ranks[differences > 0].sum()
    return min(1.0, 2 * float(min(probabilities[: observed + 1].sum(), probabilities[observed:].sum())))


def compare_paired(first: Sequence[float], second: Sequence[float]) -> Comparison:
    """Return the paired t and Wilcoxon tests of `second` − `first`, which have one score per participant."""
    # Rounded, so that equal differences tie in the ranks whatever their last bits.
    differences = np.round(np.subtract(second, first), 10)
    mean = float(differences.mean())
    rank_p = _compute_signed_rank_p(differences) if len(differences) > 1 and differences.any() else math.nan
    if np.ptp(differences) == 0:
        return Comparison(mean, rank_p=rank_p)
    test = scipy.stats.ttest_1samp(differences, 0)
    return Comparison(
        mean, compute_mean_interval(list(differences)), test.statistic, test.df, test.pvalue, rank_p
    )


def compare_groups(first: Sequence[float], second: Sequence[float]) -> Comparison:
    """Return Welch's and the Mann–Whitney tests of `second` − `first`, which are independent samples."""
    difference = float(np.mean(second) - np.mean(first))
    if min(len(first), len(second)) < 2 or np.ptp(first) + np.ptp(second) == 0:
        return Comparison(difference)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # One group may be constant.
        test = scipy.stats.ttest_ind(second, first, equal_var=False)
    rank_p = scipy.stats.mannwhitneyu(second, first).pvalue
    return Comparison(
        difference, tuple(test.confidence_interval()), test.statistic, test.df, test.pvalue, rank_p
    )


def apply_holm_correction(p_values: Sequence[float]) -> list[float]:
    """Return `p_values` adjusted by Holm's method. NaN stays NaN, and is not counted as a test."""
    adjusted = list(p_values)
    order = sorted((index for index, p in enumerate(p_values) if not math.isnan(p)), key=p_values.__getitem__)
    running_maximum = 0.0
    for rank, index in enumerate(order):
        adjusted[index] = running_maximum = min(
            1.0, max(running_maximum, (len(order) - rank) * p_values[index])
        )
    return adjusted


def compute_binomial_p(correct_count: int, trial_count: int, chance: float) -> float:
    """Return the exact binomial p of `correct_count` in `trial_count`, against the probability `chance`."""
    return float(scipy.stats.binomtest(correct_count, trial_count, chance).pvalue)


@dataclass(frozen=True)
class FTest:
    """An F test. `f` and `p` are NaN if the data do not define them."""

    effect_df: int
    error_df: int
    f: float = math.nan
    p: float = math.nan

    @property
    def partial_eta_squared(self) -> float:
        return self.f * self.effect_df / (self.f * self.effect_df + self.error_df)


def compute_interaction(gains_by_group: Sequence[Sequence[float]]) -> FTest:
    """Return the group × time interaction of a mixed ANOVA with two times, which is the one-way ANOVA of the gains.

    Parameters
    ----------
    gains_by_group
        For each group, each participant's second score minus their first.
    """
    groups = [np.round(gains, 10) for gains in gains_by_group]
    effect_df, error_df = len(groups) - 1, sum(map(len, groups)) - len(groups)
    if effect_df < 1 or not any(map(np.ptp, groups)):
        return FTest(effect_df, error_df)
    test = scipy.stats.f_oneway(*groups)
    return FTest(effect_df, error_df, float(test.statistic), float(test.pvalue))


def compute_intraclass_correlations(ratings: NDArray[np.float64]) -> tuple[float, float]:
    """Return ICC(2,1) and ICC(2,k): the absolute agreement of one random rater, and of the mean of all.

    Parameters
    ----------
    ratings
        Shape (targets, raters), with at least two of each and no missing value.

    Returns
    -------
    tuple of float
        NaN where the ratings have no variance.
    """
    target_count, rater_count = ratings.shape
    target_means, rater_means = ratings.mean(axis=1), ratings.mean(axis=0)
    residuals = ratings - target_means[:, None] - rater_means + ratings.mean()
    target_ms, rater_ms = rater_count * target_means.var(ddof=1), target_count * rater_means.var(ddof=1)
    error_ms = np.square(residuals).sum() / ((target_count - 1) * (rater_count - 1))
    rater_variance = (rater_ms - error_ms) / target_count
    totals = (
        target_ms + (rater_count - 1) * error_ms + rater_count * rater_variance,
        target_ms + rater_variance,
    )
    single, average = (
        float((target_ms - error_ms) / total) if total > 1e-12 else math.nan for total in totals
    )
    return single, average


def compute_fleiss_kappa(labels: NDArray[np.float64]) -> tuple[float, float]:
    """Return the fraction of agreeing rater pairs, and Fleiss's kappa.

    Parameters
    ----------
    labels
        Categories, of shape (targets, raters), with at least two raters. With one category, kappa is NaN.
    """
    rater_count = labels.shape[1]
    counts = (labels[:, :, None] == np.unique(labels)).sum(axis=1)
    observed = float((counts * (counts - 1)).sum(axis=1).mean() / (rater_count * (rater_count - 1)))
    expected = float(np.square(counts.sum(axis=0) / labels.size).sum())
    return observed, (observed - expected) / (1 - expected) if expected < 1 else math.nan


def compute_correlation(first: Sequence[float], second: Sequence[float]) -> tuple[float, Interval]:
    """Return Pearson's r and its Fisher interval; NaN for fewer than four pairs, or a constant sample."""
    if len(first) < 4 or min(np.ptp(first), np.ptp(second)) < 1e-9:
        return math.nan, NO_INTERVAL
    test = scipy.stats.pearsonr(first, second)
    interval = test.confidence_interval()
    return float(test.statistic), (float(interval.low), float(interval.high))
