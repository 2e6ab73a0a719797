"""Why no text of an input says each of its `say` fields exactly once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expressions.explaining import Explainer
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.graph import reachable
from .compiled import Symbol
from .data_rules import DataRule, is_hidden
from .failure import FailedRule, Failure, failed_rule, symbol_name, symbols_below
from .forms import Form
from .said_once import RecordPart, SaidOnce
from .space import Space


def explain_unsaid(
    space: Space, form: Form, once: SaidOnce, records: Sequence[RecordPart]
) -> Failure:
    use = space.matcher.use
    if None in form.said:
        return Failure("the input line says a field of the say line twice")
    [(_, tails), *_] = space.edges[once.root]
    for top, (start, stop, fields) in zip(form.tops, records, strict=False):
        for tail in tails[start:stop]:
            fields &= ~once.may.get(tail, 0)
        if fields:
            return _failure(space, tails[start:stop], top, fields & -fields, "no rule can say {}")

    everything = sum(use.bit.values())

    def fails(fields: int) -> bool:
        with suppress(LimitError):
            return not space.edges[once.forest(records, everything & ~fields)]
        return False

    given = [bit for bit in use.bit.values() if any(use.required(top) & bit for top in form.tops)]
    if bit := next(filter(fails, given), 0):
        cause = "the rules say {} more than once, and say asks for exactly once"
    else:
        bit = next((bit for bit in given if fails(2 * bit - 1)), given[-1] if given else 0)
        cause = "no way to say {} fits with saying each field before it exactly once"
    if not bit:
        return Failure("no rule can finish without a field of the say line")
    top = next(top for top in form.tops if use.required(top) & bit)
    return _failure(space, tails, top, bit, cause)


def _failure(
    space: Space, tops: Sequence[int], scope: RecordScope, bit: int, cause: str
) -> Failure:
    use = space.matcher.use
    [field] = use.names(bit)
    fact = Explainer(use.grammar, scope, {}).fact(field)
    found = dict(_candidates(space, [space.symbols[node] for node in tops], bit))
    symbol = next(iter(found.values()), "")
    reasons = [*dict.fromkeys(rule.reason for rule in sorted(found))]
    # Why a condition is false only repeats the value. Any other cause is news.
    why = (
        f" ({reasons[0]})"
        if cause.startswith("no rule") and len(reasons) == 1 and not reasons[0].endswith(fact)
        else ""
    )
    return Failure(cause.format(fact) + why, symbol, (), tuple(sorted(found)), str(field))


def _candidates(space: Space, tops: Sequence[Symbol], bit: int) -> Iterator[tuple[FailedRule, str]]:
    """The rules that could say a field, each with why it does not and with its symbol."""
    matcher, seen = space.matcher, set()

    def below(symbol: Symbol) -> Iterator[Symbol]:
        children = (s for rule in matcher.match(*symbol[:2]) for s in symbols_below(rule, symbol))
        return (child for child in children if child in space.nodes and child[2])

    for symbol in reachable(tops, below):
        for compiled in matcher.patterns(symbol[0]):
            if not isinstance(compiled, DataRule) or compiled.index in seen:
                continue
            said = compiled.fields(symbol[2])
            if said[0] & bit if said else compiled.may_say(bit):
                seen.add(compiled.index)
                reason = "it says the field" if said else "it prints a field twice"
                failed = failed_rule(space, compiled, symbol, reason)
                if is_hidden(symbol[0]):
                    failed = failed._replace(text=matcher.grammar.rules[failed.rule].text)
                yield failed, symbol_name(symbol)
