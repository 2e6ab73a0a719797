"""The names in a grammar's files, and where each is written.

The index reads lexemes, not syntax trees, so a line that is half typed still counts, and it scans
only the lines that hold the name in question, so a large grammar costs little.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import regex

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar.terms import BUILT_IN
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.names import CAPITALISED, RELATION
from pcru_studio.engine.syntax.statements import included_name, relation_name
from pcru_studio.engine.syntax.types import type_name
from .field_paths import FieldPaths, is_table_row
from .grammar_lines import LONGEST_LINE, GrammarLines
from .line_parts import LinePart, line_parts, name_key

NameKind = Literal[
    "relation", "type", "variable", "constant", "file",
    "field", "let", "table", "column", "function",
]  # fmt: skip

_RELATIONS = regex.compile(rf"\n[^\S\n]*(?:relation[^\S\n]+)?({RELATION})")
_TYPES = regex.compile(rf"\n[^\S\n]*type[^\S\n]+({CAPITALISED})")
_KINDS: dict[str, NameKind] = {
    "nonterminal": "relation",
    "type": "type",
    "variable": "variable",
    "constant": "constant",
    "field": "field",
    "function": "function",
}
_ANY_CASE = ("field", "let", "column")
_HAS_EXPRESSION = regex.compile(r"\{|\b(?:when|says|let|say|input)\b")


class Name(NamedTuple):
    """One place where a name is written."""

    kind: NameKind
    name: str
    span: Span
    defines: bool  # it is on the left of its statement or, for a constant, listed in a type

    @property
    def key(self) -> str:
        """What is the same wherever it is written."""
        return name_key(self.name) if self.kind in _ANY_CASE else self.name


class NameIndex(GrammarLines):
    @cached_property
    def paths(self) -> FieldPaths:
        return FieldPaths(self)

    @cached_property
    def relations(self) -> list[str]:
        """The declared relations as they are written, in file order."""
        return self._declared(_RELATIONS)

    @cached_property
    def types(self) -> list[str]:
        return list(dict.fromkeys([*self._declared(_TYPES), *BUILT_IN]))

    def type_of(self, variable: str) -> str:
        return type_name(variable, self.types)

    def names(self, file: str, number: int, kind: str = "") -> Iterator[Name]:
        """The names on a line. Knowing the `kind` of its statement saves looking for it."""
        line = self.line(file, number)
        for part, what, defines in _names(line, kind or self.kind(file, number)):
            name = relation_name(part.text)
            if what == "file":
                name = included_name(file, name)
            elif what == "field":
                what = self._meaning(file, number, part)
            span = Span(file, number, part.start + 1, number, part.end + 1)
            yield Name(what, name, span, defines)

    def name_at(self, file: str, number: int, column: int) -> Name | None:
        """The name that a cursor is in or touches."""
        if len(self.line(file, number)) > LONGEST_LINE:
            return None
        names = self.names(file, number)
        touched = [name for name in names if name.span.column <= column <= name.span.end_column]
        return touched[-1] if touched else None

    def variables(self, file: str, number: int) -> list[Name]:
        """Each place where a variable stands in the statement that a line belongs to."""
        kind = self.kind(file, number)
        names = (name for n in self.statement(file, number) for name in self.names(file, n, kind))
        return [name for name in names if name.kind == "variable"]

    def other_variables(self, file: str, number: int, column: int) -> list[str]:
        """The statement's variables, apart from the one that is being typed."""
        return [
            variable.name
            for variable in self.variables(file, number)
            if variable.span.line != number
            or not variable.span.column <= column <= variable.span.end_column
        ]

    def constants(self, types: Iterable[str]) -> Iterator[str]:
        """The constants and strings that some types list, themselves or through their members."""
        lines = {n.name: n.span for n in self.holding("type", at_start=True) if n.defines}
        waiting = list(dict.fromkeys(types))
        for at in (lines[kind] for kind in waiting if kind in lines):
            written = (
                self.line(at.file, n)[:LONGEST_LINE] for n in self.statement(at.file, at.line)
            )
            for part in (part for line in written for part in line_parts(line, "type")):
                if part.text == "except":
                    break
                if part.kind == "type" and part.text not in waiting:
                    waiting.append(part.text)
                elif part.kind in ("constant", "string"):
                    yield part.text

    def expression_lines(self) -> Iterator[tuple[str, int]]:
        """The file and number of each line that may name a field."""
        for file, lines in self.lines.items():
            for number, line in enumerate(lines, 1):
                if len(line) <= LONGEST_LINE and _HAS_EXPRESSION.search(line):
                    yield file, number

    def holding(self, part: str, *, at_start: bool = False) -> Iterator[Name]:
        """Every name on the lines that hold some text, perhaps as their first word."""
        for file, number in self.places_of(part):
            if not at_start or _opens_with(self.line(file, number), part):
                yield from self.names(file, number)

    def uses(self, of: Name) -> list[Name]:
        """Every place where a name is written. The uses of a type include its variables."""
        if of.kind == "variable":
            return [v for v in self.variables(of.span.file, of.span.line) if v.name == of.name]
        if of.kind in _ANY_CASE:
            places = self.places_of(max(of.key.split("_"), key=len), any_case=True)
            near: Iterable[Name] = (name for place in places for name in self.names(*place))
        elif of.kind == "file":
            near = (*self.holding("include", at_start=True), *self.holding("table", at_start=True))
        else:
            near = self.holding(of.name)
        return [
            name
            for name in near
            if (name.kind == of.kind and name.key == of.key)
            or ((of.kind, name.kind) == ("type", "variable") and self.type_of(name.name) == of.name)
        ]

    def definitions(self, kind: NameKind, name: str) -> Iterator[Name]:
        """The left sides of a relation, the types that list a constant, or another name's line."""
        word = kind if kind in ("type", "let", "table") else name
        key = name_key(name) if kind in _ANY_CASE else name
        for found in self.holding(word, at_start=kind != "constant"):
            if found.defines and (found.kind, found.key) == (kind, key):
                yield found

    def part_of(self, name: Name) -> LinePart:
        at = name.span
        return next(p for p in self.parts(at.file, at.line) if p.start + 1 == at.column)

    def table_of(self, column: Name) -> str:
        at = column.span
        holders = self.paths.holders(at.file, at.line, self.part_of(column))
        return holders[0][0].removesuffix("[")

    def definition(self, of: Name) -> Span | None:
        """Where a name is defined. From one definition it goes to the next, and round."""
        if of.kind == "file":
            return Span(of.name, 1, 1, 1, 1) if of.name in self.texts else None
        if of.kind == "column":
            return next(self.definitions("table", self.table_of(of))).span
        if of.kind == "variable":
            found = [name.span for name in self.definitions("type", self.type_of(of.name))]
            return found[0] if found else self.uses(of)[0].span
        first, passed = None, not of.defines
        for name in self.definitions(of.kind, of.name):
            if passed:
                return name.span
            first, passed = first or name.span, name == of
        return first

    def _meaning(self, file: str, number: int, part: LinePart) -> NameKind:
        """What a name in an expression is, which is a field unless a directive says otherwise."""
        if self.tables:
            after = self.line(file, number)[part.end :].lstrip()
            if part.text in self.tables and not part.holder and after.startswith("["):
                return "table"
            if all(map(is_table_row, self.paths.holders(file, number, part))):
                return "column"
        let = self.lets.get(name_key(part.text))
        # In `let price = price / 100`, the second is the data's own.
        return "let" if let and (let.file, let.number) != (file, number) else "field"

    def _declared(self, pattern: regex.Pattern[str]) -> list[str]:
        found = (name for text in self.texts.values() for name in pattern.findall("\n" + text))
        return list(dict.fromkeys(found))


def _opens_with(line: str, word: str) -> bool:
    rest = line.lstrip().removeprefix("relation").lstrip().removeprefix("<")
    return rest.startswith(word) and not rest[len(word) : len(word) + 1].isalnum()


@lru_cache(maxsize=1 << 12)
def _names(line: str, statement: str) -> list[tuple[LinePart, NameKind, bool]]:
    names: list[tuple[LinePart, NameKind, bool]] = []
    on_left = statement in ("rule", "type", "relation") and not lex.continues(line)
    for at, part in enumerate(line_parts(line, statement)):
        if part.kind == "mark" and part.text in ("->", "→", "="):
            on_left = False
        elif (statement, at, part.kind) == ("let", 1, "field"):
            names.append((part, "let", True))
        elif (statement, at, part.kind) == ("table", 1, "field"):
            names.append((part, "table", True))
        elif statement in ("include", "table"):
            names += [(part, "file", False)] if part.kind == "string" else []
        elif statement in ("output", "language") or not (kind := _KINDS.get(part.kind)):
            continue
        elif kind == "constant":
            names.append((part, kind, statement == "type"))
        elif statement != "input" or part.text != MISSING.text:
            names.append((part, kind, on_left and not part.in_expression))
    return names
