"""A row's facts beside its words, with a line for each link."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QDialog, QGraphicsScene, QGraphicsView, QWidget

from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task, TaskBar
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.controls import ElidedLabel, label, spin_box, tool
from pcru_studio.gui.widgets.layouts import column, frame, header
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.workspace.jobs import alignment
from pcru_studio.workspace.jobs.checking import GrammarFiles
from pcru_studio.workspace.jobs.corpora import CorpusTable

if TYPE_CHECKING:
    from pcru_studio.evaluation.baselines.examples import RowAlignment

_GAP = 170
_METHOD = "IBM Model 1 and then an HMM, in both directions, as the learned systems use them."


class AlignmentDialog(QDialog):
    def __init__(self, parent: QWidget, hub: Hub, files: GrammarFiles, table: CorpusTable) -> None:
        super().__init__(parent)
        self._session = hub.session
        self._first = first = max(0, hub.session.selection.row - alignment.MOST_ALIGNED // 2)
        self._table = table.part(first, first + alignment.MOST_ALIGNED)
        self._found: Sequence[RowAlignment | None] = ()
        self.row = spin_box("Row of the corpus", first + 1, first + len(self._table))
        self.row.setValue(hub.session.selection.row + 1)
        self.row.valueChanged.connect(self._draw)
        self.view = QGraphicsView()
        self.view.setScene(QGraphicsScene(self.view))
        self.view.setAccessibleName("Alignment")
        self.view.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.body = EmptyState(self.view)
        self.body.say("Aligning…")
        self.task = Task(self, hub, "Aligning")
        save = partial(saving.export_scene, self.view, "alignment")
        self.export = export = tool("Export as PNG or SVG", "tray-arrow-down", save)
        export.setEnabled(False)
        top = header(label("Row", "muted"), self.row, ElidedLabel(_METHOD, "muted"), None, export)
        card = frame("card", column(top, self.body, margins=(2, 0, 2, 3)))
        self.setLayout(column(card, TaskBar(self.task), margins=(10, 10, 10, 4), spacing=4))
        self.setWindowTitle("Word alignment")
        self.resize(720, 600)
        self.finished.connect(self.deleteLater)
        refuse = partial(self.body.say, "The rows cannot be aligned")
        self.task.run(alignment.align, files, self._table, done=self._arrived, failed=refuse)

    def _arrived(self, found: Sequence["RowAlignment | None"]) -> None:
        self._found = found
        self._draw()

    def _draw(self) -> None:
        if not self._found:
            return
        at, scene = self.row.value() - 1 - self._first, self.view.scene()
        self._session.select_row(self.row.value() - 1)
        self.export.setEnabled(self._found[at] is not None)
        if (found := self._found[at]) is None:
            why = "It needs a text, and an input that can be read."
            self.body.say("This row has no alignment", why)
            return
        facts = [f"{fact.field} = {fact.value}" for fact in found.facts]
        if any(fact.record for fact in found.facts):
            facts = [f"{f.record + 1}. {text}" for f, text in zip(found.facts, facts, strict=True)]
        words = [found.text[start:end] for start, end in found.words]
        height = max(len(facts), len(words)) * (self.fontMetrics().height() + 5)
        scene.clear()
        left = self._draw_column(facts, {fact for fact, _ in found.links}, height, 0)
        right = self._draw_column(words, {word for _, word in found.links}, height, _GAP)
        for fact, word in found.links:
            scene.addLine(8, left[fact], _GAP - 8, right[word], QPen(theme.colour("bar"), 1.6))
        scene.setSceneRect(scene.itemsBoundingRect().adjusted(-10, -10, 10, 10))
        links = (f"{facts[fact]}: {words[word]}" for fact, word in found.links)
        self.view.setAccessibleDescription("; ".join(links))
        self.body.show_content()

    def _draw_column(
        self, texts: Sequence[str], linked: set[int], height: float, x: float
    ) -> list[float]:
        """Draw a column of texts that ends at 0 or starts at `x`, and give the y of each."""
        middles = [height * (at + 0.5) / len(texts) for at in range(len(texts))]
        for at, (text, middle) in enumerate(zip(texts, middles, strict=True)):
            item = self.view.scene().addSimpleText(text[:60], self.font())
            item.setBrush(theme.colour("text" if at in linked else "muted"))
            size = item.boundingRect()
            item.setPos(x or -size.width(), middle - size.height() / 2)
        return middles
