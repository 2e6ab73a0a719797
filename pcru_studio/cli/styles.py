"""`pcru styles`"""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, BadParameter, Option

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, load_corpus, require_texts
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.subset import select
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.model.settings import PAPER, Settings
from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.evaluation import style_summary as summary
from pcru_studio.evaluation.styles import MOST_STYLES, Style, by_column, compare_styles
from pcru_studio.project.project_file import SUFFIX
from . import console, options, tables
from .sources import CorpusSource, corpus_source, open_corpus, open_grammar, open_project

_StylesAndSources = tuple[dict[str, Style], list[CorpusSource]]


def styles(
    grammar: options.GrammarName,
    corpus: Annotated[
        str | None,
        Argument(metavar="[CORPUS]", help="Without one, a project's named models are compared."),
    ] = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Each of its values is a style, such as author.")
    ] = None,
    style: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Compare only these values, or these models. May be repeated."),
    ] = None,
    top: Annotated[int, Option(min=1, metavar="N", help="How many choices to list.")] = 10,
    input: Annotated[
        str | None, Option("--input", metavar="INPUT", help="For the example text of each style.")
    ] = None,
    raw: options.Raw = False,
    estimator: options.Estimator = "equal",
    seed: Annotated[int, Option(metavar="N", help="For the folds.")] = 0,
    format: tables.FormatOption = tables.TableFormat.text,
    output: tables.OutputOption = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Train a model for each house style, and list the choices on which they differ most."""
    settings = Settings(raw, estimator=estimator)
    rules = open_grammar(grammar)
    if corpus is not None and by is not None:
        source = open_corpus(corpus, mapping, where, rules)
        found, sources = _by_column(source, by, style or (), settings)
    elif corpus is not None or by is not None or not grammar.lower().endswith(SUFFIX):
        raise BadParameter("give a CORPUS and --by COLUMN, or else only a project.")
    elif where or (mapping, settings) != (AUTOMATIC, PAPER):
        raise BadParameter("a project's models have their own rows and methods. Give a CORPUS.")
    else:
        found, sources = _of_project(grammar, style or ())
    tables.check_output(output)
    with console.progress("Comparing") as progress:
        compared = compare_styles(rules, found, seed, progress, Row(input=input) if input else None)
    subject = ", ".join(dict.fromkeys(source.label for source in sources))
    tables.show(summary.tables(compared, subject, top), None if as_json else format, output)
    if as_json:
        synthetic = any(source.synthetic for source in sources)
        console.say_json(summary.as_data(compared, top) | {"synthetic": synthetic})


def _by_column(
    source: CorpusSource, column: str, wanted: Sequence[str], settings: Settings
) -> _StylesAndSources:
    require_texts(source.corpus)
    groups = list(by_column(source.corpus, column, wanted).items())
    if not wanted and len(groups) > MOST_STYLES:
        console.note(
            f"these are the {MOST_STYLES} commonest values of {column}. --style chooses others."
        )
        del groups[MOST_STYLES:]
    return {name: Style(rows, settings) for name, rows in groups}, [source]


def _of_project(path: str, wanted: Sequence[str]) -> _StylesAndSources:
    project = open_project(path)
    models = {entry.name: entry for entry in project.models if uses_rules(entry.system)}
    found, sources = {}, []
    for name in wanted or models:
        if name not in models:
            known = ", ".join(models) or "none"
            raise InputError(f"{path}: there is no pCRU model {name!r}. It has: {known}.")
        if (entry := project.corpus_of(models[name])) is None:
            raise InputError(f"{path}: the project has no corpus.")
        corpus = select(load_corpus(entry.path, entry.mapping), models[name].where)
        sources.append(corpus_source(entry, corpus))
        found[name] = Style(corpus.rows, models[name].method)
    return found, sources
