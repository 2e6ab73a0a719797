"""What the editor knows of the data: its fields, and the values under the pointer."""

from pathlib import Path
from typing import NamedTuple

from pcru_studio.authoring.editing.data_samples import MOST_ROWS, FieldSample, sample_fields
from pcru_studio.authoring.editing.grammar_lines import GrammarLines
from pcru_studio.authoring.editing.row_values import has_values, row_values
from pcru_studio.authoring.other_reader import sample_corpus
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import READERS
from .jobs.checking import Check, GrammarFiles, load
from .runtime.results import Result
from .session import Feature, Session


class EditorFields(Feature):
    """The fields of the corpus, or else of the typed input, and the columns of each table."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[FieldSample] = session.add_result("Listing fields", session.short_jobs)
        self.reset()

    @property
    def sample(self) -> FieldSample:
        return self.result.value or FieldSample()

    @property
    def other_reader(self) -> str:
        """The reader that the corpus's inputs need, if the grammar has another."""
        other = self.sample.other_reader if self.session.corpus.value else ""
        return "" if other == self._reader else other

    def reset(self) -> None:
        self._checked: Check | None = None
        self._reader, self._tables = "", dict[str, str]()

    def refresh(self) -> None:
        session, checked = self.session, self.session.checked
        if checked is None or session.corpus.running:
            return
        # From the text, since the grammar has errors just when its author needs the list.
        if checked is not self._checked:
            lines = GrammarLines(checked.sources)
            self._checked, self._reader = checked, lines.reader
            self._tables = {name: table.target for name, table in lines.tables.items()}
        table, folder = session.corpus.value, session.files.project.grammar.parent
        typed = None if table else session.selection.typed
        if not (table or typed or self._tables):
            self.result.clear()
            return
        reader = self._reader if self._reader in READERS else ""
        paths = {name: folder / file for name, file in self._tables.items() if file}

        stamp = reader, table and table.digest, typed, *paths.items(), *checked.tables.items()
        if not table:
            rows = [Row(input=typed)] if typed else []
            self.result.want(stamp, sample_fields, reader, rows, paths, False)
            return
        line = session.grammar.input if session.grammar else None
        used = frozenset(map(key_of, line.fields if line else ()))

        def arguments() -> list[tuple[str, list[Row], dict[str, Path], frozenset[str]]]:
            step = -(-len(table) * max(len(table.others), 20) // (20 * MOST_ROWS))
            return [(reader, [*map(table.row, range(0, len(table), step or 1))], paths, used)]

        self.result.want_parts((stamp, used), sample_corpus, arguments, lambda answers: answers[0])


class RowValues(NamedTuple):
    heading: str
    lines: tuple[str, ...] = ()


class HoverValues(Feature):
    """The values of the expression at one place in the editor, for the input on show."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[list[str]] = session.add_result("Computing", session.short_jobs)
        self._place: tuple[str, str, int, int] | None = None

    def ask(self, file: str, number: int, column: int) -> bool:
        """Start on a place, and say whether anything there has a value."""
        lines = GrammarLines(self.session.files.texts)
        line = lines.line(file, number)
        wanted = has_values(line, lines.kind(file, number), column)
        self._place = (file, line, number, column) if wanted else None
        self.result.clear()
        self.refresh()
        return wanted

    def reset(self) -> None:
        self._place = None
        self.result.clear()

    @property
    def answer(self) -> RowValues | None:
        """None until the values have come, and if there are none."""
        session = self.session
        if self._place and session.has_errors and not self._number():
            return RowValues("Its value is shown when the grammar has no errors.")
        lines = [self.result.error] if self.result.error else self.result.current_value
        if not (self._place and lines):
            return None
        outputs, heading = session.outputs.value, "For the input in the Generation tab"
        if session.selection.typed is None and session.row and outputs:
            is_example = session.grammar and outputs.row == Row(input=session.grammar.example)
            heading = heading if is_example else f"For row {session.selection.row + 1:,}"
        if session.has_errors:
            heading += ", as the grammar was before its errors"
        return RowValues(heading, tuple(lines))

    def refresh(self) -> None:
        session = self.session
        grammar, outputs = session.grammar, session.outputs.current_value
        if self._place and grammar and outputs and (number := self._number()):
            file, _, _, column = self._place
            as_form = session.selection.typed is not None and session.selection.as_form
            asked = grammar.files, file, number, column
            self.result.want((asked, outputs), values_at, *asked, outputs.row, as_form)
        else:
            self.result.mark_stale()

    def _number(self) -> int:
        """Where the line is in the last text that had no errors, or 0."""
        if not (self._place and (grammar := self.session.grammar)):
            return 0
        file, line, number, _ = self._place
        lines = enumerate(grammar.files.sources.get(file, "").split("\n"), 1)
        return min((n for n, old in lines if old == line), key=lambda n: abs(n - number), default=0)


def values_at(
    files: GrammarFiles, file: str, number: int, column: int, row: Row, as_form: bool
) -> list[str]:
    return row_values(load(files), file, number, column, row, as_form)
