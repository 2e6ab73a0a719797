"""Whether an `otherwise` rule applies, which only generation can tell."""

from contextlib import suppress
from functools import cached_property, lru_cache

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import CompiledRule, Symbol
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule, nonterminals
from pcru_studio.engine.graph import reachable
from .kept import InputRules, place_of


class OtherwiseRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._forms: dict[RecordScope, Form] = {}
        self._latest: tuple[Form, Expansion | Failure] | None = None
        self._assumed: tuple[Form, InputRules] | None = None
        self._walked: tuple[Expansion, set[tuple[int, Symbol]]] | None = None
        self._used = lru_cache(maxsize=4)(self._used_rules)

    @cached_property
    def expander(self) -> Expander:
        return Expander(self._grammar, with_preferences=False)

    @property
    def outermost(self) -> set[str]:
        return self._use.outermost

    @cached_property
    def optional_parts(self) -> set[int]:
        """The wordless `otherwise` rules whose rivals all say a field.

        A text may say a field in any sentence, and so may leave out the part that could say it.
        """
        grammar, use = self._grammar, self._use

        def says(rule: Rule) -> bool:
            calls = (call.relation in use.saying for call in nonterminals(rule.right))
            return bool(use.printed(rule.right) or use.claimed(rule)) or any(calls)

        return {
            index
            for index, rule in enumerate(grammar.rules)
            if rule.is_otherwise
            and rule.left.relation in use.saying
            and rule.right_text == '""'
            and not use.claimed(rule)
            and all(says(each) for each in grammar.rules_of(rule.left.relation) if each is not rule)
        }

    def note(self, form: Form) -> None:
        """Note a form that is to be parsed, so that its records lead back to it."""
        self._forms.update(dict.fromkeys(form.tops if form.said else (), form))

    def assume(self, form: Form, rules: InputRules) -> None:
        """Answer for an input from what is known of it, without expanding it."""
        self._assumed = (form, rules) if rules.has_text else None

    def has_text(self, form: Form) -> bool:
        """Raises an error for a bad cell, as generation does."""
        is_assumed = self._assumed is not None and self._assumed[0] == form
        return is_assumed or isinstance(self._attempt(form), Expansion)

    def offered(self, form: Form) -> int:
        """A bit for each rule in a derivation of the input."""
        if self._assumed is not None and self._assumed[0] == form:
            return self._assumed[1].offered
        found = self._attempt(form)
        rules = {rule for rule, _ in self._uses(found)} if isinstance(found, Expansion) else ()
        return sum(1 << rule for rule in rules if rule >= 0)

    def applies(self, rule: int, symbol: Symbol) -> bool:
        relation, arguments, scope = symbol
        if rule in self.optional_parts:
            return True
        if self._assumed and scope and scope.top in self._assumed[0].tops:
            known = self._assumed[1].at(relation, arguments, place_of(scope))
            if known is not None:
                return rule in known
        if relation in self._use.saying and scope and (used := self._used(scope.top)) is not None:
            return (rule, symbol) in used
        found = self.rules_for(symbol)
        return all(each.otherwise for each in found) and any(each.index == rule for each in found)

    def rules_for(self, symbol: Symbol) -> list[CompiledRule]:
        """The rules that apply to a symbol and can finish, whatever the `say` line asks."""
        return self.expander.rules_for(symbol)

    @cached_property
    def _use(self) -> DataUse:
        return self.expander.matcher.use

    def _attempt(self, form: Form) -> Expansion | Failure:
        """As the expander's, but once for all the rows of an input."""
        if self._latest is None or self._latest[0] != form:
            self._latest = form, self.expander.attempt(form)
        return self._latest[1]

    def _used_rules(self, record: RecordScope) -> set[tuple[int, Symbol]] | None:
        """The rules in the texts of a record's input, or None if it has no text."""
        with suppress(PcruError):
            found = self._attempt(self._forms[record]) if record in self._forms else None
            return self._uses(found) if isinstance(found, Expansion) else None
        return None

    def _uses(self, found: Expansion) -> set[tuple[int, Symbol]]:
        if self._walked is None or self._walked[0] is not found:
            edges, space = found.forest.edges, found.space
            nodes = reachable(
                [found.forest.root], lambda n: [t for _, own in edges[n] for t in own]
            )
            steps = (space.steps[label] for node in nodes for label, _ in edges[node])
            self._walked = found, {(rule.index, space.symbols[head]) for head, rule, _ in steps}
        return self._walked[1]
