"""The lines of a grammar's files, by statements, with its `let` and `table` lines."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import regex

from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.statements import included_name
from .line_parts import LinePart, line_parts, name_key

LONGEST_LINE = 5_000  # characters. A longer line is read in full only to list a name's uses

_LET = regex.compile(r"\n[^\S\n]*let[^\S\n]+(\w+)")
_TABLE = regex.compile(r'\n[^\S\n]*table[^\S\n]+(\w+)(?:[^\S\n]*=[^\S\n]*("[^"\n]*"))?')
_READER = regex.compile(r"\n[^\S\n]*input[^\S\n]+(\w+)")


class Declared(NamedTuple):
    name: str
    file: str
    number: int
    target: str = ""  # a table's file, relative to the main file's folder


class GrammarLines:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    @cached_property
    def lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self.texts.items()}

    @cached_property
    def lets(self) -> dict[str, Declared]:
        """By their keys, in file order."""
        return {name_key(each.name): each for each in self._found(_LET)}

    @cached_property
    def tables(self) -> dict[str, Declared]:
        return {each.name: each for each in self._found(_TABLE)}

    @property
    def table_files(self) -> list[str]:
        return list(dict.fromkeys(each.target for each in self.tables.values() if each.target))

    @cached_property
    def declared_reader(self) -> Declared | None:
        return next(self._found(_READER), None)

    @property
    def reader(self) -> str:
        """The name in the `input` line, or "" if there is none."""
        return self.declared_reader.name if self.declared_reader else ""

    def line(self, file: str, number: int) -> str:
        return self.lines[file][number - 1]

    def parts(self, file: str, number: int) -> list[LinePart]:
        return line_parts(self.line(file, number), self.kind(file, number))

    def kind(self, file: str, number: int) -> str:
        """The keyword of the statement that a line belongs to, or "rule"."""
        return lex.statement_kind(self.line(file, self.first_line(file, number)), "rule")

    def statement(self, file: str, number: int) -> range:
        """The numbers of the lines of the statement that a line belongs to."""
        lines, last = self.lines[file], number
        for following in range(number + 1, len(lines) + 1):
            if lex.continues(lines[following - 1]):
                last = following
            elif not lex.is_blank(lines[following - 1]):
                break
        return range(self.first_line(file, number), last + 1)

    def first_line(self, file: str, number: int) -> int:
        lines = self.lines[file]
        while number > 1 and (lex.continues(lines[number - 1]) or lex.is_blank(lines[number - 1])):
            number -= 1
        return number

    def places_of(self, part: str, *, any_case: bool = False) -> Iterator[tuple[str, int]]:
        """The file and number of each line that holds some text."""
        for file, lines in self.lines.items():
            searched = map(str.casefold, lines) if any_case else lines
            yield from [(file, n) for n, line in enumerate(searched, 1) if part in line]

    def _found(self, pattern: regex.Pattern[str]) -> Iterator[Declared]:
        for file, text in self.texts.items():
            text, number, done = "\n" + text, 0, 0
            for found in pattern.finditer(text):
                number, done = number + text.count("\n", done, found.end()), found.end()
                name, *quoted = filter(None, found.groups())
                yield Declared(name, file, number, included_name(file, *quoted) if quoted else "")
