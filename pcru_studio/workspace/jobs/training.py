"""Training one of the project's models."""

import hashlib
import pickle
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pcru_studio.engine.corpus import subset
from pcru_studio.engine.corpus.files import load_corpus, require_texts
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import training
from pcru_studio.engine.model.context.naming import without_repeats
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.rule_table import rule_table
from pcru_studio.engine.progress import Progress, Stages
from pcru_studio.engine.systems.model_file import dump_model
from pcru_studio.engine.systems.registry import System, system_kind, uses_rules
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker
from pcru_studio.project.project_file import CorpusEntry, ModelEntry
from .checking import GrammarFiles, load
from .corpora import CorpusTable
from .treebanking import Coverage, by_status

SAMPLE_ROWS = 100  # on which the modes' lengths are measured


@dataclass(frozen=True)
class ModelFile:
    """A model as other jobs receive it. Its grammar may have lost or gained comments since."""

    digest: str
    text: str = field(compare=False)


@dataclass(frozen=True)
class RuleFigures:
    rule: str
    name: str  # of its relation
    left: str
    right: str
    count: float
    probability: float
    group: int  # equal for the rules that share out one probability
    arguments: str
    condition: str
    swamped_by: str | None  # a more general rule that outweighs it
    favoured: str = ""  # by which features, under a context decision-maker


@dataclass(frozen=True, eq=False)
class Trained:
    file: ModelFile
    settings: ModelEntry
    rules: Sequence[RuleFigures]  # in file order; none for a system that does not use the rules
    numbers: Mapping[str, int]  # of the rules, by their texts
    rows: Mapping[str, Sequence[int]]  # those trained on, by status
    sample: Mapping[int, Row]
    likelihoods: Sequence[float]  # round by round of EM
    reusable: bytes  # for the next training. Only jobs unpickle it

    @property
    def first_relation(self) -> str:
        """The relation to show first: the one with the largest choice among used rules."""
        groups = Counter(rule.group for rule in self.rules if rule.count)
        return self.rules[max(groups, key=groups.__getitem__, default=0)].name


def train(
    files: GrammarFiles,
    table: CorpusTable,
    coverage: Coverage,
    settings: ModelEntry,
    reusable: bytes | None = None,
    *,
    progress: Progress,
) -> Trained:
    return train_on(load(files), table.corpus(), coverage.summaries(), settings, progress, reusable)


def train_from_file(
    files: GrammarFiles, entry: CorpusEntry, settings: ModelEntry, progress: Progress
) -> Trained:
    """Treebank and train a model that is not on show, for which the window has no coverage."""
    grammar, corpus = load(files), load_corpus(entry.path, entry.mapping)
    numbers, stages = chosen_rows(corpus, settings.where), Stages(progress, 2)
    rows = [corpus.rows[number] for number in numbers]
    summaries = Treebanker(grammar).summaries(rows, raw=settings.raw, progress=stages.next())
    return train_on(
        grammar, corpus, dict(zip(numbers, summaries, strict=True)), settings, stages.next()
    )


def chosen_rows(corpus: Corpus, where: Sequence[str]) -> list[int]:
    require_texts(corpus)
    kept = set(map(id, subset.select(corpus, where).rows))
    return [number for number, row in enumerate(corpus.rows) if id(row) in kept]


def train_on(
    grammar: Grammar,
    corpus: Corpus,
    summaries: Sequence[Summary] | Mapping[int, Summary],
    settings: ModelEntry,
    progress: Progress,
    reusable: bytes | None = None,
) -> Trained:
    kept = pickle.loads(reusable) if reusable else training.Reusable()
    numbers = chosen_rows(corpus, settings.where)
    rows = [corpus.rows[number] for number in numbers]
    figures: list[RuleFigures] = []
    likelihoods: Sequence[float] = ()
    system: System
    if uses_rules(settings.system):
        own = [summaries[number] for number in numbers]
        system = model = training.trained(
            grammar, rows, settings.method, progress, own, reusable=kept
        ).model
        figures, likelihoods = _figures(model), model.training.likelihoods if model.training else ()
    else:
        system = system_kind(settings.system).train(grammar, rows, settings.method, progress)
    text, forms = dump_model(system), FormReader(grammar)
    paired = [n for n, row in zip(numbers, rows, strict=True) if row.text and forms.has_input(row)]
    size = min(len(paired), SAMPLE_ROWS)
    spread = [paired[at * len(paired) // size] for at in range(size)]
    return Trained(
        ModelFile(hashlib.sha256(text.encode()).hexdigest(), text),
        settings,
        figures,
        {figures[at].rule: at for at in reversed(range(len(figures)))},
        by_status((number, summaries[number]) for number in numbers),
        {number: corpus.rows[number] for number in spread},
        likelihoods,
        pickle.dumps(kept),
    )


def _figures(model: Model) -> list[RuleFigures]:
    grammar, rules = model.grammar, model.grammar.rules
    reasons = model.context.top_features(grammar) if model.context else {}
    return [
        RuleFigures(
            rule.text,
            rule.left.relation,
            rule.left_text,
            rule.right_text,
            evidence.count,
            evidence.probability,
            evidence.group,
            rule.left_text.removesuffix(f" {rule.guard}").partition("(")[2].removesuffix(")"),
            str(rule.guard or ""),
            None if evidence.swamped_by is None else rules[evidence.swamped_by].text,
            "; ".join(without_repeats(reason.feature for reason in reasons.get(at, ()))),
        )
        for at, (rule, evidence) in enumerate(zip(rules, rule_table(model.counts), strict=True))
    ]
