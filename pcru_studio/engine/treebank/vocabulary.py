"""Matching a grammar's words, and the values of its placeholders, with the tokens of a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_key, match_keys
from pcru_studio.engine.expansion.punctuation import kind
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import ValueFormat
from pcru_studio.engine.grammar.terms import NO_SPACE, Rule, Terminal
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import Value, number, string

_RUN_TOGETHER = re.compile(r"\0[.,]?[\0\d]|\d[.,]?\0|\0\w+\0")  # with \0 for a variable


class UnboundPlaceholder(NamedTuple):
    """A placeholder whose variable has no value yet. Letters that touch it share its token."""

    values: ValueSet
    reported: bool  # whether anything else reads the variable
    prefix: str
    suffix: str
    format: ValueFormat


class GrammarVocabulary:
    """A grammar's `Vocabulary`. With `has_joins`, each `NO_SPACE` is a token too."""

    def __init__(self, grammar: Grammar, has_joins: bool = False) -> None:
        self.a_an = "a_an" in grammar.output
        self.has_joins = has_joins
        self._grammar = grammar
        self._named: defaultdict[tuple[str, ...], list[Value]] = defaultdict(list)
        for value in grammar.named_values:
            self._named[self.keys(value.text)].append(value)
        self.longest_value = max([1, *map(len, self._named)])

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
                before, after = "x" if index else "", "x" if index < len(parts) - 1 else ""
                chunks = (before + part + after).split()
                whole = chunks[len(before) : len(chunks) - len(after)]
                runs[-1] += self.keys(" ".join(whole))
        return [tuple(run) for run in runs if run]

    def fill(
        self, placeholder: UnboundPlaceholder, keys: Sequence[str], start: int
    ) -> Iterator[tuple[int, ValueSet]]:
        """Each place where a placeholder that begins at `start` can end, with its values."""
        for end in range(start, min(start + self.longest(placeholder), len(keys)) + 1):
            if values := self.read(placeholder, keys[start:end]):
                yield end, values

    def longest(self, placeholder: UnboundPlaceholder) -> int:
        return placeholder.format.most_tokens(placeholder.values, self)

    def read(self, placeholder: UnboundPlaceholder, keys: Sequence[str]) -> ValueSet | None:
        """The values of a placeholder that are written as some tokens, if any is."""
        inner = self._without_affixes(placeholder, tuple(keys))
        if inner is None:
            return None
        values = list(filter(placeholder.values.has, placeholder.format.read(inner, self)))
        return only(values) if values else None

    def values(self, keys: tuple[str, ...]) -> list[Value]:
        values = list(self._named.get(keys, ()))
        if len(keys) == 1 and (amount := number(keys[0])):
            values.append(amount)
        # One string stands for all spellings, unless the grammar has its own for these words.
        if keys and not any(value.is_string for value in values):
            values.append(string(" ".join(keys)))
        return values

    def _without_affixes(
        self, placeholder: UnboundPlaceholder, keys: tuple[str, ...]
    ) -> tuple[str, ...] | None:
        if not placeholder.prefix and not placeholder.suffix:
            return keys
        if not keys or not keys[0].startswith(placeholder.prefix):
            return None
        inner = [keys[0].removeprefix(placeholder.prefix), *keys[1:]]
        if not inner[-1].endswith(placeholder.suffix):
            return None
        inner[-1] = inner[-1].removesuffix(placeholder.suffix)
        return tuple(match_key(key, self.a_an) for key in inner if key)


def needs_joins(grammar: Grammar) -> bool:
    """Whether the rules run words together: with \\b, or as in "{Digit1}.{Digit2}"."""
    for rule in grammar.rules:
        for parts in (item.parts for item in rule.right if isinstance(item, Terminal)):
            written = "".join(part if isinstance(part, str) else "\0" for part in parts)
            if NO_SPACE in written or (len(parts) > 1 and _RUN_TOGETHER.search(written)):
                return True
    return False
