"""Checking arguments for constants outside their type, and for unbound variables."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import Literal

from pcru_studio.engine.errors import Diagnostic, Edit, Fix, Span
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import (
    BUILT_IN,
    UNTYPED,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    Type,
    Variable,
    nonterminals,
    plain_variables,
)
from pcru_studio.engine.grammar.values import MISSING, Value, constant, string
from pcru_studio.engine.graph import reachable
from .hints import closest, did_you_mean, rewrites
from .nodes import Node
from .statements import Document, Line, Origin

_MOST_NAMED = 6  # values in a message
_MOST_HINTS = 50  # each one compares a value with all the others

_Place = tuple[str, int]  # a relation, and the position of one of its arguments
_Pattern = Value | Type


def check_arguments(grammar: Grammar, document: Document) -> None:
    constants = _Constants(grammar, document)
    for line in [line for start in document.of_kind("start") for line in start.lines][:1]:
        constants.check_calls(line, line.node, grammar.start)
    generating = cache(lambda: _generating(grammar))
    left_sides = {}
    for rule, origin in zip(grammar.rules, document.origins, strict=True):
        if rule.is_member:
            continue
        if rule.left.arguments:
            head = origin.statement.lines[0]
            left_sides[head.file, head.number] = head, rule.left
        if not (rule.guard or "(" in origin.node.text or "{" in origin.node.text):
            continue  # it has no argument and no variable
        constants.check_calls(origin.line, origin.node, rule.right)
        for variable in rule.free_variables():
            if variable.type is not UNTYPED and rule.left.relation in generating():
                document.diagnostics += _unbound(variable, rule, origin)
    for head, left in left_sides.values():
        constants.check_left_side(head, left)


class _Constants:
    """Checks constants. An argument's type is undeclared: it is what the rules take there."""

    def __init__(self, grammar: Grammar, document: Document) -> None:
        self._grammar, self._document = grammar, document
        self._declared = [kind for name, kind in grammar.types.items() if name not in BUILT_IN]
        self._taken = cache(self._find_taken)
        self._fits = cache(self._may_pass)
        self._is_declared = cache(lambda value: any(t.values.has(value) for t in self._declared))
        self._given: defaultdict[_Place, dict[object, _Pattern]] = defaultdict(dict)
        self._parents: defaultdict[str, list[str]] = defaultdict(list)
        for rule in grammar.rules:
            if rule.is_member:
                self._parents[next(nonterminals(rule.right)).relation].append(rule.left.relation)
        templates = grammar.input.templates() if grammar.input else ()
        self._from_input = {template.relation for template in templates}

    def check_calls(self, line: Line, node: Node, items: Sequence[Item]) -> None:
        for item, written in zip(items, node.children, strict=False):
            if isinstance(item, Repeat):
                self.check_calls(line, written.children[-1], item.right)
            if not isinstance(item, Nonterminal):
                continue
            for position, argument in enumerate(item.arguments):
                place = (item.relation, position)
                if isinstance(argument, Variable):
                    self._given[place][argument.type.name] = argument.type
                    continue
                self._given[place][argument.key] = argument
                if self._fits(place, argument):
                    continue
                at = written.children[position + 1]
                stands_in = argument == MISSING and at.text != MISSING.text  # for a wrong one
                if not stands_in:
                    self._report("error", line.span(at), argument, place, self._taken(place))

    def check_left_side(self, line: Line, left: Nonterminal) -> None:
        """Warn of a constant that no rule passes. It is no error, as an input may pass it."""
        for position, argument in enumerate(left.arguments):
            if isinstance(argument, Variable) or argument == MISSING or self._is_declared(argument):
                continue
            callers = reachable([left.relation], self._parents.__getitem__)
            if self._from_input.union(self._document.mentioned).isdisjoint(callers):
                given = [p for name in callers for p in self._given[name, position].values()]
                typed = any(isinstance(pattern, Type) for pattern in given)
                if typed and not any(_holds(pattern, argument) for pattern in given):
                    at = line.node.children[0].children[position + 1]
                    place = (left.relation, position)
                    self._report("warning", line.span(at), argument, place, given)

    def _find_taken(self, place: _Place) -> list[_Pattern]:
        relation, position = place
        rules = self._grammar.rules_under(relation)
        if any(rule.left.relation in self._document.incomplete for rule in rules) or not rules:
            return [UNTYPED]
        arguments = (r.left.arguments[position:][:1] for r in rules if not r.is_member)
        return list(dict.fromkeys(_pattern(a) for found in arguments for a in found))

    def _may_pass(self, place: _Place, value: Value) -> bool:
        """Whether a value is of an argument's type. Another check finds those with no rule."""
        taken = self._taken(place)
        if value in taken or any(_holds(pattern, value) for pattern in taken):
            return True
        values = [pattern for pattern in taken if isinstance(pattern, Value)]
        common = [kind for kind in self._declared if values and all(map(kind.values.has, values))]
        untyped = not common and len(values) == len(taken)
        return untyped or any(kind.values.has(value) for kind in common)

    def _report(
        self,
        severity: Literal["error", "warning"],
        span: Span,
        value: Value,
        place: _Place,
        patterns: Sequence[_Pattern],
    ) -> None:
        names = list(dict.fromkeys(p.name if isinstance(p, Type) else str(p) for p in patterns))
        named = " | ".join([*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names)
        hinted = len(self._document.diagnostics) < _MOST_HINTS
        better = _replacements(value, patterns) if hinted else []
        verb = "takes" if severity == "error" else "is only ever given"
        message = (
            f"{value} is outside the type of argument {place[1] + 1} of {place[0]}, "
            f"which {verb} {named}.{did_you_mean(better[0]) if len(better) == 1 else ''}"
        )
        fixes = rewrites(span, *better)
        self._document.diagnostics.append(Diagnostic(severity, span, message, fixes))


def _pattern(argument: Value | Variable) -> _Pattern:
    return argument.type if isinstance(argument, Variable) else argument


def _holds(pattern: _Pattern, value: Value) -> bool:
    return pattern.values.has(value) if isinstance(pattern, Type) else pattern.key == value.key


def _replacements(value: Value, patterns: Sequence[_Pattern]) -> list[str]:
    """The same word with or without quotes, or else the closest value, or else all of a few."""
    other = constant(value.text) if value.is_string else string(value.text)
    listed = [v for p in patterns for v in (p.listed if isinstance(p, Type) else [p])]
    if other in listed:
        return [str(other)]
    written = list(dict.fromkeys(map(str, listed)))
    if close := isinstance(value.key, str) and closest(str(value), written):
        return [close]
    if isinstance(value.key, str) and any(_holds(p, other) for p in patterns if other.is_string):
        return [str(other)]
    return written if 1 < len(written) <= _MOST_NAMED else []


def _generating(grammar: Grammar) -> Container[str]:
    """The relations that an input can reach. Those that only `start` reaches are for parsing."""
    if grammar.input is None:
        return grammar.relations

    def calls(relation: str) -> Iterator[str]:
        return (n.relation for rule in grammar.rules_of(relation) for n in nonterminals(rule.right))

    return set(reachable((template.relation for template in grammar.input.templates()), calls))


def _unbound(variable: Variable, rule: Rule, origin: Origin) -> Iterator[Diagnostic]:
    """Warn of a free variable whose type is infinite, or that seems a typo for an unused one.

    Any other may be meant, for agreement.
    """
    on_right = list(plain_variables(rule.values_used()))
    on_left = dict.fromkeys(rule.left.variables())
    unused = [other for other in on_left if other.type == variable.type and other not in on_right]
    if variable.type.values.size is None:
        why = (
            f"and the type {variable.type.name} has no end of values. "
            "The rule can parse a text, but never generate one."
        )
    elif unused and on_right.count(variable) == 1:
        why = f"so it takes any value of the type {variable.type.name}."
    else:
        return
    fitting = (v for v in on_left if not v.type.values.intersection(variable.type.values).is_empty)
    better = [other.name for other in unused or fitting]
    head = origin.statement.lines[0]
    written = [*((head, clause) for clause in head.node.guard), (origin.line, origin.node)]
    nodes = ((line, node) for line, top in written for node in top.walk())
    spans = [line.span(n) for line, n in nodes if (n.kind, n.text) == ("VARIABLE", variable.name)]
    hint = did_you_mean(better[0]) if len(better) == 1 else ""
    message = f"The variable {variable.name} is unbound: it is not on the left side, {why}{hint}"
    fixes = tuple(
        Fix(f"Write {name}", tuple(Edit(span, name) for span in spans)) for name in better
    )
    yield Diagnostic("warning", spans[0], message, fixes)
