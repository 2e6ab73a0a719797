"""The nonterminals, and the chosen one's rules with their counts and probabilities."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import ElidedLabel, search_box, tool
from pcru_studio.gui.widgets.layouts import column, header, holder, splitter
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.jobs.training import RuleFigures
from pcru_studio.workspace.selection import RuleSentences, RuleSubject
from pcru_studio.workspace.wording import probability

ALL, UNUSED = "All rules", "Never used"  # no nonterminal has a space in its name


class Probabilities(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._drawn = LastDrawn()
        self._figures: Sequence[RuleFigures] = ()
        self._members: dict[str, list[int]] = {}
        self._group = ""
        self.groups = TableView("Nonterminals")
        self.groups.moved.connect(lambda row: self._open(list(self._members)[row]))
        self.rules = TableView("Rule probabilities", wraps=True)
        self.rules.visited.connect(self._rule_chosen)
        self.rules.cell_clicked.connect(self._cell_clicked)
        self.heading = ElidedLabel(kind="title")
        self.search = search_box("Search all rules")
        self.search.textEdited.connect(self._searched)
        self.body = EmptyState(self.rules)
        export = tool("Export these rules as CSV", "tray-arrow-down", self.rules.export)
        right = holder(column(header(self.heading, None, self.search, export), self.body))
        split = splitter("training", {self.groups: 26, right: 74}, across=True)
        self.setLayout(column(split, margins=(0, 0, 0, 4)))
        hub.figures_wanted.connect(self._reveal)

    def refresh(self) -> None:
        trained = self._session.model.value
        if trained and trained.rules and self._drawn.changed("model", trained):
            self._figures = trained.rules
            self._list_groups()
            if self._group not in self._members:
                self._group = trained.first_relation
            self._show_rules()
        subject = self._session.selection.subject
        if trained and isinstance(subject, RuleSubject) and self._drawn.changed("subject", subject):
            self._reveal(subject.rule)

    def show_unused(self) -> None:
        self._open(UNUSED)

    def _list_groups(self) -> None:
        figures = self._figures
        named = defaultdict(list)
        for at, rule in enumerate(figures):
            named[rule.name].append(at)
        unused = [at for at, rule in enumerate(figures) if not rule.count]
        self._members = {ALL: list(range(len(figures))), UNUSED: unused, **named}
        sizes = [len(members) for members in self._members.values()]
        self.groups.fill(
            Column("Nonterminal", list(self._members)),
            Column("Rules", sizes, "number", 4, count_text),
        )

    def _open(self, group: str) -> None:
        self._group = group
        self.search.clear()
        self._show_rules()
        self.rules.scrollToTop()

    def _searched(self) -> None:
        self._group = ALL
        self._show_rules()

    def _show_rules(self) -> None:
        figures = self._figures
        self.groups.choose(list(self._members).index(self._group))
        self.heading.setText(self._group)
        self.rules.source.search(self.search.text())
        members = self._members[self._group]
        if self._group in (ALL, UNUSED):
            left = [Column("Left side", [rule.left for rule in figures], "code", searched=True)]
        elif figures[members[0]].arguments:
            left = [Column("Arguments", [rule.arguments for rule in figures], "code")]
        else:
            left = []
        if self._group not in (ALL, UNUSED) and any(figures[at].condition for at in members):
            left.append(Column("Condition", [rule.condition for rule in figures], "code"))
        favoured = [Column("Likelier when", [rule.favoured for rule in figures], searched=True)]
        self.rules.groups = [rule.group for rule in figures]
        self.rules.fill(
            *left,
            Column("Right side", [rule.right for rule in figures], "code", searched=True),
            Column("Count", [rule.count for rule in figures], "link", 7, count_text),
            Column("Probability", [r.probability for r in figures], "bar", 15, probability),
            *(favoured if any(figures[at].favoured for at in members) else ()),
            only=set(members),
        )
        why = "Every rule is used" if self._group == UNUSED else "No rule matches"
        self.body.show_content_if(self.rules.source.rows, why)

    def _reveal(self, rule: str) -> None:
        trained = self._session.model.value
        if trained and trained.rules is not self._figures:
            self.refresh()  # it was not on show when the model came
        at = trained.numbers.get(rule) if trained else None
        if at is not None and not self.rules.choose(at):
            self._open(self._figures[at].name)
            self.rules.choose(at)

    def _rule_chosen(self, row: int) -> None:
        self._hub.select_rule(self._figures[row].rule)

    def _cell_clicked(self, row: int, title: str) -> None:
        if title in ("Count", "Probability"):
            self._hub.show_sentences(RuleSentences(self._figures[row].rule))
