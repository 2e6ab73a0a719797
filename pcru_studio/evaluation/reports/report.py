"""The report: coverage, examples in every mode, charts, scores and ratings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.systems.registry import System
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import SlideSource, make_slide
from pcru_studio.evaluation.scores import summary
from pcru_studio.evaluation.scores.figures import METRICS, Evaluation
from pcru_studio.evaluation.studies import tables as study_tables
from pcru_studio.evaluation.studies.analysis import analyse
from pcru_studio.evaluation.studies.study import SCALE, Study
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.evaluation.tables import ResultTable
from pcru_studio.evaluation.templates import fill_template
from .colours import colour
from .slide_pages import slide_values

EXAMPLES = 5
_MOST_MISSED = 10
_STATUSES = {"full": "Fully covered", "partial": "Partly covered", "none": "Not covered"}
_SCORE_TABLES = ("scores", *METRICS, "values", "lengths")  # times would differ from run to run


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


class ReportBar(NamedTuple):
    label: str
    share: float  # of the chart's width
    figure: str
    colour: str
    margin: float = 0.0  # half its interval, likewise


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
    return fill_template(
        "report.html",
        title=contents.title,
        corpus=contents.corpus,
        synthetic=contents.synthetic,
        seed=contents.seed,
        digest=digest,
        tiles=_tiles(contents),
        coverage=_coverage(contents) if contents.summaries else None,
        slides=list(map(slide_values, slides)),
        scores=_scores(evaluation, contents.corpus) if evaluation else None,
        unscored=contents.unscored,
        studies=[_ratings(name, study, digest) for name, study in contents.studies],
        scale=SCALE,
    )


def _tiles(contents: Contents) -> list[tuple[str, str]]:
    tiles = [(f"{len(contents.model.grammar.rules):,}", "rules")]
    if total := len(contents.summaries):
        full = sum(each.status == "full" for each in contents.summaries)
        tiles += [(f"{total:,}", "corpus rows"), (_percent(full, total), "fully covered")]
    if contents.evaluation:
        best = summary.ranked(contents.evaluation)[0]
        tiles.append((f"{best.test['bleu'].value:.3f}", f"held-out BLEU, for {best.name}"))
    if ratings := sum(study.rating_count for _, study in contents.studies):
        tiles.append((f"{ratings:,}", "blind ratings"))
    return tiles


def _coverage(contents: Contents) -> dict[str, Any]:
    total, counts = len(contents.summaries), Counter[str](s.status for s in contents.summaries)
    bars = [
        ReportBar(title, (n := counts[key]) / total, f"{n:,} ({_percent(n, total)})", "var(--bar)")
        for key, title in _STATUSES.items()
    ]
    parsed = zip(contents.rows, contents.summaries, strict=True)
    missed = [(row, s) for row, s in parsed if s.status != "full"]
    ending = f": the first {_MOST_MISSED}" if len(missed) > _MOST_MISSED else ""
    table = ResultTable(
        f"Texts that the grammar cannot give{ending}",
        ["Line", "Text", "Words covered"],
        [[row.line, row.text, f"{s.covered} of {s.tokens}"] for row, s in missed[:_MOST_MISSED]],
    )
    return {"bars": bars, "missed": table}


def _scores(evaluation: Evaluation, subject: str) -> dict[str, Any]:
    systems, charts = summary.ranked(evaluation), {}
    for metric, title in METRICS.items():
        charts[f"Held-out {title}"] = _bars({s.name: s.test[metric].value for s in systems}, ".3f")
    words = {name: tally.mean_words for name, tally in summary.tallies(evaluation).items()}
    charts["Mean words in a text"] = _bars(words, ".1f")
    made = summary.tables(evaluation, subject)
    return {
        "charts": charts,
        "tables": [made[name] for name in _SCORE_TABLES],
        "untrained": evaluation.untrained,
    }


def _ratings(name: str, study: Study, digest: str) -> dict[str, Any]:
    analysis, criteria, top = analyse(study), [], SCALE[-1]
    for finding in analysis.findings:
        means = []
        for system, ratings in finding.systems.items():
            mean, margin = ratings.estimate.mean, ratings.estimate.margin or 0
            figure = f"{mean:.2f}{f' ± {margin:.2f}' if margin else ''}  {ratings.subsets}"
            means.append(ReportBar(system, mean / top, figure, colour(system), margin / top))
        criteria.append(
            {
                "name": finding.criterion,
                "means": means,
                "significance": study_tables.significance(finding),
                "counts": [(n, colour(n), finding.systems[n].counts) for n in finding.by_mode],
                "most": max(count for each in finding.systems.values() for count in each.counts),
            }
        )
    tables = [study_tables.systems(study)]
    if criteria:
        found = study_tables.overview(analysis), study_tables.correlations(analysis)
        tables = [*found, study_tables.comments(study), *tables]
    return {
        "name": name,
        "summary": study_tables.summary(study),
        "rated_as": study.rated_as(digest),
        "criteria": criteria,
        "tables": tables,
    }


def _bars(values: Mapping[str, float], style: str) -> list[ReportBar]:
    most = max(values.values()) or 1
    return [ReportBar(name, x / most, format(x, style), colour(name)) for name, x in values.items()]


def _percent(part: int, whole: int) -> str:
    """A percentage, which is never 100% for less than everything."""
    return f"{min(part / whole, 0.999):.1%}" if part < whole else "100%"
