"""What the ratings say, in the manner of section 6 of Belz and Kow (2009)."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations

from pcru_studio.evaluation import statistics
from pcru_studio.evaluation.metrics import score
from pcru_studio.evaluation.statistics import Anova, Correlation, Estimate
from .study import HUMAN, SCALE, Study


@dataclass(frozen=True)
class Ratings:
    """One system's ratings on one criterion."""

    counts: tuple[int, ...]  # of each point on the scale
    estimate: Estimate
    subsets: str  # Tukey's homogeneous subsets, as letters

    @property
    def mode(self) -> int:
        """The commonest rating, or the highest of those."""
        return max(zip(self.counts, SCALE, strict=True))[1]


@dataclass(frozen=True)
class Finding:
    criterion: str
    systems: Mapping[str, Ratings]  # those that have been rated, the highest mean first
    anova: Anova | None

    @property
    def by_mode(self) -> list[str]:
        """The systems by their commonest rating, as in the paper's Figures 3 and 4."""
        return sorted(self.systems, key=lambda name: -self.systems[name].mode)


@dataclass(frozen=True)
class Agreement:
    """How far two measures agree about the systems."""

    first: str
    second: str
    pearson: Correlation | None
    spearman: Correlation | None


@dataclass(frozen=True, eq=False)
class StudyAnalysis:
    study: Study
    findings: Sequence[Finding]  # none until there are ratings
    metrics: Mapping[str, Mapping[str, float]]  # BLEU and NIST, by system
    agreements: Sequence[Agreement]


def finished_only(study: Study) -> Study:
    raters = (r if r.finished else replace(r, answers=(), comment="") for r in study.raters)
    return replace(study, raters=tuple(raters))


def analyse(study: Study) -> StudyAnalysis:
    if not any(rater.answers for rater in study.raters):
        return StudyAnalysis(study, (), {}, ())
    findings = [_finding(study, at) for at in range(len(study.criteria))]
    metrics = _metrics(study)
    means = [(f.criterion, {n: r.estimate.mean for n, r in f.systems.items()}) for f in findings]
    # The human texts are their own references, and would flatter any metric.
    generators = [s.name for s in study.systems if s.kind != HUMAN and s.name in means[0][1]]
    agreements = []
    for (first, xs), (second, ys) in combinations([*means, *metrics.items()], 2):
        pair = [xs[name] for name in generators], [ys[name] for name in generators]
        tests = statistics.pearson(*pair), statistics.spearman(*pair)
        agreements.append(Agreement(first, second, *tests))
    return StudyAnalysis(study, findings, metrics, agreements)


def as_data(analysis: StudyAnalysis) -> dict[str, object]:
    study, criteria = analysis.study, []
    for finding in analysis.findings:
        systems = [
            {"name": name, **asdict(r.estimate), "counts": r.counts, "subsets": r.subsets}
            for name, r in finding.systems.items()
        ]
        anova = statistics.anova_data(finding.anova)
        criteria.append({"name": finding.criterion, "systems": systems, "anova": anova})
    names = [criterion.name for criterion in study.criteria]
    ratings = [
        {
            "rater": each.rater,
            "trial": each.answer.trial,
            "system": each.system,
            "input": each.input,
            "text": each.text,
            "ratings": dict(zip(names, each.answer.ratings, strict=True)),
            "comment": each.answer.comment,
        }
        for each in study.judgements()
    ]
    return {
        "criteria": criteria,
        "metrics": analysis.metrics,
        "correlations": list(map(asdict, analysis.agreements)),
        "ratings": ratings,
        "synthetic": study.synthetic,
    }


def _finding(study: Study, criterion: int) -> Finding:
    groups: dict[str, list[int]] = {}
    for judgement in study.judgements():
        groups.setdefault(judgement.system, []).append(judgement.answer.ratings[criterion])
    systems = {
        name: Ratings(tuple(map(groups[name].count, SCALE)), estimate, letters)
        for name, letters in statistics.homogeneous_subsets(groups).items()
        if (estimate := statistics.estimate(groups[name]))
    }
    return Finding(study.criteria[criterion].name, systems, statistics.anova(groups))


def _metrics(study: Study) -> dict[str, dict[str, float]]:
    if not (items := [item for item in study.items if item.references]):
        return {}
    references = [item.references for item in items]
    scores = {
        system.name: score([item.texts[at] for item in items], references)
        for at, system in enumerate(study.systems)
    }
    return {
        "BLEU": {name: scored.bleu for name, scored in scores.items()},
        "NIST": {name: scored.nist for name, scored in scores.items()},
    }
