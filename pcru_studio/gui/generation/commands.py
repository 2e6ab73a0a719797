"""The Model menu's items for drawing again, and for stepping through a derivation."""

from functools import partial

from pcru_studio.gui.commands import Commands
from pcru_studio.workspace.pages import PageId
from .panel import ComparePage


def define(commands: Commands, panel: ComparePage) -> None:
    hub, add = commands.hub, partial(commands.add, group="debugging")
    session = hub.session

    def step(direction: int) -> None:
        hub.show_page(PageId.COMPARE)
        panel.fold.unfold()
        panel.debugger.step(direction)

    def reroll() -> None:
        hub.show_page(PageId.COMPARE)
        panel.inputs.next_seed()

    def has_texts() -> bool:
        return bool(session.outputs.value and session.outputs.value.texts)

    commands.add("reroll", "&Re-roll", reroll, "dice-5-outline", enabled=lambda: session.grammar)
    add("next_choice", "&Next Choice", partial(step, 1), "debug-step-over", enabled=has_texts)
    add("previous_choice", "&Previous Choice", partial(step, -1), enabled=has_texts)
    add(
        "undo_overrides",
        "&Undo the Overrides",
        lambda: session.select(overrides=()),
        enabled=lambda: session.selection.overrides,
    )
