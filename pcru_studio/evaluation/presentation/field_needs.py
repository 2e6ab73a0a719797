"""What a grammar's expressions ask of each field of the data."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from pcru_studio.engine.expressions.reading import FieldRead, fields_read
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import (
    ITEM,
    Constant,
    FieldName,
    FunctionCall,
    field_path,
)
from pcru_studio.engine.grammar.input_line import fields_in
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from pcru_studio.engine.syntax.data_fields import data_reads


@dataclass
class FieldNeed:
    path: tuple[FieldName, ...] = ()  # as the grammar first names it
    kinds: set[str] = field(default_factory=set)
    values: dict[str, None] = field(default_factory=dict)  # that a condition or a table knows
    item_kinds: set[str] = field(default_factory=set)  # where it is taken as a list
    separator: str = ""  # by which it is split into items


class FieldNeeds:
    """Those of an input's `records` and of the `items` of lists, each by its field's key."""

    def __init__(self, grammar: Grammar) -> None:
        self.records: defaultdict[str, FieldNeed] = defaultdict(FieldNeed)
        self.items: defaultdict[str, FieldNeed] = defaultdict(FieldNeed)
        reads = [each.read for each in data_reads(grammar)]
        for named in fields_in(grammar.input.items if grammar.input else ()):
            if key_of(named) in grammar.lets:
                reads += fields_read(FieldName(named.name), grammar.lets)
        for read in filter(_is_data, reads):
            key = read.key.removeprefix("own_") if read.key[4:] in SEQUENCE_FIELDS else read.key
            need = (self.items if read.level > 0 else self.records)[key]
            need.path = need.path or read.path
            need.kinds.add(read.kind)
            need.values |= dict.fromkeys(v.text for v in read.compared if v.is_string and v.text)
            if table := grammar.tables.get(read.table):
                need.values |= dict.fromkeys(row[0] for row in table.rows.values())
            need.item_kinds.add(read.items)
        for key, separator in _splits(grammar):
            for needs in self.records, self.items:
                if key in needs:
                    needs[key].separator = separator


def _splits(grammar: Grammar) -> Iterator[tuple[str, str]]:
    """The key of each field that `split` takes apart, with its separator."""
    computed = [each for rule in grammar.rules for each in rule.computed]
    computed += (each for each, _ in (grammar.input.computed if grammar.input else ()))
    lets = [let.expression for let in grammar.lets.values()]
    for whole in (*lets, *(each.expression for each in computed)):
        for part in whole.walk():
            match part:
                case FunctionCall((source, Constant(Value() as separator)), "split"):
                    yield "_".join(map(key_of, field_path(source))), separator.text


def _is_data(read: FieldRead) -> bool:
    return read.key not in SEQUENCE_FIELDS and not (read.level > 0 and read.key == ITEM)
