"""Bytes to text, and the plain-text format: one sentence a line."""

from pathlib import Path

from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.storage import MEGABYTE, decode, read_bytes
from .header import find_header
from .table import Table, TableLine, Wanted

MAX_BYTES = 200 * MEGABYTE
MAX_LINES = 5_000_000

# Code pages cannot be told apart reliably: with a second one on offer, £ turns into Ł or Ј.
_CODE_PAGE = (
    "it is not UTF-8, and was read as Windows-1252. "
    "If letters look wrong, name its encoding (--encoding)."
)
_ADVICE = "Save it as UTF-8, or name its encoding (--encoding)."


def read_lines(path: Path, encoding: str | None) -> tuple[list[str], tuple[str, ...]]:
    """A text file's lines without their endings, and a note if a code page was guessed."""
    data = read_bytes(path, MAX_BYTES)
    notes: tuple[str, ...] = ()
    if not encoding:
        from bs4.dammit import UnicodeDammit  # slow to import

        # It goes by a byte-order mark, and else takes the first of these that fits.
        encoding = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"]).original_encoding
        if encoding == "latin-1":
            encoding, notes = "Windows-1252", (_CODE_PAGE,)
    text = decode(path, data, encoding or "utf-8", _ADVICE)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(f"{path}: line {line} has a NUL character, which is not text. {_ADVICE}")
    # Files joined end to end have a byte-order mark at each join; DOS ended files with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{path}: the file is over the limit of {MAX_LINES:,} lines.")
    return text.split("\n"), notes


def read(path: Path, encoding: str | None, wanted: Wanted) -> Table:
    lines, notes = read_lines(path, encoding)
    first = lines[0].split("\t")
    if len(first) > 1 and find_header([TableLine(1, first)], wanted).named:
        notes += ("a .txt file is never split into columns. If it is a table, rename it to .tsv.",)
    rows = (TableLine(n, [line.strip()]) for n, line in enumerate(lines, 1) if line.strip())
    return Table(["text"], rows, notes)
