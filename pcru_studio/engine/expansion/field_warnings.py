"""Warnings about fields that the grammar reads and the data lacks, which silently read as `n`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.reading import Lets, fields_read
from pcru_studio.engine.grammar.expression import ITEM, FieldName
from pcru_studio.engine.grammar.input_line import Each, Field, InputLine, fields_in
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import field_key, field_syntax, key_of, names_by_key
from pcru_studio.engine.records.readers import (
    READERS,
    SEQUENCE_FIELDS,
    NestedName,
    Record,
    reads_cells,
)
from pcru_studio.engine.records.slots_reader import PRESENT
from pcru_studio.engine.syntax.hints import closest, did_you_mean

BUILT_IN_FIELDS = {*SEQUENCE_FIELDS, *(f"own_{name}" for name in SEQUENCE_FIELDS), ITEM, "act"}
_ROWS_READ_IN_FULL = 2_000  # after these, only rows that may have a field not yet seen
_MOST_TYPOS = 5
_NO_LETS: Lets = {}


class FieldCheck:
    """Collects the field names of a corpus, whose rows may come in several parts.

    It knows only the fields of whole records. `authoring/checks/corpus` follows them into lists.
    """

    def __init__(self, line: InputLine | None, lets: Lets = _NO_LETS) -> None:
        is_open = line and READERS[line.reader].fields is None
        self._line = _through_lets(line, lets) if line and is_open else None
        self._names: dict[tuple[str, ...], int] = {}  # of a record's fields, with its first line
        self._rows = 0

    def see(self, rows: Iterable[Row]) -> None:
        if (line := self._line) is None:
            return
        lacking = self._lacking(line)
        for row in rows:
            self._rows += 1
            if self._rows > _ROWS_READ_IN_FULL:
                if not lacking or reads_cells(line):
                    return
                cells = " ".join([row.input, *row.columns.values()]).casefold()
                if not any(field_key(f.name).split("_")[-1] in cells for f in lacking):
                    continue
            if new := {*_names(as_read(row, line), line)} - self._names.keys():
                self._names.update(dict.fromkeys(sorted(new), row.line))
                lacking = self._lacking(line)

    def warnings(self, *, with_lacking: bool = True) -> list[str]:
        if (line := self._line) is None or not self._names:
            return []
        names = tuple(dict.fromkeys(name for own in self._names for name in own))
        unread, lacking = _unread(line, names), self._lacking(line)
        found = list(_literal_warnings(line, unread))
        # Where records leave fields out at will, and all that they give is read, none is misnamed.
        for field in lacking if with_lacking and (unread or len(self._names) == 1) else ():
            close = closest(field.name, unread)
            if not close and field in line.rule_fields:
                continue  # the rules may well expect it to be missing
            meant = close and field_syntax(close, names)
            hint = did_you_mean(meant.lower() if field in line.rule_fields else meant)
            found.append(f"warning: the grammar reads {field}, which the data does not have.{hint}")
        typos = {
            typo: f"line {number}: {_misspelt(*typo)}"
            for own, number in reversed(self._names.items())
            for typo in _typos(line, own)
            if typo[1] not in lacking
        }
        return found + list(typos.values())[:_MOST_TYPOS]

    def _lacking(self, line: InputLine) -> list[Field]:
        """The fields that no row has. Those inside `each` are left out: an item may have them."""
        seen = {key for names in self._names for key in _present(names)}
        outer = (part.field if isinstance(part, Each) else part for part in line.items)
        fields = (*fields_in(outer), *line.rule_fields)
        return list({key_of(f): f for f in fields if seen.isdisjoint(_keys(f))}.values())


def corpus_warnings(
    line: InputLine | None, rows: Iterable[Row], lets: Lets = _NO_LETS
) -> list[str]:
    check = FieldCheck(line, lets)
    check.see(rows)
    return check.warnings()


def input_warnings(
    line: InputLine | None,
    records: Sequence[Record],
    lets: Lets = _NO_LETS,
    *,
    only_typos: bool = False,
) -> list[str]:
    """Warnings for one input, about fields that nothing reads. An absent field is usual."""
    if line is None or READERS[line.reader].fields is not None:
        return []
    found: dict[str, str] = {}
    line = _through_lets(line, lets)
    for names in dict.fromkeys(map(tuple, records)):
        unread = () if only_typos else _unread(line, names)
        found |= {name: f"warning: the grammar reads no field {name}." for name in unread}
        for name in unread:
            if any(record.get(name) == PRESENT for record in records):
                found[name] += " If it is part of a value, put that value in quotes."
        found |= {name: _misspelt(name, field) for name, field in _typos(line, names)}
    return list(found.values())


def _names(row: Row, line: InputLine) -> Iterator[tuple[str, ...]]:
    reader = READERS[line.reader]
    if row.input.strip() or (reader.uses_cells and row.columns):
        with suppress(InputError):  # the row itself fails, and says why
            if reader.input_from_cells and not row.input.strip():
                yield tuple(row.columns)
            else:
                yield from map(tuple, reader.read(row.input, row.columns))


@lru_cache(maxsize=1024)
def _unread(line: InputLine, names: tuple[str, ...]) -> tuple[str, ...]:
    spelled = names_by_key(names)
    keys = {key for field in line.fields for key in _keys(field)}
    read = {spelled.get(key) for key in (*keys, *BUILT_IN_FIELDS)}
    # An object that is read whole, as in has(home), may be asked for any of its fields.
    whole = {key_of(field) for field in line.fields}
    read.update(name for name in names if not whole.isdisjoint(_objects(name)))
    return tuple(
        name for name in names if name not in read and name.casefold() not in BUILT_IN_FIELDS
    )


@lru_cache(maxsize=1024)
def _typos(line: InputLine, names: tuple[str, ...]) -> tuple[tuple[str, Field], ...]:
    """Each name that nothing reads, and that is close to a field which the record lacks."""
    has, own = _present(names), (*fields_in(line.items), *line.rule_fields)
    absent = {field.name: field for field in own if has.isdisjoint(_keys(field))}
    close = ((name, closest(name, absent)) for name in _unread(line, names) if absent)
    return tuple((name, absent[meant]) for name, meant in close if meant)


def _through_lets(line: InputLine, lets: Lets) -> InputLine:
    """The line, in which a `let` that it names gives way to the fields behind it."""
    if not any(key_of(field) in lets for field in fields_in(line.items)):
        return line

    def behind(field: Field) -> list[Field]:
        reads = fields_read(FieldName(field.name, field.quoted), lets)
        paths = (read.path for read in reads if read.level <= 0)
        return [Field(".".join(name.name for name in p), 0, p[0].quoted) for p in paths]

    outer = (part.field if isinstance(part, Each) else part for part in line.items)
    own = [each for field in fields_in(outer) for each in behind(field)]
    inner = [each for field in fields_in(line.items) for each in behind(field)]
    return InputLine(line.reader, (), (*own, *line.rule_fields), (*inner, *line.item_fields))


def _present(names: tuple[str, ...]) -> set[str]:
    objects = (key for name in names for key in _objects(name))
    return {*names_by_key(names), *objects, *BUILT_IN_FIELDS}


def _keys(field: Field) -> list[str]:
    """The keys under which a record may hold a field: `cands.votes` may be in a list `cands`."""
    names = [field.name] if field.quoted else field.name.split(".")
    return [key_of(field), *(field_key("_".join(names[:size])) for size in range(1, len(names)))]


def _objects(name: str) -> list[str]:
    return list(map(field_key, name.parents)) if isinstance(name, NestedName) else []


def _misspelt(name: str, field: Field) -> str:
    return f"warning: the grammar reads no field {name}.{did_you_mean(field.name)}"


def _literal_warnings(line: InputLine, unread: Sequence[str]) -> Iterator[str]:
    """Warn of columns such as n or 2024, whose names the `input` line reads as values."""
    written = {a.text for t in line.templates() for a in t.arguments if isinstance(a, Value)}
    for name in unread:
        if name.casefold() in written and (name.isdigit() or name.casefold() == "n"):
            meaning = "a number" if name.isdigit() else "the missing value"
            hint = did_you_mean(f"`{name}`")
            yield f"warning: in the input line, {name.casefold()} is {meaning}.{hint}"
