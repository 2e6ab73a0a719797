"""The current record of a rule: a record of the input, or an item of a list."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Any

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.grammar.expression import Let
from pcru_studio.engine.records.cells import Cell
from pcru_studio.engine.records.readers import Record, numbered
from .data import DataRecord, Datum, record_of

MAX_ITEMS = 2_000_000  # that the expressions of one record may go through


class RecordScope(DataRecord):
    """A record with its place among others. Scopes of the same data are equal."""

    def __init__(
        self,
        cells: Record,
        key: bytes,
        siblings: Sequence["RecordScope"] = (),
        index: int = 0,
        outer: "RecordScope | None" = None,
        column: str = "",
    ) -> None:
        super().__init__(cells, column)
        self.key, self.siblings, self.index, self.outer = key, siblings, index, outer
        self.top: RecordScope = outer.top if outer else self
        self.depth: int = outer.depth + 1 if outer else 0
        self.item: Datum = None
        self.inherited: frozenset[str] = (
            frozenset()
        )  # keys of the cells that are the outer record's
        self.memos: dict[str, dict[Any, Any]] = defaultdict(dict)  # by the grammar's digest
        self._spent = 0

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordScope) and self.key == other.key

    def neighbour(self, offset: int) -> "RecordScope | None":
        at = self.index + offset
        return self.siblings[at] if 0 <= at < len(self.siblings) else None

    def record_for(self, let: Let) -> "RecordScope":
        """The record for which a `let` is computed, when it is named here."""
        scope, fields = self, let.outer_fields
        while scope.outer and fields and fields.isdisjoint(scope.keys_in_list):
            scope = scope.outer
        return scope

    @cached_property
    def keys_in_list(self) -> set[str]:
        """The fields that any of this item's list has."""
        if self.index:
            return self.siblings[0].keys_in_list
        return {key for each in self.siblings for key in (*each.names, *each.objects)}

    def spend(self, items: int) -> None:
        self.top._spent += items
        if self.top._spent > MAX_ITEMS:
            raise LimitError(f"The expressions go through over the limit of {MAX_ITEMS:,} items.")

    def of_items(self, items: Sequence[Datum], name: str = "") -> list["RecordScope"]:
        """A scope for each item of a list. `name` tells it from this record's other lists."""
        self.spend(len(items))
        records = [record_of(item) for item in items]
        cells = numbered([record.cells if record else {} for record in records])
        scopes = _scopes(cells, _digest(self.key + name.encode()), self)
        for scope, item, record in zip(scopes, items, records, strict=True):
            scope.item, scope.column = item, record.column if record else ""
        return scopes


def scopes_of(records: Sequence[Record], outer: RecordScope | None = None) -> list[RecordScope]:
    """A scope for each of an input's records, or of the items of the input line's `each`."""
    known = [vars(c) for record in records for c in record.values() if isinstance(c, Cell)]
    content = repr((records, known, outer and outer.key)).encode(errors="replace")
    return _scopes(records, _digest(content), outer)


def blank_scope() -> RecordScope:
    """The record of an input in rule syntax, which has no fields."""
    return RecordScope({}, b"")


def _scopes(records: Sequence[Record], key: bytes, outer: RecordScope | None) -> list[RecordScope]:
    scopes: list[RecordScope] = []
    scopes += (
        RecordScope(record, key + b"%d" % at, scopes, at, outer)
        for at, record in enumerate(records)
    )
    return scopes


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()
