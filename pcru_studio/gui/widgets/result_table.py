"""A table of results, as the command line prints it."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pcru_studio.evaluation.tables import Figure, ResultTable, TableValue, export_tables
from . import saving
from .table import TableView
from .table_model import Column

KINDS: list[saving.FileKind] = [
    saving.CSV,
    ("Markdown", [".md"]),
    ("LaTeX", [".tex"]),
    ("Plain text", [".txt"]),
]
SPREAD = "±"  # the title of a column that is shown within the one before it


class ResultView(TableView):
    result: ResultTable | None = None

    def present(self, result: ResultTable, links: Collection[str] | None = ()) -> None:
        """Show a table. `links` are the titles of the clickable columns; None means all."""
        self.result = result
        self.fill(*_columns(result, links))
        if len(self.source.columns) > 1:
            # The names keep their room, however many figures follow.
            names = (self.source.columns[0].text(at) for at in range(self.source.total))
            widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
            top = self.horizontalHeader()
            top.setSectionResizeMode(0, top.ResizeMode.Interactive)
            top.resizeSection(0, min(max(widest, top.sectionSizeHint(0)) + 28, 260))

    def height_for(self, rows: int) -> int:
        top, row = self.horizontalHeader().sizeHint(), self.verticalHeader().defaultSectionSize()
        return top.height() + rows * row + 2

    def write(self, path: Path) -> None:
        export_tables(path, [self.result] if self.result else [])


def export_results(parent: QWidget, name: str, tables: Sequence[ResultTable]) -> None:
    saving.export(parent, "Export the tables", name, KINDS, lambda to: export_tables(to, tables))


def _columns(result: ResultTable, links: Collection[str] | None) -> Iterator[Column]:
    for at, (title, numeric) in enumerate(zip(result.header, result.numeric, strict=True)):
        cells = [row[at] for row in result.rows]
        if title == SPREAD or (result.rows and cells.count(None) == len(cells)):
            continue
        if not numeric:
            yield Column(title, cells)
            continue
        texts = [_text(cell) for cell in cells]
        if SPREAD in result.header[at + 1 : at + 2]:
            spreads = (_text(row[at + 1]) for row in result.rows)
            texts = [f" {SPREAD} ".join(filter(None, p)) for p in zip(texts, spreads, strict=True)]
        yield Column(
            title,
            [_shown(cell, text) for cell, text in zip(cells, texts, strict=True)],
            "link" if links is None or title in links else "number",
            max(map(len, texts)),
            lambda number: number.text,
        )


class _Number(float):
    """A number that sorts by its value, and is shown as the table prints it."""

    text: str


def _shown(cell: TableValue, text: str) -> _Number | None:
    if cell is None:
        return None
    number = _Number(cell.value if isinstance(cell, Figure) else cell)
    number.text = text
    return number


def _text(cell: TableValue) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return "" if cell is None else str(cell).replace("-", "−")
