"""The Outline page: every relation, and then every type, let, table and `say` line."""

from collections import Counter

from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.authoring.editing.outline import OutlineEntry, outline_entries
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.widgets.controls import label, search_box
from pcru_studio.gui.widgets.fitting import fit_column
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.relations import Relations

MARKS = {
    "relation": ("code-braces", "nonterminal"),
    "type": ("tag-outline", "variable"),
    "let": ("equal", "field"),
    "table": ("table", "field"),
    "say": ("format-list-checks", "keyword"),
}


class OutlinePage(Panel):
    page_id = PageId.OUTLINE
    title = "Outline"
    glyph = "format-list-text"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._entries: list[OutlineEntry] = []
        self._firsts: list[str] = []  # each relation's first rule
        self.table = TableView("Outline")
        self.table.visited.connect(self._go)
        self.search = search_box("Filter the names")
        self.search.textChanged.connect(self.table.search)
        self.count = label(kind="muted")
        top = frame("line", row(self.search, self.count, margins=(12, 6, 12, 6), spacing=12))
        self.body = EmptyState(frame("plain", column(top, self.table)), self.glyph)
        self.setLayout(column(self.banner, self.body, margins=(0, 0, 0, 3)))

    def refresh(self) -> None:
        grammar, trained = self.session.grammar, self.session.model.value
        if grammar is None:
            self.explain_absence(self.body)
            return
        self.body.show_content()
        if not self.drawn.changed("outline", grammar, trained):
            return
        relations = Relations(grammar, trained)
        self._entries = entries = outline_entries(NameIndex(grammar.files.sources))
        self._firsts = [rules[0].text for rules in relations.rules.values()]
        names, lines = [each.name for each in entries], [each.line for each in entries]
        blank, groups = [None] * len(entries), relations.rules.values()
        unused = [sum(not relations.count(rule) for rule in rules) for rules in groups]
        uses = [round(relations.uses(name), 1) for name in relations.rules]

        def mark(at: int) -> tuple[str, str]:
            return MARKS["relation" if at < len(uses) else entries[at - len(uses)].kind]

        columns = [
            Column("Name", [*relations.rules, *names], "code", 26, mark=mark, searched=True),
            Column("First line", self._firsts + lines, "code"),
            Column("Rules", [*map(len, groups), *blank], "number", 4, count_text),
            Column("Unused", [*unused, *blank], "number", 4, count_text),
            Column("Count", [*uses, *blank], "number", 7, count_text),
        ]
        self.table.fill(*columns if trained else columns[:3])
        fit_column(self.table, 0, 26)
        kinds = Counter(each.kind for each in entries if each.kind != "say")
        sizes = (counted(size, kind) for kind, size in {"relation": len(groups), **kinds}.items())
        self.count.setText(", ".join(sizes))

    def _go(self, at: int) -> None:
        if at < len(self._firsts):
            self.hub.select_rule(self._firsts[at])
            return
        # The text may have changed since the outline was drawn.
        wanted = self._entries[at - len(self._firsts)]
        same = [
            e for e in outline_entries(NameIndex(self.session.files.texts)) if e[:2] == wanted[:2]
        ]
        if found := min(same, key=lambda each: each.line != wanted.line, default=None):
            self.hub.span_wanted.emit(found.span)
