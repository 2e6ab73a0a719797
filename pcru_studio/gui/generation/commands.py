"""The Model menu's items for stepping through a derivation."""

from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pcru_studio.gui.shell.commands import Commands


def define(commands: "Commands") -> None:
    window, add = commands.window, partial(commands.add, group="debugging")
    session = window.session

    def step(direction: int) -> None:
        window.page(window.generation.title)
        window.generation.debugger.step(direction)

    def has_texts() -> bool:
        return bool(session.outputs.value and session.outputs.value.texts)

    add("next_choice", "&Next Choice", partial(step, 1), "debug-step-over", enabled=has_texts)
    add("previous_choice", "&Previous Choice", partial(step, -1), enabled=has_texts)
    add(
        "undo_overrides",
        "&Undo the Overrides",
        lambda: session.select(overrides=()),
        enabled=lambda: session.selection.overrides,
    )
