"""`pcru evaluate`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Exit, Option

from pcru_studio.cli import console, options
from pcru_studio.cli.score import MtevalOption, Version
from pcru_studio.cli.sources import CorpusSource, grammar_path, open_corpus
from pcru_studio.cli.tables import FormatOption, OutputOption, TableFormat, check_output, deliver
from pcru_studio.cli.train import DecisionMakerOption, EstimatorOption, OrderOption
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, require_texts
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.scores.compared_systems import compared_systems, departures
from pcru_studio.evaluation.scores.splits import HOLD_OUT_REPEATS, MOST_FOLDS, MOST_REPEATS, Design

if TYPE_CHECKING:
    from pcru_studio.evaluation.scores.figures import Evaluation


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
    decision_maker: DecisionMakerOption = "paper",
    estimator: EstimatorOption = "equal",
    raw: options.Raw = False,
    order: OrderOption = 2,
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
    mteval: MtevalOption = Version.v13a,
    processes: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many to use.  [default: one for each core]"),
    ] = None,
    format: FormatOption = TableFormat.text,
    output: OutputOption = None,
    as_json: options.Json = False,
    times: Annotated[bool, Option("--times", help="Put processor times in the JSON.")] = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Train systems, score them on held-out rows, and print the papers' tables."""
    from pcru_studio.evaluation.scores import summary
    from pcru_studio.evaluation.scores.experiment import prepare
    from pcru_studio.evaluation.scores.figures import judge
    from pcru_studio.evaluation.scores.running import run
    from pcru_studio.evaluation.scores.worst import worst_table

    if (folds is not None) + hold_out + (test is not None) > 1:
        raise BadParameter("give only one of --folds, --hold-out and --test.")
    design = Design(
        None if hold_out or test is not None else folds or Design.folds,
        repeats or (HOLD_OUT_REPEATS if hold_out else 1),
        seed,
        curve,
        mteval.value,
    )
    rules = load_grammar(grammar_path(grammar))
    settings = Settings(raw, order, decision_maker, estimator)
    try:
        chosen = compared_systems(systems.split(","), settings, rules)
    except InputError as error:
        raise BadParameter(str(error), param_hint="--systems") from None
    sources = [open_corpus(corpus, mapping, where, rules)]
    sources += [open_corpus(test, mapping, None, rules)] if test is not None else []
    check_output(output)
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
        evaluation = judge(experiment, run(experiment, progress, processes))

    _note_failures(evaluation)
    made = summary.tables(evaluation, _subject(sources, settings))
    if worst:
        made["worst"] = worst_table(evaluation, worst)
    deliver(list(made.values()), None if as_json else format, output)
    if as_json:
        data = summary.as_data(evaluation, times=times, worst_texts=worst)
        console.say_json(data | {"synthetic": any(source.synthetic for source in sources)})
    if evaluation.untrained:
        raise Exit(1)


def _subject(sources: Sequence[CorpusSource], settings: Settings) -> str:
    corpora = ", tested on ".join(source.label for source in sources)
    return "; ".join(filter(None, (corpora, departures(settings))))


def _note_failures(evaluation: "Evaluation") -> None:
    for name, problem in evaluation.untrained.items():
        console.note(f"{name} could not be trained: {problem}")
    said = set()
    for system in evaluation.systems:
        failed = {marked.case: marked.problem for marked in system.texts if marked.problem}
        if failed and (key := frozenset(failed.items())) not in said:
            said.add(key)
            case, problem = next(iter(failed.items()))
            console.note(
                f"{system.name} has no text for {counted(len(failed), 'input')}, scored as empty. "
                f"The first is at line {evaluation.cases[case].line}: {problem}"
            )
