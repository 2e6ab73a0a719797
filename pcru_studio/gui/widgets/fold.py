"""A button that folds a pane of a splitter down to its heading."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QSplitter, QToolButton, QWidget

from pcru_studio.gui import icons


class Fold(QToolButton):
    """Hides some `parts` of a pane. With a `name`, its state is kept with the layout."""

    turned = Signal()

    def __init__(self, what: str, pane: QWidget, parts: Sequence[QWidget], name: str = "") -> None:
        super().__init__()
        self.folded = False
        self.is_chosen = False  # the user has folded or opened it, so it stays as it is
        self._what, self._pane, self._parts = what, pane, parts
        self.setObjectName(name)
        self.setIconSize(QSize(17, 17))
        self.clicked.connect(lambda: self.choose(not self.folded))
        self._describe()

    def unfold(self) -> None:
        self.choose(False)

    def choose(self, folded: bool) -> None:
        self.is_chosen = True
        self.set_folded(folded)

    def reset(self) -> None:
        self.is_chosen = False
        self.set_folded(False)

    def set_folded(self, folded: bool) -> None:
        if folded == self.folded:
            return
        self.folded = folded
        for part in self._parts:
            part.setVisible(not folded)
        # The splitter keeps the pane's share, and gives it back once it may grow again.
        height = QSizePolicy.Policy.Fixed if folded else QSizePolicy.Policy.Preferred
        self._pane.setSizePolicy(QSizePolicy.Policy.Preferred, height)
        if isinstance(split := self._pane.parentWidget(), QSplitter):
            split.handle(split.indexOf(self._pane)).setEnabled(not folded)
        self._describe()
        self.turned.emit()

    def _describe(self) -> None:
        name = f"Show {self._what}" if self.folded else f"Fold {self._what} away"
        self.setAccessibleName(name)
        self.setToolTip(name)
        icons.set_icon(self, "chevron-up" if self.folded else "chevron-down")
