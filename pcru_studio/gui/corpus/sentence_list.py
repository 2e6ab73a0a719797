"""The table of a corpus's rows, with its filters."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from pcru_studio.engine.treebank.parse import STATUS_NAMES
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import (
    ElidedLabel,
    button,
    check_box,
    delay,
    label,
    search_box,
)
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.jobs.treebanking import Coverage
from pcru_studio.workspace.selection import ListedSentences, RuleSentences
from pcru_studio.workspace.wording import percent

STATUS_MARKS = {
    "full": ("check-circle", "good"),
    "partial": ("circle-half-full", "warning"),
    "none": ("close-circle", "error"),
}
STATUS_HINTS = {
    "full": "the grammar derives the whole text.",
    "partial": "the grammar derives only parts of the text.",
    "none": "the grammar derives nothing in the text.",
}
RAW_HINT = (
    "Parse every text from the grammar's start symbol, ignoring its input, as the paper does."
)


class SentenceList(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = session = hub.session
        self._drawn = LastDrawn()
        self.table = TableView("Sentences")
        self.table.visited.connect(session.select_row)
        self.table.source.modelReset.connect(lambda: self._show_count())
        self.search = search_box("Filter the sentences")
        self._pause = delay(self, 120, self._search)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.raw = check_box("Raw text", RAW_HINT, lambda on: session.configure(raw=on))
        self.count = label(kind="muted")

        self.status = ""  # the coverage status that the table is narrowed to
        self.statuses: dict[str, QPushButton] = {}
        for status, (glyph, role) in STATUS_MARKS.items():
            made = button("", partial(self._narrow, status), glyph, "filter", role)
            made.setCheckable(True)
            self.statuses[status] = made
        self.tally = frame("plain", row(*self.statuses.values(), spacing=4))

        self.narrowing = ElidedLabel()
        self.show_all = button("Show all", self._show_all, kind="link")
        narrowed = row(self.narrowing, None, self.show_all, margins=(12, 2, 8, 2))
        self._narrowed = frame("lit", narrowed)
        self.body = EmptyState(self.table)
        tools = row(self.search, self.count, self.raw, margins=(12, 0, 12, 6), spacing=12)
        self.setLayout(column(frame("line", tools), self._narrowed, self.body))

    def refresh(self) -> None:
        session = self._session
        table, coverage, chosen = session.corpus.value, session.coverage.value, session.selection
        self.raw.setVisible(session.has_texts)
        self.raw.setChecked(session.files.settings.raw)
        self.tally.setVisible(coverage is not None)
        if self._drawn.changed("narrowing", table, chosen.sentences):
            self.status = ""
            self.search.clear()
            self.table.search("")
        if self._drawn.changed("rows", table, coverage, chosen.sentences, self.status):
            self._show_tally(coverage)
            self.table.fill(*_columns(table, coverage) if table else (), only=self._only(coverage))
            self._show_count()
            rows = self.table.source.rows
            narrowed = self._drawn.changed("filter", chosen.sentences, self.status)
            if narrowed and rows and chosen.row not in rows:
                session.select(row=rows[0], rank=0)
        self.table.choose(session.selection.row)

    def _only(self, coverage: Coverage | None) -> Collection[int] | None:
        sentences, only = self._session.selection.sentences, None
        if isinstance(sentences, RuleSentences):
            only = set(coverage.uses.get(sentences.rule, ()) if coverage else ())
            self.narrowing.setText(f"Sentences that use  {sentences.rule}")
        elif isinstance(sentences, ListedSentences):
            only = set(sentences.rows)
            self.narrowing.setText(sentences.title)
        self._narrowed.setVisible(sentences is not None)
        if self.status and coverage:
            rows = set(coverage.rows[self.status])
            return rows if only is None else rows & only
        return only

    def _show_tally(self, coverage: Coverage | None) -> None:
        if coverage is None:
            return
        for status, made in self.statuses.items():
            count, name = len(coverage.rows[status]), STATUS_NAMES[status].lower()
            share = f" ({percent(coverage.share)})" if status == "full" else ""
            made.setText(f"{count_text(count)} {name}{share}")
            made.setToolTip(f"Show only these rows: {STATUS_HINTS[status]}")
            made.setChecked(status == self.status)

    def _show_count(self) -> None:
        shown, total = len(self.table.source.rows), self.table.source.total
        rows = counted(total, "row")
        self.count.setText(f"{count_text(shown)} of {rows}" if shown < total else rows)
        self.body.show_content_if(shown, "No row matches", offer=("Show all rows", self._show_all))

    def _search(self) -> None:
        self.table.search(self.search.text())
        self.table.choose(self._session.selection.row)
        self._show_count()

    def _narrow(self, status: str) -> None:
        self.status = "" if status == self.status else status
        self.refresh()

    def _show_all(self) -> None:
        self.status = ""
        self.search.clear()
        self._session.select(sentences=None)
        self.refresh()
        self._search()


def _columns(table: CorpusTable, coverage: Coverage | None) -> list[Column]:
    blank = [None] * len(table)
    statuses = coverage.statuses if coverage else blank
    columns = [
        Column("Row", range(1, len(table) + 1), "number", len(str(len(table)))),
        Column(
            "Coverage",
            statuses,
            width=13,
            show=STATUS_NAMES.__getitem__,
            mark=lambda row: STATUS_MARKS.get(statuses[row] or ""),
        ),
        Column("Derivations", coverage.derivations if coverage else blank, "number", 8, count_text),
    ]
    if table.metadata.text_column is not None:
        crowded = 32 if len(table.others) > 2 else 0  # or it gets only the room that is left
        columns.append(Column("Text", table.texts, width=crowded, searched=True))
    else:
        del columns[1:]  # there is nothing to derive
    if table.metadata.input_column is not None:
        width = 0 if table.metadata.text_column is None else 15
        columns.append(Column("Input", table.inputs, width=width, searched=True))
    return columns + [
        Column(name, values, width=_width(values), searched=True)
        for name, values in table.others.items()
    ]


def _width(values: Sequence[str]) -> int:
    return max(7, min(max(map(len, values[:200]), default=0) + 1, 18))
