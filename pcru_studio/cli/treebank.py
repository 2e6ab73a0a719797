"""`pcru treebank`, and the treebanking that other commands share with it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Annotated

from typer import Option

from pcru_studio.authoring.coverage import by_cause, by_column, causes, unused_rules
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, require_texts
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.treebank.parse import STATUS_NAMES, Summary
from pcru_studio.engine.treebank.pool import summarise
from pcru_studio.engine.treebank.treebanker import Treebanker, coverage
from pcru_studio.engine.wording import counted
from . import console, options
from .console import derivation_count
from .sources import CorpusSource, open_corpus, open_grammar

_SHOWN = 10


def treebank(
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    raw: options.Raw = False,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Give the coverage for each of its values.")
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Find each text's derivations, and report the coverage."""
    rules = open_grammar(grammar)
    source = open_corpus(corpus, mapping, where, None if raw else rules)
    summaries = parse_rows(rules, source, raw)
    parsed = list(zip(source.corpus.rows, summaries, strict=True))
    groups = by_column(source.corpus, summaries, by) if by else []
    with console.progress("Causes found") as progress:
        why = causes(Treebanker(rules), source.corpus.rows, summaries, raw, progress)
    unused = unused_rules(rules, summaries)
    if as_json:
        rows = [
            {
                "text": row.text,
                "status": summary.status,
                "derivations": summary.derivations,
                "input": row.input,
                "line": row.line,
                "tokens": summary.tokens,
                "covered": summary.covered,
                "problem": summary.problem or None,
                "cause": why.get(at),
            }
            for at, (row, summary) in enumerate(parsed)
        ]
        shares = [{"value": g.title, "rows": len(g.rows), "coverage": g.share} for g in groups]
        whole = {"coverage": coverage(summaries), "synthetic": source.synthetic}
        console.say_json({**whole, "rows": rows, "groups": shares, "unused_rules": unused})
        return
    say_coverage(source, summaries, raw)
    if counts := [each.derivations for each in summaries if each.derivations]:
        middle, most = derivation_count(median_low(counts)), derivation_count(max(counts))
        console.say(f"Derivations of a fully covered row: median {middle}, most {most}")
    console.say(f"Rules that no row uses: {len(unused):,} of {len(rules.rules):,}")
    if groups:
        console.say("", f"By {by}:")
    console.say_table([[f"  {g.title}", f"{g.share:.1%}", f"of {len(g.rows):,}"] for g in groups])
    if why:
        console.say("", "Why rows are not fully covered:")
    console.say_table([[f"  {len(g.rows):,}", g.title] for g in by_cause(why, summaries)])
    if missed := [(row, each) for row, each in parsed if each.status != "full"]:
        console.say("", f"Rows that are not fully covered{console.first_few(_SHOWN, len(missed))}:")
        console.say_table(
            [
                [f"  line {row.line}", f"{each.covered} of {each.tokens} tokens", row.text[:200]]
                for row, each in missed[:_SHOWN]
            ]
        )


def parse_rows(grammar: Grammar, source: CorpusSource, raw: bool) -> list[Summary]:
    """Treebank a corpus, and report the rows that could not even be tried."""
    note_rows_without_input(grammar, source, raw)
    summaries = summarised(grammar, source, raw)
    note_faults(source, source.corpus.rows, summaries)
    return summaries


def note_rows_without_input(grammar: Grammar, source: CorpusSource, raw: bool) -> None:
    require_texts(source.corpus)
    forms = FormReader(grammar)
    no_input = sum(bool(row.text) and not forms.has_input(row) for row in source.corpus.rows)
    if no_input and not raw and (grammar.input or source.corpus.input_column):
        hint = " --input-column names the inputs." if source.corpus.input_column is None else ""
        console.note(
            f"{source.path}: parsing {counted(no_input, 'row')} with no input as raw text.{hint}"
        )


def summarised(grammar: Grammar, source: CorpusSource, raw: bool) -> list[Summary]:
    with console.progress("Rows parsed") as progress:
        return summarise(grammar, source.corpus.rows, raw=raw, progress=progress)


def note_faults(source: CorpusSource, rows: Sequence[Row], summaries: Sequence[Summary]) -> None:
    faults = [(row, each) for row, each in zip(rows, summaries, strict=True) if each.problem]
    faults.sort(key=lambda pair: pair[0].line)
    for row, each in faults[:_SHOWN]:
        console.note(f"{source.path}: line {row.line}: {each.problem}")
    if len(faults) > _SHOWN:
        console.note(f"and {len(faults) - _SHOWN:,} more. `pcru treebank --json` lists them all.")


def say_coverage(source: CorpusSource, summaries: Sequence[Summary], raw: bool) -> None:
    total, statuses = len(summaries), Counter[str](each.status for each in summaries)
    how = ", as raw text" if raw else ""
    console.say(f"Coverage of {source.label}: {counted(total, 'row')}{how}")
    for status, name in STATUS_NAMES.items():
        rows = statuses[status]
        console.say(f"  {name.lower():<14} {rows:>{len(f'{total:,}') + 1},} {rows / total:7.1%}")
