"""Numbers as data spells them: 1,234.5 and 1.234,5, 12%, $12, (12), .5 and 1e-05."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Literal

import regex

from pcru_studio.engine.grammar.values import Value, number, spell
from .cells import Cell, with_note, without_note

Mark = Literal["point", "comma"]

_CURRENCY = (
    r"(?:\p{Lu}{0,3}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL"
    r"|MXN|ZAR|kr\.?|zł|Kč|Ft|Fr\.)"
)
_SPELLED = regex.compile(
    rf"""(?x) (?<sign>[-+−])? (?<open>\()?
    (?: (?<unit>{_CURRENCY}) \s* (?<sign>[-+−])? (?<open>\()? )?
    (?<digits> [\d.,] [\d.,'’\s]{{0,200}}? ) (?: [eE] (?<power> [-+]?\d{{1,2}} ) )?
    (?: \s* (?<unit> % | {_CURRENCY} ) )? (?<close>\))?"""
)
_SHORT = 20
_DIGIT = re.compile(r"\d")
_NARROW = str.maketrans("．，％－＋（）", ".,%-+()")
_MARKS: dict[Mark, str] = {"point": ".,", "comma": ",."}  # each with what groups its thousands
_DIGITS = {
    name: regex.compile(
        rf"(?<whole>\d{{0,100}}|[1-9]\d{{0,2}}(?<gap>[{marks[1]}'’\s])(?:\d{{2,3}}\g<gap>)*\d{{3}})"
        rf"(?:[{marks[0]}](?<fraction>\d{{1,100}}))?"
    )
    for name, marks in _MARKS.items()
}


def cell_number(text: str) -> Value | None:
    """The number that a value stands for, which prints as it was spelled. 12% is 0.12."""
    if isinstance(text, Cell) and text.amount is not None:
        return _value(text.amount, str(text))
    return _plain_number(str(text))


@lru_cache(maxsize=4096)
def _plain_number(text: str) -> Value | None:
    if len(text) < _SHORT and text.isdecimal():
        return Value(int(text), text)
    if not _DIGIT.search(text):
        return None
    if found := number(text):
        return found
    return next((_value(amount, text) for amount in amounts(text).values()), None)


def amounts(text: str) -> dict[Mark, Decimal]:
    """What a text stands for with a decimal point, and with a decimal comma, if anything."""
    found = _SPELLED.fullmatch(text.translate(_NARROW))
    if not found:
        return {}
    signs, opened, units = map(found.captures, ("sign", "open", "unit"))
    if len(signs + opened) > 1 or len(units) > 1 or len(opened) != bool(found["close"]):
        return {}
    sign = "-" if opened or signs[:1] in (["-"], ["−"]) else ""
    power = int(found["power"] or 0) - 2 * (units == ["%"])
    read: dict[Mark, Decimal] = {}
    for mark, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(found["digits"]):
            whole = "".join(filter(str.isdecimal, parts["whole"]))
            read[mark] = Decimal(f"{sign}{whole or 0}.{parts['fraction'] or ''}e{power}")
    return read


def unambiguous(text: str) -> str:
    """A cell as it can be stored apart from its file, and still be the same number or date."""
    if isinstance(text, Cell) and text.moment:
        return with_note(text)
    own, alone = cell_number(text), cell_number(str(text))
    if own and not isinstance(own.key, str) and own != alone:
        return spell(own.key)
    return str(text)


def needs_decimal_comma(text: str) -> bool:
    """Whether a cell is a 1,250 or a 1.250 that its file's decimal comma has settled."""
    read = amounts(text) if isinstance(text, Cell) else {}
    return isinstance(text, Cell) and len({*read.values()}) > 1 and text.amount == read["comma"]


def portable(text: str) -> str:
    """As `unambiguous`, but for a file with decimal commas, where 1,250 can stay as it is."""
    return str(text) if needs_decimal_comma(text) else unambiguous(text)


def known_amounts(cells: Mapping[str, str]) -> dict[str, str]:
    """The amounts and dates that a project stores, for cells whose text alone would be misread."""
    return {name: plain for name, cell in cells.items() if (plain := unambiguous(cell)) != cell}


def with_amounts(cells: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    return {
        name: _restored(cell, known[name]) if name in known else cell
        for name, cell in cells.items()
    }


def _restored(text: str, plain: str) -> str:
    if isinstance(dated := without_note(plain), Cell):
        return dated if dated == text else text  # someone may have edited the project file
    return Cell.of(text, amounts(plain).get("point"))


def _value(amount: Decimal, text: str) -> Value:
    return Value(int(amount) if amount == int(amount) else amount, text)
