"""Which words belong to which field.

Each word's count is regressed on the facts of the data, with weights that cannot be negative
(Poisson, by EM). A word belongs to the one or two fields that explain most of it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .examples import STOPS, stem, stems
from .statistics import g_squared

_OWNED = 0.7  # the share of a word's uses that its fields must explain
_INDICATIVE = 0.85  # the share that one field must explain, for the word to signal that field
_BY_VALUE = 0.5  # or the share that the values of one field must explain
_MOSTLY = 0.7  # the share of rows above which a field counts as nearly always there
_MINOR = 0.1  # a second field with less than this has no claim
_ROUNDS = 40
_FEW_BAGS = 200  # below this, a word's likeness to a field's name counts as evidence
_MOST_BAGS = 10_000


class FieldFact(NamedTuple):
    """The fact that a field has this value or, for "", any. The field "" is the background."""

    field: str
    value: str = ""
    later: bool = False  # in a record that is not the first


class Bag(NamedTuple):
    facts: Counter[FieldFact]  # of one row
    words: Counter[str]  # of its text, in no order


@dataclass(frozen=True)
class Ownership:
    rates: Mapping[str, Mapping[FieldFact, float]]  # by owned word: how often each fact brings it
    shares: Mapping[str, Mapping[str, float]]  # by owned word: how many uses each field explains
    indicative: frozenset[str] = frozenset()  # the words that say their field by themselves

    def words_of(self, field: str) -> list[str]:
        """The words that a field owns, the commonest first."""
        uses = {word: owners[field] for word, owners in self.shares.items() if field in owners}
        return sorted(uses, key=lambda word: (-uses[word], word))

    def corrected(self, owners: Mapping[str, str]) -> "Ownership":
        """A copy with the author's decisions. A word whose owner is "" belongs to no field."""
        rates, shares = dict(self.rates), dict(self.shares)
        for word, field in owners.items():
            kept = {fact: rate for fact, rate in rates.pop(word, {}).items() if fact.field == field}
            uses = shares.pop(word, {}).get(field, 1.0)
            if field:
                anywhere = {FieldFact(field, "", later): 0.3 for later in (False, True)}
                rates[word], shares[word] = kept or anywhere, {field: uses}
        indicative = self.indicative.difference(owners).union(filter(owners.get, owners))
        return Ownership(rates, shares, indicative)


def learn_ownership(bags: Sequence[Bag]) -> Ownership:
    bags = bags[:: len(bags) // _MOST_BAGS + 1]
    pairs = _candidates(bags)
    if not pairs:
        return Ownership({}, {})
    exposure: Counter[FieldFact] = Counter()  # how often each fact holds
    for bag in bags:
        exposure.update(bag.facts)
    weights = _regress(bags, pairs, np.array([exposure[fact] for _, fact in pairs], dtype=float))
    by_word: defaultdict[str, dict[FieldFact, float]] = defaultdict(dict)
    for (word, fact), weight in zip(pairs, weights.tolist(), strict=True):
        by_word[word][fact] = weight

    rates, shares, indicative = {}, {}, set()
    for word, facts in by_word.items():
        if len(bags) < _FEW_BAGS and any(f.field and _is_named(word, f) for f in facts):
            facts = {fact: weight for fact, weight in facts.items() if fact.field}
        uses: defaultdict[str, float] = defaultdict(float)
        for fact, weight in facts.items():
            uses[fact.field] += weight * exposure[fact]
        total = sum(uses.values())
        best = sorted((name for name in uses if name), key=lambda name: -uses[name])[:2]
        owners = {name: uses[name] for name in best if uses[name] > _MINOR * total}
        # Fields that merely go together take shares of a word, but values seldom do so by chance.
        valued = sum(w * exposure[f] for f, w in facts.items() if f.value and [f.field] == best[:1])
        if decided := valued > _BY_VALUE * total:
            owners = {best[0]: uses[best[0]]}
        if decided or sum(owners.values()) > _OWNED * total:
            shares[word] = owners
            rates[word] = {
                fact: weight
                for fact, weight in facts.items()
                if fact.field in owners and weight * exposure[fact] > 0.01 * total
            }
            by_value = sum(w * exposure[fact] for fact, w in rates[word].items() if fact.value)
            if decided or max(owners.values()) > _INDICATIVE * total or by_value > _OWNED * total:
                indicative.add(word)
    return Ownership(rates, shares, frozenset(indicative))


def _candidates(bags: Sequence[Bag]) -> list[tuple[str, FieldFact]]:
    """Each word with the facts that it follows by more than chance, and with the background."""
    with_fact = Counter(fact for bag in bags for fact in bag.facts)
    with_word = Counter(word for bag in bags for word in bag.words)
    together: defaultdict[FieldFact, Counter[str]] = defaultdict(Counter)
    # Later records are compared with later ones, or any field would explain all that they share.
    peers, among_peers = Counter[bool](), Counter[tuple[bool, str]]()
    for bag in bags:
        for later in {fact.later for fact in bag.facts if fact.field}:
            peers[later] += 1
            among_peers.update((later, word) for word in bag.words)
        for fact in bag.facts:
            if fact.field:
                together[fact].update(bag.words.keys())
    tests = sum(n > 2 for n in with_word.values()) * sum(n > 1 for n in with_fact.values())
    threshold = max(10.0, 2 * math.log(tests + 1))

    def strength(word: str, fact: FieldFact, both: int) -> float:
        # A field that most records have would take whatever the few bare records lack.
        if not fact.value and with_fact[fact] > max(_MOSTLY * peers[fact.later], 2 * both):
            return 0.0
        others = among_peers[fact.later, word] - both, peers[fact.later] - with_fact[fact]
        return g_squared(both, with_fact[fact], *others)

    pairs = [
        (word, fact)
        for fact, words in together.items()
        for word, both in words.items()
        if word not in STOPS
        and (
            (both > 0.7 * with_word[word] and _is_named(word, fact))
            or (both > 1 and strength(word, fact, both) > threshold)
        )
    ]
    background = [fact for fact in with_fact if not fact.field]
    return pairs + [(word, fact) for word in dict(pairs) for fact in background]


def _is_named(word: str, fact: FieldFact) -> bool:
    """Whether a word shares a stem with the fact, as "priced" does: proof even in few rows."""
    return stem(word) in stems(fact.value or fact.field)


def _regress(
    bags: Sequence[Bag], pairs: Sequence[tuple[str, FieldFact]], exposure: NDArray[np.float64]
) -> NDArray[np.float64]:
    numbers: defaultdict[str, dict[FieldFact, int]] = defaultdict(dict)
    for number, (word, fact) in enumerate(pairs):
        numbers[word][fact] = number
    counts: list[int] = []
    terms = []  # of the sums: which count, which weight, and how often the fact holds
    for bag in bags:
        for word, count in bag.words.items():
            if own := numbers.get(word):
                terms += [(len(counts), own[f], n) for f, n in bag.facts.items() if f in own]
                counts.append(count)
    cells, columns, times = np.array(terms).T
    observed, weights = np.array(counts), np.full(len(pairs), 0.1)
    for _ in range(_ROUNDS):
        expected = np.bincount(cells, weights[columns] * times) + 1e-12
        weights *= np.bincount(columns, (observed / expected)[cells] * times, len(pairs)) / exposure
    return weights
