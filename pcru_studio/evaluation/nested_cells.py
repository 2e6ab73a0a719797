"""A cell that holds a list or an object, taken apart for a form and put together again."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records import json_reader, json_values
from pcru_studio.engine.records.json_values import DECODER, Members
from pcru_studio.engine.records.readers import NestedName, Record


def object_in(cell: str) -> Record | None:
    """The fields of the object that a cell holds, if it holds one."""
    if cell.startswith("{"):
        with suppress(InputError):  # a text may well start with a brace
            return json_reader.read(cell, {})[0]
    return None


@lru_cache(maxsize=256)
def records_in(cell: str) -> Sequence[Record] | None:
    """The items of a list, if they are all objects. A lone object is its own only item."""
    found = [object_in(item) if item else {} for item in json_values.items(cell)]
    return None if None in found else [record or {} for record in found]


def with_records(records: Sequence[Record]) -> str:
    return json_values.as_text([nested(record) for record in records])


def nested(record: Record, depth: int = 0) -> Members:
    """A record as the object that it was read from: `home_goals` is inside `home` again."""
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, cell in record.items():
        if cell:
            groups[(*parents_of(name), name)[depth]][name] = cell
    members: list[tuple[str, object]] = []
    for group, cells in groups.items():
        inner = {name: cell for name, cell in cells.items() if parents_of(name)[depth:]}
        start = len(parents_of(next(iter(cells)))[depth - 1]) + 1 if depth else 0
        if inner:
            members.append((group[start:], nested(inner, depth + 1)))
        else:
            members += DECODER.decode(json_reader.write([{group[start:]: cells[group]}]))
    return Members(members)


def parents_of(name: str) -> Sequence[str]:
    """The objects around a field, spelled as its own name spells them."""
    return ["_".join(p.split()) for p in name.parents] if isinstance(name, NestedName) else ()


def list_answer(value: str) -> str:
    """A list's items with ; between them, or as JSON if they would not split the same again."""
    items = json_values.items(value)
    if any(";" in item or item[:1] in "[{" for item in items):
        return value if value[0] in "[{" or ";" not in value else json_values.as_text(items)
    return "; ".join(items)


def list_cell(answer: str) -> str:
    """The cell for what was typed as a list."""
    if ";" not in answer or answer.startswith(("[", "{")):
        return answer
    return json_values.as_text([item.strip() for item in answer.split(";") if item.strip()])
