"""The grammar, corpus and systems of the commands that address an expert."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from pcru_studio.cli.sources import CorpusSource, grammar_path, open_corpus, open_project
from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.errors import FileError, InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_grammar
from pcru_studio.project.project_file import SUFFIX, CorpusEntry, ModelEntry, Project

if TYPE_CHECKING:
    from pcru_studio.evaluation.studies.systems import StudySystem
    from pcru_studio.project.text_sources import TextSource, TextSources

OptionalCorpusName = Annotated[
    str | None,
    Argument(metavar="[CORPUS]", help="A corpus, if not that of the project or the example."),
]
Systems = Annotated[
    str,
    Option(
        metavar="A,B,...",
        help="human, modes, systems, the project's models, model files, or styles as "
        "COLUMN=VALUE. A mode may follow a model or a style, as in author=Ann:roulette.",
    ),
]
Seed = Annotated[int, Option(metavar="N", help="For all that is drawn at random.")]


@dataclass(frozen=True)
class ProjectArguments:
    name: str
    grammar: Grammar
    source: CorpusSource | None
    available: "TextSources"
    extra: Mapping[str, Any]  # of the project
    folder: Path  # the project's

    def need_source(self) -> CorpusSource:
        if self.source is None:
            raise FileError(f"{self.name} has no corpus. Name one after it.")
        return self.source

    def text_sources(self, systems: str) -> list["TextSource"]:
        try:
            return self.available.text_sources(systems.split(","))
        except InputError as error:
            raise BadParameter(str(error), param_hint="--systems") from None

    def study_systems(self, text_sources: Iterable["TextSource"]) -> list["StudySystem"]:
        return self.available.study_systems(
            text_sources, self.grammar, self.source.corpus if self.source else None
        )


def open_arguments(
    name: str, corpus: str | None, mapping: ColumnMapping, where: list[str] | None
) -> ProjectArguments:
    """A bundled grammar stands for its project, as it does in the window."""
    from pcru_studio.project.document import is_example
    from pcru_studio.project.text_sources import TextSources

    path = Path(name) if Path(name).suffix.lower() == SUFFIX else grammar_path(name)
    if is_example(path) and path.with_suffix(SUFFIX).exists():
        path = path.with_suffix(SUFFIX)
    project = open_project(path) if path.suffix.lower() == SUFFIX else Project(path)
    grammar = load_grammar(project.grammar)
    first, *others = project.models or [ModelEntry("default")]
    default = project.corpora[0].path if project.corpora else None
    own, source = first.corpus or default, None
    if corpus is not None:
        source, first = open_corpus(corpus, mapping, where, grammar), replace(first, where=())
    elif own:
        entry = next((each for each in project.corpora if each.path == own), CorpusEntry(own))
        given = {key: value for key, value in vars(mapping).items() if value is not None}
        source = open_corpus(str(own), replace(entry.mapping, **given), where, grammar)
        source = replace(source, synthetic=source.synthetic or entry.synthetic)
    models = [
        replace(first, corpus=source.path if source else None),
        *(replace(each, corpus=each.corpus or default) for each in others),
    ]
    available = TextSources(models, project.corpora, bool(source and source.synthetic))
    return ProjectArguments(
        path.stem, grammar, source, available, project.extra, path.absolute().parent
    )
