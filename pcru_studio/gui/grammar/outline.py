"""The Outline page: every relation and then every type, in file order."""

from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.engine.grammar.terms import BUILT_IN
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.widgets.controls import label, search_box
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.relations import Relations


class OutlinePage(Panel):
    page_id = PageId.OUTLINE
    title = "Outline"
    glyph = "format-list-text"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._types: list[str] = []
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
        index = NameIndex(grammar.files.sources)
        self._types = [name for name in index.types if name not in BUILT_IN]
        self._firsts = [rules[0].text for rules in relations.rules.values()]
        places = [next(index.definitions("type", name)).span for name in self._types]
        lines = [" ".join(index.line(at.file, at.line).split()) for at in places]
        blank, groups = [None] * len(self._types), relations.rules.values()
        unused = [sum(not relations.count(rule) for rule in rules) for rules in groups]
        uses = [round(relations.uses(name), 1) for name in relations.rules]

        def mark(at: int) -> tuple[str, str]:
            return ("code-braces", "nonterminal") if at < len(uses) else ("tag-outline", "variable")

        columns = [
            Column("Name", [*relations.rules, *self._types], "code", 26, mark=mark, searched=True),
            Column("First line", self._firsts + lines, "code"),
            Column("Rules", [*map(len, groups), *blank], "number", 4, count_text),
            Column("Unused", [*unused, *blank], "number", 4, count_text),
            Column("Count", [*uses, *blank], "number", 7, count_text),
        ]
        self.table.fill(*columns if trained else columns[:3])
        self.count.setText(f"{counted(len(groups), 'relation')}, {counted(len(blank), 'type')}")

    def _go(self, at: int) -> None:
        if at < len(self._firsts):
            self.hub.select_rule(self._firsts[at])
            return
        name = self._types[at - len(self._firsts)]
        if found := next(NameIndex(self.session.files.texts).definitions("type", name), None):
            self.hub.span_wanted.emit(found.span)
