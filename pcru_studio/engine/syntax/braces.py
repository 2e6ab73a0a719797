"""Finding the `{...}` and the conditions in a line, which have a syntax of their own."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from .names import RELATION

MAX_NESTING = 32
STRAY_BRACE = "Braces hold a field, a variable or an expression, as in {number(price, 2)}."

# Inside a string, an expression's own strings may have their quotation marks escaped.
INNER_STRING = r'"(?:[^"\\]|\\.)*+"|\\"(?:[^"\\]|\\[^"])*+\\"'
_QUOTED = rf"{INNER_STRING}|`[^`]++`"

_EXPRESSION = regex.compile(rf'\{{(?:{_QUOTED}|[^{{}}"])++\}}')
_HEADING = regex.compile(rf'\{{\s*+(?:each|list|rest)(?!\w)(?:{_QUOTED}|[^{{}}":])*+:')
_IN_STRING = regex.compile(r'\\u[0-9a-fA-F]{4}|\\.|\{\{|\{|"')
_IN_BODY = regex.compile(r'["{}#]')
_IN_LINE = regex.compile(r'["{#]')
_IN_INPUT_LINE = regex.compile(r'(?<=[(,.\s-])`[^`]++`(?=\s*+(?:[(),-]|split))|["{#]')
_GUARD = regex.compile(
    rf"""(?x) \s*+ {RELATION} \s*+ (?: \( (?: {_QUOTED} | [^()"] )*+ \) \s*+ )?
    (?<guard> (?:when|says|otherwise)(?!\w) (?: \s*+ (?: {_QUOTED} | (?!->)[^→\#\s] ) )*+ )"""
)
_CODE = regex.compile(rf"(?:\s*+(?:{_QUOTED}|[^#\s]))*+")


class Braces(NamedTuple):
    """A stretch from a `{` to just after its `}`."""

    start: int
    end: int
    body: int = 0  # where the right side of `each`, `list` or `rest` begins


class Special(NamedTuple):
    """A stretch of a word or a string that does not stand for itself."""

    start: int
    end: int
    kind: Literal["placeholder", "escape", "stray_brace"]


def braces_at(line: str, start: int, depth: int = 0) -> Braces | None:
    """The braces that open at an offset outside any string, if they close."""
    if not (heading := _HEADING.match(line, start)):
        found = _EXPRESSION.match(line, start)
        return Braces(*found.span()) if found else None
    at: int | None = heading.end()
    while at and depth < MAX_NESTING and (mark := _IN_BODY.search(line, at)) and mark[0] != "#":
        if mark[0] == "}":
            return Braces(start, mark.end(), heading.end())
        if mark[0] == '"':
            at = string_end(line, mark.start())
        else:
            inner = braces_at(line, mark.start(), depth + 1)
            at = inner.end if inner else None
    return None


def heading_end(line: str, start: int) -> int:
    """Where the colon of `{each list:` ends, or 0 if no repeat opens at the offset."""
    found = _HEADING.match(line, start)
    return found.end() if found else 0


def string_end(line: str, start: int) -> int | None:
    """The offset after the string that opens at `start`, if it closes."""
    marks = _string_marks(line, start + 1, len(line))
    return next((mark.end for mark in marks if line[mark.start] == '"'), None)


def specials(line: str, start: int, end: int) -> Iterator[Special]:
    """The placeholders, escapes and stray braces in a word or a string. A word has no escapes."""
    if line.startswith('"', start):
        yield from (mark for mark in _string_marks(line, start + 1, end) if line[mark.start] != '"')
    else:
        yield from (
            Special(*f.span(), "placeholder") for f in _EXPRESSION.finditer(line, start, end)
        )


def guard_span(line: str) -> tuple[int, int] | None:
    """Where the `when`, `says` and `otherwise` of a rule's first line stand."""
    found = _GUARD.match(line)
    return found.span("guard") if found else None


def code_end(line: str, start: int) -> int:
    """Where an expression that runs to the end of its line ends, before any comment."""
    found = _CODE.match(line, start)
    return found.end() if found else start


def masked(line: str, kind: str, start: int = 0) -> str:
    """The line with `x` for all that is inside braces, and `{:` at the start of a repeat."""
    marks = _IN_INPUT_LINE if kind == "input" else _IN_LINE
    parts, done, at = list[str](), 0, start
    while (mark := marks.search(line, at)) and mark[0] != "#":
        at, found = mark.end(), list[Braces]()
        if mark[0] == '"':
            at = string_end(line, mark.start()) or len(line)
            inside = specials(line, mark.start(), at)
            found += (Braces(s.start, s.end) for s in inside if s.kind == "placeholder")
        elif mark[0] == "{":
            if not (braces := braces_at(line, mark.start())):
                break
            at, found = braces.end, [braces]
        for first, end, body in found:
            parts += line[done : first + 1], (":" if body else "x") + "x" * (end - first - 3)
            done = end - 1
    return "".join(parts) + line[done:]


def _string_marks(line: str, at: int, end: int) -> Iterator[Special]:
    while mark := _IN_STRING.search(line, at, end):
        at = mark.end()
        if mark[0] != "{":
            yield Special(*mark.span(), "escape")
        # In `"{" A "}"`, the braces are meant as words.
        elif not line.startswith('"', at) and (found := _EXPRESSION.match(line, at - 1, end)):
            at = found.end()
            yield Special(*found.span(), "placeholder")
        else:
            yield Special(*mark.span(), "stray_brace")
