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
    is_string,
    items_of,
    moment_of,
    record_of,
    settled,
)


def are_equal(first: Datum, second: Datum, language: str) -> bool:
    if is_string(first) and is_string(second):
        return first.key == second.key or _mean_the_same(first, second, language)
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
        this, that = amount_of(first), amount_of(second)
        return this is not None and that is not None and settled(this) == settled(that)
    return text_key(as_text(first, language)) == text_key(as_text(second, language))


def _mean_the_same(first: DataString, second: DataString, language: str) -> bool:
    """Whether two spellings are one number or one date."""
    # In quotation marks, "007" is those very characters.
    if first.column and second.column and first.amount is not None:
        return first.amount == second.amount
    if any(map(str.isdigit, second.text)) and any(map(str.isdigit, first.text)):
        with suppress(InputError):
            one_day = moment_of(first, language)
            other_day = one_day and moment_of(second, language)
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
    if (one := amount_of(first)) is not None and (other := amount_of(second)) is not None:
        return int(settled(one).compare(settled(other)))
    given = any(isinstance(each, DataString) and not each.column for each in (first, second))
    early, late = sort_keys([first, second], language, may_be_text=given)
    return int(early > late) - int(early < late)


def _alphabetical(text: str) -> tuple[str, str]:
    key = text_key(text)
    letters = unicodedata.normalize("NFD", key)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), key
