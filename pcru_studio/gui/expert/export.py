"""What the author sees once a generator has been exported."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QWidget

from pcru_studio.evaluation.reports.export import ExportSummary
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.controls import label
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame
from pcru_studio.gui.widgets.words import Words


class ExportedDialog(FormDialog):
    def __init__(self, parent: QWidget, path: Path, exported: ExportSummary) -> None:
        super().__init__(parent, "The generator is exported", "Copy the code")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        self.code = Words("Python that uses it", most_lines=8)
        self.code.setFont(theme.code_font())
        self.code.say(exported.code)
        notes = (f"It prints: {exported.text}" if exported.text else "", exported.rated)
        self.set_content(
            label(f"{path.name} holds the rules and all that was learned.", "heading", wrap=True),
            frame("card", column(self.code, margins=(10, 8, 10, 8))),
            *(label(note, "muted", wrap=True) for note in notes if note),
            None,
        )
        self.resize(780, 240)

    def use(self) -> None:
        QApplication.clipboard().setText(self.code.text)
