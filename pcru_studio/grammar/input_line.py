"""The `input` line: a sentential form that is filled once for each record."""

from dataclasses import dataclass

from pcru_studio.grammar.terms import Terminal
from pcru_studio.grammar.values import Value


@dataclass(frozen=True)
class Field:
    name: str
    offset: int = 0  # -1 for the previous record, 1 for the next

    def __str__(self) -> str:
        return {-1: "previous.", 0: "", 1: "next."}[self.offset] + self.name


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
class InputLine:
    reader: str
    items: tuple[Template | Terminal, ...]
