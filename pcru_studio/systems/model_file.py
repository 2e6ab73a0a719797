"""The model file: one self-contained JSON document."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pcru_studio.authoring.check import check_sources, load_grammar
from pcru_studio.bundled import find_grammar
from pcru_studio.errors import FileError, GrammarError
from pcru_studio.model.generator import Model, Training
from pcru_studio.model.ngram import MAX_ORDER, NgramModel
from pcru_studio.model.rule_counts import RuleCounts
from pcru_studio.storage import MEGABYTE, read_text, write_text

FORMAT = "pcru-model"
VERSION = 1
SUFFIX = ".pcrumodel"
MAX_MODEL = 500 * MEGABYTE


def dump_model(model: Model) -> str:
    """The same content always gives the same text."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "system": "pcru",
        "decision_maker": "paper",
        "grammar": [{"file": name, "text": text} for name, text in model.grammar.sources.items()],
        "settings": {"ngram_order": model.ngram.order},
        "training": model.training and asdict(model.training),
        "parameters": {
            "rule_counts": {text: round(c, 9) for text, c in model.counts.by_text().items()},
            "ngram_counts": {" ".join(gram): c for gram, c in sorted(model.ngram.counts.items())},
        },
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def save_model(model: Model, path: str | Path) -> None:
    """Write a model file, replacing any old one atomically."""
    write_text(Path(path), dump_model(model))


def load_model(path: str | Path) -> Model:
    """Read a model file. A grammar, by path or bundled name, gives an untrained model."""
    found = find_grammar(path)
    if found.suffix.lower() != ".pcru":
        text = read_text(found, MAX_MODEL)
        if found.suffix.lower() == SUFFIX or text.lstrip().startswith("{"):
            return parse_model(text, str(path))
    return Model(load_grammar(found))


def parse_model(text: str, name: str) -> Model:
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
    except _Damaged as error:
        cause = str(error)
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        cause = "a part of it is not of the right kind"
    raise FileError(f"{name}: the model file is damaged: {cause}. Train the model again.")


class _Damaged(Exception):
    pass


def _refuse_newer(document: dict[str, Any], name: str) -> None:
    if document["version"] > VERSION:
        raise FileError(
            f"{name}: this is version {document['version']} of the model format, and this "
            f"pCRU Studio reads up to version {VERSION}. Upgrade pCRU Studio to open it."
        )
    for key, known in (("system", "pcru"), ("decision_maker", "paper")):
        if document[key] != known:
            kind = key.replace("_", "-")
            raise FileError(f"{name}: this pCRU Studio has no {kind} {document[key]}. Upgrade it.")


def _model(document: dict[str, Any]) -> Model:
    sources = {entry["file"]: entry["text"] for entry in document["grammar"]}
    if not sources:
        raise _Damaged("it holds no grammar")
    grammar = check_sources(sources).require()
    counts, grams = (document["parameters"][key] for key in ("rule_counts", "ngram_counts"))
    order = document["settings"]["ngram_order"]
    if strays := counts.keys() - {rule.text for rule in grammar.rules}:
        raise _Damaged(f"it counts a rule that its grammar lacks, {min(strays)}")
    if not all(math.isfinite(count) and 0 <= count < 1e15 for count in counts.values()):
        raise _Damaged("a rule's count is not a number from 0 up")
    if not all(isinstance(count, int) and 0 < count < 1e15 for count in grams.values()):
        raise _Damaged("an n-gram's count is not a whole number from 1 up")
    if not isinstance(order, int) or not 1 <= order <= MAX_ORDER:
        raise _Damaged(f"its n-gram order is not from 1 to {MAX_ORDER}")
    return Model(
        grammar,
        RuleCounts.from_texts(grammar, counts),
        NgramModel(order, {tuple(gram.split(" ")): count for gram, count in grams.items()}),
        document["training"] and Training(**document["training"]),
    )
