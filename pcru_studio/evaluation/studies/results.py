"""The files that raters send back, and taking them into a study."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pcru_studio.errors import FileError, PcruError
from pcru_studio.evaluation.studies.documents import Format
from pcru_studio.evaluation.studies.study import Answer, Study
from pcru_studio.evaluation.studies.study_file import load_study, save_study
from pcru_studio.storage import MEGABYTE

Status = Literal["complete", "partial", "repeated", "conflicting", "foreign", "unreadable"]


@dataclass(frozen=True)
class Results:
    study: str
    rater: int
    answers: tuple[Answer, ...]
    comment: str = ""


# Raters see this name, so it is not the product's, which is also a system's.
RESULT_FILE = Format(Results, "study-ratings", "file of ratings", 1, 20 * MEGABYTE)


@dataclass(frozen=True)
class Receipt:
    """What became of one file."""

    path: Path
    status: Status
    message: str

    @property
    def refused(self) -> bool:
        return self.status in ("conflicting", "foreign", "unreadable")


def import_results(
    study: Study, paths: Iterable[Path], *, replace: bool = False
) -> tuple[Study, list[Receipt]]:
    """A folder stands for its JSON files. No rating is overwritten, unless with `replace`."""
    receipts = []
    for path in _files(paths):
        status: Status
        try:
            if path.is_dir():
                raise FileError("this folder holds no .json file.")
            if path.suffix.lower() in (".html", ".htm"):
                raise FileError("this is a page. Ask for the file that its Save button makes.")
            results = RESULT_FILE.load(path)
            status, message = _judge(study, results, path, replace)
        except PcruError as error:
            status, message = "unreadable", str(error).removeprefix(f"{path}: ")
        if status in ("complete", "partial"):
            comment = results.comment or study.rater(results.rater).comment
            study = study.with_answers(results.rater, results.answers, comment)
        receipts.append(Receipt(path, status, message))
    return study, receipts


def import_into(
    file: Path, paths: Iterable[Path], *, replace: bool = False
) -> tuple[Study, list[Receipt]]:
    before = load_study(file)
    study, receipts = import_results(before, paths, replace=replace)
    if study != before:
        save_study(study, file)
    return study, receipts


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        yield from (path.is_dir() and sorted(path.glob("*.[jJ][sS][oO][nN]"))) or [path]


def _judge(study: Study, results: Results, path: Path, replace: bool) -> tuple[Status, str]:
    if results.study != study.id:
        return "foreign", "these ratings are from another study, and were left out."
    if results.rater not in study.numbers:
        return "foreign", f"this study has no rater {results.rater}, so the file was left out."
    if cause := study.fault_in(results.rater, results.answers):
        raise RESULT_FILE.damaged(path, cause)
    who, known = f"rater {results.rater}", study.rater(results.rater)
    old, new = _said(known.answers), _said(results.answers)
    if old and new <= old and results.comment in ("", known.comment):
        return "repeated", f"the study has these ratings of {who} already."
    if not (old <= new or replace):
        return "conflicting", f"the study has other ratings from {who}, which were kept."
    count = f"{len(results.answers)} of {len(known.trials)} texts"
    earlier = ", in place of the earlier file" * bool(old)
    if len(results.answers) < len(known.trials):
        return "partial", f"{who} has rated only {count}. They were taken in{earlier}."
    return "complete", f"{who} has rated {count}. They were taken in{earlier}."


def _said(answers: Iterable[Answer]) -> set[tuple[int, object]]:
    """Every rating and comment, so that a later file from one sitting holds all of an earlier."""
    return {(a.trial, part) for a in answers for part in (a.ratings, a.comment) if part}
