"""The mode that a project ships, and whether its texts are ready to publish."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from pcru_studio.authoring.expectations import AnyExpectation, read_expectations, try_all
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.proofreading.patterns import Proofreading, proofread
from pcru_studio.authoring.proofreading.verdicts import Approval, Verdicts, read_verdicts
from pcru_studio.authoring.verdict import Verdict
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import FileError, InputError
from pcru_studio.engine.file_format import read_key
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import ALL_MODES, MODES, SEEDED_MODES
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.systems.registry import SYSTEMS, System
from pcru_studio.engine.wording import count_text, counted, share_text
from pcru_studio.evaluation.reports.findings import ReportFinding
from .inputs import project_rows, rows_to_proofread
from .project_file import CorpusEntry

MODE = "mode"  # a key of the project file
_MOST_DETAILS = 5
_ORDER = ("error", "warning", "good")


def shipped_mode(extra: Mapping[str, Any]) -> str:
    mode = read_key(extra, MODE, str, f"one of {', '.join(ALL_MODES)}", MODES[0]).lower()
    if mode not in ALL_MODES:
        raise FileError(f"The project's {MODE} must be one of {', '.join(ALL_MODES)}.")
    return mode


def rule_model(system: System) -> Model:
    if system.rule_model is None:
        title = SYSTEMS[system.system].title
        raise InputError(f"Patterns come from rules, and this model ({title}) uses none.")
    return system.rule_model


def readiness(
    system: System,
    rows: Sequence[Row],
    others: Iterable[CorpusEntry],
    extra: Mapping[str, Any],
    mode: str,
    progress: Progress = no_progress,
) -> list[ReportFinding]:
    """What stands in the way of publishing, the worst first, and then what has been shown.

    It covers `rows`, the rows of the `others`, and the saved examples.
    """
    if (model := system.rule_model) is None:
        return [
            ReportFinding("warning", "This generator uses no rules, so its texts are not checked.")
        ]
    try:
        expectations, verdicts = read_expectations(extra), read_verdicts(extra)
        files = [(each.path.name, project_rows([each], {})) for each in others]
        parts = [("The corpus", rows), *files, ("The saved examples", project_rows((), extra))]
        rows = rows_to_proofread(model.grammar, [row for _, own in parts for row in own], {})
    except FileError as error:
        return [ReportFinding("error", "The texts could not be checked.", (str(error),))]
    stages = Stages(progress, 2)
    findings = list(_of_expectations(try_all(model.grammar, expectations, rows, stages.next())))
    if rows:
        sizes = [(name, len(own)) for name, own in parts if own] or [("The start symbol", 1)]
        found = proofread(model, rows, mode, 0, stages.next())
        findings += _of_patterns(found, verdicts, mode, sizes)
    else:
        findings.append(
            ReportFinding("warning", "The project has no data, so no text has been read.")
        )
    return sorted(findings, key=lambda finding: _ORDER.index(finding.tone))


def _of_expectations(verdicts: Mapping[AnyExpectation, Verdict]) -> Iterator[ReportFinding]:
    def details(some: Sequence[AnyExpectation], with_reasons: bool) -> tuple[str, ...]:
        lines = (e.statement + f": {_reason(verdicts[e])}" * with_reasons for e in some)
        return _few([line[:1].upper() + line[1:] for line in lines])

    if failing := [each for each, verdict in verdicts.items() if not verdict.passed]:
        text = f"{counted(len(failing), 'expectation')} {'fail' if failing[1:] else 'fails'}."
        yield ReportFinding("error", text, details(failing, True))
    if weak := [each for each, verdict in verdicts.items() if verdict.is_weak]:
        verb = "prove" if weak[1:] else "proves"
        text = f"{counted(len(weak), 'expectation')} {verb} less than it may seem."
        yield ReportFinding("warning", text, details(weak, True))
    held = [each for each, verdict in verdicts.items() if verdict.passed and not verdict.is_weak]
    if proved := [each for each in held if isinstance(each, Guarantee)]:
        verb = "hold" if proved[1:] else "holds"
        text = f"{counted(len(proved), 'guarantee')} {verb} for every text of the project's inputs."
        yield ReportFinding("good", text, details(proved, False))
    if single := len(held) - len(proved):
        verb = "hold" if single > 1 else "holds"
        yield ReportFinding("good", f"{counted(single, 'expectation')} about single texts {verb}.")


def _of_patterns(
    found: Proofreading, verdicts: Verdicts, mode: str, sizes: Sequence[tuple[str, int]]
) -> Iterator[ReportFinding]:
    approval, total = Approval.of(found, verdicts), len(found.texts)
    if problems := found.problems:
        causes = [cause for cause, _ in Counter(problems.values()).most_common()]
        text = f"There is no text for {count_text(len(problems))} of {counted(total, 'row')}."
        yield ReportFinding("error", text, _few(causes))
    for verdict in "rejected", "unread":
        pairs = zip(found.patterns, approval.verdicts, strict=True)
        if own := [pattern for pattern, its in pairs if its == verdict]:
            rows = set[int]().union(*(pattern.rows for pattern in own))
            text = f"{counted(len(own), 'pattern')} {'are' if own[1:] else 'is'} {verdict}, "
            text += f"in {count_text(len(rows))} of {counted(total, 'row')}."
            examples = _few([pattern.examples[0].sentence or pattern.text for pattern in own])
            yield ReportFinding("error" if verdict == "rejected" else "warning", text, examples)
    starts = accumulate((size for _, size in sizes), initial=0)
    for (name, size), start in zip(sizes, starts, strict=False):
        approved = size - len(approval.unapproved.intersection(range(start, start + size)))
        text = f"{name}: {share_text(approved, size)} of {counted(size, 'row')} wholly approved"
        yield ReportFinding("good" if approved == size else "warning", f"{text}, in {mode} mode.")
    if mode in SEEDED_MODES:
        text = f"These are the texts of seed 0. In {mode} mode, other seeds give other wordings."
        yield ReportFinding("warning", text)


def _reason(verdict: Verdict) -> str:
    return verdict.counterexample.summary if verdict.counterexample else verdict.reason


def _few(lines: Sequence[str]) -> tuple[str, ...]:
    more = len(lines) - _MOST_DETAILS
    return (*lines[:_MOST_DETAILS], f"and {count_text(more)} more") if more > 1 else tuple(lines)
