"""`pcru suggest`"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from pcru_studio.authoring.editing.single_file import as_single_file
from pcru_studio.authoring.suggestions import ranking
from pcru_studio.authoring.suggestions.suggestion import Suggestions
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.protected_files import edit_in_place
from pcru_studio.engine.wording import counted
from . import console, options
from .output_paths import check_output, save_grammar
from .sources import grammar_path, open_corpus, open_grammar
from .treebank import parse_rows


def suggest(
    context: Context,
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    apply: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Make up to N edits, each the best after the last."),
    ] = None,
    output: Annotated[Path | None, options.output("GRAMMAR", "For the edited grammar.")] = None,
    field: Annotated[
        str,
        Option(
            metavar="NAME", help="Only whole sentences that say this field.", show_default=False
        ),
    ] = "",
    raw: options.Raw = False,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """List the edits and the sentences that cover more rows fully, ranked by the rows gained."""
    if (apply is None) != (output is None):
        context.fail("--apply and --output go together.")
    rules = open_grammar(grammar)
    source = open_corpus(corpus, mapping, where, rules)
    if output:
        edit_in_place(grammar_path(grammar))
        check_output(output, [".pcru"])
    rows, summaries = source.corpus.rows, parse_rows(rules, source, raw)
    with console.progress("Suggesting") as progress:
        if apply and output:
            edited, edits = ranking.apply_best(
                rules, rows, summaries, apply, raw=raw, field=field, progress=progress
            )
            failed = sum(each.status != "full" for each in summaries)
            found = Suggestions(tuple(edits), {}, failed)
            save_grammar(output, as_single_file(edited.sources, _way_back(output, grammar)))
        else:
            found = ranking.suggest(rules, rows, summaries, raw=raw, field=field, progress=progress)
    if as_json:
        console.say_json(_data(found, rows))
    else:
        _say(found, rows)
    if output:
        console.note(f"saved {output}, with {counted(len(found.edits), 'edit')}")


def _way_back(output: Path, grammar: str) -> str:
    """The grammar's folder, as seen from the output's."""
    folder = grammar_path(grammar).parent.resolve()
    try:
        return Path(os.path.relpath(folder, output.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return folder.as_posix()


def _data(found: Suggestions, rows: Sequence[Row]) -> dict[str, object]:
    edits = [
        {
            "rule": each.rule,
            "rows_gained": len(each.rows),
            "kind": each.kind,
            "lines": [rows[at].line for at in each.rows],
            "doubtful": each.doubtful,
            "share": each.consequences and each.consequences.share,
            "warnings": each.warnings,
        }
        for each in found.edits
    ]
    typos = [
        {**typo._asdict(), "lines": [rows[at].line for at in affected]}
        for typo, affected in found.typos.items()
    ]
    return {"suggestions": edits, "typos": typos, "failed": found.failed}


def _say(found: Suggestions, rows: Sequence[Row]) -> None:
    for each in found.edits:
        console.say(f"{each.title}: {counted(len(each.rows), 'row')}. {each.caution}".rstrip(". "))
    for typo, affected in found.typos.items():
        lines = ", ".join(str(rows[at].line) for at in affected[:10])
        console.say(f"Probably a typing mistake: “{typo.written}” for “{typo.meant}”, line {lines}")
    if not found.failed:
        console.note("every row is fully covered.")
    elif not found.edits:
        console.note(
            f"no single edit mends any of the {counted(found.failed, 'row')} not fully covered."
        )
