"""The functions that write a number or a date in the grammar's language."""

from datetime import datetime, timedelta
from decimal import Decimal

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records.cells import Cell
from . import dates, formats, number_words
from .data import ARITHMETIC, Datum, as_moment, is_endless, moment_of
from .registry import FunctionParameter as Parameter
from .registry import function

_X = Parameter("x", "number")
_PLACES = Parameter("places", "places", optional=True)
_FORM = Parameter("form", "text", optional=True, choices=("masculine", "feminine", "neuter"))
_WIDTH = Parameter("width", "text", optional=True, choices=("long", "short"))
_STYLES = ("long", "short", "medium", "full")

_DIGITS = ("0", "1", "2", "3", "5", "11", "21", "1.5", "2.375", "123.456", "123")
_AMOUNTS = [
    f"{sign}{Decimal(digits).scaleb(power):f}"
    for sign in ("", "-")
    for digits in _DIGITS
    for power in (0, 3, 4, 6, 8, 9, 12, 15)
]
_RANKS = [f"{sign}{n}" for sign in ("", "-") for n in (*range(25), 100, 1001, 1002, 1003, 1000004)]
# Each weekday in each month, before and after noon.
_MOMENTS = [
    (datetime(2025, month, 10) + timedelta(days=day, hours=hour, minutes=15)).isoformat()
    for month in range(1, 13)
    for day in range(7)
    for hour in (9, 21)
] + ["2025-01-01T00:00", "2025-01-01T12:00", "2025-01-01T15:00"]
_MOMENTS += (f"2025-{month:02}" for month in range(1, 13))
_MOMENTS += (f"{year}-{month:02}-01T09:15" for year in range(2020, 2031) for month in range(1, 13))


@function(
    "number", _X, _PLACES, gives="text", says=True, samples=_AMOUNTS,
    help="With the language's marks. Without places it keeps its own, and a quotient has three",
    example=("number(1234.5, 2)", "1,234.50"),
)  # fmt: skip
def _number(language: str, amount: Decimal, places: int | None = None) -> str:
    amount, places = _with_places(amount, places)
    return Cell.of(formats.write_number(amount, places, language), amount)


@function(
    "fixed", _X, Parameter("places", "places"), gives="text", says=True, samples=_AMOUNTS,
    help="With just so many places, and no grouping marks", example=("fixed(1234.5, 2)", "1234.50"),
)  # fmt: skip
def _fixed(language: str, amount: Decimal, places: int) -> str:
    amount, places = _with_places(amount, places)
    digits = f"{formats.writable(amount) or abs(amount):.{places}f}"
    return Cell.of(digits.replace(".", formats.decimal_mark(language)), amount)


@function(
    "percent", _X, _PLACES, gives="text", says=True, samples=_AMOUNTS,
    help="A fraction as a percentage, with no places unless they are given",
    example=("percent(0.124, 1)", "12.4%"),
)  # fmt: skip
def _percent(language: str, amount: Decimal, places: int = 0) -> str:
    amount = formats.rounded(amount, places + 2)
    return Cell.of(formats.write_percent(amount, max(places, 0), language), amount)


@function(
    "money", _X, Parameter("currency", "text", choices=("EUR", "USD", "GBP", "CHF", "JPY")),
    _PLACES, gives="text", says=True, samples=_AMOUNTS,
    help="An amount in a currency, given by its code",
    example=('money(49.9, "EUR")', "€49.90"),
)  # fmt: skip
def _money(language: str, amount: Decimal, currency: str, places: int | None = None) -> str:
    if places is not None:
        amount, places = _with_places(amount, places)
    return Cell.of(formats.write_money(amount, currency, places, language), amount)


@function(
    "compact", _X, _PLACES, _WIDTH, gives="text", says=True, samples=_AMOUNTS,
    help="In thousands, millions and so on, with at most that many places, or one",
    example=("compact(1234567890, 2)", "1.23 billion"),
)  # fmt: skip
def _compact(language: str, amount: Decimal, places: int = 1, width: str = "long") -> str:
    return Cell.of(
        formats.write_compact(amount, max(places, 0), language, _is_short(width)), amount
    )


@function(
    "unit", _X, Parameter("unit", "text", choices=("kilometer", "kilogram", "hour", "celsius")),
    _PLACES, _WIDTH, gives="text", says=True, samples=_AMOUNTS,
    help="With a unit of CLDR's, in the singular or the plural",
    example=('unit(3, "hour")', "3 hours"),
)  # fmt: skip
def _unit(
    language: str, amount: Decimal, unit: str, places: int | None = None, width: str = "long"
) -> str:
    amount, places = _with_places(amount, places)
    return Cell.of(formats.write_unit(amount, unit, places, language, _is_short(width)), amount)


