"""Editing that needs only the lines at the cursor: comments, brackets, alternatives, indents."""

from collections.abc import Sequence
from functools import lru_cache

from pcru_studio.engine.syntax import lexemes as lex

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
        if lexeme in ("weight", "variable", "field") and line[start] in "[{":
            groups[start] = groups[end - 1] = [start, end - 1]
        elif lexeme == "mark" and line[start] in "([{":
            groups[start] = [start]
            waiting.append(start)
        elif lexeme == "mark" and line[start] in _OPENERS:
            closes = waiting and line[waiting[-1]] == _OPENERS[line[start]]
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


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _uncommented(line: str) -> str:
    return indent(line) + line.lstrip().removeprefix("#").removeprefix(" ")
