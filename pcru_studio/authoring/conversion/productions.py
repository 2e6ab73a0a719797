"""A context-free grammar on its way from another notation to the rule language."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class FixedValue(NamedTuple):
    """A value that stays the same throughout a subtree. It is written as an argument."""

    variable: str
    value: str


@dataclass(frozen=True)
class ProductionSymbol:
    name: str
    sets: FixedValue | None = None


ProductionItem = ProductionSymbol | str


class Production(NamedTuple):
    left: str
    right: tuple[ProductionItem, ...]
    weight: float | None = None
    only_if: FixedValue | None = None


Entry = Production | str
"""A rule, or the text of a comment."""


@dataclass
class ImportedGrammar:
    """What a format's reader makes of a file."""

    format: str
    start: str
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)  # whatever does not carry over as it was

    def productions(self) -> list[Production]:
        return [entry for entry in self.entries if isinstance(entry, Production)]


def names_in(items: Iterable[ProductionItem]) -> list[str]:
    return [item.name for item in items if isinstance(item, ProductionSymbol)]


def by_left(productions: Iterable[Production]) -> defaultdict[str, list[Production]]:
    found = defaultdict(list)
    for production in productions:
        found[production.left].append(production)
    return found


def nullable(productions: Iterable[Production]) -> set[str]:
    """The symbols that can derive no words at all."""
    found: list[str] = []
    waiting = defaultdict(list)
    for left, right, *_ in productions:
        if not right:
            found.append(left)
        elif all(isinstance(item, ProductionSymbol) for item in right):
            needs = set(names_in(right))
            for name in needs:
                waiting[name].append((left, needs))
    for name in found:
        for left, needs in waiting.pop(name, ()):
            needs.remove(name)
            if not needs:
                found.append(left)
    return set(found)
