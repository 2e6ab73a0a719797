"""An input as small tables to read. They are plain data, which a study's file keeps."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import regex


@dataclass(frozen=True)
class DataCell:
    number: int  # among all of the input's cells, by which a phrase names it
    shown: str
    value: str = ""  # as the data has it, if that differs


@dataclass(frozen=True)
class ShownField:
    label: str
    cells: tuple[DataCell, ...]  # one for each record
    unit: str = ""

    def with_unit(self, cell: DataCell) -> str:
        if regex.match(r"\p{Sc}( |$)", self.unit):  # as in £2 and £2 million
            return regex.sub(r"^-?", rf"\g<0>{self.unit[0]}", cell.shown) + self.unit[1:]
        gap = "" if self.unit[:1] in "%°" else " "
        return f"{cell.shown}{gap}{self.unit}"


@dataclass(frozen=True)
class DataTable:
    """Records that have the same fields: the input's own, or a list's items."""

    fields: tuple[ShownField, ...]
    records: tuple[str, ...] = ("",)  # the number of each, unless it is the input's only one
    title: str = ""  # what stands before those numbers
    is_list: bool = False
    more: int = 0  # items that are left out


def cells_in(tables: Sequence[DataTable]) -> Iterator[tuple[ShownField, DataCell]]:
    for field in (field for table in tables for field in table.fields):
        yield from ((field, cell) for cell in field.cells if cell.shown)


def stated(tables: Sequence[DataTable], numbers: Collection[int] | None = None) -> list[str]:
    """The cells in plain words, or only some of them, with a line for each record."""
    lines = []
    for table in tables:
        for at, record in enumerate(table.records):
            cells = ((field, field.cells[at]) for field in table.fields)
            facts = "; ".join(
                f"{field.label}: {field.with_unit(cell)}"
                for field, cell in cells
                if cell.shown and (numbers is None or cell.number in numbers)
            )
            name = f"{table.title} {record}".strip()
            lines += [f"{name}. {facts}" if name else facts] if facts else []
        if table.more and numbers is None:
            lines.append(f"{table.title}: {table.more:,} more")
    return lines
