"""The names in a grammar's files, and where each is written.

The index reads lexemes, not syntax trees, so a line that is half typed still counts, and it scans
only the lines that hold the name in question, so a large grammar costs little.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import regex

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar.terms import BUILT_IN
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.names import CAPITALISED, RELATION
from pcru_studio.engine.syntax.statements import included_name, relation_name
from pcru_studio.engine.syntax.types import type_name

NameKind = Literal["relation", "type", "variable", "constant", "file"]

LONGEST_LINE = 5_000  # characters. A longer line is read in full only to list a name's uses

_RELATIONS = regex.compile(rf"\n[^\S\n]*(?:relation[^\S\n]+)?({RELATION})")
_TYPES = regex.compile(rf"\n[^\S\n]*type[^\S\n]+({CAPITALISED})")
_KINDS: dict[str, NameKind] = {
    "nonterminal": "relation",
    "type": "type",
    "variable": "variable",
    "constant": "constant",
}


class Name(NamedTuple):
    """One place where a name is written."""

    kind: NameKind
    name: str
    span: Span
    defines: bool  # it is on the left of its statement or, for a constant, listed in a type


class NameIndex:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self.lines = {file: text.split("\n") for file, text in texts.items()}

    @cached_property
    def relations(self) -> list[str]:
        """The declared relations as they are written, in file order."""
        return self._declared(_RELATIONS)

    @cached_property
    def types(self) -> list[str]:
        return list(dict.fromkeys([*self._declared(_TYPES), *BUILT_IN]))

    def type_of(self, variable: str) -> str:
        return type_name(variable, self.types)

    def line(self, file: str, number: int) -> str:
        return self.lines[file][number - 1]

    def kind(self, file: str, number: int) -> str:
        """The keyword of the statement that a line belongs to, or "rule"."""
        return lex.statement_kind(self.line(file, self._first_line(file, number)), "rule")

    def statement(self, file: str, number: int) -> range:
        """The numbers of the lines of the statement that a line belongs to."""
        lines, last = self.lines[file], number
        for following in range(number + 1, len(lines) + 1):
            if lex.continues(lines[following - 1]):
                last = following
            elif not lex.is_blank(lines[following - 1]):
                break
        return range(self._first_line(file, number), last + 1)

    def names(self, file: str, number: int, kind: str = "") -> Iterator[Name]:
        """The names on a line. Knowing the `kind` of its statement saves looking for it."""
        for start, end, what, name, defines in _names(
            self.line(file, number), kind or self.kind(file, number)
        ):
            name = included_name(file, name) if what == "file" else name
            yield Name(what, name, Span(file, number, start + 1, number, end + 1), defines)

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

    def holding(self, part: str, *, at_start: bool = False) -> Iterator[Name]:
        """Every name on the lines that hold some text, perhaps as their first word."""
        for file, lines in self.lines.items():
            for number in [n for n, line in enumerate(lines, 1) if part in line]:
                if not at_start or _opens_with(lines[number - 1], part):
                    yield from self.names(file, number)

    def uses(self, of: Name) -> list[Name]:
        """Every place where a name is written. The uses of a type include its variables."""
        if of.kind == "variable":
            return [v for v in self.variables(of.span.file, of.span.line) if v.name == of.name]
        return [
            name
            for name in self.holding("include" if of.kind == "file" else of.name)
            if (name.kind, name.name) == (of.kind, of.name)
            or ((of.kind, name.kind) == ("type", "variable") and self.type_of(name.name) == of.name)
        ]

    def definitions(self, kind: NameKind, name: str) -> Iterator[Name]:
        """The left sides of a relation, the line of a type, or the types that list a constant."""
        for found in self.holding("type" if kind == "type" else name, at_start=kind != "constant"):
            if found.defines and (found.kind, found.name) == (kind, name):
                yield found

    def definition(self, of: Name) -> Span | None:
        """Where a name is defined. From one definition it goes to the next, and round."""
        if of.kind == "file":
            return Span(of.name, 1, 1, 1, 1) if of.name in self.texts else None
        if of.kind == "variable":
            found = [name.span for name in self.definitions("type", self.type_of(of.name))]
            return found[0] if found else self.uses(of)[0].span
        first, passed = None, not of.defines
        for name in self.definitions(of.kind, of.name):
            if passed:
                return name.span
            first, passed = first or name.span, name == of
        return first

    def _first_line(self, file: str, number: int) -> int:
        lines = self.lines[file]
        while number > 1 and (lex.continues(lines[number - 1]) or lex.is_blank(lines[number - 1])):
            number -= 1
        return number

    def _declared(self, pattern: regex.Pattern[str]) -> list[str]:
        found = (name for text in self.texts.values() for name in pattern.findall("\n" + text))
        return list(dict.fromkeys(found))


def _opens_with(line: str, word: str) -> bool:
    rest = line.lstrip().removeprefix("relation").lstrip().removeprefix("<")
    return rest.startswith(word) and not rest[len(word) : len(word) + 1].isalnum()


@lru_cache(maxsize=1 << 12)
def _names(line: str, statement: str) -> list[tuple[int, int, NameKind, str, bool]]:
    names: list[tuple[int, int, NameKind, str, bool]] = []
    on_left = statement in ("rule", "type", "relation") and not lex.continues(line)
    for start, end, lexeme in lex.scan(line, statement):
        text = line[start:end]
        if lexeme == "mark" and text in ("->", "→", "="):
            on_left = False
        elif statement == "include":
            names += [(start, end, "file", text, False)] if lexeme == "string" else []
        elif statement == "output" or not (kind := _KINDS.get(lexeme)):
            continue
        elif kind == "constant":
            names.append((start, end, kind, text, statement == "type"))
        else:
            names.append((start, end, kind, relation_name(text), on_left))
    return names
