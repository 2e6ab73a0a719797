"""Syntax trees to nonterminals and terminals, checked against the types and relations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pcru_studio.engine.errors import InputError, Span
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import Placeholder, RuleSyntaxFormat
from pcru_studio.engine.grammar.terms import (
    UNTYPED,
    Item,
    Nonterminal,
    Terminal,
    Type,
    Variable,
    write_term,
)
from pcru_studio.engine.grammar.values import MISSING, Value
from . import literals
from .hints import closest, did_you_mean
from .literals import LiteralError
from .mistakes import Mistake
from .parser import Node, parse_line
from .repairs import Repairs
from .statements import MAX_LINE, Document, Line, relation_name
from .types import type_of

_MAX_HINTS = 50  # each one compares a name with all the others
_STAND_IN = Terminal(("?",))  # for a nonterminal that is used wrongly


@dataclass
class Scope:
    """The names that a line may use. Wrong parts are reported and replaced, so all are found."""

    types: Mapping[str, Type]
    arities: Mapping[str, int | None]  # None where a mistake elsewhere hides it
    document: Document
    _variables: dict[str, Variable | None] = field(default_factory=dict)
    _hints: dict[tuple[str, bool], str] = field(default_factory=dict)

    @cached_property
    def _repairs(self) -> Repairs:
        return Repairs(self.document)

    def error(self, span: Span, message: str, *better: str) -> None:
        self.document.error(span, message, *better)

    def variable(self, name: str) -> Variable | None:
        """The variable of a name, or None if it has no type. Equal variables are one object."""
        if name not in self._variables:
            found = type_of(name, self.types)
            self._variables[name] = _interned(Variable(name, found)) if found else None
        return self._variables[name]

    def items(self, line: Line, nodes: Iterable[Node]) -> tuple[Item, ...]:
        return tuple(self.item(line, node) for node in nodes)

    def item(self, line: Line, node: Node) -> Item:
        if node.kind == "nonterminal":
            return self.nonterminal(line, node) or _STAND_IN
        if node.kind == "terminal_relation":
            return self._terminal_relation(line, node)
        try:
            pieces = list(literals.pieces(node))
        except LiteralError as wrong:
            self.error(line.span(wrong.node), wrong.message, *wrong.better)
            pieces = [node.text]
        parts = (
            p if isinstance(p, str) else p.holding(self._variable(line, p.content)) for p in pieces
        )
        return Terminal(tuple(parts), quoted=node.kind == "STRING")

    def nonterminal(self, line: Line, node: Node) -> Nonterminal | None:
        name, *nodes = node.children
        relation = self.relation(line, name, len(nodes), node)
        arguments = tuple(self._argument(line, argument) for argument in nodes)
        return Nonterminal(relation, arguments) if relation else None

    def relation(
        self, line: Line, name: Node, given: int | None, call: Node | None = None
    ) -> str | None:
        """The relation that a name stands for, if it has rules with that many arguments."""
        relation = relation_name(name.text)
        arity = self.arities.get(relation)
        if relation not in self.arities:
            relation = self._closest(relation, is_type=False)
            close = relation and write_term(relation, ())
            word = "" if given or line.node.kind.endswith("relation") else f'"{name.text}"'
            hint = did_you_mean(close) or (word and f" For a word, write {word}.")
            message = f"{name.text} is undefined: it has no rule.{hint}"
            more = self._repairs.new_rule(line, name, call, given)
            self.document.error(line.span(name), message, close, word, more=more)
        elif arity is not None and given not in (None, arity):
            wanted = f"{arity or 'no'} argument{'' if arity == 1 else 's'}"
            message = f"{name.text} takes {wanted}, but has {given} here."
            fixes = self._repairs.fix_arity(line, call, arity) if call else ()
            self.document.error(line.span(name), message, more=fixes)
        elif arity is not None:
            return relation
        self.document.mentioned.add(relation)
        return None

    def value(self, line: Line, node: Node) -> Value:
        try:
            return literals.value(node)
        except LiteralError as wrong:
            self.error(line.span(wrong.node), wrong.message, *wrong.better)
            return MISSING

    def _terminal_relation(self, line: Line, node: Node) -> Terminal:
        opening, *nodes = node.children
        parts: list[str | Placeholder[Variable]] = []
        fixed = opening.text
        for index, argument in enumerate(self._argument(line, n) for n in nodes):
            fixed += ", " if index else ""
            if isinstance(argument, Variable):
                parts += fixed, Placeholder(argument, RuleSyntaxFormat())
                fixed = ""
            else:
                fixed += str(argument)
        return Terminal((*parts, fixed + ")"), is_relation=True)

    def _argument(self, line: Line, node: Node) -> Value | Variable:
        return self._variable(line, node) if node.kind == "VARIABLE" else self.value(line, node)

    def _variable(self, line: Line, node: Node) -> Variable:
        if found := self.variable(node.text):
            return found
        stem = node.text.split("_")[0].rstrip("0123456789")
        close = self._closest(stem, is_type=True)
        hint = did_you_mean(close) or f' Declare it, or write "{node.text}" for a string.'
        message = f"The variable {node.text} needs a type, and there is no type {stem}.{hint}"
        better = close and close + node.text.removeprefix(stem)
        more = self._repairs.new_type(line, node, stem)
        self.document.error(line.span(node), message, better, more=more)
        return Variable(node.text, UNTYPED)

    def _closest(self, name: str, *, is_type: bool) -> str:
        if (name, is_type) not in self._hints and len(self._hints) < _MAX_HINTS:
            self._hints[name, is_type] = closest(name, self.types if is_type else self.arities)
        return self._hints.get((name, is_type), "")


@lru_cache(maxsize=1 << 14)
def _interned(variable: Variable) -> Variable:
    return variable


class FormParser:
    """Reads sentential forms, such as `Gusts(30, n, s)`, against one grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._types = grammar.types
        self._arities = {relation: grammar.arity(relation) for relation in grammar.relations}

    def parse(self, text: str) -> tuple[Item, ...]:
        if len(text) > MAX_LINE:
            raise InputError(f"The input is over the limit of {MAX_LINE:,} characters.")
        node = parse_line(text, "form")
        if isinstance(node, Mistake):
            raise InputError(f"The input is wrong at column {node.start + 1}: {node.message}")
        scope = Scope(self._types, self._arities, Document())
        items = scope.items(Line("", 1, node), node.children)
        if found := scope.document.diagnostics:
            column, message = found[0].span.column, found[0].message
            raise InputError(f"The input is wrong at column {column}: {message}")
        return items
