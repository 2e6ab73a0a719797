"""One correction: what is typed, the rule that it comes to, and every text that it changes."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCompleter, QWidget

from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.rules.highlighter import colour_rule
from pcru_studio.gui.widgets.controls import Combo, delay, label, set_look
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, holder, row
from pcru_studio.gui.widgets.text import clipped
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.corrections import CorrectionState
from pcru_studio.workspace.jobs.corrections import ChosenWords, CorrectionKind, CorrectionProposal
from .changed_texts import ChangedTexts
from .sentence_box import SentenceBox

TITLES: dict[CorrectionKind, str] = {
    "retype": "Retype the sentence",
    "never": "Never say this",
    "when": "Only when",
    "prefer": "Prefer this",
}
_ASKS: dict[CorrectionKind, str] = {
    "retype": "Type it as it should be. This row's values stand for every row's.",
    "never": "No mode will say “{}” by these rules. The corpus's texts still parse.",
    "when": "Type or choose a condition for saying “{}”.",
    "prefer": "Every mode will say “{}” wherever it can.",
}


class CorrectionDialog(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub, chosen: ChosenWords, kind: CorrectionKind):
        super().__init__(parent, TITLES[kind], "Apply")
        self._hub, self._chosen, self._kind, self._drawn = hub, chosen, kind, LastDrawn()
        self._state = state = hub.session.feature(CorrectionState)
        self._pause = delay(self, 250, self._typed)
        self.text = Words("The text")
        self.sentence = SentenceBox()
        self.sentence.textChanged.connect(self._edited)
        self.sentence.entered.connect(self._entered)
        self.condition = Combo("Condition")
        self.condition.setEditable(True)
        self.condition.setFont(theme.code_font())
        self.condition.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        if completer := self.condition.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.condition.editTextChanged.connect(self._edited)
        self.way = Combo("Which rules to change")
        self.way.activated.connect(lambda at: state.change(*self._entry(), at))
        self.rules = Words("The rules as they will be", most_lines=4)
        self.rules.setFont(theme.code_font())
        self._card = frame("card", column(self.rules, margins=(8, 6, 8, 6)))
        self.notes, self.summary = label(kind="muted", wrap=True), label(kind="title", wrap=True)
        self.changes = ChangedTexts()
        words = clipped(" ".join(chosen.text[slice(*chosen.stretch)].split()), 70)
        self._only = holder(row(label("Only when"), self.condition, grow=self.condition))
        if line := self.condition.lineEdit():
            line.setPlaceholderText(
                "Optional. Other rows keep the old wording" * (kind == "retype")
            )
        asking = self.text, label(_ASKS[kind].format(words), wrap=True), self.sentence, self._only
        made = self.way, self._card, self.notes, self.summary
        self.set_content(*asking, *made, frame("card", column(self.changes, margins=(1, 1, 1, 4))))
        self.sentence.setVisible(kind == "retype")
        self._only.setVisible(kind in ("retype", "when"))
        self.resize(900, 600)
        self.finished.connect(self._end)
        hub.changed.connect(self._refresh)
        state.begin(chosen, kind)

    def use(self) -> bool:
        if correction := self._state.correction:
            self._hub.fix_wanted.emit(correction.fix)
            self._hub.say("The rules are changed. Undo takes it back.")
        return correction is not None

    def _end(self) -> None:
        self._hub.changed.disconnect(self._refresh)
        self._pause.stop()
        self._state.end()

    def _entry(self) -> tuple[str | None, str]:
        sentence = self.sentence.toPlainText() if self.sentence.is_changed else None
        return sentence, self.condition.currentText().strip()

    def _edited(self) -> None:
        self.confirm.setEnabled(False)
        self._pause.start()

    def _typed(self) -> None:
        self._pause.stop()
        self._state.change(*self._entry(), self._state.way)

    def _entered(self) -> None:
        """Enter applies only a rule that has been on show, and otherwise asks for it now."""
        self.confirm.click() if self.confirm.isEnabled() else self._typed()

    def _refresh(self) -> None:
        state = self._state
        proposal, correction = state.proposal.value, state.correction
        if self._drawn.changed("asking", proposal and proposal.stretch):
            self._ask(proposal)
        self.confirm.setEnabled(correction is not None and not self._pause.isActive())
        current = state.proposal.current_value
        self.show_problem(state.proposal.error or (current.problem if current else ""))
        ways = [clipped(each.title, 110) for each in (proposal.corrections if proposal else ())]
        self.way.set_items(ways, min(state.way, len(ways) - 1))
        self.way.setVisible(len(ways) > 1)
        if not state.proposal.running and self._drawn.changed("rules", correction):
            self.rules.say("\n".join(correction.rules) if correction else "")
            colour_rule(self.rules.document())
            self.notes.setText(" ".join(correction.notes) if correction else "")
        self._card.setVisible(bool(self.rules.text))
        self.notes.setVisible(bool(self.notes.text()))
        effect = state.effect.current_value or state.first_effect.current_value
        more = "" if state.effect.current else " Retraining may change more…"
        waiting = (
            "Finding the texts that it changes…" if correction and not state.effect.halted else ""
        )
        self.summary.setText(effect.summary + more if effect else state.effect.error or waiting)
        set_look(self.summary, "kind", "error" if effect and effect.is_harmful else "title")
        if self._drawn.changed("effect", effect):
            self.changes.show_changes(effect.changed if effect else None)

    def _ask(self, proposal: CorrectionProposal | None) -> None:
        text, stretch = self._chosen.text, proposal.stretch if proposal else self._chosen.stretch
        self.text.say(text)
        self.text.light(stretch)
        self.sentence.setEnabled(proposal is not None)
        if proposal:
            self.sentence.begin(text[slice(*stretch)])
            typed = self.condition.currentText()
            with QSignalBlocker(self.condition):
                self.condition.addItems(proposal.conditions)
                self.condition.setEditText(typed)
            (self.sentence if self._kind == "retype" else self.condition).setFocus()
