"""Rules compiled for quick matching against symbols."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from operator import itemgetter

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import (
    DataText,
    Item,
    Nonterminal,
    Rule,
    Terminal,
    Variable,
    nonterminals,
)
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import MISSING, Value
from .words import Word

Values = tuple[Value, ...]
Symbol = tuple[str, Values]
"""A nonterminal whose arguments are all bound."""

FORM = -1  # the index of the rule that stands for an input
MAX_BINDINGS = 100_000

_MISSING = only([MISSING])
_MAX_REMEMBERED = 10_000


class CompiledRule:
    """A rule that reads its values from a pool: arguments, then constants, then free variables."""

    def __init__(self, index: int, rule: Rule) -> None:
        self.index = index
        self.rule = rule
        self.free = rule.free_variables()
        left = rule.left.arguments
        calls = list(nonterminals(rule.right))
        self.constants = tuple(a for c in calls for a in c.arguments if isinstance(a, Value))

        self._places: dict[str | Value, int] = {}
        self.equal: list[tuple[int, int]] = []
        for place, held in enumerate((*left, *self.constants, *self.free)):
            if isinstance(held, Variable):
                if (first := self._places.setdefault(held.name, place)) != place:
                    self.equal.append((first, place))
            elif place >= len(left):
                self._places.setdefault(held, place)
        self.children = [(call.relation, self._getter(call.arguments)) for call in calls]
        terminals = (item for item in rule.right if isinstance(item, Terminal))
        self.printed = {variable.name for item in terminals for variable in item.variables()}

    def values_of(self, variable: Variable) -> ValueSet:
        """The values that a variable may take. A printed one cannot be the missing value."""
        values = variable.type.values
        return values.without(_MISSING) if variable.name in self.printed else values

    def pools(self, arguments: Values) -> Iterator[Values]:
        """A pool for each binding of the free variables; none if a type is infinite."""
        sizes = [variable.type.values.size for variable in self.free]
        if None in sizes:
            return iter(())
        if prod(size or 0 for size in sizes) > MAX_BINDINGS:
            names = ", ".join(variable.name for variable in self.free)
            where = "the input" if self.index == FORM else self.rule.text
            raise LimitError(
                f"In {where}, the bindings of {names} are over the limit of {MAX_BINDINGS:,}."
            )
        choices = [list(filter(self.values_of(v).has, v.type.members())) for v in self.free]
        return (arguments + self.constants + binding for binding in product(*choices))

    def template(self, pool: Values) -> list[Word | None]:
        """The right side's words, with None for each nonterminal."""
        items = (
            fill(item, lambda v: pool[self._places[v.name]]) if isinstance(item, Terminal) else None
            for item in self.rule.right
        )
        return [item for item in items if item is None or any(item.parts)]

    def spelled(self, terminal: Terminal, pool: Values) -> str:
        places = self._places
        return "".join(
            [
                p if isinstance(p, str) else p.format.write(pool[places[p.content.name]])
                for p in terminal.parts
            ]
        )

    def _getter(self, arguments: Sequence[Value | Variable]) -> Callable[[Values], Values]:
        places = [self._places[a.name if isinstance(a, Variable) else a] for a in arguments]
        if len(places) > 1:
            return itemgetter(*places)
        return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def compile_form(items: tuple[Item, ...]) -> CompiledRule:
    return CompiledRule(FORM, Rule(Nonterminal("Input"), items))


def fill(terminal: Terminal, value: Callable[[Variable], Value]) -> Word:
    parts: list[str] = []
    for part in terminal.parts:
        is_value = isinstance(part, Placeholder | DataText)
        if len(parts) % 2 != is_value:
            parts.append("")
        parts.append(part if isinstance(part, str) else part.format.write(value(part.content)))
    return Word(tuple(parts), terminal.is_relation)


@dataclass
class _RuleTable:
    rules: list[CompiledRule]
    taken_by: defaultdict[int, dict[Value, int]]  # by position and value, a bit for each rule
    matches: dict[int, list[CompiledRule]]


class Matcher:
    """Finds the rules whose left sides match a symbol. A relation is compiled on first use."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._tables: dict[str, _RuleTable] = {}

    def patterns(self, relation: str) -> list[CompiledRule]:
        return (self._tables.get(relation) or self._compile(relation)).rules

    def match(self, relation: str, arguments: Sequence[Value | None]) -> list[CompiledRule]:
        """The rules that take some arguments (None is unbound). Repeated variables go unchecked."""
        table = self._tables.get(relation) or self._compile(relation)
        bits = -1
        for position, value in enumerate(arguments):
            if value is not None:
                taken_by = table.taken_by[position].get(value)
                bits &= self._taken_by(table, position, value) if taken_by is None else taken_by
        if bits not in table.matches:
            table.matches[bits] = [p for i, p in enumerate(table.rules) if bits >> i & 1]
        return table.matches[bits]

    def _compile(self, relation: str) -> _RuleTable:
        indexes = self.grammar.relations.get(relation, ())
        rules = [CompiledRule(index, self.grammar.rules[index]) for index in indexes]
        self._tables[relation] = _RuleTable(rules, defaultdict(dict), {})
        return self._tables[relation]

    def _taken_by(self, table: _RuleTable, position: int, value: Value) -> int:
        bits = sum(1 << i for i, p in enumerate(table.rules) if takes(p, position, value))
        if len(table.taken_by[position]) < _MAX_REMEMBERED:
            table.taken_by[position][value] = bits
        return bits


def takes(compiled: CompiledRule, position: int, value: Value) -> bool:
    """Whether a rule can use a value at one position of its left side."""
    wanted = compiled.rule.left.arguments[position]
    if isinstance(wanted, Value):
        return wanted.key == value.key
    if value.key == MISSING.key and wanted.name in compiled.printed:
        return False
    return wanted.type.values.has(value)
