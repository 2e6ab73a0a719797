"""What a corpus has in the places where a grammar looks for its fields."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from pcru_studio.authoring.checks.field_uses import FieldPath, FieldUses
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.data import (
    DataRecord,
    DataString,
    Datum,
    as_list,
    items_of,
    record_of,
)
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS, Record

_MOST_TEXTS = 5_000  # different ones, for one field
_MOST_SHAPES = 200  # different sets of names, for one kind of record


@dataclass(slots=True)
class SeenCell:
    datum: DataString
    rows: list[int]  # their numbers, in the order of reading
    first: Row


class SeenCells:
    def __init__(self, uses: FieldUses) -> None:
        self.names: defaultdict[FieldPath, dict[tuple[str, ...], None]] = defaultdict(dict)
        self.found: set[FieldPath] = set()  # the fields that some row names, even if empty
        self.lists: set[FieldPath] = set()  # the fields that are a list in some row
        self.texts: dict[FieldPath, dict[str, SeenCell]] = {}
        self._inner: defaultdict[FieldPath, dict[str, None]] = defaultdict(dict)
        self._tested: set[FieldPath] = set()
        for use in uses.all:
            for path in filter(None, (use.path, use.unless)):
                for size in range(len(path)):
                    self._inner[path[:size]][path[size]] = None
            if use.need.compared or use.need.table or use.need.kind not in ("any", "record"):
                self.texts.setdefault(use.path, {})
            if use.need.compared or use.need.kind == "truth":
                self._tested.add(use.path)

    def see(self, records: list[Record], row: Row, number: int) -> bool:
        """Whether the row has a new string in a field that a condition tests."""
        return any([self._record(DataRecord(each), (), row, number) for each in records])  # noqa: C419

    def see_names(self, records: list[Record]) -> None:
        for record in map(DataRecord, records):
            self._record(record, (), None, 0)

    def _record(self, record: DataRecord, path: FieldPath, row: Row | None, number: int) -> bool:
        if len(self.names[path]) < _MOST_SHAPES:
            self.names[path][tuple(record.cells)] = None
        is_new = False
        for key in self._inner.get(path, ()):
            own = (*path, key)
            with suppress(InputError):  # a broken cell fails its row, which says why
                if key in record.names:
                    self.found.add(own)
                datum = record.field(key)
                if own in self._inner and not _has_records(datum):
                    datum = record.part(key) or datum
                if datum is not None or key in SEQUENCE_FIELDS:
                    self.found.add(own)
                if items_of(datum) is not None:
                    self.lists.add(own)
                for item in as_list(datum):
                    is_new |= self._item(item, own, row, number)
        return is_new

    def _item(self, item: Datum, path: FieldPath, row: Row | None, number: int) -> bool:
        if record := record_of(item):
            return self._record(record, path, row, number)
        if path in self._inner:
            self.names[path].setdefault(())
        if (
            row is None
            or not isinstance(item, DataString)
            or (texts := self.texts.get(path)) is None
        ):
            return False
        if seen := texts.get(item.text):
            if seen.rows[-1] != number:
                seen.rows.append(number)
        elif len(texts) < _MOST_TEXTS:
            texts[item.text] = SeenCell(item, [number], row)
        return not seen and path in self._tested and item.amount is None


def _has_records(datum: Datum) -> bool:
    return isinstance(datum, DataRecord) or (
        isinstance(datum, DataString) and datum.text[0] in "[{"
    )
