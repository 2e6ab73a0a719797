"""Choosing some of a corpus's rows by the values in their columns."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records.fields import column_key
from .rows import Corpus, Row

_SHOWN = 8


def parse_condition(condition: str) -> tuple[str, str]:
    column, equals, value = condition.partition("=")
    if not equals or not column.strip():
        raise InputError(f"{condition!r} is not a condition. Write COLUMN=VALUE, like author=Ann.")
    return column.strip(), value.strip()


def select(corpus: Corpus, where: Iterable[str]) -> Corpus:
    """The rows that meet `COLUMN=VALUE` conditions, ignoring case and spacing.

    A row must have one of the values given for each column that is named.
    """
    conditions = list(where)
    for name, value in map(parse_condition, conditions):
        column = _column(corpus, name)
        present = values(corpus, column)
        if _key(value) not in map(_key, present):
            near = get_close_matches(value, list(present)[:1000], _SHOWN)
            shown = list(dict.fromkeys([*near, *present]))[:_SHOWN]
            raise InputError(
                f"{corpus.name}: no row has {value!r} in the column {column!r}. Its values are "
                f"{', '.join(map(repr, shown))}{', …' if len(present) > _SHOWN else '.'}"
            )
    rows = meeting(corpus, conditions)
    if conditions and not rows:
        raise InputError(f"{corpus.name}: no row has {' and '.join(conditions)} together.")
    return replace(corpus, rows=rows)


def meeting(corpus: Corpus, where: Iterable[str]) -> tuple[Row, ...]:
    """The rows that `select` keeps, but it is no error if there are none, or no such column."""
    spelled = {column_key(column): column for column in corpus.header}
    allowed: dict[str, set[str]] = {}
    for name, value in map(parse_condition, where):
        allowed.setdefault(spelled.get(column_key(name), name), set()).add(_key(value))
    return tuple(
        row
        for row in corpus.rows
        if all(_key(_cell(corpus, row, column)) in keys for column, keys in allowed.items())
    )


def values(corpus: Corpus, column: str) -> dict[str, int]:
    """A column's values with their numbers of rows, the commonest first."""
    column = _column(corpus, column)
    return dict(Counter(_cell(corpus, row, column) for row in corpus.rows).most_common())


def _column(corpus: Corpus, name: str) -> str:
    for column in corpus.header:
        if column_key(column) == column_key(name):
            return column
    raise InputError(
        f"{corpus.name}: there is no column {name!r}. It has: {', '.join(corpus.header)}."
    )


def _cell(corpus: Corpus, row: Row, column: str) -> str:
    if column == corpus.input_column:
        return row.input
    return row.text if column == corpus.text_column else row.columns.get(column, "")


def _key(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).casefold().split())
