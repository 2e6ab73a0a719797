"""The report: a verdict, then examples in every mode, coverage, ratings and statistics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.systems.registry import System
from pcru_studio.engine.treebank.parse import STATUS_NAMES, Summary
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import SlideSource, make_slide
from pcru_studio.evaluation.scores.figures import Evaluation
from pcru_studio.evaluation.studies import tables as study_tables
from pcru_studio.evaluation.studies.analysis import StudyAnalysis, analyse
from pcru_studio.evaluation.studies.study import SCALE, Study
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.evaluation.tables import ResultTable
from pcru_studio.evaluation.templates import fill_template
from . import verdict
from .charts import ChartScale, ReportBar, ReportChart, percentage
from .colours import colour
from .explained_statistics import score_charts, score_tables, study_statistics
from .findings import ReportFinding
from .slide_pages import slide_values

EXAMPLES = 5
_MOST_MISSED = 10


@dataclass(frozen=True)
class Contents:
    title: str
    model: System
    sources: Sequence[SlideSource]
    corpus: str = ""  # its name
    synthetic: bool = False
    rows: Sequence[Row] = ()
    summaries: Sequence[Summary] = ()  # one for each row
    examples: Sequence[Row] = ()
    labels: Mapping[str, str] | None = None
    seed: int = 0
    evaluation: Evaluation | None = None
    unscored: str = ""  # why there is no evaluation
    studies: Sequence[tuple[str, Study]] = ()  # each with its file's name
    findings: Sequence[ReportFinding] = ()  # for the verdict, beside the report's own
    mode: str = MODES[0]  # that ships


def choose_examples(model: System, rows: Sequence[Row], count: int, seed: int) -> list[Row]:
    """Draw inputs at random, so that nobody picks the best. With none, the start symbol."""
    grammar = model.grammar
    groups = by_input(filter(FormReader(grammar).has_input, rows), grammar.input)
    chosen = [group[0] for group in Random(seed).sample(groups, min(count, len(groups)))]
    return [Row()] if not chosen and count > 0 and grammar.input is None else chosen


def report_page(contents: Contents) -> str:
    grammar, evaluation = contents.model.grammar, contents.evaluation
    builder = FormBuilder(grammar, contents.examples, contents.labels)
    slides = (
        make_slide(builder, row, contents.sources, contents.seed) for row in contents.examples
    )
    digest = model_hash(contents.model)
    studies = [(name, analyse(study)) for name, study in contents.studies]
    findings = [
        *([verdict.coverage_finding(contents.summaries)] if contents.summaries else []),
        *contents.findings,
        *verdict.rating_findings(studies, digest, contents.mode),
        *([verdict.SYNTHETIC] if contents.synthetic else []),
    ]
    return fill_template(
        "report.html",
        title=contents.title,
        corpus=contents.corpus,
        seed=contents.seed,
        digest=digest,
        rules=counted(len(grammar.rules), "rule"),
        answer=verdict.overall(findings),
        findings=findings,
        coverage=_coverage(contents) if contents.summaries else None,
        slides=list(map(slide_values, slides)),
        scores=_scores(evaluation, contents.corpus) if evaluation else None,
        unscored=contents.unscored,
        studies=[_ratings(name, analysis, digest) for name, analysis in studies],
        scale=SCALE,
    )


def _coverage(contents: Contents) -> dict[str, Any]:
    total, counts = len(contents.summaries), Counter[str](s.status for s in contents.summaries)
    bars = [
        ReportBar(
            title, 100 * (n := counts[key]) / total, f"{n:,} ({percentage(n, total)})", "var(--bar)"
        )
        for key, title in STATUS_NAMES.items()
    ]
    parsed = zip(contents.rows, contents.summaries, strict=True)
    missed = [(row, s) for row, s in parsed if s.status != "full"]
    ending = f": the first {_MOST_MISSED}" if len(missed) > _MOST_MISSED else ""
    table = ResultTable(
        f"Texts that the grammar cannot give{ending}",
        ["Line", "Text", "Words covered"],
        [[row.line, row.text, f"{s.covered} of {s.tokens}"] for row, s in missed[:_MOST_MISSED]],
    )
    return {"chart": ReportChart(ChartScale(0, 100, "%"), bars), "missed": table}


def _scores(evaluation: Evaluation, subject: str) -> dict[str, Any]:
    return {
        "charts": score_charts(evaluation),
        "tables": score_tables(evaluation, subject),
        "untrained": evaluation.untrained,
    }


def _ratings(name: str, analysis: StudyAnalysis, digest: str) -> dict[str, Any]:
    study, criteria = analysis.study, []
    for asked, finding in zip(study.criteria, analysis.findings, strict=False):
        means = []
        for system, ratings in finding.systems.items():
            mean, margin = ratings.estimate.mean, ratings.estimate.margin or 0
            figure = f"{mean:.2f}{f' ± {margin:.2f}' if margin else ''}"
            means.append(ReportBar(system, mean, figure, colour(system), margin))
        criteria.append(
            {
                "asked": asked,
                "means": ReportChart(ChartScale(SCALE[0], SCALE[-1]), means),
                "counts": [(n, colour(n), each.counts) for n, each in finding.systems.items()],
            }
        )
    return {
        "name": name,
        "summary": study_tables.summary(study),
        "rated_as": study.rated_as(digest),
        "criteria": criteria,
        "comments": study_tables.comments(study),
        "statistics": study_statistics(analysis),
    }
