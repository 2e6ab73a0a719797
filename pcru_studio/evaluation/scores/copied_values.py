"""The values that writers copy as they stand, or as the grammar formats them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from pcru_studio.engine.grammar.values import number
from pcru_studio.engine.treebank.parse import searchable
from .data_values import COMPUTED, DataValue, WordRun, phrase_of

RELIABLE = 0.8  # how often a habit must hold in the corpus before a text is held to it
PRIOR = 2  # texts' worth of belief that a value behaves as its field does


class CopiedValues:
    def __init__(self, pairs: Sequence[tuple[Sequence[DataValue], str]]) -> None:
        self._given: Counter[tuple[str, str]] = Counter()
        self._said: Counter[tuple[str, str]] = Counter()
        phrases: dict[tuple[str, str], list[WordRun]] = {}
        for data, text in pairs:
            words = searchable(phrase_of(text))
            values = {(d.field, d.value): d for d in data if d.field != COMPUTED and d.phrases}
            self._given.update(values.keys())
            self._said.update(key for key, datum in values.items() if datum.is_in(words))
            phrases |= {key: datum.phrases for key, datum in values.items()}
        given, said = (Counter(f for f, _ in c.elements()) for c in (self._given, self._said))
        self.rates = {field: said[field] / given[field] for field in given}  # of being copied

        self._fields = {p: key[0] for key in self._given if self.has(*key) for p in phrases[key]}
        self._known: defaultdict[str, list[WordRun]] = defaultdict(list)  # by their first words
        for phrase in self._fields:
            self._known[phrase[0]].append(phrase)
        self._supported: Counter[WordRun] = Counter()
        self._unsupported: Counter[WordRun] = Counter()
        for data, text in pairs:
            mentions = set(self._mentions(data, text))
            self._supported.update(phrase for phrase, supported in mentions if supported)
            self._unsupported.update(phrase for phrase, supported in mentions if not supported)

    def has(self, field: str, value: str) -> bool:
        """Whether writers who are given this value nearly always write it."""
        said = self._said[field, value] + PRIOR * self.rates.get(field, 0)
        return bool(phrase_of(value)) and said >= RELIABLE * (self._given[field, value] + PRIOR)

    def invented(self, data: Sequence[DataValue], text: str) -> Iterator[tuple[str, WordRun]]:
        """The values and numbers that a text has and its input lacks, each after its field."""
        for phrase, supported in self._mentions(data, text):
            if not supported and self._needs_support(phrase):
                yield self._fields.get(phrase, ""), phrase

    def _needs_support(self, phrase: WordRun) -> bool:
        """Whether writers hardly ever write this unless the input has it."""
        supported = self._supported[phrase] + PRIOR
        return supported >= RELIABLE * (supported + self._unsupported[phrase])

    def _mentions(self, data: Sequence[DataValue], text: str) -> Iterator[tuple[WordRun, bool]]:
        """The values and numbers in a text, the longest first, with whether the input has each."""
        own = {phrase for datum in data if (phrase := phrase_of(datum.value))}
        whole = "".join(map(searchable, own))  # "action-adventure" supports "action"
        words, at = phrase_of(text), 0
        starts = {phrase[0] for phrase in own}
        while at < len(words):
            word = words[at]
            candidates = [*(own if word in starts else ()), *self._known.get(word, ())]
            phrase = _longest(words, at, candidates) or ((word,) if _is_number(word) else ())
            if phrase:
                yield phrase, searchable(phrase) in whole
            at += len(phrase) or 1


def _longest(words: WordRun, at: int, phrases: Collection[WordRun]) -> WordRun:
    return max((p for p in phrases if words[at : at + len(p)] == p), key=len, default=())


@lru_cache(maxsize=1 << 14)
def _is_number(word: str) -> bool:
    return number(word) is not None
