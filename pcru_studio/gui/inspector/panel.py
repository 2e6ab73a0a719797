"""The inspector: draws the `Explanation` of whatever is selected."""

from functools import partial
from itertools import accumulate
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.rules.highlighter import colour_rule
from pcru_studio.gui.widgets.controls import Chip, ElidedLabel, button, label, set_look
from pcru_studio.gui.widgets.fitting import FittedTable
from pcru_studio.gui.widgets.fold import Fold
from pcru_studio.gui.widgets.layouts import column, header, holder, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.text import caption
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.explanation import Explanation, Link
from pcru_studio.workspace.inspector import explain
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.selection import ChoiceSubject, RuleSentences, RuleSubject
from pcru_studio.workspace.wording import probability

MOST_LINKS = 5
_UNDER = "Under "


class Inspector(QFrame):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._drawn = LastDrawn()
        self._questions = hub.session.questions
        self.explanation: Explanation | None = None
        self.heading = ElidedLabel(kind="muted")
        self.stale = Chip()
        self.trail = Words("The choices above", most_lines=2)
        self.trail.setToolTip("The way down to this rule. Click a name for the choice made there.")
        self.trail.setObjectName("trail")
        self.trail.chosen.connect(self._climb)
        self.code = Words("The selected rule or input", most_lines=3)
        self.code.setFont(theme.code_font())
        self.facts = Words("Explanation", most_lines=6)
        self.preview = Words("Preview", most_lines=3)
        self.links = [
            button("", partial(self._follow, at), kind="link") for at in range(MOST_LINKS)
        ]
        self.table = FittedTable("Details")
        self.notes = TableView("Rules that do not apply", wraps=True)
        self.notes.picked.connect(self._note_picked)
        self.notes.setMinimumHeight(48)
        self.table.picked.connect(self._row_picked)
        self.table.cell_clicked.connect(self._cell_clicked)
        self.table.setMinimumHeight(48)
        self._spare = QWidget()

        links = row(*self.links, None, spacing=6)
        lines = self.trail, self.code, self.facts, self.preview
        words = column(*lines, links, margins=(9, 4, 9, 0))
        layout = column(words, self.table, self.notes, self._spare, margins=(0, 0, 0, 4))
        for part in self.table, self.notes, self._spare:
            layout.setStretchFactor(part, 1)
        self.body = EmptyState(holder(layout))
        self.setObjectName("card")
        self.setAccessibleName("Inspector")
        self.fold = Fold("the inspector", self, [self.body], "inspector")
        title = label("Inspector", "title")
        self._top = header(title, self.heading, None, self.stale, self.fold)
        self.fold.turned.connect(self._show_fold)
        self.setLayout(column(self._top, self.body))
        hub.changed.connect(self._refresh)

    def take_focus(self) -> None:
        self.fold.unfold()
        next((t for t in (self.table, self.notes) if t.isVisible()), self.facts).setFocus()

    def restyle(self) -> None:
        if self.explanation:
            colour_rule(self.code.document())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.fold.unfold()

    def _show_fold(self) -> None:
        folded = self.fold.folded
        set_look(self._top, "folded", "yes" if folded else "")
        set_look(self.heading, "kind", "link" if folded else "muted")
        self.setCursor(Qt.CursorShape.PointingHandCursor) if folded else self.unsetCursor()

    def _refresh(self) -> None:
        if self._questions != self._session.questions:
            self._questions = self._session.questions
            self.fold.unfold()
        self.explanation = now = explain(self._session)
        if now and now.stale:
            self.stale.say_soon("Stale", "warning", "This is from before the latest change.")
        else:
            self.stale.say("")
        if not self._drawn.changed("explanation", now):
            return
        self.heading.setText(now.title if now else "")
        if now is None:
            advice = "Choose a rule, a sentence, a node of a tree or a generated word."
            self.body.say("Nothing is selected", advice)
            return
        self.body.show_content()
        self._show_trail([link.title for link in now.trail])
        self.code.say(now.code)
        self.code.setVisible(bool(now.code))
        self.restyle()
        self.facts.say(now.facts)
        self.preview.remark(now.preview)
        self.preview.setVisible(bool(now.preview))
        for at, link in enumerate(self.links):
            link.setVisible(at < len(now.links))
            link.setText(caption(shorten(now.links[at].title, 44)) if at < len(now.links) else "")
        self._fill(now)

    def _show_trail(self, names: list[str]) -> None:
        starts = accumulate((len(name) + 3 for name in names), initial=len(_UNDER))
        places = [(at, at + len(name)) for at, name in zip(starts, names, strict=False)]
        self.trail.say(_UNDER + " › ".join(names), places, [((0, len(_UNDER)), "muted")])
        self.trail.light(None)
        self.trail.setVisible(bool(names))

    def _fill(self, now: Explanation) -> None:
        listed = bool(now.rivals or now.texts or now.fields)
        self.table.setVisible(listed)
        self.notes.setVisible(bool(now.notes))
        self._spare.setVisible(not (listed or now.notes))
        self.preview.grow_to(0 if listed or now.notes else 12)
        if notes := now.notes:
            self.notes.fill(
                Column(now.noted, [each.shown or each.rule for each in notes], "code"),
                Column(now.notes_title, [each.note for each in notes]),
            )
        if rivals := now.rivals:
            chosen = next((at for at, rival in enumerate(rivals) if rival.chosen), None)
            uses = [None if rival.chosen else "Use" for rival in rivals]
            can_override = isinstance(self._session.selection.subject, ChoiceSubject) and any(uses)

            def mark(at: int) -> tuple[str, str]:
                return ("check-circle", "accent") if at == chosen else ("circle-small", "line")

            self.table.fill(
                Column("Alternatives", [rival.shown for rival in rivals], "code", mark=mark),
                Column("Count", [rival.count for rival in rivals], "link", 6, count_text),
                Column("Probability", [r.probability for r in rivals], "bar", 9, probability),
                *([Column("Override", uses, "link", 5)] if can_override else []),
            )
            self.table.choose(None)
            self.table.choose(chosen)
        elif now.texts:
            self.table.fill(
                Column("Row", [text.row + 1 for text in now.texts], "link", 4),
                Column("Text", [text.text for text in now.texts]),
                Column("Words", [text.length for text in now.texts], "number", 4),
            )
        elif now.fields:
            names, values = zip(*now.fields, strict=True)
            self.table.fill(Column("Part", names, width=10), Column("Value", values, "code"))
            self.table.choose(None)

    def _row_picked(self, at: int) -> None:
        now = self.explanation
        if now and now.rivals:
            self._hub.reveal_rule(now.rivals[at].rule)
        elif now and now.texts:
            self._session.select(row=now.texts[at].row, rank=0, typed=None)

    def _note_picked(self, at: int) -> None:
        assert self.explanation
        self._hub.reveal_rule(self.explanation.notes[at].rule)

    def _cell_clicked(self, at: int, title: str) -> None:
        session, rivals = self._session, self.explanation.rivals if self.explanation else ()
        subject, outputs = session.selection.subject, session.outputs.value
        if rivals and title in ("Count", "Probability"):
            self._hub.show_sentences(RuleSentences(rivals[at].rule))
        elif title == "Override" and isinstance(subject, ChoiceSubject) and outputs:
            choice = outputs.of(subject.mode).choices[subject.choice]
            session.override(subject.mode, choice, rivals[at].rule)

    def _climb(self, at: int) -> None:
        assert self.explanation
        self._go(self.explanation.trail[at])

    def _follow(self, at: int) -> None:
        assert self.explanation
        self._go(self.explanation.links[at])

    def _go(self, link: Link) -> None:
        hub = self._hub
        match link:
            case Link(_, "rule", rule):
                hub.reveal_rule(rule)
            case Link(_, "figures", rule):
                hub.show_figures(rule)
            case Link(_, "sentences", sentences):
                hub.show_sentences(sentences)
            case Link(_, "subject", subject):
                hub.session.select(subject=subject)
                if isinstance(subject, RuleSubject):
                    hub.reveal_rule(subject.rule)
                elif isinstance(subject, ChoiceSubject) and (outputs := hub.session.outputs.value):
                    hub.reveal_rule(outputs.of(subject.mode).choices[subject.choice].rule)
            case Link(_, "generation", number):
                hub.session.select_row(number)
                hub.show_page(PageId.COMPARE)
            case Link(_, "input", (typed, as_form)):
                hub.session.select(typed=typed, as_form=as_form)
                hub.show_page(PageId.COMPARE)
            case Link(_, "fix", fix):
                hub.fix_wanted.emit(fix)
            case Link(_, "filter", derivation_filter):
                hub.session.select(derivation_filter=derivation_filter, rank=0)
            case Link(_, "page", page):
                hub.show_page(page)
