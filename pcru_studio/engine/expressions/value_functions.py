"""The functions of numbers, lists and strings."""

import unicodedata
from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import reduce

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.grammar.lexicon import text_key
from .comparing import sort_keys
from .data import (
    ARITHMETIC,
    MAX_TEXT,
    DataString,
    Datum,
    as_list,
    as_number,
    as_text,
    as_truth,
    checked,
    is_present,
    plain_digits,
    with_one_mark,
)
from .formats import rounded
from .registry import FunctionParameter as Parameter
from .registry import function

_NUMBER, _TEXT, _ANY = Parameter("x", "number"), Parameter("x", "text"), Parameter("x", "any")
_LIST, _PART = Parameter("list", "list"), Parameter("part", "text")
_NUMBERS = Parameter("list", "list", items="number")
_VOWELS = frozenset("aeiouæœøıαεηιουωаеёиоуыэюяії")


@function(
    "abs", _NUMBER, gives="number", says=True,
    help="Without its sign", example=("abs(-3)", "3"),
)  # fmt: skip
def _abs(language: str, amount: Decimal) -> Decimal:
    return amount.copy_abs()


@function(
    "round", _NUMBER, Parameter("places", "places", optional=True), gives="number", says=True,
    help="Rounded, with halves away from zero. Places of -3 give thousands",
    example=("round(2.5)", "3"),
)  # fmt: skip
def _round(language: str, amount: Decimal, places: int = 0) -> Decimal:
    return checked(Decimal(plain_digits(rounded(amount, places))))


@function(
    "floor", _NUMBER, gives="number", says=True,
    help="Rounded down to a whole number", example=("floor(2.7)", "2"),
)  # fmt: skip
def _floor(language: str, amount: Decimal) -> Decimal:
    return amount.to_integral_value(ROUND_FLOOR)


@function(
    "ceiling", _NUMBER, gives="number", says=True,
    help="Rounded up to a whole number", example=("ceiling(2.1)", "3"),
)  # fmt: skip
def _ceiling(language: str, amount: Decimal) -> Decimal:
    return amount.to_integral_value(ROUND_CEILING)


@function(
    "remainder", _NUMBER, Parameter("divisor", "number"), gives="number",
    help="What a division leaves over", example=("remainder(135, 60)", "15"),
)  # fmt: skip
def _remainder(language: str, amount: Decimal, divisor: Decimal) -> Decimal | None:
    return ARITHMETIC.remainder(amount, divisor) if divisor else None


@function(
    "count", _LIST, gives="number", takes_missing=True,
    help="How many items a list has, which is 0 for a missing one",
    example=("count([4, 7])", "2"),
)  # fmt: skip
def _count(language: str, items: list[Datum]) -> int:
    return len(items)


@function(
    "sum", _NUMBERS, gives="number", repeats=True,
    help="The total of a list, or of several values", example=("sum([4, 7])", "11"),
)  # fmt: skip
def _sum(language: str, *lists: list[Datum]) -> Decimal:
    return checked(reduce(ARITHMETIC.add, map(as_number, _joined(lists)), Decimal(0)))


@function(
    "mean", _NUMBERS, gives="number", repeats=True,
    help="The average", example=("mean([4, 7])", "5.5"),
)  # fmt: skip
def _mean(language: str, *lists: list[Datum]) -> Decimal | None:
    size = len(_joined(lists))
    return checked(ARITHMETIC.divide(_sum(language, *lists), size)) if size else None


@function(
    "min", _NUMBERS, gives="any", repeats=True,
    help="The least number, or the earliest date", example=("min(4, 7)", "4"),
)  # fmt: skip
def _min(language: str, *lists: list[Datum]) -> Datum:
    keys = sort_keys(items := _joined(lists), language, may_be_text=False)
    return items[keys.index(min(keys))] if items else None


@function(
    "max", _NUMBERS, gives="any", repeats=True,
    help="The greatest number, or the latest date", example=("max(4, 7)", "7"),
)  # fmt: skip
def _max(language: str, *lists: list[Datum]) -> Datum:
    keys = sort_keys(items := _joined(lists), language, may_be_text=False)
    return items[keys.index(max(keys))] if items else None


@function(
    "list", Parameter("list", "list", items="text"),
    Parameter("conjunction", "text", optional=True, choices=("and", "or")),
    gives="text", says=True,
    help='The items, joined as the language does with "and" or "or"',
    example=('list(["a", "b", "c"], "or")', "a, b, or c"),
)  # fmt: skip
def _list(language: str, items: list[Datum], conjunction: str = "and") -> str:
    return as_text(items, language, checked_conjunction(conjunction))


@function(
    "only", _ANY, Parameter("condition", "truth"), gives="any", says=True,
    help="The value if a condition holds, or else the missing one. It says its field",
    example=('only("red", 2 > 1)', "red"),
)  # fmt: skip
def _only(language: str, datum: Datum, holds: bool) -> Datum:
    return datum if holds else None


@function(
    "join", Parameter("list", "list", items="text"),
    Parameter("separator", "text", choices=(", ", " ", "/")), gives="text", says=True,
    help="The items with one string between them, and no conjunction",
    example=('join(["a", "b", "c"], "/")', "a/b/c"),
)  # fmt: skip
def _join(language: str, items: list[Datum], separator: str) -> str:
    texts = [text for item in items if (text := as_text(item, language))]
    if sum(map(len, texts)) + len(separator) * len(texts) > MAX_TEXT:
        raise LimitError(f"A joined list is over the limit of {MAX_TEXT:,} characters.")
    return separator.join(texts)


