"""Making edits to a text, and finding the edits between two texts."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from pcru_studio.engine.errors import Edit, Fix
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_sources
from .index import NameIndex
from .separation import separated

_MOST_COMPARED = 1_000  # lines: the comparison can take quadratic time


class Change(NamedTuple):
    """A text to put between two offsets, which count code points."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Make edits that are all in this text, and do not overlap."""
    lines = text.split("\n")
    starts = _starts(lines)

    def offset(line: int, column: int) -> int:
        if line > len(lines):
            return len(text)
        return starts[line - 1] + min(column - 1, len(lines[line - 1]))

    changes = (
        Change(offset(at.line, at.column), offset(at.end_line, at.end_column), edit.text)
        for edit in edits
        for at in [edit.span]
    )
    return apply_changes(text, changes)


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    parts, done = list[str](), 0
    for change in sorted(changes, key=lambda change: change[:2]):
        parts += text[done : change.start], change.text
        done = change.end
    return "".join(parts) + text[done:]


def apply_fix(texts: Mapping[str, str], fix: Fix) -> dict[str, str]:
    """The new text of each file that a fix changes."""
    edits = list(separated(NameIndex(texts), fix.edits))
    return {
        file: apply_edits(texts[file], (edit for edit in edits if edit.span.file == file))
        for file in dict.fromkeys(edit.span.file for edit in fix.edits)
    }


def edited_grammar(grammar: Grammar, fix: Fix) -> Grammar | None:
    return load_sources({**grammar.files, **apply_fix(grammar.sources, fix)}).grammar


def differences(old: str, new: str) -> list[Change]:
    """Small changes that turn one text into the other, in order, with offsets in the old one."""
    whole = _trimmed(0, old, new)
    start = old.rfind("\n", 0, whole.start) + 1
    before = old[start : whole.end].split("\n")
    after = (old[start : whole.start] + whole.text).split("\n")
    if len(before) == len(after):
        changes = list(map(_trimmed, _starts(before, start), before, after))
    elif max(len(before), len(after)) <= _MOST_COMPARED:
        changes = list(_by_lines(start, before, after))
    else:
        changes = [whole]
    return [change for change in changes if change.text or change.start < change.end]


def common_start(one: str, other: str) -> int:
    """The length of the start that two texts share."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: not other.startswith(one[:length]))


def _by_lines(start: int, before: list[str], after: list[str]) -> Iterator[Change]:
    starts = _starts(before, start)
    old, new = ([f"{line}\n" for line in lines[:-1]] + lines[-1:] for lines in (before, after))
    for verb, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if verb != "equal":
            yield _trimmed(min(starts[a], starts[-1] - 1), "".join(old[a:b]), "".join(new[c:d]))


def _trimmed(start: int, old: str, new: str) -> Change:
    head = common_start(old, new)
    tail = common_start(old[head:][::-1], new[head:][::-1])
    return Change(start + head, start + len(old) - tail, new[head : len(new) - tail])


def _starts(lines: list[str], first: int = 0) -> list[int]:
    return list(accumulate((len(line) + 1 for line in lines), initial=first))
