"""An input as a form to fill in. It is plain data, so a window can edit it with no grammar."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from pcru_studio.engine.records.readers import Record
from pcru_studio.evaluation.nested_cells import list_answer, list_cell, records_in, with_records

MOST_PARTS = 40
MOST_ITEMS = 40  # of a list of records that are shown; the others are kept as they are
MOST_OPTIONS = 200
NONE = "—"


class AnswerOption(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """One field. With `closed`, its options are all that it may hold."""

    name: str
    label: str
    options: tuple[AnswerOption, ...] = ()
    closed: bool = False
    numeric: bool = False
    hint: str = ""
    # For an argument in rule syntax, where any other answer is a string:
    verbatim: frozenset[str] = frozenset()  # the answers that are in that syntax already
    takes_numbers: bool = False
    is_list: bool = False  # its items are shown with ; between them
    columns: tuple["Question", ...] = ()  # for a list of records, which is shown as a table
    unit: str = ""  # where a domain's own form knows it

    def shown(self, value: str) -> str:
        return next((option.label for option in self.options if option.value == value), value)


@dataclass(frozen=True)
class FormPart:
    """A record or, where there is no reader, an item of the sentential form."""

    questions: tuple[Question, ...]
    values: Mapping[str, str]  # by field, even those that have no question
    head: str = ""  # an item's relation, or all of a terminal

    def value(self, name: str) -> str:
        return self.values.get(name, "")


class FormCell(NamedTuple):
    part: int
    name: str


class ItemCell(NamedTuple):
    """A cell of a table: an item's field, in the list that another cell holds."""

    holder: "FormCell | ItemCell"
    item: int
    name: str

    @property
    def part(self) -> int:
        return self.holder.part


AnyCell = FormCell | ItemCell


@dataclass(frozen=True)
class InputForm:
    reader: str | None
    parts: tuple[FormPart, ...]
    repeats: bool = False  # parts may be added and removed
    noun: str = "Part"
    objects: frozenset[str] = frozenset()  # a row's cells whose fields are asked one by one

    def title(self, part: int) -> str:
        return f"{self.noun} {part + 1}" if len(self.parts) > 1 else ""

    def question(self, cell: AnyCell) -> Question:
        """The cell's question. A field that has none is plain text."""
        if isinstance(cell, ItemCell):
            questions = self.question(cell.holder).columns
        else:
            questions = self.parts[cell.part].questions
        return next((q for q in questions if q.name == cell.name), Question(cell.name, cell.name))

    def name(self, cell: AnyCell) -> str:
        """What a cell is called, such as "Parties 2 Votes"."""
        if isinstance(cell, ItemCell):
            return f"{self.name(cell.holder)} {cell.item + 1} {self.question(cell).label}"
        return f"{self.title(cell.part)} {self.question(cell).label}".strip()

    def value(self, cell: AnyCell) -> str:
        if not isinstance(cell, ItemCell):
            return self.parts[cell.part].value(cell.name)
        value = self.items(cell.holder)[cell.item].get(cell.name, "")
        return list_answer(value) if self.question(cell).is_list else value

    def items(self, table: AnyCell) -> Sequence[Record]:
        return records_in(self.value(table)) or ()

    def cells(self, holder: AnyCell | None = None) -> Iterator[AnyCell]:
        """Every cell that holds a single answer, or only those of one question."""
        if holder is None:
            for at, part in enumerate(self.parts):
                for question in part.questions:
                    yield from self.cells(FormCell(at, question.name))
        elif columns := self.question(holder).columns:
            for item in range(len(self.items(holder))):
                for question in columns:
                    yield from self.cells(ItemCell(holder, item, question.name))
        else:
            yield holder

    def with_value(self, cell: AnyCell, value: str) -> "InputForm":
        if isinstance(cell, ItemCell):
            items = list(self.items(cell.holder))
            value = list_cell(value.strip()) if self.question(cell).is_list else value.strip()
            items[cell.item] = {**items[cell.item], cell.name: value}
            return self.with_value(cell.holder, with_records(items))
        parts = list(self.parts)
        part = parts[cell.part]
        parts[cell.part] = replace(part, values={**part.values, cell.name: value.strip()})
        return replace(self, parts=tuple(parts))

    def with_item(self, table: AnyCell) -> "InputForm":
        """Add a copy of the last item, so that the input still has a text."""
        items = self.items(table)
        return self.with_value(table, with_records([*items, items[-1] if items else {}]))

    def without_item(self, table: AnyCell, item: int) -> "InputForm":
        items = self.items(table)
        return self.with_value(table, with_records([*items[:item], *items[item + 1 :]]))

    def with_part(self) -> "InputForm":
        """Add a copy of the last part, so that the input still has a text."""
        return replace(self, parts=(*self.parts, self.parts[-1]))

    def without_part(self, part: int) -> "InputForm":
        return replace(self, parts=self.parts[:part] + self.parts[part + 1 :])

    def facts(self, cells: Iterable[AnyCell] | None = None) -> list[str]:
        """The input in plain words, a line for each part and item, perhaps of only some `cells`."""
        wanted = None if cells is None else set(cells)
        return [
            line
            for at, part in enumerate(self.parts)
            for line in self._lines(
                self.title(at), [FormCell(at, q.name) for q in part.questions], wanted
            )
        ]

    def _lines(
        self, title: str, cells: Sequence[AnyCell], wanted: set[AnyCell] | None
    ) -> list[str]:
        stated, tables = [], []
        for cell in cells:
            question = self.question(cell)
            if question.columns:
                name = ", ".join(filter(None, (title, question.label)))
                tables += self._table_lines(name, cell, wanted)
            elif wanted is None or cell in wanted:
                shown = question.shown(self.value(cell))
                stated += [f"{question.label}: {shown}"] if shown not in ("", NONE) else []
        return [". ".join(filter(None, (title, "; ".join(stated)))), *tables] if stated else tables

    def _table_lines(self, name: str, table: AnyCell, wanted: set[AnyCell] | None) -> list[str]:
        columns, items = self.question(table).columns, range(len(self.items(table)))
        if wanted is not None:
            picked = {
                at for cell in wanted for holder, at in _items_around(cell) if holder == table
            }
        shown = items if wanted is None else sorted(picked)
        lines = []
        for at in shown[:MOST_ITEMS]:
            cells = [ItemCell(table, at, question.name) for question in columns]
            lines += self._lines(f"{name} {at + 1}", cells, wanted)
        more = len(shown) - MOST_ITEMS
        return [*lines, f"{name}: {more:,} more"] if more > 0 else lines


def _items_around(cell: AnyCell) -> Iterator[tuple[AnyCell, int]]:
    while isinstance(cell, ItemCell):
        yield cell.holder, cell.item
        cell = cell.holder


def plain(name: str) -> str:
    """A field's name in plain words: `eatType` and `eat_type` are both "Eat type"."""
    words = regex.sub(r"(?<=\p{Ll})\p{Lu}(?=\p{Ll})", lambda at: f" {at[0].lower()}", name)
    words = " ".join(words.replace("_", " ").split()) or name
    return words[:1].upper() + words[1:]
