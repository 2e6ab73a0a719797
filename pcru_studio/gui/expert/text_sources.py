"""A menu of the texts' possible sources, to tick."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Signal

from pcru_studio.gui.widgets.controls import TickMenu, check_item
from pcru_studio.gui.widgets.text import caption
from pcru_studio.project.text_sources import TextSource


class TextSourceMenu(TickMenu):
    ticked = Signal(list)  # the names

    def offer(self, groups: Mapping[str, Sequence[TextSource]], names: Collection[str]) -> None:
        self.clear()
        for title, text_sources in groups.items():
            self.addSeparator()
            self.addAction(caption(title)).setEnabled(False)
            for text_source in text_sources:
                action = check_item(self, caption(text_source.title), text_source.name in names)
                action.setData(text_source.name)
                action.triggered.connect(lambda: self.ticked.emit(self.names))

    @property
    def names(self) -> list[str]:
        return [action.data() for action in self.actions() if action.isChecked()]
