"""Choosing the rows to train on."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.gui.widgets.controls import label
from pcru_studio.gui.widgets.dialog import dialog_column, ok_cancel
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.models import describe_subset

SEVERAL = "Several values…"
ADVICE = "A row must have one of the ticked values in each column that has a tick."


def list_subsets(box: QComboBox, table: CorpusTable | None, where: Sequence[str]) -> None:
    """Fill the list of subsets. Each item but the one that opens the dialog holds conditions."""
    box.clear()
    box.addItem(f"All rows ({count_text(len(table))})" if table else "All rows", [])
    if table and table.subsets:
        box.addItem(SEVERAL)
    for name, values in table.subsets.items() if table else ():
        box.insertSeparator(box.count())
        for value, rows in values.items():
            box.addItem(f"{name} = {_title(value, rows)}", [f"{name}={value}"])
    if box.findData(list(where)) < 0:
        box.insertItem(1, describe_subset(where), list(where))
    box.setCurrentIndex(box.findData(list(where)))
    box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 24, 480))


class SubsetDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        subsets: Mapping[str, Mapping[str, int]],
        where: Sequence[str],
        use: Callable[[tuple[str, ...]], None],
    ) -> None:
        super().__init__(parent.window())
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setObjectName("subsets")
        self.tree.setAccessibleName("Values")
        self.items: dict[str, QTreeWidgetItem] = {}
        state = Qt.CheckState
        for name, values in subsets.items():
            branch = QTreeWidgetItem(self.tree, [name])
            for value, rows in values.items():
                condition = f"{name}={value}"
                item = self.items[condition] = QTreeWidgetItem(branch, [_title(value, rows)])
                item.setCheckState(0, state.Checked if condition in where else state.Unchecked)
            branch.setExpanded(len(values) <= 12 or any(c.startswith(f"{name}=") for c in where))
        parts = (label("Train on these rows", "title"), label(ADVICE, "muted", wrap=True))
        self.setLayout(dialog_column(*parts, self.tree, ok_cancel(self)))
        self.setWindowTitle("Subset")
        self.resize(420, 420)
        self.accepted.connect(lambda: use(self._ticked()))
        self.finished.connect(self.deleteLater)

    def _ticked(self) -> tuple[str, ...]:
        ticked = Qt.CheckState.Checked
        return tuple(key for key, item in self.items.items() if item.checkState(0) == ticked)


def _title(value: str, rows: int) -> str:
    return f"{value or '(empty)'} ({count_text(rows)})"
