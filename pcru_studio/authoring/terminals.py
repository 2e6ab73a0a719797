"""Words from a corpus, in rule syntax."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.tokens import tokenise
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.values import escape

_BARE = regex.compile(r"(?:[\p{Ll}\p{Lo}\p{M}\p{N}\p{Sc}.,;:!?%°'’/&-]|\{\w+\})+")
_CLOSING = frozenset(",;:.!?)")
_JOINING = frozenset("-/")


class WordPiece(NamedTuple):
    text: str
    glued: bool  # no space stands before it
    is_variable: bool = False


def terminals(pieces: Sequence[WordPiece]) -> list[str]:
    """Terminals that are written out with the spaces that the pieces had."""
    groups: list[list[WordPiece]] = []
    for at, piece in enumerate(pieces):
        inner = at + 1 < len(pieces) and pieces[at + 1].glued
        alone = piece.text in _CLOSING and not inner and not piece.is_variable
        # A hyphen that stands alone joins whatever comes on its two sides.
        after_hyphen = at == 1 and pieces[0].text in _JOINING
        if groups and piece.glued and not alone and not after_hyphen:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [_terminal(group) for group in groups]


def phrase_syntax(text: str) -> str:
    """A stretch of a text as a rule's right side."""
    pieces, end = [], -1
    for token in tokenise(text):
        pieces.append(WordPiece(token.text, token.start == end))
        end = token.end
    return " ".join(terminals(pieces)) or '""'


def _terminal(group: Sequence[WordPiece]) -> str:
    if len(group) == 1 and group[0].text in _JOINING and not group[0].glued:
        return f'" {group[0].text} "'
    text = "".join(str(Placeholder(p.text)) if p.is_variable else escape(p.text) for p in group)
    return text if _BARE.fullmatch(text) else f'"{text}"'
