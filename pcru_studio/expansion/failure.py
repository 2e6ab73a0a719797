"""Why an input has no realisation."""

from pcru_studio.expansion.matching import FORM, Pattern, Symbol, takes
from pcru_studio.expansion.space import Space
from pcru_studio.grammar.terms import Variable, write_term
from pcru_studio.grammar.values import MISSING


def explain_failure(space: Space, form: Pattern) -> str:
    """Name the deepest symbol under a dead form that no rule can expand."""
    pending: list[tuple[Symbol | None, list[Pattern]]] = [(None, [form])]
    seen: set[Symbol] = set()
    cause = ""
    for symbol, patterns in pending:
        arguments = symbol[1] if symbol else ()
        if symbol and not patterns:
            cause = f"no rule matches {write_term(*symbol)}{_clash(space, symbol)}"
        for pattern in patterns:
            if endless := [v for v in pattern.free if v.type.values.size is None]:
                cause = _unbound(pattern, endless[0])
            for pool in pattern.pools(arguments):
                children = ((relation, getter(pool)) for relation, getter in pattern.children)
                dead = next((c for c in children if not space.edges[space.nodes[c]]), None)
                if dead and dead not in seen:
                    seen.add(dead)
                    pending.append((dead, _matching(space, dead)))
    if not cause:
        last = pending[-1][0]
        cause = f"no rule of {write_term(*last)} can ever finish" if last else "it prints n"
    return f"There is no text for this input: {cause}."


def _matching(space: Space, symbol: Symbol) -> list[Pattern]:
    arguments = symbol[1]
    return [
        pattern
        for pattern in space.matcher.match(*symbol)
        if all(arguments[i].key == arguments[j].key for i, j in pattern.equal)
    ]


def _clash(space: Space, symbol: Symbol) -> str:
    relation, arguments = symbol
    patterns = space.matcher.patterns(relation)
    for position, value in enumerate(arguments):
        if not any(takes(pattern, position, value) for pattern in patterns):
            shown = "the missing value n" if value == MISSING else value
            return f", as none can use {shown} for argument {position + 1}"
    return ""


def _unbound(pattern: Pattern, variable: Variable) -> str:
    if pattern.index == FORM:
        return "it has an unbound argument with infinitely many values. Give that one a value"
    return (
        f"in {pattern.rule.text}, nothing binds {variable.name}, "
        "and it needs a finite type to generate"
    )
