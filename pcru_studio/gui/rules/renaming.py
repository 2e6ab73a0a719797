"""The dialog that asks for a new name."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from pcru_studio.authoring.editing.data_samples import FieldSample
from pcru_studio.authoring.editing.index import Name, NameIndex
from pcru_studio.authoring.editing.rename import rename
from pcru_studio.engine.errors import Fix, InputError
from pcru_studio.engine.wording import counted
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.controls import label, set_look
from pcru_studio.gui.widgets.dialog import dialog_column, ok_cancel

NOTES = {
    "relation": " Inputs in the corpus that name it are not changed.",
    "constant": " Data that holds it is not changed.",
    "type": " Its variables are renamed with it.",
    "field": " The data is not changed: rename its column too, or the field will be missing.",
    "table": " Its file keeps its name.",
}


class RenameDialog(QDialog):
    """Tries a new name as it is typed. `fix` holds the edits once the dialog is accepted."""

    def __init__(self, parent: QWidget, index: NameIndex, name: Name, data: FieldSample) -> None:
        super().__init__(parent.window())
        self._index, self._name, self._data = index, name, data
        self.fix: Fix | None = None
        at = name.span
        self.box = QLineEdit(index.line(at.file, at.line)[at.column - 1 : at.end_column - 1])
        self.box.setAccessibleName("New name")
        self.box.setFont(theme.code_font())
        self.box.selectAll()
        self.note = label(wrap=True)
        self.note.setMinimumHeight(3 * self.fontMetrics().height())
        buttons = ok_cancel(self)
        self.confirm = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.confirm.setText("Rename")
        title = label(f"A new name for the {name.kind} {name.name}", "title", wrap=True)
        self.setWindowTitle("Rename")
        self.setLayout(dialog_column(title, self.box, self.note, buttons))
        self.setMinimumWidth(420)
        self.box.textChanged.connect(self._try)
        self.finished.connect(self.deleteLater)
        self._try()

    def _try(self) -> None:
        try:
            self.fix = rename(self._index, self._name, self.box.text(), self._data)
        except InputError as error:
            self.fix = None
            self.note.setText(str(error))
        else:
            files = len({edit.span.file for edit in self.fix.edits})
            where = f" of {counted(files, 'file')}" if files > 1 else ""
            places = counted(len(self.fix.edits), "place")
            self.note.setText(f"It stands in {places}{where}.{NOTES.get(self._name.kind, '')}")
        set_look(self.note, "kind", "muted" if self.fix else "error")
        self.confirm.setEnabled(self.fix is not None)
