"""Where in the data each field that a grammar names is looked for, and what it must be there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.expressions.registry import FUNCTIONS, ValueKind
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM, NEIGHBOURS, OUTER, Expression, FieldName
from pcru_studio.engine.grammar.input_line import Each, Field, InputPart, Template, fields_in
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import Computed, Item, Nonterminal, Repeat
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS

FieldPath = tuple[str, ...]
"""The keys that lead from a record to a field, through objects and lists alike."""

_MOST_PLACES = 12  # in which one relation is followed
_DEEPEST = 6  # lists within lists
_TOTALS = ("sum", "mean")
_UNCHANGED = ("either", "distinct", "only")  # these give what they are given


class Holder(NamedTuple):
    """A current record. It has no path if it is no part of the data, as a table's row is."""

    path: FieldPath | None
    inherits: bool = False  # the fields around it, as an item of the input line's `each` does


Holders = tuple[Holder, ...]
"""The current record last, after those around it."""

TOP: Holders = (Holder(()),)


class Need(NamedTuple):
    """What is done with a value."""

    kind: ValueKind = "any"
    function: ex.FunctionCall | None = None  # the one that it is given to
    compared: tuple[Value, ...] = ()  # the constants that it may equal
    table: str = ""  # whose key it is
    is_negated: bool = False
    is_ordered: bool = False  # by `<` or `>`, so it is a number or a date


class FieldUse(NamedTuple):
    path: FieldPath
    name: FieldName | Field  # as written, once for each place in the text
    need: Need
    rule: int | None  # that needs it, maybe through a `let`; None for a directive
    around: Holders  # for a bare name, the records that `outer` would reach
    unless: FieldPath | None  # a field that is read in its place, if the data has one
    may_inherit: bool  # so the name has another use, in the record around this one

    @property
    def function(self) -> str:
        return self.need.function.function if self.need.function else ""


_ANY = Need()


