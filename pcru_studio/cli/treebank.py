"""`pcru treebank`, and the treebanking that `pcru train` shares with it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from pcru_studio.authoring.check import load_grammar
from pcru_studio.cli import console, options
from pcru_studio.cli.console import amount, counted
from pcru_studio.cli.sources import Source, grammar_path, open_corpus
from pcru_studio.corpus.files import ColumnMapping, require_texts
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.treebank.parse import Summary
from pcru_studio.treebank.treebanker import Treebanker, coverage

_SHOWN = 10


def treebank(
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    raw: options.Raw = False,
    as_json: options.Json = False,
    where: options.Where = None,
    input_column: options.InputColumn = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Find each text's derivations, and report the coverage."""
    rules = load_grammar(grammar_path(grammar))
    source = open_corpus(corpus, ColumnMapping(input_column, text_column, encoding, sheet), where)
    summaries = parse_rows(rules, source, raw)
    parsed = list(zip(source.corpus.rows, summaries, strict=True))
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
            }
            for row, summary in parsed
        ]
        console.say_json(
            {"coverage": coverage(summaries), "synthetic": source.synthetic, "rows": rows}
        )
        return
    say_coverage(source, summaries, raw)
    if counts := [each.derivations for each in summaries if each.derivations]:
        middle, most = amount(median_low(counts)), amount(max(counts))
        console.say(f"Derivations of a full row: median {middle}, most {most}")
    if missed := [(row, each) for row, each in parsed if each.status != "full"]:
        some = f", the first {_SHOWN} (--json lists all)" * (len(missed) > _SHOWN)
        console.say("", f"Rows with no full derivation{some}:")
        console.say_table(
            [
                [f"  line {row.line}", f"{each.covered} of {each.tokens} tokens", row.text[:200]]
                for row, each in missed[:_SHOWN]
            ]
        )


def parse_rows(grammar: Grammar, source: Source, raw: bool) -> list[Summary]:
    """Treebank a corpus, and report the rows that could not even be tried."""
    require_texts(source.corpus)
    rows, treebanker = source.corpus.rows, Treebanker(grammar)
    bare = sum(bool(row.text) and not treebanker.forms.has_input(row) for row in rows)
    if bare and not raw and (grammar.input or source.corpus.input_column):
        hint = " --input-column names the inputs." * (source.corpus.input_column is None)
        console.note(
            f"{source.path}: parsing {counted(bare, 'row')} with no input as raw text.{hint}"
        )
    with console.progress("Rows parsed") as progress:
        summaries = treebanker.summaries(rows, raw=raw, progress=progress)
    faults = [(row, each) for row, each in zip(rows, summaries, strict=True) if each.problem]
    for row, each in faults[:_SHOWN]:
        console.note(f"{source.path}: line {row.line}: {each.problem}")
    if len(faults) > _SHOWN:
        console.note(f"and {len(faults) - _SHOWN:,} more. `pcru treebank --json` lists them all.")
    return summaries


def say_coverage(source: Source, summaries: Sequence[Summary], raw: bool) -> None:
    total, statuses = len(summaries), Counter(each.status for each in summaries)
    console.say(f"Coverage of {source.label}: {counted(total, 'row')}{', as raw text' * raw}")
    for status in "full", "partial", "none":
        rows = statuses[status]
        console.say(f"  {status:<7} {rows:>{len(f'{total:,}') + 1},} {rows / total:7.1%}")
