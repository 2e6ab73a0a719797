"""A cell that carries what its file showed beyond its text: an amount, a date, or an error."""

import re
from decimal import Decimal

from .moments import MAX_LENGTH, plain_reading, readings

_NOTED = re.compile(r"(?P<text>.+) \((?:(?P<order>day|month) first|=(?P<moment>[-+:.T\d]+))\)")


class Cell(str):
    """A string with its amount, its date or its error. Most cells are plain strings."""

    amount: Decimal | None = None  # what it stands for: 1.25, for a decimal comma's 1,250
    moment = ""  # the date or time that it stands for, in ISO 8601
    doubt = ""  # why it cannot be read as a number
    fault = ""  # why it cannot be read at all

    @classmethod
    def of(
        cls, text: str, amount: Decimal | None = None, *, doubt: str = "", fault: str = ""
    ) -> "Cell":
        cell = cls(text)
        cell.amount, cell.doubt, cell.fault = amount, doubt, fault
        return cell

    @classmethod
    def dated(cls, text: str, moment: str) -> "Cell":
        cell = cls(text)
        cell.moment = moment
        return cell


def trimmed(text: str) -> str:
    if isinstance(text, Cell):
        return text
    text = text.replace("\xa0", " ").strip()
    return without_note(text) if ")" in text else text


def with_note(cell: Cell) -> str:
    """A date or a time as plain text, with a note if it would be misread: 3/4/26 (day first).

    The readers take the note off again, so the cell still prints as it was spelled.
    """
    text, meant = str(cell), plain_reading(cell.moment)
    if meant == plain_reading(text):
        return text
    order = next((order for order, each in readings(text).items() if each == meant), None)
    return f"{text} ({order} first)" if order else f"{text} (={cell.moment})"


def without_note(text: str) -> str:
    """The cell that `with_note` wrote. Any other text stays as it is."""
    if not text.endswith(")") or len(text) > MAX_LENGTH or not (noted := _NOTED.fullmatch(text)):
        return text
    if noted["moment"]:
        meant = plain_reading(noted["moment"]) if ":" in noted["moment"] else None
    else:
        meant = readings(noted["text"]).get("day" if noted["order"] == "day" else "month")
    return Cell.dated(noted["text"], meant.iso) if meant else text
