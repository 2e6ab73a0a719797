"""The `start`, `input` and `output` lines."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from pcru_studio.engine.grammar.base_generator import OUTPUT_OPTIONS
from pcru_studio.engine.grammar.input_line import (
    ITEM,
    Difference,
    Each,
    Field,
    InputLine,
    InputPart,
    Template,
    Wording,
)
from pcru_studio.engine.grammar.terms import Item
from pcru_studio.engine.grammar.values import MISSING, Value
from . import literals
from .hints import closest, did_you_mean
from .items import Scope
from .literals import LiteralError
from .parser import Node
from .statements import Document, Line, Statement

Readers = Mapping[str, Collection[str] | None]
"""The fields of each reader, or None where the data names them."""

_OFFSETS = {"": 0, "previous": -1, "next": 1}
_MAX_DEPTH = 8


def read_start(document: Document, scope: Scope) -> tuple[Item, ...]:
    statement = _sole(document, "start")
    return scope.items(statement.lines[0], statement.lines[0].node.children) if statement else ()


def read_output(document: Document) -> frozenset[str]:
    options = set()
    for line in (line for statement in document.of_kind("output") for line in statement.lines):
        for node in line.node.children:
            options.add(node.text)
            if node.text not in OUTPUT_OPTIONS:
                message, close = _unknown("output option", node.text, OUTPUT_OPTIONS)
                document.error(line.span(node), message, close)
    return frozenset(options)


def read_input(document: Document, scope: Scope, readers: Readers) -> InputLine | None:
    statement = _sole(document, "input")
    if statement is None:
        return None
    line = statement.lines[0]
    reader = line.node.children[0]
    if reader.text not in readers:
        document.error(line.span(reader), *_unknown("reader", reader.text, readers))
    parts = _Parts(scope, reader.text, readers.get(reader.text))
    return InputLine(reader.text, tuple(parts.read(*found) for found in statement.parts()))


@dataclass(frozen=True)
class _Parts:
    """Reads the parts of the `input` line that stand inside `depth` times `each`."""

    scope: Scope
    reader: str
    fields: Collection[str] | None
    depth: int = 0

    def read(self, line: Line, node: Node) -> InputPart:
        try:
            if node.kind == "each":
                return self._each(line, node)
            if node.kind == "template":
                name, *arguments = node.children
                relation = self.scope.relation(line, name, len(arguments), node)
                sources = tuple(self._argument(line, argument) for argument in arguments)
                return Template(relation, sources) if relation else Wording(())
            pieces = literals.pieces(node, "field")
            parts = (
                p if isinstance(p, str) else p.holding(self._field(line, p.content)) for p in pieces
            )
            return Wording(tuple(parts), quoted=node.kind == "STRING")
        except LiteralError as wrong:
            self.scope.error(line.span(wrong.node), wrong.message, *wrong.better)
            return Wording(())

    def _each(self, line: Line, node: Node) -> Each:
        field, *rest = node.children
        if self.depth == _MAX_DEPTH:
            raise LiteralError(
                field, f"This each is over the limit of {_MAX_DEPTH} inside one another."
            )
        separator = None
        if rest[0].kind == "separator":
            written = rest.pop(0).children[0]
            if not (separator := literals.value(written).text):
                raise LiteralError(written, 'Say what stands between the items, as in split ";".')
        inner = replace(self, fields=self.fields and (*self.fields, ITEM), depth=self.depth + 1)
        return Each(self._field(line, field), separator, tuple(inner.read(line, n) for n in rest))

    def _field(self, line: Line, node: Node) -> Field:
        plain, _, quoted = node.text.removesuffix("`").partition("`")
        record, _, name = plain.rpartition(".")
        name = quoted or name
        if record not in _OFFSETS:
            self.scope.error(line.span(node), f"Write {name}, previous.{name} or next.{name}.")
        elif self.fields is not None and name.casefold() not in self.fields:
            message, close = _unknown(f"{self.reader} field", name, self.fields)
            self.scope.error(line.span(node), message, close and plain.removesuffix(name) + close)
        return Field(name, _OFFSETS.get(record, 0), bool(quoted))

    def _argument(self, line: Line, node: Node) -> Field | Difference | Value:
        if node.kind == "difference":
            return Difference(*(self._field(line, side) for side in node.children))
        if node.text == MISSING.text:
            return MISSING
        return self._field(line, node) if node.kind == "FIELD" else self.scope.value(line, node)


def _sole(document: Document, keyword: str) -> Statement | None:
    statements = [statement for statement in document.of_kind(keyword) if statement.lines]
    for line in (statement.lines[0] for statement in statements[1:]):
        document.error(line.span(line.node), f"A grammar has only one {keyword} line.")
    return statements[0] if statements else None


def _unknown(what: str, name: str, known: Collection[str]) -> tuple[str, str]:
    """A message, and the closest known name."""
    close = closest(name, known)
    hint = did_you_mean(close) or f" There are: {', '.join(sorted(known))}."
    return f"There is no {what} {name}.{hint}", close
