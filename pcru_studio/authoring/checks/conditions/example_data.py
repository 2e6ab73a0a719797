"""A made-up record: its cells, the values that expressions have in it, and its text as an input."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from pcru_studio.authoring.checks.field_uses import FieldPath, FieldUses
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.argument_reader import as_cell
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.comparing import are_equal, order
from pcru_studio.engine.expressions.data import Datum, as_truth, is_present
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import Nonterminal, Variable
from pcru_studio.engine.grammar.values import MISSING, Value, number
from pcru_studio.engine.records import json_reader, slots_reader
from pcru_studio.engine.records.fields import field_key
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS, numbered
from .tested import Argument, PassedValue, TestedValue

DAY = "2026-01-15"


class ListCell(NamedTuple):
    """A list. One item has the cells that were chosen for it, and the others have usual ones."""

    size: int = 1
    chosen: int = 0
    item: str = ""  # the chosen one, where items have no fields
    is_alike: bool = False  # every item is as the chosen one


Cells = Mapping[FieldPath, str | ListCell | None]
"""None keeps a field out."""


class UsualCells:
    """A value for each field that suits all that the grammar does with it."""

    def __init__(self, use: DataUse, uses: FieldUses) -> None:
        self.use, self.uses = use, uses
        self._spellings: dict[str, FieldPath] = {}
        self.inner: dict[FieldPath, FieldPath] = {}  # a field of each object or list of objects
        for path, own in uses.by_path.items():
            self._spellings.setdefault("_".join(path), path)
            if path[1:] and not is_built_in(path) and not all(use.may_inherit for use in own):
                self.inner.setdefault(path[:-1], path)

    def spelling(self, path: FieldPath) -> FieldPath:
        """`home.goals` and `home_goals` are one field."""
        return self._spellings.get("_".join(path), path)

    def text(self, path: FieldPath, turn: int = 0) -> str:
        """Numbers differ by their `turn`, so that a difference is not 0 by chance."""
        uses = self.uses.by_path.get(path, ())
        for use in uses:
            if use.need.table:
                rows = self.use.grammar.tables[use.need.table].rows
                return next(iter(rows.values()), ("abc",))[0]
            if use.need.kind == "date" or use.function in ("days", "day_first", "month_first"):
                return f"{DAY} 14:30" if any(each.function == "time" for each in uses) else DAY
            if use.need.kind == "number" or use.function in ("sum", "mean", "min", "max"):
                return str(10 * (turn + 1))
            if use.need.kind == "truth":
                return "true"
        if any(use.need.is_ordered for use in uses):
            return str(10 * (turn + 1))
        return next((use.need.compared[0].text for use in uses if use.need.compared), "abc")


class ExampleData:
    def __init__(self, usual: UsualCells, cells: Cells) -> None:
        self.usual, self.cells, self._use = usual, cells, usual.use

    def changed(self, cells: Cells) -> "ExampleData":
        return ExampleData(self.usual, {**self.cells, **cells})

    def filled(self, value: TestedValue) -> "ExampleData":
        """With the usual cell for each field that a value needs and that has none yet."""
        cells, usual = dict(self.cells), self.usual
        paths = list(self.paths_of(value))
        for path in paths:
            if path[:-1] and path[:-1] not in paths:
                paths.append(path[:-1])
        for path in paths:
            if path in usual.uses.lists:
                cells.setdefault(path, ListCell())
            elif path not in cells and path not in usual.inner:
                turn = sum(isinstance(cell, str) and cell.isdigit() for cell in cells.values())
                cells[path] = usual.text(path, turn)
            elif not any(other[: len(path)] == path for other in (*cells, *paths) if other != path):
                paths += [usual.inner[path]] if path in usual.inner else []
        return self if len(cells) == len(self.cells) else ExampleData(usual, cells)

    def paths_of(self, value: TestedValue) -> Iterator[FieldPath]:
        """The fields behind a value, and then those behind the lists around it."""
        around: TestedValue | None = value
        while around:
            yield from (self.usual.spelling(p) for p in around.paths[1] if not is_built_in(p))
            around = around.within

    def bit(self, value: TestedValue) -> int:
        """The sample that a value is here, or 0 if it cannot be worked out."""
        try:
            return value.samples.bit(self.datum(value))
        except PcruError:
            return 0

    def datum(self, value: TestedValue) -> Datum:
        if value.aspect != "order":
            found = self.evaluate(value.expression, value)
            return as_truth(found) if value.aspect == "truth" else found
        first, second = (self.evaluate(part, value) for part in value.expression.operands)
        if first is None or second is None:
            return None
        language = self._use.grammar.language
        if are_equal(first, second, language):
            return Decimal(0)
        try:
            return Decimal(order(first, second, language))
        except PcruError:  # strings, which only differ
            return Decimal(1)

    def evaluate(self, expression: Expression, value: TestedValue) -> Datum:
        """An expression where a tested value stands."""
        if (scope := self.scope(value.within)) is None:
            return None
        return self._use.evaluator.value(expression, scope, self._variables(value))

    def scope(self, source: TestedValue | None) -> RecordScope | None:
        """The record itself, or the chosen item of a list."""
        if source is None:
            return self._top
        if (outer := self.scope(source.within)) is None:
            return None
        items = self._use.evaluator.item_scopes(source.expression, outer, self._variables(source))
        cell = next((self.cells.get(path) for path in source.paths[0]), None)
        at = cell.chosen if isinstance(cell, ListCell) else 0
        return items[min(at, len(items) - 1)] if items else None

    def argument(self, given: Argument) -> Value:
        if not isinstance(given, PassedValue):
            return given or MISSING
        datum = self.datum(given.value)
        language = self._use.grammar.language
        return given.reader.read(as_cell(datum, language)) if is_present(datum) else MISSING

    @cached_property
    def text(self) -> str:
        """As the grammar's reader takes it, or in rule syntax if it has none."""
        grammar = self._use.grammar
        if grammar.input is None:
            return " ".join(str(self._bound(item)) for item in grammar.start)
        reader, records = READERS[grammar.input.reader], json_reader.read(self._json, {})
        is_flat = not any(isinstance(each, dict | list) for each in self._object.values())
        if reader.reads_cells and is_flat:
            return slots_reader.write_cells(records[0]) or self._json
        return reader.write(records) if reader.write and not reader.nests_fields else self._json

    def _bound(self, item: object) -> object:
        if not isinstance(item, Nonterminal):
            return item
        arguments = (
            self._use.argument(item.relation, at).read(
                str(self.cells.get((field_key(a.name),)) or "")
            )
            if isinstance(a, Variable)
            else a
            for at, a in enumerate(item.arguments)
        )
        return Nonterminal(item.relation, tuple(arguments))

    def _variables(self, value: TestedValue) -> dict[str, Value]:
        return {name: self.argument(given) for name, given in value.bindings.items()}

    @cached_property
    def _top(self) -> RecordScope:
        return scopes_of(numbered(json_reader.read(self._json, {})))[0]

    @cached_property
    def _json(self) -> str:
        return json.dumps(self._object, ensure_ascii=False)

    @cached_property
    def _object(self) -> dict[str, object]:
        return self._fields((), is_chosen=True)

    def _fields(self, holder: FieldPath, *, is_chosen: bool) -> dict[str, object]:
        size = len(holder)
        keys = dict.fromkeys(p[size] for p in self.cells if p[:size] == holder and p[size:])
        values = ((key, self._cell((*holder, key), is_chosen=is_chosen)) for key in keys)
        return {key: value for key, value in values if value not in (None, {})}

    def _cell(self, path: FieldPath, *, is_chosen: bool) -> object:
        cell = self.cells.get(path, "")
        if isinstance(cell, ListCell):
            return [
                self._item(path, cell, is_chosen and (cell.is_alike or at == cell.chosen))
                for at in range(cell.size)
            ]
        if cell == "":
            return self._fields(path, is_chosen=is_chosen)
        return cell and _typed(cell if is_chosen else self.usual.text(path))

    def _item(self, path: FieldPath, cell: ListCell, is_chosen: bool) -> object:
        if fields := self._fields(path, is_chosen=is_chosen):
            return fields
        if inner := self.usual.inner.get(path):
            is_kept_out = self.cells.get(inner, "") is None
            return {"id": 1} if is_kept_out else {inner[-1]: _typed(self.usual.text(inner))}
        return _typed(cell.item if is_chosen and cell.item else self.usual.text(path))


def is_built_in(path: FieldPath) -> bool:
    return path[-1] in SEQUENCE_FIELDS


def _typed(text: str) -> object:
    """A cell as JSON has it: a number or a truth value stands without quotation marks."""
    if text in ("true", "false"):
        return text == "true"
    if (value := number(text)) is None:
        return text
    amount = value.key if isinstance(value.key, int) else float(value.key)
    return amount if str(amount) == text else text
