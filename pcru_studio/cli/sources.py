"""Finding the files that a command's arguments name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pcru_studio import bundled
from pcru_studio.cli import console
from pcru_studio.corpus.files import ColumnMapping, corpus_parts, is_bundled, load_corpus
from pcru_studio.corpus.rows import Corpus
from pcru_studio.corpus.subset import select
from pcru_studio.errors import FileError
from pcru_studio.workspace.project import SUFFIX, CorpusEntry, load_project

_STREAMED = 2_000  # lines at a time


@dataclass(frozen=True)
class Source:
    path: Path
    corpus: Corpus
    synthetic: bool

    @property
    def label(self) -> str:
        """The corpus as summaries name it."""
        return self.path.name + " (synthetic)" * self.synthetic


def grammar_path(name: str) -> Path:
    return load_project(name).grammar if _is_project(name) else bundled.find_grammar(name)


def model_path(name: str) -> str | Path:
    if not _is_project(name):
        return name
    for model in load_project(name).models:
        if model.path:
            return model.path
    raise FileError(f"{name}: the project has no saved model. `pcru train` writes one.")


def open_corpus(name: str, mapping: ColumnMapping, where: Sequence[str] | None) -> Source:
    """Load a corpus, and pass on whatever was guessed in reading it."""
    entry = _mapped(name, mapping)
    source = _source(entry, load_corpus(entry.path, entry.mapping), noted=True)
    return replace(source, corpus=select(source.corpus, where or ()))


def stream_corpus(name: str, mapping: ColumnMapping) -> Iterator[Source]:
    entry = _mapped(name, mapping)
    for at, part in enumerate(corpus_parts(entry.path, entry.mapping, _STREAMED)):
        yield _source(entry, part, noted=not at)


def _source(entry: CorpusEntry, corpus: Corpus, noted: bool) -> Source:
    for note in corpus.notes if noted else ():
        console.note(f"{entry.path}: {note}")
    return Source(entry.path, corpus, entry.synthetic or is_bundled(entry.path))


def _mapped(name: str, mapping: ColumnMapping) -> CorpusEntry:
    entry = _entry(name)
    given = {key: value for key, value in asdict(mapping).items() if value is not None}
    return replace(entry, mapping=replace(entry.mapping, **given))


def _entry(name: str) -> CorpusEntry:
    if _is_project(name):
        if not (corpora := load_project(name).corpora):
            raise FileError(f"{name}: the project has no corpus.")
        return corpora[0]
    return CorpusEntry(bundled.find_corpus(name))


def _is_project(name: str) -> bool:
    return Path(name).suffix.lower() == SUFFIX


def check_output(output: Path, suffixes: Iterable[str], inputs: Iterable[Path] = ()) -> None:
    """Refuse before the work is done, and never replace a file that is read."""
    if output.suffix.lower() not in (suffixes := list(suffixes)):
        raise FileError(f"{output}: the name must end in {' or '.join(suffixes)}.")
    if output.exists() and any(map(output.samefile, inputs)):
        raise FileError(f"{output}: this would replace a file that is read. Choose another name.")
    if output.is_dir():
        raise FileError(f"{output}: this is a folder.")
    if not output.parent.is_dir():
        raise FileError(f"{output}: there is no folder {output.parent}.")
