"""The checks for a condition that can never hold, and an `otherwise` that can never apply."""

from collections.abc import Iterator
from functools import cached_property, partial
from operator import attrgetter

from pcru_studio.engine.errors import Diagnostic, Fix
from pcru_studio.engine.expressions.data import DataString
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Rule, Terminal
from pcru_studio.engine.syntax.hints import closest, did_you_mean, rewrites
from .conditions.calls import bindings_of
from .conditions.examples import ExampleSearch
from .conditions.formulas import NEVER, Among, Formula, all_of, any_of, values_in
from .conditions.samples import PRESENT_BITS
from .conditions.tested import Bindings, PassedValue
from .conditions.translation import Noted
from .context import CheckContext
from .fixes import remove_statements

_MOST_LISTED = 6


class IdleConditions:
    """Judges each rule apart from its callers. Make it before any formula is asked for."""

    def __init__(self, context: CheckContext, search: ExampleSearch) -> None:
        self._context, self._grammar, self._search = context, context.grammar, search
        self._noted: dict[int, tuple[list[Noted], Bindings]] = {}
        guarded = dict.fromkeys(rule.left.relation for rule in self._grammar.rules if rule.guard)
        for relation in guarded:
            self._note(relation)

    def _note(self, relation: str) -> None:
        translator, graph = self._search.translator, self._search.graph
        arguments = [
            PassedValue(
                translator.value(ex.FieldName(f"{relation} {at}", quoted=True), None, {}),
                self._search.use.argument(relation, at),
                False,
            )
            for at in range(self._grammar.arity(relation))
        ]
        for index in self._grammar.relations[relation]:
            rule = self._grammar.rules[index]
            bindings, way = bindings_of(rule, arguments), graph.ways.get(index, [None])[0]
            conditions = rule.guard.conditions if rule.guard else ()
            if any(v.name not in bindings for each in conditions for v in each.reads):
                continue
            if way and not arguments and way.call.within is None:
                self._noted[index] = [partial(attrgetter("applies"), way)], bindings
                continue
            noted = [translator.left_side(rule.left, arguments)]
            noted += (
                translator.condition(each.expression, None, bindings)
                for each in conditions
                if (rule.guard and each is rule.guard.when) or type(each.expression) is ex.Relating
            )
            self._noted[index] = noted, bindings

    def diagnostics(self) -> Iterator[Diagnostic]:
        context, solver = self._context, self._search.solver
        seen: set[int] = set()
        recursive = {
            name for group in filter(context.is_recursive, context.groups) for name in group
        }
        for index in self._noted:
            rule = self._grammar.rules[index]
            if rule.guard is None or id(rule.guard) in seen:
                continue
            seen.add(id(rule.guard))
            formula = self._formula(index)
            if rule.guard.conditions and solver.is_impossible(formula):
                yield self._never_holds(index, formula)
            elif rule.left.relation in recursive:
                continue  # another rule may finish only through this one
            elif rule.guard.otherwise and (others := self._sure(rule.left.relation)) is not NEVER:  # noqa: SIM102
                if solver.is_impossible(all_of([formula, others.negated])):
                    message = (
                        "This otherwise can never apply: another rule of "
                        f"{Nonterminal(rule.left.relation)} always does."
                    )
                    span = context.places.of_clause(index, "otherwise")
                    yield Diagnostic("warning", span, message, self._removal(index))

    def _formula(self, index: int) -> Formula:
        return all_of(noted() for noted in self._noted[index][0])

    def _never_holds(self, index: int, formula: Formula) -> Diagnostic:
        guard, places = self._grammar.rules[index].guard, self._context.places
        assert guard
        span = places.of_clause(index, "when" if guard.when else "says")
        cause, fixes = "no value meets all of it.", tuple[Fix, ...]()
        for value in values_in(formula):
            samples, known = value.samples, [text for text in value.closed or () if text]
            for text in value.strings.values() if known else ():
                at = places.of_string(f'"{text}"', span)
                if at and not samples.bit(DataString(text)) & samples.possible:
                    close = closest(text, known)
                    listed = ", ".join(known[:_MOST_LISTED]) + (
                        ", …" if known[_MOST_LISTED:] else ""
                    )
                    hint = did_you_mean(close and f'"{close}"') or f" It is one of: {listed}."
                    cause = f'{value.written} is never "{text}".{hint}'
                    fixes = rewrites(at, close and f'"{close}"')
        message = f"This condition can never hold: {cause}"
        return Diagnostic("warning", span, message, (*fixes, *self._removal(index)))

    def _removal(self, index: int) -> tuple[Fix, ...]:
        context = self._context
        statement = context.origin(index).statement
        indexes = self._grammar.relations[self._grammar.rules[index].left.relation]
        is_alone = all(context.origin(other).statement is statement for other in indexes)
        moves_start = not (index or context.has_start)
        return (
            () if is_alone or moves_start else (remove_statements("Remove the rule", [statement]),)
        )

    def _sure(self, relation: str) -> Formula:
        """That a rule with no `otherwise` surely finishes. The `say` line may stop any rule."""
        if relation in self._search.use.saying:
            return NEVER
        indexes = (index for index in self._grammar.relations[relation] if index in self._noted)
        return any_of(map(self._finishes, indexes))

    def _finishes(self, index: int) -> Formula:
        rule, bindings = self._grammar.rules[index], self._noted[index][1]
        is_repeated = len(bindings) < len(rule.left.variables())
        if (rule.guard and (rule.guard.otherwise or rule.guard.says)) or is_repeated:
            return NEVER
        parts: list[Formula] = []
        for item in rule.right:
            if not isinstance(item, Terminal):
                if isinstance(item, Nonterminal) and item.relation in self._always_finish:
                    continue
                return NEVER
            for each in item.variables():
                if any(v.name not in bindings for v in getattr(each, "reads", [each])):
                    return NEVER
                printed = (
                    each.expression if isinstance(each, Computed) else ex.VariableName(each.name)
                )
                parts.append(
                    Among(self._search.translator.value(printed, None, bindings), PRESENT_BITS)
                )
        return all_of([self._formula(index), *parts])

    @cached_property
    def _always_finish(self) -> set[str]:
        """The relations with no arguments that have a rule of words and such relations alone."""
        found: set[str] = set()

        def finishes(rule: Rule) -> bool:
            calls = (item for item in rule.right if isinstance(item, Nonterminal))
            is_fixed = not (rule.left.arguments or rule.values_used())
            is_plain = is_fixed and all(isinstance(i, Nonterminal | Terminal) for i in rule.right)
            return is_plain and all(call.relation in found for call in calls)

        for group in self._context.groups:
            found.update(
                [name for name in group if any(map(finishes, self._grammar.rules_of(name)))]
            )
        return found
