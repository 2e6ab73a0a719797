"""`pcru export`"""

from typing import Annotated

from typer import BadParameter, Option

from pcru_studio.engine.corpus.files import AUTOMATIC
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.systems.model_file import SUFFIX, save_model
from pcru_studio.evaluation.reports.export import export_summary
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.project.project_file import read_studies
from pcru_studio.project.text_sources import TextSource
from . import console, options
from .output_paths import check_output
from .project_arguments import open_arguments


def export(
    grammar: options.GrammarName,
    output: options.ModelOutput,
    corpus: options.OptionalCorpusName = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="As a study names it.  [default: the project's first model]"),
    ] = None,
) -> None:
    """Train a model as its project says, save it, and print the Python that uses it."""
    project = open_arguments(grammar, corpus, AUTOMATIC, None)
    check_output(output, [SUFFIX])
    studies, available = read_studies(project.extra, project.folder), project.available
    with options.checking("--model"):
        source = available.text_source(model) if model else TextSource("", "", available.models[0])
    [system] = project.study_systems([source])
    if system.origin is None:
        raise BadParameter("the human texts are not a model.", param_hint="--model")
    with console.progress("Training") as progress:
        trained = system.origin.model(progress)
    save_model(trained, output)
    rows = [*project.rows[:100], Row(input=example_input(trained.grammar))]
    exported = export_summary(trained, model_hash(trained), output, rows, studies, source.mode)
    console.note(f"saved {output}. {exported.rated}".strip())
    console.say(*exported.code.splitlines())
