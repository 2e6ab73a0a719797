"""Working out a column's decimal mark, which decides whether 1,250 is 1.25 or 1250."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from pcru_studio.engine.grammar.values import spell
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.records.numbers import Mark, amounts, needs_decimal_comma
from .formats.table import TableLine

MARKS: tuple[Mark, ...] = ("point", "comma")

_THREE_DIGITS = re.compile(r"\d[.,]\d{3}(?![\d.,])")
_ANY_MARK = re.compile(r"[.,]\d")
_SAMPLE = 2_000
_ADVICE = "Say whether the decimal mark is a point or a comma (--decimal)."


def ambiguous_cells(lines: Sequence[TableLine], column: int, joined: str) -> list[TableLine]:
    """The lines whose cell in a column is one number with a point, and another with a comma.

    `joined` is all the column's cells, which are quicker to search as one text.
    """
    if not _THREE_DIGITS.search(joined):
        return []
    return [line for line in lines if _is_ambiguous(line.cells[column])]


def marks_in_use(
    parts: Iterable[tuple[Sequence[str], Sequence[TableLine]]],
) -> dict[str, set[Mark]]:
    """For each column, the decimal marks of the cells that can be read in only one way."""
    marks = defaultdict[str, set[Mark]](set)
    for header, lines in parts:
        for at, name in enumerate(header):
            cells = {line.cells[at] for line in lines if not isinstance(line.cells[at], Cell)}
            for read in map(amounts, filter(_ANY_MARK.search, cells)):
                marks[name].update(read if len(read) == 1 else ())
    return marks


def settle(
    lines: Sequence[TableLine],
    at: int,
    name: str,
    in_use: Mapping[str, set[Mark]],
    separator: str,
    chosen: str | None,
) -> list[str]:
    """Give ambiguous cells their amounts or, if the mark is unknown, an error for later use.

    Returns the notes for the user.
    """
    example = lines[0].cells[at]
    mark, is_guess = _mark(in_use, name, separator, chosen)
    for line in lines:
        text = line.cells[at]
        line.cells[at] = (
            Cell.of(text, amounts(text)[mark]) if mark else Cell.of(text, doubt=_doubt(name, text))
        )
    if mark is None:
        return [_doubt(name, example)]
    note = (
        f"in the column {name!r}, {example} is read as {spell(amounts(example)[mark])}. "
        "If that is wrong, name the decimal mark (--decimal)."
    )
    return [note] if is_guess else []


def comma_columns(columns: Mapping[str, Sequence[str]], chosen: str | None) -> frozenset[str]:
    """The keys of the columns that have a decimal comma, going by their first cells."""
    found = set()
    for name, cells in columns.items():
        lines = [TableLine(0, [cell]) for cell in cells[:_SAMPLE]]
        own = marks_in_use([([name], lines)])[name]
        comma = own == {"comma"} if len(own) == 1 else chosen == "comma"
        if comma or any(map(needs_decimal_comma, cells[:_SAMPLE])):
            found.add(column_key(name))
    return frozenset(found)


def as_typed(cells: Mapping[str, str], commas: Container[str]) -> dict[str, str]:
    """Typed cells, with each ambiguous number read by its column's decimal mark."""
    return {
        name: Cell.of(cell, amounts(cell)["comma"])
        if column_key(name) in commas and _is_ambiguous(cell)
        else cell
        for name, cell in cells.items()
    }


def _mark(
    in_use: Mapping[str, set[Mark]], name: str, separator: str, chosen: str | None
) -> tuple[Mark | None, bool]:
    """A column's decimal mark, and whether it is a guess. Decimal commas go with semicolons."""
    own, anywhere = in_use.get(name, set()), set[Mark]().union(*in_use.values())
    if len(own) == 1:
        return next(iter(own)), False
    if chosen:
        return "comma" if chosen == "comma" else "point", False
    if own:
        return None, False
    if separator == ";":
        return next(iter(anywhere)) if len(anywhere) == 1 else None, True
    if separator in ("\t", "|") and "comma" in anywhere:
        return None, False
    return "point", "comma" in anywhere or (separator in ("\t", "|") and not anywhere)


def _is_ambiguous(text: str) -> bool:
    return type(text) is str and bool(_THREE_DIGITS.search(text)) and len(amounts(text)) > 1


def _doubt(name: str, text: str) -> str:
    low, high = map(spell, sorted(amounts(text).values(), key=abs))
    return f"in the column {name!r}, {text} may be {low} or {high}. {_ADVICE}"
