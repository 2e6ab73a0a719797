"""The files that raters send back, and taking them into a study."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pcru_studio.engine.errors import FileError, PcruError
from pcru_studio.engine.file_format import FileFormat, validated
from pcru_studio.engine.storage import MEGABYTE, read_text
from . import merging
from .merging import CLOSING, Answers, includes, same_answers
from .study import Answer, Rater, Study
from .study_file import load_study, parse_json, save_study

ImportStatus = Literal["complete", "partial", "repeated", "conflicting", "foreign", "unreadable"]
_Outcome = tuple[ImportStatus, str]


@dataclass(frozen=True)
class RatingsFile:
    study: str
    rater: int
    answers: tuple[Answer, ...]
    comment: str = ""
    comment_edits: tuple[str, ...] = ()


# Raters see this name, so it is not the product's, which is also a system's.
RATINGS_FILE = FileFormat("file of ratings", 1, "study-ratings", parse_json)


@dataclass(frozen=True)
class Receipt:
    """What became of one imported file."""

    path: Path
    status: ImportStatus
    message: str

    @property
    def refused(self) -> bool:
        return self.status in ("conflicting", "foreign", "unreadable")


def load_ratings(path: Path) -> RatingsFile:
    with RATINGS_FILE.reading(read_text(path, 20 * MEGABYTE), path) as document:
        return validated(document, RatingsFile)


def import_results(
    study: Study, paths: Iterable[Path], *, replace: bool = False
) -> tuple[Study, list[Receipt]]:
    """Take in files, and folders' JSON files. Only with `replace` does a conflicting one win."""
    files, outcomes = list(_files(paths)), dict[int, _Outcome]()
    sent: dict[int, dict[int, Answers]] = {}  # by rater, and by place among the files
    for at, path in enumerate(files):
        try:
            ratings = _read(path)
            if foreign := _why_foreign(study, ratings):
                outcomes[at] = "foreign", foreign
            elif cause := study.fault_in(ratings.rater, ratings.answers):
                raise RATINGS_FILE.damaged(path, cause)
            else:
                sent.setdefault(ratings.rater, {})[at] = _answers(ratings)
        except PcruError as error:
            outcomes[at] = "unreadable", str(error).removeprefix(f"{path}: ")
    for number, own in sent.items():
        rater = study.rater(number)
        merged = merging.merge_files(_answers(rater), list(own.values()), replace)
        outcomes |= {at: _outcome(number, rater, merged, own, at, replace) for at in own}
        study = study.with_rater(number, _with_answers(rater, merged))
    return study, [Receipt(path, *outcomes[at]) for at, path in enumerate(files)]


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


def _read(path: Path) -> RatingsFile:
    if path.is_dir():
        raise FileError("this folder holds no .json file.")
    if path.suffix.lower() in (".html", ".htm"):
        raise FileError("this is a page. Ask for the file that its Save button makes.")
    return load_ratings(path)


def _why_foreign(study: Study, ratings: RatingsFile) -> str:
    if ratings.study != study.id:
        return "these ratings are from another study, and were left out."
    if ratings.rater not in study.numbers:
        return f"this study has no rater {ratings.rater}, so the file was left out."
    return ""


def _answers(source: RatingsFile | Rater) -> Answers:
    return merging.by_trial(source.answers, source.comment, source.comment_edits)


def _with_answers(rater: Rater, answers: Answers) -> Rater:
    closing, rated = answers[CLOSING], tuple(a for a in answers.values() if a.trial != CLOSING)
    return replace(rater, answers=rated, comment=closing.comment, comment_edits=closing.edits)


def _outcome(
    number: int,
    before: Rater,
    merged: Answers,
    files: Mapping[int, Answers],
    at: int,
    overrule: bool,
) -> _Outcome:
    who, own, held = f"rater {number}", files[at], _answers(before)
    if not includes(merged, own):
        if before.answers and not overrule:
            return "conflicting", f"the study has other ratings from {who}, which were kept."
        return "conflicting", (
            f"another file has other ratings from {who}, and neither says that it is the later. "
            "Import the right one alone."
        )
    superseded = any(
        includes(merged, other) and includes(other, own) and (n < at or not includes(own, other))
        for n, other in files.items()
    )
    if superseded or (before.answers and (includes(held, own) or same_answers(held, merged))):
        which = "these" if same_answers(merged, own) else "these or later"
        return "repeated", f"the study has {which} ratings of {who} already."
    rated, total = len(own) - 1, len(before.trials)
    taken = "They were taken in" + (", in place of the earlier ones." if before.answers else ".")
    if rated < total:
        return "partial", f"{who} has rated only {rated} of {total} texts. {taken}"
    return "complete", f"{who} has rated {rated} of {total} texts. {taken}"
