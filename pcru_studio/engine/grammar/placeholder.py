"""A `{...}` in a word or a string, and the formats in which its value can be written.

A format is the only code that knows how a value looks in a text. Generation calls `write`, and
parsing calls the other methods, which must agree with it.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from .value_set import ValueSet
from .values import Value, string

# What `first_tokens` gives for whole classes of token. No real token holds a space.
ANY_TOKEN, ANY_NUMBER = "any token", "any number"

_Content = TypeVar("_Content")
_Other = TypeVar("_Other")


class Vocabulary(Protocol):
    """How one grammar's words and values are matched with the tokens of a text."""

    longest_value: int  # in tokens, among the values that the grammar names

    def keys(self, text: str) -> tuple[str, ...]:
        """A text's tokens, in the form in which they are compared."""

    def values(self, keys: tuple[str, ...]) -> list[Value]:
        """The values whose own spelling gives these tokens."""


@dataclass(frozen=True)
class ValueFormat:
    """Writes a value as the data spelled it. Other formats are subclasses."""

    def write(self, value: Value) -> str:
        return value.text

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value] | None:
        """The values that are written as these tokens, or None if any value may be."""
        return vocabulary.values(keys)

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return sys.maxsize if values.has_any_text else vocabulary.longest_value

    def may_be_empty(self, values: ValueSet, vocabulary: Vocabulary) -> bool:
        named = (value for value in values.named() if values.has(value))
        return values.has(string("")) or any(not vocabulary.keys(v.text) for v in named)

    def first_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> Sequence[str]:
        """Every token that one of the values can begin with. To give too many is safe."""
        if values.has_any_text or self.may_be_empty(values, vocabulary):
            return [ANY_TOKEN]
        named = [vocabulary.keys(value.text)[0] for value in values.named()]
        return [*named, ANY_NUMBER] if values.has_numbers else named


@dataclass(frozen=True)
class RuleSyntaxFormat(ValueFormat):
    """Writes strings in quotes, so that a terminal relation's realiser can tell them from marks."""

    def write(self, value: Value) -> str:
        return str(value)

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value]:
        quoted = len(keys) > 1 and keys[0] == keys[-1] == '"'
        values = vocabulary.values(keys[1:-1] if quoted else keys)
        return [value for value in values if value.is_string == quoted]

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return min(super().most_tokens(values, vocabulary) + 2, sys.maxsize)

    def first_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> Sequence[str]:
        return [ANY_TOKEN]


@dataclass(frozen=True)
class Placeholder(Generic[_Content]):
    content: _Content  # a variable or a computed value, or a field in the `input` line
    format: ValueFormat = ValueFormat()

    def holding(self, content: _Other) -> "Placeholder[_Other]":
        return Placeholder(content, self.format)

    def __str__(self) -> str:
        text = str(self.content)
        return text if text.startswith("{") else f"{{{text}}}"
