"""A workbook's cell as the spreadsheet shows it, so 600 formatted 0000 is 0600."""

import datetime
import re
from decimal import Decimal
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, STRIP_RE, is_datetime
from openpyxl.utils.escape import unescape
from xlfmt import format_value

from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.numbers import amounts

_GENERAL = ("general", "@", "")
_SIGN = re.compile(r"[-−(▼↓]")
_DAY = 86_400  # seconds
_LAST_EPOCH = 1904  # a workbook counts its days from this year, or from 1900
_LARGEST = 1e20  # the library works to 28 digits
# A file names these two by number, and openpyxl's table has lost their semicolons and colon.
_BUILT_IN = {
    BUILTIN_FORMATS[44]: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    BUILTIN_FORMATS[47]: "mm:ss.0",
}


def shown(cell: Any) -> str:
    if (value := cell.value) is None:
        return ""
    style = _BUILT_IN.get(cell.number_format, cell.number_format or "")
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _number(value, style)
        case datetime.datetime() if is_datetime(style) != "time":
            # Always ISO 8601, since the usual date formats depend on the locale.
            if value.time() == datetime.time() or is_datetime(style) == "date":
                return _iso(value.date().isoformat())
            return _iso(value.isoformat(timespec="seconds" if value.second else "minutes"))
        case datetime.datetime() | datetime.time():
            seconds = value.hour * 3600 + value.minute * 60 + value.second
            return _time_of_day(_time(seconds + value.microsecond / 1e6, style), value)
        case datetime.timedelta():
            length = value.total_seconds()
            return ("-" if length < 0 else "") + _time(abs(length), style)
        case datetime.date():
            return _iso(value.isoformat())
        case _ if cell.data_type == "e":
            fault = f"cell {cell.coordinate} holds the error {value}, not a value."
            return Cell.of(value, fault=fault)
        case _:
            return str(unescape(str(value))).replace("\r\n", "\n").strip()


def _number(value: float, style: str) -> str:
    # A spreadsheet keeps 15 digits. In General it shows as many as the column has room for.
    exact = str(value) if isinstance(value, int) else f"{value:.15g}"
    general = style.lower() in _GENERAL or not abs(value) < _LARGEST
    text = exact if general else _formatted(Decimal(exact), style)
    unsigned = value < 0 and re.search("[1-9]", text) and not _SIGN.search(text)
    if unsigned and (amounts(text) or "[red]" in style.lower()):
        text = f"-{text}"  # colour is all that showed the sign
    if not text or text.lstrip("-").isdecimal():
        return text
    return Cell.of(text, amounts(text).get("point", Decimal(exact)))


def _iso(text: str) -> Cell:
    return Cell.dated(text, text)


def _time_of_day(text: str, value: datetime.datetime | datetime.time) -> str:
    """A cell that shows a time. It may hold a day as well."""
    if isinstance(value, datetime.datetime) and value.year <= _LAST_EPOCH:
        value = value.time()  # a time past 24 hours, which has no real day
    return Cell.dated(text, value.isoformat(timespec="seconds")) if text else text


def _time(seconds: float, style: str) -> str:
    """Format a time. A spreadsheet drops unshown seconds, where the library would round."""
    if "s" not in STRIP_RE.sub("", style).lower():
        seconds = round(seconds) // 60 * 60
    return _formatted(seconds / _DAY, style)


def _formatted(value: object, style: str) -> str:
    """Format a value, without the padding that lines a column up."""
    return " ".join(format_value(value, style).split())
