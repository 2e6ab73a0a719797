"""The sentences of a draft: openings for each kind of record, and later ones for what is left."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

import numpy as np

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.progress import Progress, Stages
from .alternatives import with_alternatives, written_out
from .analysis import CorpusAnalysis
from .candidates import FrameCandidates
from .cases import Cases, FrameCase, FrameOutcome
from .frames import Frame
from .kinds import Kind
from .passage_table import Mask, Reals
from .selection import Chosen, FramePool, Leaving, choose
from .typicality import Typicality

_MOST_CASES = 400  # for one pool
_MOST_ALONE = 60  # cases in which one field is all that is left
_HARD_ROWS = 8  # of each kind
_STANDING_IN = 0.02
_TOP_RULES = 15
_LATER_SHARE = 0.35  # of the budget, at most
_NEW_SENTENCE = 2.0  # its cost in words, since later sentences repeat one another's first words


@dataclass(frozen=True)
class Plan:
    analysis: CorpusAnalysis
    candidates: FrameCandidates
    openings: Sequence[Chosen]  # by kind
    later: Chosen
    order: Sequence[str]  # of the fields that must be said
    hard_rows: Sequence[Row]  # some that no learned sentences can say in full


def make_plan(
    analysis: CorpusAnalysis, count_rules: Callable[[Plan], int], progress: Progress
) -> Plan:
    kinds = analysis.kinds
    stages = Stages(progress, len(kinds) + 2)
    stages.next()(0, 1)
    candidates = FrameCandidates(analysis)
    nothing = Chosen((), ())
    plan = Plan(analysis, candidates, [nothing] * len(kinds), nothing, said_order(analysis), ())
    budget = analysis.choices.rules - count_rules(plan) - _TOP_RULES - 2 * len(kinds)
    typicalities = [Typicality(analysis, kind.rows) for kind in kinds]
    frames = [
        candidates.openings(k, t, stages.next()) for k, t in zip(kinds, typicalities, strict=True)
    ]
    going_on = [f for own, on in zip(frames, candidates.goes_on, strict=True) if on for f in own]
    typicality = Typicality(analysis, candidates.going_on)
    later = _later_pool(
        analysis, candidates, candidates.later(going_on, typicality, stages.next()), typicality
    )
    budget -= choose([later], int((_LATER_SHARE if kinds[1:] else 2 * _LATER_SHARE) * budget))
    frames = [
        [*own, *candidates.with_swaps(own, kind)] for own, kind in zip(frames, kinds, strict=True)
    ]
    if any(candidates.goes_on):
        frames[candidates.goes_on.index(True)] += candidates.as_openings(later.chosen.all)
    pools = [
        _opening_pool(
            analysis, candidates, kind, own, (own_typicality, typicality), later.chosen.all
        )
        for kind, own, own_typicality in zip(kinds, frames, typicalities, strict=True)
    ]
    choose(pools, budget, later.chosen.all)
    hard = [
        analysis.table.passages[at].example.row
        for pool in pools
        for at in pool.unusual_rows()[:_HARD_ROWS]
    ]
    plan = replace(
        plan, openings=[pool.chosen for pool in pools], later=later.chosen, hard_rows=hard
    )
    uses = Counter(
        choice for own in (*plan.openings, plan.later) for f in own.all for choice in f.choices
    )
    spare, folded = analysis.choices.rules - count_rules(plan), []
    for chosen in (*plan.openings, plan.later):
        own = Chosen(*(with_alternatives(frames, spare // 2) for frames in chosen))
        spare -= len(chosen.all) - len(own.all)
        folded.append(
            Chosen(*([each for f in frames for each in written_out(f, uses)] for frames in own))
        )
    return replace(plan, openings=folded[:-1], later=folded[-1])


def _opening_pool(
    analysis: CorpusAnalysis,
    candidates: FrameCandidates,
    kind: Kind,
    frames: Sequence[Frame],
    typicalities: tuple[Typicality, Typicality],
    later: Sequence[Frame],
) -> FramePool:
    """The typicalities are for the openings, and for the later sentences."""
    table = analysis.table
    start = table.passages[int(kind.rows.argmax())].words[0]
    cases = Cases(analysis, _opening_cases(analysis, candidates, kind), typicalities[0], start)
    worth = _later_worth(analysis, later, cases.rows.tolist(), typicalities[1])
    goes_on = np.full(len(cases.rows), candidates.going_on[kind.rows].any())
    if candidates.subject:  # later sentences are about it
        has = table.has[candidates.subject][cases.rows] | goes_on
        worth = {name: np.where(has, each, -np.inf) for name, each in worth.items()}
    return FramePool(
        cases, [cases.narrowed(each) for each in frames], _leaving(analysis, cases, worth, goes_on)
    )


def _sampled(items: Sequence[int], most: int = _MOST_CASES) -> list[int]:
    return sorted(Random(0).sample(items, min(len(items), most)))


def _opening_cases(
    analysis: CorpusAnalysis, candidates: FrameCandidates, kind: Kind
) -> list[FrameCase]:
    rows, table = _sampled(np.flatnonzero(kind.rows).tolist()), analysis.table
    # A small kind counts for more than its share, since each must have texts.
    weight = math.sqrt(kind.rows.mean() * analysis.kinds[0].rows.mean()) / len(rows)
    cases = [
        FrameCase(n, frozenset(table.passages[n].record), candidates.by_passage[n][0].words, weight)
        for n in rows
    ]
    if candidates.subject and kind is analysis.kinds[candidates.goes_on.index(True)]:
        # Its openings stand in for those of any other kind.
        others = _sampled(
            np.flatnonzero(table.has[candidates.subject] & ~kind.rows).tolist(), _MOST_ALONE
        )
        cases += (
            FrameCase(n, frozenset(table.passages[n].record), (), _STANDING_IN / len(others))
            for n in others
        )
    return cases


def _leaving(
    analysis: CorpusAnalysis, cases: Cases, worth: Mapping[str, Reals], goes_on: Mask
) -> dict[str, Leaving]:
    found = {}
    for name in analysis.required:
        silence = analysis.uses[name].silence
        silent = analysis.table.mask(silence)[cases.rows] if silence else np.zeros_like(goes_on)
        own = np.where(silent, 0, worth[name])
        found[name] = Leaving(own, silent | (goes_on & np.isfinite(own)))
    return found


def _later_pool(
    analysis: CorpusAnalysis,
    candidates: FrameCandidates,
    frames: Sequence[Frame],
    typicality: Typicality,
) -> FramePool:
    """The cases are the corpus's later sentences, and each field on its own."""
    table = analysis.table
    written = [each for own in candidates.by_passage for each in own[1:] if each.mentions]
    picked = [written[at] for at in _sampled(range(len(written)))]
    weight = len(written) / table.size / max(len(picked), 1)
    every = [FrameCase(each.passage, each.fields, each.words, weight) for each in picked]
    for name in analysis.required:
        given = np.flatnonzero(table.has[name] & candidates.going_on).tolist()
        few = _sampled(given, _MOST_ALONE)
        every += (
            FrameCase(n, frozenset([name]), (), 0.3 * len(given) / table.size / len(few))
            for n in few
        )
    cases = Cases(analysis, every, typicality, analysis.passages.stop)
    outcomes = [_saying_something(cases.narrowed(frame)) for frame in frames]
    is_alone = np.array([not case.written for case in every], bool)
    worth = {}
    for name in analysis.required:
        own = [
            np.where(o.applies & o.said[name], o.worth, -np.inf) for o in outcomes if name in o.said
        ]
        best = np.max(own, 0)[is_alone & cases.wanted[name]] if own else np.zeros(0)
        best = best[np.isfinite(best)]
        worth[name] = np.full(len(every), best.mean() - 2 * _NEW_SENTENCE if best.size else -np.inf)
    return FramePool(cases, outcomes, _leaving(analysis, cases, worth, np.ones(len(every), bool)))


