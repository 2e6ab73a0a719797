"""A menu of the texts' possible sources, to tick."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Signal

from pcru_studio.gui.widgets.parts import TickMenu
from pcru_studio.gui.widgets.text import caption
from pcru_studio.workspace.voices import Voice


class VoiceMenu(TickMenu):
    ticked = Signal(list)  # the names

    def offer(self, groups: Mapping[str, Sequence[Voice]], names: Collection[str]) -> None:
        self.clear()
        for title, voices in groups.items():
            self.addSeparator()
            self.addAction(caption(title)).setEnabled(False)
            for voice in voices:
                action = self.addAction(caption(voice.title))
                action.setCheckable(True)
                action.setChecked(voice.name in names)
                action.setData(voice.name)
                action.triggered.connect(lambda: self.ticked.emit(self.names))

    @property
    def names(self) -> list[str]:
        return [action.data() for action in self.actions() if action.isChecked()]
