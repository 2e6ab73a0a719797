"""`pcru expand`"""

import sys
from itertools import islice
from typing import Annotated

from typer import Context, Option

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expansion.expander import Expander, Expansion
from . import console, options
from .sources import open_grammar, warn_of_fields

LIST_ALL = 100_000  # up to this many derivations, everything is listed
LIST_FIRST = 1_000


def expand(
    context: Context,
    grammar: options.GrammarName,
    input: options.Input = None,
    form: options.Form = None,
    limit: Annotated[
        int | None, Option(min=0, metavar="N", help="List only the first N texts.")
    ] = None,
    count: Annotated[
        bool, Option("--count", help="Print the number of derivations, or 'infinite'.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """List or count everything that an input can become.

    Each different text is listed once, the shortest first. With no input, the start symbol is
    expanded.
    """
    if input is not None and form is not None:
        context.fail("Give --input or --form, not both.")
    rules = open_grammar(grammar)
    expander = Expander(rules)
    parsed = expander.forms.parse(form or "") if input is None else expander.forms.read(input)
    warn_of_fields(rules, parsed)
    expansion = expander.expand(parsed)
    if not count:
        return _list(expansion, limit, as_json)
    total = expansion.count()
    shown = "infinite" if total is None else total
    if as_json:
        console.say_json({"count": shown})
    else:
        console.say(str(shown))


def _too_many(expansion: Expansion) -> str:
    """How many derivations there are, if they are too many to list unasked."""
    try:
        total = expansion.count()
    except LimitError:
        return "countless"
    if total is None:
        return "infinitely many"
    return console.derivation_count(total) if total > LIST_ALL else ""


def _list(expansion: Expansion, limit: int | None, as_json: bool) -> None:
    note = ""
    if limit is None and (size := _too_many(expansion)):
        limit = LIST_FIRST
        note = f"these are the first {limit:,} texts of {size} derivations. --limit N lists more."
    texts = expansion.realisations()
    first = islice(texts, None if limit is None else min(limit, sys.maxsize))
    if as_json:
        console.say_json({"realisations": list(first)})
    else:
        for text in first:
            console.say(text)
    if note and next(texts, None) is not None:
        console.note(note)
