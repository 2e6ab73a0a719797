"""The checks for a `say` field that no text can say once. Every example is tried first."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from pcru_studio.engine.errors import Diagnostic, Fix, PcruError
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.grammar.terms import Nonterminal, Repeat, flattened
from .conditions.calls import RuleWay, SymbolCall
from .conditions.examples import Example, ExampleSearch, named
from .conditions.formulas import Among, all_of, any_of, values_in
from .conditions.samples import PRESENT_BITS
from .context import CheckContext
from .fixes import add_rule
from .same_cause import MadeUpWarning, unsaid_cause

_MOST_WARNINGS = 8
_DEEPEST = 100


def find_unsayable(
    context: CheckContext, search: ExampleSearch, skipped: Collection[str]
) -> Iterator[Diagnostic]:
    """`skipped` has the fields that another warning is about."""
    sayers = defaultdict(list)
    for way in (way for call in search.graph.calls for way in call.ways):
        for key in way.may_say:
            sayers[key].append(way)
    _, twice = _always_said(search, search.graph.top, {}, 0)
    reported: set[frozenset[str]] = set()
    for key in context.grammar.say if context.grammar.input else ():
        if key in skipped or len(reported) == _MOST_WARNINGS:
            continue
        with suppress(PcruError):
            if twice & search.use.bit[key]:
                yield from _said_twice(context, search, key, reported)
            else:
                yield from _unsaid(context, search, key, sayers[key], reported)


def _unsaid(
    context: CheckContext,
    search: ExampleSearch,
    key: str,
    ways: list[RuleWay],
    reported: set[frozenset[str]],
) -> Iterator[Diagnostic]:
    graph, field = search.graph, context.grammar.say[key]
    value = search.translator.value(field, None, {})
    said = any_of(all_of([graph.can_be_used(way), graph.right_finishes(way)]) for way in ways)
    formula = all_of([Among(value, PRESENT_BITS), said.negated])
    # Where no text can finish at all, the gap in the conditions is what to report.
    formula = all_of([formula, graph.may_finish(graph.top)])
    tested = values_in(said)
    for example in search.examples(formula, named, graph.top):
        if not _is_unsaid(search, example, key, ways):
            continue
        # Only what bears on it: the field's own value may not.
        own = [value] if value in tested and example.solution[value] != named(value) else []
        others = [each for each in tested if each is not value and each in example.solution]
        is_said = {each: each.written in context.grammar.say.values() for each in others}
        together = example.facts([*own, *filter(is_said.get, others)]) if own else ""
        when = example.facts(each for each in others if not (own and is_said[each]))
        facts = frozenset(f"{together or field} and {when}".split(" and ")) - {""}
        if not any(known <= facts for known in reported):
            reported.add(facts)
            what = f"{together or field}{f' when {when}' if when else ''}"
            cause = f"No rule can say {what}" if ways else f"No rule says {field}"
            message = f"{cause}, so this input has no text: {example.data.text}"
            is_exact = together and all(" = " in fact for fact in together.split(" and "))
            says = together.replace(" and ", ", ") if is_exact else str(field)
            fact = example.facts(own) if is_exact and not value.is_ordered else str(field)
            span, fixes = context.places.of_say(key), _new_rule(context, says)
            yield MadeUpWarning("warning", span, message, fixes, unsaid_cause(fact))
        return


def _is_unsaid(search: ExampleSearch, example: Example, key: str, ways: list[RuleWay]) -> bool:
    failure = search.outcome(example.data)
    if not isinstance(failure, Failure):
        return False
    if failure.field == str(search.grammar.say[key]) and failure.cause.startswith(
        "no rule can say"
    ):
        return True
    # The failure names only one field, or else a rule that `says` keeps from applying.
    indexes = {way.index for way in ways}
    return search.graph.is_whole and any(each.rule in indexes for each in failure.candidates)


def _new_rule(context: CheckContext, says: str) -> tuple[Fix, ...]:
    """A rule that says it, for the nonterminal of the first `rest`."""
    grammar = context.grammar
    items = (item for rule in grammar.rules if not rule.is_plain for item in flattened(rule.right))
    bodies = (item.right for item in items if isinstance(item, Repeat) and not item.source)
    for call in (item for body in bodies for item in body if isinstance(item, Nonterminal)):
        last = grammar.relations[call.relation][-1]
        if not call.arguments and not grammar.rules[last].is_member:
            source = context.document.sources[grammar.spans[last].file]
            return (add_rule(context.origin(last).statement, f"{call} says {says}", source),)
    return ()


def _said_twice(
    context: CheckContext, search: ExampleSearch, key: str, reported: set[frozenset[str]]
) -> Iterator[Diagnostic]:
    graph, field = search.graph, context.grammar.say[key]
    given = Among(search.translator.value(field, None, {}), PRESENT_BITS)
    for example in search.examples(all_of([given, graph.may_finish(graph.top)]), named, graph.top):
        failure = search.outcome(example.data)
        if isinstance(failure, Failure) and (failure.field or "twice" in failure.cause):
            reported.add(frozenset([key]))
            message = (
                f"Every text would say {field} twice, and say asks for exactly once, "
                f"so this input has no text: {example.data.text}"
            )
            span = context.places.of_say(key)
            yield MadeUpWarning("warning", span, message, (), unsaid_cause(str(field)))
            return


def _always_said(
    search: ExampleSearch, call: SymbolCall, known: dict[SymbolCall, tuple[int, int]], depth: int
) -> tuple[int, int]:
    """The fields that each text of a call says at least once, and at least twice."""
    if call in known or depth > _DEEPEST:
        return known.get(call, (0, 0))
    known[call] = 0, 0
    bit, always = search.use.bit, (-1, -1)
    for way in call.ways:
        sure = (child.call for child in way.below if not (child.lists or child.in_rest))
        parts = [(bit[key], 0) for key in way.shown]
        parts += (_always_said(search, child, known, depth + 1) for child in sure)
        once = twice = 0
        for own_once, own_twice in parts:
            once, twice = once | own_once, twice | own_twice | once & own_once
        claimed = sum({bit[key] for key in way.claimed})
        always = always[0] & (once | claimed), always[1] & twice & ~claimed
    known[call] = always if call.ways else (0, 0)
    return known[call]
