"""The check for conditions that leave a gap. Every example is tried before it is reported."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expansion.failure import Failure, why_closed
from pcru_studio.engine.grammar.terms import write_term
from .conditions.calls import SymbolCall
from .conditions.examples import Example, ExampleSearch, likely, named
from .conditions.formulas import NEVER, Formula, Solution, any_of, values_in
from .conditions.samples import MISSING_BIT, PRESENT_BITS
from .conditions.tested import PassedValue, TestedValue, expanded
from .context import CheckContext
from .fixes import add_rule
from .same_cause import MadeUpWarning, gap_cause

_MOST_WARNINGS = 8
_MOST_COMPARED = 4


def find_gaps(
    context: CheckContext, search: ExampleSearch, unsure: Collection[str]
) -> Iterator[Diagnostic]:
    reported: set[str] = set()
    for call in search.graph.calls[1:]:
        if call.relation in reported or call.relation in unsure or not _depends(search, call):
            continue
        if found := _gap(context, search, call):
            yield found
            reported.add(call.relation)
            if len(reported) == _MOST_WARNINGS:
                return


def _depends(search: ExampleSearch, call: SymbolCall) -> bool:
    """Whether an expression chooses its rules. Types alone are another check's."""
    is_computed = any(isinstance(each, PassedValue) and each.is_computed for each in call.arguments)
    return is_computed or any(
        r.guard and r.guard.when for r in search.grammar.rules_of(call.relation)
    )


def _gap(context: CheckContext, search: ExampleSearch, call: SymbolCall) -> Diagnostic | None:
    closed = any_of(way.when for way in call.ways).negated
    for example in search.inputs_for(_solutions(search, call, closed), call):
        with suppress(PcruError):
            left = _missing_left_side(search, call, example)
            if left and isinstance(failure := search.outcome(example.data), Failure):
                tested = {value: None for way in call.ways for value in way.tested}
                facts = example.facts(tested if left.endswith(" otherwise") else values_in(closed))
                return _warning(context, call.relation, left, facts, example, failure)
    return None


def _solutions(search: ExampleSearch, call: SymbolCall, closed: Formula) -> Iterator[Solution]:
    """Where no rule applies, and a text needs one. Few calls get past the first of the two."""
    own = values_in(closed)
    asked_for = cache(lambda: _asked_for(search, call, own))

    @cache
    def allowed(value: TestedValue) -> int:
        is_given = likely(value) & MISSING_BIT and value in own and value not in asked_for()
        return likely(value) & PRESENT_BITS if is_given else likely(value)

    local = search.solver.solutions(closed, allowed)
    # A string that the grammar names makes a better example than one that is made up.
    first = sorted(islice(local, _MOST_COMPARED), key=lambda each: _named(each) is None)
    for gap in chain(first, local):
        if (needed := search.graph.is_reached(call, is_needed=True)) is NEVER:
            return
        for solution in islice(search.solver.solutions(needed, allowed, gap), _MOST_COMPARED):
            yield _named(solution) or solution


def _named(solution: Solution) -> Solution | None:
    narrowed = {value: bits & named(value) for value, bits in solution.items()}
    return narrowed if all(narrowed.values()) else None


def _asked_for(search: ExampleSearch, call: SymbolCall, own: list[TestedValue]) -> set[TestedValue]:
    """The values that the rules themselves expect to be missing, or that a table leaves empty."""
    grammar = search.grammar
    guards = {rule.guard.when for rule in grammar.rules_of(call.relation) if rule.guard}
    parts = (part for when in guards if when for part in expanded(when.expression, grammar))
    asked = {p.operands[0].text for p in parts if getattr(p, "function", "") == "has"}
    return {value for value in own if value.written.text in asked or value.column is not None}


def _missing_left_side(search: ExampleSearch, call: SymbolCall, example: Example) -> str:
    """That of a rule for the example, if none of the call's rules applies."""
    data = example.data
    arguments = tuple(map(data.argument, call.arguments))
    if (scope := data.scope(call.within)) is None or None in call.arguments:
        return ""
    rules = search.expander.matcher.match(call.relation, arguments)
    is_closed = all(why_closed(rule, (call.relation, arguments, scope)) for rule in rules)
    if not is_closed:
        return ""
    return f"{rules[-1].rule.left} otherwise" if rules else write_term(call.relation, arguments)


def _warning(
    context: CheckContext, relation: str, left: str, facts: str, example: Example, failure: Failure
) -> Diagnostic:
    first, last = (context.grammar.relations[relation][at] for at in (0, -1))
    when = f" when {facts}" if facts else ""
    message = (
        f"No rule of {write_term(relation, ())} applies{when}, "
        f"so this input has no text: {example.data.text}"
    )
    source = context.document.sources[context.grammar.spans[last].file]
    fix = add_rule(context.origin(last).statement, left, source)
    return MadeUpWarning("warning", context.head(first), message, (fix,), gap_cause(failure))
