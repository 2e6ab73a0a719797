"""`pcru export`"""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from pcru_studio.cli import console, options, project_arguments
from pcru_studio.cli.outputs import check_output
from pcru_studio.engine.corpus.files import AUTOMATIC
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.systems.model_file import SUFFIX, save_model


def export(
    grammar: options.GrammarName,
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help=f"The {SUFFIX} file to write.")
    ],
    corpus: project_arguments.OptionalCorpusName = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="As a study names it.  [default: the project's first model]"),
    ] = None,
) -> None:
    """Train a model as its project says, save it, and print the Python that uses it."""
    from pcru_studio.engine.expansion.forms import example_input
    from pcru_studio.evaluation.reports.export import export_summary
    from pcru_studio.evaluation.studies.project_entry import read_studies
    from pcru_studio.evaluation.studies.systems import model_hash
    from pcru_studio.project.text_sources import TextSource

    setting = project_arguments.open_arguments(grammar, corpus, AUTOMATIC, None)
    check_output(output, [SUFFIX])
    studies, available = read_studies(setting.extra, setting.folder), setting.available
    try:
        text_source = (
            available.text_source(model) if model else TextSource("", "", available.models[0])
        )
    except InputError as error:
        raise BadParameter(str(error), param_hint="--model") from None
    [study_system] = setting.study_systems([text_source])
    if study_system.origin is None:
        raise BadParameter("the human texts are not a model.", param_hint="--model")
    with console.progress("Training") as progress:
        trained = study_system.origin.model(progress)
    save_model(trained, output)
    rows = [*(setting.source.corpus.rows[:100] if setting.source else ())]
    rows.append(Row(input=example_input(trained.grammar)))
    exported = export_summary(trained, model_hash(trained), output, rows, studies, text_source.mode)
    console.note(f"saved {output}. {exported.rated}".strip())
    console.say(*exported.code.splitlines())
