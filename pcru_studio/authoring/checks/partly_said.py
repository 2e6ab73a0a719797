"""The check for a `say` field that counts as said where only some of its items are printed."""

from collections.abc import Iterator

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Rule, flattened
from pcru_studio.engine.graph import reachable
from .conditions.calls import SymbolCall
from .conditions.examples import ExampleSearch
from .conditions.tested import expanded, unwrapped
from .context import CheckContext
from .fixes import add_says


def find_partly_said(context: CheckContext, search: ExampleSearch) -> Iterator[Diagnostic]:
    grammar = context.grammar
    for index, ways in search.graph.ways.items() if grammar.say else ():
        if index is None:
            continue
        for key, clause in _partly_printed(search.use, grammar.rules[index]).items():
            calls = _without_says(search.graph.top, key)
            if any(w.call in calls and key in w.may_say and key not in w.claimed for w in ways):
                field = grammar.say[key]
                message = (
                    f"This rule counts as saying {field}, but {clause.keyword} may leave some of "
                    f"its items out. If that is meant, write says {field} before the arrow."
                )
                fixes = add_says(context.origin(index).statement, field)
                yield Diagnostic("warning", grammar.spans[index], message, fixes)


def _without_says(top: SymbolCall, key: str) -> set[SymbolCall]:
    """The calls that can be reached with no `says` for a field above them."""

    def below(call: SymbolCall) -> Iterator[SymbolCall]:
        return (child.call for way in call.ways if key not in way.claimed for child in way.below)

    return set(reachable([top], below))


def _partly_printed(use: DataUse, rule: Rule) -> dict[str, ex.ListClause]:
    """The fields that a rule never prints whole, each with a clause that leaves items out."""
    found, whole = {}, set()
    for expression, is_list in _printed(use, rule):
        for key, _ in use.said_by(expression, as_list=is_list):
            own = expanded(use.grammar.say[key], use.grammar)  # a let may itself be the field
            clauses = (each for each in _clauses(use, expression) if each not in own)
            if clause := next(clauses, None):
                found[key] = clause
            else:
                whole.add(key)
    return {key: clause for key, clause in found.items() if key not in whole}


def _printed(use: DataUse, rule: Rule) -> Iterator[tuple[Expression, bool]]:
    for item in flattened(rule.right):
        values: list[object]
        if isinstance(item, Nonterminal):
            values = [a for at, a in enumerate(item.arguments) if use.is_printed(item.relation, at)]
        else:
            values = [item.source] if isinstance(item, Repeat) else [*item.variables()]
        is_list = isinstance(item, Repeat)
        yield from ((each.expression, is_list) for each in values if isinstance(each, Computed))


def _clauses(use: DataUse, expression: Expression) -> Iterator[ex.ListClause]:
    """Each `where` and `first` between a value and the field that it comes from."""
    while (expression := unwrapped(expression, use.grammar)).operands:
        if isinstance(expression, ex.ListClause) and expression.keyword != "by":
            yield expression
        if isinstance(expression, ex.Member) and expression.of.text == ex.OUTER:
            expression = expression.field
        else:
            expression = expression.operands[0]
