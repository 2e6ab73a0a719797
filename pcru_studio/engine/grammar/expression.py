"""Expressions: what stands in braces, after `when` and in a `let` line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcru_studio.engine.lazy import lazy
from .values import Value

ITEM = "item"
"""The name of the current item, inside a list."""

OUTER = "outer"
NEIGHBOURS = {"previous": -1, "next": 1}


@dataclass(frozen=True)
class Expression:
    """Its text is canonical, and keeps the author's brackets."""

    def __str__(self) -> str:
        return self.text

    @lazy
    def text(self) -> str:
        return self._write()

    @property
    def operands(self) -> tuple["Expression", ...]:
        return ()

    def walk(self) -> Iterator["Expression"]:
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.operands)

    def _write(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Constant(Expression):
    value: Value | bool

    def _write(self) -> str:
        if isinstance(self.value, bool):
            return str(self.value).lower()
        return str(self.value) if self.value.is_string else self.value.text


@dataclass(frozen=True)
class FieldName(Expression):
    """A field of the current record, or a `let`."""

    name: str
    quoted: bool = False  # in backticks, which can name any column
    stored: bool = False  # inside the `let` of the same name, where it is the data's own field

    def _write(self) -> str:
        return f"`{self.name}`" if self.quoted else self.name


@dataclass(frozen=True)
class VariableName(Expression):
    name: str

    def _write(self) -> str:
        return self.name


@dataclass(frozen=True)
class Member(Expression):
    """`home.goals`, or `cands.votes` for that field of each item."""

    of: Expression
    field: FieldName

    @property
    def operands(self) -> tuple[Expression, ...]:
        return (self.of,)

    def _write(self) -> str:
        return f"{self.of}.{self.field}"


@dataclass(frozen=True)
class Index(Expression):
    """An item by its number from 1, or a record's field by a computed name."""

    of: Expression
    at: Expression

    @property
    def operands(self) -> tuple[Expression, ...]:
        return self.of, self.at

    def _write(self) -> str:
        return f"{self.of}[{self.at}]"


@dataclass(frozen=True)
class Lookup(Expression):
    """A row of a table."""

    table: str
    key: Expression

    @property
    def operands(self) -> tuple[Expression, ...]:
        return (self.key,)

    def _write(self) -> str:
        return f"{self.table}[{self.key}]"


@dataclass(frozen=True)
class _Compound(Expression):
    parts: tuple[Expression, ...]

    @property
    def operands(self) -> tuple[Expression, ...]:
        return self.parts

    def _listed(self) -> str:
        return ", ".join([part.text for part in self.parts])


@dataclass(frozen=True)
class Bracketed(_Compound):
    def _write(self) -> str:
        return f"({self._listed()})"


@dataclass(frozen=True)
class ListOf(_Compound):
    def _write(self) -> str:
        return f"[{self._listed()}]"


@dataclass(frozen=True)
class FunctionCall(_Compound):
    function: str

    @lazy
    def is_about_outer(self) -> bool:
        """Whether it has one value for all of a list's items."""
        names = (
            part for part in self.walk() if isinstance(part, FieldName | VariableName | ListClause)
        )
        return all(isinstance(name, FieldName) and name.name == OUTER for name in names)

    def _write(self) -> str:
        return f"{self.function}({self._listed()})"


@dataclass(frozen=True)
class Negative(_Compound):
    def _write(self) -> str:
        return f"-{self.parts[0]}"


@dataclass(frozen=True)
class Not(_Compound):
    def _write(self) -> str:
        return f"not {self.parts[0]}"


@dataclass(frozen=True)
class _Chain(_Compound):
    operators: tuple[str, ...]  # one between each two parts

    def _write(self) -> str:
        text = self.parts[0].text
        for at, mark in enumerate(self.operators, 1):
            text += f" {mark} {self.parts[at].text}"
        return text


@dataclass(frozen=True)
class Arithmetic(_Chain):
    """Sums or else products, from left to right."""


@dataclass(frozen=True)
class Relating(_Chain):
    """Two parts with `= != < <= > >=`, `in` or `not in`."""


@dataclass(frozen=True)
class Logic(_Chain):
    """Parts with `and` between all of them, or `or`."""


@dataclass(frozen=True)
class ListClause(_Compound):
    """A list and then what follows `where`, `by` or `first`."""

    keyword: str

    def _write(self) -> str:
        return f"{self.parts[0]} {self.keyword} {', '.join(map(str, self.parts[1:]))}"


@dataclass(frozen=True)
class Let:
    """A computed field."""

    name: str
    expression: Expression
    replaces_field: bool = False  # as `let price = price / 100` does
    # Inside a list whose items have none of these fields, it is the outer record's. There are none
    # where the rules show that it is about items.
    outer_fields: frozenset[str] = frozenset()


def copied(expression: Expression) -> Expression:
    """An equal expression that shares no field with this one."""
    if isinstance(expression, FieldName):
        return _copied_name(expression)
    if isinstance(expression, _Compound):
        parts = tuple(map(copied, expression.parts))
        if isinstance(expression, _Chain):
            return type(expression)(parts, expression.operators)
        if isinstance(expression, FunctionCall):
            return FunctionCall(parts, expression.function)
        return replace(expression, parts=parts)
    if isinstance(expression, Member):
        return Member(copied(expression.of), _copied_name(expression.field))
    if isinstance(expression, Index):
        return Index(copied(expression.of), copied(expression.at))
    if isinstance(expression, Lookup):
        return Lookup(expression.table, copied(expression.key))
    return expression


def _copied_name(name: FieldName) -> FieldName:
    return FieldName(name.name, name.quoted, name.stored)


def field_path(expression: Expression) -> tuple[FieldName, ...]:
    """The names of `outer.home.goals`, or none if the expression is anything more."""
    if not isinstance(expression, Member):
        return (expression,) if isinstance(expression, FieldName) else ()
    names: list[FieldName] = []
    while isinstance(expression, Member):
        names.append(expression.field)
        expression = expression.of
    return (expression, *reversed(names)) if isinstance(expression, FieldName) else ()
