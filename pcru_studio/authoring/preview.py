"""What one rule's nonterminal can say."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, product

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.grammar.terms import Nonterminal, Variable
from pcru_studio.engine.grammar.values import MISSING, Value, number, spell, string
from pcru_studio.engine.model.generator import Model

SAMPLES = 6
MOST_COUNTED = 200  # different texts; past it, derivations are counted
_MOST_TRIED = 60  # sets of arguments


@dataclass(frozen=True)
class RulePreview:
    symbol: str
    samples: tuple[str, ...]
    texts: int | None  # None for more than `MOST_COUNTED`
    derivations: int | None  # None for endlessly many


def preview(model: Model, rule: int, rows: Iterable[Row] = ()) -> RulePreview | None:
    """Sample a rule's left side, with the first fitting row's arguments, or else any that fit."""
    left, expander = model.grammar.rules[rule].left, model.expander
    made_up = (Nonterminal(left.relation, values) for values in _arguments(left))
    for symbol in chain(_corpus_symbols(expander, rule, rows), islice(made_up, _MOST_TRIED)):
        form = expander.forms.parse(str(symbol))
        if isinstance(found := expander.attempt(form), Failure):
            continue
        texts = list(islice(found.realisations(), MOST_COUNTED + 1))
        likely: list[str] = []
        with suppress(PcruError):  # a rule may recur without end
            likely += (model.generate(form, "roulette", seed) for seed in range(4 * SAMPLES))
        samples = dict.fromkeys([*(text for text, _ in Counter(likely).most_common()), *texts])
        few = len(texts) if len(texts) <= MOST_COUNTED else None
        return RulePreview(str(symbol), tuple(islice(samples, SAMPLES)), few, found.count())
    return None


def _corpus_symbols(expander: Expander, rule: int, rows: Iterable[Row]) -> Iterator[Nonterminal]:
    for row in filter(expander.forms.has_input, rows):
        with suppress(PcruError):
            found = expander.expand(expander.forms.of_row(row))
            space = found.space
            for node in found.forest.order:
                if any(space.rule(label) == rule for label, _ in space.edges[node]):
                    yield Nonterminal(*space.symbols[node][:2])


def _arguments(left: Nonterminal) -> Iterator[tuple[Value | Variable, ...]]:
    variables = list(dict.fromkeys(left.variables()))
    for values in product(*map(_some_values, variables)):
        given: dict[object, Value] = dict(zip(variables, values, strict=True))
        yield tuple(given.get(argument, argument) for argument in left.arguments)


def _some_values(variable: Variable) -> list[Value]:
    values = variable.type.values
    ends = (number(spell(bound)) for bound in (2, 10, *values.bounds()))
    tried = (*values.named(), *filter(None, ends), string(variable.name), MISSING)
    fitting = sorted(dict.fromkeys(filter(values.has, tried)), key=lambda value: value == MISSING)
    return fitting[:3] + fitting[3:][-1:]
