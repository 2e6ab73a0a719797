"""House styles (Belz 2008, section 5): one grammar, trained on different writers' texts."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from pcru_studio.engine.corpus import subset
from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.em import log_likelihood
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.rivals import Rivals
from pcru_studio.engine.model.rule_counts import RuleCounts
from pcru_studio.engine.model.rule_table import rule_table
from pcru_studio.engine.model.settings import PAPER, Settings
from pcru_studio.engine.model.training import train
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.treebanker import Treebanker

FOLDS = 5
MOST_STYLES = 8  # that a table can hold side by side
MOST_TESTED = 500  # rows of each style
_MOST_RULES = 3
_TIE = 1e-9


class Style(NamedTuple):
    rows: Sequence[Row]
    settings: Settings = PAPER


class RuleShares(NamedTuple):
    rule: str
    right: str
    probabilities: tuple[float, ...]  # in each style


class StyleDifference(NamedTuple):
    """A choice among the rules that have one left side."""

    left: str
    evidence: float  # G², which grows with both the difference and the counts behind it
    rules: Sequence[RuleShares]  # those that differ most


@dataclass(frozen=True)
class Fit:
    """How the models do on one style's held-out texts, of those that have a full derivation."""

    rows: int
    tested: int
    likelihoods: Sequence[float]  # the mean natural log for a text, under each model
    own_model_best: float | None  # the share of the texts that their own model finds likeliest
    example: str  # greedy's words, for the same input in every style


@dataclass(frozen=True, eq=False)
class Styles:
    fits: Mapping[str, Fit]
    differences: Sequence[StyleDifference]  # the largest first


def by_column(corpus: Corpus, column: str, wanted: Sequence[str] = ()) -> dict[str, Sequence[Row]]:
    """The rows of each wanted value, or else of every value but a blank, the commonest first."""
    found: dict[str, Sequence[Row]] = {}
    taken: set[int] = set()
    # One more than a comparison takes shows that some were left out.
    for value in wanted or filter(str.strip, subset.values(corpus, column)):
        rows = subset.select(corpus, [f"{column}={value}"]).rows
        if id(rows[0]) not in taken:  # "Ann" and "ann" are one writer
            taken.add(id(rows[0]))
            found[value.strip()] = rows
        if len(found) > MOST_STYLES:
            break
    return found


def compare_styles(
    grammar: Grammar,
    styles: Mapping[str, Style],
    seed: int = 0,
    progress: Progress = no_progress,
    example: Row | None = None,
) -> Styles:
    """Compare styles by the rules' counts, which a context decision-maker has too.

    Without an `example` to generate from, one of the first style's rows is taken.
    """
    if not 2 <= len(styles) <= MOST_STYLES:
        found = f"there is only {min(styles)}" if len(styles) == 1 else f"there are {len(styles)}"
        raise InputError(f"A comparison takes from 2 to {MOST_STYLES} styles, and {found}.")
    stages, treebanker = Stages(progress, 3 * len(styles)), Treebanker(grammar)
    if example:
        Model(grammar).generate(example)  # to refuse a bad one at once
    models = [_StyleModel(name, style, treebanker, seed, stages) for name, style in styles.items()]
    paired = (row for row in models[0].rows if treebanker.forms.has_input(row))
    example = example or max(paired, key=lambda row: min(len(row.text), 80), default=None)
    fits = {each.name: each.fit(models, example, stages.next()) for each in models}
    return Styles(fits, differences([each.model.counts for each in models]))


def differences(styles: Sequence[RuleCounts]) -> list[StyleDifference]:
    """The choices that differ. One that only one style faced is down to data, and left out."""
    rules, tables = styles[0].grammar.rules, [rule_table(counts) for counts in styles]
    groups = defaultdict(list)
    for index, rule in enumerate(tables[0]):
        groups[rule.group].append(index)
    found = []
    for first, group in groups.items():
        evidence = _g_squared([[style.counts[rule] for rule in group] for style in styles])
        if evidence > _TIE:
            shares = [
                RuleShares(
                    rules[at].text, rules[at].right_text, tuple(t[at].probability for t in tables)
                )
                for at in group
                if any(style.counts[at] for style in styles)
            ]
            shares.sort(key=lambda each: min(each.probabilities) - max(each.probabilities))
            found.append(StyleDifference(rules[first].left_text, evidence, shares[:_MOST_RULES]))
    return sorted(found, key=lambda difference: -difference.evidence)


def _g_squared(counts: Sequence[Sequence[float]]) -> float:
    """Twice the log likelihood that is gained by giving each row of a table its own shares."""
    columns = [sum(column) for column in zip(*counts, strict=True)]
    total = sum(columns)
    return 2 * sum(
        count * math.log(count * total / (size * column))
        for row, size in zip(counts, map(sum, counts), strict=True)
        for count, column in zip(row, columns, strict=True)
        if count
    )


class _StyleModel:
    """One style's model, and its counts with each fold left out."""

    def __init__(
        self, name: str, style: Style, treebanker: Treebanker, seed: int, stages: Stages
    ) -> None:
        self.name, self.rows = name, [row for row in style.rows if row.text.strip()]
        if not self.rows:
            raise InputError(f"{name} has no row with a text.")
        self._treebanker, self._seed, self._raw = treebanker, seed, style.settings.raw
        self._settings = replace(style.settings, decision_maker="paper", ngram_order=1)
        self._summaries = treebanker.summaries(self.rows, raw=self._raw, progress=stages.next())
        self._folds = list(map(self._fold, self.rows))
        trainings = Stages(stages.next(), FOLDS + 1)
        self.model = self._without(None, trainings.next())
        self.held_out = [self._without(fold, trainings.next()).counts for fold in range(FOLDS)]

    def fit(self, models: Sequence["_StyleModel"], example: Row | None, progress: Progress) -> Fit:
        grammar = self.model.grammar
        full = [at for at, summary in enumerate(self._summaries) if summary.status == "full"]
        tested = Random(self._seed).sample(full, min(len(full), MOST_TESTED))
        logs = []
        for done, at in enumerate(tested):
            progress(done, len(tested))
            parse = self._treebanker.parse(self.rows[at], raw=self._raw)
            rivals = Rivals(self._treebanker, self.rows[at], raw=self._raw)
            logs.append(
                [log_likelihood(parse, rivals, m.held_out[self._folds[at]]) for m in models]
            )
        own = models.index(self)
        wins = [all(x < row[own] - _TIE for x in row[:own] + row[own + 1 :]) for row in logs]
        text = ""
        with suppress(PcruError):  # the example is only an illustration
            text = self.model.generate(example or self.model.expander.forms.parse(""))
        text = plain_text(text, markup_of(grammar.output))
        means = list(map(fmean, zip(*logs, strict=True)))
        return Fit(len(self.rows), len(tested), means, fmean(wins) if wins else None, text)

    def _fold(self, row: Row) -> int:
        """Pick by content, so that no model sees a held-out row, even where styles overlap."""
        key = input_key(row) or match_keys(row.text)
        return Random(f"{self._seed} {key}").randrange(FOLDS)

    def _without(self, fold: int | None, progress: Progress) -> Model:
        grammar = self._treebanker.grammar
        kept = [at for at, own in enumerate(self._folds) if own != fold]
        if not kept:
            return Model(grammar)
        rows, summaries = [self.rows[at] for at in kept], [self._summaries[at] for at in kept]
        return train(grammar, rows, self._settings, progress, summaries)
