"""Expectations: this input must, or must never, be able to give this text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from msgspec import Struct, field

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import FileError, InputError, PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.file_format import read_key
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.numbers import known_amounts, with_amounts
from pcru_studio.engine.records.readers import Reader
from pcru_studio.engine.treebank.parse import Parse
from pcru_studio.engine.treebank.treebanker import Treebanker

KEY = "expectation"  # of the tables in a project file
_MOST_NAMED = 8


@dataclass(frozen=True)
class Expectation:
    """A text that an input must, or must never, give. With no input or columns, `start` is used."""

    input: str
    text: str
    must: bool = True  # or else must never
    as_form: bool = False  # the input is in rule syntax, whatever the grammar's reader
    columns: tuple[tuple[str, str], ...] = ()  # for a reader that takes the row's cells
    note: str = ""

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("An expectation needs a text.")

    @classmethod
    def of_row(cls, row: Row, reader: Reader | None, text: str, *, must: bool) -> "Expectation":
        """An expectation for a row's input, with the cells if the reader takes them."""
        cells = tuple(row.columns.items()) if reader and reader.reads_cells else ()
        return cls(row.input, text, must, columns=cells)

    @property
    def row(self) -> Row:
        return Row(self.text, self.input, dict(self.columns))

    @property
    def shown_input(self) -> str:
        return self.row.shown_input

    @property
    def kind(self) -> str:
        return "must" if self.must else "never"


@dataclass(frozen=True)
class Verdict:
    passed: bool
    reason: str
    steps: tuple[tuple[str, str], ...] = ()  # the rules that give the text, each with its words
    failure: Failure | None = None  # why the input has no text at all


class _Stored(Struct, forbid_unknown_fields=True):
    input: str | None = None
    form: str | None = None
    must: str | None = None
    never: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, str] = field(default_factory=dict)
    note: str = ""


def read_expectations(extra: Mapping[str, Any]) -> tuple[Expectation, ...]:
    """The expectations among a project file's extra keys."""
    stored = read_key(extra, KEY, list[_Stored], f"tables headed [[{KEY}]]", [])
    return tuple(_read(f"Expectation {at}", table) for at, table in enumerate(stored, 1))


def _read(title: str, stored: _Stored) -> Expectation:
    text = stored.must or stored.never or ""
    if None not in (stored.must, stored.never) or not text.strip():
        raise FileError(f'{title} needs one text, as must = "..." or as never = "...".')
    if None not in (stored.input, stored.form):
        raise FileError(f"{title} has both an input and a form. Keep one.")
    return Expectation(
        input=stored.input or stored.form or "",
        text=text,
        must=stored.must is not None,
        as_form=stored.form is not None,
        columns=tuple(with_amounts(stored.columns, stored.amounts).items()),
        note=stored.note,
    )


def dump_expectations(expectations: Iterable[Expectation]) -> list[dict[str, Any]]:
    tables = (
        {
            "form" if each.as_form else "input": each.input,
            each.kind: each.text,
            "note": each.note,
            "columns": {name: str(cell) for name, cell in each.columns},
            "amounts": known_amounts(dict(each.columns)),
        }
        for each in expectations
    )
    return [{key: value for key, value in table.items() if value} for table in tables]


class ExpectationChecker:
    """Tries expectations. As in a corpus, the case and spacing of a text do not count."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._engines = cache(self._make_engines)

    def verdict(self, expectation: Expectation) -> Verdict:
        """Try an expectation. If it cannot be tried it fails, so a mistyped input never passes."""
        expander, treebanker = self._engines(expectation.as_form)
        row = expectation.row
        try:
            if expander.forms.has_input(row):
                found = expander.attempt(expander.forms.of_row(row))
                if isinstance(found, Failure):
                    return Verdict(not expectation.must, found.message, failure=found)
        except PcruError as error:
            return Verdict(False, f"It cannot be tried. {error}")
        parse = treebanker.parse(row)
        if parse.problem:
            return Verdict(False, f"It cannot be tried. {parse.problem}")
        if parse.status == "full":
            reason = "The input can give this text."
            return Verdict(expectation.must, reason, self._steps(row.text, parse))
        return Verdict(not expectation.must, f"The input cannot give this text: {_why_not(parse)}.")

    def _make_engines(self, as_form: bool) -> tuple[Expander, Treebanker]:
        grammar = replace(self._grammar, input=None) if as_form else self._grammar
        return Expander(grammar), Treebanker(grammar)

    def _steps(self, text: str, parse: Parse) -> tuple[tuple[str, str], ...]:
        tokens, rules = parse.tokens, self._grammar.rules
        return tuple(
            (rules[part.rule].text, text[tokens[part.start].start : tokens[part.end - 1].end])
            for part in parse.tree()
            if part.start < part.end
        )


def _why_not(parse: Parse) -> str:
    if parse.status == "none":
        return "no rule that fits it gives any of the words"
    covered = {at for part in parse.tree() for at in range(part.start, part.end)}
    loose = [f"“{token.text}”" for at, token in enumerate(parse.tokens) if at not in covered]
    if not loose:
        return "rules give every word, but none joins them in this order with nothing left out"
    more = ", …" if len(loose) > _MOST_NAMED else ""
    return f"no rule that fits it gives {', '.join(loose[:_MOST_NAMED])}{more} there"
