"""The papers' statistics. Where the data cannot support a test, its result is None."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import combinations
from statistics import fmean, stdev
from string import ascii_letters
from typing import Any

ALPHA = 0.05

Groups = Mapping[str, Sequence[float]]
"""Each system's observations. A system with none takes no part."""

_LETTERS = ascii_letters.swapcase()


@dataclass(frozen=True)
class Estimate:
    mean: float
    count: int
    margin: float | None  # half the width of its confidence interval; None for one observation


@dataclass(frozen=True)
class Anova:
    f: float  # infinite where the groups differ and nothing varies within them
    p: float
    between: int  # degrees of freedom
    within: int

    def __str__(self) -> str:
        p = "< 0.001" if self.p < 0.001 else f"= {self.p:.3f}"
        return f"F({self.between}, {self.within}) = {self.f:.3f}, p {p}"


@dataclass(frozen=True)
class Correlation:
    r: float
    p: float
    count: int


def estimate(values: Sequence[float]) -> Estimate | None:
    """A mean, with Student's 95% interval."""
    if (count := len(values)) < 2:
        return Estimate(values[0], 1, None) if count else None
    quantile = float(_scipy().t.ppf(1 - ALPHA / 2, count - 1))
    return Estimate(fmean(values), count, quantile * stdev(values) / math.sqrt(count))


def mean_deviation(values: Sequence[float]) -> float:
    """The "average variation from the mean" of Belz 2008."""
    centre = fmean(values)
    return fmean(abs(value - centre) for value in values)


def anova(groups: Groups) -> Anova | None:
    """One-way ANOVA, with the group as the fixed factor."""
    pooled = _Pooled(groups)
    if not pooled.testable:
        return None
    between = len(pooled.means) - 1
    grand = fmean(pooled.means.values(), list(pooled.sizes.values()))
    spread = sum(pooled.sizes[name] * (mean - grand) ** 2 for name, mean in pooled.means.items())
    if pooled.variance:
        f = spread / between / pooled.variance
        return Anova(f, float(_scipy().f.sf(f, between, pooled.freedom)), between, pooled.freedom)
    differ = len(set(pooled.means.values())) > 1
    return Anova(math.inf, 0.0, between, pooled.freedom) if differ else None


def anova_data(test: Anova | None) -> dict[str, Any] | None:
    """A result for JSON, which has no infinity."""
    return asdict(test) | {"f": None if math.isinf(test.f) else test.f} if test else None


def homogeneous_subsets(groups: Groups) -> dict[str, str]:
    """Each group's letters, the highest mean first.

    Two groups have no letter in common exactly when Tukey's HSD finds them different.
    """
    pooled = _Pooled(groups)
    names = list(pooled.means)
    subsets = {frozenset(range(len(names)))}
    if pooled.testable:
        critical = _critical_range(len(names), pooled.freedom)
        for a, b in combinations(range(len(names)), 2):
            if pooled.range(names[a], names[b]) > critical:
                subsets = _split_subsets(subsets, a, b)
    lettered = list(zip(_LETTERS, sorted(map(sorted, subsets)), strict=False))
    return {
        name: "".join(letter for letter, members in lettered if at in members)
        for at, name in enumerate(names)
    }


def pearson(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    return _correlation(_scipy().pearsonr, first, second)


def spearman(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    return _correlation(_scipy().spearmanr, first, second)


class _Pooled:
    """The groups' means, the highest first, and the variance within them."""

    def __init__(self, groups: Groups) -> None:
        # Rounding in a sum must not pass for variation among equal values.
        means = {n: fmean(g) if min(g) < max(g) else g[0] for n, g in groups.items() if len(g)}
        self.means = dict(sorted(means.items(), key=lambda item: -item[1]))
        self.sizes = {name: len(groups[name]) for name in self.means}
        self.freedom = sum(self.sizes.values()) - len(means)
        self.testable = len(means) > 1 and self.freedom > 0
        squares = math.fsum((x - mean) ** 2 for name, mean in means.items() for x in groups[name])
        self.variance = squares / max(self.freedom, 1)

    def range(self, first: str, second: str) -> float:
        """The studentised distance between two means."""
        gap = abs(self.means[first] - self.means[second])
        error = math.sqrt(self.variance * (1 / self.sizes[first] + 1 / self.sizes[second]) / 2)
        return gap / error if error else math.inf if gap else 0.0


def _split_subsets(subsets: set[frozenset[int]], a: int, b: int) -> set[frozenset[int]]:
    """The largest subsets that remain once two members may no longer share one."""
    split = {part for s in subsets for part in ((s - {a}, s - {b}) if {a, b} <= s else (s,))}
    return {subset for subset in split if not any(subset < other for other in split)}


@cache
def _critical_range(groups: int, freedom: int) -> float:
    return float(_scipy().studentized_range.isf(ALPHA, groups, freedom))


def _correlation(
    test: Callable[..., Any], first: Sequence[float], second: Sequence[float]
) -> Correlation | None:
    if len(first) < 3 or any(math.isclose(min(side), max(side)) for side in (first, second)):
        return None
    r, p = test(first, second)
    return Correlation(float(r), float(p), len(first))


def _scipy() -> Any:
    from scipy import stats  # takes a second to import

    return stats
