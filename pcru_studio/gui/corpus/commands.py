"""The Corpus menu's items for coverage work."""

from functools import partial

from pcru_studio.gui.commands import Commands
from pcru_studio.workspace.changes import ChangesState
from pcru_studio.workspace.pages import PageId


def define(commands: Commands) -> None:
    hub, add = commands.hub, partial(commands.add, group="suggestions")

    def snapshot() -> None:
        hub.show_page(PageId.CHANGES)
        hub.session.feature(ChangesState).snapshot()

    add("coverage", "Co&verage", partial(hub.show_page, PageId.COVERAGE), "chart-donut")
    suggest = partial(hub.show_page, PageId.SUGGESTIONS)
    add("suggest", "&Suggest Edits", suggest, "lightbulb-on-outline")
    add("changes", "C&hanges", partial(hub.show_page, PageId.CHANGES), "file-compare")
    add("snapshot", "&Take a Snapshot", snapshot, "camera-outline")
