"""`pcru export`"""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from pcru_studio.cli import casting, console, options
from pcru_studio.cli.outputs import check_output
from pcru_studio.corpus.files import AUTOMATIC
from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError
from pcru_studio.systems.model_file import SUFFIX, save_model


def export(
    grammar: options.GrammarName,
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help=f"The {SUFFIX} file to write.")
    ],
    corpus: casting.CorpusName = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="As a study names it.  [default: the project's first model]"),
    ] = None,
) -> None:
    """Train a model as its project says, save it, and print the Python that uses it."""
    from pcru_studio.evaluation.studies.entrants import model_hash
    from pcru_studio.evaluation.studies.listing import read_studies
    from pcru_studio.reporting.shipping import shipment
    from pcru_studio.workspace.jobs.checking import example_input
    from pcru_studio.workspace.voices import Voice

    setting = casting.open_setting(grammar, corpus, AUTOMATIC, None)
    check_output(output, [SUFFIX])
    studies, cast = read_studies(setting.extra, setting.folder), setting.cast
    try:
        voice = cast.voice(model) if model else Voice("", "", cast.models[0])
    except InputError as error:
        raise BadParameter(str(error), param_hint="--model") from None
    [entrant] = setting.entrants([voice])
    if entrant.origin is None:
        raise BadParameter("the human texts are not a model.", param_hint="--model")
    with console.progress("Training") as progress:
        trained = entrant.origin.model(progress)
    save_model(trained, output)
    rows = [*(setting.source.corpus.rows[:100] if setting.source else ())]
    rows.append(Row(input=example_input(trained.grammar)))
    shipped = shipment(trained, model_hash(trained), output, rows, studies, voice.mode)
    console.note(f"saved {output}. {shipped.rated}".strip())
    console.say(*shipped.code.splitlines())
