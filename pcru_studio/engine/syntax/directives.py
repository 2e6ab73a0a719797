"""The `start`, `input` and `output` lines."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import regex

from pcru_studio.engine.errors import Edit, Fix, Span
from pcru_studio.engine.expressions.reading import FieldRead
from pcru_studio.engine.grammar.base_generator import MARKUPS, OUTPUT_OPTIONS, Grammar
from pcru_studio.engine.grammar.expression import ITEM
from pcru_studio.engine.grammar.input_line import (
    Difference,
    Each,
    Field,
    InputLine,
    InputPart,
    Template,
    Wording,
)
from pcru_studio.engine.grammar.terms import (
    UNTYPED,
    Computed,
    Item,
    Nonterminal,
    Terminal,
    Variable,
)
from pcru_studio.engine.grammar.values import MISSING, Value
from . import literals
from .hints import closest, did_you_mean
from .items import Scope
from .literals import LiteralError
from .nodes import Node
from .statements import Document, Line

Readers = Mapping[str, Collection[str] | None]
"""The fields of each reader, or None where the data names them."""

_OFFSETS = {"": 0, "previous": -1, "next": 1}
_MAX_DEPTH = 8
_FIELD = regex.compile(r"(?:previous\.|next\.)?(?:\w+|`[^`]+`)")


def read_start(document: Document, scope: Scope) -> tuple[Item, ...]:
    line = document.sole_line("start")
    return scope.items(line, line.node.children) if line else ()


def start_of(line: InputLine) -> tuple[Item, ...]:
    """The line's own symbols and words, with unbound arguments, if it has nothing else."""
    items: list[Item] = []
    for at, part in enumerate(line.items):
        if isinstance(part, Template):
            free = (Variable(f"_{at}_{n}", UNTYPED) for n in range(len(part.arguments)))
            items.append(Nonterminal(part.relation, tuple(free)))
        elif isinstance(part, Wording) and all(isinstance(each, str) for each in part.parts):
            items.append(Terminal(tuple(map(str, part.parts)), part.quoted))
        else:
            return ()
    return tuple(items)


def read_output(document: Document) -> frozenset[str]:
    options = set()
    for line in (line for statement in document.of_kind("output") for line in statement.lines):
        for node in line.node.children:
            options.add(node.text)
            if node.text not in OUTPUT_OPTIONS:
                message, close = _unknown("output option", node.text, OUTPUT_OPTIONS)
                document.error(line.span(node), message, close)
            elif node.text in MARKUPS and options.issuperset(MARKUPS):
                document.error(line.span(node), "A text is html or markdown, and not both.")
    return frozenset(options)


def read_input(document: Document, scope: Scope, readers: Readers) -> InputLine | None:
    if not (line := document.sole_line("input")):
        return None
    statement = next(each for each in document.of_kind("input") if each.lines)
    reader = line.node.children[0]
    if reader.text not in readers:
        document.error(line.span(reader), *_unknown("reader", reader.text, readers))
    parts = _Parts(scope, reader.text, readers.get(reader.text))
    return InputLine(reader.text, tuple(parts.read(*found) for found in statement.parts()))


def with_rule_fields(
    grammar: Grammar, reads: Sequence[FieldRead], document: Document, readers: Readers
) -> Grammar:
    """The grammar, with an `input` line that also knows the fields which the rules read."""
    known = readers.get(grammar.input.reader) if grammar.input else ()
    if known is not None and not any(each.broken for each in document.of_kind("input")):
        _check_fields(grammar, document, [read for read in reads if read.level <= 0], known)
    if grammar.input is None or not grammar.has_expressions:
        return grammar
    outer: dict[Field, None] = {}
    inner: dict[Field, None] = {}
    for read in reads:
        first = read.path[0]
        field = Field(".".join(name.name for name in read.path), read.offset, first.quoted)
        (inner if read.level > 0 else outer)[field] = None
    line = replace(grammar.input, rule_fields=tuple(outer), item_fields=tuple(inner))
    return replace(grammar, input=line)


def _check_fields(
    grammar: Grammar, document: Document, reads: Sequence[FieldRead], known: Collection[str]
) -> None:
    """Report the fields that cannot be there: with no reader, or with one that names its own."""
    unknown = {read.path[0].name for read in reads if read.key not in known}
    statements = document.of_kind("rule", "let", "say", "input")
    for line in (line for statement in statements for line in statement.lines if unknown):
        for node in line.node.walk():
            if node.kind != "FIELD" or node.text.strip("`") not in unknown:
                continue
            if grammar.input:
                fields = [*known, *grammar.lets]
                document.error(
                    line.span(node), *_unknown(f"{grammar.input.reader} field", node.text, fields)
                )
                continue
            written = f"input columns -> {grammar.start[0]}" if grammar.start else ""
            top = Span(next(iter(document.sources)), 1, 1, 1, 1)
            fixes = (
                [Fix(f"Add {written}", (Edit(top, f"{written}\n"),))]
                if written and "(" not in written
                else []
            )
            message = f"{node.text} is a field, and the grammar has no input line to read its data."
            advice = " Add one, such as: input columns -> Text. A variable starts with a capital."
            document.error(line.span(node), message + advice, more=fixes)
            return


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
            pieces = literals.pieces(node)
            parts = (
                p if isinstance(p, str) else p.holding(self._braced(line, p.content))
                for p in pieces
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

    def _braced(self, line: Line, node: Node) -> Field | Computed:
        if _FIELD.fullmatch(node.text):
            return self._field(line, node)
        return self.scope.computed(line, node, "text", "A placeholder", has_variables=False)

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

    def _argument(self, line: Line, node: Node) -> Field | Difference | Computed | Value:
        if node.kind == "COMPUTED":
            return self._braced(line, node.children[0].children[0])
        if node.kind == "difference":
            return Difference(*(self._field(line, side) for side in node.children))
        if node.text == MISSING.text:
            return MISSING
        return self._field(line, node) if node.kind == "FIELD" else self.scope.value(line, node)


def _unknown(what: str, name: str, known: Collection[str]) -> tuple[str, str]:
    """A message, and the closest known name."""
    close = closest(name, known)
    hint = did_you_mean(close) or f" There are: {', '.join(sorted(known))}."
    return f"There is no {what} {name}.{hint}", close
