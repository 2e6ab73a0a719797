"""Whether an `otherwise` rule applies, which only generation can tell."""

from contextlib import suppress
from functools import cached_property, lru_cache

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.base_generator import Grammar


class OtherwiseRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._forms: dict[RecordScope, Form] = {}
        self._used = lru_cache(maxsize=4)(self._used_rules)

    @cached_property
    def expander(self) -> Expander:
        return Expander(self._grammar)

    def note(self, form: Form) -> None:
        """Note a form that is to be parsed, so that its records lead back to it."""
        self._forms.update(dict.fromkeys(form.tops if form.said else (), form))

    def applies(self, rule: int, symbol: Symbol) -> bool:
        relation, _, scope = symbol
        is_said = relation in self.expander.matcher.use.saying
        if is_said and scope and (used := self._used(scope.top)) is not None:
            return (rule, symbol) in used
        found = self.expander.rules_for(symbol)
        return all(each.otherwise for each in found) and any(each.index == rule for each in found)

    def _used_rules(self, record: RecordScope) -> set[tuple[int, Symbol]] | None:
        """The `otherwise` rules in the texts of a record's input, or None if it has no text."""
        with suppress(PcruError):
            found = self.expander.attempt(self._forms[record]) if record in self._forms else None
            if isinstance(found, Expansion):
                space, forest = found.space, found.forest
                steps = (space.steps[x] for node in forest.order for x, _ in forest.edges[node])
                return {(rule.index, space.symbols[n]) for n, rule, _ in steps if rule.otherwise}
        return None
