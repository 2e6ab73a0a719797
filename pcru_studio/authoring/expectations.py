"""Expectations: this input must, or must never, be able to give this text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import FileError, InputError, PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.numbers import known_amounts, with_amounts
from pcru_studio.engine.treebank.parse import Parse
from pcru_studio.engine.treebank.treebanker import Treebanker

KEY = "expectation"  # of the tables in a project file
_KEYS = ("input", "form", "columns", "amounts", "must", "never", "note")
_MOST_NAMED = 8


@dataclass(frozen=True)
class Expectation:
    """With no input and no columns, it is about `start`."""

    input: str
    text: str
    must: bool = True  # or else must never
    as_form: bool = False  # the input is in rule syntax, whatever the grammar's reader
    columns: tuple[tuple[str, str], ...] = ()  # for the `columns` reader
    note: str = ""

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("An expectation needs a text.")

    @classmethod
    def of_row(cls, row: Row, reader: str | None, text: str, *, must: bool) -> "Expectation":
        """It keeps the row's cells if the grammar's reader takes its input from them."""
        cells = tuple(row.columns.items()) if reader == "columns" else ()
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


def read_expectations(stored: object) -> tuple[Expectation, ...]:
    """From what a project keeps under `KEY`."""
    if not isinstance(stored, list) or not all(isinstance(table, dict) for table in stored):
        raise FileError(f"Each expectation must be a table headed [[{KEY}]].")
    return tuple(_read(f"Expectation {at}", table) for at, table in enumerate(stored, 1))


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


def _read(title: str, table: Mapping[str, Any]) -> Expectation:
    for key, value in table.items():
        if key not in _KEYS:
            raise FileError(f"{title} has the unknown key {key!r}. There are: {', '.join(_KEYS)}.")
        if (is_table := key in ("columns", "amounts")) and not isinstance(value, dict):
            raise FileError(f'{title}: {key} must be a table like {{goals = "2"}}.')
        cells = value.values() if is_table else [value]
        if not all(isinstance(cell, str) for cell in cells):
            raise FileError(f"{title}: write {key} as text in quotes.")
    text = table.get("must", table.get("never", ""))
    if ("must" in table and "never" in table) or not text.strip():
        raise FileError(f'{title} needs one text, as must = "..." or as never = "...".')
    if "input" in table and "form" in table:
        raise FileError(f"{title} has both an input and a form. Keep one.")
    return Expectation(
        input=table.get("input", table.get("form", "")),
        text=text,
        must="must" in table,
        as_form="form" in table,
        columns=tuple(with_amounts(table.get("columns", {}), table.get("amounts", {})).items()),
        note=table.get("note", ""),
    )


class ExpectationChecker:
    """Texts are matched as a corpus's are: whatever their case and spacing."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._tools = cache(self._make_tools)

    def verdict(self, expectation: Expectation) -> Verdict:
        """One that cannot be tried fails, so that a mistyped input never passes for safe."""
        expander, treebanker = self._tools(expectation.as_form)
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
        return Verdict(not expectation.must, f"The input cannot give this text: {_lack(parse)}.")

    def _make_tools(self, as_form: bool) -> tuple[Expander, Treebanker]:
        grammar = replace(self._grammar, input=None) if as_form else self._grammar
        return Expander(grammar), Treebanker(grammar)

    def _steps(self, text: str, parse: Parse) -> tuple[tuple[str, str], ...]:
        tokens, rules = parse.tokens, self._grammar.rules
        return tuple(
            (rules[part.rule].text, text[tokens[part.start].start : tokens[part.end - 1].end])
            for part in parse.tree()
            if part.start < part.end
        )


def _lack(parse: Parse) -> str:
    if parse.status == "none":
        return "no rule that fits it gives any of the words"
    covered = {at for part in parse.tree() for at in range(part.start, part.end)}
    loose = [f"“{token.text}”" for at, token in enumerate(parse.tokens) if at not in covered]
    if not loose:
        return "rules give every word, but none joins them in this order with nothing left out"
    more = ", …" * (len(loose) > _MOST_NAMED)
    return f"no rule that fits it gives {', '.join(loose[:_MOST_NAMED])}{more} there"
