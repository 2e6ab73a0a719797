"""Why an input has no realisation."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pcru_studio.engine.grammar.terms import Variable, write_term
from pcru_studio.engine.grammar.values import MISSING, Value
from .matching import FORM, CompiledRule, Symbol, Values, takes
from .space import Space


class Clash(NamedTuple):
    """An argument that a rule cannot use."""

    position: int  # from 0
    value: Value
    reason: str


class FailedRule(NamedTuple):
    """A rule of a failed symbol. With no clashes, it matches but cannot finish."""

    rule: int
    text: str
    clashes: tuple[Clash, ...]
    reason: str


class FailedStep(NamedTuple):
    """A symbol on the way down, and the rule that leads from it to the next."""

    symbol: str
    rule: int
    candidates: tuple[FailedRule, ...]


@dataclass(frozen=True)
class Failure:
    """Why an input has no text, as plain data. `symbol` is "" if the input itself is at fault."""

    cause: str
    symbol: str = ""  # the deepest that failed
    path: tuple[FailedStep, ...] = ()  # from a nonterminal of the input to the symbol's parent
    candidates: tuple[FailedRule, ...] = ()  # in file order

    @property
    def message(self) -> str:
        return f"There is no text for this input: {self.cause}."


def explain_failure(space: Space, form: CompiledRule) -> Failure:
    """Find the deepest symbol under a dead form that no rule can expand.

    Grammars use dead ends on purpose, so the search follows those that stop the most rules.
    """
    above: dict[Symbol, tuple[Symbol | None, int]] = {}
    pending: list[tuple[Symbol | None, list[CompiledRule]]] = [(None, [form])]
    failed: Symbol | None = None
    cause = ""
    for symbol, matched in pending:
        if symbol and not matched:
            failed, cause = (symbol, f"no rule matches {write_term(*symbol)}{_hint(space, symbol)}")
        stopped: defaultdict[Symbol, list[int]] = defaultdict(list)
        for compiled in matched:
            if unbound := _unbound(compiled):
                where = "" if compiled.index == FORM else f"in {compiled.rule.text}, "
                failed, cause = symbol, where + unbound
            children = _dead_children(space, compiled, symbol[1] if symbol else ())
            for dead in dict.fromkeys(children if symbol else islice(children, 1)):
                if dead not in above:
                    stopped[dead].append(compiled.index)
        most = max(map(len, stopped.values()), default=0)
        for dead, rules in stopped.items():
            if len(rules) == most:
                above[dead] = symbol, rules[0]
                matching = [p for p in space.matcher.match(*dead) if not _unequal(p, dead[1])]
                pending.append((dead, matching))
    if not cause:
        failed = pending[-1][0]
        cause = f"no rule of {write_term(*failed)} can ever finish" if failed else "it prints n"
    if failed is None:
        return Failure(cause)

    path = []
    parent, rule = above[failed]
    while parent:
        path.append(FailedStep(write_term(*parent), rule, _candidates(space, parent)))
        parent, rule = above[parent]
    return Failure(cause, write_term(*failed), tuple(reversed(path)), _candidates(space, failed))


def clash(compiled: CompiledRule, position: int, value: Value) -> Clash:
    """Why a rule does not take a value."""
    wanted = compiled.rule.left.arguments[position]
    if not isinstance(wanted, Variable):
        reason = f"{value} is not {wanted}"
    elif wanted.type.values.has(value):
        reason = f"the rule prints {wanted}, which is the missing value n"
    else:
        reason = f"{value} is not of the type {wanted.type.name}"
    return Clash(position, value, reason)


def _dead_children(space: Space, compiled: CompiledRule, arguments: Values) -> Iterator[Symbol]:
    for pool in compiled.pools(arguments):
        children = ((relation, getter(pool)) for relation, getter in compiled.children)
        yield from (child for child in children if not space.edges[space.nodes[child]])


def _candidates(space: Space, symbol: Symbol) -> tuple[FailedRule, ...]:
    return tuple(_candidate(space, p, symbol[1]) for p in space.matcher.patterns(symbol[0]))


def _candidate(space: Space, compiled: CompiledRule, arguments: Values) -> FailedRule:
    clashes = []
    unequal = _unequal(compiled, arguments)
    for position, value in enumerate(arguments):
        wanted = compiled.rule.left.arguments[position]
        if not takes(compiled, position, value):
            clashes.append(clash(compiled, position, value))
        elif position in unequal:
            reason = f"{wanted} is already {arguments[unequal[position]]}, and this is {value}"
            clashes.append(Clash(position, value, reason))
    if clashes:
        reason = "; ".join(f"argument {c.position + 1}: {c.reason}" for c in clashes)
    elif dead := next(_dead_children(space, compiled, arguments), None):
        reason = f"it needs {write_term(*dead)}, which cannot finish"
    else:
        reason = _unbound(compiled) or "it prints the missing value n"
    return FailedRule(compiled.index, compiled.rule.text, tuple(clashes), reason)


def _unequal(compiled: CompiledRule, arguments: Values) -> dict[int, int]:
    """The places where a repeated variable gets another value, each with its first place."""
    return {j: i for i, j in compiled.equal if arguments[i].key != arguments[j].key}


def _hint(space: Space, symbol: Symbol) -> str:
    relation, arguments = symbol
    rules = space.matcher.patterns(relation)
    for position, value in enumerate(arguments):
        if not any(takes(compiled, position, value) for compiled in rules):
            shown = "the missing value n" if value == MISSING else value
            return f", as none can use {shown} for argument {position + 1}"
    return ""


def _unbound(compiled: CompiledRule) -> str:
    endless = [variable for variable in compiled.free if variable.type.values.size is None]
    if not endless:
        return ""
    if compiled.index == FORM:
        return "it has an unbound argument with infinitely many values. Give that one a value"
    return f"nothing binds {endless[0].name}, and it needs a finite type to generate"
