"""A whole grammar: the paper's base generator."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.grammar.terms import Item, Rule, Type, Variable, nonterminals
from pcru_studio.engine.grammar.value_set import NOTHING, ValueSet, only
from pcru_studio.engine.grammar.values import Value

OUTPUT_OPTIONS = ("upper_case", "sentence_case", "a_an")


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

    def __repr__(self) -> str:
        return f"<Grammar {next(iter(self.sources))}: {len(self.rules)} rules>"

    @cached_property
    def digest(self) -> str:
        """Changes whenever the name or the text of a file does."""
        return hashlib.sha256(json.dumps(list(self.sources.items())).encode()).hexdigest()

    @cached_property
    def relations(self) -> Mapping[str, tuple[int, ...]]:
        """The rules of each relation."""
        rules = defaultdict(list)
        for index, rule in enumerate(self.rules):
            rules[rule.left.relation].append(index)
        return {relation: tuple(indexes) for relation, indexes in rules.items()}

    def arity(self, relation: str) -> int:
        return len(self.rules[self.relations[relation][0]].left.arguments)

    def argument_type(self, relation: str, position: int) -> ValueSet:
        """Every value that some rule of a relation takes at a position."""
        relations, seen = [relation], {relation}
        patterns: list[Value | Variable] = []
        for name in relations:
            for rule in (self.rules[index] for index in self.relations.get(name, ())):
                if not rule.is_member:
                    patterns += rule.left.arguments[position : position + 1]
                elif (member := next(nonterminals(rule.right)).relation) not in seen:
                    seen.add(member)
                    relations.append(member)
        types = {p.type.values for p in patterns if isinstance(p, Variable)}
        types.add(only(p for p in patterns if isinstance(p, Value)))
        return reduce(ValueSet.union, types, NOTHING)

    @cached_property
    def named_values(self) -> tuple[Value, ...]:
        """Every value that a type or a rule spells out."""
        values = [v for t in self.types.values() for v in (*t.listed, *t.values.named())]
        for items in (self.start, *((rule.left, *rule.right) for rule in self.rules)):
            values += (a for n in nonterminals(items) for a in n.arguments if isinstance(a, Value))
        return tuple(dict.fromkeys(values))
