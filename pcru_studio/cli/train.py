"""`pcru train`"""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from pcru_studio.authoring.check import load_grammar
from pcru_studio.cli import console, options
from pcru_studio.cli.console import counted
from pcru_studio.cli.sources import grammar_path, open_corpus
from pcru_studio.cli.treebank import parse_rows, say_coverage
from pcru_studio.corpus.files import ColumnMapping
from pcru_studio.errors import FileError
from pcru_studio.model.ngram import MAX_ORDER
from pcru_studio.model.rule_table import rule_table
from pcru_studio.model.training import estimate
from pcru_studio.systems.model_file import SUFFIX, save_model
from pcru_studio.treebank.treebanker import coverage

_NOT_MODELS = (".pcru", ".pcruproj", ".csv", ".tsv", ".xlsx", ".jsonl")


class DecisionMaker(StrEnum):
    paper = "paper"


class System(StrEnum):
    pcru = "pcru"


def train(
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help=f"The {SUFFIX} file to write.")
    ],
    raw: options.Raw = False,
    order: Annotated[
        int, Option(min=1, max=MAX_ORDER, metavar="N", help="The n-gram model's order.")
    ] = 2,
    decision_maker: Annotated[
        DecisionMaker, Option(help="How rules are scored. paper: 1/n counts, with 1 added.")
    ] = DecisionMaker.paper,
    system: Annotated[System, Option(help="The kind of generator.")] = System.pcru,
    as_json: options.Json = False,
    where: options.Where = None,
    input_column: options.InputColumn = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Count the rules in a corpus's derivations, and save a model."""
    path = grammar_path(grammar)
    rules = load_grammar(path)
    source = open_corpus(corpus, ColumnMapping(input_column, text_column, encoding, sheet), where)
    _check_output(output, [source.path, *(path.parent / name for name in rules.sources)])
    summaries = parse_rows(rules, source, raw)
    model = estimate(rules, source.corpus.rows, summaries, raw=raw, ngram_order=order)
    save_model(model, output)
    table = rule_table(model.counts)
    used = sum(each.count > 0 for each in table)
    if not used:
        console.note("no rule derives any part of a text, so the model has learnt no choices.")
    if as_json:
        console.say_json(
            {
                "coverage": coverage(summaries),
                "synthetic": source.synthetic,
                "rules": [
                    {"rule": each.rule, "count": each.count, "probability": each.probability}
                    for each in table
                ],
            }
        )
    else:
        say_coverage(source, summaries, raw)
        console.say(f"The texts use {used:,} of {counted(len(table), 'rule')}", f"Saved {output}")


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse before the work is done, and never replace what the user wrote."""
    if output.exists() and any(map(output.samefile, inputs)):
        problem = "the model would replace a file that it is trained from"
    elif output.suffix.lower() in _NOT_MODELS:
        problem = f"a model is not a {output.suffix} file"
    elif output.is_dir():
        problem = "this is a folder"
    elif not output.parent.is_dir():
        raise FileError(f"{output}: there is no folder {output.parent}.")
    else:
        return
    raise FileError(f"{output}: {problem}. Give -o a name such as model{SUFFIX}.")
