"""Tables for a spreadsheet, in which users' text is never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

from pcru_studio.engine.storage import write_text

_FORMULA = re.compile(r"\s*'*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)*%?")


def table_text(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> str:
    """A table as CSV or, with a tab as separator, as the clipboard holds one."""
    out = io.StringIO()
    write_table(out, header, rows, separator)
    return out.getvalue()


def write_table(
    file: IO[str], header: Sequence[str], rows: Iterable[Sequence[object]], separator: str
) -> None:
    lines = chain([header] if header else [], rows)
    csv.writer(file, delimiter=separator).writerows(map(_escaped, line) for line in lines)


def export_table(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> None:
    """Write CSV, or TSV to a `.tsv` file. Excel needs the byte-order mark to read UTF-8."""
    separator = "\t" if path.suffix.lower() == ".tsv" else separator
    write_text(path, "\ufeff" + table_text(header, rows, separator))


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)


def _escaped(value: object) -> str:
    """A cell, with an apostrophe if it looks like a formula. Loading the corpus removes it."""
    text = "" if value is None else str(value)
    if isinstance(value, int | float) or not looks_like_formula(text):
        return text
    return "'" + text.lstrip()
