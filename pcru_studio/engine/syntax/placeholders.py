"""The parser of `{...}`. The loader, the editor's colours and its completion all use it."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import regex

from pcru_studio.engine.grammar.placeholder import FUNCTIONS, Placeholder
from .names import CAPITALISED, FIELD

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
    calls = "".join(rf"|{function}\({_NAMES[content]}\)" for function in FUNCTIONS)
    return rf"\{{(?:{_NAMES[content]}{calls})\}}"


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


def parse(line: str, start: int, end: int) -> Placeholder[tuple[int, int]]:
    """The placeholder from `start` to `end`, with the place of its name as its content."""
    if format := FUNCTIONS.get(line[start + 1 : end].partition("(")[0]):
        return Placeholder((start + len(format.function) + 2, end - 2), format)
    return Placeholder((start + 1, end - 1))


def is_open(before: str) -> bool:
    """Whether a name that follows some text would be the content of a placeholder."""
    return before.endswith("{") and not before.endswith("{{")


@cache
def _specials(content: Content, quoted: bool) -> regex.Pattern[str]:
    own = f"(?<placeholder>{pattern(content)})"
    return regex.compile(rf"\\.|\{{\{{|{own}|\{{" if quoted else own)
