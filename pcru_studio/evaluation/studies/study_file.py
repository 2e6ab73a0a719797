"""The study file: the design, the texts and the ratings so far. Raters must not see it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.file_format import DamagedError, FileFormat, validated
from pcru_studio.engine.storage import MEGABYTE, read_text, write_text
from .study import Prompt, Study, StudyItem

SUFFIX = ".pcrustudy"
_OPTIONAL = ("document", "documents", "tables")


def parse_json(text: str) -> Any:
    """Parse an object, replacing half surrogate pairs, which a browser may leave in a comment."""
    document = json.loads(text) if text.lstrip().startswith("{") else None
    return json.loads(json.dumps(document, ensure_ascii=False).encode("utf-8", "replace"))


STUDY_FILE = FileFormat("study file", 1, "pcru-study", parse_json)


def save_study(study: Study, path: Path) -> None:
    write_text(path, dump_study(study))


def dump_study(study: Study) -> str:
    """Optional keys are left out when empty, so a study without them keeps its bytes and id."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in pairs if value or key not in _OPTIONAL}

    return STUDY_FILE.dump(asdict(study, dict_factory=table))


def load_study(path: Path) -> Study:
    with STUDY_FILE.reading(read_text(path, 100 * MEGABYTE), path) as document:
        study = validated(document, Study)
        if cause := _fault(study):
            raise DamagedError(cause)
    return study


def refuse_to_replace(path: Path) -> None:
    """Never replace a study: pages that have been sent out are worthless without it."""
    if path.exists():
        raise FileError(
            f"{path}: the file exists, and its raters' pages depend on it. "
            "Choose another name, or delete it first."
        )


def _fault(study: Study) -> str:
    systems, items = range(len(study.systems)), range(len(study.items))
    if not (systems and items and study.criteria and study.raters):
        return "it needs systems, items, criteria and raters"
    for named in study.systems, study.criteria:
        if len({each.name for each in named}) < len(named):
            return "two systems or two criteria have one name"
    if any(len(item.texts) != len(systems) for item in study.items):
        return "each item needs a text from each system"
    if any(len(item.documents) not in (0, len(systems)) for item in study.items):
        return "an item with documents needs one from each system"
    shown: list[StudyItem | Prompt] = [*study.items, *study.practice]
    for table in (table for each in shown for table in each.tables):
        if not table.records or {len(each.cells) for each in table.fields} != {len(table.records)}:
            return "each field of a table needs a cell for each record"
    for number, rater in enumerate(study.raters, 1):
        if not rater.trials or any(
            trial.item not in items or trial.system not in systems for trial in rater.trials
        ):
            return f"the trials of rater {number} are not among the study's texts"
        if cause := study.fault_in(number, rater.answers):
            return f"for rater {number}, {cause}"
    return ""
