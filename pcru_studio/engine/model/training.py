"""Estimating a decision-maker and an n-gram model from a corpus."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from random import Random

from pcru_studio.engine.corpus.groups import by_input, input_key
from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Parse, Summary
from pcru_studio.engine.treebank.treebanker import Treebanker, inputs_together
from .context.observations import MAX_TREES, Observations, equal_sample
from .context.value_features import ValueFeatures
from .context.weights import ContextWeights
from .em import Reestimation, likely_sample
from .generator import Model, Training
from .ngram import NgramModel
from .rivals import Rivals
from .rule_counts import RuleCounts
from .settings import PAPER, Settings

MAX_OBSERVED = 10_000  # rows that the context decision-maker learns from; past it, a seeded sample

_log = logging.getLogger(__name__)


@seldom_collected()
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
    if not any(row.text.strip() for row in rows):
        raise InputError("There is nothing to train on: no row has a text.")
    _log.info("Training on %d rows with %s", len(rows), settings)
    em = Reestimation() if settings.estimator == "em" else None
    observations = (
        Observations(ValueFeatures(DataUse(grammar)))
        if settings.decision_maker == "context"
        else None
    )
    # The equal split needs no counts, so one pass can both count and observe.
    one_pass = not em and len(rows) <= MAX_OBSERVED
    counting = bool(em) or (summaries is None and not one_pass)
    stages = Stages(progress, counting + bool(em) + 2 * bool(observations) or 1)
    if em:
        rows, summaries = inputs_together(rows), []  # the order in which they are parsed
        for parse, rivals in _parses(grammar, rows, settings.raw, stages.next()):
            summaries.append(parse.summary())
            em.add(parse, rivals)
    elif observations and one_pass:
        summaries = []
        for parse, rivals in _parses(grammar, rows, settings.raw, stages.next()):
            summaries.append(parse.summary())
            observations.add(parse, rivals, equal_sample(parse))
    elif summaries is None:
        summaries = Treebanker(grammar).summaries(rows, raw=settings.raw, progress=stages.next())
    counts = _equal_counts(grammar, summaries)
    likelihoods: list[float] = []
    if em:
        counts, likelihoods = em.run(counts, stages.next())
    if observations and not one_pass:
        sample = _sample(rows, summaries)
        for parse, rivals in _parses(grammar, sample, settings.raw, stages.next()):
            trees = likely_sample(parse, rivals, counts, MAX_TREES) if em else equal_sample(parse)
            observations.add(parse, rivals, trees)
    a_an, markup = "a_an" in grammar.output, markup_of(grammar.output)
    sentences = (match_keys(plain_text(row.text, markup), a_an) for row in rows if row.text.strip())
    found = Counter(summary.status for summary in summaries)
    rounds = tuple(round(likelihood, 6) for likelihood in likelihoods)
    ngram = NgramModel.train(sentences, settings.ngram_order)
    training = Training(
        settings.raw, found["full"], found["partial"], found["none"], settings.estimator, rounds
    )
    context = _fit(grammar, observations, stages.next()) if observations else None
    return Model(grammar, counts, ngram, training, context)


def _sample(rows: Sequence[Row], summaries: Sequence[Summary]) -> list[Row]:
    """A seeded sample, fully derived rows first, since only they show the choices at the top.

    The rest go by input, as those parse fastest together.
    """
    sample: list[Row] = []
    for full in True, False:
        pairs = zip(rows, summaries, strict=True)
        groups = by_input([row for row, summary in pairs if (summary.status == "full") == full])
        Random(0).shuffle(groups)
        sample += chain.from_iterable(groups)
    return sample[:MAX_OBSERVED]


def _parses(
    grammar: Grammar, rows: Sequence[Row], raw: bool, progress: Progress
) -> Iterator[tuple[Parse, Rivals]]:
    treebanker, expander, matcher = Treebanker(grammar), Expander(grammar), Matcher(grammar)
    done = 0
    for group in by_input(rows):
        known: dict[Hashable, Rivals] = {}
        for row in group:
            progress(done, len(rows))
            done += 1
            if (key := input_key(row, grammar.input)) not in known:
                known[key] = Rivals(expander, matcher, row, raw=raw)
            yield treebanker.parse(row, raw=raw), known[key]


def _equal_counts(grammar: Grammar, summaries: Sequence[Summary]) -> RuleCounts:
    counts = [0.0] * len(grammar.rules)
    for summary in summaries:
        for rule, count in summary.counts.items():
            counts[rule] += count
    return RuleCounts(grammar, counts)


def _fit(grammar: Grammar, observations: Observations, progress: Progress) -> ContextWeights:
    from .context.fitting import fit  # scipy takes a second to import

    return fit(grammar, observations, progress)
