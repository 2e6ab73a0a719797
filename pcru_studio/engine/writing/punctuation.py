"""Dropping one of two marks that meet: "Acme Inc." ends its sentence with one full stop."""

import unicodedata
from collections.abc import Container, Sequence
from functools import cache
from typing import Literal

import regex

MOST_MARKS = 6  # a longer run is kept as written, so that a rule which loops gives new texts

MarkKind = Literal["comma", "pause", "full stop", "end", "bracket", "quote", ""]
ENDS: tuple[MarkKind, ...] = ("full stop", "end")

_RUN = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Quotation_Mark}\p{lb=IN}]{2,}")
_ELLIPSIS = regex.compile(r"\.{3,}|\.(?=\w)")  # or a dot that starts a word, as in .5


@cache
def kind(mark: str) -> MarkKind:
    """A mark's class. "pause" is a colon or semicolon, and "end" any other sentence ender."""
    name = unicodedata.name(mark, "") if mark else ""
    if regex.match(r"[\p{Sentence_Terminal}\p{lb=IN}]", mark):
        return "full stop" if "FULL STOP" in name or "DANDA" in name else "end"
    if regex.match(r"\p{Terminal_Punctuation}", mark):
        return "comma" if "COMMA" in name else "pause"
    if regex.match(r"\p{Quotation_Mark}", mark):
        return "quote"
    return "bracket" if regex.match(r"\p{Pe}", mark) else ""


def dropped_before(mark: str, following: str) -> bool:
    """Whether a rule's mark is left out before another: the comma of ", ." is."""
    if kind(mark) == "comma":
        return kind(following) not in ("", "quote") and following != "…"
    return kind(mark) == "pause" and (kind(following) == "full stop" or following == mark)


def dropped_after(mark: str, last: str, following: str) -> bool:
    """Whether a rule's mark is left out after another: the full stop of "! ." is."""
    if kind(mark) == "full stop":
        return kind(last) in ENDS and (_is_wide(last) or not _is_wide(mark))
    if kind(mark) == "comma" and last in ("!", "?"):
        return kind(following) == "quote"
    return mark == last and kind(mark) in ("comma", "pause", "end")


def surplus_marks(
    text: str, own: str, spans: Sequence[tuple[int, int]], joined: Container[int]
) -> list[int]:
    """The offsets of the rules' marks that a neighbouring word or value makes redundant.

    Nothing is taken from a value, from inside one string, or from where a rule wrote \\b.
    """
    surplus: list[int] = []
    bounds: set[int] = set()
    for run in _RUN.finditer(text):
        start, end = run.span()
        if end - start > MOST_MARKS:
            continue
        bounds = bounds or {at for span in spans for at in span}
        edges = bounds.intersection(range(start + 1, end))
        edges.update(
            at
            for at in range(start + 1, end)
            if (own[at] == text[at]) != (own[at - 1] == text[at - 1])
        )
        dots = {
            at for found in _ELLIPSIS.finditer(own, start, end + 1) for at in range(*found.span())
        }
        kept = [start]
        for at in range(start + 1, end):
            if at in edges and at not in joined and at not in dots and own[at] == text[at]:
                if own[at - 1] == text[at - 1] and dropped_before(text[at - 1], text[at]):
                    surplus += [kept.pop()] if kept[-1:] == [at - 1] else []
                if _repeats(text, own, kept, at):
                    surplus.append(at)
                    continue
            kept.append(at)
    return surplus


def _repeats(text: str, own: str, kept: Sequence[int], at: int) -> bool:
    """Whether a mark is redundant after those kept, as a stop after `."` is. "! !" stays."""
    if kind(text[at]) == "full stop":
        last = next((text[each] for each in reversed(kept) if kind(text[each]) != "quote"), "")
        return dropped_after(text[at], last, "")
    return (
        bool(kept)
        and own[kept[-1]] != text[kept[-1]]
        and dropped_after(text[at], text[kept[-1]], text[at + 1 : at + 2])
    )


def _is_wide(mark: str) -> bool:
    return unicodedata.east_asian_width(mark) in ("W", "F")
