"""The parser of `{...}`. The loader, the editor's colours and its completion all use it."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import regex

from pcru_studio.engine.syntax.names import CAPITALISED, FIELD

Content = Literal["variable", "field"]
"""What braces hold: a variable in a rule, and a field in the `input` line."""

STRAY_BRACE = "Braces hold a variable, as in {Text}."

_NAMES: dict[Content, str] = {"variable": CAPITALISED, "field": FIELD}


class Special(NamedTuple):
    """A stretch of a word or a string that does not stand for itself."""

    start: int
    end: int
    kind: Literal["placeholder", "escape", "stray_brace"]


def pattern(content: Content) -> str:
    return rf"\{{{_NAMES[content]}\}}"


def specials(line: str, start: int, end: int, content: Content) -> Iterator[Special]:
    """The placeholders, escapes and stray braces in a word or a string. A word has no escapes."""
    for found in _specials(content, line.startswith('"', start)).finditer(line, start, end):
        if found["placeholder"]:
            yield Special(*found.span(), "placeholder")
        else:
            yield Special(*found.span(), "stray_brace" if found[0] == "{" else "escape")


def opens_at(line: str, offset: int) -> bool:
    """Whether a lexeme that starts here, and is a name, stands in braces."""
    return line.startswith("{", offset)


def name_span(start: int, end: int) -> tuple[int, int]:
    """Where the name is, in the placeholder from `start` to `end`."""
    return start + 1, end - 1


def is_open(before: str) -> bool:
    """Whether a name that follows some text would be the content of a placeholder."""
    return before.endswith("{") and not before.endswith("{{")


@cache
def _specials(content: Content, quoted: bool) -> regex.Pattern[str]:
    own = f"(?<placeholder>{pattern(content)})"
    return regex.compile(rf"\\.|\{{\{{|{own}|\{{" if quoted else own)
