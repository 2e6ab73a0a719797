"""The `input` line: a sentential form that is filled once for each record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .placeholder import Placeholder
from .terms import Computed
from .values import Value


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
    arguments: tuple[Field | Difference | Computed | Value, ...]


@dataclass(frozen=True)
class Wording:
    """A word or a string: fixed text, and placeholders that the record fills."""

    parts: tuple[str | Placeholder[Field | Computed], ...]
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
    # What the grammar's expressions read from a record, and from the items of its lists.
    rule_fields: tuple[Field, ...] = ()
    item_fields: tuple[Field, ...] = ()

    def __hash__(self) -> int:
        # Caches look a line up for each row, and to hash all of its parts is slow.
        return hash((self.reader, len(self.items), len(self.fields)))

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """Every field that the grammar reads, of items too."""
        return tuple(dict.fromkeys([*fields_in(self.items), *self.rule_fields, *self.item_fields]))

    @cached_property
    def computed(self) -> tuple[tuple[Computed, int], ...]:
        """The line's own expressions, each with the number of `each` around it."""
        return tuple(_computed_in(self.items, 0))

    def templates(self) -> Iterator[Template]:
        """Every nonterminal, inside `each` too."""
        pending = list(reversed(self.items))
        while pending:
            part = pending.pop()
            if isinstance(part, Each):
                pending += reversed(part.items)
            elif isinstance(part, Template):
                yield part


def _computed_in(parts: Iterable[object], depth: int) -> Iterator[tuple[Computed, int]]:
    for part in parts:
        match part:
            case Computed() as computed:
                yield computed, depth
            case Placeholder(Computed() as computed):
                yield computed, depth
            case Template(_, inner) | Wording(inner):
                yield from _computed_in(inner, depth)
            case Each(_, _, inner):
                yield from _computed_in(inner, depth + 1)


def fields_in(parts: Iterable[object]) -> Iterator[Field]:
    for part in parts:
        match part:
            case Field():
                yield part
            case Placeholder(Field() as field):
                yield field
            case Difference(first, second):
                yield from (first, second)
            case Template(_, inner) | Wording(inner):
                yield from fields_in(inner)
            case Each(field, _, inner):
                yield from fields_in((field, *inner))
