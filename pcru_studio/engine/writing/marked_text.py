"""Putting the markup back into a text that was spaced and cased without it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pcru_studio.engine.grammar.terms import NO_SPACE
from . import escaping
from .escaping import MarkedCharacters, escape_html, role_of
from .markdown_escaping import escape_markdown
from .pieces import AS_IS, OWN, Piece
from .spacing import BLOCK, JoinedWords

_PAIRED = ("emphasis", "code")


class _Stretch(NamedTuple):
    word: int | None  # None for a space between words
    text: str
    role: str  # as `MarkedCharacters` has it
    side: int = 0


def marked_text(
    pieces: Sequence[Sequence[Piece]], joined: JoinedWords, letters: Sequence[str], markup: str
) -> tuple[str, list[tuple[int, int]]]:
    """The final text and each word's span, from what each character of `joined` becomes."""
    stretches = _stretches(pieces, joined, letters)
    text = "".join(each.text for each in stretches)
    escaped = MarkedCharacters(text, "".join(each.role * len(each.text) for each in stretches))
    if markup:
        (escape_html if markup == "html" else escape_markdown)(escaped)

    bounds: dict[int, tuple[int, int]] = {}
    ends = escaped.moved(list(accumulate(len(each.text) for each in stretches)))
    for each, start, end in zip(stretches, [0, *ends], ends, strict=False):
        if each.word is not None:
            bounds[each.word] = bounds.get(each.word, (start, end))[0], end
    spans, last = [], 0
    for word in range(len(pieces)):
        spans.append(bounds.get(word, (last, last)))
        last = spans[-1][1]
    return escaped.text, spans


def _stretches(
    pieces: Sequence[Sequence[Piece]], joined: JoinedWords, letters: Sequence[str]
) -> list[_Stretch]:
    done: list[_Stretch] = []
    marks: list[_Stretch] = []  # the markup since the last text
    text, last_word, last_end = joined.text, 0, 0
    for word, (at, _) in enumerate(joined.spans):
        for piece in pieces[word]:
            if piece.text == NO_SPACE and piece.origin == OWN and not piece.span:
                continue
            start, at = at, at + len(piece.text)
            if piece.span and piece.text in ("", BLOCK) and piece.span.kind != "character":
                _add_mark(marks, word, piece, joined.own[at : at + 1])
                continue
            between, space = text[last_end:start], "".join(letters[last_end:start])
            if piece.is_code and not marks:
                space = between
            elif BLOCK in between:
                touches = text[last_end - 1].isspace() or piece.text[0].isspace()
                is_joined = not joined.joins.isdisjoint(range(last_end, start + 1))
                space = " " if last_end and word > last_word and not touches | is_joined else ""
            if space:
                marks.insert(_place_for_space(marks), _Stretch(None, space, escaping.OWN))
            done += marks
            done.append(_text(word, piece, "".join(letters[start:at])))
            marks, last_word, last_end = [], word, at
    return done + marks


def _add_mark(marks: list[_Stretch], word: int, piece: Piece, following: str) -> None:
    assert piece.span
    kind, side, written = piece.span.kind, piece.span.side, piece.written
    if kind == "marker" and not written[-1].isspace() and following.strip():
        written += " "
    role = role_of(kind, side)
    partner = _Stretch(None, written, role_of(kind, -side), -side)
    if kind in _PAIRED and marks and marks[-1][1:] == partner[1:]:
        marks.pop()  # `****` is neither an empty pair nor the joint of two
    else:
        marks.append(_Stretch(word, written, role, side))


def _place_for_space(marks: Sequence[_Stretch]) -> int:
    """Where the fewest tags are open: after those that close, and before those that open."""
    depths = [0, *accumulate(each.side for each in marks)]
    return depths.index(min(depths))


def _text(word: int, piece: Piece, letters: str) -> _Stretch:
    if piece.span:
        # An entity keeps its spelling, and any space that the language put beside it.
        before, found, after = letters.partition(piece.text)
        written = before + piece.written + after if found else piece.written
        return _Stretch(word, written, escaping.MARKUP)
    if piece.is_code:
        return _Stretch(
            word, piece.text, escaping.OWN_CODE if piece.origin == OWN else escaping.CODE
        )
    if piece.origin == AS_IS:
        return _Stretch(word, piece.text, escaping.MARKUP)
    return _Stretch(word, letters, escaping.OWN if piece.origin == OWN else escaping.VALUE)
