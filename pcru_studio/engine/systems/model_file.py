"""The model file: one self-contained JSON document."""

from pathlib import Path

from msgspec import Struct

from pcru_studio.engine.bundled import find_grammar
from pcru_studio.engine.errors import FileError, GrammarError, InputError
from pcru_studio.engine.file_format import DamagedError, FileFormat, validated
from pcru_studio.engine.loading import load_grammar, load_sources
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.storage import MEGABYTE, read_text, write_text
from .registry import SYSTEMS, System

SUFFIX = ".pcrumodel"
MAX_MODEL = 500 * MEGABYTE
MODEL_FILE = FileFormat("pCRU model file", 1, "pcru-model", advice="Train the model again.")


class _GrammarFile(Struct):
    file: str
    text: str


class _Stored(Struct):
    """What every system's file has. Its `SystemKind` reads the rest."""

    system: str
    grammar: list[_GrammarFile]


def dump_model(model: System) -> str:
    """The text of a model file. The same content always gives the same text."""
    files = [{"file": name, "text": text} for name, text in model.grammar.files.items()]
    own = SYSTEMS[model.system].dump(model)
    return MODEL_FILE.dump({"system": model.system, "grammar": files, **own})


def save_model(model: System, path: str | Path) -> None:
    """Write a model file, replacing any old one atomically."""
    write_text(Path(path), dump_model(model))


def load_model(path: str | Path) -> System:
    """Read a model file. A grammar, by path or bundled name, gives an untrained model."""
    found = find_grammar(path)
    if found.suffix.lower() != ".pcru":
        text = read_text(found, MAX_MODEL)
        if found.suffix.lower() == SUFFIX or text.lstrip().startswith("{"):
            return parse_model(text, str(path))
    return Model(load_grammar(found))


def parse_model(text: str, name: str) -> System:
    """The model in a file's text. `name` is for messages."""
    with MODEL_FILE.reading(text, name) as document:
        stored = validated(document, _Stored)
        if stored.system not in SYSTEMS:
            raise FileError(f"{name}: this pCRU Studio has no system {stored.system}. Upgrade it.")
        if not stored.grammar:
            raise DamagedError("it holds no grammar")
        try:
            grammar = load_sources({each.file: each.text for each in stored.grammar}).require()
            return SYSTEMS[stored.system].load(grammar, document)
        except GrammarError as error:
            raise DamagedError(f"its grammar is wrong at {error.diagnostics[0]}") from None
        except InputError as error:
            raise DamagedError(error) from None
        except (TypeError, LookupError, ArithmeticError):
            raise DamagedError("its parts do not fit together") from None
