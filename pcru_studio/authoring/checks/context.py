"""What the checks share: each rule as sets of values, and what errors have hidden."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from pcru_studio.engine.errors import Span
from pcru_studio.engine.forest.packed import components
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import (
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    Terminal,
    Variable,
)
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.syntax.statements import Document, Origin
from .places import TextPlaces
from .value_bits import ValueBits, ones
from .without_data import without_data

Box = tuple[int, ...]
"""A set of values for each argument. It stands for every combination of them."""


class RuleTerm(NamedTuple):
    term: Nonterminal
    slots: tuple[int, ...]


class RuleShape(NamedTuple):
    """A rule with a slot for each variable and each constant. The left side's come first."""

    sets: Box  # what each slot may hold
    left: tuple[int, ...]
    calls: tuple[RuleTerm, ...]
    free: frozenset[int]  # variables that are only on the right
    printed: Mapping[str, int]  # by the variable's name
    optional: tuple[RuleTerm, ...]  # the calls inside `each` and `rest`, which may not be made

    @property
    def box(self) -> Box:
        return pick(self.sets, self.left)

    @property
    def all_calls(self) -> tuple[RuleTerm, ...]:
        return self.calls + self.optional


def pick(sets: Sequence[int], slots: Iterable[int]) -> Box:
    return tuple(map(sets.__getitem__, slots))


def narrowed(sets: Box, slots: Sequence[int], box: Box) -> Box | None:
    """The sets, with some slots intersected with a box; None if that leaves one empty."""
    kept = list(sets)
    for slot, values in zip(slots, box, strict=True):
        kept[slot] &= values
    return tuple(kept) if all(kept) else None


def hull(boxes: Iterable[Box]) -> Box:
    return tuple(reduce(or_, column) for column in zip(*boxes, strict=True))


class Boxes:
    """Finds the boxes that overlap another, without trying each of a long list of constants."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = boxes
        self._columns: list[tuple[dict[int, int], list[int]]] = []
        for column in zip(*boxes, strict=True):
            holders: defaultdict[int, int] = defaultdict(int)
            for at, values in enumerate(column):
                holders[values] |= 1 << at
            self._columns.append((holders, [v for v in holders if v.bit_count() > 1]))
        self._within: dict[Box, Box | None] = {}

    def overlapping(self, box: Box) -> list[int]:
        found = (1 << len(self.boxes)) - 1
        for (holders, wide), values in zip(self._columns, box, strict=False):
            tried = [values, *wide] if values.bit_count() == 1 else holders
            found &= reduce(or_, (holders.get(v, 0) for v in tried if v & values), 0)
        return list(ones(found))

    def within(self, box: Box) -> Box | None:
        """The least box round the boxes' overlaps with this one; None if there are none."""
        if box not in self._within:
            met = [self.boxes[at] for at in self.overlapping(box)]
            self._within[box] = tuple(map(and_, hull(met), box)) if met else None
        return self._within[box]


class CheckContext:
    def __init__(self, grammar: Grammar, document: Document, unsure: Iterable[str]) -> None:
        self.grammar, self.document = grammar, document
        self.unsure = {*document.incomplete, *unsure}  # relations that may match more than is seen
        self.bits = ValueBits(grammar)
        self.shapes = [self.shape(rule) for rule in grammar.rules]
        self.places = TextPlaces(grammar, document)
        self.has_start = any(document.of_kind("start"))

    def shape(self, rule: Rule) -> RuleShape:
        places: dict[str | Value, int] = {}
        sets: list[int] = []

        def slot(argument: Value | Variable) -> int:
            name = argument.name if isinstance(argument, Variable) else argument
            if isinstance(argument, Computed):  # each argument reads the value by its own type
                name = f"{len(sets)} {name}"
            if name not in places:
                places[name] = len(sets)
                sets.append(self.bits.of(argument))
            return places[name]

        left = tuple(map(slot, rule.left.arguments))
        bound, calls, printed = len(sets), list[RuleTerm](), dict[str, int]()
        optional: list[RuleTerm] = []

        def add(items: Iterable[Item], is_sure: bool) -> None:
            for item in items:
                if isinstance(item, Repeat):
                    add(item.right, is_sure and item.keyword == "list")
                elif not isinstance(item, Terminal):
                    call = RuleTerm(item, tuple(map(slot, item.arguments)))
                    (calls if is_sure else optional).append(call)
                elif is_sure:
                    printed.update(
                        {v.name: slot(v) for v in item.variables() if type(v) is Variable}
                    )

        add(rule.right, True)
        for at in printed.values():
            sets[at] &= ~self.bits.missing
        free = frozenset(at for name, at in places.items() if at >= bound and type(name) is str)
        return RuleShape(tuple(sets), left, tuple(calls), free, printed, tuple(optional))

    @cached_property
    def start(self) -> RuleShape:
        return self.shape(Rule(Nonterminal("Input"), self.grammar.start))

    @cached_property
    def lefts(self) -> Mapping[str, Boxes]:
        return {
            relation: Boxes([self.shapes[index].box for index in indexes])
            for relation, indexes in self.grammar.relations.items()
        }

    @cached_property
    def below(self) -> Mapping[str, list[str]]:
        """For each relation, the relations that its rules use."""
        relations = self.grammar.relations
        return {
            relation: [
                name
                for name in {c.term.relation: 0 for i in indexes for c in self.shapes[i].all_calls}
                if name in relations
            ]
            for relation, indexes in relations.items()
        }

    @cached_property
    def groups(self) -> list[list[str]]:
        """The strongly connected components of the relations, callees first."""
        return components(self.below, self.below.__getitem__)

    def is_recursive(self, group: Sequence[str]) -> bool:
        return len(group) > 1 or group[0] in self.below[group[0]]

    @cached_property
    def without_data(self) -> Grammar:
        """For trying a symbol, which comes with no record."""
        return without_data(self.grammar)

    def origin(self, index: int) -> Origin:
        return self.document.origins[index]

    def head(self, index: int) -> Span:
        """The left side of a rule."""
        return self.places.of_head(index)
