"""Samples of the nonterminal whose rule is selected."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from pcru_studio.authoring.preview import MOST_COUNTED, SAMPLES, RulePreview, preview
from pcru_studio.engine.corpus.markup import markup_of, plain_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.wording import count_text, counted
from .jobs.checking import GrammarFiles, load
from .jobs.generation import generator
from .jobs.training import ModelFile
from .runtime.results import Result
from .selection import RuleSubject
from .session import Feature, Session

_ROWS = 3  # that are searched for the rule's arguments


class Previews(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.on = True
        self.result: Result[tuple[str, str]] = session.add_result("Sampling", session.pools.editing)

    def switch(self, on: bool) -> None:
        self.on = on
        self.session.refresh()

    def of(self, rule: str) -> str:
        if self.result.error:
            return self.result.error
        sampled, description = self.result.value or ("", "")
        return description if self.on and sampled == rule else ""

    def refresh(self) -> None:
        session, subject = self.session, self.session.selection.subject
        grammar, trained = session.grammar, session.model.value
        if not (self.on and grammar and isinstance(subject, RuleSubject)):
            self.result.mark_stale()
        elif subject.rule in grammar.by_text:
            table, coverage = session.corpus.value, session.coverage.value
            uses = coverage.uses.get(subject.rule, ())[:_ROWS] if coverage else ()
            rows = [*map(table.row, uses or range(len(table))[:_ROWS])] if table else []
            model = trained.file if trained else None
            stamp = grammar.rules_digest, model, subject, tuple(uses), table and table.digest
            example = Row(input=grammar.example)
            self.result.want(stamp, sample, grammar.files, model, subject.rule, rows, example)


def sample(
    files: GrammarFiles, file: ModelFile | None, rule: str, rows: Sequence[Row], example: Row
) -> tuple[str, str]:
    model = generator(files, file).rule_model or Model(load(files))
    at = [each.text for each in model.grammar.rules].index(rule)
    relation = model.grammar.rules[at].left.relation
    if relation not in model.expander.matcher.use.reading:
        return rule, _describe(preview(model, at, [*rows, example]))
    if found := _in_rows(model, relation, rows):
        return rule, f"{relation} gives, for some rows: {_listed(found)}"
    if found := _in_rows(model, relation, [example]):
        return rule, f"{relation} gives, for a made-up input: {_listed(found)}"
    return rule, f"{relation} depends on the data, and no input that was tried leads to it."


def _in_rows(model: Model, relation: str, rows: Sequence[Row]) -> list[str]:
    """Samples of a relation that reads fields, and so has texts only as part of a row's."""
    own, markup = set(model.grammar.relations[relation]), markup_of(model.grammar.output)
    found: dict[str, None] = {}
    for seed, row in product(range(SAMPLES), rows):
        with suppress(PcruError):
            made = model.realise(row, "roulette", seed)
            texts = (made.text[each.start : each.end] for each in made.choices if each.rule in own)
            found |= dict.fromkeys(plain_text(text, markup) for text in texts)
        if len(found) >= SAMPLES:
            break
    return [*found][:SAMPLES]


def _listed(samples: Sequence[str]) -> str:
    return "  ·  ".join(f"“{text}”" if text else "nothing" for text in samples)


def _describe(found: RulePreview | None) -> str:
    if found is None:
        return "No arguments were found for which this nonterminal has a text."
    if found.texts is not None:
        size = counted(found.texts, "realisation")
    elif found.derivations is None:
        size = "endlessly many realisations"
    else:
        size = f"over {MOST_COUNTED} realisations, by {count_text(found.derivations)} derivations"
    such_as = "" if found.texts == len(found.samples) else ", such as"
    return f"{found.symbol} has {size}{such_as}: {_listed(found.samples)}"
