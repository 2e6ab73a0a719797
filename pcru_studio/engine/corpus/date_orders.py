"""Working out whether a column's dates have the day first, which decides what 03/04/2026 is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pcru_studio.engine.records.cells import Cell, without_note
from pcru_studio.engine.records.moments import (
    MAX_LENGTH,
    ORDERS,
    YEAR_LAST,
    Order,
    days,
    folded,
    plain_reading,
    without_time,
)
from .formats.table import TableLine

# This is for a column's cells, with a line break before every one.
_DATE = re.compile(r"\n(\d\d? ?[-/.] ?\d\d? ?[-/.] ?\d\d(?:\d\d)?)(?![\d/-]|\.\d)")
_ISO_TIME = re.compile(r"[ T](?:[01][0-9]|2[0-3])(?::[0-5][0-9]){1,2}")
_NOTES = (" first)", " (=")


def has_open_dates(joined: str) -> bool:
    """Whether any of a column's cells, joined by line breaks, may need its order to be settled."""
    return any(_is_open(found[1]) for found in _DATE.finditer("\n" + joined))


def orders_in_use(
    parts: Iterable[tuple[Sequence[str], Sequence[TableLine]]],
) -> dict[str, set[Order]]:
    """For each column, the orders of the dates that can be read in only one way."""
    orders = defaultdict[str, set[Order]](set)
    for header, lines in parts:
        for at, name in enumerate(header):
            for day in {*_DATE.findall("\n" + "\n".join([line.cells[at] for line in lines]))}:
                orders[name].update(found if len(found := days(day)) == 1 else ())
    return orders


def settle_dates(lines: Sequence[TableLine], at: int, orders: set[Order]) -> None:
    """Give ambiguous cells their dates, if their column has just one order."""
    if len(orders) != 1:
        return
    [order] = orders
    settled = {text: _settled(text, order) for text in {line.cells[at] for line in lines}}
    for line in lines:
        if type(text := line.cells[at]) is str:
            line.cells[at] = settled[text]


def read_notes(lines: Sequence[TableLine], at: int, joined: str) -> None:
    """Restore the dates of a column that was saved apart from its first file."""
    if ")" in joined and any(note in joined for note in _NOTES):
        for line in lines:
            line.cells[at] = without_note(line.cells[at])


@lru_cache(maxsize=1 << 16)
def _is_open(text: str) -> bool:
    return any(_open_day(text, order) for order in ORDERS)


def _settled(text: str, order: Order) -> str:
    if len(text) <= MAX_LENGTH and (found := YEAR_LAST.match(text)):
        # A column has far fewer days, and times, than pairs of them.
        day = _open_day(found[0], order)
        if day and (clock := _iso_time(text[found.end() :])) is not None:
            return Cell.dated(text, day + clock)
    return str(text)


@lru_cache(maxsize=1 << 16)
def _open_day(text: str, order: Order) -> str:
    """The day that a text has in an order, unless it has that day anyway."""
    day = days(text).get(order)
    return day.iso if day and day != plain_reading(text) else ""


@lru_cache(maxsize=1 << 17)
def _iso_time(text: str) -> str | None:
    if _ISO_TIME.fullmatch(text):
        return f"T{text[1:]}" if len(text) > 6 else f"T{text[1:]}:00"
    rest, clock = without_time(folded(text.removeprefix("T")))
    return None if rest else f"T{clock.isoformat()}" if clock else ""
