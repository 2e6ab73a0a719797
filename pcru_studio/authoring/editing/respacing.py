"""Texts that differ only in comments, spacing and line breaks, and places from one in the other."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pcru_studio.engine.errors import Diagnostic, Edit, Fix, Span
from pcru_studio.engine.syntax.lexemes import continues, is_blank, scan, statement_kind

_Statement = list[tuple[int, str]]  # its lines, with their numbers from 0
_Position = tuple[int, int]  # a line and a column, from 0
_WORDS = ("word", "string", "nonterminal", "terminal_relation")


class _Piece(NamedTuple):
    """A lexeme."""

    start: int
    end: int
    code: str  # its text, marked if the space before it has meaning


def code_of(text: str) -> list[list[str]]:
    """Each statement's lexemes, which are all that the text means."""
    return [_code(statement) for statement in _statements(text)]


@lru_cache(maxsize=8)
def same_code(one: str, other: str) -> bool:
    """As comparing their `code_of`, but it scans only the statements that differ."""
    if one == other:
        return True
    ours, theirs = _statements(one), _statements(other)
    return len(ours) == len(theirs) and all(
        [line for _, line in a] == [line for _, line in b] or _code(a) == _code(b)
        for a, b in zip(ours, theirs, strict=True)
    )


def same_files(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    return one.keys() == other.keys() and all(same_code(one[name], other[name]) for name in one)


class Respacing:
    """Moves places from some files to others with the same code. The names may differ."""

    def __init__(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        self._files = {
            was: (now, None if old[was] == new[now] else _File(old[was], new[now]))
            for was, now in zip(old, new, strict=True)
        }

    def span(self, span: Span) -> Span:
        return self._edit(Edit(span, "")).span

    def fix(self, fix: Fix) -> Fix:
        return replace(fix, edits=tuple(map(self._edit, fix.edits)))

    def diagnostic(self, problem: Diagnostic) -> Diagnostic:
        fixes = tuple(map(self.fix, problem.fixes))
        return replace(problem, span=self.span(problem.span), fixes=fixes)

    def _edit(self, edit: Edit) -> Edit:
        at, text = edit.span, edit.text
        name, file = self._files.get(at.file, (at.file, None))
        if file is None:
            return Edit(replace(at, file=name), text)
        start, end = (at.line - 1, at.column - 1), (at.end_line - 1, at.end_column - 1)
        if start == end:
            start = end = file.moved(start, is_end=True, for_line=text.startswith("\n"))
        else:
            start, end = file.moved(start, is_end=False), file.moved(end, is_end=True)
        if start > file.end:  # the text no longer ends in a line break
            text = text and "\n" + text
        start, end = min(start, file.end), min(max(start, end), file.end)
        return Edit(Span(name, start[0] + 1, start[1] + 1, end[0] + 1, end[1] + 1), text)


class _File:
    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = _statements(old), _statements(new)
        self._firsts = [statement[0][0] for statement in self._old]
        self.end = new.count("\n"), len(new) - new.rfind("\n") - 1

    def moved(self, position: _Position, *, is_end: bool, for_line: bool = False) -> _Position:
        """With `for_line`, the end of a line stays one, though it has gained a comment."""
        line, column = position
        if (at := bisect_right(self._firsts, line) - 1) < 0:
            return 0, 0
        old, new = _placed(self._old[at]), _placed(self._new[at])
        begun = [n for n, (own, piece) in enumerate(old) if (own, piece.start) <= position]
        if not begun:
            return new[0][0], 0
        last = begun[-1]
        if is_end and last and (old[last - 1][0], old[last - 1][1].end) == position:
            last -= 1
        (was, piece), (now, moved) = old[last], new[last]
        ends_line = not new[last + 1 :] or new[last + 1][0] > now
        if was < line:
            return (now + 1, 0) if ends_line else (now, moved.end)
        if column < piece.end:
            return now, min(moved.start + column - piece.start, moved.end)
        if ends_line and (for_line or column > piece.end):
            is_line_end = column >= len(dict(self._old[at])[line])
            return now, len(dict(self._new[at])[now]) if is_line_end else moved.end
        return now, moved.end


def _statements(text: str) -> list[_Statement]:
    found: list[_Statement] = []
    for number, line in enumerate(text.split("\n")):
        if not is_blank(line):
            if found and continues(line):
                found[-1].append((number, line))
            else:
                found.append([(number, line)])
    return found


def _code(statement: _Statement) -> list[str]:
    kind = statement_kind(statement[0][1], "rule")
    return [piece.code for _, line in statement for piece in _pieces(line, kind)]


def _placed(statement: _Statement) -> list[tuple[int, _Piece]]:
    kind = statement_kind(statement[0][1], "rule")
    return [(number, piece) for number, line in statement for piece in _pieces(line, kind)]


@lru_cache(maxsize=1 << 14)
def _pieces(line: str, statement: str) -> Sequence[_Piece]:
    pieces, open_end = [], None  # where the last lexeme ends, if another could run on from it
    for start, end, kind in scan(line, statement):
        text = line[start:end]
        if kind != "comment":
            may_run_on = kind in _WORDS or (kind, text) in (("brace", "{"), ("mark", "("))
            is_apart = may_run_on and open_end is not None and open_end < start
            code = "".join(text.split()) if kind == "weight" else text
            pieces.append(_Piece(start, end, "\n" * is_apart + code))
            open_end = end if kind in _WORDS or (kind, text) == ("brace", "}") else None
    return pieces
