"""What can be done with the words of a generated text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.gui.expectations.guarantee_dialog import GuaranteeDialog
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.jobs.corrections import ChosenWords, CorrectionKind
from .dialog import CorrectionDialog

_ITEMS: dict[CorrectionKind, str] = {
    "retype": "Retype the Sentence…",
    "never": "Never Say This…",
    "when": "Only When…",
    "prefer": "Prefer This…",
}
TextOrigin = Callable[[], tuple[Row, str, int] | None]
"""The row, the mode and the seed of the text on show."""


class CorrectionMenu(QMenu):
    """Opens at a right click on the words."""

    def __init__(self, hub: Hub, words: Words, origin: TextOrigin) -> None:
        super().__init__(words)
        self._hub, self._words, self._origin = hub, words, origin
        for kind, title in _ITEMS.items():
            self.addAction(title, partial(self.correct, kind))
        self.addAction("Guarantee That No Text Says This…", self._guarantee)
        self.addSeparator()
        self.addAction("Copy", self._copy)
        words.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        words.customContextMenuRequested.connect(self._clicked)

    def correct(self, kind: CorrectionKind, *_: object) -> None:
        words = self._words
        if origin := self._origin():
            chosen = ChosenWords(*origin, words.text, words.selection or (0, len(words.text)))
            CorrectionDialog(words, self._hub, chosen, kind).open()

    def _clicked(self, point: QPoint) -> None:
        words = self._words
        under, chosen = words.word_at(point), words.selection
        if under and not (chosen and chosen[0] < under[1] and under[0] < chosen[1]):
            words.setTextCursor(words.cursor_over(under))
        for action in self.actions()[: len(_ITEMS)]:
            action.setEnabled(self._origin() is not None)
        self.popup(words.viewport().mapToGlobal(point))

    def _chosen(self) -> str:
        return self._words.text[slice(*(self._words.selection or (0, None)))]

    def _guarantee(self) -> None:
        dialog = GuaranteeDialog(self._words, self._hub.session, phrase=self._chosen().strip())
        dialog.accepted.connect(self._hub.command("expectations"))
        dialog.open()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._chosen())
