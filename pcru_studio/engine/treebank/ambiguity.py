"""Choosing among the derivations of one text, however many there are, without listing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import log
from typing import NamedTuple

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.count import inside_counts
from pcru_studio.engine.forest.inside_outside import expected_counts
from pcru_studio.engine.forest.kbest import KBest
from pcru_studio.engine.forest.narrow import narrow
from pcru_studio.engine.forest.packed import Edge, Tree, grow
from .goals import Goal
from .parse import Constituent, Parse
from .treebanker import Treebanker

MAX_RANK = 10_000  # by probability, which must find every likelier tree first
_NEVER = 1e-300  # stands for a weight of 0, so that its trees come last


class Bracket(NamedTuple):
    """A constituent, apart from its place in any one tree: a rule over some tokens."""

    rule: int
    start: int
    end: int


class Discriminant(NamedTuple):
    """A constituent that only some of the trees have."""

    bracket: Bracket
    symbol: str
    trees: int  # that have it


def bracket(constituent: Constituent) -> Bracket:
    return Bracket(constituent.rule, constituent.start, constituent.end)


def narrowed(
    parse: Parse, accepted: Iterable[Bracket] = (), rejected: Iterable[Bracket] = ()
) -> Parse:
    """The trees that have every accepted constituent and no rejected one. There may be none."""
    forest, labels = parse.forest, _labels(parse)
    if forest and (unwanted := {label for each in rejected for label in labels[each]}):
        forest = narrow(forest, unwanted, having=False)
    for each in accepted:
        forest = forest and narrow(forest, labels[each], having=True)
    if forest is parse.forest:
        return parse
    return replace(parse, forest=forest, inside=inside_counts(forest) if forest else {})


def discriminants(parse: Parse, limit: int = 20) -> list[Discriminant]:
    """The constituents that come nearest to halving the trees, and of those the widest first."""
    if parse.forest is None or parse.trees < 2:
        return []
    means, labels = expected_counts(parse.forest, parse.inside), _labels(parse)
    shares = {each: sum(means[label] for label in own) for each, own in labels.items()}
    ordered = sorted(labels, key=lambda b: (round(abs(shares[b] - 0.5), 9), b.start - b.end, b))
    # A mean is rounded, and a tree may have a constituent twice, so the trees are counted anew.
    counted = (
        Discriminant(each, str(parse.uses[min(labels[each])][1]), narrowed(parse, [each]).trees)
        for each in ordered
        if shares[each] != 1 or each.start == each.end
    )
    return list(islice((each for each in counted if each.trees < parse.trees), limit))


def differences(tree: Sequence[Constituent], other: Sequence[Constituent]) -> list[int]:
    """The places in a tree of the constituents that another tree lacks."""
    shared = Counter(map(bracket, other))
    found = []
    for place, constituent in enumerate(tree):
        shared[bracket(constituent)] -= 1
        if shared[bracket(constituent)] < 0:
            found.append(place)
    return found


@dataclass(frozen=True, eq=False, slots=True)
class _Branch:
    edge: Edge
    children: Sequence["_Branch"]


class ByProbability:
    """The trees of a parse, likeliest first. Keep it while paging, as it resumes its search.

    `weights` has one for each rule. As in generation, they are normalised at each choice over
    the rules that match and can finish.
    """

    def __init__(self, treebanker: Treebanker, parse: Parse, weights: Sequence[float]) -> None:
        self._parse = parse
        self._weights = [weight or _NEVER for weight in weights]
        goals = {parse.uses[label][1] for own in _labels(parse).values() for label in own}
        self._totals: dict[Goal, float] = {
            goal: sum(self._weights[rule] for rule in {instance.rule for instance in instances})
            for goal, instances in treebanker.goals.live(*goals).items()
        }
        self._search = parse.forest and KBest(parse.forest, self._cost, _Branch)

    def tree(self, rank: int) -> tuple[list[Constituent], float]:
        """The derivation at a rank from 0, with the natural log of its probability."""
        if MAX_RANK <= rank < self._parse.trees:
            raise LimitError(
                f"Only the likeliest {MAX_RANK:,} trees can be shown in order of probability. "
                "Accept or reject a constituent to narrow them."
            )
        found = self._search and 0 <= rank < self._parse.trees and self._search.at(rank)
        if not found:
            raise IndexError(f"there is no tree at rank {rank}")
        tree: Tree = []
        pending = [found[1]]
        while pending:
            branch = pending.pop()
            grow(tree, branch.edge)
            pending += reversed(branch.children)
        return self._parse.constituents(tree), -found[0]

    def _cost(self, label: int) -> float:
        if label < 0 or self._parse.uses[label][0] == FORM:
            return 0.0
        rule, goal, _, _ = self._parse.uses[label]
        return log(self._totals[goal]) - log(self._weights[rule])


def _labels(parse: Parse) -> defaultdict[Bracket, set[int]]:
    labels = defaultdict(set)
    if forest := parse.forest:
        for label in (label for node in forest.order for label, _ in forest.edges[node]):
            if label >= 0 and parse.uses[label][0] != FORM:
                rule, _, start, end = parse.uses[label]
                labels[Bracket(rule, start, end)].add(label)
    return labels
