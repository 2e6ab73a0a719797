"""Files to statements: lines joined with their continuations, and included files in place."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.errors import Diagnostic, Fix, PcruError, Span
from . import lexemes as lex
from .hints import rewrites
from .names import RELATION
from .nodes import Mistake, Node
from .parser import parse_line

LANGUAGE_VERSION = 1
MAX_FILES = 200
MAX_LINE = 200_000

Opener = Callable[[str], str]
"""Gives the text of a file by its name relative to the main file's folder."""

_RELATION = regex.compile(RELATION)
_DECLARED = regex.compile(rf"\s*(?:(?:type|relation)\s+)?({RELATION})")


class Line(NamedTuple):
    """A parsed line and where it stands."""

    file: str
    number: int
    node: Node

    def span(self, part: Node | Mistake) -> Span:
        return Span(self.file, self.number, part.start + 1, self.number, part.end + 1)


@dataclass
class Statement:
    kind: str
    declares: str  # known even if the line is wrong, so that one mistake gives one message
    lines: list[Line] = field(default_factory=list)
    broken: bool = False

    def parts(self) -> Iterator[tuple[Line, Node]]:
        """What comes after the first name: alternatives, members or items."""
        for index, line in enumerate(self.lines):
            for node in line.node.children[0 if index else 1 :]:
                yield line, node


class Origin(NamedTuple):
    """Where a rule is written: one alternative or member of a statement."""

    statement: Statement
    line: Line
    node: Node


@dataclass
class Document:
    """A grammar's files and statements, with the errors found in them."""

    statements: list[Statement] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)  # one for each rule, once they are built
    table_files: list[str] = field(default_factory=list)  # whether or not they could be read
    # What errors have hidden, so that one mistake does not set off other checks:
    incomplete: set[str] = field(default_factory=set)  # relations that may have more rules
    mentioned: set[str] = field(default_factory=set)  # relations that may have more uses

    def error(self, span: Span, message: str, *better: str, more: Iterable[Fix] = ()) -> None:
        """Report an error, with a quick fix for each replacement text in `better`."""
        fixes = (*rewrites(span, *better), *more)
        self.diagnostics.append(Diagnostic("error", span, message, fixes))

    def lines_of(self, keyword: str) -> list[Line]:
        """The first line of each such statement that has no mistake."""
        return [line for statement in self.of_kind(keyword) for line in statement.lines[:1]]

    def sole_line(self, keyword: str) -> Line | None:
        lines = self.lines_of(keyword)
        for line in lines[1:]:
            self.error(line.span(line.node), f"A grammar has only one {keyword} line.")
        return lines[0] if lines else None

    def of_kind(self, *kinds: str) -> Iterator[Statement]:
        return (statement for statement in self.statements if statement.kind in kinds)


def read_document(name: str, text: str, opener: Opener) -> Document:
    """Read a grammar and the files that it includes, each once."""
    document = Document(sources={name: text})
    reading = [_statements(name, text, document)]
    while reading:
        statement = next(reading[-1], None)
        if statement is None:
            reading.pop()
            continue
        document.statements.append(statement)
        if statement.kind != "include" or statement.broken:
            continue
        line = statement.lines[0]
        target = line.node.children[0]
        path = included_name(line.file, target.text)
        if path in document.sources:
            continue
        try:
            if len(document.sources) >= MAX_FILES:
                raise PcruError(f"The grammar is over the limit of {MAX_FILES} files.")
            document.sources[path] = opener(path)
        except PcruError as error:
            document.error(line.span(target), str(error))
        else:
            reading.append(_statements(path, document.sources[path], document))
    return document


def parse_file(name: str, text: str) -> Document:
    """One file alone, with only its syntax checked."""
    document = Document(sources={name: text})
    document.statements += _statements(name, text, document)
    return document


def included_name(file: str, quoted: str) -> str:
    """The name of the file that an `include` in another one stands for."""
    written = quoted[1:-1].replace("\\\\", "\\").replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), written))


def relation_name(written: str) -> str:
    return written[1:-1] if written.startswith("<") else written


def _statements(file: str, text: str, document: Document) -> Iterator[Statement]:
    current: Statement | None = None
    for number, written in enumerate(text.split("\n"), 1):
        if lex.is_blank(written):
            continue
        continues = lex.continues(written)
        if current is None or not continues:
            if current:
                yield _finished(current, document)
            current = Statement(*_opening(written))
        parsed = _parse(written, current, continues)
        if current.broken or isinstance(parsed, Mistake):
            names = _RELATION.findall(written[:MAX_LINE])
            document.mentioned.update(map(relation_name, names))
        if isinstance(parsed, Mistake):
            current.broken = True
            span = Span(file, number, parsed.start + 1, number, parsed.end + 1)
            document.error(span, parsed.message, parsed.better)
        elif current.lines or not current.broken:
            current.lines.append(Line(file, number, parsed))
            if current.kind == "version" and not _known_version(current.lines[0], document):
                return
    if current:
        yield _finished(current, document)


@lru_cache(maxsize=1 << 16)
def _opening(line: str) -> tuple[str, str]:
    """The kind of the statement that a line starts, and what it declares."""
    declared = _DECLARED.match(line)
    return lex.statement_kind(line, "rule"), relation_name(declared[1]) if declared else ""


def _awaits_arrow(statement: Statement) -> bool:
    lone = len(statement.lines) == 1 and len(statement.lines[0].node.children) == 1
    return lone and statement.kind in ("rule", "input") and not statement.broken


def _finished(statement: Statement, document: Document) -> Statement:
    if _awaits_arrow(statement):
        statement.broken = True
        line = statement.lines[0]
        message = "This needs -> and what it expands to, on this line or the next."
        document.error(line.span(line.node), message)
    return statement


def _parse(written: str, statement: Statement, continues: bool) -> Node | Mistake:
    if len(written) > MAX_LINE:
        return Mistake(0, 1, f"This line is over the limit of {MAX_LINE:,} characters.")
    if not continues:
        return parse_line(written, statement.kind)
    at = len(written) - len(written.lstrip())
    if written[at] != "|":
        if _awaits_arrow(statement) or (statement.broken and statement.kind in ("rule", "input")):
            return parse_line(written, f"more_{statement.kind}")
        return Mistake(at, at + 1, "A rule needs a nonterminal before its arrow.")
    if _awaits_arrow(statement):
        return Mistake(at, at + 1, "The first alternative comes after ->, not after |.")
    if statement.kind in ("rule", "type", "relation") and (statement.lines or statement.broken):
        return parse_line(written, f"more_{statement.kind}")
    return Mistake(at, at + 1, "A line that starts with | needs a rule, type or relation above it.")


def _known_version(line: Line, document: Document) -> bool:
    version = line.node.children[0]
    if version.text != str(LANGUAGE_VERSION):
        document.error(
            line.span(version),
            f"This file is in version {version.text} of the rule language, and this pCRU Studio "
            f"reads version {LANGUAGE_VERSION}. Upgrade pCRU Studio to open it.",
        )
    return version.text == str(LANGUAGE_VERSION)
