"""A whole grammar: the paper's base generator."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce

from pcru_studio.engine.errors import Span
from pcru_studio.engine.graph import reachable
from .expression import Expression, Let
from .input_line import InputLine
from .lexicon import LexiconTable
from .terms import INSTEAD, Item, Rule, Type, Variable, nonterminals
from .value_set import NOTHING, ValueSet, only
from .values import Value

MARKUPS = ("html", "markdown")
OUTPUT_OPTIONS = ("upper_case", "sentence_case", "a_an", *MARKUPS)


@dataclass(frozen=True, eq=False, repr=False)
class Grammar:
    """Rules in file order, with their types and directives. Rules are referred to by index."""

    rules: tuple[Rule, ...]
    spans: tuple[Span, ...]  # one for each rule
    types: Mapping[str, Type]
    start: tuple[Item, ...]
    input: InputLine | None
    output: frozenset[str]
    sources: Mapping[str, str]  # the text of each file by its relative name, the main file first
    language: str = "en"  # as Babel names a locale: `de`, `en_GB`
    lets: Mapping[str, Let] = field(default_factory=dict)  # by their names as fields are matched
    tables: Mapping[str, LexiconTable] = field(default_factory=dict)
    say: Mapping[str, Expression] = field(default_factory=dict)  # in order, keyed as `lets` is

    def __repr__(self) -> str:
        return f"<Grammar {next(iter(self.sources))}: {len(self.rules)} rules>"

    @cached_property
    def files(self) -> Mapping[str, str]:
        """The sources, and then the text of each table. The grammar loads again from these."""
        return {**self.sources, **{table.file: table.text for table in self.tables.values()}}

    @cached_property
    def digest(self) -> str:
        """A hash of the names and texts of the grammar's files."""
        return hashlib.sha256(json.dumps(list(self.files.items())).encode()).hexdigest()

    @cached_property
    def relations(self) -> Mapping[str, tuple[int, ...]]:
        """The indexes of each relation's rules."""
        rules = defaultdict(list)
        for index, rule in enumerate(self.rules):
            rules[rule.left.relation].append(index)
        return {relation: tuple(indexes) for relation, indexes in rules.items()}

    @cached_property
    def has_expressions(self) -> bool:
        """Whether anything beyond words and arguments decides its texts."""
        in_line = self.input and self.input.computed
        return bool(self.lets or self.say or in_line) or not all(r.is_plain for r in self.rules)

    @cached_property
    def originals(self) -> tuple[int, ...]:
        """For each rule, the one whose place it takes with `[instead]`, or else itself."""
        latest: dict[str, int] = {}
        found = []
        for index, rule in enumerate(self.rules):
            if INSTEAD not in rule.marks:
                latest[rule.left.relation] = index
            found.append(latest.get(rule.left.relation, index))
        return tuple(found)

    def arity(self, relation: str) -> int:
        return len(self.rules[self.relations[relation][0]].left.arguments)

    def rules_of(self, relation: str) -> list[Rule]:
        return [self.rules[index] for index in self.relations.get(relation, ())]

    def rules_under(self, relation: str) -> list[Rule]:
        """The rules of a relation and of its members, at any depth."""

        def members(name: str) -> list[str]:
            rules = self.rules_of(name)
            return [next(nonterminals(rule.right)).relation for rule in rules if rule.is_member]

        return [rule for name in reachable([relation], members) for rule in self.rules_of(name)]

    def argument_type(self, relation: str, position: int) -> ValueSet:
        """Every value that some rule of a relation takes at a position."""
        lefts = (rule.left for rule in self.rules_under(relation) if not rule.is_member)
        patterns = [a for left in lefts for a in left.arguments[position : position + 1]]
        types = {p.type.values for p in patterns if isinstance(p, Variable)}
        types.add(only(p for p in patterns if isinstance(p, Value)))
        return reduce(ValueSet.union, types, NOTHING)

    @cached_property
    def named_values(self) -> tuple[Value, ...]:
        """Every value that a type or a rule spells out."""
        values = [v for t in self.types.values() for v in (*t.listed, *t.values.named())]
        return tuple(dict.fromkeys([*values, *_values_in(self.start), *self.argument_values]))

    @cached_property
    def argument_values(self) -> tuple[Value, ...]:
        """Every value that a rule has as an argument."""
        items: list[Item] = []
        for rule in self.rules:
            items.append(rule.left)
            items += rule.right
        return tuple(dict.fromkeys(_values_in(items)))


def _values_in(items: Iterable[Item]) -> list[Value]:
    return [a for call in nonterminals(items) for a in call.arguments if isinstance(a, Value)]
