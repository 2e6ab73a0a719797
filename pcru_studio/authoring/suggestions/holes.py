"""Where one missing rule would complete a derivation, and how likely a place each is."""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.treebank.chart import HOLE_RULE, Holes, RuleUse
from pcru_studio.engine.treebank.goals import Goal
from pcru_studio.engine.treebank.treebanker import Treebanker

_BEHIND, _AHEAD = (4, 6)  # tokens around where parsing stopped: most missing phrases lie there
_WIDEST = 60


class Hole(NamedTuple):
    goal: Goal
    start: int  # in tokens
    end: int
    cost: float  # minus the log probability of the likeliest derivation around it


def windows(reached: int, tokens: int) -> list[Holes]:
    """The ranges of tokens in which to look for a hole, the narrowest first."""

    def window(behind: int, ahead: int) -> Holes:
        starts = range(max(reached - behind, 0), reached + 1)
        return Holes(starts, range(reached, min(reached + ahead, tokens) + 1), reached - 1)

    return list(dict.fromkeys([window(_BEHIND, _AHEAD), window(_WIDEST, _WIDEST)]))


def find_holes(
    treebanker: Treebanker, weights: Sequence[float], goal: Goal, keys: Sequence[str], window: Holes
) -> list[Hole]:
    """The holes in a window, with their costs by the rules' `weights`."""
    chart = treebanker.chart(keys, [goal], holes=window)
    if (forest := chart.forest(goal)) is None:
        return []
    totals: dict[Goal, float] = {}

    def cost(use: RuleUse) -> float:
        rule, goal, _, _ = use
        if rule == HOLE_RULE:
            return inf  # so that the derivation around a hole has no other
        if rule == FORM:
            return 0.0
        if goal not in totals:
            totals[goal] = sum(weights[each.rule] for each in treebanker.goals.instances(goal))
        return log(totals[goal] / weights[rule])

    labels = (label for node in forest.order for label, _ in forest.edges[node] if label >= 0)
    outside = _outside(forest, {label: cost(chart.uses[label]) for label in labels})
    return [
        Hole(*chart.uses[label][1:], outside[node])
        for node in forest.order
        for label, _ in forest.edges[node]
        if label >= 0 and chart.uses[label][0] == HOLE_RULE and node in outside
    ]


def _outside(forest: Forest, costs: dict[int, float]) -> dict[int, float]:
    """For each node, the cost of the cheapest tree with that node's own part left out."""
    inside: dict[int, float] = {}

    def through(label: int, tails: Sequence[int]) -> float:
        return costs.get(label, 0.0) + sum(inside.get(tail, inf) for tail in tails)

    for node in forest.order:
        inside[node] = min(through(*edge) for edge in forest.edges[node])
    outside = {forest.root: 0.0}
    for node in reversed(forest.order):
        for label, tails in forest.edges[node]:
            for at, tail in enumerate(tails if node in outside else ()):
                around = outside[node] + through(label, [*tails[:at], *tails[at + 1 :]])
                if around < outside.get(tail, inf):
                    outside[tail] = around
    return outside
