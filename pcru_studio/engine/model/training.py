"""Estimating a decision-maker and an n-gram model from a corpus."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker, inputs_together
from .context.observations import Observations
from .context.tracing import MAX_TREES, Tracer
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


@dataclass
class Reusable:
    """What one training leaves for the next, each part under a hash of all that decides it."""

    ngram: tuple[bytes, NgramModel] | None = None
    fits: dict[bytes, Any] = field(default_factory=dict)  # one for each relation


def train(
    grammar: Grammar,
    rows: Sequence[Row],
    settings: Settings = PAPER,
    progress: Progress = no_progress,
    summaries: Sequence[Summary] | None = None,
) -> Model:
    """Multi-treebank the rows, and learn from their derivations.

    The paper's method needs only each row's summary, so given `summaries` it parses nothing.
    Nor does the context decision-maker, if they come from a `Tracer`.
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
    reusable: Reusable | None = None,
) -> TrainingOutcome:
    """As `train`, with what it learned from. `in_parallel` starts other processes.

    It takes what it can from `reusable`, and leaves its own there.
    """
    if not any(row.text.strip() for row in rows):
        raise InputError("There is nothing to train on: no row has a text.")
    _log.info("Training on %d rows with %s", len(rows), settings)
    reusable = reusable or Reusable()
    ngram = _ngram(grammar, rows, settings.ngram_order, reusable)
    in_context, observations = settings.decision_maker == "context", Observations()
    likelihoods: list[float] = []
    if settings.estimator == "em":
        stages, em = Stages(progress, 2 + 2 * in_context), Reestimation()
        tracer = Tracer(Treebanker(grammar), settings.raw)
        rows, summaries = inputs_together(rows), []
        for row, parse in parses(tracer, rows, stages.next()):
            summaries.append(parse.summary())
            em.add(parse, tracer.rivals(row))
        counts, likelihoods = em.run(equal_counts(grammar, summaries), stages.next())
        for row, parse in parses(tracer, _sample(rows), stages.next()) if in_context else ():
            trees = likely_sample(parse, tracer.rivals(row), counts, MAX_TREES)
            observations.add(tracer.trace(row, parse, trees))
    else:
        stages = Stages(progress, 1 + in_context)
        if in_context:
            by_row = dict(zip(map(id, rows), summaries or (), strict=False))
            rows = _sample(rows)
            known = [by_row[id(row)] for row in rows] if by_row else []
            summaries = observe(
                grammar, rows, settings.raw, stages.next(), known, in_parallel=in_parallel
            )
            rows = rows[: len(summaries)]
            for trace in filter(None, (summary.trace for summary in summaries)):
                observations.add(trace)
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
    context = _fit(grammar, observations, reusable, stages.next()) if in_context else None
    return TrainingOutcome(Model(grammar, counts, ngram, training, context), rows, summaries)


def _ngram(grammar: Grammar, rows: Sequence[Row], order: int, reusable: Reusable) -> NgramModel:
    a_an, markup = "a_an" in grammar.output, markup_of(grammar.output)
    texts, digest = [row.text for row in rows if row.text.strip()], sha256()
    for part in (a_an, markup, order), *texts:
        digest.update(ascii(part).encode())
    if reusable.ngram is None or reusable.ngram[0] != digest.digest():
        sentences = (match_keys(plain_text(text, markup), a_an) for text in texts)
        reusable.ngram = digest.digest(), NgramModel.train(sentences, order)
    return reusable.ngram[1]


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


def _fit(
    grammar: Grammar, observations: Observations, reusable: Reusable, progress: Progress
) -> ContextWeights:
    from .context.fitting import fit  # scipy takes a second to import

    return fit(grammar, observations, reusable.fits, progress)
