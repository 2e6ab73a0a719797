"""Converting an NLTK or Tracery file, and checking the result."""

from dataclasses import dataclass
from pathlib import Path

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.corpus.formats.text import read_lines
from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.loading import MAX_GRAMMAR
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.storage import MEGABYTE
from . import nltk_format, tracery
from .writer import write

SUFFIXES = (".cfg", ".pcfg", ".json")


@dataclass(frozen=True)
class Conversion:
    text: str  # checks without errors
    format: str
    rules: int
    notes: tuple[str, ...]  # whatever did not carry over as it was; the text repeats them


def convert_file(
    path: Path, encoding: str | None = None, progress: Progress = no_progress
) -> Conversion:
    """Convert a file. JSON is read as Tracery's, and anything else as NLTK's."""
    progress(0, 2)
    lines, guesses = read_lines(path, encoding)
    source = "\n".join(lines)
    _refuse_large(path, source, "the file")
    is_json = path.suffix.lower() == ".json" or source.lstrip().startswith("{")
    try:
        imported = tracery.read(source) if is_json else nltk_format.read(lines)
    except FileError as error:
        raise FileError(f"{path}: {error}") from None
    imported.notes[:0] = (f"{path.name}: {guess}" for guess in guesses)
    text = write(imported, path.name)
    _refuse_large(path, text, "the converted grammar")
    progress(1, 2)
    checked = check_text(text)
    if checked.grammar is None:
        fault = next(each for each in checked.diagnostics if each.severity == "error")
        line = text.split("\n")[fault.span.line - 1]
        raise FileError(f"{path}: cannot be converted at `{line[:60]}`. {fault.message}")
    progress(2, 2)
    return Conversion(text, imported.format, len(checked.grammar.rules), tuple(imported.notes))


def _refuse_large(path: Path, text: str, what: str) -> None:
    if len(text.encode(errors="replace")) > MAX_GRAMMAR:
        raise LimitError(f"{path}: {what} is over the limit of {MAX_GRAMMAR // MEGABYTE} MB.")
