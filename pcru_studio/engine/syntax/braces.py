"""Finding the `{...}` and the conditions in a line, which have a syntax of their own."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

from .names import RELATION

MAX_NESTING = 32
STRAY_BRACE = "Braces hold a field, a variable or an expression, as in {number(price, 2)}."

# Inside a string, an expression's own strings may have their quotation marks escaped.
INNER_STRING = r'"(?:[^"\\]|\\.)*+"|\\"(?:[^"\\]|\\[^"])*+\\"'
_QUOTED = rf"{INNER_STRING}|`[^`]++`"

_EXPRESSION = regex.compile(rf'\{{(?:{_QUOTED}|\w++|[^{{}}"])++\}}')
_HEADING = regex.compile(rf'\{{\s*+(?:each|list|rest)(?!\w)(?:{_QUOTED}|[^{{}}":])*+:')
_IN_STRING = regex.compile(r'\\u[0-9a-fA-F]{4}|\\.|\{\{|\{|"')
_IN_BODY = regex.compile(r'["{}#]')
# A mark, or else all of a placeholder or of a string with nothing special, as most are.
_MARK = (
    rf'(?=["{{#])(?:(?!{_HEADING.pattern})(?<expression>{_EXPRESSION.pattern})'
    r'|(?<plain>"[^"\\{]*+")|.)'
)
_IN_LINE = regex.compile(_MARK)
_IN_INPUT_LINE = regex.compile(rf"(?<=[(,.\s-])`[^`]++`(?=\s*+(?:[(),-]|split))|{_MARK}")
_GUARD = regex.compile(
    rf"""(?x) \s*+ {RELATION} \s*+ (?: \( (?: {_QUOTED} | [^()"] )*+ \) \s*+ )?
    (?<guard> (?:when|says|otherwise)(?!\w)
        (?: \s*+ (?: \w++ | {_QUOTED} | (?!->)[^→\#\s] ) )*+ )"""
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
    for mark in _string_marks(line, start + 1, len(line)):
        if line[mark.start] == '"':
            return mark.end
    return None


def specials(line: str, start: int, end: int) -> Iterator[Special]:
    """The placeholders, escapes and stray braces in a word or a string. A word has no escapes."""
    for first, last, kind in specials_of(line[start:end]):
        yield Special(first + start, last + start, kind)


@lru_cache(maxsize=1 << 12)
def specials_of(text: str) -> tuple[Special, ...]:
    """As `specials`, for a word or a string alone."""
    if text.startswith('"'):
        return tuple([m for m in _string_marks(text, 1, len(text)) if text[m.start] != '"'])
    return tuple([Special(*found.span(), "placeholder") for found in _EXPRESSION.finditer(text)])


def guard_span(line: str) -> tuple[int, int] | None:
    """Where the `when`, `says` and `otherwise` of a rule's first line stand."""
    found = ("when" in line or "says" in line or "otherwise" in line) and _GUARD.match(line)
    return found.span("guard") if found else None


def code_end(line: str, start: int) -> int:
    """Where an expression that runs to the end of its line ends, before any comment."""
    found = _CODE.match(line, start)
    return found.end() if found else start


def masked(line: str, kind: str, start: int = 0) -> str:
    """The line with `x` for all that is inside braces, and `{:` at the start of a repeat."""
    marks = _IN_INPUT_LINE if kind == "input" else _IN_LINE
    parts, done, at = list[str](), 0, start
    while mark := marks.search(line, at):
        first, at = mark.span()
        found: Sequence[tuple[int, int, int]]
        if mark.lastgroup == "expression":
            found = [(first, at, 0)]
        elif mark.lastgroup == "plain" or line[first] == "`":
            continue
        elif line[first] == '"':
            at = string_end(line, first) or len(line)
            inside = specials(line, first, at)
            found = [(each.start, each.end, 0) for each in inside if each.kind == "placeholder"]
        elif line[first] == "{" and (repeat := braces_at(line, first)):
            at, found = repeat.end, [repeat]
        else:
            break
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
