"""`pcru chunk`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pcru_studio.authoring import chunking
from pcru_studio.engine.corpus.files import ColumnMapping, require_texts
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import MEGABYTE, read_text
from . import console, options
from .output_paths import check_output, save_grammar
from .sources import open_corpus


def chunk(
    patterns: Annotated[Path, Argument(metavar="PATTERNS", help="Lines of Name = pattern.")],
    corpus: options.CorpusName,
    output: Annotated[Path | None, options.output("GRAMMAR", "In place of printing.")] = None,
    least: Annotated[int, Option(min=1, metavar="N", help="Leave out rarer phrases.")] = 1,
    where: options.Where = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Find the phrases that match some patterns, and make lexical rules of them."""
    source = open_corpus(corpus, ColumnMapping(None, text_column, encoding, sheet), where)
    require_texts(source.corpus)
    pattern_text = read_text(patterns, MEGABYTE)
    if output:
        check_output(output, [".pcru"])
    texts = [row.text for row in source.corpus.rows]
    with console.progress("Texts chunked") as progress:
        found = chunking.chunk(pattern_text, texts, progress)
    if not found.phrases:
        raise FileError(f"{patterns}: no pattern matches anything in {source.label}.")
    rules = chunking.lexical_rules(found.phrases, least)
    if output:
        save_grammar(output, rules)
    else:
        console.say(*rules.splitlines())
    others = ", ".join(word for word, _ in found.unchunked[:10]) or "none"
    console.note(f"{found.share:.1%} of the tokens are in a chunk. The commonest others: {others}")
