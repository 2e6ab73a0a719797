"""Types, variables, and the terms and rules made of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .placeholder import Placeholder
from .value_set import EVERYTHING, INT, NUMBER, TEXT, ValueSet
from .values import Value, escape

NO_SPACE = "\u2060"
"""What `\\b` in a string stands for: Unicode's word joiner, which is no token."""


@dataclass(frozen=True)
class Type:
    name: str
    values: ValueSet
    listed: tuple[Value, ...] = ()  # the members that are written out, in the author's order

    def members(self) -> list[Value]:
        """The values of a finite type, in the author's order and spelling."""
        members: dict[object, Value] = {}
        for value in (*self.listed, *self.values.members()):
            members.setdefault(value.key, value)
        return list(members.values())


BUILT_IN = {t.name: t for t in (Type("Int", INT), Type("Number", NUMBER), Type("Text", TEXT))}
UNTYPED = Type("", EVERYTHING)  # for arguments that are only handed on


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Nonterminal:
    relation: str
    arguments: tuple[Value | Variable, ...] = ()

    def __str__(self) -> str:
        return write_term(self.relation, self.arguments)

    def variables(self) -> list[Variable]:
        return [argument for argument in self.arguments if isinstance(argument, Variable)]


class DataText(str):
    """Fixed text that came from the data, so that it is written as a value is."""


@dataclass(frozen=True)
class Terminal:
    """A word, a string or a terminal relation: fixed text and placeholders."""

    parts: tuple[str | Placeholder[Variable], ...]
    quoted: bool = False
    is_relation: bool = False

    def __str__(self) -> str:
        if self.is_relation:
            return "".join(p if isinstance(p, str) else p.content.name for p in self.parts)
        fixed = escape if self.quoted else str
        text = "".join(fixed(p) if isinstance(p, str) else str(p) for p in self.parts)
        return '"' + text.replace(NO_SPACE, r"\b") + '"' if self.quoted else text

    def variables(self) -> list[Variable]:
        return [part.content for part in self.parts if not isinstance(part, str)]

    @property
    def fixed(self) -> list[str]:
        """The text around its placeholders."""
        return [part for part in self.parts if isinstance(part, str)]


Item = Nonterminal | Terminal


@dataclass(frozen=True)
class Rule:
    """One alternative of a rule line, or one member of a `relation` line."""

    left: Nonterminal
    right: tuple[Item, ...]
    weight: float | None = None
    is_member: bool = False

    @cached_property
    def left_text(self) -> str:
        return self._shown(self.left)

    @cached_property
    def right_text(self) -> str:
        return " ".join(map(self._shown, self.right))

    @cached_property
    def text(self) -> str:
        """The canonical text, which is the rule's identity. The weight is no part of it."""
        return f"{self.left_text} -> {self.right_text}"

    @property
    def pattern(self) -> tuple[object, ...]:
        """A key that is equal for left sides that differ only in variable names."""
        arguments = self.left.arguments
        return self.left.relation, *(
            (a.type.name, arguments.index(a)) if isinstance(a, Variable) else a.key
            for a in arguments
        )

    def free_variables(self) -> list[Variable]:
        """The variables that appear only on the right side."""
        bound = {variable.name for variable in self.left.variables()}
        found = {v.name: v for item in self.right for v in item.variables()}
        return [variable for name, variable in found.items() if name not in bound]

    def _shown(self, item: Item) -> str:
        if self.is_member and isinstance(item, Nonterminal) and item.arguments:
            return write_term(item.relation, ["..."])
        return str(item)


def nonterminals(items: Iterable[Item]) -> Iterator[Nonterminal]:
    return (item for item in items if isinstance(item, Nonterminal))


def write_term(relation: str, arguments: Sequence[object]) -> str:
    """A nonterminal in rule syntax."""
    plain = unicodedata.category(relation[0]) in ("Lu", "Lt") and all(
        mark == "_" or unicodedata.category(mark)[0] in "LMN" for mark in relation
    )
    name = relation if plain else f"<{relation}>"
    return f"{name}({', '.join(map(str, arguments))})" if arguments else name


def untyped(relation: str, arity: int) -> Nonterminal:
    """A relation with all of its arguments unbound."""
    return Nonterminal(relation, tuple(Variable(f"_{i + 1}", UNTYPED) for i in range(arity)))
