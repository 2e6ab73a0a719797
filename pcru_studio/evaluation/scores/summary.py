"""An evaluation as the papers' tables, and as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from math import ceil
from typing import Any

from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.statistics import ALPHA, anova_data
from pcru_studio.evaluation.tables import ResultTable, TableValue, figure
from .figures import METRICS, Evaluation, Score, SystemResult, Tally
from .value_tables import value_tables
from .worst import worst_data

CORPUS = "corpus"  # stands beside the systems for the human texts
_MOST_BINS = 12


def _method(evaluation: Evaluation) -> str:
    design, inputs = evaluation.design, counted(len(evaluation.cases), "input")
    if evaluation.separate:
        name = "A separate test corpus"
    else:
        name = f"{design.folds}-fold cross-validation" if design.folds else "9:1 hold-out"
    first, last = design.seed, design.seeds[-1]
    seeds = f"seeds {first} to {last}" if design.repeats > 1 else f"seed {first}"
    return f"{name}, {seeds}, {inputs} tested, mteval {design.mteval}"


def tables(evaluation: Evaluation, subject: str) -> dict[str, ResultTable]:
    """The tables, by key. `subject` says what was evaluated, such as the corpus's name."""
    return {
        "scores": _scores(evaluation, subject),
        **{metric: _subsets(evaluation, metric) for metric in METRICS},
        **value_tables(evaluation, tallies(evaluation)),
        "lengths": _lengths(evaluation),
        "distribution": _distribution(evaluation),
        "time": _time(evaluation),
        **({"curve": _curve(evaluation)} if evaluation.design.curve else {}),
    }


def ranked(evaluation: Evaluation) -> list[SystemResult]:
    return sorted(evaluation.systems, key=lambda system: -system.test["bleu"].value)


def tallies(evaluation: Evaluation) -> dict[str, Tally]:
    return {**{s.name: s.tally for s in ranked(evaluation)}, CORPUS: evaluation.corpus}


def length_bins(evaluation: Evaluation) -> list[range]:
    """Equal ranges of numbers of words, which cover all the texts."""
    lengths = [words for tally in tallies(evaluation).values() for words in tally.lengths]
    width = ceil((max(lengths) - min(lengths) + 1) / _MOST_BINS)
    return [range(at, at + width) for at in range(min(lengths), max(lengths) + 1, width)]


def length_shares(tally: Tally, bins: Sequence[range]) -> list[float]:
    total = sum(tally.lengths.values())
    return [sum(tally.lengths.get(words, 0) for words in each) / total for each in bins]


def curve_rows(evaluation: Evaluation) -> list[int]:
    """The sizes of training set at which every system has a score."""
    sizes = [{point.rows for point in system.curve} for system in evaluation.systems]
    return sorted(set.intersection(*sizes))


def curve_scores(system: SystemResult, rows: Sequence[int]) -> list[Score]:
    return list(map(dict(system.curve).__getitem__, rows))


def as_data(evaluation: Evaluation, *, times: bool = False, worst_texts: int = 0) -> dict[str, Any]:
    """The results for JSON. Without `times`, they never vary from run to run."""
    return {
        "systems": [
            _system_data(evaluation, system, times, worst_texts) for system in evaluation.systems
        ],
        "untrained": dict(evaluation.untrained),
        "anova": {metric: anova_data(c.anova) for metric, c in evaluation.comparisons.items()},
        "corpus": _tally_data(evaluation.corpus),
        "checked_fields": [each.field for each in evaluation.fields if not each.unchecked],
        "fields": [each._asdict() for each in evaluation.fields],
        "inputs": len(evaluation.cases),
        "design": asdict(evaluation.design),
    }


def _system_data(
    evaluation: Evaluation, system: SystemResult, times: bool, worst: int
) -> dict[str, Any]:
    data: dict[str, Any] = {"name": system.name}
    for prefix, scores in ("", system.test), ("training_", system.training):
        for metric, score in scores.items():
            data |= {prefix + metric: score.value, f"{prefix}{metric}_variation": score.variation}
    for metric, comparison in evaluation.comparisons.items():
        data[f"mean_text_{metric}"] = comparison.means[system.name].mean
        data[f"{metric}_subsets"] = comparison.subsets[system.name]
    data |= {"by_hand": system.by_hand, "no_text": system.no_text, **_tally_data(system.tally)}
    if system.curve:
        data["curve"] = [{"rows": rows, "bleu": score.value} for rows, score in system.curve]
    if worst:
        data["worst"] = worst_data(evaluation, system.name, worst)
    if times:
        data |= {"seconds_per_text": system.seconds, "training_seconds": system.training_seconds}
    return data


