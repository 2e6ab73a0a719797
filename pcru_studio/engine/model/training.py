"""Estimating a decision-maker and an n-gram model from a corpus."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker, inputs_together
from .context.observations import MAX_TREES, Observations
from .context.value_features import ValueFeatures
from .context.weights import ContextWeights
from .em import Reestimation, likely_sample
from .generator import Model, Training
from .ngram import NgramModel
from .observing import MAX_FAILED, observe, parses
from .rule_counts import RuleCounts
from .settings import PAPER, Settings

MAX_OBSERVED = 10_000  # rows that the context decision-maker learns from; past it, a seeded sample

_log = logging.getLogger(__name__)


class TrainingOutcome(NamedTuple):
    model: Model
    rows: Sequence[Row]  # that it learned from
    summaries: Sequence[Summary]  # of those


def train(
    grammar: Grammar,
    rows: Sequence[Row],
    settings: Settings = PAPER,
    progress: Progress = no_progress,
    summaries: Sequence[Summary] | None = None,
) -> Model:
    """Multi-treebank the rows, and learn from their derivations.

    The paper's method needs only each row's summary, so given `summaries` it parses nothing.
    """
    return trained(grammar, rows, settings, progress, summaries).model


@seldom_collected()
def trained(
    grammar: Grammar,
    rows: Sequence[Row],
    settings: Settings,
    progress: Progress,
    summaries: Sequence[Summary] | None = None,
    *,
    in_parallel: bool = False,
) -> TrainingOutcome:
    """As `train`, with what it learned from. `in_parallel` starts other processes."""
    if not any(row.text.strip() for row in rows):
        raise InputError("There is nothing to train on: no row has a text.")
    _log.info("Training on %d rows with %s", len(rows), settings)
    a_an, markup = "a_an" in grammar.output, markup_of(grammar.output)
    sentences = (match_keys(plain_text(row.text, markup), a_an) for row in rows if row.text.strip())
    ngram = NgramModel.train(sentences, settings.ngram_order)
    in_context, observations = settings.decision_maker == "context", None
    likelihoods: list[float] = []
    if settings.estimator == "em":
        stages, em, treebanker = (
            Stages(progress, 2 + 2 * in_context),
            Reestimation(),
            Treebanker(grammar),
        )
        rows, summaries = inputs_together(rows), []
        for parse, rivals in parses(treebanker, rows, settings.raw, stages.next()):
            summaries.append(parse.summary())
            em.add(parse, rivals)
        counts, likelihoods = em.run(equal_counts(grammar, summaries), stages.next())
        if in_context:
            observations = Observations(ValueFeatures(DataUse(grammar)))
            for parse, rivals in parses(treebanker, _sample(rows), settings.raw, stages.next()):
                observations.add(parse, rivals, likely_sample(parse, rivals, counts, MAX_TREES))
    else:
        stages = Stages(progress, 1 + in_context)
        if in_context:
            rows = _sample(rows)
            summaries, observations = observe(
                grammar, rows, settings.raw, stages.next(), in_parallel=in_parallel
            )
            rows = rows[: len(summaries)]
        elif summaries is None:
            summaries = Treebanker(grammar).summaries(
                rows, raw=settings.raw, progress=stages.next()
            )
        counts = equal_counts(grammar, summaries)
    found = Counter(summary.status for summary in summaries)
    rounds = tuple(round(likelihood, 6) for likelihood in likelihoods)
    training = Training(
        settings.raw, found["full"], found["partial"], found["none"], settings.estimator, rounds
    )
    context = _fit(grammar, observations, stages.next()) if observations else None
    return TrainingOutcome(Model(grammar, counts, ngram, training, context), rows, summaries)


def _sample(rows: Sequence[Row]) -> list[Row]:
    """The rows by input, as those parse fastest together. If some may be left out, shuffled."""
    groups = by_input(rows)
    if len(rows) > MAX_FAILED:
        Random(0).shuffle(groups)
    return list(chain.from_iterable(groups))[:MAX_OBSERVED]


def equal_counts(grammar: Grammar, summaries: Sequence[Summary]) -> RuleCounts:
    counts = [0.0] * len(grammar.rules)
    for summary in summaries:
        for rule, count in summary.counts.items():
            counts[rule] += count
    return RuleCounts(grammar, counts)


def _fit(grammar: Grammar, observations: Observations, progress: Progress) -> ContextWeights:
    from .context.fitting import fit  # scipy takes a second to import

    return fit(grammar, observations, progress)
