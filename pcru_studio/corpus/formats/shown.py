"""A workbook's cell as the spreadsheet shows it, so 600 formatted 0000 is 0600."""

import datetime
import re
from decimal import Decimal
from typing import Any

from openpyxl.styles.numbers import is_datetime
from openpyxl.utils.escape import unescape
from xlfmt import format_value

from pcru_studio.corpus.cells import Cell
from pcru_studio.corpus.numbers import amounts

_GENERAL = ("general", "@", "")
_SIGN = re.compile(r"[-−(▼↓]")


def shown(cell: Any) -> str:
    style = cell.number_format or ""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _number(value, style)
        case datetime.datetime() if is_datetime(style) != "time":
            # In one spelling, since the usual formats follow the reader's own country.
            if value.time() == datetime.time() or is_datetime(style) == "date":
                return value.date().isoformat()
            return value.isoformat(timespec="seconds" if value.second else "minutes")
        case datetime.datetime() | datetime.time() | datetime.timedelta():
            return " ".join(format_value(value, style).split())
        case _ if cell.data_type == "e":
            return Cell.of(value, fault=f"cell {cell.coordinate} holds the error {value}.")
        case _:
            return str(unescape(str(value))).replace("\r\n", "\n").strip()


def _number(value: float, style: str) -> str:
    # A spreadsheet keeps 15 digits. In General it shows as many as the column has room for.
    exact = str(value) if isinstance(value, int) else f"{value:.15g}"
    general = style.lower() in _GENERAL
    text = exact if general else " ".join(format_value(Decimal(exact), style).split())
    if (
        value < 0
        and re.search("[1-9]", text)
        and not _SIGN.search(text)
        and "[Red]" in style.title()
    ):
        text = f"-{text}"  # colour is all that showed the sign
    if not text or text.lstrip("-").isdecimal():
        return text
    amount = amounts(text).get("point")
    return Cell.of(text, Decimal(exact) if amount is None else amount)
