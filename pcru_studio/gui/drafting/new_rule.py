"""A rule from the words that are selected in a sentence."""

from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.terminals import phrase_syntax
from pcru_studio.engine.errors import InputError
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import Combo, label, text_box
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.workspace.new_rules import add_rule_fix, left_sides


class NewRuleDialog(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub, words: str) -> None:
        super().__init__(parent, "Make a rule", "Add the rule")
        self._hub = hub
        self.left = Combo("Left side", 40)
        self.left.setEditable(True)
        self.left.addItems(left_sides(hub.session))
        self.left.setCurrentText("")
        phrase = phrase_syntax(words.lower() if words.isupper() else words)
        self.right = text_box("Right side", phrase)
        for part in self.left, self.right:
            part.setFont(theme.code_font())
        advice = "Choose the nonterminal that can say these words, or name a new one."
        lines = form(("&Nonterminal", self.left), ("&Expands to", self.right))
        self.set_content(label(advice, "muted"), lines)

    def use(self) -> None:
        if not self.left.currentText().strip():
            raise InputError("The rule needs a nonterminal.")
        fix = add_rule_fix(self._hub.session, self.left.currentText(), self.right.text())
        self._hub.fix_wanted.emit(fix)
