"""The Model menu's items for evaluating and for house styles."""

from typing import TYPE_CHECKING

from pcru_studio.gui.widgets.result_table import export_results
from pcru_studio.workspace.scores import ScoresState

if TYPE_CHECKING:
    from pcru_studio.gui.shell.commands import Commands


def define(commands: "Commands") -> None:
    window = commands.window
    scoring = window.session.feature(ScoresState)

    def evaluate() -> None:
        window.page("Scores")
        scoring.start()

    def export() -> None:
        if scored := scoring.scored.value:
            export_results(window, "evaluation", list(scored.tables.values()))

    commands.add(
        "evaluate",
        "E&valuate",
        evaluate,
        "chart-box-outline",
        group="evaluation",
        enabled=lambda: scoring.can_start,
    )
    commands.add(
        "export_scores",
        "Export the Sc&ores…",
        export,
        group="evaluation",
        enabled=lambda: scoring.scored.value,
    )
    commands.add(
        "compare_styles",
        "Compare St&yles",
        lambda: window.page("Styles"),
        "compare-horizontal",
        group="evaluation",
    )
