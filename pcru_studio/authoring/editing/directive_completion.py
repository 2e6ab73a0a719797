"""What may be written in a `language` line and in a `table` line."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import regex

from pcru_studio.engine.corpus.files import SUFFIXES
from pcru_studio.engine.expressions.formats import language_names
from .candidates import Completion, Completions, matching

MOST_LISTED = 2_000  # of a folder's files
COMMON = ("en", "en_GB", "de", "fr", "es", "it", "pt", "nl")

_LANGUAGE = regex.compile(r"\s*language\s+([\w-]*)")
_TABLE = regex.compile(r'\s*table\s+\w+\s*=\s*("[^"]*)?')


def complete_language(head: str, tail: str) -> Completions:
    if not (found := _LANGUAGE.fullmatch(head)):
        return Completions("", ())
    typed = found[1]
    offered = matching(_languages(), typed.replace("-", "_"))
    return Completions(typed, offered, needed=True, rest=len(regex.split(r"[^\w-]", tail)[0]))


def complete_table(head: str, tail: str, folder: Path | None) -> Completions:
    """`folder` is that of the line's own file, if it has been saved."""
    if not (folder and (found := _TABLE.fullmatch(head))):
        return Completions("", ())
    typed = found[1] or ""
    offered = matching(_files(folder, typed[1 : typed.rfind("/") + 1]), typed)
    rest = regex.match(r'[^"#]*"', tail) if typed else None
    return Completions(typed, offered, needed=True, rest=len(rest[0]) if rest else 0)


@cache
def _languages() -> list[Completion]:
    names = language_names()
    codes = dict.fromkeys([*COMMON, *sorted(names, key=lambda code: (len(code), code))])
    return [Completion(code, "language", names[code]) for code in codes]


def _files(folder: Path, within: str) -> Iterator[Completion]:
    with suppress(OSError, ValueError):
        for path in sorted(islice((folder / within).iterdir(), MOST_LISTED)):
            if path.suffix.lower() in SUFFIXES and not regex.search(r'^[.~]|["\\]', path.name):
                yield Completion(f'"{within}{path.name}"', "file")
