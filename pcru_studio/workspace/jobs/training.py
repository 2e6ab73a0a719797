"""Training on a corpus that is treebanked already."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pcru_studio.corpus import subset
from pcru_studio.corpus.files import require_texts
from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError
from pcru_studio.model.generator import Model
from pcru_studio.model.rule_table import rule_table
from pcru_studio.model.training import estimate
from pcru_studio.progress import Progress
from pcru_studio.systems.model_file import dump_model
from pcru_studio.workspace.jobs.checking import GrammarFiles, load
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.jobs.treebanking import Coverage, by_status
from pcru_studio.workspace.project import ModelEntry

SAMPLE = 100  # rows on which the modes' lengths are measured


@dataclass(frozen=True)
class ModelFile:
    """A model as other jobs receive it, and as it is saved."""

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
    swamped_by: str | None

    @property
    def arguments(self) -> str:
        return self.left.partition("(")[2].removesuffix(")")


@dataclass(frozen=True, eq=False)
class Trained:
    file: ModelFile
    rules: Sequence[RuleFigures]  # in file order
    numbers: Mapping[str, int]  # of the rules, by their texts
    rows: Mapping[str, Sequence[int]]  # those trained on, by status
    sample: Mapping[int, Row]

    @property
    def showcase(self) -> str:
        """The relation to show first: the one with the largest choice among used rules."""
        groups = Counter(rule.group for rule in self.rules if rule.count)
        return self.rules[max(groups, key=groups.__getitem__, default=0)].name


def train(
    files: GrammarFiles,
    table: CorpusTable,
    coverage: Coverage,
    settings: ModelEntry,
    progress: Progress,
) -> Trained:
    if (settings.system, settings.decision_maker) != (ModelEntry.system, ModelEntry.decision_maker):
        raise InputError(
            f"The project's model {settings.name!r} asks for the system {settings.system} with the "
            f"decision-maker {settings.decision_maker}, which this pCRU Studio cannot train."
        )
    corpus, summaries = table.corpus(), coverage.summaries()
    require_texts(corpus)
    kept = set(map(id, subset.select(corpus, settings.where).rows))
    numbers = [number for number, row in enumerate(corpus.rows) if id(row) in kept]
    model = estimate(
        load(files),
        [corpus.rows[number] for number in numbers],
        [summaries[number] for number in numbers],
        raw=settings.raw,
        ngram_order=settings.order,
    )
    text, figures = dump_model(model), _figures(model)
    paired = [
        n for n in numbers if table.texts[n] and model.expander.forms.has_input(corpus.rows[n])
    ]
    size = min(len(paired), SAMPLE)
    spread = [paired[at * len(paired) // size] for at in range(size)]
    return Trained(
        ModelFile(hashlib.sha256(text.encode()).hexdigest(), text),
        figures,
        {figures[at].rule: at for at in reversed(range(len(figures)))},
        by_status((number, summaries[number]) for number in numbers),
        {number: corpus.rows[number] for number in spread},
    )


def _figures(model: Model) -> list[RuleFigures]:
    rules = model.grammar.rules
    return [
        RuleFigures(
            rule.text,
            rule.left.relation,
            rule.left_text,
            rule.right_text,
            evidence.count,
            evidence.probability,
            evidence.group,
            None if evidence.swamped_by is None else rules[evidence.swamped_by].text,
        )
        for rule, evidence in zip(rules, rule_table(model.counts), strict=True)
    ]
