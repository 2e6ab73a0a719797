"""Reading the value of an unbound variable from the tokens that print it."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_key, match_keys
from pcru_studio.engine.expansion.punctuation import kind
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import NO_SPACE, Rule, Terminal
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import Value, number, string

_RUN_TOGETHER = re.compile(r"\0[.,]?[\0\d]|\d[.,]?\0|\0\w+\0")  # with \0 for a variable


class UnboundPlaceholder(NamedTuple):
    """An unbound variable in a terminal, with the letters that it shares a token with."""

    values: ValueSet
    reported: bool  # whether anything else reads the variable
    prefix: str = ""
    suffix: str = ""
    quoted: bool = False  # as strings are in a terminal relation


class TerminalMatcher:
    """With `has_joins`, each place where the rules allow no space is a token too, `NO_SPACE`."""

    def __init__(self, grammar: Grammar, has_joins: bool = False) -> None:
        self.a_an = "a_an" in grammar.output
        self.has_joins = has_joins
        self._grammar = grammar
        self._named: defaultdict[tuple[str, ...], list[Value]] = defaultdict(list)
        for value in grammar.named_values:
            self._named[self.keys(value.text)].append(value)
        self._longest = max([1, *map(len, self._named)])

    def keys(self, text: str) -> tuple[str, ...]:
        if self.has_joins and NO_SPACE in text:
            pieces = (match_keys(piece, self.a_an) for piece in text.split(NO_SPACE))
            return tuple(key for piece in pieces for key in (NO_SPACE, *piece))[1:]
        return match_keys(text, self.a_an)

    @cached_property
    def marks(self) -> list[str]:
        """The punctuation that the rules, or an input in rule syntax, may write."""
        written = {".", ","}.union(*self._grammar.sources.values())
        return sorted(mark for mark in written if kind(mark) not in ("", "bracket", "quote"))

    def phrases(self, rule: Rule) -> list[tuple[str, ...]]:
        """The runs of tokens that a rule always writes, whatever its variables hold."""
        runs: list[list[str]] = [[]]
        for item in rule.right:
            parts = item.parts if isinstance(item, Terminal) else (None,)
            for index, part in enumerate(parts):
                if not isinstance(part, str):
                    runs.append([])
                    continue
                # What touches a value may share a token with it.
                chunks = f"{'x' * bool(index)}{part}{'x' * (index < len(parts) - 1)}".split()
                whole = chunks[bool(index) : len(chunks) - (index < len(parts) - 1)]
                runs[-1] += self.keys(" ".join(whole))
        return [tuple(run) for run in runs if run]

    def fill(
        self, gap: UnboundPlaceholder, keys: Sequence[str], start: int
    ) -> Iterator[tuple[int, ValueSet]]:
        """Each end of a stretch that can fill a gap, with the values that print as it."""
        for end in range(start, min(start + self.longest(gap), len(keys)) + 1):
            if values := self.read(gap, keys[start:end]):
                yield end, values

    def longest(self, gap: UnboundPlaceholder) -> int:
        """The most tokens that can fill a gap."""
        return sys.maxsize if gap.values.has_any_text else self._longest + 2 * gap.quoted

    def read(self, gap: UnboundPlaceholder, keys: Sequence[str]) -> ValueSet | None:
        """The values of a gap that print as some tokens, if any does."""
        inner = self._without_affixes(gap, tuple(keys))
        if inner is None:
            return None
        if gap.quoted and len(inner) > 1 and inner[0] == inner[-1] == '"':
            values = [value for value in self._values(inner[1:-1]) if value.is_string]
        else:
            values = [v for v in self._values(inner) if not (gap.quoted and v.is_string)]
        values = list(filter(gap.values.has, values))
        return only(values) if values else None

    def _values(self, keys: tuple[str, ...]) -> list[Value]:
        values = list(self._named.get(keys, ()))
        if len(keys) == 1 and (amount := number(keys[0])):
            values.append(amount)
        # One string stands for all spellings, unless the grammar has its own for these words.
        if keys and not any(value.is_string for value in values):
            values.append(string(" ".join(keys)))
        return values

    def _without_affixes(
        self, gap: UnboundPlaceholder, keys: tuple[str, ...]
    ) -> tuple[str, ...] | None:
        if not gap.prefix and not gap.suffix:
            return keys
        if not keys or not keys[0].startswith(gap.prefix):
            return None
        inner = [keys[0].removeprefix(gap.prefix), *keys[1:]]
        if not inner[-1].endswith(gap.suffix):
            return None
        inner[-1] = inner[-1].removesuffix(gap.suffix)
        return tuple(match_key(key, self.a_an) for key in inner if key)


def needs_joins(grammar: Grammar) -> bool:
    """Whether the rules run words together: with \\b, or as in "{Digit1}.{Digit2}"."""
    for rule in grammar.rules:
        for parts in (item.parts for item in rule.right if isinstance(item, Terminal)):
            written = "".join(part if isinstance(part, str) else "\0" for part in parts)
            if NO_SPACE in written or (len(parts) > 1 and _RUN_TOGETHER.search(written)):
                return True
    return False
