"""The Changes page: the grammar as it stands, against the last save or a snapshot."""

from collections.abc import Sequence
from functools import partial

from pcru_studio.authoring.versions import VersionComparison
from pcru_studio.engine.wording import count_text
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import Combo, Tile, button, label, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.changes import ChangesState
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.pages import PageId
from .on_demand_page import OnDemandPage, row_column

_KINDS = ("Rows lost", "Rows gained", "Ambiguity", "Outputs", "Rules")


class ChangesPage(OnDemandPage[VersionComparison]):
    page_id = PageId.CHANGES
    title = "Changes"
    glyph = "file-compare"
    corpus_reason = "An edit is judged by what it does to a corpus."

    def __init__(self, hub: Hub) -> None:
        self._versions = versions = hub.session.feature(ChangesState)
        super().__init__(hub, versions)
        self._lists: dict[str, list[Column]] = {}
        self.kind = _KINDS[0]
        self.against = Combo("Version to compare with", 22)
        self.against.textActivated.connect(versions.choose)
        self.snapshot = button("Take a snapshot", versions.snapshot, "camera-outline")
        self.tiles = {kind: Tile(partial(self._list, kind)) for kind in _KINDS}
        for tile in self.tiles.values():
            tile.setCheckable(True)
        self.table = TableView("Changes")
        self.table.picked.connect(self._picked)
        self._holder = EmptyState(self.table)
        content = column(row(*self.tiles.values(), margins=(12, 2, 12, 8)), self._holder)
        self.body = EmptyState(frame("plain", content), self.glyph)
        self._export = tool("Export this list as CSV", "tray-arrow-down", self.table.export)
        parts = (label("Compare with", "muted"), self.against, self.snapshot, None, self._export)
        top = header(*parts, style="plain")
        self.setLayout(column(self.banner, top, self.body, margins=(0, 0, 0, 3)))

    def refresh(self) -> None:
        versions = self._versions
        self.against.set_items(versions.names, versions.against)
        if versions.unchanged and self.session.has_texts:
            self.explained = True
            self.drawn.changed("found")
            advice = "Edit a rule, and the rows that it gains and loses appear here."
            self.body.say("The grammar has not changed", advice)
        else:
            super().refresh()
        self._export.setVisible(not self.body.empty)

    def present(self, found: VersionComparison, table: CorpusTable) -> None:
        def texts(rows: Sequence[int]) -> list[Column]:
            return [row_column(rows), Column("Text", [table.texts[row] for row in rows])]

        counts, outputs = found.ambiguity, found.outputs
        signs = ["Added"] * len(found.added) + ["Removed"] * len(found.removed)
        lists = (
            texts(found.lost),
            texts(found.gained),
            [
                *texts([each.row for each in counts]),
                Column(
                    "Derivations before", [each.old for each in counts], "number", 8, count_text
                ),
                Column("Now", [each.new for each in counts], "number", 8, count_text),
            ],
            [
                row_column([each.row for each in outputs]),
                Column("Greedy's text before", [each.old or "(no text)" for each in outputs]),
                Column("Now", [each.new or "(no text)" for each in outputs]),
            ],
            [
                Column("Change", signs, width=8),
                Column("Rule", [*found.added, *found.removed], "code"),
            ],
        )
        self._lists = dict(zip(_KINDS, lists, strict=True))
        sizes = {kind: len(columns[0].values) for kind, columns in self._lists.items()}
        for kind, size in sizes.items():
            self.tiles[kind].say(count_text(size), kind)
        self._list(next(filter(sizes.get, (self.kind, *_KINDS)), self.kind))

    def _list(self, kind: str) -> None:
        self.kind = kind
        for name, tile in self.tiles.items():
            tile.setChecked(name == kind)
        self.table.fill(*self._lists[kind])
        self._holder.show_content_if(self.table.source.total, "No change")

    def _picked(self, at: int) -> None:
        first, second, *_ = self._lists[self.kind]
        if self.kind == "Rules":
            self.hub.select_rule(second.values[at])
            return
        self.session.select_row(first.values[at] - 1)
        if self.kind == "Outputs":
            self.hub.show_page(PageId.COMPARE)
        else:
            self.show_rows(self.kind, [row - 1 for row in first.values])
