"""Adding a command to `pcru`, with `-v` and with the options that say how to read a corpus."""

import logging
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Context, Option, Typer

from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.log import logging_to
from . import options

_MAPPING_OPTIONS = {
    "input_column": options.InputColumn,
    "text_column": options.TextColumn,
    "encoding": options.Encoding,
    "sheet": options.Sheet,
    "decimal": options.Decimal,
}


def _start_log(context: Context, asked: bool) -> None:
    if asked and not context.meta.get("verbose"):
        context.meta["verbose"] = True
        context.with_resource(logging_to(logging.StreamHandler()))


Verbose = Annotated[
    bool, Option("--verbose", "-v", callback=_start_log, help="Log each step on standard error.")
]


def add_command(group: Typer, command: Callable[..., None], name: str | None = None) -> None:
    """Add a command, with `-v`. A parameter `mapping` becomes the options of a `ColumnMapping`."""
    own = dict(signature(command).parameters)
    mapped = _MAPPING_OPTIONS if own.pop("mapping", None) else {}

    @wraps(command)
    def run(verbose: bool, **given: Any) -> None:
        if mapped:
            given["mapping"] = ColumnMapping(**{key: given.pop(key) for key in mapped})
        command(**given)

    named = Parameter.KEYWORD_ONLY
    parameters = [
        *own.values(),
        *(Parameter(key, named, default=None, annotation=kind) for key, kind in mapped.items()),
        Parameter("verbose", named, default=False, annotation=Verbose),
    ]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    group.command(name)(run)
