import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from glasshead.analysis import statistics


@given(st.integers(1, 400).flatmap(lambda total: st.tuples(st.integers(0, total), st.just(total))))
def test_wilsons_interval_agrees_with_statsmodels(counts):
    assert statistics.compute_wilson_interval(*counts) == pytest.approx(
        proportion_confint(*counts, method="wilson"), abs=1e-9
    )


@given(st.integers(0, 1000), st.integers(3, 30))
def test_comparisons_agree_with_statsmodels_and_scipy(seed, count):
    first, second = np.random.default_rng(seed).normal(70, 12, (2, count))
    paired, differences = statistics.compare_paired(first, second), DescrStatsW(second - first)
    assert (paired.t, paired.p, paired.degrees_of_freedom) == pytest.approx(differences.ttest_mean())
    assert paired.interval == pytest.approx(differences.tconfint_mean())
    assert paired.rank_p == pytest.approx(stats.wilcoxon(second, first).pvalue)
    groups, both = statistics.compare_groups(first, second[1:]), CompareMeans.from_data(second[1:], first)
    assert (groups.t, groups.p, groups.degrees_of_freedom) == pytest.approx(both.ttest_ind(usevar="unequal"))
    assert groups.interval == pytest.approx(both.tconfint_diff(usevar="unequal"))


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=7).filter(any))
def test_signed_ranks_with_ties_and_zeros_agree_with_scipy(differences):
    result = statistics.compare_paired([0] * len(differences), differences)
    assert result.rank_p == pytest.approx(stats.wilcoxon(differences).pvalue)


@pytest.mark.parametrize("p_values", [[0.3], [0.04, 0.01, 0.03, 0.011], [0.6, 0.6, 0.0]])
def test_holms_correction_agrees_with_statsmodels(p_values):
    assert statistics.apply_holm_correction([*p_values, math.nan])[:-1] == pytest.approx(
        multipletests(p_values, method="holm")[1]
    )


@pytest.mark.filterwarnings("error")
def test_too_little_data_gives_no_test_and_no_warning():
    for compare in (statistics.compare_paired, statistics.compare_groups):
        for first, second in (([50], [75]), ([50, 50], [75, 75]), ([100, 100], [100, 100])):
            result = compare(first, second)
            assert result.difference == second[0] - first[0]
            assert math.isnan(result.p)
    assert statistics.compare_groups([100, 100, 100], [50, 60, 80]).p < 0.1


def test_a_perfect_score_has_a_finite_d_prime():
    assert statistics.compute_yes_no_d_prime(10, 10, 0, 10) == pytest.approx(2 * stats.norm.ppf(10.5 / 11))
    assert 2 < statistics.compute_forced_choice_d_prime(10, 10, 4) < 4
    assert statistics.compute_forced_choice_d_prime(0, 10, 4) < 0


@pytest.mark.parametrize("expected", [0.8, 2.0])
def test_each_tasks_d_prime_recovers_a_simulated_observers(expected):
    rng, count = np.random.default_rng(0), 400_000

    def sample_evidence(stimulus):
        return rng.normal(stimulus * expected / 2, 1, count)

    def compute_yes_no(hits, false_alarms):
        return statistics.compute_yes_no_d_prime(hits.sum(), count, false_alarms.sum(), count)

    recovered = [
        compute_yes_no(sample_evidence(1) > 0.3, sample_evidence(-1) > 0.3),
        statistics.compute_two_interval_d_prime(
            compute_yes_no(sample_evidence(1) > sample_evidence(-1), sample_evidence(-1) > sample_evidence(1))
        ),
        statistics.compute_same_different_d_prime(
            compute_yes_no(
                sample_evidence(1) * sample_evidence(1) > 0, sample_evidence(1) * sample_evidence(-1) > 0
            )
        ),
        statistics.compute_abx_d_prime(
            compute_yes_no(
                (sample_evidence(1) - sample_evidence(-1)) * sample_evidence(1) > 0,
                (sample_evidence(1) - sample_evidence(-1)) * sample_evidence(-1) > 0,
            )
        ),
        statistics.compute_forced_choice_d_prime(
            (sample_evidence(2) > np.max([sample_evidence(0) for _ in range(3)], axis=0)).sum(), count, 4
        ),
    ]
    assert recovered == pytest.approx([expected] * 5, abs=0.02)


