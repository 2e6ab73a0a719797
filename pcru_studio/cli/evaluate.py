"""`pcru evaluate`"""

from typing import Annotated

from typer import BadParameter, Exit, Option

from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, require_texts
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.scores import summary
from pcru_studio.evaluation.scores.compared_systems import compared_systems, departures
from pcru_studio.evaluation.scores.experiment import prepare
from pcru_studio.evaluation.scores.figures import Evaluation, score_trials
from pcru_studio.evaluation.scores.running import run
from pcru_studio.evaluation.scores.splits import HOLD_OUT_REPEATS, MOST_FOLDS, MOST_REPEATS, Design
from pcru_studio.evaluation.scores.worst import worst_table
from . import console, options, tables
from .sources import open_corpus, open_grammar


def evaluate(
    grammar: options.GrammarName,
    corpus: options.CorpusName,
    systems: Annotated[
        str,
        Option(
            metavar="A,B,...",
            help="Modes and systems, or all for the ten of Belz and Kow. A mode may have options "
            "of its own, as in greedy+context or greedy+em.",
        ),
    ] = ",".join(MODES),
    decision_maker: options.DecisionMaker = "paper",
    estimator: options.Estimator = "equal",
    raw: options.Raw = False,
    order: options.Order = 2,
    folds: Annotated[
        int | None,
        Option(min=2, max=MOST_FOLDS, metavar="K", help="Cross-validate in K folds.  [default: 5]"),
    ] = None,
    hold_out: Annotated[
        bool, Option("--hold-out", help="Instead of folds, hold out a tenth, five times.")
    ] = False,
    test: Annotated[
        str | None, Option(metavar="CORPUS", help="Instead of folds, test on another corpus.")
    ] = None,
    repeats: Annotated[
        int | None,
        Option(
            min=1,
            max=MOST_REPEATS,
            metavar="N",
            help="Repeat it all, each time with the next seed.",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For the splits and the modes that draw.")] = 0,
    curve: Annotated[bool, Option("--curve", help="Add a learning curve.")] = False,
    worst: Annotated[
        int, Option(min=0, metavar="N", help="Add each system's N texts with the lowest BLEU.")
    ] = 0,
    mteval: options.Mteval = options.MtevalVersion.v13a,
    processes: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many to use.  [default: one for each core]"),
    ] = None,
    format: tables.FormatOption = tables.TableFormat.text,
    output: tables.OutputOption = None,
    as_json: options.Json = False,
    times: Annotated[bool, Option("--times", help="Put processor times in the JSON.")] = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Train systems, score them on held-out rows, and print the papers' tables."""
    if (folds is not None) + hold_out + (test is not None) > 1:
        raise BadParameter("give only one of --folds, --hold-out and --test.")
    design = Design(
        None if hold_out or test is not None else folds or Design.folds,
        repeats or (HOLD_OUT_REPEATS if hold_out else 1),
        seed,
        curve,
        mteval.value,
    )
    rules = open_grammar(grammar)
    settings = Settings(raw, order, decision_maker, estimator)
    with options.checking("--systems"):
        chosen = compared_systems(systems.split(","), settings, rules)
    sources = [open_corpus(corpus, mapping, where, rules)]
    if test is not None:
        sources.append(open_corpus(test, mapping, None, rules))
    tables.check_output(output)
    for source in sources:
        require_texts(source.corpus)

    rows, tested = sources[0].corpus.rows, None if test is None else sources[1].corpus.rows
    with console.progress("Rows parsed") as progress:
        experiment = prepare(rules, rows, chosen, design, tested, progress, processes)
    if experiment.unpaired:
        console.note(
            f"{counted(len(experiment.unpaired), 'row')} with no input will only be trained on."
        )
    if experiment.overlap:
        console.note(
            f"the training corpus has {counted(experiment.overlap, 'input')} of the test corpus."
        )
    with console.progress("Models trained and tested") as progress:
        evaluation = score_trials(experiment, run(experiment, progress, processes))

    _note_failures(evaluation)
    corpora = ", tested on ".join(source.label for source in sources)
    shown = summary.tables(evaluation, "; ".join(filter(None, (corpora, departures(settings)))))
    if worst:
        shown["worst"] = worst_table(evaluation, worst)
    tables.show(list(shown.values()), None if as_json else format, output)
    if as_json:
        data = summary.as_data(evaluation, times=times, worst_texts=worst)
        console.say_json(data | {"synthetic": any(source.synthetic for source in sources)})
    if evaluation.untrained:
        raise Exit(1)


def _note_failures(evaluation: Evaluation) -> None:
    for name, problem in evaluation.untrained.items():
        console.note(f"{name} could not be trained: {problem}")
    reported = set()
    for system in evaluation.systems:
        failed = {marked.case: marked.problem for marked in system.texts if marked.problem}
        if failed and (key := frozenset(failed.items())) not in reported:
            reported.add(key)
            case, problem = next(iter(failed.items()))
            console.note(
                f"{system.name} has no text for {counted(len(failed), 'input')}, scored as empty. "
                f"The first is at line {evaluation.cases[case].line}: {problem}"
            )
