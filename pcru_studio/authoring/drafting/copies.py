"""Where a text prints its row's values. Of two fields that fit a place, the neighbours decide."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import regex

from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records.readers import Record
from .data_fields import DataField
from .examples import Examples
from .searching import folded, occurrences
from .style import TextStyle
from .value_formats import CopyFormat, formats_in_use

_ROUNDS = 4
_BEAM = 12
_PIECES = regex.compile(r"[\d.,]*\d|\p{L}+|\S")
_DIGITS = regex.compile(r"[\d.,]*\d")
_ANSWERS = {"yes", "no", "true", "false", "0", "1"}
_REACH = 32  # characters on each side, for the neighbours

_Context = tuple[str, ...]


@dataclass(slots=True)
class ValueCopy:
    start: int
    end: int
    record: int
    format: CopyFormat
    printed: str  # as the format gives it, in its own case
    items: tuple[str, ...] = ()  # of a list, in the order of the text
    contexts: tuple[_Context, ...] = ()
    weight: float = 1.0
    score: float = 0.0


def find_copies(
    examples: Examples, fields: Mapping[str, DataField], style: TextStyle, progress: Progress
) -> list[list[ValueCopy]]:
    """For each row, its copies in the order of the text. No two overlap."""
    fields = {name: field for name, field in fields.items() if not field.is_nested}
    formats = formats_in_use(examples, fields, style.language)
    texts = [folded(row.text) for row in examples.rows]
    found: list[list[ValueCopy]] = []
    for done, (row, text) in enumerate(zip(examples.rows, texts, strict=True)):
        progress(done, len(texts))
        own = [
            copy
            for at, record in enumerate(row.records)
            for name in record
            if name in fields
            for copy in _candidates(text, at, record, formats[name], fields, style)
        ]
        found.append(_outermost(own))
    found = _without_accidents(_with_usual_joins(examples, fields, found), texts)
    for text, own in zip(texts, found, strict=True):
        for copy in own:
            copy.contexts = _contexts(text, copy)
    _score(found)
    chosen = [
        _in_order(own) if len(row.records) > 1 else _best(own)
        for row, own in zip(examples.rows, found, strict=True)
    ]
    printed = _printed_fields(examples, fields, chosen)
    return [[copy for copy in own if copy.format.field in printed] for own in chosen]


def _candidates(
    text: str,
    at: int,
    record: Record,
    formats: Sequence[CopyFormat],
    fields: Mapping[str, DataField],
    style: TextStyle,
) -> Iterator[ValueCopy]:
    field = fields[formats[0].field]
    for each in formats:
        if field.is_list and not each.steps:
            yield from _lists(text, at, field, field.items(record[field.name]), style)
        elif printed := each.written(record, fields, style.language):
            ending = "s" if field.is_constant else ""
            for start, end in occurrences(folded(" ".join(printed.split())), text, ending):
                yield ValueCopy(start, end, at, each, printed)


def _lists(
    text: str, at: int, field: DataField, items: list[str], style: TextStyle
) -> Iterator[ValueCopy]:
    """Each run of all the items, in any order, with the ways to join them that give it."""
    words = style.conjunctions
    ways = {
        "and": CopyFormat(field.name),
        "or": CopyFormat(field.name, (("list", "or"),)),
        **{mark: CopyFormat(field.name, (("join", mark),)) for mark in (" ", ", ", "/", "; ")},
    }
    spans = sorted(
        (start, -end, item)
        for item in dict.fromkeys(items)
        for start, end in occurrences(folded(item), text)
    )
    apart: list[tuple[int, int, str]] = []
    for start, back, item in spans:
        if not apart or apart[-1][1] <= start:
            apart.append((start, -back, item))
    for first in range(len(apart) - len(items) + 1 if items else 0):
        run = apart[first : first + len(items)]
        gaps = [text[a[1] : b[0]].strip(" ") for a, b in pairwise(run)]
        if len({item for *_, item in run}) < len(items):
            continue
        names = [n for n in ways if {*gaps} <= {n.strip()} and (n not in words or not gaps)]
        if gaps and {*gaps[:-1]} <= {","}:
            names += (name for name, word in words.items() if gaps[-1].lstrip(", ") == word)
        for name in names:
            found = tuple(item for *_, item in run)
            yield ValueCopy(run[0][0], run[-1][1], at, ways[name], found[0], found)


def _with_usual_joins(
    examples: Examples, fields: Mapping[str, DataField], found: list[list[ValueCopy]]
) -> list[list[ValueCopy]]:
    """A list of one item fits any way of joining, so it gets only those that longer lists have."""
    joins: defaultdict[str, Counter[CopyFormat]] = defaultdict(Counter)
    alone = set()
    for row, own in zip(examples.rows, found, strict=True):
        for copy in own:
            if (field := fields[copy.format.field]).is_list and not copy.format.is_derived:
                if len(field.items(row.records[copy.record][field.name])) > 1:
                    joins[field.name][copy.format] += 1
                else:
                    alone.add(id(copy))
    usual = set()
    for name in (name for name, field in fields.items() if field.is_list):
        field, counts = fields[name], joins[name]
        longer = sum(n for key, n in field.values.items() if len(field.items(key)) > 1)
        least = max(0.2 * counts.total(), 0.15 * longer)
        usual.update([each for each in counts if counts[each] >= least] or [CopyFormat(name)])
    return [[c for c in own if id(c) not in alone or c.format in usual] for own in found]


def _outermost(copies: list[ValueCopy]) -> list[ValueCopy]:
    """Those that lie inside no longer one, by their place."""
    spans = {(copy.start, copy.end) for copy in copies}
    inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
    return sorted((c for c in copies if (c.start, c.end) not in inner), key=_place)


def _place(copy: ValueCopy) -> tuple[int, int]:
    return copy.start, copy.end


def _neighbours(text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    before = _PIECES.findall(_DIGITS.sub("0", text[max(start - _REACH, 0) : start]))
    after = _PIECES.findall(_DIGITS.sub("0", text[end : end + _REACH]))
    return ["", "", "", *before][-3:], [*after, "", "", ""][:3]


def _contexts(text: str, copy: ValueCopy) -> tuple[_Context, ...]:
    before, after = _neighbours(text, copy.start, copy.end)
    return (
        *(("<", *before[-size:]) for size in (1, 2, 3)),
        *((">", *after[:size]) for size in (1, 2)),
    )


def _without_accidents(found: list[list[ValueCopy]], texts: Sequence[str]) -> list[list[ValueCopy]]:
    """Drop a match of words that stand there whatever the data, as the 5 of "out of 5" does."""
    places: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for number, own in enumerate(found):
        for copy in own:
            if copy.end - copy.start <= 4:
                places[texts[number][copy.start : copy.end]].add((number, copy.start))
    covered = [[_place(copy) for copy in own] for own in found]
    rows_with: defaultdict[str, list[int]] = defaultdict(list)
    for number, text in enumerate(texts):
        for piece in places.keys() & _PIECES.findall(text):
            rows_with[piece].append(number)
    accidents = set()
    for value, own_places in places.items():
        seen: Counter[_Context] = Counter()
        matched: Counter[_Context] = Counter()
        sides = {}
        for number in rows_with[value]:
            for start, end in occurrences(value, texts[number]):
                is_match = (number, start) in own_places
                if is_match or not any(a <= start < b for a, b in covered[number]):
                    before, after = _neighbours(texts[number], start, end)
                    pair = ("<", before[-1]), (">", after[0])
                    seen.update([*pair, (*pair[0], *pair[1])])
                    if is_match:
                        matched.update([*pair, (*pair[0], *pair[1])])
                        sides[number, start] = [*pair, (*pair[0], *pair[1])]
        for place, (left, right, both) in sides.items():
            shares = [matched[each] / seen[each] for each in (left, right, both)]
            if shares[2] < 0.5 or max(shares[:2]) < 0.5:
                accidents.add(place)
    return [[c for c in own if (at, c.start) not in accidents] for at, own in enumerate(found)]


def _score(found: Sequence[list[ValueCopy]]) -> None:
    """Learn which format goes with which neighbours, from the places that only one fits."""
    places = [list(group) for own in found for _, group in groupby(own, _place)]
    for rivals in places:
        for copy in rivals:
            copy.weight = 1 / len(rivals)
    for turn in range(_ROUNDS):
        totals: defaultdict[_Context, float] = defaultdict(float)
        counts: defaultdict[tuple[_Context, CopyFormat], float] = defaultdict(float)
        for rivals in places:
            for context in ((), *rivals[0].contexts):
                totals[context] += 1
                for copy in rivals:
                    counts[context, copy.format] += copy.weight
        for rivals in places:
            if len(rivals) == 1 and turn < _ROUNDS - 1:
                continue
            for copy in rivals:
                prior = counts[(), copy.format] / totals[()]
                shares = [
                    (counts[context, copy.format] - copy.weight + prior) / totals[context] + 1e-9
                    for context in copy.contexts
                ]
                copy.score = math.prod(shares) ** (2 / len(shares))
            total = sum(copy.score for copy in rivals)
            for copy in rivals:
                copy.weight = copy.score / total


def _best(copies: list[ValueCopy]) -> list[ValueCopy]:
    """The best copy for each place. A field that has a place is slow to take a second."""
    chosen: list[ValueCopy] = []
    for is_first in True, False:
        for copy in sorted(copies, key=lambda each: (-round(each.weight, 3), -each.score)):
            is_free = all(copy.end <= c.start or c.end <= copy.start for c in chosen)
            is_new = all(c.format.field != copy.format.field for c in chosen) and copy.weight > 0.1
            if is_free and (is_new or not is_first):
                chosen.append(copy)
    return sorted(chosen, key=_place)


def _in_order(copies: list[ValueCopy]) -> list[ValueCopy]:
    """The best copies that keep the records in order, and print no field of one twice."""
    paths: list[tuple[float, list[ValueCopy]]] = [(0.0, [])]
    for _, group in groupby(copies, _place):
        rivals, longer = list(group), []
        for score, path in paths:
            for copy in rivals:
                own = (c.format.field for c in path if c.record == copy.record)
                follows = not path or (
                    path[-1].record <= copy.record and path[-1].end <= copy.start
                )
                if follows and copy.format.field not in own:
                    skipped = copy.record - (path[-1].record if path else 0) > 1
                    gain = 25 + math.log(copy.score) - 5 * skipped
                    longer.append((score + gain, [*path, copy]))
        paths = sorted([*longer, *paths], key=lambda pair: -pair[0])[:_BEAM]
    return paths[0][1]


def _printed_fields(
    examples: Examples, fields: Mapping[str, DataField], chosen: Sequence[list[ValueCopy]]
) -> set[str]:
    """The fields that texts print: not those whose one value is also a word, as "no" is."""
    copied: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row, own in zip(examples.rows, chosen, strict=True):
        for at, name in dict.fromkeys((copy.record, copy.format.field) for copy in own):
            copied[name][fields[name].key(row.records[at][name])] += 1
    printed = set()
    for name, counts in copied.items():
        values = fields[name].values
        usual = {key for key in counts if counts[key] >= 0.25 * values[key]}
        is_word = any(counts[key] >= 0.7 * values[key] for key in usual - _ANSWERS)
        if (
            len(usual) >= min(2, len(values)) or is_word
        ) and counts.total() >= 0.15 * values.total():
            printed.add(name)
    return printed
