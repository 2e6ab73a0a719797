"""What a project keeps for presentations: examples, labels, and what the expert said."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pcru_studio.authoring.expectations import Expectation
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.writing import save_rows
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.records.numbers import known_amounts, with_amounts

EXAMPLES, LABELS = "example", "labels"  # keys of the project file
_EXPERT = "From the expert"  # starts the note of an expectation that a presentation made
RIGHT, WRONG, WRITTEN = (f"{_EXPERT}: {how}." for how in ("right", "wrong", "a better text"))


def read_examples(extra: Mapping[str, Any]) -> list[Row]:
    tables = extra.get(EXAMPLES, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise FileError(f"In the project, each example must be a table headed [[{EXAMPLES}]].")
    rows = []
    for place, table in enumerate(tables, 1):
        row = Row(table.get("text", ""), table.get("input", ""), table.get("columns", {}))
        known = table.keys() <= {"input", "text", "columns", "amounts"} and _texts(
            table.get("amounts", {})
        )
        if not (known and _texts(row.columns) and _texts({1: row.input, 2: row.text})):
            raise FileError(
                f"In the project, example {place} may have only an input and a text, in quotes, "
                "and a table of columns."
            )
        rows.append(replace(row, columns=with_amounts(row.columns, table.get("amounts", {}))))
    return rows


def dump_examples(rows: Iterable[Row]) -> list[dict[str, Any]]:
    tables = (
        {
            "input": r.input,
            "text": r.text,
            "columns": {name: str(cell) for name, cell in r.columns.items()},
            "amounts": known_amounts(r.columns),
        }
        for r in rows
    )
    return [{key: value for key, value in table.items() if value} for table in tables]


def read_labels(extra: Mapping[str, Any]) -> dict[str, str]:
    if not _texts(labels := extra.get(LABELS, {})):
        raise FileError(f'In the project, [{LABELS}] must hold lines like low = "Lowest speed".')
    return dict(labels)


def approved_rows(expectations: Iterable[Expectation]) -> list[Row]:
    """The texts that the expert called right, or wrote."""
    return [each.row for each in expectations if each.must and each.note.startswith(_EXPERT)]


def save_approved(path: Path, rows: Iterable[Row], after: Corpus | None = None) -> None:
    """As a corpus, perhaps after the rows of another. A row that it has is not added again."""
    old = after.rows if after else ()
    known = {(row.input, row.text) for row in old}
    new = [r for r in rows if (r.input, r.text) not in known or (r.columns and _new(r, old))]
    save_rows(path, [*old, *new])


def _new(row: Row, old: Iterable[Row]) -> bool:
    return all(replace(other, line=0) != row for other in old)


def _texts(table: object) -> bool:
    return isinstance(table, dict) and all(isinstance(value, str) for value in table.values())
