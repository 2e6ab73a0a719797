"""Why an input has no text, in the words of its form, and the cells that are at fault."""

from collections.abc import Collection

import regex

from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.records.fields import field_key
from .input_form import AnyCell, InputForm

NO_TEXT = "It has no text for this data yet."

_MOST_NAMED = 3
_MISFIT = regex.compile(r"(An item of )?(.+?)( must be .*)", regex.DOTALL)
_QUOTED = regex.compile(r'"([^"]+)"')
_NAME = regex.compile(r"`[^`]+`|(?<![\w.])\p{Ll}[\w.]*(?= =| is missing| is false)")


def bad_value(message: str, form: InputForm) -> tuple[str, list[AnyCell]]:
    """The message about a cell of the wrong kind, with the cell's label for its name."""
    found = _MISFIT.fullmatch(message)
    if not (found and (cells := _named(form, [found[2]]))):
        return message, []
    shown = [cell for cell in cells if f'"{form.value(cell)}"' in found[3]] or cells
    name = form.question(shown[0]).label if shown[1:] else form.name(shown[0])
    return f"{found[1] or ''}{name}{found[3]}", shown


def no_text(failure: Failure, form: InputForm) -> tuple[str, list[AnyCell]]:
    """That there is no text, and which answers the cause names, by their field or their value."""
    names = [failure.field] if failure.field else _NAME.findall(_QUOTED.sub("", failure.cause))
    cells = _named(form, names) or _holding(form, _QUOTED.findall(failure.cause))
    if not 0 < len(cells) <= _MOST_NAMED:
        return NO_TEXT, []
    return f"{NO_TEXT} Look at {', '.join(map(form.name, cells))}.", cells


def _named(form: InputForm, names: Collection[str]) -> list[AnyCell]:
    keys = {field_key(name.strip("`").replace(".", "_")) for name in names}
    return [cell for cell in form.cells() if field_key(cell.name) in keys]


def _holding(form: InputForm, values: Collection[str]) -> list[AnyCell]:
    """The cell that alone holds a value, for the last value that has one: constants come first."""
    for value in reversed([*values]):
        item = regex.compile(rf"(?<!\w){regex.escape(value)}(?!\w)")
        if len(cells := [cell for cell in form.cells() if item.search(form.value(cell))]) == 1:
            return cells
    return []
