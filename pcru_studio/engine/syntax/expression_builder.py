"""Syntax trees to expressions, checked for unknown names and for values of the wrong kind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions import data
from pcru_studio.engine.expressions.data import DataString, Datum
from pcru_studio.engine.expressions.registry import FUNCTIONS, Function, ValueKind
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import Expression, FieldName
from pcru_studio.engine.grammar.lexicon import LexiconTable
from pcru_studio.engine.grammar.terms import Variable
from pcru_studio.engine.grammar.values import Value, constant, number, string
from pcru_studio.engine.records.fields import key_of, names_by_key
from . import literals
from .expression_parser import SPELLINGS
from .hints import closest, did_you_mean
from .literals import LiteralError
from .nodes import Node

MAX_DEPTH = 100  # of an expression with its `let` lines in place

_NAMES: dict[ValueKind, str] = {
    "number": "a number", "places": "a number", "text": "a string", "date": "a date",
    "truth": "true or false", "list": "a list", "record": "a row of a table",
}  # fmt: skip
_FITS: dict[ValueKind, tuple[ValueKind, ...]] = {
    "number": ("number",),
    "places": ("number",),
    "date": ("date", "text"),
    "truth": ("truth",),
    "text": ("text", "number", "date", "truth", "list"),
    "list": ("list", "text", "number", "date", "record"),
}
_EMPTY = ex.Constant(string(""))
_TRIAL: dict[ValueKind, Datum] = {"date": DataString("2026-01-31T14:30+01:00"), "list": []}


class Typed(NamedTuple):
    expression: Expression
    kind: ValueKind = "any"
    depth: int = 1
    table: str = ""  # whose row it is


@dataclass
class Definitions:
    """What a grammar's directives let its expressions use."""

    language: str = "en"
    lets: dict[str, Typed] = field(default_factory=dict)
    tables: Mapping[str, LexiconTable | None] = field(default_factory=dict)  # None if unreadable
    # So that what recurs in a large grammar is worked out once:
    constants: dict[str, Typed] = field(default_factory=dict)
    tried: set[tuple[str, ...]] = field(default_factory=set)  # a function, with its settings


