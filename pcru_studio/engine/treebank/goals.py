"""What the parser looks for, and the rules specialised to that. Arguments may be unbound."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pcru_studio.engine.expansion.data_rules import is_hidden
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import write_term
from pcru_studio.engine.grammar.value_set import ValueSet
from pcru_studio.engine.grammar.values import Value
from .left_corners import ALWAYS
from .signatures import Signature
from .vocabulary import UnboundPlaceholder


class Unbound(NamedTuple):
    """An argument that may take any of some values."""

    values: ValueSet
    reported: bool  # whether anything above reads it; if not, it stays out of the signature


Arguments = tuple[Value | Unbound, ...]
Width = Literal["any", "some", "none"]  # how many tokens a goal may take


@dataclass(eq=False, slots=True)
class Goal:
    """A nonterminal to look for, or a placeholder to fill from the text."""

    relation: str
    arguments: Arguments = ()
    placeholder: UnboundPlaceholder | None = None
    instances: "list[Instance] | None" = None
    children: "tuple[Goal, ...] | None" = None  # of all its instances
    scope: RecordScope | None = None  # None with no data, and for a relation that reads none
    ignored: int = 0  # the `say` fields that a `says` above it has said
    width: Width = "any"
    is_end: bool = False  # it stands for a record's unsaid fields
    corner: int = ALWAYS  # its number in the left-corner filter
    hidden: bool = field(init=False)  # it is no nonterminal of the author's

    def __post_init__(self) -> None:
        self.hidden = is_hidden(self.relation)

    @property
    def bound(self) -> tuple[Value | None, ...]:
        return tuple(a if isinstance(a, Value) else None for a in self.arguments)

    def __str__(self) -> str:
        shown = [_shown(a.values) if isinstance(a, Unbound) else a for a in self.arguments]
        return write_term(
            self.relation.partition(" ")[0], shown if any(a != "_" for a in shown) else []
        )


Need = tuple[Goal, tuple[int, ...]]
"""A goal on a right side, with the cell of each argument that it reports."""


@dataclass(eq=False, slots=True)
class Instance:
    """A rule applied to a goal. Each unbound variable has a cell in the signature."""

    rule: int
    right: tuple[str | Need, ...]  # tokens and goals
    cells: Signature
    reported: tuple[int, ...]
    says: int = 0  # the `say` fields that the rule says itself
    is_turn: bool = False  # of a `rest`, so its last part must say a field
    required: int | None = None  # the fields that it must say in all,
    due: int = 0  # and the one that its first part must

    def children(self) -> list[Goal]:
        return [x[0] for x in self.right if not isinstance(x, str) and not x[0].placeholder]

    def still_read(self, dot: int) -> list[int | None]:
        """The cells that matter from a place on, with None for the others."""
        read = {cell for item in self.right[dot:] if not isinstance(item, str) for cell in item[1]}
        return [c if c in read or c in self.reported else None for c in range(len(self.cells))]


def _shown(values: ValueSet) -> str:
    return str(next(values.members())) if values.size == 1 else "_"
