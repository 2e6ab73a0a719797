"""Whether an `otherwise` rule applies, which only generation can tell."""

from contextlib import suppress
from functools import cached_property

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar


class OtherwiseRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.form = Form(())  # that is being parsed
        self._used: tuple[Form, set[tuple[int, Symbol]] | None] | None = None

    @cached_property
    def expander(self) -> Expander:
        return Expander(self._grammar)

    def applies(self, rule: int, symbol: Symbol) -> bool:
        is_said = symbol[0] in self.expander.matcher.use.saying
        if is_said and (used := self._used_rules()) is not None:
            return (rule, symbol) in used
        found = self.expander.rules_for(symbol)
        return all(each.otherwise for each in found) and any(each.index == rule for each in found)

    def _used_rules(self) -> set[tuple[int, Symbol]] | None:
        """The `otherwise` rules in the form's texts, or None if it has no text."""
        if self._used is None or self._used[0] is not self.form:
            self._used = self.form, None
            with suppress(PcruError):
                if isinstance(found := self.expander.attempt(self.form), Expansion):
                    space, forest = found.space, found.forest
                    steps = (space.steps[x] for node in forest.order for x, _ in forest.edges[node])
                    used = {
                        (rule.index, space.symbols[n]) for n, rule, _ in steps if rule.otherwise
                    }
                    self._used = self.form, used
        return self._used[1]
