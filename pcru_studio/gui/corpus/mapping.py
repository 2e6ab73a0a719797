"""Asking which of a file's columns hold the inputs and the texts."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from pcru_studio.corpus.files import Preview, is_bundled
from pcru_studio.gui.widgets.parts import column, combo, frame, label
from pcru_studio.gui.widgets.table import Table
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.project import CorpusEntry
from pcru_studio.workspace.project_files import is_synthetic


class MappingDialog(QDialog):
    def __init__(self, parent: QWidget, entry: CorpusEntry, preview: Preview) -> None:
        super().__init__(parent)
        self._entry, self._preview = entry, preview
        self.setWindowTitle("Choose columns")
        self.text = self._chooser("Text column", "None: only generate", preview.text_column)
        self.input = self._chooser("Input column", "None: parse raw text", preview.input_column)
        self.synthetic = QCheckBox("These rows are synthetic, and should be labelled so")
        self.synthetic.setChecked(is_synthetic(entry))
        self.synthetic.setEnabled(not is_bundled(entry.path))
        self.objection = label(kind="error")
        form = QFormLayout()
        form.addRow("&Texts that people wrote", self.text)
        form.addRow("&Inputs that they describe", self.input)
        form.addRow("", self.synthetic)

        self.table = Table("First rows")
        narrow = 16 if len(preview.header) > 4 else 0
        self.table.fill(
            [
                Column(name, [cells[at] for cells in preview.rows], width=narrow)
                for at, name in enumerate(preview.header)
            ]
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = buttons.addButton("Open the corpus", QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = "Any other column stays with its row, for filters and for training on a subset."
        self.setLayout(
            column(
                label(f"Which columns of {entry.path.name} are which?", "heading", wrap=True),
                label(" ".join([advice, *preview.notes]), "muted", wrap=True),
                form,
                frame("card", column(self.table, margins=(3, 3, 3, 3))),
                self.objection,
                buttons,
                margins=(16, 14, 16, 14),
                spacing=10,
            )
        )
        self.resize(720, 480)
        for chooser in (self.text, self.input):
            chooser.currentIndexChanged.connect(self._check)
        self._check()

    @property
    def entry(self) -> CorpusEntry:
        columns = {"text_column": self.text.currentData(), "input_column": self.input.currentData()}
        mapping = replace(self._entry.mapping, **columns)
        return replace(self._entry, mapping=mapping, synthetic=self.synthetic.isChecked())

    def _chooser(self, name: str, nothing: str, found: str | None) -> QComboBox:
        chooser = combo(name, 24)
        chooser.addItem(f"({nothing})", "")
        for title in self._preview.header:
            chooser.addItem(title, title)
        chooser.setCurrentIndex(max(chooser.findData(found), 0))
        return chooser

    def _check(self) -> None:
        text, data = self.text.currentData(), self.input.currentData()
        clash = bool(text) and text == data
        self.objection.setText("The texts and the inputs need a column each." if clash else "")
        self.confirm.setEnabled(not clash)
