"""The five ways to choose one derivation from a generation forest."""

import math
from collections.abc import Sequence
from random import Random

from pcru_studio.expansion.space import Space
from pcru_studio.forest.best import cheapest
from pcru_studio.forest.descend import descend
from pcru_studio.forest.packed import Edge, Forest, Tree
from pcru_studio.model.ngram import NgramModel
from pcru_studio.model.ngram_search import NgramSearch
from pcru_studio.model.odds import Odds
from pcru_studio.model.rule_counts import RuleCounts

MODES = ("greedy", "roulette", "viterbi", "ngram", "random")

_NEVER = 1e-300  # stands in for a weight of 0, so that every cost is finite


class Modes:
    """Chooses among the derivations of one space."""

    def __init__(self, space: Space, counts: RuleCounts, ngram: NgramModel) -> None:
        self.space = space
        self.odds = Odds(space, counts)
        self._even = Odds(space, None)
        self._search = NgramSearch(ngram, space)

    def choose(self, mode: str, forest: Forest, seed: str) -> Tree:
        match mode:
            case "greedy":
                return descend(forest, self._likeliest, repeats=True)
            case "roulette":
                return _sample(forest, self.odds, Random(seed))
            case "viterbi":
                _, chosen = cheapest(forest, lambda x: -math.log(max(self.odds[x], _NEVER)))
                return forest.tree(chosen.__getitem__)
            case "ngram":
                return self._search.best(forest)
            case "random":
                return _sample(forest, self._even, Random(seed))
        raise ValueError(f"There is no mode {mode}. The modes are: {', '.join(MODES)}.")

    def _likeliest(self, edges: Sequence[Edge]) -> Edge:
        """The likeliest rule, then its likeliest binding; `max` gives ties to the first."""
        rules = self.odds.rules(self.space.steps[edges[0][0]][0])
        rule = max((self.space.rule(label) for label, _ in edges), key=rules.__getitem__)
        bindings = [edge for edge in edges if self.space.rule(edge[0]) == rule]
        return bindings[0] if len(bindings) == 1 else max(bindings, key=lambda e: self.odds[e[0]])


def _sample(forest: Forest, odds: Odds, random: Random) -> Tree:
    def spin(edges: Sequence[Edge]) -> Edge:
        return random.choices(edges, [max(odds[label], _NEVER) for label, _ in edges])[0]

    return descend(forest, spin, repeats=False)
