"""The files that are open: a grammar, its corpora and the training settings, and saving them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from pcru_studio.engine import bundled, storage
from pcru_studio.engine.corpus.files import is_bundled
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.systems.model_file import SUFFIX as MODEL_SUFFIX
from . import project_file
from .document import STARTER, STARTER_INPUT, EditorDocument, is_example
from .project_file import SUFFIX, CorpusEntry, ModelEntry, Project, load_project, save_project
from .table_files import beside, table_copies

GRAMMAR_SUFFIX = ".pcru"


def first_example() -> Path:
    return _example_project(bundled.folder("grammars") / "wind.pcru")


def _example_project(path: Path) -> Path:
    project = path.with_suffix(SUFFIX)
    return project if is_example(path) and project.exists() else path


@dataclass(eq=False)
class ProjectFiles:
    """An open project. A grammar that is opened alone is a project with no file yet."""

    document: EditorDocument
    path: Path | None = None
    stored: Project = field(default_factory=lambda: Project(Path()))  # as last read or written
    first_input: str | None = None  # to generate from, until the user gives another

    def __post_init__(self) -> None:
        self.included: dict[str, EditorDocument] = {}  # by the names that spans give them
        self.recovered = False  # from an autosave, and the user has not yet said to keep it
        self.adopt(self.stored)
        self._saved = self._snapshot()
        self._stamp = storage.stamp(self.path) if self.path else ()

    def adopt(self, project: Project) -> None:
        """Take everything from a project but its grammar."""
        self.corpora = project.corpora
        settings = project.models[0] if project.models else ModelEntry("default")
        if settings.corpus and all(entry.path != settings.corpus for entry in self.corpora):
            self.corpora += (CorpusEntry(settings.corpus),)
        if self.corpora and not settings.corpus:
            settings = replace(settings, corpus=self.corpora[0].path)
        self.settings = settings  # of the model that the window trains
        self.other_models = project.models[1:]
        self.extra = dict(project.extra)  # the other keys: examples, labels, studies and so on

    @classmethod
    def new(cls) -> "ProjectFiles":
        return cls(EditorDocument(None, STARTER), first_input=STARTER_INPUT)

    @classmethod
    def unsaved_grammar(cls, name: str, text: str) -> "ProjectFiles":
        """A grammar that the studio has made, which closing would lose."""
        document = EditorDocument(None, text, name)
        document.saved_text = document.on_disk = ""
        return cls(document)

    @classmethod
    def open(cls, path: Path) -> "ProjectFiles":
        """Open a project, or a grammar under any other suffix."""
        path = _example_project(path.absolute())
        if path.suffix.lower() == MODEL_SUFFIX:
            raise FileError(
                f"{path}: this is a trained model, for `pcru generate` and for programs. "
                "Open the project or the grammar that it came from."
            )
        if path.suffix.lower() != SUFFIX:
            return cls(EditorDocument.read(path))
        project = load_project(path)
        return cls(EditorDocument.read(project.grammar), path, project)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else Path(self.document.name).stem

    @property
    def documents(self) -> dict[str, EditorDocument]:
        """Every open file of the grammar, the main one first."""
        return {self.document.name: self.document, **self.included}

    @property
    def texts(self) -> dict[str, str]:
        """Each file's text as it stands in the editor, saved or not."""
        return {name: document.text for name, document in self.documents.items()}

    @property
    def project(self) -> Project:
        grammar = self.document.path or Path(self.document.name)
        return Project(grammar, self.corpora, (self.settings, *self.other_models), dict(self.extra))

    @property
    def location(self) -> Path | None:
        """The file to open to come back to this work."""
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
        """Whether the project needs saving. Trying settings counts only if it has a file."""
        if self.own_path is None:
            return self._snapshot()[1:] != self._saved[1:]
        return self.document.path != self.stored.grammar or self._snapshot() != self._saved

    @property
    def modified(self) -> bool:
        return bool(self.unsaved) or self.project_modified

    @property
    def unsaved(self) -> list[str]:
        return [name for name, document in self.documents.items() if document.modified]

    def overwritten(self) -> list[Path]:
        """The files in which saving would undo what another program has done."""
        paths = []
        for document in self.documents.values():
            document.check_disk()
            path = document.own_path
            if document.modified and document.changed_on_disk and path and path.is_file():
                paths.append(path)
        path = self.own_path
        if path and self.project_modified and storage.stamp(path) not in ((), self._stamp):
            paths.append(path)
        return paths

    def open_included(self, sources: Mapping[str, str]) -> None:
        """Open the included files that a check has read, if they are not open yet."""
        folder = self.project.grammar.absolute().parent
        for name in list(sources)[1:]:
            if name not in self.documents:
                self.included[name] = EditorDocument(beside(folder, name), sources[name])

    def close_included(self, sources: Mapping[str, str]) -> None:
        """Close the files that are no longer included, unless that would lose work."""
        self.included = {n: d for n, d in self.included.items() if n in sources or d.modified}

    def add_corpus(self, entry: CorpusEntry) -> CorpusEntry:
        """The project's entry for a file, which is added if need be."""
        if all(other.path != entry.path for other in self.corpora):
            self.corpora += (entry,)
        return next(other for other in self.corpora if other.path == entry.path)

    def use_corpus(self, entry: CorpusEntry) -> None:
        """Show a corpus, adding it to the project or replacing the entry for its file."""
        self.add_corpus(entry)
        self.corpora = tuple(entry if e.path == entry.path else e for e in self.corpora)
        if entry.path != self.settings.corpus:
            self.settings = replace(self.settings, corpus=entry.path, where=())

    def remove_corpus(self) -> None:
        self.corpora = tuple(e for e in self.corpora if e.path != self.settings.corpus)
        first = self.corpora[0].path if self.corpora else None
        self.settings = replace(self.settings, corpus=first, where=())

    def save_grammar(self, path: Path) -> None:
        """Save every file that needs it. Included files and tables go along to another folder."""
        _refuse_example(path)
        moved = path.parent.resolve() != self.project.grammar.parent.resolve()
        places = {}
        for name, document in self.included.items():
            if (place := beside(path.parent, name)) == path:
                raise FileError(f"{path}: the grammar includes this file. Choose another name.")
            if moved and place != document.path:
                _refuse_to_overwrite(place, document.text)
            if document.modified or place != document.path:
                _refuse_example(place)
                places[document] = place
        copies = table_copies(self.texts, self.document.path, path)
        for place in copies:
            _refuse_example(place)
        self.recovered = False
        for place in (*copies, *places.values()):
            with suppress(OSError):  # saving reports the problem
                place.parent.mkdir(parents=True, exist_ok=True)
        for place, content in copies.items():
            storage.write_bytes(place, content)
        for document, place in places.items():
            document.save(place)
        if self.document.modified or path != self.document.path or not path.exists():
            was_example = self.example
            self.document.save(path)
            if was_example:
                self.path = None  # the example's project is not the copy's

    def save_project(self, path: Path) -> None:
        """Save the project and its grammar. A new or bundled grammar gets a free name."""
        _refuse_example(path)
        grammar = self.document.path
        if grammar is None or self.example or (self.unsaved and is_example(grammar)):
            grammar = _free_name(path.with_suffix(GRAMMAR_SUFFIX))
        if not is_example(grammar):
            self.save_grammar(grammar)
        if path != self.path and project_file.STUDIES in self.extra:
            folder = self.path.parent if self.path else Path()
            studies = project_file.read_studies(self.extra, folder)
            self.extra[project_file.STUDIES] = project_file.dump_studies(studies, path.parent)
        if path != self.path or self.project_modified or not path.exists():
            save_project(self.project, path)
            self.path, self.stored, self._saved = path, self.project, self._snapshot()
            self._stamp = storage.stamp(path)

    def _snapshot(self) -> tuple[object, ...]:
        """A snapshot to compare. Values in `extra` are replaced, and never changed in place."""
        return self.settings, self.corpora, self.other_models, dict(self.extra)


def is_synthetic(entry: CorpusEntry) -> bool:
    return entry.synthetic or is_bundled(entry.path)


def corpus_title(entry: CorpusEntry) -> str:
    return entry.path.name + (" (synthetic)" if is_synthetic(entry) else "")


def _refuse_to_overwrite(path: Path, text: str) -> None:
    if path.exists() and EditorDocument.read(path).text != text:
        raise FileError(
            f"{path}: the grammar includes a file of this name, and its copy would replace "
            "this one. Save in another folder."
        )


def _refuse_example(path: Path) -> None:
    if is_example(path):
        raise FileError(f"{path}: this folder holds the examples. Save your copy in another one.")


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())