@dataclass
class ExpressionBuilder:
    """Builds one expression. What is wrong in it raises `LiteralError`."""

    definitions: Definitions
    variable: Callable[[Node], Variable] | None  # None where a capital starts no variable
    own: str = ""  # the key of the `let` that is being defined
    variables: list[Variable] = field(default_factory=list)

    def of_kind(self, node: Node, wanted: ValueKind, use: str) -> Typed:
        """Build a value that `use`, such as "A condition", needs to be of some kind."""
        found = self.build(node)
        given = found.expression
        if isinstance(given, ex.Constant) and isinstance(given.value, Value):
            self._check_constant(node, given.value, wanted, use)
        elif found.kind != "any" and found.kind not in _FITS.get(wanted, (found.kind,)):
            needs = "a value to print" if wanted == "text" else _NAMES[wanted]
            message = f"{use} needs {needs}, but {given} is {_NAMES[found.kind]}."
            raise LiteralError(node, message + self._advice(found, wanted))
        return found

    def build(self, node: Node) -> Typed:
        parts = node.children
        match node.kind:
            case "FIELD":
                return self._field(node)
            case "NUMBER" | "STRING":
                constants = self.definitions.constants
                if node.text not in constants:
                    constants[node.text] = _number(node) if node.kind == "NUMBER" else _string(node)
                return constants[node.text]
            case "relating":
                return self._relating(node, parts[0], _spelled(parts[1]), parts[2])
            case "VARIABLE" if self.variable:
                self.variables.append(variable := self.variable(node))
                values = variable.type.values
                is_text = not values.has_numbers and values.size is not None
                return Typed(ex.VariableName(variable.name), "text" if is_text else "any")
            case "VARIABLE":
                return self._field(node)
            case "member":
                return self._member(*parts)
            case "index":
                return self._index(*parts)
            case "call":
                return self._call(node, parts[0], parts[1:])
            case "bracketed":
                inner = self.build(parts[0])
                whole = _over(node, ex.Bracketed((inner.expression,)), inner.kind, [inner])
                return whole._replace(table=inner.table)
            case "items":
                items = list(map(self.build, parts))
                return _over(node, ex.ListOf(_expressions(items)), "list", items)
            case "negative":
                inner = self.of_kind(parts[0], "number", "A minus sign")
                return _over(node, ex.Negative((inner.expression,)), "number", [inner])
            case "not":
                inner = self.of_kind(parts[0], "truth", "not")
                return _over(node, ex.Not((inner.expression,)), "truth", [inner])
            case "clause":
                return self._clause(node, parts[0], parts[1].text, parts[2:])
        marks = tuple(map(_spelled, parts[1::2]))
        kind: ValueKind = "number" if node.kind == "sum" else "truth"
        use = "Arithmetic" if node.kind == "sum" else marks[0]
        operands = [self.of_kind(part, kind, use) for part in parts[::2]]
        chain = ex.Arithmetic if node.kind == "sum" else ex.Logic
        return _over(node, chain(_expressions(operands), marks), kind, operands)

    def _name(self, node: Node) -> FieldName:
        quoted = node.text.startswith("`")
        name = FieldName(node.text[1:-1] if quoted else node.text, quoted)
        is_stored = self.own and key_of(name) == self.own
        return FieldName(name.name, quoted, stored=True) if is_stored else name

    def _field(self, node: Node) -> Typed:
        name = self._name(node)
        let = None if name.stored else self.definitions.lets.get(key_of(name))
        return Typed(name, let.kind, let.depth + 1, let.table) if let else Typed(name)

    def _member(self, holder: Node, column: Node) -> Typed:
        of, name = self.build(holder), self._name(column)
        if of.table:
            self._check_column(of.table, name, column)
        elif holder.kind == "FIELD" and holder.text in self.definitions.tables:
            better = f"{holder.text}[{holder.text}]"
            if key_of(name) in self._columns(holder.text):
                message = f"Say which row of the table is meant, as in {holder.text}[key].{name}."
                raise LiteralError(holder, message, better)
        elif of.kind in ("number", "truth", "date"):
            raise LiteralError(column, f"{of.expression} is {_NAMES[of.kind]}, and has no fields.")
        inner = self.definitions.lets.get(key_of(name), of)
        return _over(column, ex.Member(of.expression, name), "any", [of, inner])

    def _index(self, holder: Node, place: Node) -> Typed:
        at = self.build(place)
        if holder.kind == "FIELD" and holder.text in self.definitions.tables:
            row = _over(place, ex.Lookup(holder.text, at.expression), "record", [at])
            return row._replace(table=holder.text)
        of = self.of_kind(holder, "list", "An item")
        if at.expression == ex.Constant(Value(0, "0")):
            raise LiteralError(place, "Items are counted from 1.", "1")
        if at.kind != "number" and of.kind != "record" and holder.kind == "FIELD":
            close = closest(holder.text, self.definitions.tables)
            if close or (at.kind, of.kind) == ("text", "list"):
                message = f"There is no table {holder.text}.{did_you_mean(close)}"
                raise LiteralError(holder, message, close)
        return _over(place, ex.Index(of.expression, at.expression), "any", [of, at])

    def _columns(self, table: str) -> Mapping[str, str]:
        found = self.definitions.tables[table]
        return names_by_key(found.columns) if found else {}

    def _check_column(self, table: str, name: FieldName, node: Node) -> None:
        if (columns := self._columns(table)) and key_of(name) not in columns:
            close = closest(name.name, columns)
            hint = did_you_mean(close) or f" It has: {', '.join(dict.fromkeys(columns.values()))}."
            raise LiteralError(node, f"The table {table} has no column {name}.{hint}", close)

    def _call(self, node: Node, name: Node, written: Sequence[Node]) -> Typed:
        if (function := FUNCTIONS.get(name.text)) is None:
            close = closest(name.text, FUNCTIONS)
            hint = did_you_mean(close) or f" There are: {', '.join(sorted(FUNCTIONS))}."
            raise LiteralError(name, f"There is no function {name.text}.{hint}", close)
        too_many = len(written) > len(function.parameters) and not function.repeats
        if too_many or len(written) < function.least:
            raise LiteralError(
                node,
                f"This has too {'many' if too_many else 'few'} arguments for "
                f"{function.signature}. Write it like this: {function.example}",
            )
        arguments = [
            self.of_kind(each, function.parameter(at).kind, name.text)
            for at, each in enumerate(written)
        ]
        for at, each in enumerate(written):
            if function.parameter(at).items == "number" and function.gives == "number":
                for item in each.children if each.kind == "items" else ():
                    self.of_kind(item, "number", name.text)
            if function.gives != "any":
                refuse_as_is(arguments[at].expression, each)
        inner = arguments[0].expression
        if (
            _formats(function)
            and isinstance(inner, ex.FunctionCall)
            and _formats(FUNCTIONS[inner.function])
        ):
            message = f"{name.text} needs a number, and {inner.function} has written it already."
            raise LiteralError(written[0], message)
        self._try(function, arguments, node)
        # A formatted number still compares and computes as its amount.
        kind = "any" if _formats(function) else function.gives
        return _over(node, ex.FunctionCall(_expressions(arguments), name.text), kind, arguments)

    def _try(self, function: Function, arguments: Sequence[Typed], node: Node) -> None:
        """Find a wrong pattern, currency or form now, and not at the first row that uses it."""
        if not function.says or function.gives != "text":
            return
        given = [argument.expression for argument in arguments[1:]]
        if (trial := (function.name, *[each.text for each in given])) in self.definitions.tried:
            return
        if None not in (settings := list(map(constant_datum, given))):
            first = _TRIAL.get(function.parameters[0].kind, Decimal(1))
            try:
                function.call([first, *settings], self.definitions.language)
            except PcruError as error:
                raise LiteralError(node, str(error)) from None
        self.definitions.tried.add(trial)

    def _relating(self, node: Node, left: Node, mark: str, right: Node) -> Typed:
        first, second = self.build(left), self.build(right)
        is_in = mark.endswith("in")
        for one, other, at in (first, second, right), (second, first, left):
            if isinstance(one.expression, ex.VariableName):
                self._check_constant_meant(one.expression, other.expression, at)
            if is_in:
                continue
            if other.table:
                self.of_kind(at, "text", "A comparison")
            is_constant = isinstance(other.expression, ex.Constant)
            if is_constant and other.expression == _EMPTY:
                message = f"An empty field is missing, so write not has({one.expression})."
                raise LiteralError(at, message)
            if one.kind == "truth" and is_constant and other.kind != "truth":
                try:
                    data.as_truth(constant_datum(other.expression))
                except PcruError:
                    message = f"{one.expression} is true or false, and never {other.expression}."
                    raise LiteralError(at, message) from None
            if one.kind == "number" or (mark[0] in "<>" and other.kind in ("truth", "list")):
                self.of_kind(at, "number", f"The comparison with {one.expression}")
        if is_in:
            self.of_kind(right, "list", mark)
        parts = first.expression, second.expression
        return _over(node, ex.Relating(parts, (mark,)), "truth", [first, second])

    def _check_constant_meant(self, one: ex.VariableName, other: Expression, node: Node) -> None:
        if isinstance(other, FieldName) and not other.quoted:
            kind = next(variable.type for variable in self.variables if variable.name == one.name)
            if constant(other.name) in kind.listed:
                message = f'In a condition, {other} is a field. For the constant, write "{other}".'
                raise LiteralError(node, message, f'"{other}"')

    def _clause(self, node: Node, source: Node, keyword: str, written: Sequence[Node]) -> Typed:
        parts = [self.of_kind(source, "list", keyword)]
        for part in written:
            if keyword != "by":
                parts.append(
                    self.of_kind(part, "truth" if keyword == "where" else "number", keyword)
                )
            elif part.kind == "negative":  # a minus sign reverses the order of strings too
                key = self.build(part.children[0])
                parts.append(key._replace(expression=ex.Negative((key.expression,))))
            else:
                parts.append(self.build(part))
        return _over(node, ex.ListClause(_expressions(parts), keyword), "list", parts)

    def _check_constant(self, node: Node, value: Value, wanted: ValueKind, use: str) -> None:
        if wanted in ("number", "places") and not isinstance(value.key, str):
            return
        datum = constant_datum(ex.Constant(value))
        try:
            if wanted in ("number", "places"):
                data.as_number(datum)
            elif wanted == "date":
                data.as_moment(datum, self.definitions.language)
            elif wanted == "truth":
                raise PcruError
        except PcruError:
            raise LiteralError(node, f"{use} needs {_NAMES[wanted]}, not {value}.") from None

    def _advice(self, found: Typed, wanted: ValueKind) -> str:
        given = found.expression
        if found.table:
            column = [*self._columns(found.table)][-1:] or ["column"]
            return f" Name a column, as in {given}.{column[0]}."
        if wanted == "truth":
            return f" Compare it with something, or write has({given})."
        if found.kind == "list" and wanted == "number":
            return f" Write count({given}), or sum, min, max or mean."
        return ""


