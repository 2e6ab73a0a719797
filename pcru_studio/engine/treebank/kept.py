"""What is kept beside a row's summary, as plain data, so that an edit need not parse it again."""

from collections.abc import Sequence
from typing import NamedTuple

from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.readers import Record
from .goals import Arguments

ScopePlace = int | bytes | None
"""The number of one of the input's records, the key of a list's item, or None for no record."""


def place_of(scope: RecordScope | None) -> ScopePlace:
    if scope is None:
        return None
    return scope.key if scope.outer else scope.index


class GoalRules(NamedTuple):
    """A goal, and the rules that apply to it."""

    relation: str
    arguments: Arguments
    place: ScopePlace
    ignored: int
    rules: tuple[int, ...]


class InputRules(NamedTuple):
    """Every goal that the parser can come to from one input. The input's rows share it."""

    goals: tuple[GoalRules, ...]
    offered: int  # a bit for each rule in a derivation of the input, and maybe more; 0 for no text
    stands_alone: bool  # as its form does

    @property
    def has_text(self) -> bool:
        return bool(self.offered)

    def at(self, relation: str, arguments: Arguments, place: ScopePlace) -> Sequence[int] | None:
        for goal in self.goals:
            if goal.relation == relation and goal.place == place and goal.arguments == arguments:
                return goal.rules
        return None


class TracedSymbol(NamedTuple):
    relation: str
    arguments: tuple[Value | None, ...]
    place: ScopePlace
    rivals: tuple[int, ...]
    values: tuple[str, ...] | None  # features of what it prints; None if it has no choice


TracedStep = tuple[int, int, int | None, int]
"""A rule, its symbol among those of the trace, its record, and the rule above it."""


class Trace(NamedTuple):
    """The derivations of a row that the context decision-maker learns from."""

    records: tuple[Record, ...] | None  # None if it has no input, or one with no derivation
    symbols: tuple[TracedSymbol, ...]
    trees: tuple[tuple[TracedStep, ...], ...]
    is_arbitrary: bool  # a parser that met the derivations in another order might keep others
