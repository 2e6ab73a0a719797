"""What a project keeps for presentations: examples, labels, and what the expert said."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from pcru_studio.authoring.expectations import AnyExpectation, Expectation
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.writing import save_rows
from pcru_studio.engine.file_format import read_key
from pcru_studio.engine.records.numbers import known_amounts, with_amounts

EXAMPLES, LABELS = "example", "labels"  # keys of the project file
_EXPERT = "From the expert"  # starts the note of an expectation that a presentation made
RIGHT, WRONG, WRITTEN = (f"{_EXPERT}: {how}." for how in ("right", "wrong", "a better text"))


class _Example(Struct, forbid_unknown_fields=True):
    input: str = ""
    text: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, str] = field(default_factory=dict)


def read_examples(extra: Mapping[str, Any]) -> list[Row]:
    stored = read_key(extra, EXAMPLES, list[_Example], f"tables headed [[{EXAMPLES}]]", [])
    return [Row(each.text, each.input, with_amounts(each.columns, each.amounts)) for each in stored]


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
    return read_key(extra, LABELS, dict[str, str], 'a table of lines like low = "Lowest speed"', {})


def approved_rows(expectations: Iterable[AnyExpectation]) -> list[Row]:
    """The texts that the expert called right, or wrote."""
    single = (each for each in expectations if isinstance(each, Expectation))
    return [each.row for each in single if each.must and each.note.startswith(_EXPERT)]


def save_approved(path: Path, rows: Iterable[Row], after: Corpus | None = None) -> None:
    """Save rows as a corpus, perhaps `after` those of another, and without repeating them."""
    old = after.rows if after else ()
    known = {(row.input, row.text) for row in old}
    new = [r for r in rows if (r.input, r.text) not in known or (r.columns and _is_new(r, old))]
    save_rows(path, [*old, *new])


def _is_new(row: Row, old: Iterable[Row]) -> bool:
    return all(replace(other, line=0) != row for other in old)
