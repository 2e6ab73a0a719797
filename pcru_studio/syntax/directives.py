"""The `start`, `input` and `output` lines."""

from collections.abc import Collection, Mapping

from pcru_studio.grammar.base_generator import OUTPUT_OPTIONS
from pcru_studio.grammar.input_line import Difference, Field, InputLine, Template
from pcru_studio.grammar.terms import Item, Terminal
from pcru_studio.grammar.values import MISSING, Value
from pcru_studio.syntax.items import Scope
from pcru_studio.syntax.mistakes import did_you_mean
from pcru_studio.syntax.parser import Node
from pcru_studio.syntax.statements import Document, Line, Statement

Readers = Mapping[str, Collection[str] | None]
"""The fields of each reader, or None where the data names them."""

_OFFSETS = {"": 0, "previous": -1, "next": 1}


def read_start(document: Document, scope: Scope) -> tuple[Item, ...]:
    statement = _sole(document, "start")
    return scope.items(statement.lines[0], statement.lines[0].node.children) if statement else ()


def read_output(document: Document) -> frozenset[str]:
    options = set()
    for line in (line for statement in document.of_kind("output") for line in statement.lines):
        for node in line.node.children:
            options.add(node.text)
            if node.text not in OUTPUT_OPTIONS:
                message = _unknown("output option", node.text, OUTPUT_OPTIONS)
                document.error(line.span(node), message)
    return frozenset(options)


def read_input(document: Document, scope: Scope, readers: Readers) -> InputLine | None:
    statement = _sole(document, "input")
    if statement is None:
        return None
    line = statement.lines[0]
    reader = line.node.children[0]
    if reader.text not in readers:
        document.error(line.span(reader), _unknown("reader", reader.text, readers))
    fields = readers.get(reader.text)

    def field(line: Line, node: Node) -> Field:
        record, _, name = node.text.rpartition(".")
        if record not in _OFFSETS:
            document.error(line.span(node), f"Write {name}, previous.{name} or next.{name}.")
        elif fields is not None and name.casefold() not in fields:
            document.error(line.span(node), _unknown(f"{reader.text} field", name, fields))
        return Field(name, _OFFSETS.get(record, 0))

    def argument(line: Line, node: Node) -> Field | Difference | Value:
        if node.kind == "difference":
            return Difference(*(field(line, side) for side in node.children))
        if node.text == MISSING.text:
            return MISSING
        return field(line, node) if node.kind == "FIELD" else scope.value(line, node)

    items: list[Template | Terminal] = []
    for line, node in statement.parts():
        if node.kind == "template":
            name, *arguments = node.children
            relation = scope.relation(line, name, len(arguments))
            items.append(Template(relation, tuple(argument(line, a) for a in arguments)))
        elif isinstance(item := scope.item(line, node), Terminal):
            items.append(item)
    return InputLine(reader.text, tuple(items))


def _sole(document: Document, keyword: str) -> Statement | None:
    statements = [statement for statement in document.of_kind(keyword) if statement.lines]
    for line in (statement.lines[0] for statement in statements[1:]):
        document.error(line.span(line.node), f"A grammar has only one {keyword} line.")
    return statements[0] if statements else None


def _unknown(what: str, name: str, known: Collection[str]) -> str:
    hint = did_you_mean(name, known) or f" There are: {', '.join(sorted(known))}."
    return f"There is no {what} {name}.{hint}"
