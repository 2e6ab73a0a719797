"""Sharing out the words between two spans: some trail the first, and the rest lead the second."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from .alignment import FieldSpan
from .examples import STOPS, DraftingRow, DraftingWord

_ROUNDS = 8
_TO_TRAIL = 0.7  # the odds of each word that trails, where the corpus cannot tell
_CLOSES = 4.0  # its odds if it also stands after the last field of some texts
_SELDOM = 0.05
_LINK = 3  # the most words that link two records
_OFTEN = 4  # how often a word must be expected to end a text, for its absence there to count
_CLOSERS = frozenset("\"')]»")

EDGE = ""
"""Stands for a field at the start or the end of a sentence."""


class WordsBetween(NamedTuple):
    before: str
    words: tuple[tuple[str, bool], ...]  # each key, and whether a cut before it would split a word
    after: str


def gap(
    words: Sequence[DraftingWord], start: int, end: int, before: str, after: str
) -> WordsBetween:
    keys = tuple((words[at].key, _inside(words, at)) for at in range(start, end))
    return WordsBetween(before, keys, after)


def _inside(words: Sequence[DraftingWord], at: int) -> bool:
    word = words[at]
    return at > 0 and word.glued and word.key.isascii() and word.key not in ",;:.!?"


class Cutter:
    """Learns by EM that trailing words depend on the first field, and the rest on the second."""

    def __init__(self, gaps: Iterable[WordsBetween]) -> None:
        counts = Counter(gaps)
        last, inner = Counter[str](), Counter[str]()
        for each, count in counts.items():
            (last if each.after == EDGE else inner).update(dict.fromkeys(dict(each.words), count))
        self._closing = {key for key, n in last.items() if n > max(1, _SELDOM * inner[key])}
        self._trails: defaultdict[object, float] = defaultdict(lambda: 1.0)
        self._leads: defaultdict[object, float] = defaultdict(lambda: 1.0)
        for _ in range(_ROUNDS):
            trails: defaultdict[object, float] = defaultdict(lambda: 1e-6)
            leads: defaultdict[object, float] = defaultdict(lambda: 1e-6)
            for each, count in counts.items():
                odds = self._odds(each)
                total = sum(odds.values())
                for cut, weight in odds.items():
                    trails[each.before, each.words[:cut]] += count * weight / total
                    leads[each.words[cut:], each.after] += count * weight / total
            self._trails, self._leads = trails, leads
        self._cuts: dict[WordsBetween, int] = {}

    def cut(self, gap: WordsBetween) -> int:
        """How many of the words trail."""
        if gap not in self._cuts:
            odds = self._odds(gap)
            self._cuts[gap] = max(odds, key=odds.__getitem__)
        return self._cuts[gap]

    def _odds(self, gap: WordsBetween) -> dict[int, float]:
        words = gap.words
        cuts = [at for at, (_, inside) in enumerate(words) if not inside] + [len(words)]
        if gap.after == EDGE:
            # A full stop belongs to the sentence, and other last words to the last field.
            stops = [at for at in cuts[:-1] if words[at][0] in STOPS]
            return {stops[0] if stops else len(words): 1.0}
        odds = [_CLOSES if key in self._closing else _TO_TRAIL for key, _ in words[:20]]
        trails, leads = self._trails, self._leads
        return {
            at: trails[gap.before, words[:at]] * leads[words[at:], gap.after] * prod(odds[:at])
            for at in cuts
        }


def sentence_ends(words: Sequence[DraftingWord], spans: Sequence[FieldSpan]) -> list[int]:
    """Where each sentence but the last ends. The stop of "St. Mary's" or "approx. 5" ends none."""
    inside = {at for span in spans for at in range(span.start, span.end)}
    cased = words[0].text[0].isupper()
    ends = []
    for at, word in enumerate(words):
        if word.key in STOPS and at not in inside:
            end = at + 1
            while end < len(words) and words[end].glued and words[end].key in _CLOSERS:
                end += 1
            if end < len(words) and words[end].key not in STOPS:
                first = words[end].text[0]
                runs_on = words[end].glued and first.isascii() and not first.isupper()
                if not runs_on and not (cased and first.islower() and end not in inside):
                    ends.append(end)
    return ends


def record_bounds(
    aligned: Sequence[tuple[DraftingRow, Sequence[FieldSpan]]],
) -> list[list[int] | None]:
    """For each text, where its records start and the last ends; None if one is unsaid."""
    gaps_seen: list[WordsBetween] = []
    for row, spans in aligned:
        if spans and len(row.records) > 1:
            words, last = row.words, spans[-1]
            gaps_seen += _between(row, spans).values()
            gaps_seen.append(gap(words, last.end, len(words), last.field, EDGE))
    cutter = Cutter(gaps_seen)
    found: list[list[int] | None] = []
    for row, spans in aligned:
        starts = [0]
        if len(row.records) > 1:
            gaps, ends = _between(row, spans), sentence_ends(row.words, spans)
            for one, other in pairwise(spans):
                if one.record != other.record:
                    stops = [end for end in ends if one.end <= end <= other.start]
                    starts.append(stops[0] if stops else one.end + cutter.cut(gaps[one.end]))
        whole = len(starts) == len(row.records)
        found.append([*starts, len(row.words)] if whole else None)
    texts = [(row.words, bounds) for (row, _), bounds in zip(aligned, found, strict=True) if bounds]
    for _ in range(_LINK if texts else 0):
        _move_links(texts)
    return found


def _move_links(texts: Sequence[tuple[Sequence[DraftingWord], list[int]]]) -> None:
    """Move a word that ends records but never a text, as "then" does, to the next record."""
    inner = Counter(words[end - 1].key for words, bounds in texts for end in bounds[1:-1])
    final = {words[-1].key for words, _ in texts}
    often = _OFTEN * inner.total() / len(texts)
    links = {key for key, n in inner.items() if n > often and key not in final and key.isalpha()}
    for words, bounds in texts:
        for at in range(1, len(bounds) - 1):
            if bounds[at] - 1 > bounds[at - 1] and words[bounds[at] - 1].key in links:
                bounds[at] -= 1


def _between(row: DraftingRow, spans: Sequence[FieldSpan]) -> dict[int, WordsBetween]:
    # What opens a record ("then") does not depend on which of its fields comes first.
    return {
        one.end: gap(row.words, one.end, other.start, one.field, after)
        for one, other in pairwise(spans)
        for after in [other.field if one.record == other.record else " "]
    }
