"""From an input's form to its tables, with units and in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

import regex

from pcru_studio.engine.records.fields import column_key, field_key
from pcru_studio.engine.records.numbers import cell_number
from .data_table import DataCell, DataTable, ShownField
from .grammar_units import Units, WrittenUnit
from .input_form import MOST_ITEMS, NONE, AnyCell, FormCell, InputForm, ItemCell, Question, plain
from .unit_names import split_unit

_BARE_NUMBER = regex.compile(r"[-+−]?[\d.,'’\s]*\d(e[-+]?\d+)?")
_AMOUNTS = regex.compile(rf"{_BARE_NUMBER.pattern}(\s*[-–;]\s*{_BARE_NUMBER.pattern})*")
_IDENTIFIER = regex.compile(r"\p{Ll}+(_\p{Ll}+)+")
_TRUTHS = {"true": "yes", "false": "no"}


class Tabulated(NamedTuple):
    tables: tuple[DataTable, ...]
    numbers: Mapping[AnyCell, int]  # of the form's cells that are shown


def tabulate(form: InputForm, units: Units) -> Tabulated:
    maker = _Tabulator(form, units)
    tables: list[DataTable] = []
    kinds = [(part.head, [each.name for each in part.questions]) for part in form.parts]
    for (_, names), run in groupby(range(len(kinds)), kinds.__getitem__):
        records = {
            str(at + 1) if kinds[1:] else "": [FormCell(at, name) for name in names] for at in run
        }
        tables += maker.tables(form.noun if kinds[1:] else "", records)
    return Tabulated(tuple(tables), maker.numbers)


class _Tabulator:
    def __init__(self, form: InputForm, units: Units) -> None:
        self._form, self._units = form, units
        self.numbers: dict[AnyCell, int] = {}

    def tables(
        self, title: str, records: Mapping[str, Sequence[AnyCell]], more: int = 0
    ) -> Iterator[DataTable]:
        """The records' own table, and then one for each list in them."""
        form = self._form
        by_field = zip(*records.values(), strict=True)
        single = (cells for cells in by_field if not form.question(cells[0]).columns)
        if fields := tuple(filter(None, map(self._field, single))):
            is_list = isinstance(next(iter(records.values()))[0], ItemCell)
            yield DataTable(fields, tuple(records), title, is_list, more)
        for record, cells in records.items():
            for cell in cells:
                question = form.question(cell)
                if question.columns and (count := len(form.items(cell))):
                    items = {
                        str(at + 1): [ItemCell(cell, at, each.name) for each in question.columns]
                        for at in range(min(count, MOST_ITEMS))
                    }
                    name = ", ".join(filter(None, (f"{title} {record}".strip(), question.label)))
                    yield from self.tables(name, items, count - len(items))

    def _field(self, cells: Sequence[AnyCell]) -> ShownField | None:
        form = self._form
        values = [form.value(cell) for cell in cells]
        shown = [_in_words(form.question(c), v) for c, v in zip(cells, values, strict=True)]
        if not any(shown):
            return None
        question = form.question(cells[0])
        label, unit = question.label, ""
        # A value such as "12 kg" or "high" needs no unit, and may be in another.
        if all(_AMOUNTS.fullmatch(each) for each in shown if each):
            written = self._written_unit(cells[0])
            label, unit = split_unit(label)
            unit = unit or question.unit or split_unit(plain(question.name))[1]
            if written.is_fraction and unit in ("", "%"):
                percentages = list(map(_percentage, values))
                if all(new for new, old in zip(percentages, shown, strict=True) if old):
                    shown, unit = percentages, "%"
            elif not unit and written.name.removesuffix("s") not in _stems(label):
                unit = written.name
        made = (
            DataCell(
                self.numbers.setdefault(cell, len(self.numbers)),
                text := _grouped(words) if unit else words,
                "" if value == text else str(value),
            )
            for cell, words, value in zip(cells, shown, values, strict=True)
        )
        return ShownField(label, tuple(made), unit)

    def _written_unit(self, cell: AnyCell) -> WrittenUnit:
        if self._form.reader is None:
            return self._units.get(
                (self._form.parts[cell.part].head, int(cell.name)), WrittenUnit()
            )
        keys = column_key(cell.name), field_key(cell.name)
        return next((self._units[key] for key in keys if key in self._units), WrittenUnit())


def _stems(label: str) -> list[str]:
    return [word.removesuffix("s") for word in label.casefold().split()]


def _in_words(question: Question, value: str) -> str:
    shown = str(question.shown(value))
    if _IDENTIFIER.fullmatch(shown):
        return shown.replace("_", " ")
    return "" if shown == NONE else _TRUTHS.get(shown.casefold(), shown)


def _percentage(value: str) -> str:
    amount = cell_number(value)
    if amount is None or isinstance(amount.key, str):
        return ""
    return f"{(Decimal(amount.key) * 100).normalize():f}"


def _grouped(digits: str) -> str:
    """Long amounts get narrow spaces, which no language takes for its decimal mark."""
    if found := regex.fullmatch(r"(-?)([1-9][0-9]{4,30})([.,]\d+)?", digits):
        return found[1] + f"{int(found[2]):,}".replace(",", "\u202f") + (found[3] or "")
    return digits
