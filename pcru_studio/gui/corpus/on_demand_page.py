"""A page whose job starts only when the page is on show."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.on_demand import OnDemand
from pcru_studio.workspace.selection import ListedSentences

T = TypeVar("T")


class OnDemandPage(Panel, Generic[T]):
    corpus_reason = ""  # shown while there is none
    body: EmptyState

    def __init__(self, hub: Hub, on_demand: OnDemand[T]) -> None:
        super().__init__(hub)
        self._on_demand = on_demand

    def present(self, found: T, table: CorpusTable) -> None:
        raise NotImplementedError

    def results(self) -> Results:
        return [self.session.corpus, self.session.coverage, self._on_demand.result]

    def refresh(self) -> None:
        found, table = self._on_demand.result.value, self.session.corpus.value
        if not self.session.has_texts:
            self.ask_for_corpus(self.body, self.corpus_reason)
        elif found is None or table is None or self._on_demand.result.error:
            self.drawn.changed("found")
            self.explain_absence(self.body)
        elif self.drawn.changed("found", id(found), found):
            self.body.show_content()
            self.present(found, table)

    def show_rows(self, title: str, rows: Sequence[int]) -> None:
        self.hub.show_sentences(ListedSentences(title, rows))

    def showEvent(self, event: QShowEvent) -> None:
        self._on_demand.watch(True)
        super().showEvent(event)
        self.hub.changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._on_demand.watch(False)


def row_column(rows: Sequence[int]) -> Column:
    return Column("Row", [row + 1 for row in rows], "link", len(str(max(rows, default=0))) + 1)
