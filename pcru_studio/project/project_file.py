"""The project file: a grammar, its corpora and its named models, in a small TOML file."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from msgspec import Meta, Struct, structs

from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.file_format import FileFormat, StoredPath, read_key, validated
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.storage import MEGABYTE, read_text, write_text

SUFFIX = ".pcruproj"
MAX_BYTES = 10 * MEGABYTE
PROJECT_FILE = FileFormat("project file", 1, parse=tomllib.loads)

STUDIES = "studies"  # the key that lists a project's study files
_BUNDLED = "bundled:"  # starts the path of a bundled file, wherever it is installed


@dataclass(frozen=True)
class CorpusEntry:
    path: Path
    mapping: ColumnMapping = AUTOMATIC
    synthetic: bool = False


@dataclass(frozen=True)
class ModelEntry:
    """How a named model is trained, and where it is saved, if it is."""

    name: str
    corpus: Path | None = None
    where: tuple[str, ...] = ()  # COLUMN=VALUE conditions
    raw: bool = False
    system: str = "pcru"
    decision_maker: str = "paper"
    estimator: str = "equal"
    order: int = 2  # of the n-gram model
    path: Path | None = None

    @property
    def method(self) -> Settings:
        return Settings(self.raw, self.order, self.decision_maker, self.estimator)


@dataclass(frozen=True)
class Project:
    """A project's contents. Paths are absolute here, and relative to its file on disk."""

    grammar: Path
    corpora: tuple[CorpusEntry, ...] = ()
    models: tuple[ModelEntry, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)  # other top-level keys, kept as read

    def corpus_of(self, model: ModelEntry) -> CorpusEntry | None:
        """The corpus that a model names, or else the project's first."""
        known = (entry for entry in self.corpora if model.corpus in (None, entry.path))
        return next(known, CorpusEntry(model.corpus) if model.corpus else None)


_RequiredPath = Annotated[StoredPath, Meta(min_length=1)]
_HINTS = {
    "corpus": "a table headed [[corpus]]",
    "model": "a table headed [[model]]",
    "model.where": 'a list like ["author=Ann"]',
}


class _StoredCorpus(Struct, forbid_unknown_fields=True):
    path: _RequiredPath
    input_column: str | None = None
    text_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    synthetic: bool = False


class _StoredModel(Struct, forbid_unknown_fields=True):
    """A model's table, in which an empty text stands for the default of `ModelEntry`."""

    name: Annotated[str, Meta(min_length=1)]
    corpus: StoredPath = ""
    where: tuple[Annotated[str, Meta(pattern="=")], ...] = ()
    raw: bool = False
    system: str = ""
    decision_maker: str = ""
    estimator: str = ""
    order: Annotated[int, Meta(ge=1)] = ModelEntry.order
    path: StoredPath = ""


class _Stored(Struct):
    version: int
    grammar: _RequiredPath
    corpus: tuple[_StoredCorpus, ...] = ()
    model: tuple[_StoredModel, ...] = ()


def load_project(path: str | Path) -> Project:
    """Read a project. The files that it names need not exist."""
    path = Path(path)
    with PROJECT_FILE.reading(read_text(path, MAX_BYTES), path) as document:
        stored = validated(document, _Stored, _HINTS)
    folder = path.resolve().parent
    corpora = tuple(_corpus(each, folder) for each in stored.corpus)
    models = tuple(_model(each, folder) for each in stored.model)
    _check_names(path, models)
    extra = {key: value for key, value in document.items() if key not in _Stored.__struct_fields__}
    return Project(_resolved(stored.grammar, folder), corpora, models, extra)


def save_project(project: Project, path: str | Path) -> None:
    """Replace the file atomically. The same project always gives the same bytes."""
    path = Path(path)
    _check_names(path, project.models)
    folder = path.resolve().parent
    content = {
        "version": PROJECT_FILE.version,
        "grammar": _stored_path(project.grammar, folder),
        "corpus": [
            {"path": _stored_path(entry.path, folder)}
            | {key: value for key, value in asdict(entry.mapping).items() if value is not None}
            | {"synthetic": entry.synthetic}
            for entry in project.corpora
        ],
        "model": [
            {
                key: _stored_path(value, folder) if isinstance(value, Path) else value
                for key, value in asdict(entry).items()
                if value not in (None, ())
            }
            for entry in project.models
        ],
    }
    kept = {key: value for key, value in content.items() if value}
    write_text(path, tomlkit.dumps(kept | dict(sorted(project.extra.items()))))


def read_studies(extra: Mapping[str, Any], folder: Path) -> list[Path]:
    listed = read_key(extra, STUDIES, list[StoredPath], 'a list like ["first.pcrustudy"]', [])
    return [_resolved(name, folder) for name in listed]


def dump_studies(paths: Iterable[Path], folder: Path | None) -> list[str]:
    """Paths to store, relative if in or below the project's folder, so that they move with it."""
    near = (p.relative_to(folder) if folder and p.is_relative_to(folder) else p for p in paths)
    return [path.as_posix() for path in near]


def _stored_path(path: Path, folder: Path) -> str:
    path = path.parent.resolve() / path.name
    for name in ("grammars", "corpora"):
        home = bundled.folder(name).resolve()
        if path.is_relative_to(home) and not folder.is_relative_to(home.parent):
            return f"{_BUNDLED}{name}/{path.relative_to(home).as_posix()}"
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return path.as_posix()


def _resolved(stored: str, folder: Path) -> Path:
    stored = stored.replace("\\", "/")
    for name in ("grammars", "corpora"):
        if stored.startswith(prefix := f"{_BUNDLED}{name}/"):
            return bundled.folder(name) / stored.removeprefix(prefix)
    return Path(os.path.normpath(folder / stored))


def _corpus(stored: _StoredCorpus, folder: Path) -> CorpusEntry:
    mapping = ColumnMapping(**{key: getattr(stored, key) for key in asdict(AUTOMATIC)})
    return CorpusEntry(_resolved(stored.path, folder), mapping, stored.synthetic)


def _model(stored: _StoredModel, folder: Path) -> ModelEntry:
    given = {key: value for key, value in structs.asdict(stored).items() if value != ""}
    for key in given.keys() & {"corpus", "path"}:
        given[key] = _resolved(given[key], folder)
    return ModelEntry(**given)


def _check_names(path: Path, models: tuple[ModelEntry, ...]) -> None:
    names = [model.name for model in models]
    for name in names:
        if not name or names.count(name) > 1:
            raise FileError(f"{path}: each model needs a name of its own, and {name!r} is not.")