@function(
    "split", _ANY, Parameter("separator", "text", choices=(";", ",", "|")), gives="list", says=True,
    help="A cell as a list, without its empty items",
    example=('count(split("tea; jam;; rye", ";"))', "3"),
)  # fmt: skip
def _split(language: str, datum: Datum, separator: str) -> list[Datum]:
    parts: list[Datum] = []
    for item in as_list(datum):
        column = item.column if isinstance(item, DataString) else ""
        pieces = (piece.strip() for piece in as_text(item, language).split(separator or None))
        parts += (
            DataString(p, column and f"An item of {column}") for p in with_one_mark([*pieces]) if p
        )
    return parts


@function(
    "distinct", _LIST, gives="list", says=True,
    help="The list with each value once", example=('distinct(["a", "b", "A"])', "a and b"),
)  # fmt: skip
def _distinct(language: str, items: list[Datum]) -> list[Datum]:
    firsts: dict[str, Datum] = {}
    for item in items:
        text = item.text if isinstance(item, DataString) else as_text(item, language)
        firsts.setdefault(text_key(text), item)
    return list(firsts.values())


@function(
    "has", _ANY, gives="truth", takes_missing=True,
    help="Whether a value is there: neither missing nor an empty list",
    example=("has(1 / 0)", "false"),
)  # fmt: skip
def _has(language: str, datum: Datum) -> bool:
    return is_present(datum)


@function(
    "either", _ANY, Parameter("other", "any"), gives="any", repeats=True, takes_missing=True,
    says=True,
    help="The first value that is there", example=('either(1 / 0, "none")', "none"),
)  # fmt: skip
def _either(language: str, *data: Datum) -> Datum:
    return next(filter(is_present, data), None)


@function(
    "again", _ANY, gives="any",
    help="The value itself. It does not count for the say line, so a text may repeat a name",
    example=('again("Rook")', "Rook"),
)  # fmt: skip
def _again(language: str, datum: Datum) -> Datum:
    return datum


@function(
    "if", Parameter("condition", "truth"), Parameter("then", "any"),
    Parameter("else", "any", optional=True), gives="any", is_lazy=True,
    help="One value where a condition holds, and another, or the missing one, where it does not",
    example=('if(2 > 1, "up", "down")', "up"),
)  # fmt: skip
def _if(language: str, condition: Callable[[], Datum], *values: Callable[[], Datum]) -> Datum:
    chosen = values if as_truth(condition()) else values[1:]
    return chosen[0]() if chosen else None


@function(
    "is_number", _ANY, gives="truth", takes_missing=True,
    help="Whether a value is a number, for a column that also has words",
    example=('is_number("n/a")', "false"),
)  # fmt: skip
def _is_number(language: str, datum: Datum) -> bool:
    return isinstance(datum.amount if isinstance(datum, DataString) else datum, Decimal)


@function(
    "vowel", _TEXT, gives="truth",
    help="Whether it starts with a vowel letter", example=('vowel("écharpe")', "true"),
)  # fmt: skip
def _vowel(language: str, text: str) -> bool:
    first = next(filter(str.isalnum, text), "").casefold()
    return first != "й" and unicodedata.normalize("NFD", first)[:1] in _VOWELS


@function(
    "contains", _TEXT, _PART, gives="truth",
    help="Whether a string holds another, in any case",
    example=('contains("Light rain", "rain")', "true"),
)  # fmt: skip
def _contains(language: str, text: str, part: str) -> bool:
    return _folded(part) in _folded(text)


@function(
    "starts_with", _TEXT, _PART, gives="truth",
    help="Whether a string starts with another",
    example=('starts_with("The Mill", "the ")', "true"),
)  # fmt: skip
def _starts_with(language: str, text: str, part: str) -> bool:
    return _folded(text).startswith(_folded(part))


@function(
    "ends_with", _TEXT, _PART, gives="truth",
    help="Whether a string ends with another", example=('ends_with("Herons", "s")', "true"),
)  # fmt: skip
def _ends_with(language: str, text: str, part: str) -> bool:
    return _folded(text).endswith(_folded(part))


@function(
    "lower", _TEXT, gives="text", says=True,
    help="In small letters", example=('lower("Rain")', "rain"),
)  # fmt: skip
def _lower(language: str, text: str) -> str:
    return (text.replace("I", "ı").replace("İ", "i") if _has_dotless_i(language) else text).lower()


@function(
    "upper", _TEXT, gives="text", says=True,
    help="In capitals", example=('upper("Rain")', "RAIN"),
)  # fmt: skip
def _upper(language: str, text: str) -> str:
    return (text.replace("i", "İ") if _has_dotless_i(language) else text).upper()


@function(
    "capital", _TEXT, gives="text", says=True,
    help="With a capital first", example=('capital("light rain")', "Light rain"),
)  # fmt: skip
def _capital(language: str, text: str) -> str:
    return _upper(language, text[:1]).title() + text[1:]


@function(
    "as_is", _TEXT, gives="text", says=True,
    help="Exempt from the output options: no capital is added, and nothing is escaped",
    example=('as_is("e.e. cummings")', "e.e. cummings"),
)  # fmt: skip
def _as_is(language: str, text: str) -> Datum:
    return DataString(text, verbatim=True) if text else None


def checked_conjunction(word: str) -> str:
    if word not in ("and", "or"):
        raise InputError(f'A list is joined with "and" or "or" in every language, not "{word}".')
    return word


def _joined(lists: Sequence[list[Datum]]) -> list[Datum]:
    return [item for items in lists for item in items]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _has_dotless_i(language: str) -> bool:
    return language.partition("_")[0] in ("tr", "az")
