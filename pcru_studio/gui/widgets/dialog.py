"""Dialogs that stay open until their entries are accepted."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QWidget,
)

from pcru_studio.engine.errors import PcruError
from .controls import label, text_box
from .layouts import LayoutItem, column


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, confirm: str = "OK") -> None:
        super().__init__(parent.window())
        self.problem = label(kind="error", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.confirm = self.buttons.addButton(confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        self.buttons.accepted.connect(self._confirmed)
        self.buttons.rejected.connect(self.reject)
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.finished.connect(self.deleteLater)

    def set_content(self, *items: LayoutItem) -> None:
        """Lay out the dialog's content, above its problem and its buttons."""
        self.setLayout(dialog_column(*items, self.problem, self.buttons))
        self.problem.hide()

    def use(self) -> bool | None:
        """Act on the entries. To stay open, raise a `PcruError` that says why, or return False."""
        raise NotImplementedError

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def block(self, problem: str) -> None:
        """Show a problem, and disable the confirming button until there is none."""
        self.show_problem(problem)
        self.confirm.setEnabled(not problem)

    def _confirmed(self) -> None:
        self.show_problem("")
        for box in self.findChildren(QAbstractSpinBox):  # on macOS it keeps the focus at a click
            box.interpretText()
        try:
            if self.use() is not False:
                self.accept()
        except PcruError as error:
            self.show_problem(str(error))


def dialog_column(*items: LayoutItem) -> QLayout:
    return column(*items, margins=(16, 14, 16, 14), spacing=8)


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    """Buttons that accept and reject a dialog."""
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def form(*lines: tuple[str, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, part in lines:
        made.addRow(title, part)
    return made


class NameDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, name: str, use: Callable[[str], None]) -> None:
        super().__init__(parent, title)
        self._use = use
        self.box = text_box("Name", name)
        self.box.selectAll()
        self.box.textEdited.connect(lambda: self.show_problem(""))
        self.set_content(form(("&Name", self.box)))

    def use(self) -> None:
        self._use(self.box.text())
