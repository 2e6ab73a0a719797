"""Which fields an expression reads, and which it says when it is printed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import NEIGHBOURS, OUTER, Expression, Let, field_path
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of
from .registry import FUNCTIONS, ValueKind

Lets = Mapping[str, Let]

_NO_LET = Let("", ex.Constant(False))


class FieldRead(NamedTuple):
    """A use of one of the data's fields."""

    path: tuple[ex.FieldName, ...]  # `home.goals` has two names
    level: int  # 0 for the current record, -1 for the one around it, and above 0 for items
    offset: int = 0  # -1 for the previous record, 1 for the next
    kind: ValueKind = "any"  # what it must be here
    compared: tuple[Value, ...] = ()  # the constants that it is compared with
    table: str = ""  # in which it is looked up
    items: ValueKind = "any"  # what a list's items must be

    @property
    def key(self) -> str:
        """As a reader names it, where the dots lead through objects."""
        return "_".join(map(key_of, self.path))


class Said(NamedTuple):
    key: str
    outward: int  # how many times `outer` stands before it


def fields_read(expression: Expression, lets: Lets, kind: ValueKind = "any") -> list[FieldRead]:
    """The data's fields that a value depends on, through `let` lines too."""
    found: dict[FieldRead, None] = {}
    seen: set[tuple[object, ...]] = set()
    pending = [_Use(expression, 0, kind, ())]
    while pending:
        use = pending.pop()
        # By identity, as an expression's hash takes in its whole tree.
        if type(use[0]) is not ex.Constant and (key := (id(use[0]), use[1:])) not in seen:
            seen.add(key)
            top = len(pending)
            for part in _parts(use, lets):
                if isinstance(part, FieldRead):
                    found[part] = None
                else:
                    pending.insert(top, part)
    return list(found)


class _Use(NamedTuple):
    expression: Expression
    level: int
    kind: ValueKind = "any"
    compared: tuple[Value, ...] = ()
    table: str = ""
    items: ValueKind = "any"


def _parts(use: _Use, lets: Lets) -> Iterator["_Use | FieldRead"]:
    expression, level = use.expression, use.level
    if path := field_path(expression):
        outward, offset, path = _placed(path)
        let = None if path[0].stored else lets.get(key_of(path[0]))
        if let:
            yield _Use(let.expression, level - outward, *(() if path[1:] else use[2:]))
        else:
            yield FieldRead(path, level - outward, offset, *use[2:])
        if let and path[1:] and not isinstance(let.expression, ex.Lookup):
            yield FieldRead(path[1:], level + 1, 0, *use[2:])
        if path[1:] and not path[-1].stored and (inner := lets.get(key_of(path[-1]))):
            yield _Use(inner.expression, level - outward + 1)
        return
    match expression:
        case ex.Member(of, name):
            yield _Use(of, level)
            if not isinstance(of, ex.Lookup):
                yield use._replace(expression=name, level=level + 1)
        case ex.Index(of, at):
            yield from (
                _Use(of, level, "any" if isinstance(of, ex.Lookup) else "list"),
                _Use(at, level),
            )
        case ex.Lookup(table, key):
            yield _Use(key, level, table=table)
        case ex.FunctionCall(parts, name):
            for position, part in enumerate(parts):
                parameter = FUNCTIONS[name].parameter(position)
                yield _Use(part, level, parameter.kind, items=parameter.items)
        case ex.Arithmetic(parts) | ex.Negative(parts):
            yield from (_Use(part, level, "number") for part in parts)
        case ex.Logic(parts) | ex.Not(parts):
            yield from (_Use(part, level, "truth") for part in parts)
        case ex.Bracketed(parts):
            yield use._replace(expression=parts[0])
        case ex.Relating((first, second), (operator,)):
            yield _compared(first, second, level)
            in_list = operator.endswith("in")
            yield (
                _Use(second, level, "list", items="text")
                if in_list
                else _compared(second, first, level)
            )
        case ex.ListClause((source, *parts), keyword):
            yield _Use(source, level, "list")
            yield from (_Use(part, level + (keyword != "first")) for part in parts)
        case _:
            yield from (_Use(part, level) for part in expression.operands)


def _compared(one: Expression, other: Expression, level: int) -> _Use:
    options = other.parts if isinstance(other, ex.ListOf) else (other,)
    values = (each.value for each in options if isinstance(each, ex.Constant))
    constants = tuple(value for value in values if isinstance(value, Value))
    numeric = bool(constants) and not any(value.is_string for value in constants)
    return _Use(one, level, "number" if numeric else "any", constants)


def _placed(path: tuple[ex.FieldName, ...]) -> tuple[int, int, tuple[ex.FieldName, ...]]:
    """How far out a path goes, to which neighbour, and its other names."""
    outward = offset = 0
    while path[1:] and key_of(path[0]) == OUTER:
        outward, path = outward + 1, path[1:]
    if path[1:] and key_of(path[0]) in NEIGHBOURS:
        offset, path = NEIGHBOURS[key_of(path[0])], path[1:]
    return outward, offset, path


def subjects(expression: Expression, lets: Lets, *, as_list: bool = False) -> list[Said | str]:
    """The fields that printing an expression says or, by its name, the variable that it says.

    A value that is formatted, scaled or looked up is said. One that is counted, compared or
    combined with another is not.
    """
    found: list[Said | str] = []
    outward = 0
    part: Expression | None = expression
    while part is not None:
        if isinstance(part, ex.VariableName):
            return [*found, part.name]
        if path := field_path(part):
            more, offset, path = _placed(path)
            outward += more
            names = [key_of(name) for name in path]
            found.append(
                Said(
                    "_".join(["previous" if offset < 0 else "next"] * abs(offset) + names), outward
                )
            )
            let = None if path[0].stored else lets.get(names[0])
            part = let.expression if let else None
            if offset or (path[1:] and not as_list and not isinstance(part, ex.Lookup)):
                break
            found += [Said(names[0], outward)] if path[1:] else []
        else:
            as_list |= isinstance(part, ex.FunctionCall) and part.function in ("list", "join")
            part = _said_part(part, lets, as_list)
    return list(dict.fromkeys(found))


def _said_part(expression: Expression, lets: Lets, as_list: bool) -> Expression | None:
    match expression:
        case ex.FunctionCall(parts, name) if FUNCTIONS[name].says:
            return parts[0]
        case ex.Member(of) | ex.Index(of) if isinstance(of, ex.Lookup):
            return of.key
        case ex.Lookup(_, key):
            return key
        case ex.Index(ex.FieldName() as of) if isinstance(
            lets.get(key_of(of), _NO_LET).expression, ex.Lookup
        ):
            return of
        case ex.Member(of) if as_list:
            return of
        case ex.Bracketed(parts) | ex.Negative(parts) | ex.ListClause(parts):
            return parts[0]
        case ex.Arithmetic(parts):
            varying = [part for part in parts if not isinstance(part, ex.Constant)]
            return varying[0] if len(varying) == 1 else None
    return None
