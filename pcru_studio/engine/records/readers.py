"""Readers turn a user's data into a sequence of records with named fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pcru_studio.engine.extensions import Registry
from pcru_studio.engine.grammar.input_line import InputLine
from .cells import trimmed
from .json_values import as_text

Record = Mapping[str, str]
"""Values as they were spelled. An empty or absent one is missing."""

Layout = Sequence["str | tuple[str, Layout]"]
"""The fields of a record that matter, in order, some of them grouped under a predicate."""

SEQUENCE_FIELDS = ("index", "count", "position")


class SpacedName(str):
    """The name `home_goals`, where the data has "home goals", as messages should call it."""

    written = ""


class NestedName(str):
    """The name `home_goals`, where the data has `goals` inside an object `home`."""

    parents: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, parents: Sequence[str]) -> str:
        if not parents:
            return name
        nested = cls(name)
        nested.parents = tuple(parents)
        return nested


@dataclass(frozen=True)
class Reader:
    """A reader and what it can do. Other code asks these fields, and never tests the name."""

    name: str  # in the `input` line
    # Takes an input and the row's other columns. It raises `InputError` on bad data.
    read: Callable[[str, Mapping[str, str]], Sequence[Record]]
    example: str  # an input, shown to a user who has not typed one yet
    hint: str = ""  # what its inputs look like, beside its name in a list
    fields: tuple[str, ...] | None = None  # None where the data names the fields
    write: Callable[[Sequence[Record]], str] | None = None  # the input that gives some records
    reads_cells: bool = False  # a row's other cells are its one record, and it needs no input
    input_from_cells: Callable[[Record], str] | None = None  # for a row that has no input column
    nests_fields: bool = False  # `home_goals` may be `goals` inside `home`
    takes_lists: bool = False  # so a form may add records, even if the corpus never has several
    act_field: str = ""  # the field that names a record's kind, and is never said itself
    layout: Layout = ()  # for the learned systems. Without one, they chain the values in order

    @property
    def uses_cells(self) -> bool:
        """Whether a table can do without an input column."""
        return self.reads_cells or self.input_from_cells is not None

    def records(self, data: str, columns: Mapping[str, str]) -> tuple[Record, ...]:
        """The records, with the fields that every sequence has."""
        return numbered(self.read(data, columns))


def numbered(records: Sequence[Record]) -> tuple[Record, ...]:
    count, found = len(records), []
    for at, record in enumerate(records, 1):
        own = {"index": str(at), "count": str(count), "position": position(at, count), **record}
        for name in _sequence_names(tuple(record)):
            own[f"own_{name.casefold()}"] = record[name]
        found.append(own)
    return tuple(found)


@lru_cache(maxsize=1024)
def _sequence_names(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name.casefold() in SEQUENCE_FIELDS]


READERS = Registry[Reader]("readers")


def register(reader: Reader) -> None:
    READERS[reader.name] = reader


def reader_of(line: InputLine | None) -> Reader | None:
    return READERS[line.reader] if line else None


def reads_cells(line: InputLine | None) -> bool:
    """Whether a grammar with this `input` line takes a row's other cells as its input."""
    return line is not None and READERS[line.reader].reads_cells


def make_record(fields: Iterable[tuple[str, str]]) -> Record:
    """A record, with `_` for spaces in names, and a JSON list for a repeated field."""
    record: dict[str, str] = {}
    names: dict[str, str] = {}
    repeated: dict[str, list[str]] = {}
    for spelled, value in fields:
        name, key = _without_spaces(spelled)
        if key in names:
            repeated.setdefault(names[key], [record[names[key]]]).append(trimmed(value))
            continue
        if type(spelled) is NestedName:
            name = NestedName.of(name, spelled.parents)
        names[key] = name
        record[name] = trimmed(value)
    for name, values in repeated.items():
        record[name] = as_text(values)
    return record


@lru_cache(maxsize=4096, typed=True)
def _without_spaces(spelled: object) -> tuple[str, str]:
    """A field's name, and the same without its case."""
    words = str(spelled).split()
    name = "_".join(words)
    if words[1:]:
        name = SpacedName(name)
        name.written = " ".join(words)
    return name, name.casefold()


def position(index: int, count: int) -> str:
    if index == 1:
        return "only" if count == 1 else "first"
    return "last" if index == count else "middle"
