"""Expectations: this input must, or must never, be able to give this text."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

from msgspec import Struct, field

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import FileError, InputError, PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.file_format import read_key
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.records.numbers import known_amounts, with_amounts
from pcru_studio.engine.records.readers import Reader
from pcru_studio.engine.treebank.parse import Parse
from pcru_studio.engine.treebank.treebanker import Treebanker
from .guarantees.guarantee import Guarantee
from .guarantees.phrase_reader import PhraseReader
from .guarantees.phrase_search import PhraseSearch
from .guarantees.proving import prove
from .verdict import Verdict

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
    def statement(self) -> str:
        verb = "must give" if self.must else "must never give"
        return f'{self.shown_input or "start"} {verb} "{self.text}"'

    @property
    def kind(self) -> str:
        return "must" if self.must else "never"


AnyExpectation = Expectation | Guarantee


class _Stored(Struct, forbid_unknown_fields=True):
    input: str | None = None
    form: str | None = None
    must: str | None = None
    never: str | None = None
    never_says: str | None = None
    always_says: str | None = None
    when: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, str] = field(default_factory=dict)
    note: str = ""


def read_expectations(extra: Mapping[str, Any]) -> tuple[AnyExpectation, ...]:
    """The expectations among a project file's extra keys."""
    stored = read_key(extra, KEY, list[_Stored], f"tables headed [[{KEY}]]", [])
    return tuple(_read(f"Expectation {at}", table) for at, table in enumerate(stored, 1))


def _read(title: str, stored: _Stored) -> AnyExpectation:
    if (stored.never_says, stored.always_says) != (None, None):
        return _read_guarantee(title, stored)
    if stored.when is not None:
        raise FileError(f"{title} has a when, which goes only with never_says or always_says.")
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


def _read_guarantee(title: str, stored: _Stored) -> Guarantee:
    if {stored.input, stored.form, stored.must, stored.never} != {None} or stored.columns:
        raise FileError(
            f"{title} is about every input, so it takes no input, must or never. "
            'To narrow it, add when = "a condition".'
        )
    phrase, name = stored.never_says or "", stored.always_says or ""
    if None not in (stored.never_says, stored.always_says) or not (phrase + name).strip():
        raise FileError(f'{title} needs one of never_says = "phrase" and always_says = "field".')
    return Guarantee(phrase, name, (stored.when or "").strip(), stored.note)


def dump_expectations(expectations: Iterable[AnyExpectation]) -> list[dict[str, Any]]:
    tables = (asdict(e) if isinstance(e, Guarantee) else _table(e) for e in expectations)
    return [{key: value for key, value in table.items() if value} for table in tables]


def _table(expectation: Expectation) -> dict[str, Any]:
    return {
        "form" if expectation.as_form else "input": expectation.input,
        expectation.kind: expectation.text,
        "note": expectation.note,
        "columns": {name: str(cell) for name, cell in expectation.columns},
        "amounts": known_amounts(dict(expectation.columns)),
    }


def try_all(
    grammar: Grammar,
    expectations: Sequence[AnyExpectation],
    rows: Sequence[Row],
    progress: Progress = no_progress,
) -> dict[AnyExpectation, Verdict]:
    """Each one's verdict. Guarantees cover the inputs of `rows`, and of the other expectations."""
    single = [each for each in expectations if isinstance(each, Expectation)]
    guarantees = [each for each in expectations if isinstance(each, Guarantee)]
    stages, checker = Stages(progress, 1 + bool(guarantees)), ExpectationChecker(grammar)
    report = stages.next()
    verdicts: dict[AnyExpectation, Verdict] = {}
    for done, expectation in enumerate(single):
        report(done, len(single))
        verdicts[expectation] = checker.verdict(expectation)
    if guarantees:
        own = (each.row for each in single if not (each.as_form and grammar.input))
        verdicts.update(prove(grammar, guarantees, [*rows, *own], stages.next()).items())
    return verdicts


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
        reason = f"The input cannot give this text: {_why_not(parse)}."
        if not expectation.must and (doubt := self._doubt(expectation, expander)):
            advice = "never is about a whole text. To forbid words in any text, use never_says."
            return Verdict(True, f"{reason} But {doubt}: {advice}", is_weak=True)
        return Verdict(not expectation.must, reason)

    def _doubt(self, expectation: Expectation, expander: Expander) -> str:
        """Why a `never` that holds is likely to have been meant as a guarantee."""
        grammar, row = expander.matcher.grammar, expectation.row
        if grammar.input and not expander.forms.has_input(row):
            return "it names no input"
        with suppress(PcruError):
            search = PhraseSearch(PhraseReader(grammar, expectation.text))
            if search.tree(expander.expand(expander.forms.of_row(row))):
                return "these words can be part of its text"
        return ""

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
