"""Syntax trees to nonterminals and terminals, checked against the types and relations."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial

from pcru_studio.engine.errors import InputError, Span
from pcru_studio.engine.expressions.registry import ValueKind
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import Placeholder, RuleSyntaxFormat
from pcru_studio.engine.grammar.terms import (
    UNTYPED,
    Computed,
    Item,
    Nonterminal,
    Repeat,
    RuleGuard,
    Terminal,
    Type,
    Variable,
    write_term,
)
from pcru_studio.engine.grammar.values import MISSING, Value
from . import literals
from .expression_builder import Definitions, ExpressionBuilder, refuse_as_is
from .hints import closest, did_you_mean
from .literals import LiteralError
from .nodes import Mistake, Node
from .parser import parse_line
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
    definitions: Definitions | None = None  # None in an input, which has no expressions
    stand_ins: int = 0  # a relation whose arguments an error hides gives one, and no error
    _variables: dict[str, Variable | None] = field(default_factory=dict)
    # What a text was read as, if it has no error. Each use still gets objects of its own, since
    # checks and corrections tell items and fields apart by identity.
    _calls: dict[str, tuple[str, tuple[Value | Variable, ...]]] = field(default_factory=dict)
    _arguments: dict[str, Value | Variable] = field(default_factory=dict)
    _computed: dict[tuple[str, ValueKind], Computed] = field(default_factory=dict)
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

    def means_the_same(self, items: Iterable[Item]) -> bool:
        """Whether the names in plain items, read for another grammar, mean that in this one."""
        for item in items:
            if isinstance(item, Nonterminal):
                if self.arities.get(item.relation) != len(item.arguments):
                    return False
                if not item.arguments:
                    continue
            for variable in item.variables():
                if self.variable(variable.name) is not variable:
                    return False
        return True

    def items(self, line: Line, nodes: Iterable[Node]) -> tuple[Item, ...]:
        items: list[Item] = []
        for node in nodes:
            kind = node.kind
            if kind == "nonterminal":
                items.append(self.nonterminal(line, node) or self._stand_in())
            elif kind == "terminal_relation":
                items.append(self._terminal_relation(line, node))
            elif kind == "repeat":
                items.append(self._repeat(line, node))
            else:
                items.append(self._terminal(line, node))
        return tuple(items)

    def _stand_in(self) -> Terminal:
        self.stand_ins += 1
        return _STAND_IN

    def _terminal(self, line: Line, node: Node) -> Terminal:
        quoted = node.kind == "STRING"
        if "{" not in node.text and "\\" not in node.text:
            text = node.text[1:-1] if quoted else node.text
            return Terminal((text,) if text else (), quoted)
        try:
            pieces = list(literals.pieces(node))
        except LiteralError as wrong:
            self.error(line.span(wrong.node), wrong.message, *wrong.better)
            pieces = [node.text]
        parts = [
            p if isinstance(p, str) else p.holding(self._printed(line, p.content)) for p in pieces
        ]
        return Terminal(tuple(parts), quoted)

    def guard(self, line: Line) -> RuleGuard | None:
        if not (clauses := {clause.kind: clause.children for clause in line.node.guard}):
            return None
        says = tuple(self._said(line, node) for node in clauses.get("says", ()))
        when = [self.computed(line, n, "truth", "A condition") for n in clauses.get("when", ())]
        return RuleGuard(says, next(iter(when), None), "otherwise" in clauses)

    def computed(
        self, line: Line, node: Node, kind: ValueKind, use: str, *, has_variables: bool = True
    ) -> Computed:
        """An expression that `use` needs to be of a kind."""
        if has_variables and self.definitions and (known := self._computed.get((node.text, kind))):
            return Computed(known.name, UNTYPED, ex.copied(known.expression), known.reads)
        variable = partial(self._variable, line, in_expression=True) if has_variables else None
        before = len(self.document.diagnostics)
        try:
            if self.definitions is None:
                raise LiteralError(node, "An expression can stand only in a rule.")
            builder = ExpressionBuilder(self.definitions, variable)
            found = Computed.of(builder.of_kind(node, kind, use).expression, builder.variables)
        except LiteralError as wrong:
            self.error(line.span(wrong.node), wrong.message, *wrong.better)
            return Computed.of(ex.Constant(True))
        if has_variables and len(self.document.diagnostics) == before:
            self._computed[node.text, kind] = found
        return found

    def _said(self, line: Line, node: Node) -> Computed:
        subject = node.children[0] if node.kind == "relating" else node
        if subject.kind not in ("FIELD", "member"):
            message = 'After says stand fields, alone or compared, as in: says mac = "no", year'
            self.error(line.span(subject), message + ". Any other condition follows when.")
        return self.computed(line, node, "any", "says")

    def _printed(self, line: Line, node: Node) -> Variable:
        if node.kind == "VARIABLE":
            return self._variable(line, node, in_expression=True)
        return self.computed(line, node, "text", "A placeholder")

    def _repeat(self, line: Line, node: Node) -> Repeat:
        keyword, *heading, body = node.children
        right = self.items(line, body.children)
        if self.definitions is None:
            self.error(line.span(keyword), f"{keyword.text} can stand only in a rule.")
        if not heading:
            if not any(self.document.of_kind("say")):
                message = "rest says the fields of the say line, and there is none."
                self.error(line.span(keyword), message + " Add one, such as: say genre, year")
            return Repeat("rest", None, right)
        source = self.computed(line, heading[0], "list", keyword.text)
        conjunction = heading[1].text if heading[1:] else '"and"'
        if conjunction not in ('"and"', '"or"'):
            message = 'A list is joined with "and" or "or", in every language.'
            self.error(line.span(heading[1]), message, '"and"', '"or"')
        return Repeat(
            "list" if keyword.text == "list" else "each", source, right, conjunction[1:-1]
        )

    def nonterminal(self, line: Line, node: Node) -> Nonterminal | None:
        if known := self._calls.get(node.text):
            return Nonterminal(*known)
        before = len(self.document.diagnostics)
        name, *nodes = node.children
        relation = self.relation(line, name, len(nodes), node)
        arguments = tuple([self._argument(line, argument) for argument in nodes])
        if not relation:
            return None
        if len(self.document.diagnostics) == before and "{" not in node.text:
            self._calls[node.text] = relation, arguments
        return Nonterminal(relation, arguments)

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
            return sys.intern(relation)  # the parser looks these up all the time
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
        if known := self._arguments.get(node.text):
            return known
        if node.kind == "COMPUTED":
            found = self._printed(line, inner := node.children[0].children[0])
            try:
                if isinstance(found, Computed):
                    refuse_as_is(found.expression, inner)
            except LiteralError as wrong:
                self.error(line.span(inner), wrong.message)
            return found
        before = len(self.document.diagnostics)
        read = self._variable(line, node) if node.kind == "VARIABLE" else self.value(line, node)
        if len(self.document.diagnostics) == before:
            self._arguments[node.text] = read
        return read

    def _variable(self, line: Line, node: Node, *, in_expression: bool = False) -> Variable:
        if found := self.variable(node.text):
            return found
        stem = node.text.split("_")[0].rstrip("0123456789")
        close = self._closest(stem, is_type=True)
        field = node.text[0].lower() + node.text[1:] if in_expression and self.definitions else ""
        other = f"{field} for a field" if field else f'"{node.text}" for a string'
        hint = did_you_mean(close) or f" Declare it, or write {other}."
        message = f"The variable {node.text} needs a type, and there is no type {stem}.{hint}"
        better = close and close + node.text.removeprefix(stem)
        more = self._repairs.new_type(line, node, stem, in_expression)
        self.document.error(line.span(node), message, better, field, more=more)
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
