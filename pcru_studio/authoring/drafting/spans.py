"""Tidying an alignment, so that each field has one whole phrase and the rest are connectives."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex

from pcru_studio.engine.corpus.tokens import UNSPACED
from .alignment import FieldSpan
from .analysis import CorpusAnalysis, RecordText
from .examples import STOPS
from .statistics import g_squared

_ATTACHED = 0.85  # the share of a word's uses that must be beside one field's phrases
_SIGNIFICANT = 15.0  # G²
_REACH = 3  # how many words can join a phrase from one side
_MARKS = frozenset(",;:()\"'-/") | STOPS
_UNSPACED = regex.compile(rf"[{UNSPACED}、]")


def tidied(analysis: CorpusAnalysis) -> list[RecordText]:
    indicative = analysis.ownership.indicative
    segments = [s._replace(spans=list(_real_spans(s, indicative))) for s in analysis.segments]
    free = {word for word, owner in analysis.choices.owners.items() if not owner}
    for _ in range(_REACH):
        attached = {pair for pair in _attached(segments) if pair[0] not in free}
        segments = [_widened(segment, attached) for segment in segments]
    return segments


def _real_spans(segment: RecordText, indicative: frozenset[str]) -> Iterator[FieldSpan]:
    """The spans that really say their field, which a word such as "with" alone does not."""
    words = segment.row.words
    for span in segment.spans:
        if span.copy or any(word.key in indicative for word in words[span.start : span.end]):
            yield span


def _neighbours(segment: RecordText) -> Iterator[tuple[int, int]]:
    """Each span's number, with each connective that touches it."""
    taken = {at for span in segment.spans for at in range(span.start, span.end)}
    for number, span in enumerate(segment.spans):
        for at in span.start - 1, span.end:
            if segment.start <= at < segment.end and at not in taken:
                yield number, at


def _attached(segments: Sequence[RecordText]) -> Iterator[tuple[str, str, bool]]:
    """Each connective that keeps to one side of one field's phrases, as (word, field, before)."""
    loose: Counter[str] = Counter()
    values: defaultdict[tuple[str, str, bool], Counter[str]] = defaultdict(Counter)
    said: defaultdict[str, Counter[str]] = defaultdict(Counter)
    literal = set()
    for segment in segments:
        words = segment.row.words
        loose.update(word.key for word in words[segment.start : segment.end])
        for span in segment.spans:
            loose.subtract(word.key for word in words[span.start : span.end])
            said[span.field][segment.values[span.field]] += 1
        for number, at in _neighbours(segment):
            span = segment.spans[number]
            key = words[at].key, span.field, at < span.start
            values[key][segment.values[span.field]] += 1
            if not span.copy:
                literal.add(key)
    usual = [key for key, seen in values.items() if seen.total() > _ATTACHED * loose[key[0]]]
    rivals = Counter(key[0] for key in usual)
    for key, seen in values.items():
        word = key[0]
        # However rare, a word beside a phrase may be what sets its value apart, as "not" does.
        own = (key in literal and len(seen) == 1) or (seen.total() >= 5 and rivals[word] == 1)
        keeps_to = own and seen.total() > _ATTACHED * loose[word]
        if word not in _MARKS and (
            keeps_to or (key in literal and _marks_a_value(seen, said[key[1]]))
        ):
            yield key


def _marks_a_value(beside: Counter[str], said: Counter[str]) -> bool:
    """Whether a word stands beside one value's phrases only, whatever other uses it has."""
    [(value, count)] = beside.most_common(1)
    rest = beside.total() - count, said.total() - said[value]
    mostly = count > _ATTACHED * beside.total()
    return mostly and g_squared(count, said[value], *rest) > _SIGNIFICANT


def _widened(segment: RecordText, attached: set[tuple[str, str, bool]]) -> RecordText:
    words, spans, given = segment.row.words, list(segment.spans), set()
    for number, at in _neighbours(segment):
        span, word = spans[number], words[at]
        before = at < span.start
        joined = words[at + 1].glued if before else word.glued
        # The "non-" of "non-smoking" is part of the word.
        hyphen = word.key == "-" and word.glued and not span.copy and _is_loose(segment, at, before)
        if at not in given and (
            (word.key, span.field, before) in attached
            or (joined and word.key not in _MARKS and not _UNSPACED.match(word.key))
            or (joined and hyphen)
        ):
            spans[number] = span._replace(start=min(span.start, at), end=max(span.end, at + 1))
            given.add(at)
    return segment._replace(spans=spans) if given else segment


def _is_loose(segment: RecordText, at: int, before: bool) -> bool:
    beyond = at - 1 if before else at + 1
    return not any(span.start <= beyond < span.end for span in segment.spans)
