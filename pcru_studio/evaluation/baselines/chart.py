"""Chart decoding with the language model: a forest of the rules that fit, then cube pruning."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcru_studio.engine.forest.packed import Edge, Forest
from pcru_studio.engine.model.ngram import Gram
from .lexicon import is_placeholder
from .meaning import Meaning, MeaningNode
from .rules import SourceSide, TranslationRule, TranslationTable
from .scoring import DerivationFeatures, LanguageModel, fallback
from .synchronous import gap

BEAM = 20


class Hypothesis(NamedTuple):
    score: float  # with the language model's estimate
    rule_score: float
    words: Gram
    rules: tuple[TranslationRule, ...]


class _Match(NamedTuple):
    """A source side where it fits the input. Its rules differ only in their targets."""

    source: SourceSide
    places: tuple[int, ...]  # where each of its symbols starts in the input
    rules: Sequence[TranslationRule]


class _Trie(dict[str, "_Trie"]):
    source: SourceSide = ()


class ChartDecoder:
    def __init__(self, table: TranslationTable, language_model: LanguageModel) -> None:
        self._table = table
        self._language_model = language_model
        self._trie = _Trie()
        for source in table:
            trie = self._trie
            for symbol in source:
                if symbol not in trie:
                    trie[symbol] = _Trie()
                trie = trie[symbol]
            trie.source = source

    def decode(
        self,
        meaning: Meaning,
        symbols: Sequence[str],
        weights: DerivationFeatures,
        beam: int = BEAM,
    ) -> list[Hypothesis]:
        """The best different texts, best first. There is a symbol for each part of the meaning."""
        matches: list[_Match] = []
        edges: list[list[Edge]] = [[] for _ in symbols]
        for node in meaning.nodes.values():
            fitting = list(self._matches(meaning, symbols, node))
            for match in fitting or [_glue(meaning, symbols, node)]:
                pairs = zip(match.source, match.places, strict=True)
                tails = tuple(at for symbol, at in pairs if symbol != symbols[at])
                edges[node.start].append((len(matches), tails))
                matches.append(match)
        search = _Search(matches, symbols, weights, self._language_model, beam)
        for start in Forest(edges, 0).order:
            search.fill(start, edges[start])
        return search.chart[0]

    def features(self, hypothesis: Hypothesis) -> DerivationFeatures:
        sums = [sum(column) for column in list(zip(*hypothesis.rules, strict=True))[1:]]
        whole = [len(hypothesis.words), self._language_model.text(hypothesis.words)]
        return DerivationFeatures(*sums + whole)

    def _matches(
        self, meaning: Meaning, symbols: Sequence[str], node: MeaningNode
    ) -> Iterator[_Match]:
        pending: list[tuple[_Trie, int, tuple[int, ...]]] = [(self._trie, node.start, ())]
        while pending:
            trie, at, places = pending.pop()
            if at == node.end:
                if trie.source:
                    yield _Match(trie.source, places, self._table[trie.source])
                continue
            if symbols[at] in trie:
                pending.append((trie[symbols[at]], at + 1, (*places, at)))
            if places and (inner := meaning.nodes.get(at)) and gap(inner) in trie:
                pending.append((trie[gap(inner)], inner.end, (*places, at)))


def _glue(meaning: Meaning, symbols: Sequence[str], node: MeaningNode) -> _Match:
    """The fallback rule: children keep their order, and a value is copied or left out."""
    if children := list(meaning.children(node)):
        places = tuple(child.start for child in children)
        return _Match(tuple(map(gap, children)), places, [fallback(*range(len(children)))])
    symbol = symbols[node.start]
    return _Match((symbol,), (node.start,), [fallback(0) if is_placeholder(symbol) else fallback()])


class _Search:
    """Cube pruning (Chiang 2007). Of derivations with the same words, only the best is kept."""

    def __init__(
        self,
        matches: Sequence[_Match],
        symbols: Sequence[str],
        weights: DerivationFeatures,
        language_model: LanguageModel,
        beam: int,
    ) -> None:
        self.chart: dict[int, list[Hypothesis]] = {}
        self._matches, self._symbols, self._beam = matches, symbols, beam
        self._weights, self._language_model = weights, language_model

    def fill(self, start: int, edges: Sequence[Edge]) -> None:
        fluency = self._language_model.fragment if start else self._language_model.text
        queue: list[tuple[float, int, tuple[int, ...], Hypothesis]] = []
        queued = set()
        ranked = [sorted(self._matches[label].rules, key=self._cost) for label, _ in edges]

        def push(edge: int, ranks: tuple[int, ...]) -> None:
            """Queue a derivation. The first rank is the rule's, and the others are the tails'."""
            queued.add((edge, ranks))
            label, tails = edges[edge]
            rule, places = ranked[edge][ranks[0]], self._matches[label].places
            below = {t: self.chart[t][rank] for t, rank in zip(tails, ranks[1:], strict=True)}
            words: Gram = ()
            rules: tuple[TranslationRule, ...] = (rule,)
            score, own = 0.0, len(rule.target) - len(tails)
            for part in rule.target:
                if isinstance(part, str):
                    words += (part,)
                elif filler := below.get(places[part]):
                    words += filler.words
                    rules += filler.rules
                    score += filler.rule_score
                else:
                    words += (self._symbols[places[part]],)
            score += self._weights.score(rule, own)
            total = score + self._weights.language_model * fluency(words)
            heapq.heappush(queue, (-total, edge, ranks, Hypothesis(total, score, words, rules)))

        for edge, (_, tails) in enumerate(edges):
            push(edge, (0,) * (len(tails) + 1))
        kept: dict[Gram, Hypothesis] = {}
        for _ in range(self._beam):
            if not queue:
                break
            _, edge, ranks, found = heapq.heappop(queue)
            if found.words not in kept or found.score > kept[found.words].score:
                kept[found.words] = found
            sizes = (len(ranked[edge]), *(len(self.chart[tail]) for tail in edges[edge][1]))
            for at, rank in enumerate(ranks):
                moved = (*ranks[:at], rank + 1, *ranks[at + 1 :])
                if rank + 1 < sizes[at] and (edge, moved) not in queued:
                    push(edge, moved)
        self.chart[start] = sorted(kept.values(), key=lambda each: -each.score)

    def _cost(self, rule: TranslationRule) -> float:
        words = tuple([part for part in rule.target if isinstance(part, str)])
        unigrams = sum([self._language_model[word,] for word in words])
        return -self._weights.score(rule, len(words)) - self._weights.language_model * unigrams / 2
