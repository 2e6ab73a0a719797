"""What an edit has done to a corpus's coverage, its ambiguity and the generated texts."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.context.tracing import Tracer
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.settings import PAPER, Settings
from pcru_studio.engine.model.training import train
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.pool import summarise
from pcru_studio.engine.treebank.refresh import Keeper
from pcru_studio.engine.treebank.treebanker import Treebanker

T = TypeVar("T")


class Changed(NamedTuple, Generic[T]):
    row: int
    old: T
    new: T


@dataclass(frozen=True, eq=False)
class VersionComparison:
    added: Sequence[str]  # rules
    removed: Sequence[str]
    gained: Sequence[int]  # rows
    lost: Sequence[int]
    ambiguity: Sequence[Changed[int]]  # of the rows that both versions cover
    outputs: Sequence[Changed[str]]  # greedy's, at each input's first row; empty for no text


def compare(
    old: Grammar,
    new: Grammar,
    rows: Sequence[Row],
    settings: Settings = PAPER,
    progress: Progress = no_progress,
    summaries: Sequence[Summary] | None = None,
) -> VersionComparison:
    """Train both versions on the rows and compare them. `summaries` are the new one's, if known."""
    stages, raw = Stages(progress, 4 + (summaries is None)), settings.raw
    after = summaries or summarise(new, rows, raw=raw, progress=stages.next())
    keeper = Tracer if any(summary.trace for summary in after) else Keeper
    keeps_rules = any(summary.rules for summary in after)
    before = keeper(Treebanker(old), raw, keeps_rules=keeps_rules).refresh(
        new, rows, after, stages.next()
    )
    counts = [
        Changed(at, was.derivations, now.derivations)
        for at, (was, now) in enumerate(zip(before, after, strict=True))
        if was.derivations != now.derivations
    ]
    has_texts = any(row.text.strip() for row in rows)
    models = [
        train(grammar, rows, settings, stages.next(), known) if has_texts else Model(grammar)
        for grammar, known in ((old, before), (new, after))
    ]
    old_rules, new_rules = (dict.fromkeys(rule.text for rule in g.rules) for g in (old, new))
    return VersionComparison(
        [rule for rule in new_rules if rule not in old_rules],
        [rule for rule in old_rules if rule not in new_rules],
        [each.row for each in counts if not each.old],
        [each.row for each in counts if not each.new],
        [each for each in counts if each.old and each.new],
        list(_outputs(models[0], models[1], rows, stages.next())),
    )


def _outputs(
    old: Model, new: Model, rows: Sequence[Row], progress: Progress
) -> Iterator[Changed[str]]:
    firsts: dict[Hashable, int] = {}
    for at, row in enumerate(rows):
        if new.expander.forms.has_input(row):
            firsts.setdefault(input_key(row, new.grammar.input), at)
    for done, at in enumerate(firsts.values()):
        progress(done, len(firsts))
        if (was := _text(old, rows[at])) != (now := _text(new, rows[at])):
            yield Changed(at, was, now)


def _text(model: Model, row: Row) -> str:
    try:
        return model.generate(row)
    except PcruError:
        return ""
