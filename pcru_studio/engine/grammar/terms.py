"""Types, variables, and the terms and rules made of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pcru_studio.engine.lazy import lazy
from .expression import Expression, FieldName
from .placeholder import Placeholder
from .value_set import EVERYTHING, INT, NUMBER, TEXT, ValueSet
from .values import Value, escape

NO_SPACE = "\u2060"
"""What `\\b` in a string stands for: Unicode's word joiner, which is no token."""

PREFER, INSTEAD, NEVER = MARKS = "prefer", "instead", "never"
"""What may stand in brackets after a rule. They bind generation, and parsing ignores them."""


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

    def __hash__(self) -> int:
        return hash(self.name)  # a type may list thousands of values

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Computed(Variable):
    """An `{expression}`: a variable whose value is worked out. Its name is its text."""

    expression: Expression
    reads: tuple[Variable, ...] = ()  # the rule's variables in it

    def __hash__(self) -> int:
        return hash(self.name)

    @lazy
    def reads_fields(self) -> bool:
        return any(isinstance(part, FieldName) for part in self.expression.walk())

    @classmethod
    def of(cls, expression: Expression, reads: Iterable[Variable] = ()) -> "Computed":
        distinct = tuple(dict.fromkeys(reads)) if reads else ()
        return cls(f"{{{expression.text}}}", UNTYPED, expression, distinct)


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


class VerbatimText(DataText):
    """Text from `as_is`, which the output options leave alone."""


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


@dataclass(frozen=True)
class Repeat:
    """`{each LIST: ...}`, `{list LIST: ...}` or `{rest: ...}`."""

    keyword: Literal["each", "list", "rest"]
    source: Computed | None
    right: tuple["Item", ...]
    conjunction: str = "and"

    def __str__(self) -> str:
        return f"{{{self.heading}: {' '.join(map(str, self.right))}}}"

    @property
    def heading(self) -> str:
        source = f" {self.source.expression}" if self.source else ""
        return self.keyword + source + (', "or"' if self.conjunction == "or" else "")

    def variables(self) -> list[Variable]:
        inner = [variable for item in self.right for variable in item.variables()]
        return [self.source, *inner] if self.source else inner


Item = Nonterminal | Terminal | Repeat


@dataclass(frozen=True)
class RuleGuard:
    """What stands between a rule's nonterminal and its arrow."""

    says: tuple[Computed, ...] = ()  # each is a field, or compares one
    when: Computed | None = None
    otherwise: bool = False

    def __str__(self) -> str:
        clauses = [f"says {', '.join(str(c.expression) for c in self.says)}"] if self.says else []
        clauses += [f"when {self.when.expression}"] if self.when else []
        return " ".join([*clauses, "otherwise"] if self.otherwise else clauses)

    @property
    def conditions(self) -> tuple[Computed, ...]:
        return (*self.says, self.when) if self.when else self.says


@dataclass(frozen=True)
class Rule:
    """One alternative of a rule line, or one member of a `relation` line."""

    left: Nonterminal
    right: tuple[Item, ...]
    weight: float | None = None
    is_member: bool = False
    guard: RuleGuard | None = None
    marks: frozenset[str] = frozenset()

    @lazy
    def left_text(self) -> str:
        return f"{self.left} {self.guard}" if self.guard else self._shown(self.left)

    @lazy
    def right_text(self) -> str:
        return " ".join(map(self._shown, self.right))

    @lazy
    def text(self) -> str:
        """The canonical text, which is the rule's identity. Its brackets are no part of it."""
        return f"{self.left_text} -> {self.right_text}"

    @property
    def pattern(self) -> tuple[object, ...]:
        """A key that is equal for left sides that differ only in variable names."""
        arguments = self.left.arguments
        return (
            self.left.relation,
            self.guard,
            *(
                (a.type.name, arguments.index(a)) if isinstance(a, Variable) else a.key
                for a in arguments
            ),
        )

    @property
    def is_otherwise(self) -> bool:
        return self.guard is not None and self.guard.otherwise

    def free_variables(self) -> list[Variable]:
        """The variables that appear only on the right side."""
        bound = {a.name for a in self.left.arguments if isinstance(a, Variable)}
        used = plain_variables(self.values_used())
        return [*{v.name: v for v in used if v.name not in bound}.values()]

    def values_used(self) -> list[Variable]:
        """The variables and computed values in the conditions and on the right side."""
        used = [variable for item in self.right for variable in item.variables()]
        return [*self.guard.conditions, *used] if self.guard else used

    @lazy
    def computed(self) -> tuple[Computed, ...]:
        return tuple([each for each in self.values_used() if isinstance(each, Computed)])

    @lazy
    def is_plain(self) -> bool:
        """Whether the rule has no condition, expression or repeat."""
        if self.guard:
            return False
        for item in self.right:
            if isinstance(item, Nonterminal):
                if item.arguments and Computed in map(type, item.arguments):
                    return False
            elif isinstance(item, Repeat):
                return False
            else:
                for part in item.parts:
                    if not isinstance(part, str) and isinstance(part.content, Computed):
                        return False
        return True

    def _shown(self, item: Item) -> str:
        if self.is_member and isinstance(item, Nonterminal) and item.arguments:
            return write_term(item.relation, ["..."])
        return str(item)


def flattened(items: Iterable[Item]) -> Iterator[Item]:
    """Items in the order in which they are written, each repeat before those inside it."""
    for item in items:
        yield item
        if isinstance(item, Repeat):
            yield from flattened(item.right)


def nonterminals(items: Iterable[Item]) -> Iterator[Nonterminal]:
    """The nonterminals, those inside repeats too."""
    for item in items:
        if isinstance(item, Nonterminal):
            yield item
        elif isinstance(item, Repeat):
            yield from nonterminals(item.right)


def plain_variables(used: Iterable[Variable]) -> Iterator[Variable]:
    """Variables, with those that a computed value reads in its place."""
    for variable in used:
        if isinstance(variable, Computed):
            yield from variable.reads
        else:
            yield variable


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
