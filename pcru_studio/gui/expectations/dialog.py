"""Adding or changing an expectation."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pcru_studio.authoring.expectations import Expectation
from pcru_studio.evaluation.presentation.form_to_row import editable_input
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.controls import Combo, text_box
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.session import Session


class ExpectationDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, old: Expectation | None = None) -> None:
        super().__init__(parent, "Change the expectation" if old else "Add an expectation")
        self._expectations, self._old = session.feature(Expectations), old
        example = session.grammar.example if session.grammar else ""
        self.input = text_box("Input", editable_input(old.row) if old else "", example)
        self.input.setFont(theme.code_font())
        self.as_form = QCheckBox("The input is in rule syntax")
        self.as_form.setChecked(bool(old and old.as_form))
        self.kind = Combo("Must or must never")
        self.kind.addItems(["must be able to give", "must never be able to give"])
        self.kind.setCurrentIndex(bool(old and not old.must))
        self.text = text_box("Text", old.text if old else "")
        self.note = text_box("Note", old.note if old else "", "Why it matters (optional)")
        self.set_content(
            form(
                ("&Input", self.input),
                ("", self.as_form),
                ("", self.kind),
                ("&Text", self.text),
                ("&Note", self.note),
            )
        )
        self.setMinimumWidth(600)

    def use(self) -> None:
        old, typed = self._old, self.input.text().strip()
        same = old if old and typed == editable_input(old.row) else None
        made = Expectation(
            same.input if same else typed,
            self.text.text().strip(),
            must=not self.kind.currentIndex(),
            as_form=self.as_form.isChecked(),
            columns=same.columns if same else (),
            note=self.note.text().strip(),
        )
        self._expectations.add(made, old)
