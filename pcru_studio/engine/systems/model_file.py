"""The model file: one self-contained JSON document."""

import json
from pathlib import Path
from typing import Any

from pcru_studio.engine.bundled import find_grammar
from pcru_studio.engine.errors import FileError, GrammarError, InputError
from pcru_studio.engine.loading import load_grammar, load_sources
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.parameters import DamagedModelError
from pcru_studio.engine.storage import MEGABYTE, read_text, write_text
from pcru_studio.engine.systems.registry import SYSTEMS, System

FORMAT = "pcru-model"
VERSION = 1
SUFFIX = ".pcrumodel"
MAX_MODEL = 500 * MEGABYTE


def dump_model(model: System) -> str:
    """The same content always gives the same text."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "system": model.system,
        "grammar": [{"file": name, "text": text} for name, text in model.grammar.sources.items()],
        **SYSTEMS[model.system].dump(model),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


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
    """`name` is for messages."""
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise FileError(f"{name}: this is not a pCRU model file.")
        _refuse_newer(document, name)
        return _model(document)
    except json.JSONDecodeError as error:
        cause = f"its JSON breaks off at line {error.lineno}"
    except KeyError as error:
        cause = f"it has no {error}"
    except GrammarError as error:
        cause = f"its grammar is wrong at {error.diagnostics[0]}".rstrip(".")
    except (DamagedModelError, InputError) as error:
        cause = str(error).rstrip(".")
    except (TypeError, ValueError, IndexError, AttributeError, OverflowError, RecursionError):
        cause = "a part of it is not of the right kind"
    raise FileError(f"{name}: the model file is damaged: {cause}. Train the model again.")


def _refuse_newer(document: dict[str, Any], name: str) -> None:
    if document["version"] > VERSION:
        raise FileError(
            f"{name}: this is version {document['version']} of the model format, and this "
            f"pCRU Studio reads up to version {VERSION}. Upgrade pCRU Studio to open it."
        )
    if document["system"] not in SYSTEMS:
        raise FileError(f"{name}: this pCRU Studio has no system {document['system']}. Upgrade it.")


def _model(document: dict[str, Any]) -> System:
    sources = {entry["file"]: entry["text"] for entry in document["grammar"]}
    if not sources:
        raise DamagedModelError("it holds no grammar")
    return SYSTEMS[document["system"]].load(load_sources(sources).require(), document)
