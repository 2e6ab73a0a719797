"""The interface of a decision-maker, and the context that it sees at a choice point."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from pcru_studio.engine.expansion.compiled import FORM


class Context(NamedTuple):
    """What a choice knows of the derivation so far. It is small, which keeps viterbi exact."""

    record: int | None = None
    parent: int = FORM  # the rule whose right side holds the symbol
    previous: int = FORM  # the last rule that was chosen over a rival


class Reason(NamedTuple):
    feature: str  # such as "time = 1200"
    weight: float  # how far it raised the rule's log odds against its rivals


class DecisionMaker(Protocol):
    """Scores the choices in the forest of one input."""

    def rules(self, node: int, context: Context) -> Mapping[int, float]:
        """The rules that match a node's symbol and can finish, with their probabilities."""

    def reasons(self, node: int, context: Context, rule: int) -> tuple[Reason, ...]:
        """The features that most favoured a rule, beyond how common it is."""
