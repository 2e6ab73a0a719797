"""The Corpus menu's items for coverage work."""

from functools import partial
from typing import TYPE_CHECKING

from pcru_studio.workspace.coverage import ChangesState

if TYPE_CHECKING:
    from pcru_studio.gui.shell.commands import Commands


def define(commands: "Commands") -> None:
    window, add = commands.window, partial(commands.add, group="suggestions")

    def snapshot() -> None:
        window.page("Changes")
        window.session.feature(ChangesState).snapshot()

    add("coverage", "Co&verage", partial(window.page, "Coverage"), "chart-donut")
    suggest = partial(window.page, "Suggestions")
    add("suggest", "&Suggest Edits", suggest, "lightbulb-on-outline")
    add("changes", "C&hanges", partial(window.page, "Changes"), "file-compare")
    add("snapshot", "&Take a Snapshot", snapshot, "camera-outline")
