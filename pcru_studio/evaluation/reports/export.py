"""What the author is told when a generator is exported."""

import json
import shlex
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.records.json_values import DECODER, Members, as_text
from pcru_studio.engine.records.numbers import unambiguous
from pcru_studio.engine.records.readers import READERS, reads_cells
from pcru_studio.engine.systems.registry import System, default_mode
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.evaluation.studies.tables import summary

LIGHT_INSTALL = "pip install ./light"
INSTALL_ADVICE = "A server needs only the light install. Make it in a checkout of pCRU Studio:"
SERVE_ADVICE = "From any other language, start this command, and send it one request a line:"


@dataclass(frozen=True)
class ExportSummary:
    code: str
    command: str  # that serves the model
    request: str  # a line for that command, which asks for the same text as the code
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
    cells = {name: unambiguous(cell) for name, cell in chosen.columns.items() if cell}
    data = cells if cells and reads_cells(line) else chosen.input
    name, mode = file.as_posix(), None if mode == own else mode
    command = f"pcru serve {shlex.quote(name)}"
    # An input that gave a text is sound, so if it is JSON it can stand in the request as it is.
    is_json = bool(text and line and READERS[line.reader].nests_fields)
    request = _request(data, is_json, mode)
    return ExportSummary(
        _python_code(name, data, mode), command, request, text, _rated(digest, studies)
    )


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


def _python_code(file: str, input: str | dict[str, str], mode: str | None) -> str:
    data = _literal(input) if isinstance(input, str) else json.dumps(input, ensure_ascii=False)
    if mode:
        data += f', mode="{mode}"'
    return (
        "import pcru_studio\n"
        f"model = pcru_studio.load_model({_literal(file)})\n"
        f"print(model.generate({data}))"
    )


def _request(input: str | dict[str, str], is_json: bool, mode: str | None) -> str:
    data = DECODER.decode(input) if is_json and isinstance(input, str) else input
    return as_text(Members([("input", data), *[("mode", mode)] * bool(mode)]))


def _literal(text: str) -> str:
    return repr(text) if '"' in text else json.dumps(text, ensure_ascii=False)
