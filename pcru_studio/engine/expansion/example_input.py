"""An input to show a user who has not typed one yet."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pcru_studio.engine.expressions.reading import FieldRead
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM
from pcru_studio.engine.records import json_reader, slots_reader
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from pcru_studio.engine.syntax.data_fields import data_reads

_ITEMS = 2
_DEEPEST = 2


def example_input(grammar: Grammar) -> str:
    """The reader's example or, where the rules name their fields, a made-up value for each."""
    if grammar.input is None:
        return " ".join(map(str, grammar.start))
    reader = READERS[grammar.input.reader]
    reads = list(_with_lists_apart([each.read for each in data_reads(grammar)]))
    if reader.fields is not None or not (record := _record(grammar, reads, 0, 0)):
        return reader.example
    written = json.dumps(record, ensure_ascii=False)
    [cells] = json_reader.read(written, {})
    if reader.reads_cells:
        is_flat = not any(isinstance(value, dict | list) for value in record.values())
        return (is_flat and slots_reader.write_cells(cells)) or written
    return written if reader.nests_fields or not reader.write else reader.write([cells])


def _with_lists_apart(reads: Sequence[FieldRead]) -> Iterator[FieldRead]:
    """`sum(parties.votes)` reads a list, and a field of its items."""
    lists = {read.key for read in reads if read.kind == "list" and not read.path[1:]}
    for read in reads:
        if read.path[1:] and key_of(read.path[0]) in lists:
            kind = read.items if read.kind == "list" else read.kind
            yield read._replace(path=read.path[1:], level=read.level + 1, kind=kind)
        else:
            yield read


def _record(grammar: Grammar, reads: Sequence[FieldRead], level: int, index: int) -> dict[str, Any]:
    uses: dict[tuple[str, ...], list[FieldRead]] = {}
    for read in reads:
        if read.level == level and read.key not in (*SEQUENCE_FIELDS, ITEM):
            uses.setdefault(tuple(name.name for name in read.path), []).append(read)
    lists = {path for path, own in uses.items() if any(read.kind == "list" for read in own)}
    record: dict[str, Any] = {}
    for number, (path, own) in enumerate(uses.items()):
        holder = record
        for name in path[:-1]:
            holder = holder.setdefault(name, {}) if isinstance(holder, dict) else holder
        is_object = any(other[: len(path)] == path != other for other in uses)
        if not isinstance(holder, dict) or (is_object and path not in lists):
            continue
        if path in lists and level < _DEEPEST:
            are_plain = any(read.items != "any" for read in own)
            items = (
                {} if are_plain else _record(grammar, reads, level + 1, at) for at in range(_ITEMS)
            )
            holder[path[-1]] = [
                item or _value(grammar, own, 0, at) for at, item in enumerate(items)
            ]
        elif path not in lists:
            holder[path[-1]] = _value(grammar, own, number, index)
    return record


def _value(grammar: Grammar, uses: Sequence[FieldRead], number: int, index: int) -> object:
    kinds = {kind for use in uses for kind in (use.kind, use.items)}
    tables = (grammar.tables[use.table].rows.values() for use in uses if use.table)
    keys = [row[0] for rows in tables for row in islice(rows, index + 1)]
    named = [value.text for use in uses for value in use.compared if value.is_string]
    if keys or named:
        return keys[-1] if keys else named[0]
    if "date" in kinds:
        return f"2026-09-{min(14 + number + index, 30)} 14:30"
    if "truth" in kinds:
        return "yes"
    if kinds & {"number", "places"}:
        return 2 if "places" in kinds else 120 - 7 * (number % 16) - index
    return uses[0].path[-1].name.replace("_", " ").capitalize() + (f" {index + 1}" if index else "")
