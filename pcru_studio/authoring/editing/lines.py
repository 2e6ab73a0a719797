"""Editing that needs only the lines at the cursor: comments, brackets, alternatives, indents."""

from collections.abc import Sequence
from functools import lru_cache

from pcru_studio.engine.syntax import lexemes as lex
from .line_parts import line_parts

_OPENERS = {")": "(", "]": "[", "}": "{"}


def toggle_comments(lines: Sequence[str]) -> list[str]:
    """Make comments of some lines or, if they all are, take one # from each."""
    written = [line for line in lines if line.strip()]
    if all(map(lex.is_blank, written)):
        return [_uncommented(line) for line in lines]
    depth = min(len(indent(line)) for line in written)
    return [f"{line[:depth]}# {line[depth:]}" if line.strip() else line for line in lines]


def brackets_at(line: str, kind: str, offset: int) -> list[int]:
    """The offsets of the bracket that a cursor touches and, if it has one, of its partner."""
    groups: dict[int, list[int]] = {}
    waiting: list[int] = []
    for start, end, lexeme in lex.scan(line, kind):
        mark = line[start] if lexeme in ("mark", "brace", "operator") else ""
        if lexeme == "weight":
            groups[start] = groups[end - 1] = [start, end - 1]
        elif mark in _OPENERS.values():
            groups[start] = [start]
            waiting.append(start)
        elif mark in _OPENERS:
            # A brace closes even if a bracket inside it was left open.
            while mark == "}" and waiting and line[waiting[-1]] != "{":
                waiting.pop()
            closes = waiting and line[waiting[-1]] == _OPENERS[mark]
            groups[start] = groups[waiting.pop()] if closes else []
            groups[start].append(start)
    at = offset - 1 if offset - 1 in groups else offset
    return sorted(groups.get(at, ()), key=lambda other: other != at)


@lru_cache(maxsize=512)
def alternatives(line: str, kind: str) -> tuple[str, list[tuple[int, int]]]:
    """The left side on a line, if any, and where each alternative or member starts and ends."""
    left: str | None = None
    places: list[tuple[int, int]] = []
    fresh = False
    for start, end, lexeme in lex.scan(line, kind):
        if lexeme == "mark" and line[start:end] in ("->", "→", "=", "|"):
            left, fresh = line[:start].strip() if left is None else left, True
        elif left is not None and lexeme != "comment":
            places.append((start if fresh else places.pop()[0], end))
            fresh = False
    return left or "", places


def break_points(line: str) -> tuple[list[int], list[int]]:
    """Where a line may wrap: at its arrows and bars, and outside brackets and placeholders."""
    marks, words = [], []
    for part in line_parts(line, ""):
        if part.kind == "mark" and part.text in ("->", "→", "|"):
            marks.append(part.start)
        elif line[part.start - 1 : part.start].isspace() and part.kind != "comment":
            words += [] if part.enclosed else [part.start]
    return marks, words


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _uncommented(line: str) -> str:
    return indent(line) + line.lstrip().removeprefix("#").removeprefix(" ")
