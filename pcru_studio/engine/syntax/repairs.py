"""Quick fixes that do more than put another name in the place of a wrong one."""

from collections.abc import Iterator
from functools import cached_property

from pcru_studio.engine.errors import Edit, Fix, Span
from .nodes import Node
from .statements import Document, Line, Statement, relation_name

STUB = '"…"'
"""The right side of a rule that a quick fix adds. A check warns of it until it is written."""


class Repairs:
    """Makes quick fixes. Those that add a line need a statement, so a lone form gets none."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def new_rule(
        self, line: Line, name: Node, call: Node | None, arity: int | None
    ) -> Iterator[Fix]:
        """Add a rule under the statement. Arguments from fields or members are typed Text."""
        arguments = [f"Text{number}" for number in range(1, (arity or 0) + 1)]
        if call and call.kind == "nonterminal":
            given = zip(call.children[1:], arguments, strict=True)
            arguments = [typed if a.kind == "COMPUTED" else a.text for a, typed in given]
        if statement := self._statements.get((line.file, line.number)):
            last = statement.lines[-1].number
            end = len(self._lines[line.file][last - 1]) + 1
            rule = f"\n{_call(name.text, arguments)} -> {STUB}"
            edit = Edit(Span(line.file, last, end, last, end), rule)
            yield Fix(f"Add a rule for {name.text}", (edit,))

    def new_type(self, line: Line, variable: Node, name: str, in_expression: bool) -> Iterator[Fix]:
        """Declare the type as Text above the statement or, outside braces, quote the name."""
        if statement := self._statements.get((line.file, line.number)):
            if not in_expression:
                quoted = f'"{variable.text}"'
                yield Fix(f"Write {quoted}", (Edit(line.span(variable), quoted),))
            first = statement.lines[0].number
            edit = Edit(Span(line.file, first, 1, first, 1), f"type {name} = Text\n")
            yield Fix(f"Declare the type {name}", (edit,))

    def fix_arity(self, line: Line, call: Node, arity: int) -> Iterator[Fix]:
        """Drop the last arguments, or take the missing ones from the relation's first rule."""
        name, *given = (child.text for child in call.children)
        arguments = given[:arity]
        if len(given) < arity:
            left = call.kind == "nonterminal" and self._left_sides.get((relation_name(name), arity))
            arguments += (left or ["n"] * arity)[len(given) :]
        written = _call(name, arguments)
        yield Fix(f"Write {written}", (Edit(line.span(call), written),))

    @cached_property
    def _statements(self) -> dict[tuple[str, int], Statement]:
        return {(n.file, n.number): s for s in self._document.statements for n in s.lines}

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self._document.sources.items()}

    @cached_property
    def _left_sides(self) -> dict[tuple[str, int], list[str]]:
        sides: dict[tuple[str, int], list[str]] = {}
        for statement in self._document.of_kind("rule"):
            for line in statement.lines[:1]:
                arguments = [node.text for node in line.node.children[0].children[1:]]
                sides.setdefault((statement.declares, len(arguments)), arguments)
        return sides


def _call(name: str, arguments: list[str]) -> str:
    return f"{name}({', '.join(arguments)})" if arguments else name
