"""Values that stand in the texts just as the data spells them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.records.json_values import items
from .examples import DraftingRow, DraftingRows
from .statistics import g_squared

_COPIED = 0.3  # of a field's values
_ABOVE_CHANCE = 6.0
_SAMPLE = 3000


class CopiedValue(NamedTuple):
    start: int
    end: int
    record: int
    field: str


def find_copies(row: DraftingRow, fields: Collection[str], a_an: bool) -> list[CopiedValue]:
    """Every place where a value stands, unless a longer value covers it."""
    found = list(_places(row, row, fields, a_an))
    return sorted(copy for copy in found if not any(_covers(other, copy) for other in found))


def copied_fields(examples: DraftingRows, fields: Sequence[str]) -> tuple[list[str], list[str]]:
    """The fields whose values the texts print, and those that only repeat part of another."""
    a_an = "a_an" in examples.output
    rows = examples.rows[:: len(examples.rows) // _SAMPLE + 1]
    shuffled = Random(0).sample(rows, len(rows))
    given = Counter(name for row in rows for record in row.records for name in record)
    found: Counter[str] = Counter()
    by_chance: Counter[str] = Counter()
    places = []
    for row, other in zip(rows, shuffled[1:] + shuffled[:1], strict=True):
        places.append(list(_places(row, row, fields, a_an)))
        found.update(_fields_of(places[-1]))
        by_chance.update(_fields_of(_places(row, other, fields, a_an)))
    copied = [
        name
        for name in fields
        if found[name] > _COPIED * given[name]
        and (
            found[name] >= 0.9 * given[name] > by_chance[name]
            or g_squared(found[name], given[name], by_chance[name], given[name]) > _ABOVE_CHANCE
        )
        and (found[name] > 0.75 * given[name] or found[name] > 2 * by_chance[name])
    ]
    parts: list[str] = []
    for name in reversed(copied):
        others = set(copied) - {name, *parts}
        alone = sum(len(_fields_of(_uncovered(each, name, others))) for each in places)
        if alone < 0.1 * found[name]:
            parts.append(name)
    return [name for name in copied if name not in parts], parts


def other_words(
    row: DraftingRow, copies: Sequence[CopiedValue], start: int = 0, end: int | None = None
) -> Iterator[str]:
    """The keys of the words that are in no copy."""
    printed = {at for copy in copies for at in range(copy.start, copy.end)}
    return (word.key for at, word in enumerate(row.words[start:end], start) if at not in printed)


def _fields_of(copies: Iterable[CopiedValue]) -> list[str]:
    return [name for _, name in {(copy.record, copy.field) for copy in copies}]


def _uncovered(
    copies: Sequence[CopiedValue], name: str, others: Collection[str]
) -> list[CopiedValue]:
    around = [copy for copy in copies if copy.field in others]
    return [
        copy
        for copy in copies
        if copy.field == name
        and not any(other.start <= copy.start and copy.end <= other.end for other in around)
    ]


def _covers(outer: CopiedValue, inner: CopiedValue) -> bool:
    longer = outer.end - outer.start > inner.end - inner.start
    return longer and outer.start <= inner.start and inner.end <= outer.end


def _places(
    data: DraftingRow, text: DraftingRow, fields: Collection[str], a_an: bool
) -> Iterator[CopiedValue]:
    keys = tuple(word.key for word in text.words)
    for index, record in enumerate(data.records):
        for name, value in record.items():
            if name not in fields:
                continue
            spans = list(occurrences(keys, match_keys(value, a_an)))
            if not spans and value.startswith("["):
                spans = _listed(keys, [match_keys(item, a_an) for item in items(value)])
            # The "s" of "it's" is no value.
            yield from (
                CopiedValue(start, end, index, name)
                for start, end in spans
                if not (start > 1 and keys[start - 1] == "'" and text.words[start - 1].glued)
            )


def occurrences(keys: tuple[str, ...], wanted: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    if wanted and wanted[0] in keys:
        for start, key in enumerate(keys):
            if key == wanted[0] and keys[start : start + len(wanted)] == wanted:
                yield start, start + len(wanted)


def _listed(keys: tuple[str, ...], wanted: Sequence[tuple[str, ...]]) -> list[tuple[int, int]]:
    """The span of a list's items, in order and with at most two words between them."""
    for start, end in occurrences(keys, wanted[0]) if wanted else ():
        for item in wanted[1:]:
            ends = [last for first, last in occurrences(keys, item) if 0 <= first - end <= 2]
            if not ends:
                break
            end = ends[0]
        else:
            return [(start, end)]
    return []