def _later_worth(
    analysis: CorpusAnalysis, frames: Sequence[Frame], rows: Sequence[int], typicality: Typicality
) -> dict[str, Reals]:
    """By field and row: the worth of its own later sentence, or else its share of a joint one."""
    stop, passages, found = analysis.passages.stop, analysis.table.passages, {}
    whole = Cases(
        analysis,
        [FrameCase(n, frozenset(passages[n].record), (), 0) for n in rows],
        typicality,
        stop,
    )
    joint = [whole.outcome(frame) for frame in frames]
    for name in analysis.required:
        cases = Cases(
            analysis, [FrameCase(n, frozenset([name]), (), 0) for n in rows], typicality, stop
        )
        alone = [cases.outcome(f) for f in frames if name in f.fields and {*f.needed} <= {name}]
        worth = np.full(len(rows), -np.inf)
        for outcomes, cost in (joint, 3 * _NEW_SENTENCE), (alone, _NEW_SENTENCE):
            saying = [(o.applies & o.said[name], o) for o in outcomes if name in o.said]
            count = np.sum([says for says, _ in saying], 0)
            shares = [
                says * o.worth / np.maximum(np.sum([*o.said.values()], 0), 1) for says, o in saying
            ]
            worth = np.where(count > 0, np.sum(shares, 0) / np.maximum(count, 1) - cost, worth)
        found[name] = worth
    return found


def _saying_something(outcome: FrameOutcome) -> FrameOutcome:
    outcome.applies = outcome.applies & np.any(list(outcome.said.values()), 0)
    return outcome


def said_order(analysis: CorpusAnalysis) -> list[str]:
    """The fields in the order in which texts tend to say them."""
    before: Counter[tuple[str, str]] = Counter()
    for own in analysis.reader.by_passage:
        before.update(combinations([m.field for each in own for m in each.mentions], 2))
    left, order = analysis.required, []

    def lateness(name: str) -> tuple[bool, float]:
        pairs = [(before[other, name], before[name, other]) for other in left if other != name]
        is_unplaced = not any(
            before[name, other] + before[other, name] for other in analysis.fields
        )
        return is_unplaced, sum(a / (a + b) for a, b in pairs if a)

    while left:
        order.append(first := min(left, key=lateness))
        left = [name for name in left if name != first]
    return order
