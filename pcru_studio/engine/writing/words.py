"""A derivation's words, joined and cased as people write them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.markup_spans import VALUE
from pcru_studio.engine.grammar.terms import NO_SPACE
from .articles import fit_articles
from .capitals import fit_capitals
from .casing import sentence_case, sentence_starts, upper_case
from .elision import fit_short_words
from .languages import Conventions, conventions, for_spacing
from .marked_text import marked_text
from .pieces import Piece, pieces_of, shape_of
from .punctuation import surplus_marks
from .spacing import RELATION, JoinedWords, WordShape, join, spaces
from .typography import fit_marks

_AS_IS = attrgetter("as_is")
_new = tuple.__new__


class Word(NamedTuple):
    """A terminal with its values filled in."""

    parts: tuple[str, ...]  # the rule's own text and values by turns, the rule's own first
    is_relation: bool = False
    as_is: tuple[int, ...] = ()  # the indexes of the parts that no output option changes

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def is_silent(self) -> bool:
        return not _shape(self).text


class Lettering(NamedTuple):
    """Joined words, and what each of their characters becomes."""

    joined: JoinedWords
    letters: list[str]  # empty if none can change
    pieces: list[list[Piece]] | None  # of each word, if any may hold markup


def write(
    words: Sequence[Word], options: Collection[str], language: str = "en"
) -> tuple[str, list[tuple[int, int]]]:
    """Join words into a text, and give each word's span in it."""
    return written(lettered(words, options, language), options)


def text_from(words: Sequence[Word], options: Collection[str], language: str) -> str:
    """The same text as `write` gives."""
    joined, letters, pieces = lettering = lettered(words, options, language)
    if pieces is not None:
        return written(lettering, options)[0]
    return "".join(letters) if letters else joined.text


def lettered(words: Sequence[Word], options: Collection[str], language: str) -> Lettering:
    usage, markup, pieces = conventions(language), markup_of(options), None
    if markup or (options and any(map(_AS_IS, words))):
        pieces = pieces_of(words, markup)
        shapes = [shape_of(each) for each in pieces]
        seen = [at for at, shape in enumerate(shapes) if shape.text or shape.joined]
        gaps = dict(zip(seen, _spaces([shapes[at] for at in seen], usage), strict=True))
        joined = join(shapes, [gaps.get(at, "") for at in range(len(shapes))])
    else:
        shapes = _shapes(words)
        joined = join(shapes, _spaces(shapes, usage))
    return Lettering(joined, _letters(words, joined, options, usage), pieces)


def written(lettering: Lettering, options: Collection[str]) -> tuple[str, list[tuple[int, int]]]:
    joined, letters, pieces = lettering
    if pieces is not None:
        return marked_text(pieces, joined, letters or list(joined.text), markup_of(options))
    if not letters:
        return joined.text, joined.spans
    offsets = [0, *accumulate(map(len, letters))]
    return "".join(letters), [(offsets[start], offsets[end]) for start, end in joined.spans]


def _spaces(shapes: Sequence[WordShape], usage: Conventions | None) -> list[str]:
    return spaces([for_spacing(shape, usage) for shape in shapes] if usage else shapes)


def _letters(
    words: Sequence[Word], joined: JoinedWords, options: Collection[str], usage: Conventions | None
) -> list[str]:
    """What each character becomes. The list is empty if nothing can change."""
    text, own, spans, joins = joined
    surplus = surplus_marks(text, own, spans, joins)
    if not options and not surplus and not usage:
        return []
    letters = list(text)
    needs_starts = usage or "a_an" in options or "sentence_case" in options
    starts = sentence_starts(text, own, spans) if needs_starts else []
    if "a_an" in options:
        fit_articles(letters, text, own, set(starts))
    if usage:
        edges = _edge_spaces(words, spans)
        fit_short_words(letters, text, own, set(starts), edges, usage.language)
    if "upper_case" in options:
        upper_case(letters, text, own)
    elif "sentence_case" in options:
        sentence_case(letters, text, own, starts)
    if usage:
        fit_capitals(letters, text, usage.language, "upper_case" in options)
        fit_marks(letters, joined, usage)
    for at in surplus:
        letters[at] = ""
    return letters


def _edge_spaces(words: Sequence[Word], spans: Sequence[tuple[int, int]]) -> set[int]:
    """The offsets of the spaces with which the rules' strings start or end."""
    edges = set()
    for word, (start, end) in zip(words, spans, strict=True):
        if word.parts and word.parts[0].startswith(" "):
            edges.add(start)
        if len(word.parts) % 2 and word.parts[-1].endswith(" "):
            edges.add(end - 1)
    return edges


def _shapes(words: Sequence[Word]) -> list[WordShape]:
    # A word that is just a value is seldom seen again, and is quicker to shape than to remember.
    return [
        _new(WordShape, (parts[1], VALUE * len(parts[1]), ()))
        if len(parts := word.parts) == 2 and not parts[0] and not word.is_relation
        else _shape(word)
        for word in words
    ]


@lru_cache(maxsize=1 << 13)
def _shape(word: Word) -> WordShape:
    if word.is_relation:
        return WordShape(word.text, RELATION * len(word.text))
    text = own = ""
    joined: list[int] = []
    for index, part in enumerate(word.parts):
        for count, piece in enumerate([part] if index % 2 else part.split(NO_SPACE)):
            joined += [len(text)] if count else []
            text += piece
            own += VALUE * len(piece) if index % 2 else piece
    return WordShape(text, own, tuple(joined))
