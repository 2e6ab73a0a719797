"""Comparing and sorting values: as numbers, as dates, or as strings whose case does not count."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.lexicon import text_key
from .data import (
    DataString,
    Datum,
    amount_of,
    as_list,
    as_moment,
    as_number,
    as_text,
    as_truth,
    items_of,
    moment_of,
    record_of,
    settled,
)


def are_equal(first: Datum, second: Datum, language: str) -> bool:
    if items_of(first) is not None or items_of(second) is not None:
        ones, others = as_list(first), as_list(second)
        pairs = zip(ones, others, strict=False)
        return len(ones) == len(others) and all(are_equal(a, b, language) for a, b in pairs)
    if record_of(first) or record_of(second):
        one, other = record_of(first), record_of(second)
        return bool(one and other and one.cells == other.cells)
    if isinstance(first, bool) or isinstance(second, bool):
        with suppress(InputError):
            return as_truth(first) == as_truth(second)
    if isinstance(first, Decimal) or isinstance(second, Decimal):
        amounts = [amount_of(first), amount_of(second)]
        return None not in amounts and settled(as_number(first)) == settled(as_number(second))
    texts = as_text(first, language), as_text(second, language)
    if text_key(texts[0]) == text_key(texts[1]):
        return True
    if not (isinstance(first, DataString) and isinstance(second, DataString)):
        return False
    # In quotation marks, "007" is those very characters.
    if first.column and second.column and first.amount is not None:
        return first.amount == second.amount
    if all(any(map(str.isdigit, text)) for text in texts):
        with suppress(InputError):
            one_day, other_day = moment_of(first, language), moment_of(second, language)
            if one_day and other_day and one_day.has_day == other_day.has_day:
                return order(first, second, language) == 0
    return False


def sort_keys(values: Sequence[Datum], language: str, *, may_be_text: bool) -> list[Any]:
    """Keys that order values. If half of them are numbers, or dates, the others must be too."""
    numbers = sum(amount_of(value) is not None for value in values)
    if numbers < len(values):
        dates = sum(amount_of(v) is None and bool(moment_of(v, language)) for v in values)
        if dates * 2 >= len(values):
            moments = [as_moment(value, language) for value in values]
            if len(moments) == 2 and not all(moment.has_time for moment in moments):
                return [moment.key.date() for moment in moments]  # a day holds all of its hours
            return [moment.key for moment in moments]
    if numbers * 2 >= len(values) or not may_be_text:
        return [settled(as_number(value)) for value in values]
    return [_alphabetical(as_text(value, language)) for value in values]


def order(first: Datum, second: Datum, language: str) -> int:
    """Below 0 if the first comes first. Only a string that the rule gives makes it alphabetical."""
    given = any(isinstance(each, DataString) and not each.column for each in (first, second))
    one, other = sort_keys([first, second], language, may_be_text=given)
    return int(one > other) - int(one < other)


def _alphabetical(text: str) -> tuple[str, str]:
    key = text_key(text)
    letters = unicodedata.normalize("NFD", key)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), key
