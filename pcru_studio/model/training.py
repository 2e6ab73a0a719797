"""Estimating a decision-maker and an n-gram model from a corpus."""

from collections import Counter
from collections.abc import Sequence

from pcru_studio.corpus.rows import Row
from pcru_studio.corpus.tokens import match_keys
from pcru_studio.errors import InputError
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.model.generator import Model, Training
from pcru_studio.model.ngram import MAX_ORDER, NgramModel
from pcru_studio.model.rule_counts import RuleCounts
from pcru_studio.progress import Progress, unwatched
from pcru_studio.treebank.parse import Summary
from pcru_studio.treebank.treebanker import Treebanker


def train(
    grammar: Grammar,
    rows: Sequence[Row],
    *,
    raw: bool = False,
    ngram_order: int = 2,
    progress: Progress = unwatched,
) -> Model:
    """Multi-treebank the rows, and count the rules in their derivations."""
    summaries = Treebanker(grammar).summaries(rows, raw=raw, progress=progress)
    return estimate(grammar, rows, summaries, raw=raw, ngram_order=ngram_order)


def estimate(
    grammar: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    *,
    raw: bool = False,
    ngram_order: int = 2,
) -> Model:
    """Train from rows that are treebanked already, with one summary for each."""
    if not 1 <= ngram_order <= MAX_ORDER:
        raise InputError(f"The n-gram order must be from 1 to {MAX_ORDER}.")
    if not any(row.text.strip() for row in rows):
        raise InputError("There is nothing to train on: no row has a text.")
    counts = [0.0] * len(grammar.rules)
    for summary in summaries:
        for rule, count in summary.counts.items():
            counts[rule] += count
    a_an = "a_an" in grammar.output
    sentences = (match_keys(row.text, a_an) for row in rows if row.text.strip())
    statuses = Counter(summary.status for summary in summaries)
    return Model(
        grammar,
        RuleCounts(grammar, counts),
        NgramModel.train(sentences, ngram_order),
        Training(raw, statuses["full"], statuses["partial"], statuses["none"]),
    )
