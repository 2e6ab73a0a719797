"""Why an input has no realisation."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.scope import blank_scope
from pcru_studio.engine.grammar.terms import NEVER, PREFER, Variable, write_term
from pcru_studio.engine.grammar.values import MISSING, Value, string
from .compiled import FORM, CompiledRule, Symbol, Values, takes
from .data_rules import DataRule, ListRule, is_hidden
from .space import Space

_MOST_REASONS = 3
_MOST_CLOSED = 100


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
    field: str = ""  # of the `say` line, if that is what cannot be said

    @property
    def message(self) -> str:
        return f"There is no text for this input: {self.cause}."


def symbol_name(symbol: Symbol) -> str:
    """A symbol in rule syntax. A repeat goes by the relation whose rule holds it."""
    relation, arguments, _ = symbol
    return write_term(relation.partition(" ")[0], () if is_hidden(relation) else arguments)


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
            failed, cause = (symbol, f"no rule matches {symbol_name(symbol)}{_hint(space, symbol)}")
            cause += _why_missing(space, symbol, *above[symbol])
        elif symbol and all(reasons := [why_closed(each, symbol) for each in matched]):
            failed, cause = symbol, _none_applies(symbol, reasons)
        stopped: defaultdict[Symbol, list[int]] = defaultdict(list)
        for compiled in matched:
            if unbound := _unbound(compiled):
                where = "" if compiled.index == FORM else f"in {compiled.rule.text}, "
                failed, cause = symbol, where + unbound
            children = _dead_children(space, compiled, symbol or ("", (), None))
            for dead in dict.fromkeys(
                children if symbol and not compiled.repeat else islice(children, 1)
            ):
                if dead not in above:
                    stopped[dead].append(compiled.index)
        most = max(map(len, stopped.values()), default=0)
        for dead, rules in stopped.items():
            if len(rules) == most:
                above[dead] = symbol, rules[0]
                matching = [p for p in space.matcher.match(*dead[:2]) if not _unequal(p, dead[1])]
                pending.append((dead, matching))
    if not cause:
        failed = pending[-1][0]
        cause = f"no rule of {symbol_name(failed)} can ever finish" if failed else "it prints n"
    while failed and is_hidden(failed[0]):
        failed = above[failed][0]
    if failed is None:
        return Failure(cause)

    path = []
    parent, rule = above[failed]
    while parent:
        if not is_hidden(parent[0]):
            path.append(FailedStep(symbol_name(parent), rule, _candidates(space, parent)))
        parent, rule = above[parent]
    return Failure(cause, symbol_name(failed), tuple(reversed(path)), _candidates(space, failed))


def _why_missing(space: Space, symbol: Symbol, parent: Symbol | None, rule: int) -> str:
    """Why the rule above has handed a symbol the missing value, if it computed that."""
    rules = space.matcher.match(*parent[:2]) if parent and MISSING in symbol[1] else ()
    for compiled in rules:
        if parent and compiled.index == rule and isinstance(compiled, DataRule):
            for pool in islice(compiled.pools(parent[1]), 1):
                with suppress(InputError):
                    if reasons := compiled.why_missing_arguments(pool, parent[2] or blank_scope()):
                        return f" ({reasons[0]})"
    return ""


def _none_applies(symbol: Symbol, reasons: list[str]) -> str:
    different = list(dict.fromkeys(reasons))
    listed = "; ".join(different[:_MOST_REASONS]) + ("; …" if different[_MOST_REASONS:] else "")
    scope = symbol[2]
    where = f" for item {scope.index + 1} of its list" if scope and scope.outer else ""
    return f"no rule of {symbol_name(symbol)} applies{where} ({listed})"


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


def symbols_below(compiled: CompiledRule, symbol: Symbol) -> Iterator[Symbol]:
    """The symbols on a rule's right side, under each binding with which it applies."""
    for pool in compiled.pools(symbol[1]):
        with suppress(InputError):
            if (completed := compiled.completed(pool, symbol[2])) is not None:
                yield from compiled.below(completed, symbol[2])


def _dead_children(space: Space, compiled: CompiledRule, symbol: Symbol) -> Iterator[Symbol]:
    nodes = ((child, space.nodes.get(child)) for child in symbols_below(compiled, symbol))
    return (child for child, node in nodes if node is not None and not space.edges[node])


