"""The cells of a record that an expression's value comes from, down to the items of lists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM, NEIGHBOURS, OUTER, Expression
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from .data import DataRecord, DataString, Datum, as_list, record_of
from .evaluator import Evaluator, Variables
from .scope import RecordScope


class DataOrigin(NamedTuple):
    record: int
    column: str  # as messages name it: `parties[2].votes`


Origins = frozenset[DataOrigin]
NO_ORIGINS: Origins = frozenset()


class TracedVariables(NamedTuple):
    """A rule's variables, by name."""

    values: Variables
    origins: Mapping[str, Origins]


_NO_VARIABLES = TracedVariables({}, {})


def joined(origins: Iterable[Origins]) -> Origins:
    return NO_ORIGINS.union(*origins)


def inside(origins: Origins, field: str) -> Origins:
    return frozenset(each._replace(column=f"{each.column}.{field}") for each in origins)


class OriginFinder:
    """Finds origins in the records of one input."""

    def __init__(self, grammar: Grammar) -> None:
        self.evaluator, self._lets = Evaluator(grammar), grammar.lets
        self.items: dict[RecordScope, Origins] = {}  # of the lists that have been entered
        self._known: dict[tuple[str, RecordScope], Origins] = {}

    def of(
        self, expression: Expression, scope: RecordScope, variables: TracedVariables = _NO_VARIABLES
    ) -> Origins:
        try:
            return self._of(expression, scope, variables)
        except PcruError:  # a bad cell, in a part of a condition that was never reached
            return NO_ORIGINS

    def enter(self, items: Sequence[RecordScope], whole: Origins) -> None:
        """Note where the items of a list come from, given where the list does."""
        self.items.update(zip(items, _picked(whole, [each.item for each in items]), strict=True))

    def _of(self, part: Expression, scope: RecordScope, variables: TracedVariables) -> Origins:
        def inner(expression: Expression, record: RecordScope = scope) -> Origins:
            return self._of(expression, record, variables)

        def items(expression: Expression) -> list[Datum]:
            return as_list(self.evaluator.value(expression, scope, variables.values))

        match part:
            case ex.VariableName(name):
                return variables.origins.get(name, NO_ORIGINS)
            case ex.FieldName():
                return self._of_name(part, scope)
            case ex.Member(of, name):
                if other := _other_record(of, scope):
                    return inner(name, other)
                holders = items(of)
                if any((record := record_of(each)) and not record.is_row for each in holders):
                    scopes = self.evaluator.item_scopes(of, scope, variables.values)
                    self.enter(scopes, inner(of))
                    return joined(inner(name, each) for each in scopes)
                is_flattened = not holders and ex.field_path(of)
                return inside(inner(of), name.name) if is_flattened else inner(of)
            case ex.Index(of) | ex.ListClause((of, *_)) if not isinstance(of, ex.Lookup):
                return joined(_picked(whole := inner(of), items(part))) or whole
            case ex.FunctionCall() if scope.outer and part.is_about_outer:
                # Each of a list's items may ask for the same total of the record around it.
                if (key := (part.text, scope.outer)) not in self._known:
                    self._known[key] = joined(map(inner, part.operands))
                return self._known[key]
        return joined(map(inner, part.operands))

    def _of_name(self, name: ex.FieldName, scope: RecordScope) -> Origins:
        key = key_of(name)
        let = None if name.stored else self._lets.get(key)
        if let and (let.replaces_field or not scope.outer or key not in scope.names):
            if (key, scope := scope.record_for(let)) not in self._known:
                self._known[key, scope] = self._of(let.expression, scope, _NO_VARIABLES)
            return self._known[key, scope]
        column = scope.names.get(key, name.name)
        if not scope.outer:
            return frozenset([DataOrigin(scope.index, column)])
        if key in scope.inherited:
            return self._of_name(name, scope.outer)
        item = self.items.get(scope, NO_ORIGINS)
        is_whole = key in (ITEM, *SEQUENCE_FIELDS) and f"own_{key}" not in scope.names
        return item if is_whole else inside(item, column)


def _other_record(expression: Expression, scope: RecordScope) -> RecordScope | None:
    """The record that `outer` or `outer.previous` stands for."""
    path = ex.field_path(expression)
    found = scope if path else None
    for key in map(key_of, path):
        if found and key == OUTER:
            found = found.outer
        elif found and key in NEIGHBOURS and key not in found.names:
            found = found.neighbour(NEIGHBOURS[key])
        else:
            return None
    return found


def _picked(whole: Origins, items: Iterable[Datum]) -> Iterator[Origins]:
    """For each item of a list, its place in the data or, if it was computed, the whole list's."""
    records = {origin.column: origin.record for origin in whole}
    for item in items:
        column = item.column if isinstance(item, DataString | DataRecord) else ""
        record = records.get(column, records.get(column.rpartition("[")[0]))
        yield whole if record is None else frozenset([DataOrigin(record, column)])
