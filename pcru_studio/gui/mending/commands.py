"""The Corpus menu's items for coverage work."""

from functools import partial
from typing import TYPE_CHECKING

from pcru_studio.workspace.mending import Versions

if TYPE_CHECKING:
    from pcru_studio.gui.shell.commands import Commands


def define(commands: "Commands") -> None:
    window, add = commands.window, partial(commands.add, group="mending")

    def snapshot() -> None:
        window.page("Changes")
        window.session.part(Versions).snapshot()

    add("coverage", "Co&verage", partial(window.page, "Coverage"), "chart-donut")
    suggest = partial(window.page, "Suggestions")
    add("suggest", "&Suggest Edits", suggest, "lightbulb-on-outline")
    add("changes", "C&hanges", partial(window.page, "Changes"), "file-compare")
    add("snapshot", "&Take a Snapshot", snapshot, "camera-outline")
