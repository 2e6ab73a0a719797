"""`pcru draft`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from pcru_studio.authoring.drafting import choices
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.records.readers import READERS
from pcru_studio.engine.wording import counted
from . import console, options
from .output_paths import check_output, save_grammar
from .sources import open_corpus

if TYPE_CHECKING:
    from pcru_studio.authoring.drafting.draft import Draft

_WORDS_SHOWN = 8


def _field_option(help: str) -> Any:
    return Option(metavar="FIELD", help=f"{help} May be repeated.")


def draft(
    corpus: options.CorpusName,
    output: Annotated[Path, options.output("GRAMMAR", "The file to write.")],
    reader: Annotated[
        str | None, Option(metavar="|".join(READERS), help="In place of the one that is guessed.")
    ] = None,
    rules: Annotated[
        int,
        Option(min=choices.FEWEST_RULES, max=choices.MOST_RULES, metavar="N", help="The budget."),
    ] = choices.DEFAULT_RULES,
    seed: Annotated[int, Option(metavar="N", help="For sampling a large corpus.")] = 0,
    required: Annotated[list[str] | None, _field_option("Every text must say it.")] = None,
    optional: Annotated[list[str] | None, _field_option("A text may leave it out.")] = None,
    ignored: Annotated[list[str] | None, _field_option("No text says it.")] = None,
    owner: Annotated[
        list[str] | None,
        Option(metavar="WORD=FIELD", help="Give a word to a field or, with WORD=, to none."),
    ] = None,
    strike: Annotated[
        list[str] | None,
        Option(
            metavar="WORDING", help="Leave out a wording that a draft has listed. May be repeated."
        ),
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Draft a grammar from a corpus of data and texts, or a starter from data alone."""
    from pcru_studio.authoring.drafting.draft import draft_grammar  # keeps numpy out of --help

    if reader is not None and reader.lower() not in READERS:
        raise BadParameter(f"there is no reader {reader!r}.", param_hint="--reader")
    if not all("=" in each for each in owner or ()):
        raise BadParameter("write WORD=FIELD.", param_hint="--owner")
    named = zip(choices.USES, (required, optional, ignored), strict=True)
    uses: dict[str, choices.FieldUse] = {name: use for use, names in named for name in names or ()}
    owners = {word: name for word, _, name in (each.partition("=") for each in owner or ())}
    source = open_corpus(corpus, mapping, where)
    check_output(output, [".pcru"])
    chosen = choices.Choices(
        reader and reader.lower(), rules, seed, uses, owners, frozenset(strike or ())
    )
    with console.progress("Drafting") as progress:
        result = draft_grammar(source.corpus, chosen, progress)
    save_grammar(output, result.text)
    console.note(*result.notes)
    if as_json:
        console.say_json(_data(result))
    else:
        _say(result, source.label)
        console.say(
            f"Saved {output}."
            + " Train it with --decision-maker context." * (not result.is_starter)
        )


def _data(result: "Draft") -> dict[str, object]:
    fields = [
        {
            "name": each.name,
            "use": each.use,
            "words": each.words,
            "given": each.given,
            "said": each.said,
            "formats": each.formats,
            "wordings": [wording._asdict() for wording in each.wordings],
        }
        for each in result.fields
    ]
    sizes = {"reader": result.reader, "rows": result.rows, "rules": result.rules}
    return {**sizes, "fields": fields, "to_review": result.to_review}


def _say(result: "Draft", source: str) -> None:
    console.say(
        f"Drafted {counted(result.rules, 'rule')} from {counted(result.rows, 'row')} of "
        f"{source}, with the {result.reader} reader."
    )
    lines = [[f.name, f.use, f.how_said, ", ".join(f.words[:_WORDS_SHOWN])] for f in result.fields]
    console.say_table([["Field", "Use", "Found", "Its words"], *lines])
    if lines := [
        [f.name, w.value, w.words, f"{w.texts:,}"] for f in result.fields for w in f.wordings
    ]:
        console.say_table([["Field", "Value", "Wording", "Texts"], *lines])
    for note in result.to_review:
        console.say(f"To review: {note}")
