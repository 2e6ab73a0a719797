"""`pcru present`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from pcru_studio.authoring.expectations import read_expectations
from pcru_studio.engine.corpus import writing
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.storage import write_text
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import (
    Slide,
    SlideText,
    hide_sources,
    letter,
    make_slide,
)
from pcru_studio.evaluation.presentation.stored import approved_rows, read_examples, read_labels
from pcru_studio.evaluation.reports.slide_pages import slides_page
from pcru_studio.project.reports import slide_sources
from . import console, options
from .output_paths import check_output
from .project_arguments import ProjectArguments, open_arguments


def present(
    context: Context,
    grammar: options.GrammarName,
    corpus: options.OptionalCorpusName = None,
    input: Annotated[
        list[str] | None,
        Option("--input", metavar="INPUT", help="In place of the examples. May be repeated."),
    ] = None,
    systems: options.Systems = "human,greedy,roulette",
    limit: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="How many rows of the corpus to show.")
    ] = 10,
    hide: Annotated[
        bool, Option("--hide", help="Shuffle the texts, and call them A, B and so on.")
    ] = False,
    seed: options.Seed = 0,
    output: Annotated[
        Path | None, options.output("FILE", "Write an .html page to step through.")
    ] = None,
    approved: Annotated[
        Path | None,
        Option(metavar="FILE", help="Only save, as a corpus, the texts that the expert approved."),
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Show inputs in plain words, with their texts.

    They are the project's saved examples or, with none or a named corpus, its first rows.
    `pcru-studio --present` opens the live view.
    """
    if (output is not None) + (approved is not None) + as_json > 1:
        context.fail("Give only one of --output, --approved and --json.")
    if output:
        check_output(output, [".html", ".htm"])
    project = open_arguments(grammar, corpus, mapping, where)
    if approved:
        return _save_approved(project, approved)
    rows = [Row(input=each) for each in input or ()] or _rows(project, limit, bool(corpus or where))
    text_sources = project.text_sources(systems)
    form_builder = FormBuilder(project.grammar, rows, read_labels(project.extra))
    with console.progress("Training") as progress:
        shown = slide_sources(text_sources, project.study_systems(text_sources), progress)
    slides = [make_slide(form_builder, row, shown, seed) for row in rows]
    if hide:
        slides = hide_sources(slides, seed)
    if output:
        page = slides_page(project.name, slides, hidden=hide, synthetic=project.available.synthetic)
        write_text(output, page)
        console.say(f"Saved {output}")
    elif as_json:
        console.say_json({"slides": list(map(_data, slides))})
    else:
        _say(slides, hide)
    if any(slide.problem or any(each.problem for each in slide.texts) for slide in slides):
        console.note("some inputs have no text. `pcru generate` says why.")
        raise Exit(1)


def _rows(project: ProjectArguments, limit: int, from_corpus: bool) -> Sequence[Row]:
    if not from_corpus and (saved := read_examples(project.extra)):
        return saved
    if found := list(filter(FormReader(project.grammar).has_input, project.rows))[:limit]:
        return found
    if project.grammar.input:
        raise InputError("There is no input to show. Name a corpus that has some, or give --input.")
    return [Row()]


def _save_approved(project: ProjectArguments, path: Path) -> None:
    check_output(path, writing.SUFFIXES)
    if not (rows := approved_rows(read_expectations(project.extra))):
        raise InputError(f"{project.name} has no text that an expert approved in a presentation.")
    writing.save_rows(path, rows)
    console.say(f"Saved {counted(len(rows), 'row')} in {path}")


def _say(slides: Sequence[Slide], hidden: bool) -> None:
    for place, slide in enumerate(slides):
        if place:
            console.say("")
        console.say(*(slide.input_form.facts() if slide.input_form else [slide.problem]))
        console.say_table(
            [
                [f"  {letter(at) if hidden else each.title}", _words(each) or each.problem]
                for at, each in enumerate(slide.texts)
            ]
        )
    if hidden:  # the key goes to standard error, so that the results can be sent to an expert
        for place, slide in enumerate(slides, 1):
            key = (f"{letter(at)} is {each.name}" for at, each in enumerate(slide.texts))
            console.note(f"input {place}: {', '.join(key)}")


def _words(text: SlideText) -> str:
    return " ".join(text.rendering.plain.split()) if text.rendering else text.text


def _data(slide: Slide) -> dict[str, object]:
    form = slide.input_form
    texts = [
        {
            "system": each.name,
            "text": each.text,
            "original": each.original,
            "problem": each.problem or None,
            "phrases": [
                {"start": start, "end": end, "facts": form.facts(cells) if form else []}
                for start, end, cells in each.phrases
            ],
        }
        for each in slide.texts
    ]
    return {
        "input": slide.row.input,
        "facts": form.facts() if form else [],
        "texts": texts,
        "problem": slide.problem or None,
    }
