"""The `input` line: a sentential form that is filled once for each record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .placeholder import Placeholder
from .values import Value

ITEM = "item"
"""The field that holds the current item, inside `each`."""


@dataclass(frozen=True)
class Field:
    name: str
    offset: int = 0  # -1 for the previous record, 1 for the next
    quoted: bool = False  # in backticks, which can name any column

    def __str__(self) -> str:
        name = f"`{self.name}`" if self.quoted else self.name
        return {-1: "previous.", 0: "", 1: "next."}[self.offset] + name


@dataclass(frozen=True)
class Difference:
    first: Field
    second: Field


@dataclass(frozen=True)
class Template:
    """A nonterminal whose arguments come from a record."""

    relation: str
    arguments: tuple[Field | Difference | Value, ...]


@dataclass(frozen=True)
class Wording:
    """A word or a string: fixed text, and placeholders that the record fills."""

    parts: tuple[str | Placeholder[Field], ...]
    quoted: bool = False


@dataclass(frozen=True)
class Each:
    """A part that is repeated for the items of a field."""

    field: Field
    separator: str | None
    items: tuple["InputPart", ...]


InputPart = Template | Wording | Each


@dataclass(frozen=True)
class InputLine:
    reader: str
    items: tuple[InputPart, ...]

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """Every field that the line reads, inside `each` too."""
        return tuple(dict.fromkeys(fields_in(self.items)))

    def templates(self) -> Iterator[Template]:
        """Every nonterminal, inside `each` too."""
        pending = list(reversed(self.items))
        while pending:
            part = pending.pop()
            if isinstance(part, Each):
                pending += reversed(part.items)
            elif isinstance(part, Template):
                yield part


def fields_in(parts: Iterable[object]) -> Iterator[Field]:
    for part in parts:
        match part:
            case Field():
                yield part
            case Placeholder(field):
                yield field
            case Difference(first, second):
                yield from (first, second)
            case Template(_, inner) | Wording(inner):
                yield from fields_in(inner)
            case Each(field, _, inner):
                yield from fields_in((field, *inner))
