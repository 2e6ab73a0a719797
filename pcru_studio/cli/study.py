"""`pcru study`"""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.protected_files import edit_in_place
from pcru_studio.engine.systems.model_file import load_model
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.stored import read_labels
from pcru_studio.evaluation.studies import rater_pages, study_file
from pcru_studio.evaluation.studies import tables as study_tables
from pcru_studio.evaluation.studies.analysis import analyse, as_data, finished_only
from pcru_studio.evaluation.studies.design import describe_design
from pcru_studio.evaluation.studies.new_study import StudyPlan, make_study
from pcru_studio.evaluation.studies.ratings_file import import_into
from pcru_studio.evaluation.studies.study import (
    CRITERIA,
    HUMAN,
    INSTRUCTIONS,
    TITLE,
    parse_criterion,
)
from pcru_studio.evaluation.studies.study_file import load_study, save_study
from pcru_studio.evaluation.studies.systems import model_hash
from pcru_studio.evaluation.studies.tables import summary
from . import console, options, tables
from .output_paths import check_output
from .project_arguments import open_arguments
from .registration import add_command

study = Typer(help="Collect blind ratings of texts.", no_args_is_help=True, rich_markup_mode=None)

_SYSTEMS = ",".join((HUMAN, *MODES))
StudyFile = Annotated[Path, Argument(metavar="STUDY", help=f"A {study_file.SUFFIX} file.")]
PagesOption = Annotated[
    Path | None, Option(metavar="FOLDER", help="Where the pages go.  [default: STUDY-pages]")
]


class InputSelection(StrEnum):
    random = "random"
    rules = "rules"


def new(
    grammar: options.GrammarName,
    output: Annotated[Path, options.output("STUDY", f"The {study_file.SUFFIX} file to write.")],
    corpus: options.OptionalCorpusName = None,
    systems: options.Systems = _SYSTEMS,
    inputs: Annotated[int, Option(min=1, metavar="N", help="How many each rater meets.")] = 22,
    raters: Annotated[int, Option(min=1, metavar="N", help="Each gets a page.")] = 22,
    choose: Annotated[
        InputSelection, Option(help="Inputs at random, or those that exercise the most rules.")
    ] = InputSelection.random,
    hold_out: Annotated[
        bool, Option("--hold-out", help="Train every model without the chosen inputs.")
    ] = False,
    show_input: Annotated[
        bool, Option("--show-input", help="Let raters see the data beside each text.")
    ] = False,
    criterion: Annotated[
        list[str] | None,
        Option(
            metavar="NAME|QUESTION[|WORST|BEST]",
            help="In place of Clarity and Readability. May be repeated.",
        ),
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="As raters see it.")] = TITLE,
    instructions: Annotated[
        str, Option(metavar="TEXT", help="For the first screen.", show_default=False)
    ] = INSTRUCTIONS,
    seed: options.Seed = 0,
    pages: PagesOption = None,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Design a study, and write a page for each rater."""
    with options.checking("--criterion"):
        criteria = tuple(map(parse_criterion, criterion)) if criterion else CRITERIA
    by_rules = choose == InputSelection.rules
    plan = StudyPlan(inputs, raters, by_rules, hold_out, seed, title, instructions, criteria)
    check_output(output, [study_file.SUFFIX])
    study_file.refuse_to_replace(output)
    project = open_arguments(grammar, corpus, mapping, where)
    if (source := project.source) is None:
        raise FileError(f"{project.name} has no corpus. Name one after it.")
    study_systems = project.study_systems(project.text_sources(systems))
    form_builder = FormBuilder(project.grammar, labels=read_labels(project.extra))
    with console.progress("Making the study") as progress:
        designed, notes = make_study(
            plan,
            project.grammar,
            source.corpus.rows,
            study_systems,
            progress,
            form_builder=form_builder if show_input else None,
            synthetic=source.synthetic,
        )
    save_study(designed, output)
    console.note(*notes)
    console.say(describe_design(inputs, len(study_systems), raters))
    console.say(f"Saved {output}. Keep it from the raters: it says which text is whose.")
    write_pages(output, pages)


def write_pages(file: StudyFile, pages: PagesOption = None) -> None:
    """Write the raters' pages again."""
    folder = pages or rater_pages.pages_folder(file)
    written = rater_pages.write_pages(load_study(file), folder)
    console.say(f"Wrote {counted(len(written), 'page')} in {folder}. Send one to each rater.")


def import_ratings(
    file: StudyFile,
    results: Annotated[
        list[Path], Argument(metavar="FILE...", help="What raters sent back, or a folder of it.")
    ],
    replace: Annotated[
        bool, Option("--replace", help="Let a file take the place of a rater's other ratings.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Take in raters' files, and say what became of each. Status 1 if any was refused."""
    edit_in_place(file)
    updated, receipts = import_into(file, results, replace=replace)
    if as_json:
        files = [{"file": str(r.path), "status": r.status, "message": r.message} for r in receipts]
        console.say_json({"files": files})
    else:
        console.say(*(f"{r.path}: {r.status}: {r.message}" for r in receipts), summary(updated))
    if any(receipt.status == "conflicting" for receipt in receipts):
        console.note("--replace takes a conflicting file in place of the earlier ratings.")
    if any(receipt.refused for receipt in receipts):
        raise Exit(1)


def status(
    file: StudyFile,
    model: Annotated[
        Path | None,
        Option(metavar="FILE", help="Only say whether this model was rated. Status 1 if not."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show who has answered, and the hashes of the models that are rated."""
    found = load_study(file)
    names = found.rated_as(model_hash(load_model(model))) if model else []
    if as_json:
        raters = [{"rated": len(r.answers), "trials": len(r.trials)} for r in found.raters]
        data = {"systems": list(map(asdict, found.systems)), "raters": raters}
        console.say_json(data | ({"rated_as": names} if model else {}))
    elif names:
        console.say(
            f"{model} is the model behind {', '.join(names)}. {study_tables.summary(found)}"
        )
    elif not model:
        shown = [study_tables.systems(found), study_tables.raters(found)]
        tables.show(shown, tables.TableFormat.text, None)
    if model and not names:
        raise FileError(f"{model} is not one of the models that {file} rates.")


def results(
    file: StudyFile,
    finished: Annotated[
        bool, Option("--finished", help="Leave out the raters who stopped part of the way.")
    ] = False,
    ratings: Annotated[
        bool, Option("--ratings", help="List every rating, in place of the analysis.")
    ] = False,
    format: tables.FormatOption = tables.TableFormat.text,
    output: tables.OutputOption = None,
    as_json: options.Json = False,
) -> None:
    """Print distributions, means, ANOVA, Tukey's subsets, correlations and comments."""
    found = finished_only(load_study(file)) if finished else load_study(file)
    tables.check_output(output)
    if not any(rater.answers for rater in found.raters):
        who = "no rater has finished" if finished else "it has no ratings"
        raise FileError(f"{file}: {who} yet. `pcru study import` takes in the raters' files.")
    analysis = analyse(found)
    shown = [study_tables.every_rating(found)] if ratings else study_tables.result_tables(analysis)
    tables.show(shown, None if as_json else format, output)
    if as_json:
        console.say_json(as_data(analysis))


add_command(study, new)
add_command(study, write_pages, "pages")
add_command(study, import_ratings, "import")
add_command(study, status)
add_command(study, results)
