"""What the author is told when a generator is exported."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.records.numbers import unambiguous
from pcru_studio.engine.records.readers import reads_cells
from pcru_studio.engine.systems.registry import System, default_mode
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.evaluation.studies.tables import summary


@dataclass(frozen=True)
class ExportSummary:
    code: str
    text: str  # what the code prints; empty if no example has a text
    rated: str  # what the project's studies say of this very model, if it has any


def export_summary(
    model: System,
    digest: str,
    file: Path,
    examples: Iterable[Row],
    studies: Iterable[Path],
    mode: str | None = None,
) -> ExportSummary:
    """Describe an export. Its code generates from the first of the examples that has a text."""
    line = model.grammar.input
    chosen, text, own = Row(), "", default_mode(model)
    for row in examples:
        with suppress(PcruError):
            chosen, text = as_read(row, line), model.generate(row, mode or own)
            break
    code = _python_code(file.as_posix(), chosen, reads_cells(line), None if mode == own else mode)
    return ExportSummary(code, text, _rated(digest, studies))


def _rated(digest: str, studies: Iterable[Path]) -> str:
    matches, loaded = [], []
    for path in studies:
        with suppress(PcruError):
            study = load_study(path)
            loaded.append(path.name)
            if names := study.rated_as(digest):
                matches.append(
                    f"{path.name} rates this very model, as {', '.join(names)}: {summary(study)}"
                )
    if loaded and not matches:
        return f"This is not a model that was rated in {' or '.join(loaded)}."
    return " ".join(matches)


def _python_code(file: str, example: Row, by_cells: bool, mode: str | None) -> str:
    if by_cells and example.columns:
        cells = {name: unambiguous(cell) for name, cell in example.columns.items() if cell}
        data = json.dumps(cells, ensure_ascii=False)
    else:
        data = _literal(example.input)
    if mode:
        data += f', mode="{mode}"'
    return (
        "import pcru_studio\n"
        f"model = pcru_studio.load_model({_literal(file)})\n"
        f"print(model.generate({data}))"
    )


def _literal(text: str) -> str:
    return repr(text) if '"' in text else json.dumps(text, ensure_ascii=False)
