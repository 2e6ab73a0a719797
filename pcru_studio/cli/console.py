"""Results go to standard output, and progress and messages to standard error."""

import io
import json
import math
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from pcru_studio.engine.progress import Progress, no_progress

_BREAKS = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def prepare_streams() -> None:
    """Files and pipes get UTF-8. A terminal gets escapes for the letters that it lacks."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(*lines: str) -> None:
    _write(sys.stdout, lines)


def say_on_stderr(*lines: str) -> None:
    _write(sys.stderr, lines)


def note(*messages: str) -> None:
    say_on_stderr(*(f"pcru: {message}" for message in messages))


def say_json(content: object) -> None:
    in_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    print(json.dumps(content, ensure_ascii=not in_unicode, indent=2))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    say(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def derivation_count(number: int) -> str:
    """A count of derivations, in full while it can still be read."""
    return f"{number:,}" if number < 10**15 else f"about 10^{math.log10(number):.0f}"


def first_few(shown: int, total: int) -> str:
    """What the heading of a list adds if the list is cut short."""
    return f", the first {shown} (--json lists all)" if total > shown else ""


@contextmanager
def progress(label: str, shown: bool = True) -> Iterator[Progress]:
    """A counter on a terminal, once the work has lasted half a second."""
    due, width = time.monotonic() + 0.5, 0

    def show(done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            line = (f"{label}: {done:,}" + (f" of {total:,}" if total else "")).ljust(width)
            due, width = time.monotonic() + 0.1, len(line)
            print(line, end="\r", file=sys.stderr, flush=True)

    try:
        yield show if shown and sys.stderr.isatty() else no_progress
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)


def _write(stream: TextIO, lines: Sequence[str]) -> None:
    """Print each string as one line. On a terminal, control characters are escaped."""
    for line in lines:
        if not line.isprintable():
            line = _BREAKS.sub(" ", line)
            if stream.isatty():
                line = _CONTROLS.sub(lambda found: repr(found[0])[1:-1], line)
        print(line, file=stream)
