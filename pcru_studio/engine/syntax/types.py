"""Resolving `type` lines into the hierarchy of argument types."""

from collections.abc import Container, Iterator, Mapping
from functools import reduce
from graphlib import CycleError, TopologicalSorter

import regex

from pcru_studio.engine.grammar.terms import BUILT_IN, UNTYPED, Type
from pcru_studio.engine.grammar.value_set import ValueSet, between, only
from pcru_studio.engine.grammar.values import Number, Value
from . import literals
from .hints import closest, did_you_mean
from .literals import LiteralError
from .nodes import Node
from .statements import Document, Line, Statement

_SUFFIX = regex.compile(r"\d*(_\w*)?")


def type_name(variable: str, names: Container[str]) -> str:
    """A variable's type: the longest known name left without its trailing number or suffix."""
    for length in range(len(variable), 0, -1):
        if variable[:length] in names and _SUFFIX.fullmatch(variable, length):
            return variable[:length]
    return ""


def type_of(variable: str, types: Mapping[str, Type]) -> Type | None:
    return types.get(type_name(variable, types))


def resolve_types(document: Document) -> dict[str, Type]:
    """The built-in and declared types. A wrong one holds every value, to spare further errors."""
    declared: dict[str, Statement] = {}
    for statement in document.of_kind("type"):
        name = statement.declares
        if statement.lines and (name in BUILT_IN or name in declared):
            line = statement.lines[0]
            why = "is built in" if name in BUILT_IN else "is already declared"
            document.error(line.span(line.node.children[0]), f"The type {name} {why}.")
        elif name and name not in BUILT_IN:
            declared.setdefault(name, statement)

    types = BUILT_IN | {name: Type(name, UNTYPED.values) for name in declared}
    for name in _members_first(declared, document):
        if built := _build(declared[name], types, document):
            types[name] = built
    return types


def _members(statement: Statement) -> Iterator[tuple[Line, Node, bool]]:
    """Each member, and whether it stands after `except`."""
    excepted = False
    for line in statement.lines:
        for group in line.node.children:
            excepted = excepted or group.kind == "exceptions"
            yield from ((line, member, excepted) for member in group.children)


def _members_first(declared: Mapping[str, Statement], document: Document) -> list[str]:
    uses = {
        name: [m.text for _, m, _ in _members(statement) if m.kind == "TYPE"]
        for name, statement in declared.items()
    }
    while True:
        try:
            return [name for name in TopologicalSorter(uses).static_order() if name in uses]
        except CycleError as error:
            cycle = error.args[1][::-1]
            line = declared[cycle[0]].lines[0]
            message = f"The type {cycle[0]} is made from itself: {' = '.join(cycle)}."
            document.error(line.span(line.node.children[0]), message)
            for name in set(cycle):
                del uses[name]


def _build(statement: Statement, types: Mapping[str, Type], document: Document) -> Type | None:
    before = len(document.diagnostics)
    kept: list[Type | Value] = []
    excluded: list[Type | Value] = []
    for line, node, excepted in _members(statement):
        try:
            (excluded if excepted else kept).append(_member(node, types))
        except LiteralError as wrong:
            document.error(line.span(wrong.node), wrong.message, *wrong.better)
    if statement.broken or len(document.diagnostics) > before:
        return None
    values = _union(kept).without(_union(excluded))
    if values.is_empty:
        line = statement.lines[0]
        document.error(line.span(line.node), f"The type {statement.declares} has no values.")
        return None
    listed = [v for each in kept for v in (each.listed if isinstance(each, Type) else [each])]
    return Type(statement.declares, values, tuple(filter(values.has, dict.fromkeys(listed))))


def _union(members: list[Type | Value]) -> ValueSet:
    written = only(member for member in members if isinstance(member, Value))
    return reduce(ValueSet.union, (m.values for m in members if isinstance(m, Type)), written)


def _member(node: Node, types: Mapping[str, Type]) -> Type | Value:
    if node.kind == "TYPE":
        if node.text not in types:
            close, quoted = closest(node.text, types), f'"{node.text}"'
            hint = did_you_mean(close) or f" For a string, write {quoted}."
            raise LiteralError(node, f"There is no type {node.text}.{hint}", close, quoted)
        return types[node.text]
    if node.kind != "RANGE":
        return literals.value(node)
    ends = [end.strip() for end in node.text.split("..")]
    low, high = (_amount(node._replace(kind="NUMBER", text=end)) for end in ends)
    if low is not None and high is not None and low > high:
        reversed_range = f"{ends[1]}..{ends[0]}"
        raise LiteralError(node, f"This range is empty. Write {reversed_range}.", reversed_range)
    return Type("", between(low, high, fractions=any("." in end for end in ends)))


def _amount(node: Node) -> Number | None:
    key = literals.value(node).key if node.text else ""
    return None if isinstance(key, str) else key
