"""Words and texts without their markup, in the forms that are compared with one another."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from pcru_studio.engine.corpus.markup import visible
from pcru_studio.engine.corpus.tokens import match_key, tokenise
from .pieces import AS_IS, OWN, Piece, pieces_of
from .words import Word

# A word alone does not show whether these are marks or text, so they never count.
_MARKS = str.maketrans(dict.fromkeys("*_`~#<>|[]\\+", " "))
_DASH = regex.compile(r"[\p{Pd}−]")
# What most likely pairs with a mark in another word.
_HALF_OF_A_PAIR = r"\*{1,3}|_{1,3}|~~|`+"
_OPENS = regex.compile(rf"\A(?:{_HALF_OF_A_PAIR}|\[(?!.*\])|\|)+")
_CLOSES = regex.compile(rf"(?:{_HALF_OF_A_PAIR})+(?=[.,:;!?]?\Z)")


@lru_cache(maxsize=1 << 14)
def visible_word(word: Word, markup: str) -> str:
    """What a reader sees of a word. It keeps any `NO_SPACE`, as `Word.text` does."""
    if not markup or word.text in ("-", "+", ">"):
        return word.text
    pieces = pieces_of([word], markup)[0]
    texts = [_shown(piece) for piece in pieces]
    for at, half in ((0, _OPENS), (-1, _CLOSES)) if markup == "markdown" and pieces else ():
        piece = pieces[at]
        if piece.origin in (OWN, AS_IS) and not piece.span and not piece.is_code:
            texts[at] = half.sub("", texts[at])
    return "".join(texts)


@lru_cache(maxsize=1 << 14)
def matched_word(word: Word, markup: str) -> str:
    """A word as the parser tokenises it. It keeps any `NO_SPACE`."""
    if not markup:
        return word.text
    return _without_marks("".join(map(_shown, pieces_of([word], markup)[0])), markup)


def matched_text(text: str, markup: str) -> tuple[str, Sequence[int]]:
    """A text as the parser tokenises it, with each character's offset, and then the end's."""
    shown, offsets = visible(text, markup)
    return _without_marks(shown, markup), offsets


def _shown(piece: Piece) -> str:
    return piece.span.shown if piece.span else piece.text


def _without_marks(text: str, markup: str) -> str:
    if markup != "markdown":
        return text
    letters = list(text.translate(_MARKS))
    for token in tokenise(text) if _DASH.search(text) else ():
        if match_key(token.text) == "-":
            letters[token.start : token.end] = " " * len(token.text)
    return "".join(letters)
