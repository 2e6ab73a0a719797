"""Making the studio write the same text as rules whose items join with nothing between them.

A boundary is stated, with a space or `\\b`, unless the studio's own spacing is sure to be right.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import regex

from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.writing.words import Word, write
from .productions import Production, ProductionItem, ProductionSymbol

# Marks whose spacing depends on no other word, as that of a quotation or a currency sign does.
_CLOSING = regex.compile(r"[,.;:!?)\]%/-]|['’]s\b")
_OPENING = ("(", "[", "/", "-")
_PAUSES = tuple(",.;!?")
_SAMPLES = ("x", "1")  # a word and a number, to try the spacing of a text against


@lru_cache(maxsize=1 << 14)
def starts_as_word(text: str) -> bool:
    """Whether a text gets a space after any other word."""
    return text[:1].isalnum() and all(_joined(" ", each, text) for each in _SAMPLES)


@lru_cache(maxsize=1 << 14)
def ends_as_word(text: str) -> bool:
    return text[-1:].isalnum() and all(_joined(" ", text, each) for each in _SAMPLES)


def with_spacing(productions: Sequence[Production]) -> list[Production]:
    starts = _EndTest(productions, 0, starts_as_word)
    ends = _EndTest(productions, -1, ends_as_word)
    pauses = _EndTest(productions, -1, lambda text: text.endswith(_PAUSES) or ends_as_word(text))
    return [
        each._replace(right=_with_joins(_without_spaces(each.right, pauses, starts), ends, starts))
        for each in productions
    ]


class _EndTest:
    """Whether a test holds at one end of every text of an item. An empty text fails."""

    def __init__(
        self, productions: Sequence[Production], end: int, test: Callable[[str], bool]
    ) -> None:
        self._test = test
        failing = []
        parents = defaultdict(list)
        for left, right, *_ in productions:
            item = right[end] if right else ""
            if isinstance(item, ProductionSymbol):
                parents[item.name].append(left)
            elif not test(item):
                failing.append(left)
        for name in failing:
            failing += parents.pop(name, ())
        self._failing = set(failing)

    def __call__(self, item: ProductionItem) -> bool:
        return self._test(item) if isinstance(item, str) else item.name not in self._failing


def _without_spaces(
    right: Sequence[ProductionItem], ends: _EndTest, starts: _EndTest
) -> list[ProductionItem | None]:
    """The items, with None for each space that the studio writes anyway."""
    items: list[ProductionItem | None] = []
    for at, item in enumerate(right):
        if isinstance(item, ProductionSymbol):
            items.append(item)
            continue
        after_word = at > 0 and ends(right[at - 1])
        before_word = at + 1 < len(right) and starts(right[at + 1])
        if item == " " and after_word and before_word:
            items.append(None)
            continue
        if after_word and item.startswith(" ") and starts(item[1:]):
            items.append(None)
            item = item[1:]
        trimmed = before_word and item.endswith(" ") and ends(item[:-1])
        items += [item[:-1], None] if trimmed else [item]
    return items


def _with_joins(
    items: Sequence[ProductionItem | None], ends: _EndTest, starts: _EndTest
) -> tuple[ProductionItem, ...]:
    joined: list[ProductionItem] = []
    for before, item in zip([None, *items], items, strict=False):
        if item is None:
            continue
        if before is None or _abut(before, item, ends, starts):
            joined.append(item)
        elif isinstance(item, str):
            joined.append(NO_SPACE + item)
        elif isinstance(last := joined[-1], str):
            joined[-1:] = last + NO_SPACE, item
        else:
            joined += NO_SPACE, item
    return tuple(joined)


def _abut(before: ProductionItem, after: ProductionItem, ends: _EndTest, starts: _EndTest) -> bool:
    """Whether the studio adds no space between two items, and drops no mark."""
    if isinstance(after, str):
        closes = _CLOSING.match(after) and all(_joined("", each, after) for each in _SAMPLES)
        if after[0].isspace() or (closes and ends(before)):
            return True
    if isinstance(before, str):
        opens = before.endswith(_OPENING) and all(_joined("", before, n) for n in _SAMPLES)
        return before[-1].isspace() or (opens and starts(after))
    return False


def _joined(between: str, *words: str) -> bool:
    return write([Word((word,)) for word in words], ())[0] == between.join(words)
