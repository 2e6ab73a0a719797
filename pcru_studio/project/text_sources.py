"""Whose texts an expert is shown: the corpus's, or those of a model in one of its modes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pcru_studio.engine.corpus import subset
from pcru_studio.engine.corpus.files import load_corpus, require_texts
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.records.readers import Reader
from pcru_studio.engine.systems.model_file import SUFFIX, load_model
from pcru_studio.engine.systems.registry import SYSTEMS, other_systems_for, uses_rules
from pcru_studio.evaluation.scores.compared_systems import compared_system
from pcru_studio.evaluation.studies.study import HUMAN
from pcru_studio.evaluation.studies.systems import ModelSource, StudySystem, TrainingRecipe
from .open_files import ProjectFiles, is_synthetic
from .project_file import CorpusEntry, ModelEntry

_MOST_VALUES = 12  # a column with more values gives no styles to offer
_PLAIN_MODES = {
    "greedy": "Usual wording",
    "roulette": "Varied wording",
    "viterbi": "Likeliest as a whole",
    "ngram": "Most familiar phrases",
    "random": "Any wording",
    "consensus": "Most typical wording",
}


@dataclass(frozen=True)
class TextSource:
    name: str  # as it is typed
    title: str  # with no jargon
    entry: ModelEntry | None = None  # how its model is trained; None for the corpus or a file
    mode: str = MODES[0]
    file: Path | None = None


@dataclass(frozen=True)
class TextSources:
    """A project's models and corpora, to which the names of text sources refer."""

    models: Sequence[ModelEntry]  # the first is the one that a bare mode means
    corpora: Sequence[CorpusEntry] = ()
    synthetic: bool = False

    @classmethod
    def of(cls, files: ProjectFiles) -> "TextSources":
        synthetic = files.corpus is not None and is_synthetic(files.corpus)
        return cls((files.settings, *files.other_models), files.corpora, synthetic)

    def look_up(self, names: Iterable[str]) -> list[TextSource]:
        if not (listed := dict.fromkeys(name.strip() for name in names if name.strip())):
            raise InputError("Name at least one system.")
        return list(map(self.text_source, listed))

    def text_source(self, name: str) -> TextSource:
        """Look up `human`, a system, a source, or `SOURCE:MODE`.

        A source is a model of the project, a model file, or a style as `COLUMN=VALUE`.
        """
        if name.lower() == HUMAN:
            title = "Example text (synthetic)" if self.synthetic else "A person's text"
            return TextSource(HUMAN, title)
        source, _, method = name.rpartition(":")
        if self._is_source(name) and not (self._is_source(source) and _is_method(method)):
            source, method = name, ""
        named = {entry.name: entry for entry in self.models}
        if source and not self._is_source(source):
            raise InputError(f"There is no model {source!r}. There are: {', '.join(named)}.")
        entry, file, whose = self.models[0], None, source
        if source in named:
            entry = named[source]
        elif source.lower().endswith(SUFFIX):
            file, whose = Path(source), Path(source).stem
        elif source:
            entry = replace(entry, name="", where=(source,), path=None)
            whose = subset.parse_condition(source)[1]
        mode = MODES[0]
        if method:
            chosen = compared_system("".join(method.lower().split()), entry.method)
            mode, system, settings = chosen.mode, chosen.learner.system, chosen.learner.settings
            if (system, settings) != (entry.system, entry.method):
                if file:
                    raise InputError(f"{file} is trained already, so only a mode can follow it.")
                entry = replace(
                    entry,
                    name="",
                    system=system,
                    raw=settings.raw,
                    decision_maker=settings.decision_maker,
                    estimator=settings.estimator,
                )
        how = _PLAIN_MODES[mode] if uses_rules(entry.system) else ""
        if entry.system in SYSTEMS and not (how or entry.name in named):
            how = SYSTEMS[entry.system].title
        if options := method.partition("+")[2]:
            how += f" ({options.replace('+', ', ')})"
        title = ": ".join(filter(None, (whose, how))) or name
        return TextSource(name, title[:1].upper() + title[1:], None if file else entry, mode, file)

    def offer(
        self, reader: Reader | None, subsets: Mapping[str, Mapping[str, int]]
    ) -> dict[str, list[TextSource]]:
        """The sources to choose from, under headings."""
        own, *others = self.models
        styles = [
            f"{column}={value}"
            for column, values in subsets.items()
            for value in values
            if value and 1 < len(values) <= _MOST_VALUES and not (reader and reader.reads_cells)
        ]
        groups = {
            "The corpus": [HUMAN],
            "This generator": ALL_MODES if uses_rules(own.system) else [own.name],
            "The project's other models": [entry.name for entry in others],
            "Styles": [name for name in styles if all(e.where != (name,) for e in others)],
            "Other systems": other_systems_for(reader),
        }
        return {title: self.look_up(names) for title, names in groups.items() if names}

    def study_systems(
        self, sources: Iterable[TextSource], grammar: Grammar, corpus: Corpus | None
    ) -> list[StudySystem]:
        """A system for each source; modes share a model. `corpus` is that of the first model."""
        origins: dict[object, ModelSource] = {}
        systems = []
        for source in sources:
            if (key := source.file or source.entry) and key not in origins:
                origins[key] = self._origin(key, grammar, corpus)
            systems.append(StudySystem(source.name, origins.get(key), source.mode))
        return systems

    def _origin(
        self, source: Path | ModelEntry, grammar: Grammar, corpus: Corpus | None
    ) -> ModelSource:
        if isinstance(source, Path):
            return ModelSource(load_model(source))
        if source.corpus and source.corpus != self.models[0].corpus:
            known = (each for each in self.corpora if each.path == source.corpus)
            entry = next(known, CorpusEntry(source.corpus))
            corpus = load_corpus(entry.path, entry.mapping)
        if corpus is None or corpus.text_column is None:
            if not uses_rules(source.system) or source.where:
                raise InputError("Only the grammar's own modes can do without a corpus of texts.")
            return ModelSource(Model(grammar))
        require_texts(corpus)
        rows = subset.select(corpus, source.where).rows
        return ModelSource(recipe=TrainingRecipe(source.system, grammar, rows, source.method))

    def _is_source(self, name: str) -> bool:
        named = any(entry.name == name for entry in self.models) and not _is_method(name)
        return named or "=" in name or name.lower().endswith(SUFFIX)


def _is_method(name: str) -> bool:
    return name.partition("+")[0].strip().lower() in (*ALL_MODES, *SYSTEMS)
