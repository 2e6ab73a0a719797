"""The value of an expression. Nothing in a grammar is ever run as code."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property, partial
from typing import Any, cast

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM, NEIGHBOURS, OUTER, Expression, FieldName
from pcru_studio.engine.grammar.lexicon import text_key
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from . import data
from .comparing import are_equal, order, sort_keys
from .data import ARITHMETIC, DataRecord, DataString, Datum, as_list, as_number, as_truth
from .registry import FUNCTIONS
from .scope import RecordScope

Variables = Mapping[str, Value]

NO_VARIABLES: Variables = {}

_OPERATIONS = {
    "+": ARITHMETIC.add,
    "-": ARITHMETIC.subtract,
    "*": ARITHMETIC.multiply,
    "/": ARITHMETIC.divide,
}
_POSITIONS = ("only", "first", "middle", "last")
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class Evaluator:
    """Evaluates with one grammar's `let` lines, tables and language.

    A cell that is not the number or the date that it must be raises `InputError`.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._lets, self._tables, self.language = grammar.lets, grammar.tables, grammar.language
        self._grammar = grammar
        self._constants: dict[str, Datum] = {}
        self._ways: dict[type, Callable[[Any, RecordScope, Variables], Datum]] = {
            ex.Constant: self._constant,
            ex.FieldName: lambda name, scope, _: self._name(name, scope),
            ex.VariableName: lambda each, _, given: data.of_value(given[each.name], each.name),
            ex.Member: self._member,
            ex.Index: self._index,
            ex.Lookup: self._lookup,
            ex.Bracketed: lambda each, *rest: self._value(each.parts[0], *rest),
            ex.ListOf: self._list,
            ex.FunctionCall: self._call,
            ex.Negative: self._negative,
            ex.Not: lambda each, *rest: not as_truth(self._value(each.parts[0], *rest)),
            ex.Arithmetic: self._arithmetic,
            ex.Relating: self._relating,
            ex.Logic: self._logic,
            ex.ListClause: self._clause,
        }

    def value(
        self, expression: Expression, scope: RecordScope, variables: Variables = NO_VARIABLES
    ) -> Datum:
        try:
            if variables:
                return self._value(expression, scope, variables)
            return self._remembered(expression, scope)
        except RecursionError:
            raise LimitError("The expression or its data is nested too deeply.") from None

    def holds(
        self, condition: Expression, scope: RecordScope, variables: Variables = NO_VARIABLES
    ) -> bool:
        return as_truth(self.value(condition, scope, variables))

    def item_scopes(
        self, expression: Expression, scope: RecordScope, variables: Variables = NO_VARIABLES
    ) -> list[RecordScope]:
        """The items of a list, each as the current record."""
        name = f"{expression} {sorted(variables.items())}"
        memo = self.memo(scope)
        if (ITEM, name) not in memo:
            items = as_list(self.value(expression, scope, variables))
            memo[ITEM, name] = scope.of_items(items, name)
        scopes: list[RecordScope] = memo[ITEM, name]
        return scopes

    def row(self, name: str, key: Datum) -> DataRecord | None:
        """A table's row. The key 2.0 finds the row 2."""
        table = self._tables[name]
        cells = table.rows.get(text_key(data.as_text(key, "en")))
        if cells is None and isinstance(key, DataString) and key.amount is not None:
            cells = table.rows.get(data.plain_digits(key.amount))
        if cells is None:
            return None
        named = dict(zip(table.columns, cells, strict=True))
        return DataRecord(named, f"{name}[{cells[0]}]", is_row=True)

    def memo(self, scope: RecordScope) -> dict[Any, Any]:
        """What has been worked out for a record under this grammar."""
        return scope.memos[self._grammar.digest]

    def _value(self, expression: Expression, scope: RecordScope, variables: Variables) -> Datum:
        return self._ways[type(expression)](expression, scope, variables)

    def _remembered(self, expression: Expression, scope: RecordScope, key: object = None) -> Datum:
        memo, key = self.memo(scope), key or expression.text
        if key not in memo:
            memo[key] = self._value(expression, scope, NO_VARIABLES)
        found: Datum = memo[key]
        return found

    def _constant(self, constant: ex.Constant, *_: object) -> Datum:
        # Its text is its key, since 1 and true are equal.
        if (text := constant.text) not in self._constants:
            self._constants[text] = _constant(constant.value)
        return self._constants[text]

    def _name(self, name: FieldName, scope: RecordScope, *, inherits: bool = True) -> Datum:
        key = key_of(name)
        let = None if name.stored else self._lets.get(key)
        # An item's own field hides a let that was meant for the record around it.
        if let and (let.replaces_field or not scope.outer or key not in scope.names):
            scope = scope.record_for(let) if inherits else scope
            return self._remembered(let.expression, scope, ("let", key))
        if key == ITEM and key not in scope.names:
            return scope.item
        if key in SEQUENCE_FIELDS and self._is_left_out(key, scope):
            return None
        return scope.field(key)

    def _is_left_out(self, key: str, scope: RecordScope) -> bool:
        """Whether `count` or the like is the data's field, which this record lacks.

        To print the record's place for a player's position would be false.
        """
        if (own := f"own_{key}") in scope.names:
            return False
        if own in scope.keys_in_list:
            return True
        is_alone = not scope.outer and len(scope.siblings) == 1
        return is_alone and key != "index" and not self._tests_positions

    @cached_property
    def _tests_positions(self) -> bool:
        """Whether the grammar is about a sequence of records, as its constants show."""
        grammar = self._grammar
        whole = [c.expression for rule in grammar.rules for c in rule.computed]
        whole += (let.expression for let in self._lets.values())
        parts = (part for each in whole for part in each.walk() if isinstance(part, ex.Constant))
        values = [*grammar.named_values, *(part.value for part in parts)]
        return any(isinstance(value, Value) and value.text in _POSITIONS for value in values)

    def _member(self, member: ex.Member, scope: RecordScope, variables: Variables) -> Datum:
        owner = scope  # of the list, for a let that is computed for each of its items
        for name in ex.field_path(member.of):
            if name.name != OUTER or not owner.outer:
                break
            owner = owner.outer
        return self._field_of(self._holder(member.of, scope, variables), member.field, owner)

    def _holder(self, expression: Expression, scope: RecordScope, variables: Variables) -> Datum:
        """What stands before a dot: also an object that the reader flattened, or another record."""
        above: Datum = scope
        if isinstance(expression, ex.Member):
            above, name = self._holder(expression.of, scope, variables), expression.field
        elif isinstance(expression, FieldName):
            name = expression
        else:
            return self._value(expression, scope, variables)
        key, record = key_of(name), data.record_of(above)
        if key == OUTER and isinstance(record, RecordScope) and record.outer:
            return record.outer
        found = self._field_of(above, name, scope)
        if not record or data.record_of(found) or data.items_of(found) is not None:
            return found
        if part := record.part(key):
            return part
        if key in NEIGHBOURS and isinstance(record, RecordScope):
            return record.neighbour(NEIGHBOURS[key])
        return found

    def _field_of(self, holder: Datum, name: FieldName, scope: RecordScope) -> Datum:
        if isinstance(holder, RecordScope):
            return self._name(name, holder)
        key, items, record = key_of(name), data.items_of(holder), data.record_of(holder)
        is_let = key in self._lets and not name.stored
        if record:
            if is_let and not record.is_row:
                return self._name(name, scope.of_items([record])[0], inherits=False)
            return record.field(key)
        if not items:
            return items
        scope.spend(len(items))
        if is_let:
            found = [self._name(name, each, inherits=False) for each in scope.of_items(items)]
        else:
            found = [self._field_of(item, name, scope) for item in items]
        return [item for each in found for item in as_list(each)] or None

    def _index(self, index: ex.Index, scope: RecordScope, variables: Variables) -> Datum:
        holder = self._value(index.of, scope, variables)
        if (at := self._value(index.at, scope, variables)) is None or holder is None:
            return None
        if (record := data.record_of(holder)) and (record.is_row or data.amount_of(at) is None):
            return self._field_of(holder, FieldName(data.as_text(at, "en"), quoted=True), scope)
        items, number = as_list(holder), as_number(at)
        if number != int(number):
            raise data.misfit(at, "a whole number to pick an item")
        return items[int(number) - (number > 0)] if 0 < abs(number) <= len(items) else None

    def _lookup(self, lookup: ex.Lookup, scope: RecordScope, variables: Variables) -> Datum:
        key = self._value(lookup.key, scope, variables)
        if (keys := data.items_of(key)) is None:
            return self.row(lookup.table, key)
        # To leave out an item that the table lacks would make the text say less than the data.
        rows: list[Datum] = [self.row(lookup.table, each) for each in keys]
        return rows if all(rows) else None

    def _list(self, written: ex.ListOf, scope: RecordScope, variables: Variables) -> Datum:
        items = [i for part in written.parts for i in as_list(self._value(part, scope, variables))]
        scope.spend(len(items))
        return items

    def _call(self, call: ex.FunctionCall, scope: RecordScope, variables: Variables) -> Datum:
        # Each of a list's items may ask for the same total of the record around it.
        if not (scope.outer and call.is_about_outer):
            return self._result(call, scope, variables)
        if (OUTER, call.text) not in (memo := self.memo(scope.outer)):
            memo[OUTER, call.text] = self._result(call, scope, variables)
        found: Datum = memo[OUTER, call.text]
        return found

    def _result(self, call: ex.FunctionCall, scope: RecordScope, variables: Variables) -> Datum:
        function, language = FUNCTIONS[call.function], self.language
        if not function.is_lazy:
            return function.call([self._value(p, scope, variables) for p in call.parts], language)
        values = [partial(self._value, part, scope, variables) for part in call.parts]
        return cast(Datum, function.run(language, *values))

    def _negative(self, negative: ex.Negative, scope: RecordScope, variables: Variables) -> Datum:
        found = self._value(negative.parts[0], scope, variables)
        return None if found is None else ARITHMETIC.minus(as_number(found))

    def _arithmetic(self, chain: ex.Arithmetic, scope: RecordScope, variables: Variables) -> Datum:
        found = [self._value(part, scope, variables) for part in chain.parts]
        amounts = [as_number(each) for each in found if each is not None]
        if len(amounts) < len(found):
            return None
        total = amounts[0]
        for operator, amount in zip(chain.operators, amounts[1:], strict=True):
            if operator == "/" and not amount:
                return None
            total = data.checked(_OPERATIONS[operator](total, amount))
        # 2.5 * 2 prints as 5, so it must be 5 for the plural too, and not 5.0.
        return Decimal(int(total)) if total == int(total) else total

    def _relating(self, relating: ex.Relating, scope: RecordScope, variables: Variables) -> bool:
        first = self._value(relating.parts[0], scope, variables)
        second = self._value(relating.parts[1], scope, variables)
        if first is None or second is None:
            return False
        (operator,) = relating.operators
        if operator in _ORDERS:
            return order(first, second, self.language) in _ORDERS[operator]
        if operator in ("=", "!="):
            return are_equal(first, second, self.language) == (operator == "=")
        scope.spend(len(items := as_list(second)))
        return any(are_equal(first, item, self.language) for item in items) == (operator == "in")

    def _logic(self, logic: ex.Logic, scope: RecordScope, variables: Variables) -> bool:
        truths = (as_truth(self._value(part, scope, variables)) for part in logic.parts)
        return all(truths) if logic.operators[0] == "and" else any(truths)

    def _clause(self, clause: ex.ListClause, scope: RecordScope, variables: Variables) -> Datum:
        source, *parts = clause.parts
        if (found := self._value(source, scope, variables)) is None:
            return None
        items = as_list(found)
        if clause.keyword == "first":
            size = self._value(parts[0], scope, variables)
            return None if size is None else items[: max(int(as_number(size)), 0)]
        scopes = scope.of_items(items)
        if clause.keyword == "where":
            return [s.item for s in scopes if as_truth(self._value(parts[0], s, variables))]
        for part in reversed(parts):
            scopes = self._sorted(scopes, part, variables)
        return [each.item for each in scopes]

    def _sorted(
        self, scopes: list[RecordScope], by: Expression, variables: Variables
    ) -> list[RecordScope]:
        """In order of one key, with ties as they were. Items that lack it come last."""
        descending = isinstance(by, ex.Negative)
        pairs = [
            (self._value(by.operands[0] if descending else by, s, variables), s) for s in scopes
        ]
        having = [pair for pair in pairs if pair[0] is not None]
        values = [value for value, _ in having]
        is_ranking = descending and any(data.amount_of(value) is not None for value in values)
        keys = sort_keys(values, self.language, may_be_text=not is_ranking)
        places = sorted(range(len(having)), key=keys.__getitem__, reverse=descending)
        return [having[at][1] for at in places] + [s for value, s in pairs if value is None]


def _constant(value: Value | bool) -> Datum:
    if isinstance(value, bool):
        return value
    if isinstance(value.key, str):
        return DataString(value.text) if value.text else None
    return Decimal(value.key)
