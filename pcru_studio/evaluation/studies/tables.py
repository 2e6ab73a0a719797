"""A study and its analysis as tables."""

from pcru_studio.evaluation.statistics import Correlation
from pcru_studio.evaluation.tables import Figure, ResultTable, TableValue, figure
from .analysis import Finding, StudyAnalysis
from .study import SCALE, Study


def summary(study: Study) -> str:
    """How much has been rated, and what a reader of the figures should know."""
    finished = sum(rater.finished for rater in study.raters)
    begun = sum(bool(rater.answers) for rater in study.raters) - finished
    return (
        f"{finished} of {len(study.raters)} raters finished"
        + (f" and {begun} part of the way" if begun else "")
        + f"; {study.rating_count:,} ratings of {len(study.systems)} systems"
        + f" on {len(study.items)} inputs"
        + (", held out from training." if study.held_out else ".")
        + (" The corpus is synthetic." if study.synthetic else "")
    )


def result_tables(analysis: StudyAnalysis) -> list[ResultTable]:
    if not analysis.findings:
        return []
    return [
        overview(analysis),
        *(table(finding) for finding in analysis.findings for table in (means, distribution)),
        correlations(analysis),
        *(table for table in [comments(analysis.study)] if table.rows),
    ]


def overview(analysis: StudyAnalysis) -> ResultTable:
    """Each system's mean ratings and scores, as in the paper's Table 4."""
    findings, metrics = analysis.findings, analysis.metrics
    rows: list[list[TableValue]] = [
        [
            name,
            *(figure(finding.systems[name].estimate.mean, ".2f") for finding in findings),
            *(figure(scores[name]) for scores in metrics.values()),
        ]
        for name in findings[0].systems
    ]
    header = ["System", *(finding.criterion for finding in findings), *metrics]
    title = "Mean ratings, and scores on the same inputs" if metrics else "Mean ratings"
    return ResultTable(title, header, rows, summary(analysis.study))


def means(finding: Finding) -> ResultTable:
    rows: list[list[TableValue]] = []
    for name, ratings in finding.systems.items():
        found = ratings.estimate
        spread = figure(found.margin, ".2f")
        rows.append([name, found.count, figure(found.mean, ".2f"), spread, ratings.subsets])
    header = ["System", "Ratings", "Mean", "± 95%", "Subsets"]
    return ResultTable(f"{finding.criterion}: means", header, rows, significance(finding))


def significance(finding: Finding) -> str:
    if finding.anova is None:
        return "The ratings are too few or too alike to test."
    return (
        f"One-way ANOVA: {finding.anova}. Systems with no letter in common differ "
        "(Tukey's HSD, α = 0.05)."
    )


def distribution(finding: Finding) -> ResultTable:
    """The numbers behind the paper's Figures 3 and 4."""
    systems = finding.systems
    return ResultTable(
        f"{finding.criterion}: how often each rating was given",
        ["System", *map(str, SCALE), "Commonest"],
        [[name, *systems[name].counts, systems[name].mode] for name in finding.by_mode],
    )


def correlations(analysis: StudyAnalysis) -> ResultTable:
    rows = [
        [f"{each.first} and {each.second}", *_cells(each.pearson), *_cells(each.spearman)]
        for each in analysis.agreements
    ]
    return ResultTable(
        "Correlation over systems",
        ["Measures", "Pearson's r", "p of r", "Spearman's ρ", "p of ρ"],
        rows,
        "The human texts are left out, being the references. "
        "A correlation needs three other systems that differ.",
    )


def systems(study: Study) -> ResultTable:
    rows = [[s.name, s.kind, s.mode, s.model] for s in study.systems]
    return ResultTable("What was rated", ["System", "Kind", "Mode", "SHA-256 of the model"], rows)


def raters(study: Study) -> ResultTable:
    rows: list[list[TableValue]] = [[n, r.status, r.comment] for n, r in enumerate(study.raters, 1)]
    return ResultTable("Raters", ["Rater", "Standing", "Comment"], rows, summary(study))


def comments(study: Study) -> ResultTable:
    rows: list[list[TableValue]] = [
        [j.rater, j.system, j.text, j.answer.comment]
        for j in study.judgements()
        if j.answer.comment
    ]
    rows += ([n, "", "", r.comment] for n, r in enumerate(study.raters, 1) if r.comment)
    return ResultTable("Comments", ["Rater", "System", "Text", "Comment"], rows)


def every_rating(study: Study) -> ResultTable:
    names = [criterion.name for criterion in study.criteria]
    rows: list[list[TableValue]] = [
        [j.rater, j.answer.trial, j.system, *j.answer.ratings, j.text, j.answer.comment, j.input]
        for j in study.judgements()
    ]
    header = ["Rater", "Trial", "System", *names, "Text", "Comment", "Input"]
    return ResultTable("Every rating", header, rows)


def _cells(test: Correlation | None) -> list[TableValue]:
    if test is None:
        return [None, None]
    return [figure(test.r), Figure(test.p, "<0.001" if test.p < 0.001 else f"{test.p:.3f}")]
