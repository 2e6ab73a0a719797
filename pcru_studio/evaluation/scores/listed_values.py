"""Cells such as `Xbox, PC`, which are one value to a reader and a list to the writers."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from pcru_studio.engine.treebank.parse import searchable
from .copied_values import RELIABLE
from .data_values import COMPUTED, DataValue, phrase_of

_SEPARATOR = re.compile(r"\s*(?:[;|]|,(?!\d))\s*")


def listed_fields(pairs: Sequence[tuple[Sequence[DataValue], str]]) -> set[str]:
    """The fields whose cells share their items, and are not copied whole."""
    given, whole = Counter[str](), Counter[str]()
    cells: defaultdict[str, set[str]] = defaultdict(set)
    for data, text in pairs:
        for datum in data:
            cells[datum.field].add(datum.value)
            if datum.field != COMPUTED and _SEPARATOR.search(datum.value):
                given[datum.field] += 1
                whole[datum.field] += searchable(phrase_of(datum.value)) in searchable(
                    phrase_of(text)
                )

    def shares_items(field: str) -> bool:
        items = [item for cell in cells[field] for item in _SEPARATOR.split(cell)]
        return len(set(items)) < RELIABLE * len(items)

    return {f for f in given if whole[f] < RELIABLE * given[f] and shares_items(f)}


def itemised(data: Sequence[DataValue], fields: Container[str]) -> list[DataValue]:
    return [
        datum._replace(value=item)
        for datum in data
        for item in (_SEPARATOR.split(datum.value) if datum.field in fields else [datum.value])
        if item
    ]
