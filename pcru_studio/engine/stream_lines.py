"""Reading a pipe a line at a time, in bounded memory, whatever bytes come down it."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from .errors import FileError

MAX_LINE = 1_000_000  # characters

_UNDECODED = re.compile("[\udc80-\udcff]")
_KEPT = 60  # characters of a line that is too long


class BadLine(str):
    """What can be shown of a line that cannot be read."""

    problem = ""  # it follows "the line" in a message

    @classmethod
    def of(cls, text: str, problem: str) -> "BadLine":
        line = cls(_UNDECODED.sub("\ufffd", text))
        line.problem = problem
        return line


def stream_lines(file: BinaryIO, encoding: str = "UTF-8") -> Iterator[str]:
    """Each line as soon as it has arrived, without its ending or a byte-order mark."""
    try:
        text = io.TextIOWrapper(file, encoding, "surrogateescape", newline="\n")
    except LookupError:
        raise FileError(f"There is no encoding {encoding!r}.") from None
    try:
        while read := text.readline(MAX_LINE + len("\ufeff\r\n")):
            line = read.removesuffix("\n").removesuffix("\r").removeprefix("\ufeff")
            yield _checked(line, encoding)
            # The rest of a long line is dropped only now, so that its refusal does not wait.
            while len(line) > MAX_LINE and read and not read.endswith("\n"):
                read = text.readline(MAX_LINE)
    except UnicodeError:  # UTF-16 and its like cannot go on past a fault
        raise FileError(f"The input is not {encoding} text.") from None
    finally:
        if not file.closed:
            text.detach()


def _checked(line: str, encoding: str) -> str:
    if len(line) > MAX_LINE:
        start = line[:_KEPT].replace('"', "")  # in CSV, an open quote would take in later lines
        return BadLine.of(f"{start}…", f"is over the limit of {MAX_LINE:,} characters")
    if found := _UNDECODED.search(line):
        return BadLine.of(line, f"is not {encoding} text, at character {found.start() + 1}")
    if "\0" in line:
        return BadLine.of(line, f"has a NUL character, so it is not {encoding} text")
    return line
