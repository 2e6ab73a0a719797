"""Where a text repeats its data. This needs no derivation, so it treats all texts alike."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar

import regex

_Cell = TypeVar("_Cell", bound=Hashable)
_TRUTHS = ("yes", "no", "true", "false")
_EMPTY_WORDS = {"has", "have", "had", "was", "are", "can", "the", "for", "with", "available"}


class SoughtValue(NamedTuple):
    label: str
    value: str
    shown: str


def find_mentions(
    sought: Mapping[_Cell, SoughtValue], text: str
) -> list[tuple[int, int, frozenset[_Cell]]]:
    """The stretches that have a cell's value as whole words. Of two that overlap, one is kept."""
    labels = {each.label for each in sought.values()}
    uses = Counter(word for label in labels for word in set(label.casefold().split()))
    found: dict[tuple[int, int], set[_Cell]] = {}
    for cell, each in sought.items():
        is_truth = each.shown.casefold() in _TRUTHS
        spellings = _name_words(each.label, uses) if is_truth else _spellings(each)
        if options := list(filter(None, spellings)):
            # Neither the 3 of 3,456 nor the 5 of 0.5 is a value of its own.
            pattern = r"(?i)(?<!\w|\d[.,](?=\d))\L<options>(?!\w|(?<=\d)[.,]\d)"
            for place in regex.finditer(pattern, text, options=options):
                found.setdefault(place.span(), set()).add(cell)
    kept: list[tuple[int, int, frozenset[_Cell]]] = []
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end, frozenset(found[start, end])))
    return kept


def _name_words(label: str, uses: Mapping[str, int]) -> list[str]:
    """A text says a yes or a no by the field's name: "not on Linux", for "Has linux release"."""
    words = label.casefold().split()
    own = [word for word in words if uses[word] == 1 and word[2:] and word not in _EMPTY_WORDS]
    return [" ".join(own), *own]


def _spellings(sought: SoughtValue) -> Iterator[str]:
    for whole in sought.value, sought.shown:
        for item in whole, *(each.strip(' "') for each in regex.split(r";|, ", whole)):
            yield from (item, item.replace(" ", "-"), item.partition(" (")[0])
            if regex.fullmatch(r"[0-9]{1,30}", item):
                yield item.lstrip("0")
                yield from (f"{int(item):,}".replace(",", mark) for mark in ",. \u00a0\u202f")
