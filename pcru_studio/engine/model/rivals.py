"""The rival rules at each step of a row's derivations: those that could have been chosen."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.failure import why_not_for
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.grammar.terms import NEVER
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.treebank.goals import Goal
from pcru_studio.engine.treebank.treebanker import Treebanker


class Rivals:
    """Looks the steps of one input's parses up in the generation space that the parser keeps.

    A corpus may say the fields in any order, so the `say` line rules out no rival.
    """

    def __init__(self, treebanker: Treebanker, row: Row, *, raw: bool) -> None:
        self._treebanker, self._matcher = treebanker, treebanker.matcher
        self._row = row if treebanker.is_bound(row, raw) else None
        self._known: dict[Goal, tuple[int, ...]] = {}

    @cached_property
    def form(self) -> Form | None:
        """The input's, if it has a derivation."""
        with suppress(PcruError):
            if self._row and self._treebanker.goals.otherwise.has_text(self._form):
                return self._form
        return self._expansion.form if self._expansion else None

    def of(self, goal: Goal) -> tuple[int, ...]:
        if goal not in self._known:
            self._known[goal] = self.of_symbol(goal.relation, goal.bound, goal.scope)
        return self._known[goal]

    def of_symbol(
        self, relation: str, arguments: tuple[Value | None, ...], scope: RecordScope | None
    ) -> tuple[int, ...]:
        """The rules that match and can finish; with an unbound argument, all that may."""
        if self.form and None not in arguments:
            symbol = relation, tuple(filter(None, arguments)), scope
            with suppress(PcruError):
                found = self._treebanker.goals.otherwise.rules_for(symbol)
                return tuple(sorted({*(each.index for each in found), *self._never(symbol)}))
        return tuple(each.index for each in self._matcher.match(relation, arguments))

    def record(self, goal: Goal, earliest: int) -> int | None:
        """The first record from `earliest` on that can lead to a partial derivation's goal."""
        if self.form is None or not self.form.owners:
            return None
        if len(self.form.records) == 1:
            return 0
        assert self._expansion
        values = tuple(filter(None, goal.bound))
        node = self._expansion.space.nodes.get((goal.relation, values, goal.scope))
        fitting = [record for record, nodes in self._reach if node in nodes]
        return next((each for each in fitting if each >= earliest), max(fitting, default=None))

    def _never(self, symbol: Symbol) -> Iterator[int]:
        """The rules that a text of the corpus may take, though generation never does."""
        if symbol[0] in self._matcher.with_never:
            for each in self._matcher.match(*symbol[:2]):
                if NEVER in each.rule.marks and not why_not_for(each, symbol):
                    yield each.index

    @cached_property
    def _form(self) -> Form:
        assert self._row
        return self._treebanker.forms.of_row(self._row)

    @cached_property
    def _expansion(self) -> Expansion | None:
        with suppress(PcruError):
            if self._row:
                found = self._treebanker.goals.otherwise.expander.unnarrowed(self._form)
                return found if isinstance(found, Expansion) else None
        return None

    @cached_property
    def _reach(self) -> list[tuple[int, set[int]]]:
        assert self._expansion
        forest, owners = self._expansion.forest, self._expansion.form.owners
        parts = zip(owners, forest.edges[forest.root][0][1], strict=True)
        return [(record, set(Forest(forest.edges, part).order)) for record, part in parts]
