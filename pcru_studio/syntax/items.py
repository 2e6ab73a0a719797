"""Syntax trees to nonterminals and terminals, checked against the types and relations."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from pcru_studio.errors import InputError, Span
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.grammar.terms import UNTYPED, Item, Nonterminal, Terminal, Type, Variable
from pcru_studio.grammar.values import MISSING, Value
from pcru_studio.syntax import literals
from pcru_studio.syntax.literals import Wrong
from pcru_studio.syntax.mistakes import Mistake, did_you_mean
from pcru_studio.syntax.parser import Node, parse_line
from pcru_studio.syntax.statements import MAX_LINE, Line, relation_name
from pcru_studio.syntax.types import type_of

_MAX_HINTS = 50  # each one compares a name with all the others


@dataclass
class Scope:
    """The names that a line may use. Wrong parts are reported and replaced, so all are found."""

    types: Mapping[str, Type]
    arities: Mapping[str, int | None]  # None where a mistake elsewhere hides it
    error: Callable[[Span, str], None]
    hints: int = 0

    def items(self, line: Line, nodes: Iterable[Node]) -> tuple[Item, ...]:
        return tuple(self.item(line, node) for node in nodes)

    def item(self, line: Line, node: Node) -> Item:
        if node.kind == "nonterminal":
            return self.nonterminal(line, node)
        if node.kind == "terminal_relation":
            return self._terminal_relation(line, node)
        try:
            pieces = list(literals.pieces(node))
        except Wrong as wrong:
            self.error(line.span(wrong.node), wrong.message)
            pieces = [node.text]
        parts = (p if isinstance(p, str) else self._variable(line, p) for p in pieces)
        return Terminal(tuple(parts), quoted=node.kind == "STRING")

    def nonterminal(self, line: Line, node: Node) -> Nonterminal:
        name, *arguments = node.children
        relation = self.relation(line, name, len(arguments))
        return Nonterminal(relation, tuple(self._argument(line, a) for a in arguments))

    def relation(self, line: Line, name: Node, given: int | None) -> str:
        relation = relation_name(name.text)
        if relation not in self.arities:
            hint = self._hint(relation, self.arities)
            hint = hint or ("" if given else f' For a word, write "{name.text}".')
            self.error(line.span(name), f"{name.text} is undefined: it has no rule.{hint}")
        elif (arity := self.arities[relation]) is not None and given not in (None, arity):
            wanted = f"{arity or 'no'} argument{'' if arity == 1 else 's'}"
            self.error(line.span(name), f"{name.text} takes {wanted}, but has {given} here.")
        return relation

    def value(self, line: Line, node: Node) -> Value:
        try:
            return literals.value(node)
        except Wrong as wrong:
            self.error(line.span(wrong.node), wrong.message)
            return MISSING

    def _terminal_relation(self, line: Line, node: Node) -> Terminal:
        opening, *nodes = node.children
        parts: list[str | Variable] = []
        fixed = opening.text
        for index, argument in enumerate(self._argument(line, n) for n in nodes):
            fixed += ", " if index else ""
            if isinstance(argument, Variable):
                parts += fixed, argument
                fixed = ""
            else:
                fixed += str(argument)
        return Terminal((*parts, fixed + ")"), is_relation=True)

    def _argument(self, line: Line, node: Node) -> Value | Variable:
        return self._variable(line, node) if node.kind == "VARIABLE" else self.value(line, node)

    def _variable(self, line: Line, node: Node) -> Variable:
        if node.text not in self._variables:
            found = type_of(node.text, self.types)
            if found is None:
                stem = node.text.split("_")[0].rstrip("0123456789")
                hint = self._hint(stem, self.types)
                hint = hint or f' Declare it, or write "{node.text}" for a string.'
                message = f"The variable {node.text} needs a type, and there is no type {stem}."
                self.error(line.span(node), message + hint)
                return Variable(node.text, UNTYPED)
            self._variables[node.text] = Variable(node.text, found)
        return self._variables[node.text]

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        return {}

    def _hint(self, name: str, known: Iterable[str]) -> str:
        self.hints += 1
        return did_you_mean(name, known) if self.hints <= _MAX_HINTS else ""


class FormParser:
    """Reads sentential forms, such as `Gusts(30, n, s)`, against one grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._types = grammar.types
        self._arities = {relation: grammar.arity(relation) for relation in grammar.relations}

    def parse(self, text: str) -> tuple[Item, ...]:
        def refuse(span: Span, message: str) -> None:
            raise InputError(f"The input is wrong at column {span.column}: {message}")

        if len(text) > MAX_LINE:
            raise InputError(f"The input is over the limit of {MAX_LINE:,} characters.")
        node = parse_line(text, "form")
        if isinstance(node, Mistake):
            raise InputError(f"The input is wrong at column {node.start + 1}: {node.message}")
        return Scope(self._types, self._arities, refuse).items(Line("", 1, node), node.children)
