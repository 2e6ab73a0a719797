"""Which frames and phrases get a rule, within the budget."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.engine.progress import Progress, Stages
from .analysis import CorpusAnalysis, RecordKind
from .classes import Classes, Classifier
from .fallbacks import Fallbacks
from .fields import DraftField
from .frames import FramePattern, Frames
from .sentences import FramedCorpus

_FRAMES = 0.45  # the most of the budget that frames may take
_ESSENTIALS = 0.85  # the rest is kept for other ways to say the same
_CHAINED = 0.25  # the share of records with a second sentence, from which any record may have one


@dataclass(frozen=True)
class DraftPlan:
    analysis: CorpusAnalysis
    fields: Mapping[str, DraftField]
    framed: FramedCorpus
    patterns: dict[RecordKind, list[FramePattern]]
    classes: Classes


def make_plan(
    analysis: CorpusAnalysis,
    framed: FramedCorpus,
    size: Callable[[DraftPlan], int],
    progress: Progress,
) -> DraftPlan:
    """Plan within the budget, unless a text for every input needs more. `size` counts rules."""
    budget, stages = analysis.choices.rules, Stages(progress, 2)
    planner = _Planner(analysis, framed)
    ranked = planner.frames.ranked(max(int(budget * _FRAMES), len(planner.kinds)), stages.next())
    count, report = len(ranked), stages.next()
    while True:
        report(len(ranked) - count, len(ranked) + 1)
        plan = planner.plan(ranked[:count])
        if size(plan) <= _ESSENTIALS * budget or count <= len(planner.kinds):
            break
        count = max(len(planner.kinds), int(count * 0.9))
    classes = dict.fromkeys(plan.classes.values())
    spare = [(uses, each, phrase) for each in classes for uses, phrase in each.spare()]
    added = sorted(spare, key=lambda entry: -entry[0])[: max(0, budget - size(plan))]
    for _, each, phrase in added:
        each.phrases.append(phrase)
    while added and size(plan) > budget:
        _, each, phrase = added.pop()
        each.phrases.remove(phrase)
    return plan


class _Planner:
    def __init__(self, analysis: CorpusAnalysis, framed: FramedCorpus) -> None:
        self._analysis, self._framed = analysis, framed
        self.frames, self.kinds = Frames(framed), _kinds(analysis)
        self._classifier, self._fallbacks = Classifier(framed), Fallbacks(framed)
        placed = Counter((sentence.kind, sentence.opens) for sentence in framed.sentences)
        self._singles = {
            kind: self._one_field_each(kind)
            for kind in self.kinds
            if framed.topic and placed[kind, False] > _CHAINED * placed[kind, True]
        }

    def plan(self, chosen: Sequence[FramePattern]) -> DraftPlan:
        patterns = {kind: [p for p in chosen if p.sample.kind == kind] for kind in self.kinds}
        for kind, singles in self._singles.items():
            have = {(pattern.sample.opens, pattern.sample.frame) for pattern in patterns[kind]}
            patterns[kind] += (p for p in singles if (p.sample.opens, p.sample.frame) not in have)
        classes = self._classifier.classes([p for own in patterns.values() for p in own])
        for each in classes.values():
            each.phrases = each.needed(self._framed.phrasebook)
        for kind, own in patterns.items():
            if kind in self._singles:
                own += list(self._fallbacks.sentence_each(kind, own, classes))
            else:
                own.append(self._fallbacks.one_sentence(kind, own, classes))
        return DraftPlan(self._analysis, self._framed.fields, self._framed, patterns, classes)

    def _one_field_each(self, kind: RecordKind) -> list[FramePattern]:
        names = [name for name in self._fallbacks.needed if name != self._framed.topic]
        found = (self.frames.single(kind, opens, name) for opens in (True, False) for name in names)
        return [pattern for pattern in found if pattern]


def _kinds(analysis: CorpusAnalysis) -> list[RecordKind]:
    """The kinds of record, commonest first, with every order of two compared numbers."""
    seen = Counter(kind for row in analysis.examples.rows for kind in row.kinds)
    kinds = [kind for kind, _ in seen.most_common()]
    for at, condition in enumerate(analysis.conditions):
        signs = ("more", "less", "same") if condition.test == "sign" else ()
        kinds += [(*kind[:at], sign, *kind[at + 1 :]) for kind in kinds for sign in signs]
    if analysis.examples.in_sequence:
        kinds.sort(key=lambda kind: kind[0])
    return list(dict.fromkeys(kinds))
