"""A rule from the words that are selected in a sentence."""

from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.terminals import phrase_syntax
from pcru_studio.engine.errors import InputError
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.gui.widgets.parts import combo, label, text_box
from pcru_studio.workspace.new_rules import adding, left_sides


class NewRuleDialog(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub, words: str) -> None:
        super().__init__(parent, "Make a rule", "Add the rule")
        self._hub = hub
        self.left = combo("Left side", 40)
        self.left.setEditable(True)
        self.left.addItems(left_sides(hub.session))
        self.left.setCurrentText("")
        self.right = text_box(
            "Right side", phrase_syntax(words.lower() if words.isupper() else words)
        )
        for part in self.left, self.right:
            part.setFont(theme.code_font())
        advice = label(
            "Choose the nonterminal that can say these words, or name a new one.", "muted"
        )
        self.hold(advice, form(("&Nonterminal", self.left), ("&Expands to", self.right)))

    def use(self) -> None:
        if not self.left.currentText().strip():
            raise InputError("The rule needs a nonterminal.")
        self._hub.fix_wanted.emit(
            adding(self._hub.session, self.left.currentText(), self.right.text())
        )
