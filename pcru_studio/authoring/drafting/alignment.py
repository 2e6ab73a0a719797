"""Aligning a text's copied values and owned words with the fields of its records."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .copies import CopiedValue
from .examples import STOPS, DraftingRow
from .ownership import FieldFact, Ownership

_BEAM = 8
_WIDEST_GAP = 3  # between two words of one span
# What a path gains for a copied value, an owned word, and a word that continues a span.
_COPY = 7.0
_OWNED = 3.0
_CONTINUED = 1.5
_AGAIN = 2.5  # the cost of a field that its record has said already
_SKIPPED_RECORD = 4.0


class FieldSpan(NamedTuple):
    """The words that say one field of one record, with its printed value if there is one."""

    start: int
    end: int
    record: int
    field: str
    copy: tuple[int, int] | None


class FieldBigrams:
    """Which field follows which, and which words stand beside each field's value."""

    def __init__(self, aligned: Iterable[tuple[DraftingRow, Sequence[FieldSpan]]] = ()) -> None:
        self._counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for row, spans in aligned:
            before = None
            for span in spans:
                last = before.field if before and before.record == span.record else ""
                self._counts["after", last][span.field] += 1
                for side in _sides(row, *span.copy) if span.copy else ():
                    self._counts[side][span.field] += 1
                before = span
        self._totals = {key: counts.total() for key, counts in self._counts.items()}

    def follows(self, last: str, field: str) -> float:
        return self._log_share(("after", last), field)

    def fits(self, row: DraftingRow, copy: CopiedValue) -> float:
        sides = _sides(row, copy.start, copy.end)
        return sum(self._log_share(side, copy.field) for side in sides) / 2

    def _log_share(self, key: tuple[str, str], field: str) -> float:
        if key not in self._totals:
            return -1.0
        return max(-4.0, math.log((self._counts[key][field] + 0.2) / (self._totals[key] + 0.6)))


def _sides(row: DraftingRow, start: int, end: int) -> list[tuple[str, str]]:
    left = row.words[start - 1].key if start else ""
    right = row.words[end].key if end < len(row.words) else ""
    return [("left", left), ("right", right)]


class _Path(NamedTuple):
    score: float
    said: frozenset[str]  # by the last span's record
    last: FieldSpan
    earlier: tuple[FieldSpan, ...]


class _Claim(NamedTuple):
    span: FieldSpan
    score: float


def align(
    row: DraftingRow,
    copies: Sequence[CopiedValue],
    facts: Sequence[Sequence[FieldFact]],
    ownership: Ownership,
    bigrams: FieldBigrams,
) -> list[FieldSpan]:
    """The best spans by beam search, with the records in order. `facts` are by record."""
    claims: defaultdict[int, list[_Claim]] = defaultdict(list)
    for copy in copies:
        score = _COPY + _OWNED * (copy.end - copy.start - 1) + bigrams.fits(row, copy)
        claims[copy.start].append(_Claim(FieldSpan(*copy, (copy.start, copy.end)), score))
    for claim in _word_claims(row, copies, facts, ownership):
        claims[claim.span.start].append(claim)
    order = {name: at for record in row.records for at, name in enumerate(record)}
    paths = [_Path(0.0, frozenset(), FieldSpan(0, 0, 0, "", None), ())]
    for position in sorted(claims):
        grown = [
            _extended(path, claim, row, bigrams, order)
            for path in paths
            for claim in claims[position]
            if path.last.end <= position and path.last.record <= claim.span.record
        ]
        best: dict[object, _Path] = {}
        for path in sorted(paths + grown, key=lambda path: -path.score):
            best.setdefault((path.said, path.last), path)
        paths = list(best.values())[: _BEAM * min(len(row.records), 3)]
    last = len(row.records) - 1
    path = max(paths, key=lambda path: path.score - _SKIPPED_RECORD * (last - path.last.record))
    return [*path.earlier, path.last][1:]


def _word_claims(
    row: DraftingRow,
    copies: Sequence[CopiedValue],
    facts: Sequence[Sequence[FieldFact]],
    ownership: Ownership,
) -> Iterator[_Claim]:
    # Word by word, a value such as "3 out of 5" would score more than it does whole.
    printed = {(at, c.field) for c in copies for at in range(c.start, c.end) if c.end - c.start > 1}
    for at, word in enumerate(row.words):
        if rates := ownership.rates.get(word.key):
            found: defaultdict[tuple[int, str], float] = defaultdict(float)
            for record, own in enumerate(facts):
                for fact in own:
                    if fact in rates and (at, fact.field) not in printed:
                        found[record, fact.field] += rates[fact]
            most = max(found.values(), default=0)
            for (record, name), rate in found.items():
                score = _OWNED + math.log(rate / most) / 2
                yield _Claim(FieldSpan(at, at + 1, record, name, None), score)


def _extended(
    path: _Path, claim: _Claim, row: DraftingRow, bigrams: FieldBigrams, order: Mapping[str, int]
) -> _Path:
    last, span = path.last, claim.span
    score = path.score + claim.score
    if (last.record, last.field) == (span.record, span.field) and not (last.copy and span.copy):
        gap = row.words[last.end : span.start]
        if len(gap) <= _WIDEST_GAP and not any(word.key in STOPS for word in gap):
            joined = last._replace(end=span.end, copy=last.copy or span.copy)
            return _Path(score + _CONTINUED - 0.4 * len(gap), path.said, joined, path.earlier)
    same = last.record == span.record
    said = path.said if same else frozenset()
    score += bigrams.follows(last.field if same else "", span.field) / 2
    score -= _SKIPPED_RECORD * max(0, span.record - last.record - bool(last.field))
    # Where nothing else decides, as in a score of 2-2, fields come in the data's order.
    score -= 0.05 * (same and order.get(last.field, -1) > order[span.field])
    if span.field in said:
        # A name may come twice, but a second "5" is more likely that of "5 out of 5".
        numeric = span.copy and row.words[span.start].key[-1].isdigit()
        score -= claim.score + 1 if numeric else _AGAIN
    return _Path(score, said | {span.field}, span, (*path.earlier, last))