class FieldUses:
    """Follows the rules from the input down. `all` has the uses in that order."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.all: list[FieldUse] = []
        self.lists: set[FieldPath] = set()
        self._rule: int | None = None
        self._unless: FieldPath | None = None
        self._lets: dict[object, list[FieldPath]] = {}
        self._places: dict[tuple[str, Holders], None] = {}
        self._pending: list[tuple[str, Holders]] = []
        self._times = Counter[str]()
        if grammar.input is None:
            return
        self._input(grammar.input.items, TOP)
        for field in grammar.say.values():
            self._visit(field, TOP, _ANY)
        for relation, holders in self._pending if grammar.has_expressions else ():
            for self._rule in grammar.relations.get(relation, ()):
                rule = grammar.rules[self._rule]
                for each in rule.guard.conditions if rule.guard else ():
                    is_when = rule.guard and each is rule.guard.when
                    self._visit(each.expression, holders, Need("truth") if is_when else _ANY)
                self._items(rule.right, holders)

    @cached_property
    def by_path(self) -> dict[FieldPath, list[FieldUse]]:
        found = defaultdict(list)
        for use in self.all:
            found[use.path].append(use)
        return dict(found)

    def read_by(
        self, expression: Expression, holders: Holders
    ) -> tuple[list[FieldPath], list[FieldPath]]:
        """The fields that an expression's value is, and all that it is computed from."""
        before, self.all, self._lets = self.all, [], {}
        own = self._visit(expression, holders, _ANY)
        uses, self.all = self.all, before
        kept = (use.path for use in uses if not use.may_inherit or use.path in self.lists)
        return own, list(dict.fromkeys(kept))

    def _input(self, parts: Iterable[InputPart], holders: Holders) -> None:
        for part in parts:
            if isinstance(part, Each):
                paths = self._name(part.field, holders, _ANY if part.separator else Need("list"))
                inner = Holder(None if part.separator else holder_of(paths).path, inherits=True)
                self._input(part.items, (*holders, inner))
                continue
            sources = part.arguments if isinstance(part, Template) else part.parts
            for source in (s.content if isinstance(s, Placeholder) else s for s in sources):
                if isinstance(source, Computed):
                    self._visit(source.expression, holders, _ANY)
                for field in fields_in([source]):
                    self._name(field, holders, _ANY if field is source else Need("number"))
            if isinstance(part, Template):
                self._reach(part.relation, holders)

    def _reach(self, relation: str, holders: Holders) -> None:
        is_new = (relation, holders) not in self._places
        if is_new and self._times[relation] < _MOST_PLACES and len(holders) <= _DEEPEST:
            self._times[relation] += 1
            self._places[relation, holders] = None
            self._pending.append((relation, holders))

    def _items(self, items: Iterable[Item], holders: Holders) -> None:
        for item in items:
            if isinstance(item, Repeat):
                inner = holders
                if item.source:
                    paths = self._visit(item.source.expression, holders, Need("list"))
                    inner = (*holders, holder_of(paths))
                self._items(item.right, inner)
                continue
            for each in item.variables():
                if isinstance(each, Computed):
                    self._visit(each.expression, holders, _ANY)
            if isinstance(item, Nonterminal):
                self._reach(item.relation, holders)

    def _visit(self, expression: Expression, holders: Holders, need: Need) -> list[FieldPath]:
        """Note the uses in an expression, and give the fields that its value, or its items, are."""
        match expression:
            case FieldName():
                return self._name(expression, holders, need)
            case ex.Member():
                return self._member(expression, holders, need)
            case ex.Bracketed((inner,)):
                return self._visit(inner, holders, need)
            case ex.Lookup(table, key):
                self._visit(key, holders, Need(function=need.function, table=table))
            case ex.Index(of, at):
                self._visit(at, holders, _ANY)
                is_item = isinstance(at, ex.Negative) or _is_number(at)
                paths = self._visit(of, holders, Need("list") if is_item else _ANY)
                return paths if is_item else []
            case ex.FunctionCall():
                return self._call(expression, holders, need)
            case ex.ListClause((source, *parts), keyword):
                paths = self._visit(source, holders, Need("list"))
                inner_holders = holders if keyword == "first" else (*holders, holder_of(paths))
                for part in parts:
                    key = part.parts[0] if isinstance(part, ex.Negative) else part
                    self._visit(key, inner_holders, Need("truth") if keyword == "where" else _ANY)
                return paths
            case _:
                for part, own in _needs(expression):
                    self._visit(part, holders, own)
        return []

    def _call(self, call: ex.FunctionCall, holders: Holders, need: Need) -> list[FieldPath]:
        paths = []
        for at, part in enumerate(call.parts):
            kind = FUNCTIONS[call.function].parameter(at).kind
            if call.function == "either" or (call.function == "only" and not at):
                own = need._replace(function=call)
            elif kind == "list" and call.parts[1:] and call.function not in ("list", "join"):
                own = Need("number" if call.function in _TOTALS else "any", call)
            else:
                own = Need("number" if kind == "places" else kind, call)
            found = self._visit(part, holders, own)
            paths += [] if call.function == "only" and at else found
        return paths if call.function in _UNCHANGED else []

    def _member(self, member: ex.Member, holders: Holders, need: Need) -> list[FieldPath]:
        names = [key_of(name) for name in ex.field_path(member.of)]
        if names and len(names) < len(holders) and set(names) == {OUTER}:
            return self._name(member.field, holders[: -len(names)], need)
        if len(names) == 1 and names[0] in NEIGHBOURS and holders[-1].path is not None:
            before, self._unless = self._unless, (*holders[-1].path, names[0])
            paths = self._name(member.field, holders, need)
            self._unless = before
            return paths
        above = self._visit(member.of, holders, Need("record", need.function))
        if need.kind == "list" and need.function and need.function.function != "count":
            self.lists.update(above)  # as in sum(cands.votes)
            need = need._replace(kind="number" if need.function.function in _TOTALS else "any")
        inner = ((*holders, Holder(path)) for path in above)
        return [p for each in inner for p in self._name(member.field, each, need, is_bare=False)]

    def _name(
        self, name: FieldName | Field, holders: Holders, need: Need, *, is_bare: bool = True
    ) -> list[FieldPath]:
        key, (path, inherits) = key_of(name), holders[-1]
        let = None if isinstance(name, FieldName) and name.stored else self._grammar.lets.get(key)
        if let:
            before = self._unless
            if holders[1:] and path is not None and not let.replaces_field:
                self._unless = before or (*path, key)
            if let.outer_fields and is_bare:  # it is the outer record's, if no item has its fields
                holders = (holders[0], *(each._replace(inherits=True) for each in holders[1:]))
            if (known := (key, holders, need, self._rule, self._unless)) not in self._lets:
                self._lets[known] = []  # for a let that reads itself in another record
                is_deep = len(holders) > _DEEPEST
                self._lets[known] = [] if is_deep else self._visit(let.expression, holders, need)
            self._unless = before
            return self._lets[known]
        is_item = key == ITEM and len(holders) > 1 and is_bare
        inherits &= not is_item and key not in SEQUENCE_FIELDS
        found = [] if path is None else [path if is_item else (*path, key)]
        for own in found:
            around = holders[:-1] if is_bare else ()
            self.all.append(FieldUse(own, name, need, self._rule, around, self._unless, inherits))
            if need.kind == "list":
                self.lists.add(own)
        if inherits:
            outer = self._name(name, holders[:-1], need)
            return found or outer
        return found


def holder_of(paths: Sequence[FieldPath]) -> Holder:
    """The record that each item of a list is."""
    return Holder(paths[0] if len(paths) == 1 else None)


def _needs(expression: Expression) -> Iterator[tuple[Expression, Need]]:
    match expression:
        case ex.Arithmetic(parts):
            yield from ((part, Need("number")) for part in parts)
        case ex.Negative(parts):
            yield parts[0], Need("number", is_negated=True)
        case ex.Logic(parts) | ex.Not(parts):
            yield from ((part, Need("truth")) for part in parts)
        case ex.Relating((first, second), (operator,)):
            for one, other in (first, second), (second, first):
                if operator[0] in "<>":
                    yield (
                        one,
                        Need("number")
                        if _is_number(other)
                        else Need(is_ordered=not _constants(other)),
                    )
                elif operator.endswith("in") and one is second:
                    yield one, Need("list", compared=_constants(other))
                else:
                    yield one, Need(compared=_constants(other))
        case _:
            yield from ((part, _ANY) for part in expression.operands)


def _constants(expression: Expression) -> tuple[Value, ...]:
    options = expression.parts if isinstance(expression, ex.ListOf) else (expression,)
    values = (each.value for each in options if isinstance(each, ex.Constant))
    return tuple(value for value in values if isinstance(value, Value))


def _is_number(expression: Expression) -> bool:
    if isinstance(expression, ex.Constant):
        return isinstance(expression.value, Value) and not expression.value.is_string
    return isinstance(expression, ex.Arithmetic | ex.Negative)
