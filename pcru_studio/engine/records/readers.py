"""Readers turn a user's data into a sequence of records with named fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.engine.records.cells import trimmed
from pcru_studio.engine.records.json_values import as_text

Record = Mapping[str, str]
"""Values as they were spelled. An empty or absent one is missing."""

SEQUENCE_FIELDS = ("index", "count", "position")


@dataclass(frozen=True)
class Reader:
    """`read` takes an input and the row's other columns, and raises `InputError` on bad data."""

    name: str
    read: Callable[[str, Mapping[str, str]], Sequence[Record]]
    fields: tuple[str, ...] | None  # None where the data names the fields
    example: str  # an input, shown to a user who has not typed one yet

    def records(self, data: str, columns: Mapping[str, str]) -> tuple[Record, ...]:
        """The records, with the fields that every sequence has."""
        return numbered(self.read(data, columns))


def numbered(records: Sequence[Record]) -> tuple[Record, ...]:
    count = len(records)
    return tuple(
        {"index": str(i), "count": str(count), "position": _position(i, count), **record}
        | {f"own_{n.casefold()}": v for n, v in record.items() if n.casefold() in SEQUENCE_FIELDS}
        for i, record in enumerate(records, 1)
    )


READERS: dict[str, Reader] = {}


def register(reader: Reader) -> None:
    READERS[reader.name] = reader


def make_record(fields: Iterable[tuple[str, str]]) -> Record:
    """Spaces in a name become `_`. A repeated field becomes a JSON list of its values."""
    found: dict[str, tuple[str, list[str]]] = {}
    for spelled, value in fields:
        name = "_".join(spelled.split())
        found.setdefault(name.casefold(), (name, []))[1].append(trimmed(value))
    return {
        name: values[0] if len(values) == 1 else as_text(values) for name, values in found.values()
    }


def _position(index: int, count: int) -> str:
    if index == 1:
        return "only" if count == 1 else "first"
    return "last" if index == count else "middle"
