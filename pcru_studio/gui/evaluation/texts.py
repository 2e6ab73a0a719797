"""One system's held-out texts, the worst first."""

from collections.abc import Sequence

from pcru_studio.evaluation.scores.figures import METRICS, ScoredText
from pcru_studio.evaluation.scores.worst import WorstBy, faults_behind, worst
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.scores import Scored
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.scores import ScoresState
from pcru_studio.workspace.selection import TextSubject

TITLES: dict[WorstBy, str] = {
    "bleu": "the lowest held-out BLEU-4 first",
    "nist": "the lowest held-out NIST-5 first",
    "length": "the furthest from its references in length first",
    "missing": "texts that leave out a value",
    "wrong": "texts that change a value",
    "invented": "texts that invent a value",
    "untrue": "texts that change or invent a value",
    "faulty": "texts that leave out, change or invent a value",
    "no_text": "inputs that got no text",
}


class WorstTexts(EmptyState):
    def __init__(self, hub: Hub) -> None:
        self.table = TableView("Worst rows")
        super().__init__(self.table)
        self._hub = hub
        self._subjects: tuple[Scored, str, Sequence[ScoredText]] | None = None
        self.table.visited.connect(self._inspect)
        self.table.cell_clicked.connect(self._cell_clicked)

    def list(self, scored: Scored, system: str, criterion: WorstBy, field: str = "") -> None:
        texts, cases = worst(scored.evaluation, system, criterion, field), scored.evaluation.cases
        self._subjects = scored, system, texts
        columns = [
            Column("Row", [scored.rows[each.case] + 1 for each in texts], "link", 4),
            _reason(texts, criterion, field),
            Column("Text", [each.text for each in texts]),
        ]
        if any(each.scores for each in texts):
            columns.append(Column("Reference", [cases[each.case].references[0] for each in texts]))
        else:
            columns.append(Column("Input", [cases[each.case].input for each in texts], "code"))
        self.table.choose(None)
        self.table.fill(*columns)
        self.table.scrollToTop()
        self.show_content_if(texts, "There are none")

    def _inspect(self, at: int) -> None:
        assert self._subjects
        scored, system, texts = self._subjects
        self._hub.session.select(subject=TextSubject(scored, system, texts[at]))

    def _cell_clicked(self, at: int, title: str) -> None:
        assert self._subjects
        row = self._hub.session.feature(ScoresState).row_of(self._subjects[2][at].case)
        if title == "Row" and row is not None:
            self._hub.session.select(sentences=None)
            self._hub.session.select_row(row)
            self._hub.show_page(PageId.SENTENCES)


def _reason(texts: Sequence[ScoredText], criterion: WorstBy, field: str) -> Column:
    """The column that shows what put the texts in this order."""
    if criterion in METRICS:
        scores = [each.scores[criterion] for each in texts]
        return Column(METRICS[criterion], scores, "number", 5, "{:.3f}".format)
    if criterion == "length":
        return Column("Words", [each.words for each in texts], "number", 4)
    if criterion == "no_text":
        return Column("Problem", [each.problem for each in texts])
    faults = [_listed(each, faults_behind(each, criterion, field)) for each in texts]
    return Column("Values", faults, width=18)


def _listed(marked: ScoredText, wanted: Sequence[str]) -> str:
    kinds = marked.faults._asdict().items()
    shown = {kind: [fault for fault in faults if fault in wanted] for kind, faults in kinds}
    return "; ".join(f"{kind} {', '.join(faults)}" for kind, faults in shown.items() if faults)
