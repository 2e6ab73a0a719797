"""A derivation's words, joined and cased as people write them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pcru_studio.engine.grammar.terms import NO_SPACE
from .articles import fit_articles
from .casing import sentence_case, sentence_starts, upper_case
from .punctuation import surplus_marks
from .spacing import RELATION, VALUE, WordShape, spaces


class Word(NamedTuple):
    """A terminal with its values filled in."""

    parts: tuple[str, ...]  # the rule's own text and values by turns, the rule's own first
    is_relation: bool = False

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def is_silent(self) -> bool:
        return not _shape(self).text


def write(words: Sequence[Word], options: Collection[str]) -> tuple[str, list[tuple[int, int]]]:
    """Join words into a text, and give each word's span in it."""
    shapes = [_shape(word) for word in words]
    text = own = ""
    spans, joins = [], set[int]()
    for shape, space in zip(shapes, spaces(shapes), strict=True):
        start = len(text) + len(space)
        text += space + shape.text
        own += space + shape.own
        spans.append((start, len(text)))
        if shape.joined:
            joins.update(start + at for at in shape.joined)

    surplus = surplus_marks(text, own, spans, joins)
    if not options and not surplus:
        return text, spans
    letters = list(text)  # what each character becomes
    starts = sentence_starts(text, own, spans) if {"a_an", "sentence_case"} & {*options} else []
    if "a_an" in options:
        fit_articles(letters, text, own, starts)
    if "upper_case" in options:
        upper_case(letters, text, own)
    elif "sentence_case" in options:
        sentence_case(letters, text, own, starts)
    for at in surplus:
        letters[at] = ""
    offsets = [0, *accumulate(map(len, letters))]
    return "".join(letters), [(offsets[start], offsets[end]) for start, end in spans]


@lru_cache(maxsize=1 << 14)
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
