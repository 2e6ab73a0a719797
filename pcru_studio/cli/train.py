"""`pcru train`"""

from pathlib import Path
from typing import Annotated

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import training
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.rule_table import rule_table
from pcru_studio.engine.model.settings import PAPER, Settings
from pcru_studio.engine.systems.model_file import SUFFIX, save_model
from pcru_studio.engine.systems.registry import SYSTEMS, system_kind, uses_rules
from pcru_studio.engine.treebank.treebanker import coverage
from pcru_studio.engine.wording import counted
from . import console, options
from .output_paths import check_output
from .sources import CorpusSource, open_corpus, open_grammar
from .treebank import note_faults, note_rows_without_input, say_coverage, summarised

_NOT_MODELS = (".pcru", ".pcruproj", ".csv", ".tsv", ".xlsx", ".jsonl", ".pcrustudy")


def train(
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    output: options.ModelOutput,
    raw: options.Raw = False,
    order: options.Order = 2,
    decision_maker: options.DecisionMaker = "paper",
    estimator: options.Estimator = "equal",
    system: Annotated[str, options.one_of(SYSTEMS, "The kind of generator.")] = Model.system,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Learn from a corpus, and save a model.

    --raw, --order, --decision-maker and --estimator are for pcru. The other systems use only the
    grammar's input line.
    """
    rules = open_grammar(grammar)
    source = open_corpus(corpus, mapping, where, None if raw else rules)
    check_output(output)
    if output.suffix.lower() in _NOT_MODELS:
        raise FileError(
            f"{output}: a model is not a {output.suffix} file. "
            f"Give -o a name such as model{SUFFIX}."
        )
    settings = Settings(raw, order, decision_maker, estimator)
    if uses_rules(system):
        _train_pcru(rules, source, settings, output, as_json)
    else:
        _train_other(system, rules, source, settings, output, as_json)
    if not as_json:
        console.say(f"Saved {output}")


def _train_pcru(
    grammar: Grammar, source: CorpusSource, settings: Settings, output: Path, as_json: bool
) -> None:
    # The context decision-maker parses the rows itself, since it needs more than their summaries.
    parses_itself = settings.decision_maker == "context" or settings.estimator == "em"
    note_rows_without_input(grammar, source, settings.raw)
    known = None if parses_itself else summarised(grammar, source, settings.raw)
    with console.progress("Training") as progress:
        model, rows, summaries = training.trained(
            grammar, source.corpus.rows, settings, progress, known, in_parallel=True
        )
    note_faults(source, rows, summaries)
    if len(rows) < len(source.corpus.rows):
        total = counted(len(source.corpus.rows), "row")
        console.note(f"learned from a seeded sample of {len(rows):,} of the {total}.")
    save_model(model, output)
    table = rule_table(model.counts)
    used = sum(each.count > 0 for each in table)
    if not used:
        console.note("no rule derives any part of a text, so the model has learnt no choices.")
    likelihoods = model.training.likelihoods if model.training else ()
    if as_json:
        console.say_json(
            {
                "system": model.system,
                "coverage": coverage(summaries),
                "synthetic": source.synthetic,
                "likelihoods": likelihoods,
                "rules": [
                    {"rule": each.rule, "count": each.count, "probability": each.probability}
                    for each in table
                ],
            }
        )
        return
    say_coverage(source, summaries, settings.raw)
    console.say(f"The texts use {used:,} of {counted(len(table), 'rule')}")
    if likelihoods:
        console.say(
            f"EM took the log likelihood from {likelihoods[0]:,.1f} to {likelihoods[-1]:,.1f}"
        )


def _train_other(
    name: str,
    grammar: Grammar,
    source: CorpusSource,
    settings: Settings,
    output: Path,
    as_json: bool,
) -> None:
    kind = system_kind(name)
    if settings != PAPER:
        console.note(f"{name} ignores --raw, --order, --decision-maker and --estimator.")
    with console.progress("Training") as progress:
        model = kind.train(grammar, source.corpus.rows, settings, progress)
    save_model(model, output)
    learned = kind.learned_rules(model) if kind.learned_rules else None
    rows, size, weights = learned or (0, 0, {})
    if learned and (skipped := len(source.corpus.rows) - rows):
        console.note(
            f"{source.path}: left out {counted(skipped, 'row')} without both a text and an input "
            "that can be read."
        )
    if as_json:
        console.say_json(
            {
                "system": name,
                "synthetic": source.synthetic,
                "rows": rows,
                "learned_rules": size,
                "weights": weights,
                "rules": [],  # the grammar's, which it does not count
            }
        )
    elif learned:
        rules = counted(size, "rule")
        console.say(f"{name} learned {rules} from {counted(rows, 'row')} of {source.label}")
    else:
        console.say(f"{name} has fixed rules, and learns nothing from {source.label}")
