"""A corpus as the learned systems see it: meanings and texts, aligned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, unwatched
from pcru_studio.engine.systems.record_system import input_line
from pcru_studio.evaluation.baselines.alignment import WordLink, align
from pcru_studio.evaluation.baselines.lexicon import Lexicon, Pair
from pcru_studio.evaluation.baselines.meaning import Fact, Meaning, represent

MAX_WORDS = 200


class AlignedExample(NamedTuple):
    row: int
    meaning: Meaning
    text: str
    pair: Pair


@dataclass(frozen=True)
class RowAlignment:
    """Plain data, for showing which words say which facts."""

    facts: tuple[Fact, ...]
    words: tuple[tuple[int, int], ...]  # spans of the row's text; a copied value is one word
    links: tuple[WordLink, ...]  # a fact and a word


def align_rows(
    grammar: Grammar, rows: Sequence[Row], progress: Progress = unwatched
) -> list[RowAlignment | None]:
    """Each row's alignment, learned from them all. None for a row that cannot be learned from."""
    _, examples = read_examples(grammar, rows, nested=False)
    alignments: list[RowAlignment | None] = [None] * len(rows)
    for each, links in zip(examples, align([e.pair for e in examples], progress), strict=True):
        alignments[each.row] = RowAlignment(
            tuple(each.meaning.facts), each.pair.spans, tuple(links)
        )
    return alignments


def read_examples(
    grammar: Grammar, rows: Sequence[Row], nested: bool
) -> tuple[Lexicon, list[AlignedExample]]:
    """Rows with no text, with no input that can be read, or over a limit, are left out."""
    line, forms = input_line(grammar), FormReader(grammar)
    usable, problems = [], []
    for at, row in enumerate(rows):
        try:
            if not 0 < len(match_keys(row.text)) <= MAX_WORDS:
                raise InputError(f"A text must have from 1 to {MAX_WORDS} words and marks.")
            meaning = represent(forms.of_row(row).records, line, nested)
            if not meaning.facts:
                raise InputError("The input has no values.")
            usable.append((at, meaning, row.text))
        except PcruError as error:
            problems.append(f" In the first: {error}")
    if not usable:
        raise InputError(
            "There is nothing to train on: no row has both a text and an input that can be read."
            + "".join(problems[:1])
        )
    lexicon = Lexicon.learn([(meaning.facts, text) for _, meaning, text in usable])
    return lexicon, [
        AlignedExample(at, m, text, lexicon.pair(m.facts, text)) for at, m, text in usable
    ]
