"""A corpus as the learned systems see it: meanings and texts, aligned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.systems.record_system import input_line
from .alignment import align
from .lexicon import Lexicon, Pair
from .meaning import Fact, Meaning, represent
from .rules import WordLink

MAX_WORDS = 200


class AlignedExample(NamedTuple):
    row: int
    meaning: Meaning
    text: str
    pair: Pair


@dataclass(frozen=True)
class RowAlignment:
    """Which words of a row say which facts, as plain data to show."""

    facts: tuple[Fact, ...]
    text: str  # the row's, without markup
    words: tuple[tuple[int, int], ...]  # spans of that text; a copied value is one word
    links: tuple[WordLink, ...]  # a fact and a word


def align_rows(
    grammar: Grammar, rows: Sequence[Row], progress: Progress = no_progress
) -> list[RowAlignment | None]:
    """Each row's alignment, learned from them all. None for a row that cannot be learned from."""
    _, examples = read_examples(grammar, rows, nested=False)
    alignments: list[RowAlignment | None] = [None] * len(rows)
    aligned = align([each.pair for each in examples], progress)
    for (row, meaning, text, pair), links in zip(examples, aligned, strict=True):
        alignments[row] = RowAlignment(tuple(meaning.facts), text, pair.spans, tuple(links))
    return alignments


def read_examples(
    grammar: Grammar, rows: Sequence[Row], nested: bool
) -> tuple[Lexicon, list[AlignedExample]]:
    """The lexicon and the usable rows: with a text and a readable input, within the limits."""
    input_line(grammar)  # to refuse a grammar with none
    forms, markup = FormReader(grammar), markup_of(grammar.output)
    usable, problem = [], ""
    for at, row in enumerate(rows):
        text = plain_text(row.text, markup)
        try:
            if not 0 < len(match_keys(text)) <= MAX_WORDS:
                raise InputError(f"A text must have from 1 to {MAX_WORDS} words and marks.")
            meaning = represent(forms.of_row(row).records, grammar, nested)
            if not meaning.facts:
                raise InputError("The input has no values.")
            usable.append((at, meaning, text))
        except PcruError as error:
            problem = problem or f" In the first: {error}"
    if not usable:
        raise InputError(
            "There is nothing to train on: no row has both a text and an input that can be read."
            + problem
        )
    lexicon = Lexicon.learn([(meaning.facts, text) for _, meaning, text in usable])
    return lexicon, [
        AlignedExample(at, m, text, lexicon.pair(m.facts, text)) for at, m, text in usable
    ]
