"""A frame: a whole sentence, in which some parts have other wordings or may be left out."""

from collections.abc import Iterator
from typing import NamedTuple

from .conditions import Condition
from .words import Slot, Words

LONGEST_LIST = 3


class Part(NamedTuple):
    """Words that say one field or, in a choice of plain words, none."""

    field: str
    words: Words
    value: Condition | None = None  # that the words say; None if a slot prints it
    when: tuple[Condition, ...] = ()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return (*self.when, self.value) if self.value else self.when


class PartChoice(NamedTuple):
    """One of some parts or, with a conjunction, a list of parts that say different fields."""

    parts: tuple[Part, ...]
    optional: bool = False
    conjunction: str = ""

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(part.field for part in self.parts if part.field))

    def joined(self, parts: list[Part]) -> Iterator[str]:
        for at, part in enumerate(parts):
            yield from [self.conjunction if at == len(parts) - 1 else ","] if at else []
            yield from part.words

    def matches(self, words: Words, at: int, most: int = LONGEST_LIST) -> Iterator[int]:
        """Where it could end, if it began at a place in some words."""
        for part in self.parts:
            if words[at : (end := at + len(part.words))] == part.words:
                yield end
                if (
                    self.conjunction
                    and most > 1
                    and words[end : end + 1] in ((",",), (self.conjunction,))
                ):
                    yield from self.matches(words, end + 1, most - 1)


Item = str | PartChoice


class Frame(NamedTuple):
    items: tuple[Item, ...]  # up to and with its stop
    says: tuple[Condition, ...]  # the values that its fixed words say
    when: tuple[Condition, ...]
    source: int  # the passage that it came from

    @property
    def choices(self) -> list[PartChoice]:
        return [item for item in self.items if isinstance(item, PartChoice)]

    @property
    def fixed_fields(self) -> list[str]:
        slots = (item.field for item in self.items if isinstance(item, Slot) and item.says)
        return [*slots, *(value.field for value in self.says)]

    @property
    def needed(self) -> list[str]:
        """The fields that it always says."""
        single = (c for c in self.choices if not c.optional and not c.conjunction)
        return [*self.fixed_fields, *(name for choice in single for name in choice.fields)]

    @property
    def fields(self) -> list[str]:
        """The fields that it can say."""
        return list(
            dict.fromkeys([*self.fixed_fields, *(n for c in self.choices for n in c.fields)])
        )

    def gives(self, words: Words) -> bool:
        return any(True for _ in self.derivations(words))

    def derivations(self, words: Words) -> Iterator[frozenset[str]]:
        """For each way in which it gives some words, the optional fields that it says."""
        stack = [(0, 0, frozenset[str]())]
        while stack:
            index, at, said = stack.pop()
            if index == len(self.items):
                yield from [said] if at == len(words) else []
            elif isinstance(item := self.items[index], PartChoice):
                stack += [(index + 1, at, said)] if item.optional else []
                more = said.union(item.fields) if item.optional else said
                stack += ((index + 1, end, more) for end in item.matches(words, at))
            elif words[at : at + 1] == (item,):
                stack.append((index + 1, at + 1, said))


def every_word(items: tuple[Item, ...] | list[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, PartChoice):
            yield from (word for part in item.parts for word in part.words)
            yield from [item.conjunction] if item.conjunction else []
        else:
            yield item
