"""What the report says first, in plain words: its own findings, and the answer to all of them."""

from collections.abc import Sequence

from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.studies.analysis import Finding, StudyAnalysis
from pcru_studio.evaluation.studies.study import HUMAN, SCALE
from .charts import percentage
from .findings import ReportFinding

_WELL_COVERED = 0.8
_GOOD_RATING, _MIDDLE_RATING = 5, 4
_FEWEST_RATINGS = 10  # of one system on one criterion, to go by

SYNTHETIC = ReportFinding(
    "warning",
    "The corpus is synthetic.",
    ("The figures show that the generator works, and say nothing of its quality on real texts.",),
)


def overall(findings: Sequence[ReportFinding]) -> ReportFinding:
    tones = [each.tone for each in findings]
    if failed := tones.count("error"):
        return ReportFinding("error", f"Not ready to publish: {counted(failed, 'check')} failed.")
    if doubts := tones.count("warning"):
        points = f"{counted(doubts, 'point')} {'is' if doubts == 1 else 'are'}"
        return ReportFinding("warning", f"No check failed, but {points} in doubt.")
    return ReportFinding("good", "Every check in this report passed.")


def coverage_finding(summaries: Sequence[Summary]) -> ReportFinding:
    """It is never an error: rules that write well need not write all that people do."""
    total, full = len(summaries), sum(each.status == "full" for each in summaries)
    return ReportFinding(
        "good" if full >= _WELL_COVERED * total else "warning",
        f"The rules can reproduce {full:,} of the corpus's {counted(total, 'text')}"
        f" ({percentage(full, total)}).",
        (
            "This is how much of the corpus's wording they know."
            " It says nothing about whether the generated texts are fit to publish.",
        ),
    )


def rating_findings(
    studies: Sequence[tuple[str, StudyAnalysis]], digest: str, mode: str
) -> list[ReportFinding]:
    """A line for each study that has rated the model with this hash, or one that none has."""
    found = []
    for name, analysis in studies:
        rated = analysis.findings[0].systems if analysis.findings else {}
        own = {s.name: s.mode for s in analysis.study.systems if s.model == digest}
        if names := [system for system in rated if system in own]:
            # Without the mode that ships, the best rated stands in.
            system = next((each for each in names if own[each] == mode), names[0])
            found.append(_rating_finding(analysis, system, f" in {name}" if studies[1:] else ""))
    if found:
        return found
    if any(analysis.findings for _, analysis in studies):
        text = "People have rated other texts, but none from this version of the generator."
        return [ReportFinding("warning", text)]
    return [ReportFinding("warning", "Nobody has rated the generated texts yet.")]


def _rating_finding(analysis: StudyAnalysis, system: str, where: str) -> ReportFinding:
    criteria, study = analysis.findings, analysis.study
    human = next((s.name for s in study.systems if s.kind == HUMAN), "")
    estimates = [each.systems[system].estimate for each in criteria]
    lowest, count = min(each.mean for each in estimates), estimates[0].count
    raters = len({each.rater for each in study.judgements() if each.system == system})
    details = (
        *(_criterion_line(each, system, human) for each in criteria),
        f"From {counted(count, 'blind rating')} of “{system}” by {counted(raters, 'rater')}.",
    )
    if count < _FEWEST_RATINGS:
        return ReportFinding("warning", f"The ratings{where} are too few to go by.", details)
    start = f"Raters{where} found the generated texts"
    if lowest < _MIDDLE_RATING:
        return ReportFinding("error", f"{start} poor.", details)
    if lowest < _GOOD_RATING:
        return ReportFinding("warning", f"{start} middling.", details)
    if any(_is_below(each, system, human) for each in criteria):
        return ReportFinding("warning", f"{start} good, but worse than the corpus's.", details)
    return ReportFinding("good", f"{start} good.", details)


def _criterion_line(criterion: Finding, system: str, human: str) -> str:
    means = {name: ratings.estimate.mean for name, ratings in criterion.systems.items()}
    beside = f", against {means[human]:.2f} for the corpus's texts" if human in means else ""
    return f"{criterion.criterion}: {means[system]:.2f} out of {SCALE[-1]}{beside}."


def _is_below(criterion: Finding, system: str, other: str) -> bool:
    """Whether a system is rated lower than another by more than chance."""
    own, theirs = criterion.systems[system], criterion.systems.get(other)
    if not theirs or set(own.subsets) & set(theirs.subsets):
        return False
    return own.estimate.mean < theirs.estimate.mean
