"""The texts behind a figure, the worst first."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, Literal

from pcru_studio.engine.corpus.length import count_words
from pcru_studio.evaluation.tables import ResultTable, TableValue, figure
from .figures import METRICS, Evaluation, ScoredText
from .value_tables import FIELD_TABLES
from .values import ValueFault

WorstBy = Literal[
    "bleu", "nist", "length", "missing", "wrong", "invented", "untrue", "faulty", "no_text"
]

_FAULTS: dict[str, Callable[[ScoredText], Sequence[ValueFault]]] = {
    "missing": lambda marked: marked.faults.missing,
    "wrong": lambda marked: marked.faults.wrong,
    "invented": lambda marked: marked.faults.invented,
    "untrue": lambda marked: marked.faults.wrong + marked.faults.invented,
    "faulty": lambda marked: sum(marked.faults, ()),
    "no_text": lambda marked: [ValueFault(marked.problem)] if marked.problem else [],
}
_COLUMNS: dict[str, WorstBy] = {
    "Missing": "missing",
    "Wrong": "wrong",
    "Invented": "invented",
    "No text": "no_text",
}


def criterion_for(table: str, column: str = "") -> WorstBy:
    """What makes a text bad, for a figure in one of `summary.tables`."""
    if table == "values":
        return _COLUMNS.get(column, "faulty")
    if table in FIELD_TABLES:
        return "missing" if table == "missing_fields" else "untrue"
    if table in ("lengths", "distribution"):
        return "length"
    return "nist" if table == "nist" or METRICS["nist"] in column else "bleu"


def faults_behind(marked: ScoredText, criterion: WorstBy, field: str = "") -> list[ValueFault]:
    return [fault for fault in _FAULTS[criterion](marked) if field in ("", fault.field)]


def worst(
    evaluation: Evaluation, name: str, criterion: WorstBy = "bleu", field: str = ""
) -> list[ScoredText]:
    """Each input's worst text. For a fault, only those that have it; the corpus has no others.

    With a field, only its faults count.
    """
    texts = next(
        (s.texts for s in evaluation.systems if s.name == name), evaluation.faulty_references
    )

    def badness(marked: ScoredText) -> float:
        if criterion in _FAULTS:
            return len(faults_behind(marked, criterion, field))
        if criterion == "length":
            references = evaluation.cases[marked.case].references
            return abs(marked.words - fmean(map(count_words, references)))
        return -marked.scores[criterion]

    found: dict[int, ScoredText] = {}
    for marked in sorted(
        filter(badness, texts) if criterion in _FAULTS else texts, key=badness, reverse=True
    ):
        found.setdefault(marked.case, marked)
    return list(found.values())


def worst_table(evaluation: Evaluation, size: int) -> ResultTable:
    rows: list[list[TableValue]] = []
    for system in evaluation.systems:
        for marked in worst(evaluation, system.name)[:size]:
            tested, bleu = evaluation.cases[marked.case], figure(marked.scores["bleu"])
            rows.append([system.name, tested.line, bleu, marked.text, tested.references[0]])
    return ResultTable("The worst texts", ["System", "Line", "BLEU-4", "Text", "Reference"], rows)


def worst_data(evaluation: Evaluation, name: str, size: int) -> list[dict[str, Any]]:
    return [
        {"line": evaluation.cases[m.case].line, "text": m.text, **m.scores, **m.faults._asdict()}
        for m in worst(evaluation, name)[:size]
    ]