@pytest.mark.parametrize("group_sizes", [(5, 5), (3, 8, 6, 4)])
def test_the_interaction_agrees_with_a_mixed_anova_in_statsmodels(group_sizes):
    rng, groups = np.random.default_rng(0), np.repeat(range(len(group_sizes)), group_sizes)
    before = rng.normal(3, 1, len(groups))
    after = before + rng.normal(0.3 * groups, 0.5)
    data = {
        "score": [*before, *after],
        "person": [*range(len(groups))] * 2,
        "group": [*groups] * 2,
        "time": np.repeat([0, 1], len(groups)),
    }
    expected = anova_lm(
        *(ols(f"score ~ C(person) + {term}", pd.DataFrame(data)).fit() for term in ("time", "time:C(group)"))
    )
    actual = statistics.compute_interaction([(after - before)[groups == group] for group in set(groups)])
    assert (actual.f, actual.p, actual.effect_df, actual.error_df) == pytest.approx(
        expected.loc[1, ["F", "Pr(>F)", "df_diff", "df_resid"]].tolist()
    )
    assert actual.partial_eta_squared == pytest.approx(expected.ss_diff[1] / expected.ssr[0])


def test_intraclass_correlations_agree_with_the_mean_squares_of_statsmodels():
    rng, target_count, rater_count = np.random.default_rng(0), 12, 4
    ratings = (
        rng.normal(0, 1, (target_count, 1)) + rng.normal(0, 0.5, rater_count) + rng.normal(0, 0.7, (12, 4))
    )
    targets, raters = np.indices(ratings.shape)
    data = {"rating": ratings.ravel(), "target": targets.ravel(), "rater": raters.ravel()}
    target_ms, rater_ms, error_ms = anova_lm(
        ols("rating ~ C(target) + C(rater)", pd.DataFrame(data)).fit()
    ).mean_sq
    target_variance, rater_variance = (
        (target_ms - error_ms) / rater_count,
        (rater_ms - error_ms) / target_count,
    )
    expected = [
        target_variance / (target_variance + (rater_variance + error_ms) / k) for k in (1, rater_count)
    ]
    assert statistics.compute_intraclass_correlations(ratings) == pytest.approx(expected)


def test_fleiss_kappa_and_the_correlation_agree_with_statsmodels():
    rng = np.random.default_rng(0)
    labels = (rng.normal(0, 1, (30, 1)) + rng.normal(0, 1, (30, 5)) > 0.4).astype(float)
    assert statistics.compute_fleiss_kappa(labels)[1] == pytest.approx(
        fleiss_kappa(aggregate_raters(labels)[0])
    )
    r, interval = statistics.compute_correlation(labels[:, 0], labels[:, 1])
    assert r == pytest.approx(DescrStatsW(labels).corrcoef[0, 1])
    assert interval == pytest.approx(np.tanh(np.arctanh(r) + np.array([-1.96, 1.96]) / 27**0.5), abs=1e-4)


@pytest.mark.filterwarnings("error")
def test_constant_data_gives_no_agreement_or_interaction():
    assert np.isnan(statistics.compute_intraclass_correlations(np.ones((3, 2)))).all()
    assert math.isnan(statistics.compute_fleiss_kappa(np.ones((3, 2)))[1])
    assert math.isnan(statistics.compute_interaction([[1.0], [2.0]]).p)
    assert math.isnan(statistics.compute_correlation([1, 1, 1, 1], [1, 2, 3, 4])[0])
