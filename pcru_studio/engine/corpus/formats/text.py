"""Bytes to text, and the plain-text format: one sentence a line."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from pcru_studio.engine.corpus.formats.header import find_header
from pcru_studio.engine.corpus.formats.table import Table, TableLine, Wanted
from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.storage import MEGABYTE, read_bytes

MAX_BYTES = 200 * MEGABYTE
MAX_LINES = 5_000_000

# Code pages cannot be told apart reliably: with a second one on offer, £ turns into Ł or Ј.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_ADVICE = "Save it as UTF-8, or name its encoding (--encoding)."


def read_lines(path: Path, encoding: str | None) -> tuple[list[str], tuple[str, ...]]:
    """A text file's lines without their endings, and a note if a code page was guessed."""
    data = read_bytes(path, MAX_BYTES)
    notes: tuple[str, ...] = ()
    if encoding:
        text = _decode_as(path, data, encoding)
    else:
        matches = from_bytes(
            data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        # The library ranks by looks, and would put a code page above UTF-8 that holds an emoji.
        match = min(matches, key=lambda each: each.encoding.startswith("cp"), default=None)
        if match is None:
            raise FileError(f"{path}: this is not text in a known encoding. {_ADVICE}")
        text = str(match)
        if match.encoding.startswith("cp") and not text.isascii():
            notes = (
                "it is not UTF-8, and was read as Windows-1252. "
                "If letters look wrong, name its encoding (--encoding).",
            )
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(f"{path}: line {line} has a NUL character, which is not text. {_ADVICE}")
    # Files joined end to end have a byte-order mark at each join; DOS ended files with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{path}: the file is over the limit of {MAX_LINES:,} lines.")
    return text.split("\n"), notes


def _decode_as(path: Path, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{path}: line {line} is not {encoding} text.") from None
    except (LookupError, ValueError):
        raise FileError(
            f"{path}: cannot be read as {encoding!r}. Encodings have names such as "
            "utf-8, utf-16, windows-1250 and shift-jis."
        ) from None


def read(path: Path, encoding: str | None, wanted: Wanted) -> Table:
    lines, notes = read_lines(path, encoding)
    first = lines[0].split("\t")
    if len(first) > 1 and find_header([TableLine(1, first)], wanted).named:
        notes += ("a .txt file is never split into columns. If it is a table, rename it to .tsv.",)
    rows = (
        TableLine(number, [line.strip()]) for number, line in enumerate(lines, 1) if line.strip()
    )
    return Table(["text"], rows, notes)
