"""How a grammar's fields are matched with the names that data gives them."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from pcru_studio.engine.grammar.expression import FieldName
from pcru_studio.engine.grammar.input_line import Field
from .readers import Record


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """What a field is matched by: `price` names "Price (£)", and `won_lost` names "Won/Lost"."""
    return _plain(name).casefold() or name


def _plain(name: str) -> str:
    return regex.sub(r"_*\W[\W_]*", "_", name).strip("_")


def key_of(field: Field | FieldName) -> str:
    """The key that a field is matched by. In backticks, a name's marks count too."""
    return column_key(field.name) if field.quoted else field_key(field.name)


def keyed(record: Record) -> Record:
    return {key: record[name] for key, name in names_by_key(tuple(record)).items()}


@lru_cache(maxsize=1024)
def names_by_key(names: tuple[str, ...]) -> dict[str, str]:
    """Each name by its keys. Of names with one key, as "Goals" and "Goals %", the shortest wins."""
    longest_first = sorted(names, key=len, reverse=True)
    exact = {column_key(name): name for name in longest_first}
    # A grammar may have `distance__km` for "Distance (km)", with a `_` for the space and the mark.
    doubled = {regex.sub(r"\W+", "_", name).strip("_").casefold(): name for name in longest_first}
    return doubled | exact | {field_key(name): name for name in longest_first}


def field_syntax(name: str, among: Iterable[str] = ()) -> str:
    """How the `input` line names a field, among the data's other names."""
    plain = _plain(name)
    taken = names_by_key((*among, name))[field_key(name)] != name
    needs_quotes = not plain or plain == "n" or plain.isdigit() or taken
    return f"`{name}`" if needs_quotes else plain


def column_key(name: str) -> str:
    """A column's name without its case and spacing."""
    return "_".join(name.casefold().split())
