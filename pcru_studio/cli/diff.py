"""`pcru diff`"""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Exit

from pcru_studio.authoring.versions import VersionComparison, compare
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.wording import counted
from . import console, options
from .console import derivation_count
from .sources import open_corpus, open_grammar

_SHOWN = 20


def diff(
    old: Annotated[str, Argument(metavar="OLD", help="The earlier grammar.")],
    new: Annotated[str, Argument(metavar="NEW", help="The later one.")],
    corpus: options.CorpusName,
    raw: options.Raw = False,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """List the rows gained and lost, changes in ambiguity, and changed outputs.

    The exit status is 1 if any row is lost.
    """
    before, after = open_grammar(old), open_grammar(new)
    source = open_corpus(corpus, mapping, where, after)
    rows = source.corpus.rows
    with console.progress("Comparing") as progress:
        found = compare(before, after, rows, Settings(raw=raw), progress)
    if as_json:
        console.say_json(_data(found, rows))
    else:
        _say(found, rows)
    if found.lost:
        raise Exit(1)


def _data(found: VersionComparison, rows: Sequence[Row]) -> dict[str, object]:
    def entry(at: int, **more: object) -> dict[str, object]:
        return {"text": rows[at].text, "input": rows[at].shown_input, "line": rows[at].line, **more}

    return {
        "gained": list(map(entry, found.gained)),
        "lost": list(map(entry, found.lost)),
        "ambiguity": [entry(at, old=old, new=new) for at, old, new in found.ambiguity],
        "outputs": [entry(at, old=old, new=new) for at, old, new in found.outputs],
        "rules_added": found.added,
        "rules_removed": found.removed,
    }


def _say(found: VersionComparison, rows: Sequence[Row]) -> None:
    console.say(f"{counted(len(found.added), 'rule')} added, {len(found.removed):,} removed")
    sections = {
        "Gained": [(at, rows[at].text) for at in found.gained],
        "Lost": [(at, rows[at].text) for at in found.lost],
        "Changed ambiguity": [
            (at, f"{derivation_count(old)} → {derivation_count(new)} derivations: {rows[at].text}")
            for at, old, new in found.ambiguity
        ],
        "Changed outputs": [
            (at, f"{old or '(no text)'}  →  {new or '(no text)'}") for at, old, new in found.outputs
        ],
    }
    for title, entries in sections.items():
        some = console.first_few(_SHOWN, len(entries))
        console.say(f"{title}: {counted(len(entries), 'row')}{some}")
        console.say_table([[f"  line {rows[at].line}", text] for at, text in entries[:_SHOWN]])
