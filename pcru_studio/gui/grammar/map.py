"""The Map page: the selected rule's relation among its neighbours."""

from pcru_studio.engine.wording import count_text
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel
from pcru_studio.gui.widgets.controls import Combo, ElidedLabel, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, splitter
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.relations import Relations
from pcru_studio.workspace.selection import RuleSubject
from .picture import MapView

_LEGEND = "What expands to it, and what it expands to. Lines are as wide as their use."


class MapPage(Panel):
    page_id = PageId.MAP
    title = "Map"
    glyph = "graph-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._relations: Relations | None = None
        self.name = ""
        self.names = Combo("Relation", 18)
        self.names.textActivated.connect(self._choose)
        self.view = MapView()
        self.view.chosen.connect(self._choose)
        self.table = TableView("The relation's rules")
        self.table.picked.connect(lambda at: hub.select_rule(self.table.source.columns[0].text(at)))
        export = tool("Export the map as PNG or SVG", "tray-arrow-down", self.view.export)
        top = header(self.names, ElidedLabel(_LEGEND, "muted"), None, export, style="plain")
        parts = splitter("map", {self.view: 64, self.table: 36})
        self.body = EmptyState(frame("plain", column(top, parts)), self.glyph)
        self.setLayout(column(self.banner, self.body, margins=(0, 0, 0, 3)))

    def refresh(self) -> None:
        session = self.session
        grammar, trained, subject = session.grammar, session.model.value, session.selection.subject
        if grammar is None:
            self.explain_absence(self.body)
            return
        if self.drawn.changed("relations", grammar, trained) or self._relations is None:
            self._relations = Relations(grammar, trained)
            self.names.set_items(list(self._relations.rules))
        relations = self._relations
        if isinstance(subject, RuleSubject) and subject.rule in grammar.by_text:
            self.name = grammar.by_text[subject.rule].name
        if self.name not in relations.rules:
            self.name = max(relations.rules, key=lambda n: len(relations.children(n)), default="")
        if not self.name:
            self.body.say("No rules yet", "Write one, and its relation appears here.")
        elif self.drawn.changed("name", relations, self.name):
            self.body.show_content()
            self._draw(relations, self.name)

    def _draw(self, relations: Relations, name: str) -> None:
        self.names.setCurrentText(name)
        self.view.draw(name, relations.parents(name), relations.children(name))
        rules = relations.rules[name]
        counts = Column("Count", list(map(relations.count, rules)), "number", 8, count_text)
        self.table.fill(Column("Rule", [rule.text for rule in rules], "code"), counts)

    def _choose(self, name: str) -> None:
        if self._relations:
            self.hub.select_rule(self._relations.rules[name][0].text)
