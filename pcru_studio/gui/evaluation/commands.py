"""The Model menu's items for scores, house styles and word alignment."""

from functools import partial

from pcru_studio.gui.commands import Commands
from pcru_studio.gui.widgets.result_table import export_results
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.scores import ScoresState
from .alignment import AlignmentDialog


def define(commands: Commands) -> None:
    window, hub, session = commands.window, commands.hub, commands.hub.session
    scoring = session.feature(ScoresState)

    def evaluate() -> None:
        hub.show_page(PageId.SCORES)
        scoring.start()

    def align() -> None:
        if session.grammar and (table := session.corpus.value):
            AlignmentDialog(window, hub, session.grammar.files, table).open()

    def export() -> None:
        if scored := scoring.scored.value:
            export_results(window, "evaluation", list(scored.tables.values()))

    def can_align() -> object:
        return session.grammar and session.grammar.input and session.corpus.value

    add, compare = partial(commands.add, group="evaluation"), partial(hub.show_page, PageId.STYLES)
    add("evaluate", "E&valuate", evaluate, "chart-box-outline", enabled=lambda: scoring.can_start)
    add("export_scores", "Export the Sc&ores…", export, enabled=lambda: scoring.scored.value)
    add("compare_styles", "Compare St&yles", compare, "compare-horizontal")
    add("align", "Word &Alignment…", align, "vector-line", enabled=can_align)
