"""Where in a grammar's text its fields, constants and definitions are written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression, FieldName
from pcru_studio.engine.grammar.input_line import Field
from pcru_studio.engine.records.fields import field_key
from pcru_studio.engine.syntax.nodes import Node
from pcru_studio.engine.syntax.statements import Document, Line

_Written = tuple[Line, Node]


class TextPlaces:
    """Expressions keep no offsets, so each name is paired with the lexeme that has its turn."""

    def __init__(self, grammar: Grammar, document: Document) -> None:
        self._grammar, self._document = grammar, document

    def of_name(self, name: FieldName | Field) -> Span:
        if found := self._names.get(id(name)):
            return found
        written = _lexemes(self._parts("input"), "FIELD")
        same = (line.span(node) for line, node in written if node.text == str(name))
        return next(same, self.input_line)

    def of_string(self, text: str, near: Span) -> Span | None:
        """A string on the line of a span, or the first after the span if there are several."""
        lines = (line for statement in self._document.statements for line in statement.lines)
        parts = [(x, x.node) for x in lines if (x.file, x.number) == (near.file, near.line)]
        spans = [line.span(n) for line, n in _lexemes(parts, "STRING") if n.text == text]
        return min(spans, key=lambda span: (span < near, span), default=None)

    def of_say(self, key: str) -> Span:
        line, node = dict(zip(self._grammar.say, self._parts("say"), strict=True))[key]
        return line.span(node)

    def of_head(self, index: int) -> Span:
        """A rule's left side."""
        line = self._document.origins[index].statement.lines[0]
        return line.span(line.node.children[0])

    def of_clause(self, index: int, keyword: str) -> Span:
        """A rule's `when`, `says` or `otherwise`."""
        line = self._document.origins[index].statement.lines[0]
        return line.span(next(node for node in line.node.guard if node.kind == keyword))

    @property
    def input_line(self) -> Span:
        line = self._document.lines_of("input")[0]
        return line.span(line.node)

    def _parts(self, keyword: str) -> list[_Written]:
        lines = (line for each in self._document.of_kind(keyword) for line in each.lines)
        return [(line, node) for line in lines for node in line.node.children]

    @cached_property
    def _names(self) -> dict[int, Span]:
        found = {}
        for expressions, parts in self._stretches():
            turns = defaultdict(list)
            for line, node in reversed(list(_lexemes(parts, "FIELD"))):
                turns[node.text].append(line.span(node))
            for name in (name for each in expressions for name in written_names(each)):
                if spans := turns[str(name)]:
                    found[id(name)] = spans.pop()
        return found

    def _stretches(self) -> Iterator[tuple[Iterable[Expression], list[_Written]]]:
        grammar = self._grammar
        yield grammar.say.values(), self._parts("say")
        for line in self._document.lines_of("let"):
            name, node = line.node.children
            yield [grammar.lets[field_key(name.text)].expression], [(line, node)]
        if grammar.input:
            braces = list(_lexemes(self._parts("input"), "placeholder"))
            yield (each.expression for each, _ in grammar.input.computed), braces
        for rule, origin in zip(grammar.rules, self._document.origins, strict=True):
            if rule.is_plain:
                continue
            head = origin.statement.lines[0]
            clauses = sorted(head.node.guard, key=lambda clause: clause.kind)  # says, then when
            parts = [*((head, clause) for clause in clauses), (origin.line, origin.node)]
            yield (each.expression for each in rule.computed), parts


def written_names(expression: Expression) -> Iterator[FieldName]:
    """The names of fields, columns and tables, in the order of the text."""
    if isinstance(expression, FieldName):
        yield expression
    elif isinstance(expression, ex.Lookup):
        yield FieldName(expression.table)
    for part in expression.operands:
        yield from written_names(part)
    if isinstance(expression, ex.Member):
        yield expression.field


def _lexemes(parts: Iterable[_Written], kind: str) -> Iterator[_Written]:
    return ((line, node) for line, part in parts for node in part.walk() if node.kind == kind)
