"""Expectation maximisation: a text's count goes to its derivations by their probability."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.inside_outside import log_inside, posteriors
from pcru_studio.engine.forest.packed import JOIN, Edge, Forest, Tree
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.treebank.parse import Parse
from .rivals import Rivals
from .rule_counts import RuleCounts

MAX_ROUNDS = 30
_SETTLED = 1e-4  # a gain in log likelihood for each row

_Step = tuple[int, tuple[int, ...]]  # a rule and its rivals


@dataclass
class Reestimation:
    """Keeps the forests of the ambiguous rows, with labels that all rows share."""

    _labels: dict[_Step, int] = field(default_factory=dict)
    _forests: list[Forest] = field(default_factory=list)
    _unambiguous: Counter[int] = field(default_factory=Counter)
    _rows: int = 0

    def add(self, parse: Parse, rivals: Rivals) -> None:
        if parse.forest is None:
            return
        self._rows += 1
        place = {node: index for index, node in enumerate(parse.forest.order)}
        edges: list[list[Edge]] = []
        for node in parse.forest.order:
            edges.append([])
            for label, tails in parse.forest.edges[node]:
                step = _step(parse, rivals, label)
                shared = JOIN if step is None else self._labels.setdefault(step, len(self._labels))
                edges[-1].append((shared, tuple(place[tail] for tail in tails)))
        forest = Forest(edges, len(edges) - 1)
        if parse.trees > 1:
            self._forests.append(forest)
        else:
            self._unambiguous.update(x for x, _ in forest.tree(lambda n: edges[n][0]) if x >= 0)

    def run(self, counts: RuleCounts, progress: Progress) -> tuple[RuleCounts, list[float]]:
        """The best counts, and the corpus's log likelihood at the start and after each round."""
        likelihoods: list[float] = []
        best = counts
        for done in range(MAX_ROUNDS + 1):
            likelihood, following = self._round(counts, partial(progress, done, MAX_ROUNDS))
            # Smoothing and overlapping rivals mean that a round is not sure to gain.
            if likelihoods and likelihood < likelihoods[-1]:
                break
            best, counts = counts, following
            likelihoods.append(likelihood)
            if len(likelihoods) > 1 and likelihood - likelihoods[-2] <= _SETTLED * self._rows:
                break
        return best, likelihoods

    def _round(self, counts: RuleCounts, tick: Callable[[], None]) -> tuple[float, RuleCounts]:
        logs = [_log_probability(counts, step) for step in self._labels]
        likelihood = sum(count * logs[label] for label, count in self._unambiguous.items())
        rules = [rule for rule, _ in self._labels]
        totals = [0.0] * len(counts.counts)
        for label, uses in self._unambiguous.items():
            totals[rules[label]] += uses
        for forest in self._forests:
            tick()
            inside = log_inside(forest, lambda label: logs[label] if label >= 0 else 0.0)
            likelihood += inside[forest.root]
            for label, count in posteriors(forest, inside, logs.__getitem__).items():
                totals[rules[label]] += count
        return likelihood, RuleCounts(counts.grammar, totals)


def likely_sample(parse: Parse, rivals: Rivals, counts: RuleCounts, size: int) -> list[Tree]:
    """Derivations of a text, drawn by their probability."""
    if (forest := parse.forest) is None:
        return []
    random, weight = Random(0), partial(_weight, parse, rivals, counts)
    inside = log_inside(forest, weight)

    def draw(node: int) -> Edge:
        edges = forest.edges[node]
        logs = (weight(x) + sum(inside[t] for t in tails) - inside[node] for x, tails in edges)
        return random.choices(edges, list(map(math.exp, logs)))[0]

    return [forest.tree(draw) for _ in range(size if parse.trees > 1 else 1)]


def log_likelihood(parse: Parse, rivals: Rivals, counts: RuleCounts) -> float:
    """The natural log of a text's probability, over all its derivations."""
    assert parse.forest
    return log_inside(parse.forest, partial(_weight, parse, rivals, counts))[parse.forest.root]


def _weight(parse: Parse, rivals: Rivals, counts: RuleCounts, label: int) -> float:
    step = _step(parse, rivals, label)
    return 0.0 if step is None else _log_probability(counts, step)


def _step(parse: Parse, rivals: Rivals, label: int) -> _Step | None:
    if label < 0 or parse.uses[label][0] == FORM:
        return None
    rule, goal = parse.uses[label][:2]
    return rule, rivals.of(goal) if rule in rivals.of(goal) else (rule,)


def _log_probability(counts: RuleCounts, step: _Step) -> float:
    rule, rivals = step
    return math.log(max(counts.probabilities(rivals)[rivals.index(rule)], 1e-300))
