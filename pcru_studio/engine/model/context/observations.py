"""The choices in a corpus's derivations, each with its rival rules and its context."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.model.choice_point import Context
from pcru_studio.engine.records.readers import Record
from pcru_studio.engine.treebank.kept import Trace, TracedStep


class Situation(NamedTuple):
    input: int  # among `Observations.inputs`
    arguments: tuple[Value | None, ...]
    rivals: tuple[int, ...]
    context: Context
    values: tuple[str, ...]  # features of what it prints


Choices = defaultdict[str, dict[Situation, dict[int, float]]]
"""How much of a count each rule got, by relation and situation."""


@dataclass
class Observations:
    inputs: list[tuple[Record, ...]] = field(default_factory=list)
    choices: Choices = field(default_factory=lambda: defaultdict(dict))
    _numbers: dict[object, int] = field(default_factory=dict)

    def add(self, trace: Trace) -> None:
        number, trees = self._number(trace.records or ()), trace.trees
        # In an order that does not depend on how the parser came upon them.
        for tree in sorted(trees, key=lambda tree: [(s[0], s[3]) for s in tree]):
            for rule, relation, situation in _choices(trace, tree, number):
                counts = self.choices[relation].setdefault(situation, {})
                counts[rule] = counts.get(rule, 0.0) + 1 / len(trees)

    def _number(self, records: tuple[Record, ...]) -> int:
        key = tuple(tuple(record.items()) for record in records)
        number = self._numbers.setdefault(key, len(self.inputs))
        if number == len(self.inputs):
            self.inputs.append(records)
        return number


def _choices(
    trace: Trace, tree: tuple[TracedStep, ...], number: int
) -> Iterator[tuple[int, str, Situation]]:
    previous = FORM
    for rule, symbol, record, parent in tree:
        relation, arguments, _, rivals, values = trace.symbols[symbol]
        if values is not None and rule in rivals:
            context = Context(record, parent, previous)
            yield rule, relation, Situation(number, arguments, rivals, context, values)
            previous = rule
