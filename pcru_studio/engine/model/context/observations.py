"""The choices in a corpus's derivations, each with its rival rules and its context."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.packed import Tree
from pcru_studio.engine.forest.rank import tree_at
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.model.choice_point import Context
from pcru_studio.engine.model.rivals import Rivals
from pcru_studio.engine.records.readers import Record
from pcru_studio.engine.treebank.parse import Parse
from .value_features import ValueFeatures

MAX_TREES = 8  # a row with more derivations is represented by a seeded sample of them


class Situation(NamedTuple):
    input: int  # among `Observations.inputs`
    arguments: tuple[Value | None, ...]
    rivals: tuple[int, ...]
    context: Context
    values: tuple[str, ...]  # features of what it prints


Inputs = list[tuple[Record, ...]]
Choices = defaultdict[str, dict[Situation, dict[int, float]]]
"""How much of a count each rule got, by relation and situation."""


@dataclass
class Observations:
    features: ValueFeatures
    inputs: Inputs = field(default_factory=list)
    choices: Choices = field(default_factory=lambda: defaultdict(dict))
    _numbers: dict[object, int] = field(default_factory=dict)

    def add(self, parse: Parse, rivals: Rivals, trees: list[Tree]) -> None:
        number = self._number(rivals.expansion.form.records if rivals.expansion else ())
        for tree in trees:
            for label, context in _choices(parse, rivals, tree):
                rule, goal = parse.uses[label][:2]
                values = self.features.of(goal.relation, goal.bound, goal.scope)
                situation = Situation(number, goal.bound, rivals.of(goal), context, values)
                counts = self.choices[goal.relation].setdefault(situation, {})
                counts[rule] = counts.get(rule, 0.0) + 1 / len(trees)

    def extend(self, inputs: Inputs, choices: Choices) -> None:
        """Add what another has observed."""
        numbers = [self._number(records) for records in inputs]
        for relation, own in choices.items():
            for situation, more in own.items():
                renumbered = situation._replace(input=numbers[situation.input])
                counts = self.choices[relation].setdefault(renumbered, {})
                for rule, count in more.items():
                    counts[rule] = counts.get(rule, 0.0) + count

    def _number(self, records: tuple[Record, ...]) -> int:
        key = tuple(tuple(record.items()) for record in records)
        number = self._numbers.setdefault(key, len(self.inputs))
        if number == len(self.inputs):
            self.inputs.append(records)
        return number


def equal_sample(parse: Parse) -> list[Tree]:
    if parse.forest is None:
        return []
    random, count = Random(0), parse.trees
    ranks = range(count) if count <= MAX_TREES else map(random.randrange, [count] * MAX_TREES)
    return [tree_at(parse.forest, parse.inside, rank) for rank in ranks]


def _choices(parse: Parse, rivals: Rivals, tree: Tree) -> Iterator[tuple[int, Context]]:
    owners = iter(rivals.expansion.form.owners if rivals.expansion else ())
    above: list[tuple[int | None, int]] = [(None, FORM)]  # of the edges to come, the next one last
    previous, latest = FORM, 0
    for label, tails in tree:
        record, parent = above.pop()
        if label >= 0 and parse.uses[label][0] != FORM:
            rule, goal = parse.uses[label][:2]
            if parent == FORM:
                record = (
                    next(owners, None) if parse.status == "full" else rivals.record(goal, latest)
                )
                if goal.scope and rivals.expansion and rivals.expansion.form.tops:
                    record = goal.scope.top.index
                latest = record or latest
            if len(rivals.of(goal)) > 1 and rule in rivals.of(goal):
                yield label, Context(record, parent, previous)
                previous = rule
            parent = rule
        above += [(record, parent)] * len(tails)