def _candidates(space: Space, symbol: Symbol) -> tuple[FailedRule, ...]:
    return tuple(failed_rule(space, p, symbol) for p in space.matcher.patterns(symbol[0]))


def failed_rule(
    space: Space,
    compiled: CompiledRule,
    symbol: Symbol,
    else_reason: str = "it prints the missing value n",
) -> FailedRule:
    """Why a rule is not among a symbol's. `else_reason` is for one that would be."""
    clashes, arguments = [], symbol[1]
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
    elif dead := next(_dead_children(space, compiled, symbol), None):
        reason = _why_dead(space, dead)
    else:
        reason = _unbound(compiled) or why_closed(compiled, symbol) or else_reason
    return FailedRule(compiled.index, compiled.rule.text, tuple(clashes), reason)


def closed_rules(space: Space, node: int) -> tuple[FailedRule, ...]:
    """The rules that match a node's symbol, but that its record or the `say` line keeps out."""
    symbol, matcher = space.symbols[node], space.matcher
    if not matcher.grammar.has_expressions:
        return ()
    opened = {space.rule(label) for label, _ in space.edges[node]}
    closed = (rule for rule in matcher.match(*symbol[:2]) if rule.index not in opened)
    unfit = "it would not fit with saying each field once, in the say line's order"
    grammar = matcher.grammar
    replaced = {grammar.originals[rule] for rule in opened}
    is_preferred = any(PREFER in grammar.rules[rule].marks for rule in opened | replaced)

    def reason(rule: CompiledRule) -> str:
        if grammar.originals[rule.index] in replaced:
            return "another rule is said instead"
        if is_preferred:
            return "another rule is preferred"
        return "another rule applies" if rule.otherwise else unfit

    return tuple(failed_rule(space, r, symbol, reason(r)) for r in islice(closed, _MOST_CLOSED))


def _why_dead(space: Space, symbol: Symbol) -> str:
    if not is_hidden(symbol[0]):
        reasons = [why_closed(each, symbol) for each in space.matcher.match(*symbol[:2])]
        why = f" ({reasons[0]})" if reasons and all(reasons) else ""
        return f"it needs {symbol_name(symbol)}, which cannot finish{why}"
    reason = failed_rule(space, space.matcher.patterns(symbol[0])[0], symbol).reason
    scope = symbol[2]
    is_item = scope and scope.outer and symbol[0].endswith("body")
    return f"for item {scope.index + 1}, {reason}" if scope and is_item else reason


def why_closed(compiled: CompiledRule, symbol: Symbol) -> str:
    """The mark, condition or missing value that keeps a rule from generation, if one does."""
    if NEVER in compiled.rule.marks:
        return "it is marked [never]"
    return why_not_for(compiled, symbol)


def why_not_for(compiled: CompiledRule, symbol: Symbol) -> str:
    """The condition or the missing value that keeps a rule from a record, if one does."""
    if not isinstance(compiled, DataRule | ListRule):
        return ""
    reasons = (
        compiled.why_not(pool, symbol[2] or blank_scope()) for pool in compiled.pools(symbol[1])
    )
    first = next(reasons, "")
    return first if all(reasons) else ""


def _unequal(compiled: CompiledRule, arguments: Values) -> dict[int, int]:
    """The places where a repeated variable gets another value, each with its first place."""
    return {j: i for i, j in compiled.equal if arguments[i].key != arguments[j].key}


def _hint(space: Space, symbol: Symbol) -> str:
    relation, arguments, _ = symbol
    rules = space.matcher.patterns(relation)
    for position, value in enumerate(arguments):
        if not any(takes(compiled, position, value) for compiled in rules):
            shown = "the missing value n" if value == MISSING else value
            hint = ' (a bare n is the missing value: write "n")' if value == string("n") else ""
            return f", as none can use {shown} for argument {position + 1}{hint}"
    return ""


def _unbound(compiled: CompiledRule) -> str:
    endless = [variable for variable in compiled.free if variable.type.values.size is None]
    if not endless:
        return ""
    if compiled.index == FORM:
        return "it has an unbound argument with infinitely many values. Give that one a value"
    return f"nothing binds {endless[0].name}, and it needs a finite type to generate"
