"""`pcru report`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from pcru_studio.cli import console, options, project_arguments
from pcru_studio.cli.outputs import check_output
from pcru_studio.cli.treebank import parse_rows
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.storage import write_text


def report(
    grammar: options.GrammarName,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The .html file to write.")
    ],
    corpus: project_arguments.OptionalCorpusName = None,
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
    seed: project_arguments.Seed = 0,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Write one HTML file with coverage, examples in every mode, charts, scores and ratings."""
    from pcru_studio.evaluation.studies.project_entry import read_studies
    from pcru_studio.evaluation.studies.study_file import load_study
    from pcru_studio.project.reports import ReportRequest, first_model, make_report

    check_output(output, [".html", ".htm"])
    setting = project_arguments.open_arguments(grammar, corpus, mapping, where)
    listed = [*read_studies(setting.extra, setting.folder), *(study or ())]
    studies = list({path.resolve(): path for path in listed}.values())
    for path in studies:
        load_study(path)  # to refuse it before the long work
    source, available = setting.source, setting.available
    summaries = parse_rows(setting.grammar, source, available.models[0].raw) if source else []
    rows = source.corpus if source else None
    with console.progress("Training") as progress:
        model = first_model(available, setting.grammar, rows, progress, summaries)
    order = ReportRequest(
        title or setting.name, available, setting.extra, studies, examples, not no_scores, seed
    )
    with console.progress("Scoring") as progress:
        write_text(output, make_report(order, model, rows, summaries, progress, processes=None))
    console.say(f"Saved {output}")
