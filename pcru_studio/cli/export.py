"""`pcru export`"""

import sys
from typing import Annotated

from typer import BadParameter, Exit, Option

from pcru_studio.engine.corpus.files import AUTOMATIC
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.systems.model_file import SUFFIX, save_model
from pcru_studio.engine.systems.registry import default_mode, with_mode
from pcru_studio.evaluation.reports.export import (
    INSTALL_ADVICE,
    LIGHT_INSTALL,
    SERVE_ADVICE,
    export_summary,
)
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.project.project_file import read_studies
from pcru_studio.project.shipping import shipped_mode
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
    mode: options.ShippedMode = None,
    strict: Annotated[
        bool, Option("--strict", help="Save nothing unless every check passes.")
    ] = False,
) -> None:
    """Train a model as its project says, check it, save it, and show how to use it."""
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
    shipped = with_mode(trained, mode or shipped_mode(project.extra))
    shown_in = source.mode if source.mode != MODES[0] and not mode else default_mode(shipped)
    findings = project.readiness(trained, shown_in)
    for finding in (each for each in findings if each.tone != "good"):
        console.note(f"{finding.tone}: {finding.text}")
        console.say_on_stderr(*(f"      {line}" for line in finding.details))
    if strict and any(each.tone != "good" for each in findings):
        console.note("nothing was saved.")
        raise Exit(1)
    save_model(shipped, output)
    rows = [*project.rows[:100], Row(input=example_input(trained.grammar))]
    exported = export_summary(shipped, model_hash(trained), output, rows, studies, shown_in)
    console.note(f"saved {output}. {exported.rated}".strip())
    console.say(*exported.code.splitlines())
    sys.stdout.flush()  # so that the advice follows the code, where both go to one file
    console.say_on_stderr("", INSTALL_ADVICE, f"    {LIGHT_INSTALL}")
    console.say_on_stderr(SERVE_ADVICE, f"    {exported.command}", f"    {exported.request}")
