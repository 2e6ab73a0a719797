"""The project file: a grammar, its corpora and its named models, in a small TOML file."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import tomlkit

from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.storage import MEGABYTE, read_text, write_text

SUFFIX = ".pcruproj"
VERSION = 1
MAX_BYTES = 10 * MEGABYTE

_BUNDLED = "bundled:"  # marks a file that ships with the product, wherever that is installed
_T = TypeVar("_T")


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
    """Paths are absolute here, and relative to the project file on disk."""

    grammar: Path
    corpora: tuple[CorpusEntry, ...] = ()
    models: tuple[ModelEntry, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)  # other top-level keys, kept as read

    def corpus_of(self, model: ModelEntry) -> CorpusEntry | None:
        """A model that names no corpus has the project's first."""
        known = (entry for entry in self.corpora if model.corpus in (None, entry.path))
        return next(known, CorpusEntry(model.corpus) if model.corpus else None)


def load_project(path: str | Path) -> Project:
    """Read a project. The files that it names need not exist."""
    path = Path(path)
    try:
        top = _Table(path, "the project", tomllib.loads(read_text(path, MAX_BYTES)))
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: the project file is damaged: {error}.") from None
    version = top.need("version", int)
    if version > VERSION:
        raise FileError(
            f"{path}: this project has format version {version}, and this pCRU Studio reads up "
            f"to version {VERSION}. Update pCRU Studio to open it."
        )
    if version < 1:
        raise top.damaged(f"there is no format version {version}")
    grammar = top.resolve(top.need("grammar", str))
    corpora = tuple(map(_corpus, top.tables("corpus")))
    models = tuple(map(_model, top.tables("model")))
    _check_names(path, models)
    return Project(grammar, corpora, models, top.unread)


def save_project(project: Project, path: str | Path) -> None:
    """Replace the file atomically. The same project always gives the same bytes."""
    path = Path(path)
    _check_names(path, project.models)
    folder = path.resolve().parent
    content = {
        "version": VERSION,
        "grammar": _stored(project.grammar, folder),
        "corpus": [
            {"path": _stored(entry.path, folder)}
            | {key: value for key, value in asdict(entry.mapping).items() if value is not None}
            | {"synthetic": entry.synthetic}
            for entry in project.corpora
        ],
        "model": [
            {
                key: _stored(value, folder) if isinstance(value, Path) else value
                for key, value in asdict(entry).items()
                if value not in (None, ())
            }
            for entry in project.models
        ],
    }
    kept = {key: value for key, value in content.items() if value}
    write_text(path, tomlkit.dumps(kept | dict(sorted(project.extra.items()))))


def _stored(path: Path, folder: Path) -> str:
    path = path.parent.resolve() / path.name
    for name in ("grammars", "corpora"):
        home = bundled.folder(name).resolve()
        if path.is_relative_to(home) and not folder.is_relative_to(home.parent):
            return f"{_BUNDLED}{name}/{path.relative_to(home).as_posix()}"
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return path.as_posix()


class _Table:
    """A TOML table whose keys are checked as they are taken."""

    def __init__(self, file: Path, title: str, content: dict[str, Any]) -> None:
        self.file, self.title, self.unread = file, title, content

    def damaged(self, problem: str) -> FileError:
        return FileError(f"{self.file}: the project file is damaged: {problem}.")

    def get(self, key: str, kind: type[_T]) -> _T | None:
        value = self.unread.pop(key, None)
        if value is None or type(value) is kind:
            return value
        kinds = {str: "text in quotes", int: "a whole number", bool: "true or false"}
        raise self.damaged(f"in {self.title}, {key} must be {kinds.get(kind, 'a list')}")

    def need(self, key: str, kind: type[_T]) -> _T:
        value = self.get(key, kind)
        if value is None or value == "":
            raise self.damaged(f"{self.title} has no {key}")
        return value

    def tables(self, key: str) -> list["_Table"]:
        tables = self.unread.pop(key, [])
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            raise self.damaged(f"each {key} must be a table headed [[{key}]]")
        return [_Table(self.file, f"{key} {i}", each) for i, each in enumerate(tables, 1)]

    def resolve(self, stored: str) -> Path:
        if "\0" in stored:
            raise self.damaged(f"in {self.title}, {stored!r} is not a path")
        stored = stored.replace("\\", "/")
        for name in ("grammars", "corpora"):
            if stored.startswith(prefix := f"{_BUNDLED}{name}/"):
                return bundled.folder(name) / stored.removeprefix(prefix)
        return Path(os.path.normpath(self.file.resolve().parent / stored))

    def finish(self, entry: _T) -> _T:
        """Refuse a key that is left over, since a mistyped setting would be ignored."""
        if self.unread:
            raise self.damaged(f"{self.title} has the unknown key {next(iter(self.unread))!r}")
        return entry


def _corpus(table: _Table) -> CorpusEntry:
    path = table.resolve(table.need("path", str))
    mapping = ColumnMapping(**{key: table.get(key, str) for key in asdict(AUTOMATIC)})
    return table.finish(CorpusEntry(path, mapping, bool(table.get("synthetic", bool))))


def _model(table: _Table) -> ModelEntry:
    where = table.get("where", list) or []
    if not all(isinstance(each, str) and "=" in each for each in where):
        raise table.damaged(f'in {table.title}, where must be a list like ["author=Ann"]')
    corpus, path, order = table.get("corpus", str), table.get("path", str), table.get("order", int)
    if order is not None and order < 1:
        raise table.damaged(f"in {table.title}, order must be 1 or more")
    entry = ModelEntry(
        name=table.need("name", str),
        corpus=table.resolve(corpus) if corpus else None,
        where=tuple(where),
        raw=bool(table.get("raw", bool)),
        system=table.get("system", str) or ModelEntry.system,
        decision_maker=table.get("decision_maker", str) or ModelEntry.decision_maker,
        estimator=table.get("estimator", str) or ModelEntry.estimator,
        order=order or ModelEntry.order,
        path=table.resolve(path) if path else None,
    )
    return table.finish(entry)


def _check_names(path: Path, models: tuple[ModelEntry, ...]) -> None:
    names = [model.name for model in models]
    for name in names:
        if not name or names.count(name) > 1:
            raise FileError(f"{path}: each model needs a name of its own, and {name!r} is not.")
