"""The ways to choose one derivation from a generation forest."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.forest.best import cheapest
from pcru_studio.engine.forest.best_in_context import cheapest_in_context
from pcru_studio.engine.forest.descend import descend
from pcru_studio.engine.forest.packed import Edge, Tree
from . import consensus
from .choice_point import Context, DecisionMaker
from .ngram_search import NgramSearch
from .odds import Odds
from .realisation import text_of

MODES = ("greedy", "roulette", "viterbi", "ngram", "random")
"""The five of Belz 2008."""

ALL_MODES = (*MODES, "consensus")
SEEDED_MODES = ("roulette", "random", "consensus")

_NEVER = 1e-300  # stands in for a weight of 0, so that every cost is finite

_Pick = Callable[[Sequence[Edge], Mapping[int, float]], Edge]
_Above = tuple[int | None, int]  # a record and a parent rule

START: tuple[_Above, int] = (None, FORM), FORM
"""What is above the root of a forest, and before it."""

_ANYWHERE = Context()


@dataclass(frozen=True)
class Modes:
    """Chooses among the derivations of one input."""

    expansion: Expansion
    decision_maker: DecisionMaker
    counts: Odds
    search: NgramSearch

    def choose(self, mode: str, seed: int) -> Tree:
        match mode:
            case "greedy":
                return self._descend(self.decision_maker, self._likeliest, repeats=True)
            case "roulette":
                return self._sample(self.decision_maker, self.counts, self._random(seed))
            case "viterbi":
                return self._viterbi()
            case "ngram":
                return self.search.best(self.expansion.forest)
            case "random":
                even = Odds(self.expansion.space, None)
                return self._sample(even, even, self._random(seed))
            case "consensus":
                return self._consensus(self._random(seed))
        raise InputError(f"There is no mode {mode}. There are: {', '.join(ALL_MODES)}.")

    def _random(self, seed: int) -> Random:
        # The form is part of the seed, so that a batch varies and yet no row depends on another.
        return Random(f"{seed} {self.expansion.form.identity}")

    def _descend(self, decision_maker: DecisionMaker, pick: _Pick, *, repeats: bool) -> Tree:
        space, owners = self.expansion.space, self.expansion.owners
        previous = FORM

        def choose(edges: Sequence[Edge], parent: int | None, part: int) -> Edge:
            nonlocal previous
            node = space.steps[edges[0][0]][0]
            if len(space.edges[node]) == 1:
                return edges[0]
            above = FORM if parent is None else space.rule(parent)
            context = Context(owners[part] if owners else None, above, previous)
            rules = decision_maker.rules(node, context)
            edge = pick(edges, rules)
            previous = space.rule(edge[0]) if len(rules) > 1 else previous
            return edge

        return descend(self.expansion.forest, choose, repeats=repeats)

    def _likeliest(self, edges: Sequence[Edge], rules: Mapping[int, float]) -> Edge:
        """The likeliest rule, then its likeliest binding; `max` gives ties to the first."""
        rule_of = self.expansion.space.rule
        rule = max((rule_of(label) for label, _ in edges), key=rules.__getitem__)
        bindings = (edge for edge in edges if rule_of(edge[0]) == rule)
        return max(bindings, key=lambda edge: self.counts.binding(edge[0]))

    def _sample(self, decision_maker: DecisionMaker, bindings: Odds, random: Random) -> Tree:
        rule_of = self.expansion.space.rule

        def draw(edges: Sequence[Edge], rules: Mapping[int, float]) -> Edge:
            shares = [max(rules[rule_of(x)] * bindings.binding(x), _NEVER) for x, _ in edges]
            return random.choices(edges, shares)[0]

        return self._descend(decision_maker, draw, repeats=False)

    def _consensus(self, random: Random) -> Tree:
        trees = [self.choose("greedy", 0)]
        trees += (
            self._sample(self.decision_maker, self.counts, random) for _ in range(consensus.SAMPLES)
        )
        space = self.expansion.space
        markup = markup_of(space.matcher.grammar.output)
        return trees[consensus.most_agreed([plain_text(text_of(space, t), markup) for t in trees])]

    @property
    def reads_context(self) -> bool:
        return self.decision_maker is not self.counts

    def cost(self, label: int, context: Context = _ANYWHERE) -> float:
        """Minus the log probability of a step."""
        node, compiled, _ = self.expansion.space.steps[label]
        probability = self.decision_maker.rules(node, context)[compiled.index]
        return -math.log(max(probability * self.counts.binding(label), _NEVER))

    def step(self, edge: Edge, above: _Above, previous: int) -> tuple[float, list[_Above], int]:
        """A step's cost in context, the context of each child, and the last rule chosen."""
        (label, tails), owners = edge, self.expansion.owners
        node, compiled, _ = self.expansion.space.steps[label]
        rule, context = compiled.index, Context(*above, previous)
        is_top = owners and above[0] is None and rule == FORM
        below: list[_Above] = [(r, rule) for r in (owners if is_top else [above[0]] * len(tails))]
        has_rivals = len(self.decision_maker.rules(node, context)) > 1
        return self.cost(label, context), below, rule if has_rivals else previous

    def _viterbi(self) -> Tree:
        forest = self.expansion.forest
        if self.reads_context:
            return cheapest_in_context(forest, *START, self.step)
        return forest.tree(cheapest(forest, self.cost)[1].__getitem__)
