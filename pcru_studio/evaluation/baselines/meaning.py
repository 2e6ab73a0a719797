"""An input's records as a meaning representation: a tree, written out as a row of symbols."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.json_values import items
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS, Layout, Record, reads_cells
from pcru_studio.engine.systems.record_system import input_line
from pcru_studio.evaluation.record_values import read_fields, single_values

MAX_FACTS = 200
CLOSE = ")"


class Fact(NamedTuple):
    """One value of one field."""

    field: str
    value: str
    record: int


class MeaningNode(NamedTuple):
    """A constituent, and the symbols that it spans."""

    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Meaning:
    """Facts in order, with a bracket such as `speed(` and a `)` around each constituent."""

    parts: tuple[Fact | str, ...]

    @cached_property
    def facts(self) -> list[Fact]:
        return [part for part in self.parts if isinstance(part, Fact)]

    @cached_property
    def fact_places(self) -> list[int]:
        return [at for at, part in enumerate(self.parts) if isinstance(part, Fact)]

    @cached_property
    def nodes(self) -> dict[int, MeaningNode]:
        """Constituents by where they start, children first. Each fact is a node too."""
        nodes: dict[int, MeaningNode] = {}
        opened: list[tuple[str, int]] = []
        for at, part in enumerate(self.parts):
            if isinstance(part, Fact):
                nodes[at] = MeaningNode(part.field, at, at + 1)
            elif part == CLOSE:
                label, start = opened.pop()
                nodes[start] = MeaningNode(label, start, at + 1)
            else:
                opened.append((part[:-1], at))
        return nodes

    def children(self, node: MeaningNode) -> Iterator[MeaningNode]:
        at = node.start + 1
        while at < node.end - 1:
            yield self.nodes[at]
            at = self.nodes[at].end


def represent(records: Sequence[Record], grammar: Grammar, nested: bool) -> Meaning:
    """The meaning of records, each either flat or `nested` as predicates and their arguments."""
    parts: list[Fact | str] = []
    for at, record in enumerate(records):
        if layout := READERS[input_line(grammar).reader].layout:
            inner = _laid_out(record, at, layout)
        else:
            names, opened = _fields(record, grammar), grammar.has_expressions
            facts = [f for name in names for f in _facts(record, name, at, opened)]
            inner = [part for fact in facts for part in ("and(", fact)] + [CLOSE] * len(facts)
        if not nested:
            inner = [part for part in inner if isinstance(part, Fact)]
        parts += ["records(", f"{record['position']}(", *inner, CLOSE]
    meaning = Meaning((*parts, *[CLOSE] * len(records)))
    if len(meaning.facts) > MAX_FACTS:
        raise LimitError(f"The input is over the learned systems' limit of {MAX_FACTS} values.")
    return meaning


def _fields(record: Record, grammar: Grammar) -> list[str]:
    """The fields to say. A table may have others, such as an author, so the grammar picks."""
    own = [name for name in record if name not in SEQUENCE_FIELDS]
    if reads_cells(grammar.input):
        own = [name for name in read_fields(record, grammar) if name in own] or own
    return own if record["position"] == "only" else ["position", *own]


def _laid_out(record: Record, at: int, layout: Layout) -> list[Fact | str]:
    parts: list[Fact | str] = []
    for entry in layout:
        if isinstance(entry, str):
            parts += _facts(record, entry, at)
        elif inner := _laid_out(record, at, entry[1]):
            parts += [f"{entry[0]}(", *inner, CLOSE]
    return parts


def _facts(record: Record, name: str, at: int, opened: bool = False) -> list[Fact]:
    """A field's values. If they are `opened`, an object gives one for each of its own fields."""
    cell = record[name]
    values = single_values(name, cell) if opened else ((name, item) for item in items(cell))
    facts = (Fact(field.casefold(), " ".join(value.split()), at) for field, value in values)
    return [fact for fact in facts if fact.value]
