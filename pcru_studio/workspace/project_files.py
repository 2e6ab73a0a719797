"""The files that are open: a grammar, its corpora and the training settings, and saving them."""

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from pcru_studio import bundled, storage
from pcru_studio.authoring.check import MAX_GRAMMAR
from pcru_studio.corpus.files import is_bundled
from pcru_studio.errors import FileError
from pcru_studio.systems.model_file import SUFFIX as MODEL_SUFFIX
from pcru_studio.workspace.document import STARTER, Document, is_example
from pcru_studio.workspace.project import (
    SUFFIX,
    CorpusEntry,
    ModelEntry,
    Project,
    load_project,
    save_project,
)

GRAMMAR_SUFFIX = ".pcru"
FIRST_EXAMPLE = "wind"


def examples() -> list[Path]:
    """Each bundled grammar's project, or the grammar itself if it has none."""
    return [_with_corpus(bundled.find_grammar(name)) for name in bundled.grammar_names()]


def first_example() -> Path:
    return _with_corpus(bundled.folder("grammars") / f"{FIRST_EXAMPLE}{GRAMMAR_SUFFIX}")


def _with_corpus(path: Path) -> Path:
    project = path.with_suffix(SUFFIX)
    return project if is_example(path) and project.exists() else path


@dataclass(eq=False)
class ProjectFiles:
    """A grammar opened alone is a project that has no file yet."""

    document: Document
    path: Path | None = None
    stored: Project = field(default_factory=lambda: Project(Path()))  # as last read or written

    def __post_init__(self) -> None:
        self.corpora = self.stored.corpora
        settings = self.stored.models[0] if self.stored.models else ModelEntry("default")
        if settings.corpus and all(entry.path != settings.corpus for entry in self.corpora):
            self.corpora += (CorpusEntry(settings.corpus),)
        if self.corpora and not settings.corpus:
            settings = replace(settings, corpus=self.corpora[0].path)
        self.settings = settings  # of the model that the window trains
        self.other_models = self.stored.models[1:]
        self.extra = dict(self.stored.extra)  # what features keep, each under a key of its own
        self._saved = self._content()

    @classmethod
    def new(cls) -> "ProjectFiles":
        return cls(Document(None, STARTER, STARTER))

    @classmethod
    def open(cls, path: Path) -> "ProjectFiles":
        """Open a project, or a grammar under any other suffix."""
        path = _with_corpus(path.absolute())
        if path.suffix.lower() == MODEL_SUFFIX:
            raise FileError(
                f"{path}: this is a trained model, for `pcru generate` and for programs. "
                "Open the project or the grammar that it came from."
            )
        if path.suffix.lower() != SUFFIX:
            return cls(_read(path))
        project = load_project(path)
        return cls(_read(project.grammar), path, project)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else Path(self.document.name).stem

    @property
    def location(self) -> Path | None:
        """The file to open to come back to this."""
        return self.path or self.document.path

    @property
    def example(self) -> bool:
        return self.location is not None and is_example(self.location)

    @property
    def own_path(self) -> Path | None:
        return None if self.example else self.path

    @property
    def corpus(self) -> CorpusEntry | None:
        """The corpus that the panels show."""
        return next((e for e in self.corpora if e.path == self.settings.corpus), None)

    @property
    def project_modified(self) -> bool:
        """Trying other settings is not unsaved work, unless the user has a file that holds them."""
        if self.own_path is None:
            return self._content()[1:] != self._saved[1:]
        moved = self.document.path != self.stored.grammar
        return moved or self._content() != self._saved

    @property
    def modified(self) -> bool:
        return self.document.modified or self.project_modified

    def use_corpus(self, entry: CorpusEntry) -> None:
        """Show a corpus, adding it to the project or replacing the entry for its file."""
        if all(other.path != entry.path for other in self.corpora):
            self.corpora += (entry,)
        self.corpora = tuple(entry if e.path == entry.path else e for e in self.corpora)
        if entry.path != self.settings.corpus:
            self.settings = replace(self.settings, corpus=entry.path, where=())

    def remove_corpus(self) -> None:
        self.corpora = tuple(e for e in self.corpora if e.path != self.settings.corpus)
        first = self.corpora[0].path if self.corpora else None
        self.settings = replace(self.settings, corpus=first, where=())

    def save_grammar(self, path: Path) -> None:
        _refuse_example(path)
        storage.write_text(path, self.document.text)
        if self.example:
            self.path = None  # the example's project is not the copy's
        self.document.path, self.document.saved_text = path, self.document.text

    def save_project(self, path: Path) -> None:
        """Save the grammar too. A new or bundled one gets a free name beside the project."""
        _refuse_example(path)
        document = self.document
        grammar = document.own_path or document.path
        if grammar is None or self.example or (document.modified and is_example(grammar)):
            grammar = _free_name(path.with_suffix(GRAMMAR_SUFFIX))
        if document.modified or grammar != document.path:
            self.save_grammar(grammar)
        models = (self.settings, *self.other_models)
        project = Project(grammar, self.corpora, models, dict(self.extra))
        save_project(project, path)
        self.path, self.stored, self._saved = path, project, self._content()

    def _content(self) -> tuple[object, ...]:
        """A feature replaces its value in `extra`, and never changes it in place."""
        return self.settings, self.corpora, self.other_models, dict(self.extra)


def is_synthetic(entry: CorpusEntry) -> bool:
    return entry.synthetic or is_bundled(entry.path)


def corpus_title(entry: CorpusEntry) -> str:
    return entry.path.name + (" (synthetic)" if is_synthetic(entry) else "")


def _read(path: Path) -> Document:
    text = storage.read_text(path, MAX_GRAMMAR)
    return Document(path, text, text)


def _refuse_example(path: Path) -> None:
    if is_example(path):
        raise FileError(f"{path}: this folder holds the examples. Save your copy in another one.")


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())
