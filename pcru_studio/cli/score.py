"""`pcru score`"""

from enum import StrEnum
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Argument, Option

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, require_texts
from pcru_studio.engine.corpus.formats.text import read_lines
from pcru_studio.engine.corpus.groups import EVERY_COLUMN, by_input, references
from pcru_studio.engine.corpus.markup import plain_text
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation import metrics
from . import console, options
from .sources import open_corpus


class MarkupName(StrEnum):
    html = "html"
    markdown = "markdown"


def score(
    texts: Annotated[
        str, Argument(metavar="TEXTS", help="One text a line, for each row or each distinct input.")
    ],
    corpus: options.CorpusName,
    mteval: options.Mteval = options.MtevalVersion.v13a,
    markup: Annotated[
        MarkupName | None, Option(help="Score the words alone, without this markup.")
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Score texts against a corpus with BLEU-4 and NIST-5."""
    source = open_corpus(corpus, mapping, where)
    require_texts(source.corpus)
    paired = _with_references(Path(texts), source.corpus)
    plain = partial(plain_text, markup=markup or "")
    scored = [(plain(text), [*map(plain, group)]) for text, group in paired if group]
    if missing := len(paired) - len(scored):
        console.note(f"left out {counted(missing, 'text')} with no reference in the corpus.")
    scores = metrics.score(
        [text for text, _ in scored], [group for _, group in scored], mteval.value
    )
    mean_bleu, mean_nist = fmean(scores.text_bleu), fmean(scores.text_nist)
    if as_json:
        console.say_json(
            {
                "bleu": scores.bleu,
                "nist": scores.nist,
                "mean_text_bleu": mean_bleu,
                "mean_text_nist": mean_nist,
                "texts": len(scored),
                "mteval": mteval,
                "synthetic": source.synthetic,
            }
        )
    else:
        console.say(
            f"BLEU-4  {scores.bleu:.4f}  (mean of texts {mean_bleu:.4f})",
            f"NIST-5  {scores.nist:.4f}  (mean of texts {mean_nist:.4f})",
            f"{counted(len(scored), 'text')} against {source.label}, as mteval {mteval}",
        )


def _with_references(path: Path, corpus: Corpus) -> list[tuple[str, list[str]]]:
    """Pair each text with its references. Empty lines are texts, but for spare ones at the end."""
    lines, notes = read_lines(path, None)
    if notes:
        console.note(f"{path}: it was read as Windows-1252. If that is wrong, save it as UTF-8.")
    if not lines[-1]:
        lines.pop()
    groups = by_input(corpus.rows, EVERY_COLUMN if corpus.input_column is None else None)
    distinct = [[row.text for row in group if row.text] for group in groups]
    for expected in references(corpus.rows), distinct:
        if len(lines) >= len(expected) and not "".join(lines[len(expected) :]).strip():
            return list(zip(lines, expected, strict=False))
    raise FileError(
        f"{path}: there must be one line for each row of {corpus.name} ({len(corpus.rows):,}) "
        f"or for each distinct input ({len(groups):,}), but it has {len(lines):,}."
    )