@function(
    "padded", _X, Parameter("digits", "places"), gives="text", says=True, samples=("0", "-1"),
    help="A whole number with zeros before it, and no grouping marks",
    example=("padded(5, 2)", "05"),
)  # fmt: skip
def _padded(language: str, amount: Decimal, digits: int) -> str:
    whole = int(formats.rounded(amount, 0))
    return Cell.of(str(whole).zfill(digits + (whole < 0)), Decimal(whole))


@function(
    "words", _X, _FORM, gives="text", says=True,
    help='A number in words. The form is a gender or a case, such as "feminine"',
    example=("words(21)", "twenty-one"),
)  # fmt: skip
def _words(language: str, amount: Decimal, form: str = "") -> str:
    amount = _with_places(amount, None)[0]
    return Cell.of(number_words.write_words(amount, form, language), amount)


@function(
    "ordinal", _X, _FORM, gives="text", says=True, samples=_RANKS,
    help="A place in an order, in digits",
    example=("ordinal(22)", "22nd"),
)  # fmt: skip
def _ordinal(language: str, amount: Decimal, form: str = "") -> str:
    return Cell.of(number_words.write_ordinal(amount, form, language), amount)


@function(
    "ordinal_words", _X, _FORM, gives="text", says=True,
    help="A place in an order, in words",
    example=("ordinal_words(3)", "third"),
)  # fmt: skip
def _ordinal_words(language: str, amount: Decimal, form: str = "") -> str:
    return Cell.of(number_words.write_ordinal_words(amount, form, language), amount)


@function(
    "plural", _X, gives="text",
    help='CLDR\'s category for a number: "zero", "one", "two", "few", "many" or "other"',
    example=("plural(1)", "one"),
)  # fmt: skip
def _plural(language: str, amount: Decimal) -> str:
    return formats.plural_category(amount, language)


@function(
    "date", Parameter("x", "date"),
    Parameter("pattern", "text", optional=True, choices=(*_STYLES, "EEEE d MMMM", "MMMM y")),
    gives="text", says=True, samples=_MOMENTS,
    help='The long date, or the "short", "medium" or "full" one, or one by a CLDR pattern',
    example=('date("2026-09-30", "EEEE d MMMM")', "Wednesday 30 September"),
)  # fmt: skip
def _date(language: str, moment: dates.Moment, pattern: str = "long") -> str:
    if not moment.has_date:
        raise InputError(f"{moment.iso} is a time, and has no date.")
    return dates.write_date(moment, _checked(pattern), language)


@function(
    "time", Parameter("x", "date"),
    Parameter("pattern", "text", optional=True, choices=("short", "medium", "HH:mm")),
    gives="text", says=True, samples=_MOMENTS,
    help="The time of day, as the language writes it or by a CLDR pattern",
    example=('time("2026-09-30T14:30", "HH.mm")', "14.30"),
)  # fmt: skip
def _time(language: str, moment: dates.Moment, pattern: str = "short") -> str:
    return dates.write_time(moment, _checked(pattern), language)


@function(
    "day_first", Parameter("x", "any"), gives="date", says=True,
    help="A date whose day stands before its month",
    example=('date(day_first("03/04/2026"))', "April 3, 2026"),
)  # fmt: skip
def _day_first(language: str, datum: Datum) -> str:
    return as_moment(datum, language, "day").iso


@function(
    "month_first", Parameter("x", "any"), gives="date", says=True,
    help="A date whose month stands before its day",
    example=('date(month_first("03/04/2026"))', "March 4, 2026"),
)  # fmt: skip
def _month_first(language: str, datum: Datum) -> str:
    return as_moment(datum, language, "month").iso


@function(
    "is_date", Parameter("x", "any"), gives="truth", takes_missing=True,
    help="Whether a value names a day, for a column that also has months, years or words",
    example=('is_date("March 2019")', "false"),
)  # fmt: skip
def _is_date(language: str, datum: Datum) -> bool:
    moment = moment_of(datum, language, "day")
    return bool(moment and moment.has_day)


@function(
    "days", Parameter("from", "date"), Parameter("to", "date"), gives="number",
    help="The days from one date to another",
    example=('days("2026-09-30", "2026-10-02")', "2"),
)  # fmt: skip
def _days(language: str, start: dates.Moment, end: dates.Moment) -> int:
    if partial := next((each for each in (start, end) if not each.has_day), None):
        raise InputError(f"{partial.iso} names no day.")
    return (end.key.date() - start.key.date()).days


def _with_places(amount: Decimal, places: int | None) -> tuple[Decimal, int]:
    if places is None:
        if is_endless(amount):
            amount = formats.rounded(amount, max(3, 2 - amount.adjusted()))
        places = max(0, -int(amount.normalize(ARITHMETIC).as_tuple().exponent))
    return formats.rounded(amount, places), max(places, 0)


def _is_short(width: str) -> bool:
    if width not in _WIDTH.choices:
        raise InputError(f'The width is "long" or "short", not "{width}".')
    return width == "short"


def _checked(pattern: str) -> str:
    if pattern not in _STYLES:
        dates.check_pattern(pattern)
    return pattern
