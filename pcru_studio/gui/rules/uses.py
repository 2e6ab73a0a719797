"""The list of the places where a name is used."""

from collections.abc import Mapping

from PySide6.QtCore import Signal

from pcru_studio.authoring.editing.index import Name, NameIndex
from pcru_studio.engine.errors import Span
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.widgets.controls import Chip
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column


class UseList(TableView):
    chosen = Signal(Span)

    def __init__(self) -> None:
        super().__init__("Uses")
        self.name: Name | None = None
        self.texts: Mapping[str, str] = {}  # in which they were found
        self.chip = Chip()
        self._uses: list[Name] = []
        self.horizontalHeader().hide()
        self.picked.connect(lambda row: self.chosen.emit(self._uses[row].span))

    def show_uses(self, index: NameIndex, name: Name) -> None:
        self.name, self.texts = name, index.texts
        self._uses = uses = index.uses(name)
        spans = [use.span for use in uses]

        def mark(row: int) -> tuple[str, str]:
            return ("code-equal", "accent") if uses[row].defines else ("arrow-right", "muted")

        places = Column("Place", [f"{at.line}:{at.column}" for at in spans], width=8, mark=mark)
        lines = Column("Line", [index.line(at.file, at.line).strip() for at in spans], "code")
        columns = [places, lines, Column("File", [at.file for at in spans], width=14)]
        self.fill(*columns if len(index.texts) > 1 else columns[:2])
        self.chip.say(count_text(len(uses)), "muted", f"{counted(len(uses), 'use')} of {name.name}")
