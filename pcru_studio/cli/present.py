"""`pcru present`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

from pcru_studio.cli import casting, console, options
from pcru_studio.cli.console import counted
from pcru_studio.cli.outputs import check_output
from pcru_studio.corpus import writing
from pcru_studio.corpus.files import ColumnMapping
from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError
from pcru_studio.storage import write_text

if TYPE_CHECKING:
    from pcru_studio.presentation.slides import Slide


def present(
    context: Context,
    grammar: options.GrammarName,
    corpus: casting.CorpusName = None,
    input: Annotated[
        list[str] | None,
        Option("--input", metavar="INPUT", help="In place of the examples. May be repeated."),
    ] = None,
    systems: casting.Systems = "human,greedy,roulette",
    limit: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="How many rows of the corpus to show.")
    ] = 10,
    hide: Annotated[
        bool, Option("--hide", help="Shuffle the texts, and call them A, B and so on.")
    ] = False,
    seed: casting.Seed = 0,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write an .html page to step through."),
    ] = None,
    approved: Annotated[
        Path | None,
        Option(metavar="FILE", help="Only save, as a corpus, the texts that the expert approved."),
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    input_column: options.InputColumn = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    decimal: options.Decimal = None,
) -> None:
    """Show inputs in plain words, with their texts.

    They are the project's saved examples or, with none or a named corpus, its first rows.
    `pcru-studio --present` opens the live view.
    """
    from pcru_studio.presentation.questions import Sheets
    from pcru_studio.presentation.slides import hide_sources, make_slide
    from pcru_studio.presentation.stored import read_labels
    from pcru_studio.reporting.pages import slides_page
    from pcru_studio.workspace.reports import speakers

    if (output is not None) + (approved is not None) + as_json > 1:
        context.fail("Give only one of --output, --approved and --json.")
    if output:
        check_output(output, [".html", ".htm"])
    mapping = ColumnMapping(input_column, text_column, encoding, sheet, decimal)
    setting = casting.open_setting(grammar, corpus, mapping, where)
    if approved:
        return _save_approved(setting, approved)
    rows = (
        [Row(input=each) for each in input]
        if input
        else _rows(setting, limit, bool(corpus or where))
    )
    voices, sheets = (
        setting.voices(systems),
        Sheets(setting.grammar, rows, read_labels(setting.extra)),
    )
    with console.progress("Training") as progress:
        cast = speakers(voices, setting.entrants(voices), progress)
    slides = [make_slide(sheets, row, cast, seed) for row in rows]
    if hide:
        slides = hide_sources(slides, seed)
    if output:
        page = slides_page(setting.name, slides, hidden=hide, synthetic=setting.cast.synthetic)
        write_text(output, page)
        console.say(f"Saved {output}")
    elif as_json:
        console.say_json({"slides": list(map(_data, slides))})
    else:
        _say(slides, hide)
    if any(slide.problem or any(each.problem for each in slide.sayings) for slide in slides):
        console.note("some inputs have no text. `pcru generate` says why.")
        raise Exit(1)


def _rows(setting: casting.Setting, limit: int, from_corpus: bool) -> Sequence[Row]:
    from pcru_studio.expansion.forms import FormReader
    from pcru_studio.presentation.stored import read_examples

    if not from_corpus and (saved := read_examples(setting.extra)):
        return saved
    rows = setting.source.corpus.rows if setting.source else ()
    if found := list(filter(FormReader(setting.grammar).has_input, rows))[:limit]:
        return found
    if setting.grammar.input:
        raise InputError("There is no input to show. Name a corpus that has some, or give --input.")
    return [Row()]


def _save_approved(setting: casting.Setting, path: Path) -> None:
    from pcru_studio.authoring.expectations import KEY, read_expectations
    from pcru_studio.presentation.stored import approved_rows

    check_output(path, writing.SUFFIXES)
    if not (rows := approved_rows(read_expectations(setting.extra.get(KEY, [])))):
        raise InputError(f"{setting.name} has no text that an expert approved in a presentation.")
    writing.save_rows(path, rows)
    console.say(f"Saved {counted(len(rows), 'row')} in {path}")


def _say(slides: Sequence["Slide"], hidden: bool) -> None:
    from pcru_studio.presentation.slides import letter

    for place, slide in enumerate(slides):
        console.say(*[""] * bool(place), *(slide.sheet.facts() if slide.sheet else [slide.problem]))
        console.say_table(
            [
                [f"  {letter(at) if hidden else each.title}", each.text or each.problem]
                for at, each in enumerate(slide.sayings)
            ]
        )
    if hidden:  # apart from the results, so that they can be sent on
        for place, slide in enumerate(slides, 1):
            key = (f"{letter(at)} is {each.name}" for at, each in enumerate(slide.sayings))
            console.note(f"input {place}: {', '.join(key)}")


def _data(slide: "Slide") -> dict[str, object]:
    sheet = slide.sheet
    texts = [
        {
            "system": each.name,
            "text": each.text,
            "original": each.original,
            "problem": each.problem or None,
            "phrases": [
                {"start": start, "end": end, "facts": sheet.facts(cells) if sheet else []}
                for start, end, cells in each.phrases
            ],
        }
        for each in slide.sayings
    ]
    facts = sheet.facts() if sheet else []
    return {
        "input": slide.row.input,
        "facts": facts,
        "texts": texts,
        "problem": slide.problem or None,
    }
