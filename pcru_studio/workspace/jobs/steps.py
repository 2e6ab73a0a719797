"""A text's choices as the debugger shows them: the rules that were open, and those kept out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.explaining import Explainer
from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.forest.pin import Place
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Nonterminal, Repeat, Rule, nonterminals
from pcru_studio.engine.model.context.naming import without_repeats
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.model.situations import ChoiceSituation, situations

Stretch = tuple[int, int]  # the start and end of some characters in a text
_MOST_VALUES = 6
_FEW_RULES = 2


@dataclass(frozen=True)
class ShownOption:
    rule: str
    right: str
    condition: str
    probability: float
    count: float


class ClosedRule(NamedTuple):
    rule: str
    right: str
    reason: str


class RestPart(NamedTuple):
    """The `{rest: ...}` that a symbol stands in."""

    text: str
    end: int  # of its last turn's characters
    begins_turn: bool


@dataclass(frozen=True)
class ShownChoice:
    symbol: str
    taken: ShownOption
    options: tuple[ShownOption, ...]
    stretch: Stretch
    caller: int | None  # the choice whose rule holds the symbol
    parent: int | None  # the nearest choice above it that `decides` something
    depth: int  # how many choices lie above it
    place: Place
    reasons: tuple[str, ...]  # from a decision-maker that reads context
    closed: tuple[ClosedRule, ...] = ()
    values: tuple[str, ...] = ()  # that its condition tested, such as "growth = 0.124"
    item: str = ""  # such as "item 2 of 3", inside a list
    rest: RestPart | None = None

    @property
    def rule(self) -> str:
        return self.taken.rule

    @property
    def decides(self) -> bool:
        """Whether a mode or a condition had anything to decide."""
        return bool(self.options[1:] or self.closed or self.taken.condition)


def shown_choices(model: Model, form: Form, realised: Realisation) -> list[ShownChoice]:
    grammar, counts = model.grammar, model.counts.counts
    rules = grammar.rules
    met = situations(model.expander, form, realised).choices if grammar.has_expressions else ()
    rests = _rest_parts(rules, realised)

    def option(index: int, probability: float) -> ShownOption:
        rule = rules[index]
        condition = str(rule.guard or "")
        return ShownOption(rule.text, rule.right_text, condition, probability, counts[index])

    choices: list[ShownChoice] = []
    for number, made in enumerate(realised.choices):
        above = None if made.parent is None else choices[made.parent]
        # A `rest` keeps out most of its rules for one reason, which would bury the others.
        shared = Counter(each.reason for each in made.closed)
        closed = sorted(made.closed, key=lambda each: shared[each.reason] > _FEW_RULES)
        choices.append(
            ShownChoice(
                made.symbol,
                option(made.rule, dict(made.options)[made.rule]),
                tuple(option(*each) for each in made.options),
                (made.start, made.end),
                made.parent,
                above.parent if above and not above.decides else made.parent,
                above.depth + 1 if above else 0,
                realised.place(number),
                tuple(without_repeats(reason.feature for reason in made.reasons)),
                tuple(ClosedRule(c.text, rules[c.rule].right_text, c.reason) for c in closed),
                _tested(grammar, rules[made.rule], met[number]) if met else (),
                _item(met[number].scope) if met else "",
                rests.get(number),
            )
        )
    return choices


def form_before(text: str, choices: Sequence[ShownChoice], step: int) -> tuple[str, Stretch]:
    """The sentential form just before a choice is made, and where its symbol stands.

    A list is written out with its rule, but what a `rest` has yet to say depends on the choices.
    """
    parts, done, folded = list[str](), 0, set[tuple[int | None, str]]()
    for choice in choices[step:]:
        rest = choice.rest
        if choice.caller is not None and choice.caller >= step:
            continue
        if rest and (choice.caller, rest.text) in folded:
            continue
        symbol, (start, end) = choice.symbol, choice.stretch
        if parts and rest and rest.begins_turn:
            symbol, end = rest.text, rest.end
            folded.add((choice.caller, rest.text))
        parts += text[done:start].strip(), symbol
        done = max(done, end)
    start = len(parts[0]) + bool(parts[0])
    form = " ".join(filter(None, (*parts, text[done:].strip())))
    return form, (start, start + len(parts[1]))


def _rest_parts(rules: Sequence[Rule], realised: Realisation) -> dict[int, RestPart]:
    members: dict[int, tuple[int, Repeat, bool]] = {}
    ends: dict[tuple[int | None, Repeat], int] = {}
    for number, made in enumerate(realised.choices):
        if made.parent is None:
            continue
        first = 0
        for item in rules[realised.choices[made.parent].rule].right:
            size = sum(1 for _ in nonterminals([item]))
            if isinstance(item, Repeat) and not item.source and 0 <= made.position - first < size:
                begins = made.position == first and isinstance(item.right[0], Nonterminal)
                members[number], ends[made.parent, item] = (made.parent, item, begins), made.end
            first += size
    for word, (_, repeats) in zip(realised.words, realised.sources, strict=True):
        if repeats and (key := (word.choice, repeats[0])) in ends:
            ends[key] = max(ends[key], word.end)
    return {
        number: RestPart(str(repeat), ends[caller, repeat], begins)
        for number, (caller, repeat, begins) in members.items()
    }


def _tested(grammar: Grammar, rule: Rule, situation: ChoiceSituation) -> tuple[str, ...]:
    facts = []
    for condition in rule.guard.conditions if rule.guard else ():
        values = {each.name: situation.variables[each.name] for each in condition.reads}
        explainer = Explainer(grammar, situation.scope, values)
        for term in _terms(condition.expression):
            try:
                facts.append(explainer.fact(term))
            except PcruError as error:  # a bad cell, in a part that was never reached
                facts.append(str(error).removesuffix("."))
    return tuple(dict.fromkeys(facts))[:_MOST_VALUES]


def _terms(condition: ex.Expression) -> list[ex.Expression]:
    """The values that a condition tests, apart from constants."""
    is_test = (
        isinstance(condition, ex.FunctionCall) and FUNCTIONS[condition.function].gives == "truth"
    )
    if is_test or isinstance(condition, ex.Relating | ex.Logic | ex.Not | ex.Bracketed | ex.ListOf):
        return [term for part in condition.operands for term in _terms(part)]
    varies = any(isinstance(part, ex.FieldName | ex.VariableName) for part in condition.walk())
    return [condition] if varies else []


def _item(scope: RecordScope) -> str:
    return f"item {scope.index + 1} of {len(scope.siblings)}" if scope.outer else ""
