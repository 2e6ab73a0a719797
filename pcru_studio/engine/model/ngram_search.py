"""The string of a forest that an n-gram model likes best, found exactly.

A string meets its neighbours only at its first and last n - 1 tokens, so each node keeps its best
string for each pair of ends. The first tokens are scored once what comes before them is known.
"""

from collections import defaultdict
from functools import lru_cache, partial
from math import inf

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.forest.best import TIE
from pcru_studio.engine.forest.packed import Edge, Forest, Trace, Tree, flatten
from pcru_studio.engine.writing.matched import visible_word
from pcru_studio.engine.writing.words import Word
from .ngram import END, START, Gram, NgramModel

MAX_WORK = 20_000_000

_Row = dict[Gram, tuple[float, Trace]]  # the cheapest string, by its last tokens
_Table = dict[Gram, _Row]  # by first tokens
_TEXT_START: Gram = ("",)  # as first tokens: the string starts the text, and is fully scored
_UNSEEN = " "  # no token is this


class NgramSearch:
    """Searches the forests of one space, caching the tables of the nodes that they share."""

    def __init__(self, model: NgramModel, space: Space) -> None:
        self.space = space
        self._model = model
        self._width = model.order - 1
        self._a_an = "a_an" in space.matcher.grammar.output
        self._markup = markup_of(space.matcher.grammar.output)
        self._shared: dict[int, _Table] = {}
        self._work = 0
        # A cached method would keep the search, and its space, alive after they are replaced.
        self._score = lru_cache(maxsize=1 << 15)(partial(_score_tokens, model))
        self._phrases: dict[Word, _Table] = {}

    def best(self, forest: Forest) -> Tree:
        self._work = 0
        # In a loop, ties depend on where it was entered, which must not leak between inputs.
        shareable = forest.edges is self.space.edges and not forest.loops
        tables = self._shared if shareable else {}
        for component in forest.components[:-1]:
            if component[0] not in tables:
                self._fill_tables(forest, component, tables)

        begin: _Table = {_TEXT_START: {(START,)[: self._width]: (0.0, None)}}
        whole: _Table = {}
        for edge in forest.edges[forest.root]:
            _keep_better(whole, self._extend(begin, edge, tables))
        ends = whole[_TEXT_START]
        last = min(ends, key=lambda end: round(ends[end][0] + self._model.cost(end, END), 9))
        return flatten(ends[last][1])

    def _fill_tables(self, forest: Forest, component: list[int], tables: dict[int, _Table]) -> None:
        nothing: _Table = {(): {(): (0.0, None)}}
        tables.update((node, {}) for node in component)
        loop = forest.is_loop(component)
        try:
            improved = True
            while improved:
                improved = False
                for node in component:
                    for edge in forest.edges[node]:
                        improved |= _keep_better(tables[node], self._extend(nothing, edge, tables))
                improved &= loop
        except BaseException:
            tables.clear()
            raise

    def _extend(self, before: _Table, edge: Edge, tables: dict[int, _Table]) -> _Table:
        """`before`, followed by the strings of an edge."""
        table = {
            first: {last: (cost, [trace, edge]) for last, (cost, trace) in row.items()}
            for first, row in before.items()
        }
        tails = iter(edge[1])
        for word in self.space.template(edge[0]):
            table = self._join(table, self._phrase(word) if word else tables[next(tails)])
        return table

    def _join(self, left: _Table, right: _Table) -> _Table:
        width = self._width
        joined: defaultdict[Gram, _Row] = defaultdict(dict)
        onward: dict[Gram, _Row] = {}
        for first, row in left.items():
            for last, (cost, trace) in row.items():
                if first is _TEXT_START or len(first) == width:
                    if last not in onward:
                        onward[last] = self._continuations(last, right)
                    options = [(first, 0.0, onward[last])]
                else:  # so short that the next tokens are among its first
                    options = [self._lengthened(first, *entry) for entry in right.items()]
                for new_first, extra, ends in options:
                    target = joined[new_first]
                    self._work += len(ends)
                    for new_last, (more, below) in ends.items():
                        total = cost + extra + more
                        if new_last not in target or total < target[new_last][0] - TIE:
                            target[new_last] = total, [trace, below]
        if self._work > MAX_WORK:
            raise LimitError(
                f"The n-gram search is over the limit of {MAX_WORK:,} steps. Try a lower order."
            )
        return joined

    def _continuations(self, history: Gram, right: _Table) -> _Row:
        """The best string of `right` after a history, for each way to end."""
        best: _Row = {}
        for first, row in right.items():
            first_cost, reached = self._score(history, first)
            self._work += len(row)
            for last, (cost, trace) in row.items():
                end = last if len(first) == self._width else reached
                if cost + first_cost < best.get(end, (inf,))[0] - TIE:
                    best[end] = cost + first_cost, trace
        return best

    def _lengthened(self, short: Gram, first: Gram, row: _Row) -> tuple[Gram, float, _Row]:
        if not short:
            return first, 0.0, row
        both, width = short + first, self._width
        cost, reached = self._score(both[:width], both[width:])
        return both[:width], cost, row if len(first) == width else {reached: row[first]}

    def _phrase(self, word: Word) -> _Table:
        if word not in self._phrases:
            # The model cannot tell unseen words apart, so the search need not either.
            seen, text = self._model.counts, visible_word(word, self._markup)
            keys = tuple(k if (k,) in seen else _UNSEEN for k in match_keys(text, self._a_an))
            cost, last = self._score(keys[: self._width], keys[self._width :])
            self._phrases[word] = {keys[: self._width]: {last: (cost, None)}}
        return self._phrases[word]


def _score_tokens(model: NgramModel, history: Gram, tokens: Gram) -> tuple[float, Gram]:
    """The cost of some tokens after a history, and the history after them."""
    cost, width = 0.0, model.order - 1
    for token in tokens:
        cost += model.cost(history, token)
        history = (*history, token)[-width:] if width else ()
    return cost, history


def _keep_better(kept: _Table, offered: _Table) -> bool:
    improved = False
    for first, row in offered.items():
        target = kept.setdefault(first, {})
        for last, entry in row.items():
            if last not in target or entry[0] < target[last][0] - TIE:
                target[last] = entry
                improved = True
    return improved