def _tally_data(tally: Tally) -> dict[str, Any]:
    fields = {field: shares._asdict() for field, shares in tally.fields.items()}
    return {"mean_words": tally.mean_words, **asdict(tally), "fields": fields}


def _scores(evaluation: Evaluation, subject: str) -> ResultTable:
    varies = evaluation.systems[0].test["bleu"].variation is not None

    def cells(scores: Mapping[str, Score]) -> Iterator[TableValue]:
        for score in scores.values():
            yield from map(figure, score if varies else score[:1])

    names = [*METRICS.values()]
    names += [f"Training {name}" for name in names if evaluation.systems[0].training]
    note = " ± is the mean deviation among the splits." if varies else ""
    return ResultTable(
        "Held-out and training scores",
        ["System", *(title for name in names for title in ((name, "±") if varies else (name,)))],
        [[s.name, *cells(s.test), *cells(s.training)] for s in ranked(evaluation)],
        f"{subject}. {_method(evaluation)}.{note}",
    )


def _subsets(evaluation: Evaluation, metric: str) -> ResultTable:
    comparison = evaluation.comparisons[metric]
    by_hand = {system.name: system.by_hand for system in evaluation.systems}
    note = "± is the 95% interval."
    if comparison.anova:
        note += (
            f" Effect of system: {comparison.anova}. Systems with no letter in common differ"
            f" (Tukey's HSD, α = {ALPHA})."
        )
    header = ["System", METRICS[metric], "±", "Subsets", "Written by hand"]
    rows: list[list[TableValue]] = [
        [name, figure(each.mean), figure(each.margin), comparison.subsets[name], by_hand[name]]
        for name, each in comparison.means.items()
    ]
    if len(set(by_hand.values())) == 1:
        header, rows = header[:-1], [row[:-1] for row in rows]
    title = f"Mean {METRICS[metric]} of single texts, and homogeneous subsets"
    return ResultTable(title, header, rows, note)


def _lengths(evaluation: Evaluation) -> ResultTable:
    human = evaluation.corpus.mean_words
    return ResultTable(
        "Words in a text",
        ["System", "Mean", "Against the corpus", "Fewest", "Most"],
        [
            [
                name,
                figure(tally.mean_words, ".2f"),
                figure(tally.mean_words / human - 1, "+.1%") if human and name != CORPUS else None,
                min(tally.lengths),
                max(tally.lengths),
            ]
            for name, tally in tallies(evaluation).items()
        ],
    )


def _distribution(evaluation: Evaluation) -> ResultTable:
    bins = length_bins(evaluation)
    return ResultTable(
        "Share of the texts, by their number of words",
        ["System", *(f"{each[0]}–{each[-1]}" if each[1:] else str(each[0]) for each in bins)],
        [
            [name, *(figure(share, ".0%") for share in length_shares(tally, bins))]
            for name, tally in tallies(evaluation).items()
        ],
    )


def _time(evaluation: Evaluation) -> ResultTable:
    return ResultTable(
        "Processor time",
        ["System", "For a text (ms)", "For training (s)"],
        [
            [s.name, figure(s.seconds * 1000, ".2f"), figure(s.training_seconds, ".2f")]
            for s in ranked(evaluation)
        ],
        "Training leaves out treebanking that the splits share.",
    )


def _curve(evaluation: Evaluation) -> ResultTable:
    rows = curve_rows(evaluation)
    return ResultTable(
        "Learning curve: held-out BLEU-4, by the number of training rows",
        ["System", *(f"{size:,}" for size in rows)],
        [
            [system.name, *(figure(score.value) for score in curve_scores(system, rows))]
            for system in ranked(evaluation)
        ],
    )
