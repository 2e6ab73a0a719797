"""`pcru report`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.storage import write_text
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.project.project_file import read_studies
from pcru_studio.project.reports import ReportRequest, first_model, make_report
from . import console, options
from .output_paths import check_output
from .project_arguments import open_arguments
from .treebank import parse_rows


def report(
    grammar: options.GrammarName,
    output: Annotated[Path, options.output("FILE", "The .html file to write.")],
    corpus: options.OptionalCorpusName = None,
    study: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Add a study's ratings to the project's. May be repeated."),
    ] = None,
    examples: Annotated[
        int, Option(min=0, max=200, metavar="N", help="How many inputs to draw from the corpus.")
    ] = 5,
    no_scores: Annotated[
        bool, Option("--no-scores", help="Leave out the cross-validation, which takes longest.")
    ] = False,
    title: Annotated[
        str | None, Option(metavar="TEXT", help="In place of the grammar's name.")
    ] = None,
    seed: options.Seed = 0,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Write one HTML file with coverage, examples in every mode, charts, scores and ratings."""
    check_output(output, [".html", ".htm"])
    project = open_arguments(grammar, corpus, mapping, where)
    listed = [*read_studies(project.extra, project.folder), *(study or ())]
    studies = list({path.resolve(): path for path in listed}.values())
    for path in studies:
        load_study(path)  # to refuse it before the long work
    source, available = project.source, project.available
    summaries = parse_rows(project.grammar, source, available.models[0].raw) if source else []
    with console.progress("Training") as progress:
        model = first_model(available, project.grammar, project.corpus, progress, summaries)
    request = ReportRequest(
        title or project.name, available, project.extra, studies, examples, not no_scores, seed
    )
    with console.progress("Scoring") as progress:
        page = make_report(request, model, project.corpus, summaries, progress, processes=None)
    write_text(output, page)
    console.say(f"Saved {output}")
