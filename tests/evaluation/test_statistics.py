import math
import random
from itertools import combinations
from statistics import variance

import pytest
from scipy import stats

from pcru_studio.evaluation.statistics import (
    anova,
    estimate,
    homogeneous_subsets,
    mean_deviation,
    pearson,
    spearman,
)


def uneven(seed):
    dice = random.Random(seed)
    return {
        name: [dice.gauss(at * 0.4, 1) for _ in range(dice.randint(3, 40))]
        for at, name in enumerate("vwxyz")
    }


@pytest.mark.parametrize("seed", range(3))
def test_anova_and_tukey_match_scipy(seed):
    groups = uneven(seed)
    found, expected = anova(groups), stats.f_oneway(*groups.values())
    assert (found.f, found.p) == pytest.approx((expected.statistic, expected.pvalue))

    names, pairs = list(groups), stats.tukey_hsd(*groups.values()).pvalue
    letters = homogeneous_subsets(groups)
    for first, second in combinations(names, 2):
        p = pairs[names.index(first), names.index(second)]
        assert bool(set(letters[first]) & set(letters[second])) == (p >= 0.05)


def test_an_interval_and_a_mean_deviation():
    values = [2, 4, 4, 5, 7, 8]
    found, interval = estimate(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.mean - found.margin, found.mean + found.margin) == pytest.approx(interval)
    assert mean_deviation(values) == pytest.approx((3 + 1 + 1 + 0 + 2 + 3) / 6)


def test_correlations_of_a_worked_example():
    first, second = [1, 2, 3, 4], [1, 3, 2, 10]
    assert pearson(first, second).r == pytest.approx(13 / math.sqrt(5 * 50))
    assert spearman(first, second).r == pytest.approx(1 - 6 * 2 / (4 * 15))
    assert pearson(first, second).p == pytest.approx(1 - 13 / math.sqrt(250))  # so with n = 4


def with_means_and_f(means, f, size=200):
    """Observations with a table's means and F, which between them fix Tukey's subsets."""
    spread = math.sqrt(variance(means) * (size - 1) / f)
    return {at: [mean - spread, mean + spread] * (size // 2) for at, mean in enumerate(means)}


def test_the_bleu_subsets_of_belz_and_kow():
    means = [1, 0.65, 0.637, 0.617, 0.57, 0.561, 0.516, 0.5, 0.437, 0.338, 0.269]
    groups = with_means_and_f(means, 248.274)
    assert str(anova(groups)) == "F(10, 2189) = 248.274, p < 0.001"
    letters = list(homogeneous_subsets(groups).values())
    # Their section 6: eight subsets; of the best three, only two are better than all the rest;
    # and the handcrafted system, third from last, is worse than all those above it.
    assert letters[:4] == ["A", "B", "B", "BC"] and letters[-3:] == ["F", "G", "H"]
    assert not set("BF") & set("".join(letters[4:8]))


def test_the_nist_subsets_of_belz_and_kow():
    means = [4.062, 3.361, 3.303, 3.191, 3.033, 2.924, 2.854, 2.854, 2.707, 2.54, 2.331]
    letters = list(homogeneous_subsets(with_means_and_f(means, 108.086)).values())
    assert letters[:3] == ["A", "B", "B"]
    assert letters[5:] == ["D", "DE", "DE", "EF", "F", "G"]


def test_a_small_group_can_share_letters_with_two_that_differ():
    groups = {"high": [9, 11] * 50, "lone": [10.5], "low": [8.5, 10.5] * 50}
    assert homogeneous_subsets(groups) == {"lone": "AB", "high": "A", "low": "B"}


@pytest.mark.parametrize(
    "groups",
    [{}, {"a": []}, {"a": [1, 2]}, {"a": [1], "b": [2], "c": []}, {"a": [0.1] * 3, "b": [0.1] * 7}],
)
def test_data_that_support_no_test(groups):
    assert anova(groups) is None
    assert homogeneous_subsets(groups) == {name: "A" for name in groups if groups[name]}


def test_groups_that_differ_with_no_variation():
    groups = {"a": [1, 1], "b": [2, 2], "c": [2, 2]}
    assert (anova(groups).f, anova(groups).p) == (math.inf, 0)
    assert homogeneous_subsets(groups) == {"b": "A", "c": "A", "a": "B"}


def test_too_little_for_an_interval_or_a_correlation():
    assert estimate([]) is None and estimate([3]).margin is None
    assert estimate([3, 3]).margin == 0
    for test in pearson, spearman:
        assert test([1, 2], [2, 1]) is None and test([1, 1, 1], [1, 2, 3]) is None
