"""Checking the text in the editor."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.grammar_lines import GrammarLines
from pcru_studio.authoring.editing.respacing import code_of
from pcru_studio.engine import storage
from pcru_studio.engine.errors import Diagnostic, Span
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.grammar.terms import nonterminals
from pcru_studio.engine.loading import Checked, load_sources, load_text
from pcru_studio.engine.records.readers import Reader, reader_of

Stamp = tuple[int, ...]

_MOST_LOADED = 3  # grammars that a process keeps
_loaded: dict[str, Grammar] = {}  # by digest, the latest last
_examples: dict[str, str] = {}  # the last, by its input line. The quick check makes do with it


@dataclass(frozen=True)
class GrammarFiles:
    """A grammar that has no errors, as other jobs receive it."""

    digest: str
    sources: Mapping[str, str] = field(compare=False)
    tables: Mapping[str, str] = field(default_factory=dict, compare=False)  # each file's text


@dataclass(frozen=True)
class PlacedRule:
    text: str
    name: str
    span: Span
    calls: tuple[str, ...]  # the relations on its right side, those in repeats too
    left: str  # with its conditions


@dataclass(frozen=True, eq=False)
class Outline:
    """What the window needs to know of a grammar that has no errors."""

    files: GrammarFiles
    rules_digest: str  # a hash of the text without its comments and spacing
    rules: Sequence[PlacedRule]
    by_text: Mapping[str, PlacedRule]
    example: str  # an input to generate from
    input_digest: str  # a hash of the input line, which is all that other systems use
    input: InputLine | None

    @property
    def reader(self) -> Reader | None:
        return reader_of(self.input)

    @property
    def file(self) -> str:
        return next(iter(self.files.sources))

    def rule_at(self, line: int, column: int, file: str | None = None) -> str | None:
        """The alternative under the cursor, or else the nearest on its line."""
        here = [
            rule
            for rule in self.rules
            if rule.span.line <= line <= rule.span.end_line
            and rule.span.file == (file or self.file)
        ]
        begun = [rule for rule in here if (rule.span.line, rule.span.column) <= (line, column)]
        return begun[-1].text if begun else here[0].text if here else None


class EditorText(NamedTuple):
    """What is in the editor: the path of the main file, and each file's name and text."""

    path: Path
    texts: tuple[tuple[str, str], ...]  # the main file first

    @property
    def main(self) -> str:
        return self.texts[0][1]

    @property
    def size(self) -> int:
        return sum(len(text) for _, text in self.texts)

    def stamps(self, files: Iterable[str]) -> dict[str, Stamp]:
        return {file: storage.stamp(self.path.parent / file) for file in files}


@dataclass(frozen=True, eq=False)
class Check:
    diagnostics: Sequence[Diagnostic]
    has_errors: bool
    sources: Mapping[str, str]  # every file that was read, the main one first
    outline: Outline | None = None  # None if it has errors
    tables: Mapping[str, Stamp] = field(default_factory=dict)  # each file, as it was when read


def check(source: EditorText) -> Check:
    _examples.clear()
    return _check(source, check_text)


def quick_check(source: EditorText) -> Check:
    """Find only the problems that loading the grammar shows, which is quick."""
    return _check(source, load_text)


def _check(source: EditorText, read: Callable[[str, Path, Mapping[str, str]], Checked]) -> Check:
    before = source.stamps(GrammarLines(dict(source.texts)).table_files)
    checked = read(source.main, source.path, dict(source.texts))
    outline = _outline(checked.grammar) if checked.grammar else None
    # The earlier stamps win, so that a change during the check is noticed afterwards.
    tables = source.stamps(checked.document.table_files) | before
    problems = tuple(_advised(source, checked))
    return Check(problems, not checked.grammar, checked.document.sources, outline, tables)


def _advised(source: EditorText, checked: Checked) -> Iterator[Diagnostic]:
    """The problems. A grammar that has no folder yet cannot find a table, and is told so."""
    lines = [] if source.path.is_absolute() else checked.document.lines_of("table")
    files = [line.span(line.node.children[1]) for line in lines]
    for problem in checked.diagnostics:
        advice = " Save the grammar in its table's folder first." * (problem.span in files)
        yield replace(problem, message=problem.message + advice) if advice else problem


def load(files: GrammarFiles) -> Grammar:
    grammar = _loaded.get(files.digest)
    files_of(grammar := grammar or load_sources({**files.sources, **files.tables}).require())
    return grammar


def files_of(grammar: Grammar) -> GrammarFiles:
    """What stands for a grammar in other jobs. This process will not have to load it again."""
    _loaded[grammar.digest] = _loaded.pop(grammar.digest, grammar)
    if len(_loaded) > _MOST_LOADED:
        del _loaded[next(iter(_loaded))]
    tables = {table.file: table.text for table in grammar.tables.values()}
    return GrammarFiles(grammar.digest, dict(grammar.sources), tables)


def _outline(grammar: Grammar) -> Outline:
    rules = [
        PlacedRule(
            rule.text,
            rule.left.relation,
            span,
            tuple(n.relation for n in nonterminals(rule.right)),
            rule.left_text,
        )
        for rule, span in zip(grammar.rules, grammar.spans, strict=True)
    ]
    # File by file, since a rule that moves between two takes another place among the rules.
    code, files = list(map(code_of, grammar.sources.values())), files_of(grammar)
    line = hashlib.sha256(repr(grammar.input).encode()).hexdigest()
    if not (grammar.input and line in _examples):
        _examples.clear()
        _examples[line] = example_input(grammar)
    return Outline(
        files,
        hashlib.sha256(repr((code, files.tables)).encode()).hexdigest(),
        rules,
        {rule.text: rule for rule in reversed(rules)},
        _examples[line],
        line,
        grammar.input,
    )
