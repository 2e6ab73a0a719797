"""Keeping each row's derivations with its summary, and carrying them over an edit."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.packed import Tree
from pcru_studio.engine.forest.rank import tree_at
from pcru_studio.engine.model.rivals import Rivals
from pcru_studio.engine.treebank.change import GrammarChange
from pcru_studio.engine.treebank.goals import Goal
from pcru_studio.engine.treebank.input_edit import InputEdit
from pcru_studio.engine.treebank.kept import Trace, TracedSymbol, place_of
from pcru_studio.engine.treebank.parse import Parse, Summary
from pcru_studio.engine.treebank.refresh import Keeper
from pcru_studio.engine.treebank.treebanker import Treebanker
from .value_features import ValueFeatures

MAX_TREES = 8  # a row with more derivations is represented by a seeded sample of them


class Tracer(Keeper):
    """Gives each summary a trace."""

    def __init__(self, treebanker: Treebanker, raw: bool, *, keeps_rules: bool = True) -> None:
        super().__init__(treebanker, raw, keeps_rules=keeps_rules)
        self._features = ValueFeatures(treebanker.matcher.use)
        self._latest: tuple[Hashable, Rivals] | None = None
        self._symbols: dict[TracedSymbol, TracedSymbol] = {}  # equal ones are one, to save room
        self._old_features = cache(lambda change: ValueFeatures(change.old.use))
        self._prints_alike = cache(self._printed_alike)

    def rivals(self, row: Row) -> Rivals:
        """Shared by the rows of one input, if they come together."""
        treebanker = self.treebanker
        key = row.input, input_key(row, treebanker.grammar.input)
        if self._latest is None or self._latest[0] != key:
            self._latest = key, Rivals(treebanker, row, raw=self.raw)
        return self._latest[1]

    def summary(self, row: Row, parse: Parse) -> Summary:
        return replace(parse.summary(), trace=self.trace(row, parse, _equal_sample(parse)))

    def trace(self, row: Row, parse: Parse, trees: Sequence[Tree]) -> Trace:
        rivals, numbers = self.rivals(row), dict[Goal, int]()
        steps = tuple(
            tuple(
                (rule, numbers.setdefault(goal, len(numbers)), record, parent)
                for rule, goal, record, parent in _steps(parse, rivals, tree)
            )
            for tree in trees
        )
        symbols = []
        for goal in numbers:
            relation, arguments, own = goal.relation, goal.bound, rivals.of(goal)
            values = self._features.of(relation, arguments, goal.scope) if own[1:] else None
            symbols.append(TracedSymbol(relation, arguments, place_of(goal.scope), own, values))
        return Trace(
            rivals.form.records if rivals.form else None,
            tuple(self._symbols.setdefault(each, each) for each in symbols),
            steps,
            parse.is_arbitrary or parse.trees > MAX_TREES,
        )

    def carried(self, row: Row, summary: Summary, edit: InputEdit) -> Summary | None:
        trace, change = summary.trace, edit.change
        if trace is None or change.is_empty:
            return trace and summary
        if trace.is_arbitrary:
            return None
        is_reframed = edit.is_reframed_below(symbol.relation for symbol in trace.symbols)
        if is_reframed:
            if (self.rivals(row).form is None) != (trace.records is None):
                return None
            # Which record a partial derivation is about depends on what each can lead to.
            if summary.status == "partial" and len(trace.records or ()) > 1:
                return None
        symbols = [self._symbol(row, trace, each, edit, is_reframed) for each in trace.symbols]
        if None in symbols:
            return None
        trees, counts = trace.trees, summary.counts
        if not change.is_in_place:
            moved = change.moved
            counts = {moved[rule]: count for rule, count in counts.items()}
            trees = tuple(
                tuple([(moved[r], s, record, moved.get(up, FORM)) for r, s, record, up in tree])
                for tree in trees
            )
        trace = Trace(trace.records, tuple(filter(None, symbols)), trees, False)
        return replace(summary, counts=counts, rules=edit.rules, trace=trace)

    def _symbol(
        self, row: Row, trace: Trace, symbol: TracedSymbol, edit: InputEdit, is_reframed: bool
    ) -> TracedSymbol | None:
        """The symbol under the new grammar, or None if only parsing would find its record."""
        relation, arguments, place, rivals, values = symbol
        if trace.records is None or None in arguments:
            rivals = tuple(r.index for r in self.treebanker.matcher.match(relation, arguments))
        elif not is_reframed:
            rivals = edit.twins(relation, place, rivals)
        elif place in edit.scopes:
            rivals = self.rivals(row).of_symbol(relation, arguments, edit.scopes[place])
        else:
            return None
        if len(rivals) < 2:
            values = None
        elif values is None or not self._prints_alike(edit.change, relation):
            if place not in edit.scopes:
                return None
            values = self._features.of(relation, arguments, edit.scopes[place])
        symbol = TracedSymbol(relation, arguments, place, rivals, values)
        return self._symbols.setdefault(symbol, symbol)

    def _printed_alike(self, change: GrammarChange, relation: str) -> bool:
        was = self._old_features(change).printed(relation)
        return set(was) == set(self._features.printed(relation))


def _equal_sample(parse: Parse) -> list[Tree]:
    if parse.forest is None:
        return []
    count = parse.trees
    ranks = range(count) if count <= MAX_TREES else map(Random(0).randrange, [count] * MAX_TREES)
    return [tree_at(parse.forest, parse.inside, rank) for rank in ranks]


def _steps(parse: Parse, rivals: Rivals, tree: Tree) -> Iterator[tuple[int, Goal, int | None, int]]:
    """Each rule of a tree, with its goal, its record and the rule above it."""
    form = rivals.form
    owners = iter(form.owners if form else ())
    above: list[tuple[int | None, int]] = [(None, FORM)]  # of the edges to come, the next one last
    latest = 0
    for label, tails in tree:
        record, parent = above.pop()
        if label >= 0 and parse.uses[label][0] != FORM:
            rule, goal = parse.uses[label][:2]
            if parent == FORM:
                if goal.scope and form and form.tops:
                    next(owners, None)
                    record = goal.scope.top.index
                elif parse.status == "full":
                    record = next(owners, None)
                else:
                    record = rivals.record(goal, latest)
                latest = record or latest
            yield rule, goal, record, parent
            parent = rule
        above += [(record, parent)] * len(tails)
