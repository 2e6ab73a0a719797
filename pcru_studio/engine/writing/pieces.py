"""Cutting words into the text that a reader sees and the markup around it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Protocol

from pcru_studio.engine.corpus.markup import markup_spans
from pcru_studio.engine.corpus.markup_spans import EDGE, VALUE, MarkupSpan
from pcru_studio.engine.grammar.terms import NO_SPACE
from .markup_values import filled
from .spacing import BLOCK, BREAK, RELATION, WordShape

# Where a character comes from. An empty value has a character too, so that `<a b={c}>` can be read.
OWN, ESCAPED, AS_IS, EMPTY, IN_RELATION = "o", "v", "a", "e", "r"

_STAND_INS = {"block": BLOCK, "line": BLOCK, "break": BREAK, "image": VALUE, "bar": "|"}


class Parts(Protocol):
    """A `Word`."""

    @property
    def parts(self) -> tuple[str, ...]: ...
    @property
    def is_relation(self) -> bool: ...
    @property
    def as_is(self) -> tuple[int, ...]: ...
    def __hash__(self) -> int: ...


class Piece(NamedTuple):
    """Markup, or text that all has one origin."""

    text: str  # what spacing and casing see, with any `NO_SPACE` of the rule's
    origin: str
    span: MarkupSpan | None = None
    written: str = ""  # the markup, with its values escaped
    is_code: bool = False  # whether it is text that Markdown shows letter for letter


def pieces_of(words: Sequence[Parts], markup: str) -> list[list[Piece]]:
    """The pieces of each word."""
    sources = [_source(word) for word in words]
    text, masked, origins = (EDGE.join(["", *(s[i] for s in sources), ""]) for i in range(3))
    spans = markup_spans(text, masked, markup)[::-1]
    found, at, is_code = [], 1, False
    for source in sources:
        end, pieces = at + len(source[0]), list[Piece]()
        while spans and spans[-1].start < end:
            span = spans.pop()
            pieces += _runs(text[at : span.start], origins[at : span.start], is_code)
            here = slice(span.start, span.end)
            pieces.append(_markup(span, text[here], origins[here], markup))
            if span.kind in ("code", "fence", "autolink"):
                is_code = span.side > 0
            at = span.end
        found.append([*pieces, *_runs(text[at:end], origins[at:end], is_code)])
        at = end + 1
    return found


def shape_of(pieces: Sequence[Piece]) -> WordShape:
    text = own = ""
    joined: list[int] = []
    for piece in pieces:
        mask = RELATION if piece.origin == IN_RELATION else VALUE
        if piece.span and piece.span.kind in _STAND_INS:
            text += piece.text
            own += BLOCK if piece.span.kind == "bar" else piece.text
        elif piece.origin != OWN:
            text += piece.text
            own += mask * len(piece.text)
        elif piece.text == NO_SPACE and not piece.span:
            joined.append(len(text))
        else:
            text += piece.text
            own += piece.text
    return WordShape(text, own, tuple(joined))


@lru_cache(maxsize=1 << 14)
def _source(word: Parts) -> tuple[str, str, str]:
    """A word's text, the same with the values hidden that hold no markup, and its origins."""
    text = masked = origins = ""
    for index, part in enumerate(word.parts):
        origin = ESCAPED if index % 2 else OWN
        origin = IN_RELATION if word.is_relation else AS_IS if index in word.as_is else origin
        if origin == ESCAPED and not part:
            part, origin = VALUE, EMPTY
        text += part
        masked += part if origin in (OWN, AS_IS) else VALUE * len(part)
        origins += origin * len(part)
    return text, masked, origins


@lru_cache(maxsize=1 << 14)
def _runs(text: str, origins: str, is_code: bool) -> tuple[Piece, ...]:
    pieces = []
    for part, origin in _by_origin(text, origins):
        for count, run in enumerate(part.split(NO_SPACE) if origin == OWN else [part]):
            pieces += [Piece(NO_SPACE, OWN)] if count else []
            pieces += [Piece(run, origin, is_code=is_code)] if run else []
    return tuple(pieces)


def _markup(span: MarkupSpan, text: str, origins: str, markup: str) -> Piece:
    parts = [
        (part, True) if origin in (ESCAPED, EMPTY) else (part.replace(NO_SPACE, ""), False)
        for part, origin in _by_origin(text, origins)
    ]
    shown = _STAND_INS.get(span.kind, span.shown)
    return Piece(shown, origins[0], span, filled(parts, span.kind, markup))


def _by_origin(text: str, origins: str) -> Iterator[tuple[str, str]]:
    at = 0
    for origin, run in groupby(origins):
        end = at + len(list(run))
        yield "" if origin == EMPTY else text[at:end], origin
        at = end
