"""A record's single values, and which of its fields a grammar reads."""

from collections.abc import Iterator
from functools import lru_cache

from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import FieldName
from pcru_studio.engine.records import json_values
from pcru_studio.engine.records.fields import field_key, key_of
from pcru_studio.engine.records.readers import Record
from .nested_cells import object_in, parents_of


def single_values(name: str, cell: str) -> Iterator[tuple[str, str]]:
    """A cell's values with their fields: each item of a list, and each field of an object."""
    pending = [(name, cell)]
    while pending:
        name, cell = pending.pop()
        if (record := object_in(cell)) is not None:
            pending += ((f"{name}.{inner}", value) for inner, value in [*record.items()][::-1])
        elif (items := json_values.items(cell)) != [cell]:
            pending += ((name, item) for item in reversed(items))
        else:
            yield name, cell


def read_fields(record: Record, grammar: Grammar) -> list[str]:
    """The fields that the grammar reads. A table may have others, such as an author."""
    keys = _keys_read(grammar)

    def is_read(name: str) -> bool:
        key, holds_fields = field_key(name), record[name].startswith(("{", "["))
        if key in keys or not keys.isdisjoint(map(field_key, parents_of(name))):
            return True
        return holds_fields and any(each.startswith(f"{key}_") for each in keys)

    return list(filter(is_read, record))


@lru_cache(maxsize=8)
def _keys_read(grammar: Grammar) -> frozenset[str]:
    fields = grammar.input.fields if grammar.input else ()
    lets = (FieldName(field.name) for field in fields if key_of(field) in grammar.lets)
    behind = (read.key for let in lets for read in fields_read(let, grammar.lets))
    return frozenset([*(field_key(field.name) for field in fields), *behind])
