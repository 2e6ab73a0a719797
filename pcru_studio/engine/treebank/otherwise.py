"""Whether an `otherwise` rule applies, which only generation can tell."""

from contextlib import suppress
from functools import cached_property, lru_cache

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import nonterminals


class OtherwiseRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._forms: dict[RecordScope, Form] = {}
        self._latest: tuple[Form, Expansion | Failure] | None = None
        self._used = lru_cache(maxsize=4)(self._used_rules)

    @cached_property
    def expander(self) -> Expander:
        return Expander(self._grammar, with_preferences=False)

    def note(self, form: Form) -> None:
        """Note a form that is to be parsed, so that its records lead back to it."""
        self._forms.update(dict.fromkeys(form.tops if form.said else (), form))

    def attempt(self, form: Form) -> Expansion | Failure:
        """As the expander's, but once for all the rows of an input."""
        if self._latest is None or self._latest[0] is not form:
            self._latest = form, self.expander.attempt(form)
        return self._latest[1]

    def applies(self, rule: int, symbol: Symbol) -> bool:
        relation, _, scope = symbol
        is_said = relation in self.expander.matcher.use.saying
        # A text may say a field in any sentence, and so may leave out the part that could say it.
        if is_said and self._is_optional_part(rule):
            return True
        if is_said and scope and (used := self._used(scope.top)) is not None:
            return (rule, symbol) in used
        found = self.expander.rules_for(symbol)
        return all(each.otherwise for each in found) and any(each.index == rule for each in found)

    def _is_optional_part(self, index: int) -> bool:
        rule, use = self._grammar.rules[index], self.expander.matcher.use
        others = (self._grammar.rules[at] for at in self._grammar.relations[rule.left.relation])
        says = (
            use.printed(each.right)
            or use.claimed(each)
            or any(call.relation in use.saying for call in nonterminals(each.right))
            for each in others
            if each is not rule
        )
        return rule.right_text == '""' and not use.claimed(rule) and all(says)

    def _used_rules(self, record: RecordScope) -> set[tuple[int, Symbol]] | None:
        """The `otherwise` rules in the texts of a record's input, or None if it has no text."""
        with suppress(PcruError):
            found = self.attempt(self._forms[record]) if record in self._forms else None
            if isinstance(found, Expansion):
                space, forest = found.space, found.forest
                steps = (space.steps[x] for node in forest.order for x, _ in forest.edges[node])
                return {(rule.index, space.symbols[n]) for n, rule, _ in steps if rule.otherwise}
        return None
