"""Filling the `input` line once for each of an input's records."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.expressions.data import DataString, Datum, as_text, is_present, usable
from pcru_studio.engine.expressions.reading import Said
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.expression import ITEM, Expression, FieldName
from pcru_studio.engine.grammar.input_line import (
    Difference,
    Each,
    Field,
    InputPart,
    Template,
    Wording,
)
from pcru_studio.engine.grammar.terms import (
    Computed,
    DataText,
    Item,
    Nonterminal,
    Terminal,
    VerbatimText,
)
from pcru_studio.engine.grammar.values import Number, Value, spell
from pcru_studio.engine.records import json_reader, json_values
from pcru_studio.engine.records.cells import trimmed
from pcru_studio.engine.records.fields import key_of, keyed
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.engine.records.readers import Record, numbered, position
from .argument_reader import as_cell
from .data_use import DataUse

MAX_PARTS = 200_000


class _Argument(NamedTuple):
    source: Field | Difference | Computed | Value
    key: str  # if it is just a cell of the current record
    read: Callable[[str], Value]
    is_said: bool  # whether handing it on says its fields


class _Call(NamedTuple):
    relation: str
    arguments: Sequence[_Argument]


class _Loop(NamedTuple):
    each: Each
    parts: Sequence["_Call | Wording | _Loop"]


PreparedLine = Sequence[_Call | Wording | _Loop]


def prepared(use: DataUse, parts: Sequence[InputPart]) -> PreparedLine:
    """The parts of an `input` line, with all that is the same for every input worked out."""

    def argument(template: Template, at: int) -> _Argument:
        source, place = template.arguments[at], (template.relation, at)
        key = key_of(source) if isinstance(source, Field) and not source.offset else ""
        is_said = bool(use.bit) and isinstance(source, Field | Computed) and use.is_printed(*place)
        key = "" if key in use.grammar.lets else key
        return _Argument(source, key, use.argument(*place).read, is_said)

    def one(part: InputPart) -> _Call | Wording | _Loop:
        if isinstance(part, Template):
            return _Call(part.relation, [argument(part, at) for at in range(len(part.arguments))])
        return _Loop(part, prepared(use, part.items)) if isinstance(part, Each) else part

    return list(map(one, parts))


class _Place(NamedTuple):
    """The current record among its neighbours. A grammar with no expressions has no scopes."""

    records: Sequence[Record]  # by the fields' keys
    scopes: Sequence[RecordScope]
    at: int


class LineFiller:
    def __init__(self, use: DataUse, records: Sequence[Record]) -> None:
        self._use, self._grammar, self._records = use, use.grammar, records
        self._parts = 0
        self._said: int | None = 0
        self.items: list[Item] = []
        self.owners: list[int] = []
        self.scopes: list[RecordScope] = []
        self.tops = scopes_of(records) if use.grammar.has_expressions else []
        self.said: list[int | None] = []
        # The fields that are not printed here but handed on, by nonterminal and position.
        self.handed: dict[tuple[int, int], int] = {}
        self.printed: defaultdict[int, int] = defaultdict(int)  # the others, by record

    def fill(self, line: PreparedLine) -> None:
        fields = list(map(keyed, self._records))
        for at in range(len(fields)):
            self._said = 0
            self._fill(line, _Place(fields, self.tops, at), at)
            if self._use.bit:
                self.said.append(self._said)

    def _fill(self, parts: PreparedLine, place: _Place, owner: int) -> None:
        for part in parts:
            self._parts += 1
            if self._parts > MAX_PARTS:
                raise LimitError(f"The input is over the limit of {MAX_PARTS:,} parts.")
            if isinstance(part, _Call):
                self.items.append(self._nonterminal(part, place))
                self.owners.append(owner)
                if place.scopes:
                    self.scopes.append(place.scopes[place.at])
            elif isinstance(part, _Loop):
                records, scopes = self._item_records(part.each, place)
                for at in range(len(records)):
                    self._fill(part.parts, _Place(records, scopes, at), owner)
            else:
                self.items.append(self._terminal(part, place))

    def _nonterminal(self, call: _Call, place: _Place) -> Nonterminal:
        record = place.records[place.at]
        values: list[Value] = []
        for source, key, read, is_said in call.arguments:
            if key:
                values.append(read(trimmed(record.get(key, ""))))
            elif isinstance(source, Value):
                values.append(source)
            elif isinstance(source, Difference):
                values.append(read(self._difference(source, place)))
            else:
                values.append(read(self._cell(source, place)))
            if is_said and isinstance(source, Field | Computed):
                self._say(source, place, len(values) - 1)
        return Nonterminal(call.relation, tuple(values))

    def _terminal(self, wording: Wording, place: _Place) -> Terminal:
        parts: list[str] = []
        for part in wording.parts:
            parts.append(part if isinstance(part, str) else self._printed(part.content, place))
        return Terminal(tuple(parts), wording.quoted or any(isinstance(p, DataText) for p in parts))

    def _printed(self, source: Field | Computed, place: _Place) -> DataText:
        datum = self._computed(source, place)
        text = (
            as_text(datum, self._grammar.language) if datum else usable(self._cell(source, place))
        )
        if not text:
            raise InputError(f"The input has no {source}, which the grammar's input line prints.")
        self._say(source, place)
        return (
            VerbatimText(text)
            if isinstance(datum, DataString) and datum.verbatim
            else DataText(text)
        )

    def _item_records(self, each: Each, place: _Place) -> tuple[list[Record], list[RecordScope]]:
        """A record for each item. A field that any item has hides the outer one from all."""
        texts = [*filter(None, json_values.items(usable(self._cell(each.field, place))))]
        if each.separator:
            texts = [p for text in texts for p in map(str.strip, text.split(each.separator)) if p]
        self._say(each.field, place)
        if not texts:
            return [], []
        own, outer = _own_fields(texts), dict(place.records[place.at])
        for name in set().union(*own):
            outer.pop(name, None)
        records: list[Record] = [{**outer, **record} for record in own]
        scopes = scopes_of(records, place.scopes[place.at]) if place.scopes else []
        for scope in scopes:
            scope.inherited = frozenset(outer)
        return records, scopes

    def _cell(self, source: Field | Computed, place: _Place) -> str:
        if isinstance(source, Computed) or (place.scopes and key_of(source) in self._grammar.lets):
            datum = self._computed(source, place)
            return as_cell(datum, self._grammar.language) if is_present(datum) else ""
        at = place.at + source.offset
        return (
            trimmed(place.records[at].get(key_of(source), ""))
            if 0 <= at < len(place.records)
            else ""
        )

    def _computed(self, source: Field | Computed, place: _Place) -> Datum:
        """The value of an expression or a `let`. A plain field has none: its cell is taken."""
        if isinstance(source, Computed):
            return self._use.evaluator.value(source.expression, place.scopes[place.at])
        if key_of(source) not in self._grammar.lets:
            return None
        scope = place.scopes[place.at].neighbour(source.offset)
        return self._use.evaluator.value(_expression(source), scope) if scope else None

    def _difference(self, source: Difference, place: _Place) -> str:
        amounts: list[Number] = []
        for field in (source.first, source.second):
            if not (text := usable(self._cell(field, place), as_number=True)):
                return ""
            value = cell_number(text)
            if value is None or isinstance(value.key, str):
                raise InputError(
                    f'{field} must be a number to take a difference, but it is "{text}".'
                )
            amounts.append(value.key)
        return spell(amounts[0] - amounts[1])

    def _say(self, source: Field | Computed, place: _Place, at: int | None = None) -> None:
        if self._use.bit and not (isinstance(source, Field) and source.offset):
            said: list[Said] = self._use.said_by(_expression(source))
            fields = self._use.fields(said, place.scopes[place.at]) or 0
            if self._said is not None:
                self._said = None if self._said & fields else self._said | fields
            if at is None:
                self.printed[len(self.said)] |= fields
            elif fields:
                self.handed[len(self.owners), at] = fields


def _expression(source: Field | Computed) -> Expression:
    return (
        source.expression if isinstance(source, Computed) else FieldName(source.name, source.quoted)
    )


def _own_fields(texts: Sequence[str]) -> list[Record]:
    if "{" in "".join(texts):
        return list(map(keyed, numbered(list(map(_item_record, texts)))))
    count = len(texts)  # the same as above, without the calls
    return [
        {"position": position(at, count), "index": str(at), "count": str(count), ITEM: text}
        for at, text in enumerate(texts, 1)
    ]


def _item_record(text: str) -> Record:
    if text.startswith("{"):
        with suppress(InputError):  # a text may well start with a brace
            return {ITEM: text, **json_reader.read(text, {})[0]}
    return {ITEM: text}
