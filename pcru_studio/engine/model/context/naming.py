"""Showing a feature such as "argument 1 = 5" in the grammar's own names for its fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Difference, Field
from pcru_studio.engine.grammar.terms import Computed, Variable, nonterminals
from pcru_studio.engine.graph import reachable
from pcru_studio.engine.records.fields import field_key

_ARGUMENT = re.compile(r"argument (\d+)")
_STATEMENT = re.compile(r"(?s)(.+?)( [=≠<≥] .*| is (?:given|missing|whole|a fraction))")
_NAME = re.compile(r"((?:previous|next|item)\.)?(\w\S*)")
_THRESHOLD = re.compile(r"(.+ [<≥]) -?[\d.e+]+")
_LONGEST_VALUE = 40

_Place = tuple[str, int]  # a relation, and a position among its arguments


class Naming:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        fields = grammar.input.fields if grammar.input else ()
        self._spellings = {
            field_key(field.name): str(replace(field, offset=0)) for field in reversed(fields)
        }

    def shown(self, relation: str, feature: str) -> str:
        """A feature with its argument named, unless more than one field can fill it."""
        if found := _ARGUMENT.match(feature):
            fields = self._fields.get((relation, int(found[1]) - 1), set())
            if len(fields) == 1:
                feature = min(fields) + feature[found.end() :]
        if feature.startswith("it ") or not (said := _STATEMENT.fullmatch(feature)):
            return feature
        subject, rest = said.groups()
        if re.match(r" [=≠] (previous|next)\.", rest):
            rest = rest[:3] + self._spelled(rest[3:])
        elif len(rest) > _LONGEST_VALUE:
            rest = f"{rest[:_LONGEST_VALUE]}…"
        rest = " is a whole number" if rest == " is whole" else rest
        return " ".join(map(self._spelled, subject.split(" "))) + rest

    def _spelled(self, word: str) -> str:
        """A field as the grammar spells it. Features have the data's name, in lower case."""
        name = _NAME.fullmatch(word)
        is_part = word.count("(") != word.count(")")  # of a longer expression
        if not name or is_part or field_key(name[2]) not in self._spellings:
            return word
        return (name[1] or "") + self._spellings[field_key(name[2])]

    @cached_property
    def _fields(self) -> dict[_Place, set[str]]:
        grammar = self._grammar
        passed_to: defaultdict[_Place, set[_Place]] = defaultdict(set)
        filled: list[tuple[_Place, str]] = []
        for rule in grammar.rules:
            for call in nonterminals(rule.right):
                for at, argument in enumerate(call.arguments):
                    if isinstance(argument, Computed):
                        filled.append(((call.relation, at), str(argument.expression)))
                    elif isinstance(argument, Variable) and argument in rule.left.arguments:
                        source = rule.left.relation, rule.left.arguments.index(argument)
                        passed_to[source].add((call.relation, at))
        for template in grammar.input.templates() if grammar.input else ():
            for at, part in enumerate(template.arguments):
                if isinstance(part, Computed):
                    filled.append(((template.relation, at), str(part.expression)))
                elif isinstance(part, Field | Difference):
                    name = f"{part}" if isinstance(part, Field) else f"{part.first} - {part.second}"
                    filled.append(((template.relation, at), name.casefold()))
        fields: defaultdict[_Place, set[str]] = defaultdict(set)
        for source, name in filled:
            for place in reachable([source], passed_to.__getitem__):
                fields[place].add(name)
        return fields


def without_repeats(reasons: Iterable[str]) -> Iterator[str]:
    """Of "goals < 10" and "goals < 11", only the first."""
    seen = set()
    for reason in reasons:
        key = found[1] if (found := _THRESHOLD.fullmatch(reason)) else reason
        if key not in seen:
            seen.add(key)
            yield reason
