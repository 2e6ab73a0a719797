"""The rival rules at each step of a row's derivations: those that could have been chosen."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.failure import why_not_for
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.grammar.terms import NEVER
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.treebank.goals import Goal


class Rivals:
    """Looks the steps of one row's parse up in its input's generation forest."""

    def __init__(self, expander: Expander, matcher: Matcher, row: Row, *, raw: bool) -> None:
        self._matcher = matcher
        self._known: dict[Goal, tuple[int, ...]] = {}
        self.expansion: Expansion | None = None
        if not raw and expander.forms.has_input(row):
            with suppress(PcruError):
                # A corpus may say the fields in any order, so the `say` line rules out no rival.
                found = expander.unnarrowed(expander.forms.of_row(row))
                self.expansion = found if isinstance(found, Expansion) else None

    def of(self, goal: Goal) -> tuple[int, ...]:
        """The rules that match a goal and can finish; with an unbound argument, all that may."""
        if goal not in self._known:
            if self.expansion and (node := self._node(goal)) is not None:
                space = self.expansion.space
                rules = tuple(dict.fromkeys(space.rule(label) for label, _ in space.edges[node]))
                if goal.relation in self._matcher.with_never:
                    rules = tuple(sorted({*rules, *self._never(space.symbols[node])}))
            else:
                matched = self._matcher.match(goal.relation, goal.bound)
                rules = tuple(each.index for each in matched)
            self._known[goal] = rules
        return self._known[goal]

    def _never(self, symbol: Symbol) -> Iterator[int]:
        """The rules that a text of the corpus may take, though generation never does."""
        for each in self._matcher.match(*symbol[:2]):
            if NEVER in each.rule.marks and not why_not_for(each, symbol):
                yield each.index

    def record(self, goal: Goal, earliest: int) -> int | None:
        """The first record from `earliest` on that can lead to a partial derivation's goal."""
        if self.expansion is None or not self.expansion.form.owners:
            return None
        if len(self.expansion.form.records) == 1:
            return 0
        node = self._node(goal)
        fitting = [record for record, nodes in self._reach if node in nodes]
        return next((each for each in fitting if each >= earliest), max(fitting, default=None))

    @cached_property
    def _reach(self) -> list[tuple[int, set[int]]]:
        assert self.expansion
        forest, owners = self.expansion.forest, self.expansion.form.owners
        parts = zip(owners, forest.edges[forest.root][0][1], strict=True)
        return [(record, set(Forest(forest.edges, part).order)) for record, part in parts]

    def _node(self, goal: Goal) -> int | None:
        assert self.expansion
        values = tuple(a for a in goal.arguments if isinstance(a, Value))
        return self.expansion.space.nodes.get((goal.relation, values, goal.scope))
