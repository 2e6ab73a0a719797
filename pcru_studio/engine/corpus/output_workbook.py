"""Writing a table as an XLSX workbook, in which every text is a string and never a formula."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

from pcru_studio.engine.errors import FileError
from .export import looks_like_formula
from .own_cells import OwnCell

MAX_ROWS = 1_048_575  # below the header
MAX_CHARACTERS = 32_767

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# XLSX spells a character as _x000D_, so a text that looks like that has to be escaped itself.
_ESCAPED = re.compile(r"\r|_(?=x[0-9A-Fa-f]{4}(?:_|\r))")
_ADVICE = "Nothing was written. A .csv or .jsonl file can hold it."
_WIDTHS = 10, 80  # of a column, in characters


def check_row(path: Path, count: int, place: str, texts: Iterable[tuple[str, str]]) -> None:
    """Refuse what a workbook cannot hold. `texts` are the row's, each after its column's name."""
    if count > MAX_ROWS:
        raise FileError(f"{path}: a workbook holds at most {MAX_ROWS:,} rows. {_ADVICE}")
    for name, text in texts:
        if found := _FORBIDDEN.search(text):
            cause = f"the character U+{ord(found[0]):04X}, which a workbook cannot hold"
        elif (length := len(_stored(text).encode("utf-16-le")) // 2) > MAX_CHARACTERS:
            cause = f"{length:,} characters, and a workbook's cell holds {MAX_CHARACTERS:,}"
        else:
            continue
        raise FileError(f"{path}: in {place}, the column {name[:40]!r} has {cause}. {_ADVICE}")


def write_workbook(
    file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[OwnCell]], widths: Sequence[int]
) -> None:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Texts")
    sheet.freeze_panes = "A2"
    least, most = _WIDTHS
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = max(least, min(width + 2, most))
    wrapped = Alignment(wrap_text=True)

    def stored(own: OwnCell) -> Any:
        if own.value is not None:
            cell = WriteOnlyCell(sheet, own.value)
            cell.number_format = own.style or cell.number_format
            return cell
        if not (text := own.plain or own.text):
            return None
        cell = WriteOnlyCell(sheet, _stored(text))
        cell.data_type = "s"
        if looks_like_formula(text):
            cell.quotePrefix = True  # so that it stays text when it is edited
        if "\n" in text or len(text) > most:
            cell.alignment = wrapped
        return cell

    titles = [stored(OwnCell(name)) for name in header]
    for title in filter(None, titles):
        title.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(titles)
    for cells in rows:
        sheet.append(list(map(stored, cells)))
    book.save(file)


def _stored(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
