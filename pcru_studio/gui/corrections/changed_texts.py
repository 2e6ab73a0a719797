"""Texts before and after an edit."""

from collections.abc import Sequence

from pcru_studio.authoring.corrections.effect import ChangedText
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column


class ChangedTexts(EmptyState):
    def __init__(self, before: str = "Before", after: str = "After") -> None:
        self._titles = before, after
        self.table = TableView("Changed texts", wraps=True)
        super().__init__(self.table)

    def show_changes(self, changed: Sequence[ChangedText] | None) -> None:
        """None is for changes that are not known yet."""
        if not changed:
            waiting = "Every text that the edit changes will be listed here."
            self.say("", waiting if changed is None else "No text changes.")
            return
        self.show_content()
        self.table.fill(
            Column("Row", [each.row + 1 for each in changed], "number", 4),
            Column(self._titles[0], [each.before or "(no text)" for each in changed]),
            Column(self._titles[1], [each.after or "(no text)" for each in changed]),
        )
