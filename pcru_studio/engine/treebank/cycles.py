"""The check for symbols that derive themselves and nothing else."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache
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
from pcru_studio.engine.graph import reachable
from .left_corners import empty_relations
from .vocabulary import GrammarVocabulary

_MAX_TRIES = 200  # for each rule


def find_cycles(grammar: Grammar) -> Iterator[Diagnostic]:
    """Find the wordless cycles among relations, and report those that real arguments can take."""
    steps = _wordless_steps(grammar)
    values = cache(lambda: representative_values(grammar))
    for component in components(grammar.relations, lambda relation: steps.get(relation, ())):
        if not component[1:] and component[0] not in steps.get(component[0], ()):
            continue
        members = set(component)
        suspects = sorted(
            rule
            for relation in component
            for child, rules in steps[relation].items()
            if child in members
            for rule in rules
        )
        if found := _real_cycle(grammar, suspects, values()):
            yield found


def _wordless_steps(grammar: Grammar) -> defaultdict[str, dict[str, list[int]]]:
    """The rules by which a relation may become another and no word."""
    empty = empty_relations(grammar, GrammarVocabulary(grammar))
    steps: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
    for index, rule in enumerate(grammar.rules):
        # Whether a rule with a condition or a computed value can recur is for an input to show.
        for child in _sole_children(rule, empty) if rule.is_plain else ():
            steps[rule.left.relation].setdefault(child, []).append(index)
    return steps


def _sole_children(rule: Rule, empty: Container[str]) -> list[str]:
    """The relations on a right side beside which all the rest may have no words."""
    children: list[str] = []
    non_empty: list[str] = []
    for item in rule.right:
        if isinstance(item, Nonterminal):
            if item.relation in empty:
                children.append(item.relation)
            elif non_empty:
                return []
            else:
                non_empty.append(item.relation)
        elif isinstance(item, Terminal):
            for part in item.parts:
                if isinstance(part, str) and part.strip(NO_SPACE):
                    return []
    return non_empty or children


def _real_cycle(grammar: Grammar, suspects: list[int], values: list[Value]) -> Diagnostic | None:
    # A way out for each relation, so that a cycle shows even where it is a dead end too.
    lefts = dict.fromkeys(grammar.rules[index].left for index in suspects)
    exits = tuple(Rule(left, (Terminal(("x",)),)) for left in lefts)
    kept = _rules_below(grammar, {left.relation for left in lefts})
    own = set(suspects)
    among = {at for at, index in enumerate(kept) if index in own}
    # Parsing takes a rule whatever its marks.
    written = map(grammar.rules.__getitem__, kept)
    rules = (replace(rule, marks=frozenset()) if rule.marks else rule for rule in written)
    spans = tuple(map(grammar.spans.__getitem__, kept))
    expander = Expander(replace(grammar, rules=(*rules, *exits), spans=spans))
    for left in lefts:
        for symbol in islice(instances(left, values), _MAX_TRIES):
            try:
                expansion = expander.expand(Form((symbol,)))
            except PcruError:
                continue
            if labels := expansion.cycle(among):
                first = min(range(len(labels)), key=lambda i: expansion.space.rule(labels[i]))
                labels = labels[first:] + labels[:first]
                span = spans[expansion.space.rule(labels[0])]
                return Diagnostic("error", span, cycle_message([*map(expansion.name, labels)]))
    return None


def _rules_below(grammar: Grammar, tops: Iterable[str]) -> list[int]:
    """The rules that some relations can reach, so that a trial's cost is not the grammar's."""

    def calls(relation: str) -> Iterator[str]:
        return (n.relation for rule in grammar.rules_of(relation) for n in nonterminals(rule.right))

    return sorted(i for name in reachable(tops, calls) for i in grammar.relations.get(name, ()))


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
    written = {value.key for value in grammar.argument_values}
    classes: dict[object, Value] = {}
    for value in (*candidates, string("any text")):
        own = value.key if value.key in written else None
        classes.setdefault((own, *(values.has(value) for values in types)), value)
    return list(classes.values())
