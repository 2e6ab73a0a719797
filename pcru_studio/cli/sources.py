"""Finding the files that a command's arguments name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.files import ColumnMapping, corpus_parts, is_bundled, load_corpus
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.subset import select
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.expansion.field_warnings import FieldCheck, input_warnings
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.protected_files import protect
from pcru_studio.engine.systems import model_file
from pcru_studio.project.project_file import SUFFIX, CorpusEntry, Project, load_project
from . import console

_LINES_AT_A_TIME = 2_000


@dataclass(frozen=True)
class CorpusSource:
    path: Path
    corpus: Corpus
    synthetic: bool

    @property
    def label(self) -> str:
        """The corpus as summaries name it."""
        return f"{self.path.name} (synthetic)" if self.synthetic else self.path.name


class DataWarnings:
    """What a command says of a corpus and the grammar that is to read it."""

    def __init__(self, grammar: Grammar) -> None:
        self._fields, self._rules = FieldCheck(grammar.input, grammar.lets), None
        if grammar.has_expressions:
            from pcru_studio.authoring.checks.corpus.check import CorpusCheck  # slow to import

            self._rules = CorpusCheck(grammar)

    def see(self, rows: Sequence[Row], chosen: Sequence[Row]) -> None:
        self._fields.see(rows)
        if self._rules:
            self._rules.see(chosen)
            self._rules.see_fields(rows if len(rows) > len(chosen) else ())

    def warnings(self) -> list[str]:
        placed = self._rules.diagnostics() if self._rules else []
        return [*map(str, placed), *self._fields.warnings(with_lacking=not self._rules)]


def grammar_path(name: str) -> Path:
    return open_project(name).grammar if is_project(name) else bundled.find_grammar(name)


def open_grammar(name: str) -> Grammar:
    return load_grammar(grammar_path(name))


def model_path(name: str) -> str | Path:
    if not is_project(name):
        return name
    for model in open_project(name).models:
        if model.path:
            return model.path
    file = Path(name).with_suffix(model_file.SUFFIX)
    export = f'`pcru export "{name}" -o "{file}"`'
    advice = (
        f"Give the exported {file} in its place. {export} brings that up to date."
        if file.is_file()
        else f"Give a file from the window's Export Generator in its place, or run {export}."
    )
    raise FileError(f"{name}: the project has no saved model, only how to train one. {advice}")


def open_project(path: str | Path) -> Project:
    """Load a project, and protect all its corpora, read or not, from being replaced."""
    project = load_project(path)
    for corpus in (*(e.path for e in project.corpora), *(m.corpus for m in project.models)):
        if corpus:
            protect(corpus, f"a corpus of {path}")
    return project


def open_corpus(
    name: str, mapping: ColumnMapping, where: Sequence[str] | None, grammar: Grammar | None = None
) -> CorpusSource:
    """Load a corpus. Report what was guessed in reading it, and how it misfits the grammar."""
    entry = corpus_entry(name, mapping)
    corpus = load_corpus(entry.path, entry.mapping)
    _note(entry, corpus.notes)
    chosen = select(corpus, where or ())
    if grammar:
        check = DataWarnings(grammar)
        # A few chosen rows may lack a field by chance, but rows that are left out fail nothing.
        check.see(corpus.rows, chosen.rows)
        _note(entry, check.warnings())
    return corpus_source(entry, chosen)


def stream_corpus(name: str, mapping: ColumnMapping, grammar: Grammar) -> Iterator[CorpusSource]:
    entry = corpus_entry(name, mapping)
    protect(entry.path)  # now, though it is not read until the first part is asked for

    def parts() -> Iterator[CorpusSource]:
        fields, noted = DataWarnings(grammar), set[str]()
        for part in corpus_parts(entry.path, entry.mapping, _LINES_AT_A_TIME):
            _note(entry, [note for note in part.notes if note not in noted])
            noted.update(part.notes)
            fields.see(part.rows, part.rows)
            yield corpus_source(entry, part)
        _note(entry, fields.warnings())

    return parts()


def warn_of_fields(grammar: Grammar, form: Form) -> None:
    """Print the warnings about the fields of a typed input."""
    console.note(*input_warnings(grammar.input, form.records, grammar.lets))


def _note(entry: CorpusEntry, notes: Iterable[str]) -> None:
    console.note(*(f"{entry.path}: {note}" for note in notes))


def corpus_source(entry: CorpusEntry, corpus: Corpus) -> CorpusSource:
    return CorpusSource(entry.path, corpus, entry.synthetic or is_bundled(entry.path))


def overridden(stored: ColumnMapping, options: ColumnMapping) -> ColumnMapping:
    """A project's settings for a corpus, with the options that were given in their place."""
    given = {key: value for key, value in vars(options).items() if value is not None}
    return replace(stored, **given)


def corpus_entry(name: str, mapping: ColumnMapping) -> CorpusEntry:
    if not is_project(name):
        return CorpusEntry(bundled.find_corpus(name), mapping)
    if not (corpora := open_project(name).corpora):
        raise FileError(f"{name}: the project has no corpus.")
    return replace(corpora[0], mapping=overridden(corpora[0].mapping, mapping))


def is_project(name: str | Path) -> bool:
    return Path(name).suffix.lower() == SUFFIX