def refuse_as_is(expression: Expression, node: Node) -> None:
    if isinstance(expression, ex.FunctionCall) and expression.function == "as_is":
        raise LiteralError(
            node, "as_is has no effect here. Put it round the value that is printed."
        )


def constant_datum(expression: Expression) -> Datum:
    """The value of a constant, and None for any other expression."""
    if not isinstance(expression, ex.Constant):
        return None
    if isinstance(value := expression.value, bool):
        return value
    return DataString(value.text) if isinstance(value.key, str) else Decimal(value.key)


def _formats(function: Function) -> bool:
    return function.says and (function.parameters[0].kind, function.gives) == ("number", "text")


def _spelled(mark: Node) -> str:
    return SPELLINGS.get(mark.text, mark.text)


def _string(node: Node) -> Typed:
    return Typed(ex.Constant(literals.inner_string(node)), "text")


def _number(node: Node) -> Typed:
    if node.text in ("true", "false"):
        return Typed(ex.Constant(node.text == "true"), "truth")
    digits = node.text.removesuffix("%")
    amount = data.ARITHMETIC.scaleb(Decimal(digits), -2 * (digits != node.text))
    if len(digits) > 2 * data.MAX_DIGITS or not (value := number(f"{amount:f}")):
        raise LiteralError(node, f"This number is over the limit of {data.MAX_DIGITS} digits.")
    return Typed(ex.Constant(Value(value.key, node.text)), "number")


def _over(node: Node, expression: Expression, kind: ValueKind, parts: Sequence[Typed]) -> Typed:
    depth = 1
    for part in parts:
        if part.depth >= depth:
            depth = part.depth + 1
    if depth > MAX_DEPTH:
        message = f"With its let lines in place, this is over the limit of {MAX_DEPTH} levels."
        raise LiteralError(node, message)
    return Typed(expression, kind, depth)


def _expressions(parts: Sequence[Typed]) -> tuple[Expression, ...]:
    return tuple([part.expression for part in parts])
