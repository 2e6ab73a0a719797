"""The grammar by relations: each one's size and use, and which expand to which."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .jobs.checking import Outline, PlacedRule
from .jobs.training import Trained


class Neighbour(NamedTuple):
    name: str
    uses: float  # in the corpus, of the rules that join the two
    rules: int


class Relations:
    def __init__(self, outline: Outline, trained: Trained | None) -> None:
        self._counts = {rule.rule: rule.count for rule in trained.rules} if trained else {}
        self.rules: dict[str, list[PlacedRule]] = {}
        self._callers: defaultdict[str, list[PlacedRule]] = defaultdict(list)
        for rule in outline.rules:
            self.rules.setdefault(rule.name, []).append(rule)
            for name in rule.calls:
                self._callers[name].append(rule)

    def count(self, rule: PlacedRule) -> float:
        return self._counts.get(rule.text, 0.0)

    def uses(self, name: str) -> float:
        return sum(map(self.count, self.rules[name]))

    def parents(self, name: str) -> list[Neighbour]:
        return self._neighbours((rule.name, rule) for rule in self._callers[name])

    def children(self, name: str) -> list[Neighbour]:
        return self._neighbours((call, rule) for rule in self.rules[name] for call in rule.calls)

    def _neighbours(self, pairs: Iterable[tuple[str, PlacedRule]]) -> list[Neighbour]:
        """Group rules by the relation that each is paired with, the most used first."""
        groups = defaultdict(list)
        for name, rule in pairs:
            groups[name].append(rule)
        found = (
            Neighbour(n, sum(map(self.count, rules)), len(set(rules)))
            for n, rules in groups.items()
        )
        return sorted(found, key=lambda each: (-each.uses, -each.rules))
