"""The report's last part: each statistic, with a line that says what it means."""

from typing import NamedTuple

from pcru_studio.evaluation.scores import summary
from pcru_studio.evaluation.scores.figures import METRICS, Evaluation
from pcru_studio.evaluation.studies import tables as study_tables
from pcru_studio.evaluation.studies.analysis import StudyAnalysis
from pcru_studio.evaluation.tables import ResultTable
from .charts import ChartScale, ReportBar, ReportChart
from .colours import colour

_METRICS = {
    "bleu": (
        ChartScale(0, 1),
        "How much of the wording matches what people wrote for the same data:"
        " 0 is none, and 1 is word for word.",
    ),
    "nist": (
        ChartScale(0, 15),
        "Like BLEU, but rare words count for more. It has no top, so compare it only within"
        " this report.",
    ),
}
_LETTERS = "Systems that share a letter are too close to tell apart"
_CHANCE = "a p under 0.05 means that chance is an unlikely cause"
# The table of times is left out, since it would differ from run to run.
_SCORE_TABLES = {
    "scores": "Held-out scores are for data that training never saw."
    " Training scores far above them mean that the generator has learned its examples by heart.",
    **dict.fromkeys(METRICS, f"Whether the gaps are real. {_LETTERS}, and {_CHANCE}."),
    "values": "How many texts lack a value of their data, have one that it lacks, or could not be"
    " written. Lower is better; “corpus” is the same check on people's texts.",
    "missing_fields": "For each field, how often a text leaves it out. Lower is better.",
    "wrong_fields": "For each field, how often a text gets it wrong. Lower is better.",
    "lengths": "Whether the generated texts are longer or shorter than people's.",
}


class Statistic(NamedTuple):
    title: str
    meaning: str
    shown: ReportChart | ResultTable


def score_charts(evaluation: Evaluation) -> list[Statistic]:
    charts = []
    for metric, (scale, meaning) in _METRICS.items():
        scores = {each.name: each.test[metric].value for each in summary.ranked(evaluation)}
        bars = [ReportBar(name, x, f"{x:.3f}", colour(name)) for name, x in scores.items()]
        charts.append(Statistic(f"Held-out {METRICS[metric]}", meaning, ReportChart(scale, bars)))
    return charts


def score_tables(evaluation: Evaluation, subject: str) -> list[Statistic]:
    made = summary.tables(evaluation, subject)
    return [
        _explained(made[name], meaning) for name, meaning in _SCORE_TABLES.items() if name in made
    ]


def study_statistics(analysis: StudyAnalysis) -> list[Statistic]:
    found = [
        _explained(
            study_tables.means(each),
            f"Whether raters' preferences are real. {_LETTERS}, and {_CHANCE}.",
        )
        for each in analysis.findings
    ]
    if analysis.metrics:
        meaning = (
            "What raters gave, beside how closely the same texts match the corpus's wording"
            " (BLEU, from 0 to 1, and NIST). The corpus's own texts always match."
        )
        found.append(_explained(study_tables.overview(analysis), meaning))
    if any(each.pearson or each.spearman for each in analysis.agreements):
        meaning = (
            "Whether two measures favour the same systems, by value (r) and by rank (ρ):"
            f" 1 is full agreement, 0 none and −1 the opposite; {_CHANCE}."
        )
        found.append(_explained(study_tables.correlations(analysis), meaning))
    meaning = "The SHA-256 is a file's fingerprint: it changes whenever the generator does."
    return [*found, _explained(study_tables.systems(analysis.study), meaning)]


def _explained(table: ResultTable, meaning: str) -> Statistic:
    return Statistic(table.title, meaning, table)
