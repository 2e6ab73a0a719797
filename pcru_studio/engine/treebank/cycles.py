"""The check for symbols that derive themselves and nothing else."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expansion.expander import Expander, cycle_message
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.forest.packed import components
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import (
    NO_SPACE,
    Nonterminal,
    Rule,
    Terminal,
    Variable,
    nonterminals,
)
from pcru_studio.engine.grammar.values import Value, number, spell, string
from .left_corners import END, LeftCorners
from .vocabulary import GrammarVocabulary

_MAX_TRIES = 200  # for each rule


def find_cycles(grammar: Grammar) -> Iterator[Diagnostic]:
    """Find the wordless cycles among relations, and report those that real arguments can take."""
    steps = _wordless_steps(grammar)
    for component in components(grammar.relations, steps.__getitem__):
        members = set(component)
        suspects = sorted(
            rule
            for relation in component
            for child, rules in steps[relation].items()
            if child in members
            for rule in rules
        )
        if suspects and (found := _real_cycle(grammar, suspects)):
            yield found


def _wordless_steps(grammar: Grammar) -> defaultdict[str, defaultdict[str, list[int]]]:
    """The rules by which a relation may become another and no word."""
    empty = LeftCorners(grammar, GrammarVocabulary(grammar)).viable(END)
    steps: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, rule in enumerate(grammar.rules):
        terminals = (item for item in rule.right if isinstance(item, Terminal))
        # Whether a rule with a condition or a computed value can recur is for an input to show.
        if not rule.is_plain or any(
            text.strip(NO_SPACE) for terminal in terminals for text in terminal.fixed
        ):
            continue
        children = [child.relation for child in nonterminals(rule.right)]
        non_empty = [child for child in children if child not in empty]
        for child in (non_empty or children) if len(non_empty) < 2 else ():
            steps[rule.left.relation][child].append(index)
    return steps


def _real_cycle(grammar: Grammar, suspects: list[int]) -> Diagnostic | None:
    # A way out for each relation, so that a cycle shows even where it is a dead end too.
    lefts = dict.fromkeys(grammar.rules[index].left for index in suspects)
    exits = tuple(Rule(left, (Terminal(("x",)),)) for left in lefts)
    # Parsing takes a rule whatever its marks.
    rules = (replace(rule, marks=frozenset()) if rule.marks else rule for rule in grammar.rules)
    expander = Expander(replace(grammar, rules=(*rules, *exits)))
    values = representative_values(grammar)
    for left in lefts:
        for symbol in islice(instances(left, values), _MAX_TRIES):
            try:
                expansion = expander.expand(Form((symbol,)))
            except PcruError:
                continue
            if labels := expansion.cycle(among=set(suspects)):
                first = min(range(len(labels)), key=lambda i: expansion.space.rule(labels[i]))
                labels = labels[first:] + labels[:first]
                span = grammar.spans[expansion.space.rule(labels[0])]
                return Diagnostic("error", span, cycle_message([*map(expansion.name, labels)]))
    return None


def instances(left: Nonterminal, values: list[Value]) -> Iterator[Nonterminal]:
    variables = list(dict.fromkeys(left.variables()))
    for binding in product(*(filter(v.type.values.has, values) for v in variables)):
        bound = dict(zip(variables, binding, strict=True))
        arguments = (bound[a] if isinstance(a, Variable) else a for a in left.arguments)
        yield Nonterminal(left.relation, tuple(arguments))


def representative_values(grammar: Grammar) -> list[Value]:
    """One value from each class that the types and rules can tell apart."""
    types = [t.values for t in grammar.types.values()]
    bounds = {0, *(bound for values in types for bound in values.bounds())}
    steps = -1, Decimal("-0.001"), 0, Decimal("0.001")
    near = sorted({bound + step for bound in bounds for step in steps})
    candidates = [*grammar.named_values, *filter(None, (number(spell(n)) for n in near))]
    terms = (n for rule in grammar.rules for n in nonterminals((rule.left, *rule.right)))
    written = {a.key for term in terms for a in term.arguments if isinstance(a, Value)}
    classes: dict[object, Value] = {}
    for value in (*candidates, string("any text")):
        own = value.key if value.key in written else None
        classes.setdefault((own, *(values.has(value) for values in types)), value)
    return list(classes.values())
