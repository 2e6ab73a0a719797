"""Showing a feature such as "argument 1 = 5" by the field that fills the argument."""

import re
from collections import defaultdict
from functools import cached_property

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Difference, Field
from pcru_studio.engine.grammar.terms import Variable, nonterminals
from pcru_studio.engine.graph import reachable

_ARGUMENT = re.compile(r"argument (\d+)")

_Place = tuple[str, int]  # a relation, and a position among its arguments


class Naming:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        fields = grammar.input.fields if grammar.input else ()
        self._spellings = {field.name.casefold(): field.name for field in fields}

    def shown(self, relation: str, feature: str) -> str:
        """A feature with its argument named, unless more than one field can fill it."""
        if found := _ARGUMENT.match(feature):
            fields = self._fields.get((relation, int(found[1]) - 1), set())
            if len(fields) == 1:
                feature = min(fields) + feature[found.end() :]
        # Features hold fields' names in lower case. A value, after "=", is left alone.
        names, equals, value = feature.partition(" = ")
        return re.sub(r"\w+", lambda w: self._spellings.get(w[0], w[0]), names) + equals + value

    @cached_property
    def _fields(self) -> dict[_Place, set[str]]:
        grammar = self._grammar
        passed_to: defaultdict[_Place, set[_Place]] = defaultdict(set)
        for rule in grammar.rules:
            for call in nonterminals(rule.right):
                for at, argument in enumerate(call.arguments):
                    if isinstance(argument, Variable) and argument in rule.left.arguments:
                        source = rule.left.relation, rule.left.arguments.index(argument)
                        passed_to[source].add((call.relation, at))
        fields: defaultdict[_Place, set[str]] = defaultdict(set)
        for template in grammar.input.templates() if grammar.input else ():
            for at, part in enumerate(template.arguments):
                if isinstance(part, Field | Difference):
                    name = f"{part}" if isinstance(part, Field) else f"{part.first} - {part.second}"
                    for place in reachable([(template.relation, at)], passed_to.__getitem__):
                        fields[place].add(name.casefold())
        return fields
